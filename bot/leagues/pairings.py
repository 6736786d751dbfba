"""Keeping each tier's post of pairings up to date."""

from bot.leagues.service import LeagueTransaction
from bot.leagues.store.records import NoticeKind


async def game_has_thread(league_txn: LeagueTransaction, table_id: int) -> None:
    """A season's game can now be linked to. Any other game is passed over."""
    if game := await league_txn.league_store.season_game(table_id):
        season = await league_txn.season(game.season_id)
        entrants = await league_txn.league_store.entrants(season)
        tier = next((entrant.tier for entrant in entrants if entrant.member_id == game.first), 0)
        await league_txn.post_page(season, NoticeKind.PAIRINGS, tier or 0)
