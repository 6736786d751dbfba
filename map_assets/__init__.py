"""Geometry, fonts and colours for the boards."""
