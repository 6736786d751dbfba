"""Ladders and seasons, on top of play/. Nothing here imports Discord."""
