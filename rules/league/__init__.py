"""Ratings, standings and pairings as plain arithmetic. Players and times are both integers."""
