"""A move that is not confirmed yet: the panel's presses, typed choices, and its preview."""
