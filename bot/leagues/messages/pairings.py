"""A tier's one post of pairings, which links to each game's thread."""

from collections.abc import Sequence

import discord

from bot.leagues.messages.controls import LeagueAction, LeagueButtonId, fit_lines, name
from bot.leagues.progress import SeasonProgress
from bot.messages import text
from bot.messages.controls import GREY, UnsentMessage
from bot.store.records import Table


def pairings(progress: SeasonProgress, tier: int, tables: Sequence[Table]) -> UnsentMessage:
    """If they are too many, it leaves out the links, and then the last games."""
    season = progress.season
    lines = [_line(table, is_linked=table.thread_id is not None) for table in tables]
    if len("\n".join(lines)) > text.EMBED_LIMIT - 2:
        lines = [_line(table, is_linked=False) for table in tables]
    tier_name = season.settings.tier_name(tier, len(progress.tables) or 1)
    title = text.safe(", ".join(filter(None, [season.name, tier_name])))
    embed = discord.Embed(
        title=f"{title}: latest pairings", description=fit_lines(lines) or "No game is open.", colour=GREY
    )
    embed.set_footer(text="Each game’s terms and dice seal are in its thread.")
    buttons = [
        LeagueButtonId(LeagueAction.STANDINGS, season.id).button("Standings"),
        LeagueButtonId(LeagueAction.ME).button("My games"),
    ]
    return UnsentMessage(embeds=[embed], rows=[buttons])


def _line(table: Table, *, is_linked: bool) -> str:
    game = f"[Game {table.id}]({text.link(table)})" if is_linked else f"Game {table.id}"
    return f"{game}: {' v '.join(name(player.name) for player in table.contenders)}"
