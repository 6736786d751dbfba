"""A battle: its course, the three ways to settle it, and its aftermath."""
