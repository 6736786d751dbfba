"""Telling an organiser, by DM, that a season's posts do not reach its players, or what is to be decided."""

from bot.leagues.service import LeagueTransaction
from bot.leagues.store.records import TO_AN_ORGANISER, LeagueNotice, Season, SeasonStatus
from bot.store.records import DAY, Player, Table

_BETWEEN_ALERTS = 3 * DAY
_AUDIT_ENTRIES_READ, _MOST_CANDIDATES = 200, 10


async def channel_refuses(league_txn: LeagueTransaction, channel_id: int) -> None:
    for season in await league_txn.league_store.seasons():
        if season.channel_id == channel_id and season.stage in (SeasonStatus.SIGN_UP, SeasonStatus.RUNNING):
            await _alert(
                league_txn,
                season,
                "I cannot post in its channel, so the clocks of the games there stop. Give me View Channel "
                "and Send Messages (in threads too) there, or use /league set here:True in another channel.",
            )


async def game_refuses(league_txn: LeagueTransaction, table: Table) -> None:
    await _about_game(
        league_txn,
        table,
        f"I cannot post in game {table.id}, so its clocks are stopped, as are those of any others in its "
        "channel. Give me View Channel and Send Messages (in threads too) there. Or use /league set "
        "here:True in another channel, which moves the season and its stopped games.",
    )


async def game_is_hidden(league_txn: LeagueTransaction, table: Table, player: Player) -> None:
    await _about_game(
        league_txn,
        table,
        f"{player.tag} cannot see the channel of game {table.id}, or has left the server, so their clock is "
        "stopped. Let them in, or settle the game with /dispute award.",
    )


async def _about_game(league_txn: LeagueTransaction, table: Table, text: str) -> None:
    if season_game := await league_txn.league_store.season_game(table.id):
        await _alert(league_txn, await league_txn.season(season_game.season_id), text)


async def _alert(league_txn: LeagueTransaction, season: Season, text: str) -> None:
    """One cause can stop dozens of games, so a season's alerts are spaced out."""
    if season.alerted_at is None or abs(league_txn.now - season.alerted_at) >= _BETWEEN_ALERTS:
        season.alerted_at = league_txn.now
        await league_txn.league_store.save_season(season)
        await _send_dm(league_txn, season, text)


async def ask_to_decide(league_txn: LeagueTransaction, season: Season, text: str) -> None:
    """The players are told too, in the season's channel."""
    await league_txn.post_news(season, text)
    await _send_dm(league_txn, season, text)


async def _send_dm(league_txn: LeagueTransaction, season: Season, text: str) -> None:
    await league_txn.post(
        LeagueNotice(guild_id=league_txn.guild_id, channel_id=TO_AN_ORGANISER, text=f"{season.name}: {text}")
    )


async def likely_organisers(league_txn: LeagueTransaction) -> list[int]:
    """Those who last did something in the server's leagues. Their rights are still to be checked."""
    authors = (entry.user_id for entry in await league_txn.league_store.audit_entries(_AUDIT_ENTRIES_READ))
    return list(dict.fromkeys(id for id in authors if id and id > 0))[:_MOST_CANDIDATES]
