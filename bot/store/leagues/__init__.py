"""The SQL of ladders and seasons."""

from bot.store.leagues.books import Books
from bot.store.leagues.chores import Chores

__all__ = ["Books", "Chores"]
