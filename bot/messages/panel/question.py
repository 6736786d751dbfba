"""What a confirmation, a menu or a form puts in the panel."""

import re
from dataclasses import dataclass, field

import discord

from bot.messages.controls import Row
from bot.messages.text import safe
from bot.render import NumberedPin

_SHORT_LINE = 60
_QUESTION = re.compile(r"(?:([^?]*\.) )?([^?]+\?)(?: (.*))?")
_STATEMENT = re.compile(r"()(.+?\.) ([A-Z].*)")


@dataclass
class PanelQuestion:
    lines: list[str]
    warnings: list[str]
    rows: list[Row] = field(default_factory=list)
    """The controls that choose."""
    buttons: list[discord.ui.Item[discord.ui.View]] = field(default_factory=list)
    """Confirm or Next, which share the last row with Back."""
    details: list[tuple[str, str]] = field(default_factory=list)
    """The label and the long text of each choice, such as a card's."""
    postscript: list[str] = field(default_factory=list)
    """Lines that come after the odds and the warnings."""
    pages: int = 1
    pins: list[NumberedPin] = field(default_factory=list)
    """The numbered places on this page."""


def headed(asked: str) -> str:
    """In bold, the first line. Of a long one, only its question, or else its first sentence."""
    first, *rest = safe(asked).split("\n")
    parts = (_QUESTION.fullmatch(first) or _STATEMENT.fullmatch(first)) if len(first) > _SHORT_LINE else None
    before, question, after = parts.groups("") if parts else ("", first, "")
    return "\n".join([*filter(None, [before, f"**{question}**", after]), *rest])
