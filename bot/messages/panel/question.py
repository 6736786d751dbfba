"""What a confirmation, a menu or a form puts in the panel."""

from dataclasses import dataclass, field

import discord

from bot.messages.controls import (
    Row,
)
from bot.messages.text import safe
from bot.render import Pin


@dataclass
class Question:
    lines: list[str]
    warnings: list[str]
    rows: list[Row] = field(default_factory=list)
    """The controls that choose."""
    buttons: list[discord.ui.Item[discord.ui.View]] = field(default_factory=list)
    """Confirm or Next, which share the last row with Back."""
    details: list[tuple[str, str]] = field(default_factory=list)
    """The label and the long text of each choice, such as a card's."""
    pages: int = 1
    pins: list[Pin] = field(default_factory=list)
    """The numbered places on this page."""


def headed(asked: str) -> str:
    first, *rest = safe(asked).split("\n")
    return "\n".join([f"**{first}**", *rest])
