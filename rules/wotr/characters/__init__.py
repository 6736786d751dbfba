"""Companions, Nazgûl and Minions: entering play, their abilities, and moving without an Army."""
