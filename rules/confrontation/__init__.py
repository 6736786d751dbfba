"""The Confrontation. Docstrings cite the ids of `rulebook.RULES`."""
