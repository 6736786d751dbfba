"""All the SQL. Nothing here knows any game, or Discord."""

from bot.store.database import Database, UnusableDatabase
from bot.store.queries import Transaction

__all__ = ["Database", "Transaction", "UnusableDatabase"]
