"""The SQL of ladders and seasons."""

from bot.leagues.store.jobs import LeagueJobStore
from bot.leagues.store.queries import LeagueStore

__all__ = ["LeagueJobStore", "LeagueStore"]
