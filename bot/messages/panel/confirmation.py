"""A complete move, which waits for Confirm."""

from typing import Any

import discord

from bot.messages import text
from bot.messages.controls import (
    ControlId,
    ControlKind,
    button,
)
from bot.messages.panel.question import PanelQuestion
from bot.play.drafts.preview import DraftPreview
from bot.play.moves import PlayerContext


def confirmation(context: PlayerContext, preview: DraftPreview) -> PanelQuestion:
    lines = ["**Confirm this move?**", *aftermath(preview)]
    return PanelQuestion(lines, preview.warnings, buttons=[confirm_button(context)])


def confirm_button(context: PlayerContext, label: str = "Confirm") -> discord.ui.Button[Any]:
    return button(label, ControlId(ControlKind.CONFIRM, *context.key), discord.ButtonStyle.success)


def aftermath(preview: DraftPreview) -> list[str]:
    if preview.state is None:
        return [text.aside("Confirming throws dice, draws or reveals something. It cannot be taken back.")]
    return []
