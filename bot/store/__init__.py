"""The database, and the SQL of games. The leagues' is in leagues/store/. Nothing here knows Discord."""

from bot.store.database import Database, UnusableDatabase
from bot.store.queries import Transaction

__all__ = ["Database", "Transaction", "UnusableDatabase"]
