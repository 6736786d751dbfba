"""Telling an organiser, by DM, that a season's posts do not reach its players."""

from bot.leagues.office import Desk
from bot.store.leagues.records import TO_AN_ORGANISER, Notice, Season, Stage
from bot.store.records import DAY, Player, Table

_BETWEEN_ALERTS = 3 * DAY
_DEEDS_LOOKED_AT, _MOST_CANDIDATES = 200, 10


async def channel_refuses(desk: Desk, channel_id: int) -> None:
    for season in await desk.books.seasons():
        if season.channel_id == channel_id and season.stage in (Stage.SIGN_UP, Stage.RUNNING):
            await _alert(
                desk,
                season,
                "I cannot post in its channel, so the clocks of the games there stop. Give me View Channel "
                "and Send Messages (in threads too) there, or use /league set here:True in another channel.",
            )


async def game_refuses(desk: Desk, table: Table) -> None:
    await _about_game(
        desk,
        table,
        f"I cannot post in game {table.id}, so its clocks are stopped, as are those of any others in its "
        "channel. Give me View Channel and Send Messages (in threads too) there. Or use /league set "
        "here:True in another channel, which moves the season and its stopped games.",
    )


async def game_is_hidden(desk: Desk, table: Table, player: Player) -> None:
    await _about_game(
        desk,
        table,
        f"{player.tag} cannot see the channel of game {table.id}, or has left the server, so their clock is "
        "stopped. Let them in, or settle the game with /dispute award.",
    )


async def _about_game(desk: Desk, table: Table, text: str) -> None:
    if opening := await desk.books.opening(table.id):
        await _alert(desk, await desk.season(opening.season_id), text)


async def _alert(desk: Desk, season: Season, text: str) -> None:
    """One cause can stop dozens of games, so a season's alerts are spaced out."""
    if season.alerted_at is None or abs(desk.now - season.alerted_at) >= _BETWEEN_ALERTS:
        season.alerted_at = desk.now
        await desk.books.save_season(season)
        await desk.post(
            Notice(guild_id=desk.guild_id, channel_id=TO_AN_ORGANISER, text=f"{season.name}: {text}")
        )


async def likely_organisers(desk: Desk) -> list[int]:
    """Those who last did something in the server's leagues. Their rights are still to be checked."""
    authors = (deed.user_id for deed in await desk.books.deeds(_DEEDS_LOOKED_AT))
    return list(dict.fromkeys(id for id in authors if id and id > 0))[:_MOST_CANDIDATES]
