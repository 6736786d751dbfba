"""When a season's overview post is brought up to date, besides each time that the season moves on."""

from bot.leagues.service import LeagueTransaction
from bot.leagues.store.records import NoticeKind

CHECK_SECONDS = 15 * 60
"""No event tells of a game that stalls or moves again, of a new name, or of a post that is deleted."""


async def game_has_thread(league_txn: LeagueTransaction, table_id: int) -> None:
    """A season's game can now be linked to. Any other game is passed over."""
    if game := await league_txn.league_store.season_game(table_id):
        await league_txn.post_page(await league_txn.season(game.season_id), NoticeKind.OVERVIEW)
