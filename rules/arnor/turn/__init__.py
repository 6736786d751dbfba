"""The phases of a turn, and what a nation's dice buy."""
