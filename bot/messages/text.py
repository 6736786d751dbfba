"""Plain text, made safe for Discord and cut to its limits."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

import discord

import rules
from bot.store.records import Player, Status, Table
from rules import Event

MESSAGE_LIMIT = 2000
EMBED_LIMIT = 4096

_MARKUP = re.compile(r"[\\*_~|`\[<]|^[>#]|^-(?=#)|:(?=//)", re.MULTILINE)


def safe(text: str) -> str:
    """The text as it was written: no markdown, link or mention comes of it."""
    return discord.utils.escape_mentions(_MARKUP.sub(r"\\\g<0>", text))


def clip(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def small(text: str) -> str:
    return "\n".join(f"-# {line}" for line in text.splitlines() if line.strip())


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


def latest(lines: Sequence[str], most: int) -> str:
    """As many of the last lines as fit."""
    kept: list[str] = []
    for line in reversed(lines):
        most -= len(line) + 1
        if most < 2:
            return "\n".join(["…", *kept]) if kept else ""
        kept.insert(0, line)
    return "\n".join(kept)


def told(events: Iterable[Event], *, details: bool = True, causes: bool = True) -> list[str]:
    """A line for each event, under a heading for each run of one cause."""
    lines = []
    for cause, run in groupby(events, key=lambda event: event.cause):
        heading = f"**{safe(cause)}**\n" if cause and causes else ""
        for event in run:
            detail = "\n" + small(safe(event.detail)) if event.detail and details else ""
            lines.append(f"{heading}{safe(event.text)}{detail}")
            heading = ""
    return lines


def seat_name(table: Table, seat: str) -> str:
    return rules.load(table.game).seat_names[seat]


def who(table: Table, player: Player, *, mention: bool = False) -> str:
    name = f"<@{player.user_id}>" if mention else safe(player.name)
    return f"{name} ({seat_name(table, player.seat)})" if player.seat else name


def title(table: Table) -> str:
    """Plain text: "War of the Ring 12: Ann v Bob"."""
    names = " v ".join(player.name or "anyone" for player in table.players)
    return f"{rules.load(table.game).title}, game {table.id}: {names}"


def standing(table: Table, *, mention: bool = False) -> str:
    """What the game is waiting for, or how it ended."""
    if table.ending:
        return safe(table.ending)
    if table.status is Status.INVITED:
        invited = [safe(p.name) or "an opponent" for p in table.players if not p.acceptance]
        return f"Waiting for {' and '.join(invited)} to accept."
    waits = (f"{who(table, p, mention=mention)} to {safe(p.waiting_for or 'play')}" for p in table.awaited)
    return f"Waiting for {', and for '.join(waits)}."


def link(table: Table) -> str:
    return f"https://discord.com/channels/{table.guild_id}/{table.thread_id or table.channel_id}"
