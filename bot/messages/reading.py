"""Things to read in private: a hand, the Look up pages, a list of games."""

from bisect import bisect_right
from collections.abc import Sequence

import discord

from bot.messages import text
from bot.messages.parts import GREY, OPTIONS_IN_A_SELECT, Control, Message, Verb, button, entry, select
from bot.messages.text import safe
from bot.play.looking import History
from bot.store.records import Table
from rules.kernel import Page

_LEAF, _LOG_PAGE = 3900, 2500


def _leaves(id: str, title: str, parts: Sequence[str]) -> list[Page]:
    """Pages that each fit an embed. Their text is already safe."""
    if len(parts) == 1:
        return [Page(id, title, parts[0])]
    return [Page(f"{id}~{n}", f"{title} ({n} of {len(parts)})", part) for n, part in enumerate(parts, 1)]


def _book(table: Table, leaves: Sequence[Page], open_at: str, verb: Verb, placeholder: str) -> Message:
    place = next((place for place, leaf in enumerate(leaves) if leaf.id == open_at), 0)
    leaf = leaves[place]
    embed = discord.Embed(title=text.clip(leaf.title, 256), description=leaf.text, colour=GREY)
    message = Message(text.small(safe(text.title(table))), [embed])
    if len(leaves) > 1:
        span = OPTIONS_IN_A_SELECT - (len(leaves) > OPTIONS_IN_A_SELECT)
        start = place - place % span
        entries = [entry(other.title, other.id) for other in leaves[start : start + span]]
        if len(leaves) > span:
            entries.append(
                entry("More topics…", leaves[start + span if start + span < len(leaves) else 0].id)
            )
        message.rows = [[select(placeholder, Control(verb, table.id), entries)]]
    return message


def hand(table: Table, cards: Sequence[Page], open_at: str = "") -> Message:
    blocks = [f"**{safe(card.title)}**\n{safe(card.text)}" for card in cards] or ["You hold nothing."]
    leaves = _leaves("hand", "Your hand", text.split(blocks, _LEAF, "\n\n"))
    return _book(table, leaves, open_at, Verb.TURN_HAND, "The rest of your hand")


def look_up(table: Table, pages: Sequence[Page], open_at: str = "") -> Message:
    leaves = [
        leaf for page in pages for leaf in _leaves(page.id, page.title, text.split([safe(page.text)], _LEAF))
    ]
    return _book(table, leaves, open_at, Verb.TURN_LOOK_UP, "Look up something else")


def log(history: History, move: int | None = None) -> Message:
    """The page that has this move, or the last. Buttons name a page by its first move."""
    starts: list[int] = []
    leaves: list[str] = []
    for number, events in history.told():
        block = text.clip("\n".join([text.aside(f"Move {number}"), *text.told(events)]), _LEAF)
        if leaves and len(leaves[-1]) + len(block) < _LOG_PAGE:
            leaves[-1] += f"\n\n{block}"
        else:
            starts.append(number)
            leaves.append(block)
    if not leaves:
        return Message(f"Nothing has happened yet in game {history.table.id}.")
    last = len(leaves) - 1
    place = last if move is None else max(0, bisect_right(starts, move) - 1)
    embed = discord.Embed(
        title=f"The log, page {place + 1} of {last + 1}", description=leaves[place], colour=GREY
    )
    embed.set_footer(text="/map move: shows the board after any move.")
    turns = {"First": 0, "Earlier": max(0, place - 1), "Later": min(last, place + 1), "Latest": last}
    row = [
        button(
            label,
            Control(Verb.TURN_LOG, history.table.id, argument=f"{starts[to]}#{label}"),
            enabled=to != place,
        )
        for label, to in turns.items()
    ]
    return Message(text.small(safe(text.title(history.table))), [embed], [row] if last else [])


def pages(found: Sequence[Page], footer: str = "") -> Message:
    """A few short pages together."""
    room = 5000 // len(found)
    embeds = [
        discord.Embed(
            title=text.clip(page.title, 100),
            description=text.clip(safe(page.text), min(room, _LEAF)),
            colour=GREY,
        )
        for page in found
    ]
    embeds[-1].set_footer(text=text.clip(footer, 300) or None)
    return Message(embeds=embeds)


def digest(title: str, found: Sequence[Page]) -> list[Message]:
    """Any number of short pages, in as few messages as will hold them."""
    parts = text.split((f"**{safe(page.title)}**\n{safe(page.text)}" for page in found), _LEAF, "\n\n")
    return [Message(embeds=[discord.Embed(title=title, description=part, colour=GREY)]) for part in parts]


def listing(tables: Sequence[Table], user_id: int) -> list[Message]:
    if not tables:
        return [Message("You have no games. Start one with `/game new`.")]
    blocks = []
    for table in tables:
        state = "**Your go.** " if table.player(user_id) in table.awaited else ""
        blocks.append(
            f"**{safe(text.title(table))}** · [open]({text.link(table)})\n"
            f"{state}{text.standing(table)} {text.moment(table.changed_at)}"
        )
    return [
        Message(embeds=[discord.Embed(description=part, colour=GREY)])
        for part in text.split(blocks, _LEAF, "\n\n")
    ]
