"""The private panel: one question at a time, the move so far, and Confirm."""

import logging
from collections.abc import Sequence
from typing import Any

import discord
from msgspec import structs

from bot import workers
from bot.messages import menus, orders, text
from bot.messages.boards import add_board
from bot.messages.controls import (
    BUTTONS_IN_A_ROW,
    GREEN,
    GREY,
    RED,
    Control,
    Message,
    Row,
    Verb,
    button,
    lookup_buttons,
)
from bot.messages.posts import bidding, without_ending
from bot.messages.text import safe
from bot.play.drafts.preview import DraftPreview, GivenAnswer
from bot.play.moves import PlayerContext
from bot.play.orders import can_queue
from bot.store.records import Status
from rules import Answer, Form, Game, Menu
from rules.kernel import Option

log = logging.getLogger(__name__)

_ALL_EMBEDS, _CAUTIONS = 5900, 1500
_DETAILS, _QUESTION, _FOOTER, _SO_FAR, _NEWS, _ORDERS = 3500, 2000, 350, 800, 1200, 700


async def illustrated_panel(context: PlayerContext, *, page: int = 0, by_dm: bool = False) -> Message:
    """With the odds, and the seat's own picture if the question needs one. Never call it in a transaction."""
    preview = context.preview
    odds = (
        await workers.BRIEF.run(_odds, context.game, preview.seat, given, owner=context.player.user_id)
        if preview and (given := _at_stake(context))
        else []
    )
    message = _panel(context, odds, page, by_dm)
    if preview and (state := preview.pictured) is not None:
        view, events = preview.game.view(state, preview.seat), () if preview.given else context.news
        await add_board(message, context.table, view, events)
    return message


def _at_stake(context: PlayerContext) -> list[tuple[Any, Answer]]:
    """The answers of a complete move, or what an open form shows, each with the state that it answers."""
    preview = context.preview
    if preview and isinstance(preview.prompt, Form):
        return [] if preview.prompt.objection(context.picks) else [(preview.state, context.picks)]
    complete = preview and preview.complete
    return [(given.state, given.answer) for given in complete.given] if complete else []


def _odds(game: Game[Any, Any], seat: str, answers: Sequence[tuple[Any, Answer]]) -> list[str]:
    try:
        return list(
            dict.fromkeys(filter(None, (game.odds(state, seat, answer) for state, answer in answers)))
        )
    except Exception:
        log.exception("The odds could not be worked out")
        return []


def _panel(context: PlayerContext, odds: Sequence[str], page: int, by_dm: bool) -> Message:
    """In DMs it also links back to the thread."""
    table, preview = context.table, context.preview
    if table.status is Status.BIDDING:
        return bidding(table)
    heading = text.heading(table)
    if context.player.seat:
        heading += f" · you play {text.seat_name(table, context.player.seat)}"
    if by_dm:
        heading += f" · [go to the game]({text.link(table)})"
    lines = [heading]
    if table.trouble:
        lines.append(f"⚠️ {table.trouble}")
    if context.notice:
        lines.append(f"⚠️ {text.clip(safe(context.notice), 1200)}")
    message = Message("\n".join(lines))

    if preview is None:
        waiting = "\n\n".join(filter(None, [text.status_line(table), _orders(context)]))
        message.embeds = [discord.Embed(description=waiting, colour=GREY)]
        message.rows = (
            [*orders.timely(context), [*lookup_buttons(table.id), *_orders_button(context)]]
            if table.move
            else []
        )
    else:
        _ask(message, context, preview, odds, page)
    room = min(_NEWS, _ALL_EMBEDS - sum(map(len, message.embeds)) - 30)
    if news := _news(context, by_dm, room):
        message.embeds.insert(0, news)
    return message


def _news(context: PlayerContext, by_dm: bool, room: int) -> discord.Embed | None:
    if context.preview and context.preview.given and not context.has_come_back:
        return None
    story = text.latest(
        text.told(without_ending(context.table, context.news)), room, "… (`/log` has the rest)"
    )
    if context.moved:
        return discord.Embed(title="Your move is saved", description=story or None, colour=GREEN)
    title = "What has happened" if by_dm else "Since you last looked"
    return discord.Embed(title=title, description=story, colour=GREY) if story else None


def _orders(context: PlayerContext) -> str:
    standing = orders.standing(context.player.orders, _ORDERS)
    return standing and "\n".join(["Your standing orders:", standing, *orders.warnings(context)])


def _orders_button(context: PlayerContext) -> list[discord.ui.Item[discord.ui.View]]:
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


def _ask(
    message: Message, context: PlayerContext, preview: DraftPreview, odds: Sequence[str], page: int
) -> None:
    prompt, key = preview.prompt, context.key
    confirm = Control(Verb.CONFIRM, *key)
    steer: list[discord.ui.Item[discord.ui.View]] = []
    details: list[tuple[str, str]] = []
    warnings, pages = preview.warnings, 1

    if prompt is None:
        lines = ["**Confirm this move?**", *_aftermath(preview)]
        steer.append(button("Confirm", confirm, discord.ButtonStyle.success))
    elif isinstance(prompt, Menu):
        asked, options = _on_offer(context, prompt)
        lines = [_question(asked)]
        if finish := preview.finish():
            last, finished = finish
            options = [option for option in options if option is not last]
            label = "Confirm" if preview.given else f"Confirm: {last.label}"
            steer.append(button(label, confirm, discord.ButtonStyle.success))
            warnings = finished.warnings
        layout = menus.menu_pages(options)
        shown, pages = layout[page % len(layout)], len(layout)
        message.rows += menus.menu_rows(shown, options, Control(Verb.CHOOSE, *key))
        for option in (option for row in shown if menus.as_buttons(row) for option in row):
            if note := " · ".join(filter(None, [option.note, option.warning])):
                lines.append(f"• **{safe(option.label)}**: {safe(note)}")
        if finish and preview.given:
            lines += [
                text.aside(f"Or confirm the move as it is: {safe(last.label)}."),
                *_aftermath(finished),
            ]
        details = [(option.label, option.detail) for option in options]
    else:
        assert isinstance(prompt, Form)
        picks = context.picks
        objection = prompt.objection(picks)
        lines = [_question(prompt.text), f"Chosen: {safe(prompt.describe(picks))}"]
        if objection:
            lines.append(text.aside(safe(objection)))
        elif prompt.warn and (warning := prompt.warn(picks)):
            warnings = [*warnings, warning]
        message.rows += menus.form_rows(prompt, picks, key)
        steer.append(
            button("Next", Control(Verb.SUBMIT, *key), discord.ButtonStyle.primary, enabled=not objection)
        )
        details = [(item.label, item.detail) for item in prompt.items]

    if prompt and prompt.optional:
        lines.append(text.aside(f"You need not answer. {text.status_line(context.table)}"))
    cautions = [*(f"🎲 {safe(line)}" for line in odds), *(f"⚠️ {safe(warning)}" for warning in warnings)]
    if context.player.draft.queued:
        lines.insert(0, "You are queueing an action, to be played at your next go. `/orders` leaves off.")
    else:
        cautions += [*orders.warnings(context), *orders.after_confirm(context, _ORDERS)]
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
    if len(message.rows) < menus.CHOICE_ROWS:
        message.rows += orders.timely(context)
    message.rows += _steering(context, preview, steer, spare_row=len(message.rows) < menus.CHOICE_ROWS)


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
        look += _orders_button(context)
    has_room = spare_row or len(steer) + len(look) < BUTTONS_IN_A_ROW
    if has_room and sum(not given.forced for given in preview.given) > 1:
        steer.append(button("Start over", Control(Verb.START_OVER, *context.key)))
    return [steer, look] if len(steer) + len(look) > BUTTONS_IN_A_ROW else [steer + look]


def _on_offer(context: PlayerContext, menu: Menu) -> tuple[str, Sequence[Option]]:
    """The question and its options. After a typed command that fits several of them, only those."""
    typed = next((one for one in context.player.draft.typed_choices if menu.topic in one.topics), None)
    fitting = [option for option in menu.options if typed and option.id in typed.ids]
    if len(fitting) < 2:
        return menu.text, menu.options
    if len({option.label for option in fitting}) == 1 and all(option.group for option in fitting):
        by_group = [structs.replace(option, label=option.group, group="") for option in fitting]
        return f"{fitting[0].label}: which will you use?", by_group
    named = (structs.replace(o, label=": ".join(filter(None, [o.group, o.label])), group="") for o in fitting)
    return "Your command fits more than one choice. Which do you mean?", list(named)


def _question(asked: str) -> str:
    first, *rest = safe(asked).split("\n")
    return "\n".join([f"**{first}**", *rest])


def _chosen(given: GivenAnswer) -> str:
    option = given.prompt.option(given.answer) if isinstance(given.prompt, Menu) else None
    words = given.prompt.describe(given.answer)
    return f"{option.group}: {words}" if option and option.group and given.prompt.opens_move else words


def so_far(preview: DraftPreview, room: int, heading: str = "Your move", *, recent: bool = True) -> str:
    """With `recent`, only the choices since the last question that summed the draft up."""
    if not preview.given or (recent and preview.prompt and preview.prompt.sums_up):
        return ""
    start = max((place for place, given in enumerate(preview.given) if given.prompt.sums_up), default=0)
    trail = text.clip(
        safe(" → ".join(map(_chosen, preview.given[start if recent else 0 :]))), max(room // 2, 40)
    )
    story = text.latest(text.told(preview.events, causes=False), room - len(trail) - 20)
    quoted = [f"> {line}" for line in story.splitlines()]
    return "\n".join([f"{heading}: {trail}", *quoted])


def _aftermath(preview: DraftPreview) -> list[str]:
    if preview.state is None:
        return [text.aside("Confirming throws dice, draws or reveals something. It cannot be taken back.")]
    return []
