"""Ladders and seasons as messages, and their delivery."""
