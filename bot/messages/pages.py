"""Things to read in private: a hand, the Look up pages, a list of games."""

import re
from collections.abc import Sequence

import discord

from bot.messages import text
from bot.messages.controls import (
    GREY,
    OPTIONS_IN_A_SELECT,
    ControlId,
    ControlKind,
    UnsentMessage,
    button,
    entry,
    select,
)
from bot.messages.text import safe
from bot.play.queries import TableHistory
from bot.store.records import Table
from rules.kernel import Page

_LEAF, _LOG_PAGE, _ALL_LEAVES = 3900, 2500, 5900
_RULE_STARTS = re.compile(r"\n+(?=[A-Z]+-[\d.]+: )")


def digest(
    table: Table, found: Sequence[Page], nothing: str = "There is nothing to show."
) -> list[UnsentMessage]:
    """Every page in full, in as few messages as will hold them."""
    blocks = [f"### {safe(page.title)}\n{safe(page.text)}" for page in found] or [nothing]
    messages = [
        UnsentMessage(
            embeds=[
                discord.Embed(description=leaf, colour=GREY)
                for leaf in text.split(part.split("\n\n"), _LEAF, "\n\n")
            ]
        )
        for part in text.split(blocks, _ALL_LEAVES, "\n\n")
    ]
    messages[0].content = text.heading(table)
    return messages


def look_up(table: Table, topics: Sequence[Page], only: str = "") -> list[UnsentMessage]:
    """Every topic, or the one that was picked. The select spares a phone the scrolling."""
    messages = digest(table, [topic for topic in topics if topic.id == only] or topics)
    entries = [entry(topic.title, topic.id) for topic in topics[:OPTIONS_IN_A_SELECT]]
    if len(entries) > 1:
        messages[-1].rows = [[select("Show one topic", ControlId(ControlKind.TOPIC, table.id), entries)]]
    return messages


def log(history: TableHistory, *, move: int | None = None, page: int | None = None) -> UnsentMessage:
    """That page, or the first that has this move, or the last. Pages are only ever added."""
    leaves: list[str] = []
    starts: dict[int, int] = {}
    for number, events in history.told():
        for part in text.split([text.aside(f"Move {number}"), *text.told(events, emoji=False)], _LEAF):
            if leaves and len(leaves[-1]) + len(part) < _LOG_PAGE:
                leaves[-1] += f"\n\n{part}"
            else:
                leaves.append(part)
            starts.setdefault(number, len(leaves) - 1)
    if not leaves:
        return UnsentMessage(f"Nothing has happened yet in game {history.table.id}.")
    last = len(leaves) - 1
    if move is not None:
        page = next((start for number, start in starts.items() if number >= move), last)
    place = last if page is None else min(page, last)
    embed = discord.Embed(
        title=f"The log, page {place + 1} of {last + 1}", description=leaves[place], colour=GREY
    )
    embed.set_footer(text="/map move: shows the board after any move.")
    turns = {"First": 0, "Earlier": max(0, place - 1), "Later": min(last, place + 1), "Latest": last}
    row = [
        button(
            label,
            ControlId(ControlKind.TURN_LOG, history.table.id, argument=f"{to}#{label}"),
            enabled=to != place,
        )
        for label, to in turns.items()
    ]
    return UnsentMessage(text.heading(history.table), [embed], [row] if last else [])


def pages(found: Sequence[Page], footer: str = "") -> UnsentMessage:
    """A few short pages together."""
    room = 5000 // len(found)
    embeds = [
        discord.Embed(
            title=text.clip(page.title, 100),
            description=text.clip(safe(_RULE_STARTS.sub("\n\n", page.text)), min(room, _LEAF)),
            colour=GREY,
        )
        for page in found
    ]
    embeds[-1].set_footer(text=text.clip(footer, 300) or None)
    return UnsentMessage(embeds=embeds)


def listing(tables: Sequence[Table], user_id: int) -> list[UnsentMessage]:
    if not tables:
        return [UnsentMessage("You have no games. Start one with `/new`.")]
    blocks = []
    for table in tables:
        state = "**Your go.** " if table.waits_for(user_id) else ""
        blocks.append(
            f"**{safe(text.title(table))}** · [open]({text.link(table)})\n"
            f"{state}{text.status_line(table)} Last change: {text.moment(table.changed_at)}."
            + "".join(f"\n{request}" for request in text.requests(table))
        )
    return [
        UnsentMessage(embeds=[discord.Embed(description=part, colour=GREY)])
        for part in text.split(blocks, _LEAF, "\n\n")
    ]
