"""Melee, shooting, fire, morale and the dragon."""
