"""Ratings, standings and pairings as plain arithmetic. A player is a number, and so is a time."""
