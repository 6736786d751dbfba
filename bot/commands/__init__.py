"""Slash commands and presses: read the input, call `play`, reply."""
