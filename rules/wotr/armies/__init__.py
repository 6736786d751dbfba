"""Armies outside battle: moving, mustering, stacking and taking casualties."""
