"""Plain text, made safe for Discord and cut to its limits."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

import discord

import rules
from bot.messages import emoji as own_emoji
from bot.play.queries import UNSEALED
from bot.play.timers import clocks
from bot.store.name_tags import readable
from bot.store.records import ClockWarning, Player, Table, TableStatus
from rules import Event
from rules.kernel import NORMAL
from rules.kernel.words import listed

MESSAGE_LIMIT = 2000
EMBED_LIMIT = 4096

_MARKUP = re.compile(r"[\\*_~|`\[<]|:(?=//|[\w+-]{1,40}:)|\.(?=gg/)")
# A quote, a heading, small print or a list. The text may end after the mark, and be joined to more.
_LINE_MARK = re.compile(r"^[^\S\n]*(?:(?=[>#]|-#|[-+](?:\s|$))|[0-9]+(?=\.(?:\s|$)))", re.MULTILINE)
_CUT_EMOJI = re.compile(r"(?<!\\)<(?::[\w:]*)?$")


def safe(text: str) -> str:
    """The text as it was written: no markdown, link, emoji, mention or change of direction comes of it."""
    escaped = _MARKUP.sub(r"\\\g<0>", readable(text))
    return discord.utils.escape_mentions(_LINE_MARK.sub(r"\g<0>\\", escaped))


def clip(text: str, most: int) -> str:
    text = readable(text)
    return text if len(text) <= most else _CUT_EMOJI.sub("", text[: most - 1]).rstrip() + "…"


def small(text: str) -> str:
    return "\n".join(f"-# {line}" for line in text.splitlines() if line.strip())


def aside(text: str) -> str:
    """Small print for an embed, where not every client knows the mark that `small` uses."""
    return "\n".join(f"*{line.strip()}*" for line in text.splitlines() if line.strip())


def split(blocks: Iterable[str], most: int, between: str = "\n") -> list[str]:
    """The blocks in as few parts as will hold them. A block is broken only if it is too long alone."""
    parts: list[str] = []
    for block in blocks:
        if len(block) > most:
            lines = block.split("\n")
            if len(lines) == 1:
                cut = block.rfind(" ", 1, most) + 1 or most
                lines = [block[:cut], block[cut:]]
            parts += split(lines, most)
        elif parts and len(parts[-1]) + len(between) + len(block) <= most:
            parts[-1] += between + block
        else:
            parts.append(block)
    return parts


def latest(lines: Sequence[str], most: int, cut: str = "…") -> str:
    """As many of the last lines as fit."""
    kept: list[str] = []
    for line in reversed(lines):
        most -= len(line) + 1
        if most <= len(cut):
            return "\n".join([cut, *kept]) if kept else ""
        kept.insert(0, line)
    return "\n".join(kept)


def told(
    events: Iterable[Event],
    *,
    details: Callable[[str], str] | None = None,
    causes: bool = True,
    emoji: bool = True,
) -> list[str]:
    """A line for each event, under a heading for each run of one cause. `details` marks up small print."""
    lines = []
    worded = (event for event in events if event.kind != UNSEALED)
    for cause, run in groupby(worded, key=lambda event: event.cause):
        cue = f"**{safe(cause)}**\n" if cause and causes else ""
        for event in run:
            detail = "\n" + details(safe(event.detail)) if event.detail and details else ""
            words = own_emoji.in_event(event, safe) if emoji else safe(event.text)
            lines.append(f"{cue}{words}{detail}")
            cue = ""
    return lines


def seat_name(table: Table, seat: str) -> str:
    return rules.load(table.game).seat_names[seat]


def moment(at: float, style: str = "R") -> str:
    """Discord shows it in each reader's own time."""
    return f"<t:{int(at)}:{style}>"


def mention(player: Player) -> str:
    return f"<@{player.user_id}>" if player.is_present else safe(player.name or "anyone")


def who(table: Table, player: Player, *, mentioned: bool = False) -> str:
    name = mention(player) if mentioned else safe(player.name)
    level = f", {table.level}" if player.computer and table.level != NORMAL else ""
    return f"{name} ({seat_name(table, player.seat)}{level})" if player.seat else name


def line_up(table: Table, named: Callable[[Player], str]) -> str:
    """Who plays whom: "Ann & Bob v Cat". Anyone for whom `named` gives nothing is left out."""
    by_seat = {player.seat: player for player in table.contenders}
    if not table.teams:
        return " v ".join(filter(None, map(named, table.contenders)))
    if None in by_seat:
        return listed(list(filter(None, map(named, table.contenders))))
    return " v ".join(" & ".join(named(by_seat[seat]) for seat in team) for team in table.teams.values())


def versus(table: Table) -> str:
    sides = line_up(table, lambda player: player.name and who(table, player, mentioned=True))
    return ", with ".join(
        [sides, *(who(table, p, mentioned=True) for p in table.players if p not in table.contenders)]
    )


def conditions(table: Table) -> list[str]:
    """What the players agree to."""
    lines = [safe(line) for line in (table.event, *table.terms) if line]
    if table.has_computer and len(rules.load(table.game).levels) > 1:
        lines.append(f"The computer’s level is {table.level}. `/game level` changes it.")
    if match := table.match:
        lines.append(
            f"The second game of a match, after game {match.first}."
            if match.first
            else "A match: a second game follows, with the sides swapped."
        )
    if clock := table.clock:
        fate = "can be claimed" if clock.claim else "is lost"
        if table.teams:
            fate += " by the other side" if clock.claim else " for the whole team"
        lines.append(
            f"Clock: {clock.bank} hours each, plus {clock.increment} a go, up to {clock.cap}. "
            f"Out of time, the game {fate}."
        )
    if table.teams:
        return [*lines, "Teammates win, lose and resign together. Team games are not rated."]
    return [
        *lines,
        "Rated." if table.rated else "Unrated: a practice game." if table.practice else "Unrated.",
    ]


def time_limit(table: Table, player: Player) -> str:
    if player.warning is ClockWarning.OUT_OF_TIME:
        return " (out of time: the game can be claimed)"
    end = clocks.runs_out_at(player) if table.clock and player in table.contenders else None
    return f" (time runs out {moment(end)})" if end else ""


def title(table: Table) -> str:
    """Plain text: "War of the Ring 12: Ann v Bob"."""
    names = line_up(table, lambda player: player.name or "anyone")
    return f"{rules.load(table.game).title}, game {table.id}: {names}"


def heading(table: Table) -> str:
    return small(safe(title(table)))


def status_line(table: Table, *, mentioned: bool = False) -> str:
    """What the game is waiting for, or how it ended."""
    if table.ending:
        return safe(table.ending)
    if table.paused:
        return "The game is paused until a moderator resumes it."
    if table.status is TableStatus.INVITED:
        invited = [safe(p.name) or "an opponent" for p in table.players if not p.acceptance]
        return f"Waiting for {' and '.join(invited)} to accept."
    # A turn of a team game begins by asking everyone the same thing, which is said once.
    alike: dict[object, list[Player]] = {}
    for player in table.awaited:
        alike.setdefault(player.waiting_for if table.teams and not table.clock else player.place, []).append(
            player
        )
    waits = (
        f"{listed([who(table, p, mentioned=mentioned) for p in players])} "
        f"to {safe(players[0].waiting_for or 'play')}{time_limit(table, players[0])}"
        for players in alike.values()
    )
    return f"Waiting for {', and for '.join(waits) or 'the deadline'}."


def requests(table: Table) -> list[str]:
    """What a player has asked of the others, and is still to be answered."""
    lines = []
    if table.undo:
        asker = table.players[table.undo.agreed[0]]
        lines.append(f"{safe(asker.name)} has asked to go back to move {table.undo.back_to}.")
    leaving = [player for player in table.players if player.wants_to_cancel and not table.ending]
    return lines + [f"{safe(player.name)} has asked to cancel the game." for player in leaving]


def link(table: Table) -> str:
    return f"https://discord.com/channels/{table.guild_id}/{table.thread_id or table.channel_id}"


def dm_heading(table: Table) -> str:
    return f"{heading(table)} · [go to the game]({link(table)})"
