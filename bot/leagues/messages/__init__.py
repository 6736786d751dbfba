"""Ladders and seasons, worded and drawn as Discord messages."""
