"""What spectators read: the list of /watch, and a followed game's digest."""

from collections.abc import Sequence
from typing import NamedTuple

import discord

import rules
from bot.messages import text
from bot.messages.controls import GREY, ControlId, ControlKind, UnsentMessage, button, entry, in_rows, select
from bot.messages.replay import open_button
from bot.messages.text import safe
from bot.store.records import OPEN, Table
from rules import Event

GAMES_ON_A_PAGE = 6
_HIGHLIGHTS, _LONGEST_HIGHLIGHT = 10, 250


class WatchPage(NamedTuple):
    """Which page of which list. Its controls carry it as their argument."""

    number: int = 0
    season_id: int = 0
    """0 for all the server's games."""

    @property
    def argument(self) -> str:
        return f"{self.number}/{self.season_id}"

    @classmethod
    def parse(cls, argument: str) -> "WatchPage":
        return cls(*map(int, argument.split("/")))


class WatchedGame(NamedTuple):
    table: Table
    headline: str
    is_followed: bool
    is_own: bool


def listing(shown: Sequence[WatchedGame], page: WatchPage, total: int, heading: str) -> UnsentMessage:
    pages = -(-total // GAMES_ON_A_PAGE)
    lines = [f"**{heading}**" + f" · page {page.number + 1} of {pages}" * (pages > 1)]
    lines.append(text.small("**Follow** sends a digest of each turn by DM. `/odds` works in its thread."))
    rows = in_rows([_follow_button(game, page) for game in shown])
    replays = [entry(text.title(game.table), str(game.table.id)) for game in shown]
    rows.append([select("Replay a game", ControlId(ControlKind.REPLAY, 0), replays)])
    if pages > 1:
        rows.append(
            [
                button(
                    label,
                    ControlId(ControlKind.WATCH, 0, argument=page._replace(number=to).argument),
                    enabled=0 <= to < pages,
                )
                for label, to in (("Previous", page.number - 1), ("Next", page.number + 1))
            ]
        )
    return UnsentMessage("\n".join(lines), [_summary(game) for game in shown], rows)


def _follow_button(game: WatchedGame, page: WatchPage) -> discord.ui.Button[discord.ui.View]:
    id = game.table.id
    if game.is_followed:
        return button(f"Stop {id}", ControlId(ControlKind.UNFOLLOW, id, argument=page.argument))
    control = ControlId(ControlKind.FOLLOW, id, argument=page.argument)
    return button(f"Follow {id}", control, discord.ButtonStyle.primary, enabled=not game.is_own)


def _summary(game: WatchedGame) -> discord.Embed:
    table = game.table
    since = min((p.waiting_since for p in table.awaited if p.waiting_since), default=table.changed_at)
    marks = [table.event, "Rated" * table.rated, "You follow it" * game.is_followed]
    lines = [
        text.line_up(table, lambda player: text.who(table, player)),
        text.aside(safe(" · ".join(filter(None, marks)))),
        f"{text.status_line(table)} The wait began {text.moment(since)}.",
    ]
    embed = discord.Embed(
        title=f"Game {table.id} · {rules.load(table.game).title}",
        url=text.link(table),
        description=text.clip("\n".join(filter(None, lines)), 700),
        colour=GREY,
    )
    return embed.set_footer(text=text.clip(game.headline, 200))


def digest(
    table: Table, turn: int, first_move: int, events: Sequence[Event], headline: str, *, is_last: bool
) -> UnsentMessage:
    """`events` are the public ones since `first_move`. Only the last of a backlog says how things stand."""
    highlights = [
        f"- {text.clip(safe(event.text), _LONGEST_HIGHLIGHT)}"
        for event in rules.load(table.game).news.highlights(events, _HIGHLIGHTS)
        if event.text != table.ending
    ]
    is_over = is_last and table.status not in OPEN
    lines = [*highlights, "", f"**{text.status_line(table)}**" if is_last else ""]
    embed = discord.Embed(
        title=f"Turn {turn}" + ", and the end" * is_over,
        description="\n".join(lines).strip() or "Nothing of note happened.",
        colour=GREY,
    )
    embed.set_footer(text=text.clip(headline, 350))
    row = [open_button(table.id, first_move, "Replay this turn")]
    if not is_over:
        row.append(button("Stop following", ControlId(ControlKind.UNFOLLOW, table.id)))
    return UnsentMessage(text.dm_heading(table), [embed], [row])
