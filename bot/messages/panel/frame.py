"""What surrounds every question: the move so far, odds and warnings, card texts, and Back."""

from collections.abc import Sequence

import discord

from bot.messages import menus, orders, text
from bot.messages.controls import (
    BUTTONS_IN_A_ROW,
    GREY,
    RED,
    Control,
    Message,
    Row,
    Verb,
    button,
    lookup_buttons,
)
from bot.messages.panel.confirmation import confirmation
from bot.messages.panel.form import form_question
from bot.messages.panel.menu import menu_question
from bot.messages.panel.payment import payment_rows
from bot.messages.panel.question import Question
from bot.messages.panel.summary import so_far
from bot.messages.text import safe
from bot.play.drafts.presses import splittable
from bot.play.drafts.preview import DraftPreview
from bot.play.moves import PlayerContext
from bot.play.orders import can_queue
from rules import Form, Menu

ORDERS_ROOM = 700
_CAUTIONS, _DETAILS, _QUESTION, _FOOTER, _SO_FAR = 1500, 3500, 2000, 350, 800


def ask(
    message: Message, context: PlayerContext, preview: DraftPreview, odds: Sequence[str], page: int
) -> Question:
    prompt, key = preview.prompt, context.key
    if prompt is None:
        asked = _confirmation(context, preview, page)
    elif isinstance(prompt, Menu):
        asked = menu_question(context, preview, prompt, page)
    else:
        assert isinstance(prompt, Form)
        asked = form_question(context, preview, prompt)
    lines, warnings, details, steer, pages = (
        asked.lines,
        asked.warnings,
        asked.details,
        asked.buttons,
        asked.pages,
    )
    message.rows += asked.rows

    if prompt and prompt.optional:
        lines.append(text.aside(f"You need not answer. {text.status_line(context.table)}"))
    cautions = [*(f"🎲 {safe(line)}" for line in odds), *(f"⚠️ {safe(warning)}" for warning in warnings)]
    if context.player.draft.queued:
        lines.insert(0, "You are queueing an action, to be played at your next go. `/orders` leaves off.")
    else:
        cautions += [*orders.warnings(context), *orders.after_confirm(context, ORDERS_ROOM)]
    ending = text.clip("".join(f"\n{line}" for line in cautions), _CAUTIONS)
    question = text.clip("\n".join(lines), _QUESTION - len(ending)) + ending
    trail = so_far(preview, min(_SO_FAR, _QUESTION - len(question)))
    asking = discord.Embed(description="\n\n".join(filter(None, [trail, question])), colour=RED)
    asking.set_footer(text=text.clip(preview.game.headline(context.view), _FOOTER))

    labels = {detail: label for label, detail in reversed(details) if detail}
    blocks = [f"**{safe(labels[d])}**\n{safe(d)}" for d in dict.fromkeys(d for _, d in details if d)]
    if leaves := text.split(blocks, _DETAILS, "\n\n"):
        message.embeds.append(discord.Embed(description=leaves[page % len(leaves)], colour=GREY))
        pages = max(pages, len(leaves))
    message.embeds.append(asking)

    if pages > 1:
        turn = Control(Verb.PAGE, *key, str((page + 1) % pages))
        steer.append(button(f"More ({page % pages + 1} of {pages})", turn))
    if splittable(context, preview) is not None:
        steer.append(button("Split", Control(Verb.SPLIT, *key)))
    for optional_rows in (payment_rows, orders.timely):
        if len(message.rows) < menus.CHOICE_ROWS:
            message.rows += optional_rows(context)
    message.rows += _steering(context, preview, steer, spare_row=len(message.rows) < menus.CHOICE_ROWS)
    return asked


def _confirmation(context: PlayerContext, preview: DraftPreview, page: int) -> Question:
    """Confirm, along with the first question of the seat's next move if the game lets that join in."""
    confirming, joined = confirmation(context, preview), context.asking
    if not joined or not isinstance(joined.prompt, Menu):
        return confirming
    question = menu_question(context, joined, joined.prompt, page)
    question.lines.append(text.aside("Or confirm the move as it is, and answer this afterwards."))
    question.buttons = confirming.buttons
    return question


def _steering(
    context: PlayerContext,
    preview: DraftPreview,
    steer: list[discord.ui.Item[discord.ui.View]],
    *,
    spare_row: bool,
) -> list[Row]:
    look = lookup_buttons(context.table.id)
    if preview.given or context.player.draft.typed_choices:
        steer.append(button("Back", Control(Verb.BACK, *context.key)))
    elif not context.player.draft.queued and len(steer) + len(look) < BUTTONS_IN_A_ROW:
        look += orders_button(context)
    has_room = spare_row or len(steer) + len(look) < BUTTONS_IN_A_ROW
    if has_room and sum(not given.forced for given in preview.given) > 1:
        steer.append(button("Start over", Control(Verb.START_OVER, *context.key)))
    return [steer, look] if len(steer) + len(look) > BUTTONS_IN_A_ROW else [steer + look]


def orders_button(context: PlayerContext) -> list[discord.ui.Item[discord.ui.View]]:
    table = context.table
    if not table.is_running:
        return []
    count = len(context.player.orders)
    is_of_use = count or context.offered(context.state) or can_queue(context)
    return (
        [button(f"Orders ({count})" if count else "Orders", Control(Verb.ORDERS, table.id))]
        if is_of_use
        else []
    )
