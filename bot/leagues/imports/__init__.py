"""Importing a ladder's files: comparing them with what is stored, previewing, and writing."""
