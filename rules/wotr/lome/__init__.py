"""Lords of Middle-earth, with its Council of Rivendell option. `expansion.py` lists its hooks."""
