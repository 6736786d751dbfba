"""A battle, from the reveal to its outcome."""
