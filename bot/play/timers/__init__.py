"""Clocks, reminders, and the time that is given back when players could not be reached."""
