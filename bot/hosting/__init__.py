"""Serving on the real Discord, and looking after the database."""
