"""The orders that both sides write at once."""
