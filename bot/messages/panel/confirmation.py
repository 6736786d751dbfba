"""A complete move, which waits for Confirm."""

from typing import Any

import discord

from bot.messages import text
from bot.messages.controls import (
    Control,
    Verb,
    button,
)
from bot.messages.panel.question import Question
from bot.play.drafts.preview import DraftPreview
from bot.play.moves import PlayerContext


def confirmation(context: PlayerContext, preview: DraftPreview) -> Question:
    lines = ["**Confirm this move?**", *aftermath(preview)]
    return Question(lines, preview.warnings, buttons=[confirm_button(context)])


def confirm_button(context: PlayerContext, label: str = "Confirm") -> discord.ui.Button[Any]:
    return button(label, Control(Verb.CONFIRM, *context.key), discord.ButtonStyle.success)


def aftermath(preview: DraftPreview) -> list[str]:
    if preview.state is None:
        return [text.aside("Confirming throws dice, draws or reveals something. It cannot be taken back.")]
    return []
