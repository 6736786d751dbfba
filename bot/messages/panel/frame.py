"""What surrounds every question: the move so far, odds and warnings, card texts, and Back."""

from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.messages import menus, orders, text
from bot.messages.controls import (
    BUTTONS_IN_A_ROW,
    GREY,
    RED,
    ControlId,
    ControlKind,
    Row,
    UnsentMessage,
    button,
    lookup_buttons,
)
from bot.messages.panel.confirmation import confirmation
from bot.messages.panel.form import form_question
from bot.messages.panel.menu import menu_question
from bot.messages.panel.payment import payment_rows
from bot.messages.panel.question import PanelQuestion
from bot.messages.panel.summary import so_far
from bot.messages.text import safe
from bot.play.drafts.presses import splittable
from bot.play.drafts.preview import DraftPreview
from bot.play.moves import PlayerContext
from bot.play.orders import can_queue, presets_of
from rules import Form, Menu

ORDERS_ROOM = 700
_CAUTIONS, _DETAILS, _QUESTION, _FOOTER, _SO_FAR = 1500, 3500, 2000, 350, 800


def ask(
    message: UnsentMessage, context: PlayerContext, preview: DraftPreview, odds: Sequence[str], page: int
) -> PanelQuestion:
    question = _question(context, preview, page)
    blocks = _card_texts(question)
    if leaves := text.split(blocks, _DETAILS, "\n\n"):
        message.embeds.append(discord.Embed(description=leaves[page % len(leaves)], colour=GREY))
    message.embeds.append(_embed(context, preview, question, odds))

    steer, pages = question.buttons, max(question.pages, len(leaves))
    if pages > 1:
        turn = ControlId(ControlKind.PAGE, *context.key, str((page + 1) % pages))
        steer.append(button(f"More ({page % pages + 1} of {pages})", turn))
    if splittable(context, preview) is not None:
        steer.append(button("Split", ControlId(ControlKind.SPLIT, *context.key)))
    message.rows += question.rows
    for optional_rows in (payment_rows, orders.timely):
        if len(message.rows) < menus.CHOICE_ROWS:
            message.rows += optional_rows(context)
    message.rows += _steering(context, preview, steer, spare_row=len(message.rows) < menus.CHOICE_ROWS)
    return question


def _question(context: PlayerContext, preview: DraftPreview, page: int) -> PanelQuestion:
    if isinstance(preview.prompt, Menu):
        return menu_question(context, preview, preview.prompt, page)
    if isinstance(preview.prompt, Form):
        return form_question(context, preview, preview.prompt)
    confirming, joined = confirmation(context, preview), context.asking
    if not joined or not isinstance(joined.prompt, Menu):
        return confirming
    # The game lets the first question of the seat's next move be answered before this Confirm.
    following = menu_question(context, joined, joined.prompt, page)
    postscript = ["", *following.lines, text.aside("Choose now, or be asked after you confirm.")]
    return replace(following, lines=confirming.lines, buttons=confirming.buttons, postscript=postscript)


def _card_texts(question: PanelQuestion) -> list[str]:
    """Choices with the same text share one copy of it, under the first one's label."""
    labels: dict[str, str] = {}
    for label, detail in question.details:
        labels.setdefault(detail, label)
    return [_titled(label, detail) for detail, label in labels.items() if detail]


def _titled(label: str, detail: str) -> str:
    """A Combat card's text starts with its own title, which is not said twice."""
    if detail.startswith(f"{label} ("):
        return f"**{safe(label)}**{safe(detail.removeprefix(label))}"
    return f"**{safe(label)}**\n{safe(detail)}"


def _embed(
    context: PlayerContext, preview: DraftPreview, question: PanelQuestion, odds: Sequence[str]
) -> discord.Embed:
    lines = list(question.lines)
    if preview.prompt and preview.prompt.optional:
        lines.append(text.aside(f"You need not answer. {text.status_line(context.table)}"))
    cautions = [*(f"🎲 {safe(line)}" for line in odds), *(f"⚠️ {safe(line)}" for line in question.warnings)]
    if context.player.draft.queued:
        lines.insert(0, "You are queueing an action, to be played at your next go. `/orders` leaves off.")
    else:
        cautions += [*orders.warnings(context), *orders.after_confirm(context, ORDERS_ROOM)]
    ending = text.clip("".join(f"\n{line}" for line in [*cautions, *question.postscript]), _CAUTIONS)
    asked = text.clip("\n".join(lines), _QUESTION - len(ending)) + ending
    trail = so_far(preview, min(_SO_FAR, _QUESTION - len(asked)), context.shortcuts)
    embed = discord.Embed(description="\n\n".join(filter(None, [trail, asked])), colour=RED)
    return embed.set_footer(text=text.clip(preview.game.headline(context.view), _FOOTER))


def _steering(
    context: PlayerContext,
    preview: DraftPreview,
    steer: list[discord.ui.Item[discord.ui.View]],
    *,
    spare_row: bool,
) -> list[Row]:
    look = lookup_buttons(context.table.id)
    if preview.given or context.player.draft.typed_choices:
        steer.append(button("Back", ControlId(ControlKind.BACK, *context.key)))
    elif not context.player.draft.queued and len(steer) + len(look) < BUTTONS_IN_A_ROW:
        look += orders_button(context)
    has_room = spare_row or len(steer) + len(look) < BUTTONS_IN_A_ROW
    if has_room and _presses(context, preview) > 1:
        steer.append(button("Start over", ControlId(ControlKind.START_OVER, *context.key)))
    if len(steer) + len(look) > BUTTONS_IN_A_ROW and spare_row:
        return [steer, look]
    return [(steer + look)[:BUTTONS_IN_A_ROW]]


def _presses(context: PlayerContext, preview: DraftPreview) -> int:
    """How many times Back can be pressed. A typed command's choices are undone one by one."""
    history = context.player.draft.history
    typed = preview.given[: history[0][0]] if history else preview.given
    return len(history) + sum(not given.forced for given in typed)


def orders_button(context: PlayerContext) -> list[discord.ui.Item[discord.ui.View]]:
    table = context.table
    if not table.is_running:
        return []
    count = len(context.player.orders)
    is_of_use = count or presets_of(context) or context.offered(context.state) or can_queue(context)
    return (
        [button(f"Orders ({count})" if count else "Orders", ControlId(ControlKind.ORDERS, table.id))]
        if is_of_use
        else []
    )
