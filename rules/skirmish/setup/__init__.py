"""Scenarios, and buying and placing a custom force."""
