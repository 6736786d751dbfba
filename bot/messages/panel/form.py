"""A question that is answered by picking several things, and then Next."""

import discord

from bot.messages import menus, text
from bot.messages.controls import (
    ControlId,
    ControlKind,
    button,
)
from bot.messages.panel.question import PanelQuestion, headed
from bot.messages.text import safe
from bot.play.drafts.preview import DraftPreview
from bot.play.moves import PlayerContext
from rules import Form


def form_question(context: PlayerContext, preview: DraftPreview, form: Form) -> PanelQuestion:
    picks, key = context.picks, context.key
    objection = form.objection(picks)
    chosen = f"Chosen: {safe(context.shortcuts.in_words(form, picks))}"
    question = PanelQuestion([headed(form.text), chosen], preview.warnings)
    if objection:
        question.lines.append(text.aside(safe(objection)))
    elif form.warn and (warning := form.warn(picks)):
        question.warnings.append(warning)
    question.rows += menus.form_rows(form, picks, key)
    question.buttons.append(
        button(
            "Next", ControlId(ControlKind.SUBMIT, *key), discord.ButtonStyle.primary, enabled=not objection
        )
    )
    question.details = [(item.label, item.detail) for item in form.items]
    return question
