"""Ladders and seasons, on top of play/. Only commands/ and messages/ import Discord."""
