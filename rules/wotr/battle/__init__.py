"""Battles and sieges (sections 10 and 11)."""
