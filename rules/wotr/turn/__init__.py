"""The phases of a turn, the Action dice, and the actions that they buy."""
