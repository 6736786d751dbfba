"""The one way a game changes: check the seat, apply, save, announce. Knows no game, and not Discord."""
