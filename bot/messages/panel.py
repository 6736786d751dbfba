"""The private panel: one question at a time, the move so far, and Confirm."""

import logging
from collections.abc import Sequence
from typing import Any

import discord
from msgspec import structs

from bot import workers
from bot.messages import choices, orders, text
from bot.messages.boards import add_board
from bot.messages.parts import (
    BUTTONS_IN_A_ROW,
    GREEN,
    GREY,
    RED,
    Control,
    Message,
    Row,
    Verb,
    button,
    looking,
)
from bot.messages.posts import bidding, without_ending
from bot.messages.text import safe
from bot.play.moves import Sitting
from bot.play.orders import can_queue
from bot.play.rehearsal import Given, Rehearsal
from bot.store.records import Status
from rules import Answer, Form, Game, Menu
from rules.kernel import Option

log = logging.getLogger(__name__)

_ALL_EMBEDS, _CAUTIONS = 5900, 1500
_DETAILS, _QUESTION, _FOOTER, _SO_FAR, _NEWS, _ORDERS = 3500, 2000, 350, 800, 1200, 700


async def illustrated_panel(sitting: Sitting, *, page: int = 0, by_dm: bool = False) -> Message:
    """With the odds, and the seat's own picture if the question needs one. Never call it in a transaction."""
    rehearsal = sitting.rehearsal
    odds = (
        await workers.BRIEF.run(_odds, sitting.game, rehearsal.seat, given, owner=sitting.player.user_id)
        if rehearsal and (given := _at_stake(sitting))
        else []
    )
    message = _panel(sitting, odds, page, by_dm)
    if rehearsal and (state := rehearsal.pictured) is not None:
        view, events = rehearsal.game.view(state, rehearsal.seat), () if rehearsal.given else sitting.news
        await add_board(message, sitting.table, view, events)
    return message


def _at_stake(sitting: Sitting) -> list[tuple[Any, Answer]]:
    """The answers of a complete move, or what an open form shows, each with the state that it answers."""
    rehearsal = sitting.rehearsal
    if rehearsal and isinstance(rehearsal.prompt, Form):
        return [] if rehearsal.prompt.objection(sitting.picks) else [(rehearsal.state, sitting.picks)]
    complete = rehearsal and rehearsal.complete
    return [(given.state, given.answer) for given in complete.given] if complete else []


def _odds(game: Game[Any, Any], seat: str, answers: Sequence[tuple[Any, Answer]]) -> list[str]:
    try:
        return list(
            dict.fromkeys(filter(None, (game.odds(state, seat, answer) for state, answer in answers)))
        )
    except Exception:
        log.exception("The odds could not be worked out")
        return []


def _panel(sitting: Sitting, odds: Sequence[str], page: int, by_dm: bool) -> Message:
    """In DMs it also links back to the thread."""
    table, rehearsal = sitting.table, sitting.rehearsal
    if table.status is Status.BIDDING:
        return bidding(table)
    heading = text.heading(table)
    if sitting.player.seat:
        heading += f" · you play {text.seat_name(table, sitting.player.seat)}"
    if by_dm:
        heading += f" · [go to the game]({text.link(table)})"
    lines = [heading]
    if table.trouble:
        lines.append(f"⚠️ {table.trouble}")
    if sitting.notice:
        lines.append(f"⚠️ {text.clip(safe(sitting.notice), 1200)}")
    message = Message("\n".join(lines))

    if rehearsal is None:
        waiting = "\n\n".join(filter(None, [text.standing(table), _orders(sitting)]))
        message.embeds = [discord.Embed(description=waiting, colour=GREY)]
        message.rows = (
            [*orders.timely(sitting), [*looking(table.id), *_orders_button(sitting)]] if table.move else []
        )
    else:
        _ask(message, sitting, rehearsal, odds, page)
    room = min(_NEWS, _ALL_EMBEDS - sum(map(len, message.embeds)) - 30)
    if news := _news(sitting, by_dm, room):
        message.embeds.insert(0, news)
    return message


def _news(sitting: Sitting, by_dm: bool, room: int) -> discord.Embed | None:
    if sitting.rehearsal and sitting.rehearsal.given and not sitting.has_come_back:
        return None
    story = text.latest(
        text.told(without_ending(sitting.table, sitting.news)), room, "… (`/log` has the rest)"
    )
    if sitting.moved:
        return discord.Embed(title="Your move is saved", description=story or None, colour=GREEN)
    title = "What has happened" if by_dm else "Since you last looked"
    return discord.Embed(title=title, description=story, colour=GREY) if story else None


def _orders(sitting: Sitting) -> str:
    standing = orders.standing(sitting.player.orders, _ORDERS)
    return standing and "\n".join(["Your standing orders:", standing, *orders.warnings(sitting)])


def _orders_button(sitting: Sitting) -> list[discord.ui.Item[discord.ui.View]]:
    table = sitting.table
    if not table.is_running:
        return []
    count = len(sitting.player.orders)
    is_of_use = count or sitting.offered(sitting.state) or can_queue(sitting)
    return (
        [button(f"Orders ({count})" if count else "Orders", Control(Verb.ORDERS, table.id))]
        if is_of_use
        else []
    )


def _ask(message: Message, sitting: Sitting, rehearsal: Rehearsal, odds: Sequence[str], page: int) -> None:
    prompt, ticket = rehearsal.prompt, sitting.ticket
    confirm = Control(Verb.CONFIRM, *ticket)
    steer: list[discord.ui.Item[discord.ui.View]] = []
    details: list[tuple[str, str]] = []
    warnings, pages = rehearsal.warnings, 1

    if prompt is None:
        lines = ["**Confirm this move?**", *_aftermath(rehearsal)]
        steer.append(button("Confirm", confirm, discord.ButtonStyle.success))
    elif isinstance(prompt, Menu):
        asked, options = _on_offer(sitting, prompt)
        lines = [_question(asked)]
        if finish := rehearsal.finish():
            last, finished = finish
            options = [option for option in options if option is not last]
            label = "Confirm" if rehearsal.given else f"Confirm: {last.label}"
            steer.append(button(label, confirm, discord.ButtonStyle.success))
            warnings = finished.warnings
        layout = choices.menu_pages(options)
        shown, pages = layout[page % len(layout)], len(layout)
        message.rows += choices.menu_rows(shown, options, Control(Verb.CHOOSE, *ticket))
        for option in (option for row in shown if choices.as_buttons(row) for option in row):
            if note := " · ".join(filter(None, [option.note, option.warning])):
                lines.append(f"• **{safe(option.label)}**: {safe(note)}")
        if finish and rehearsal.given:
            lines += [
                text.aside(f"Or confirm the move as it is: {safe(last.label)}."),
                *_aftermath(finished),
            ]
        details = [(option.label, option.detail) for option in options]
    else:
        assert isinstance(prompt, Form)
        picks = sitting.picks
        objection = prompt.objection(picks)
        lines = [_question(prompt.text), f"Chosen: {safe(prompt.describe(picks))}"]
        if objection:
            lines.append(text.aside(safe(objection)))
        elif prompt.warn and (warning := prompt.warn(picks)):
            warnings = [*warnings, warning]
        message.rows += choices.form_rows(prompt, picks, ticket)
        steer.append(
            button("Next", Control(Verb.SUBMIT, *ticket), discord.ButtonStyle.primary, enabled=not objection)
        )
        details = [(item.label, item.detail) for item in prompt.items]

    if prompt and prompt.optional:
        lines.append(text.aside(f"You need not answer. {text.standing(sitting.table)}"))
    cautions = [*(f"🎲 {safe(line)}" for line in odds), *(f"⚠️ {safe(warning)}" for warning in warnings)]
    if sitting.player.draft.queued:
        lines.insert(0, "You are queueing an action, to be played at your next go. `/orders` leaves off.")
    else:
        cautions += [*orders.warnings(sitting), *orders.after_confirm(sitting, _ORDERS)]
    ending = text.clip("".join(f"\n{line}" for line in cautions), _CAUTIONS)
    question = text.clip("\n".join(lines), _QUESTION - len(ending)) + ending
    trail = so_far(rehearsal, min(_SO_FAR, _QUESTION - len(question)))
    asking = discord.Embed(description="\n\n".join(filter(None, [trail, question])), colour=RED)
    asking.set_footer(text=text.clip(rehearsal.game.headline(sitting.view), _FOOTER))

    labels = {detail: label for label, detail in reversed(details) if detail}
    blocks = [f"**{safe(labels[d])}**\n{safe(d)}" for d in dict.fromkeys(d for _, d in details if d)]
    if leaves := text.split(blocks, _DETAILS, "\n\n"):
        message.embeds.append(discord.Embed(description=leaves[page % len(leaves)], colour=GREY))
        pages = max(pages, len(leaves))
    message.embeds.append(asking)

    if pages > 1:
        turn = Control(Verb.PAGE, *ticket, str((page + 1) % pages))
        steer.append(button(f"More ({page % pages + 1} of {pages})", turn))
    if len(message.rows) < choices.CHOICE_ROWS:
        message.rows += orders.timely(sitting)
    message.rows += _steering(sitting, rehearsal, steer, spare_row=len(message.rows) < choices.CHOICE_ROWS)


def _steering(
    sitting: Sitting, rehearsal: Rehearsal, steer: list[discord.ui.Item[discord.ui.View]], *, spare_row: bool
) -> list[Row]:
    look = looking(sitting.table.id)
    if rehearsal.given or sitting.player.draft.wishes:
        steer.append(button("Back", Control(Verb.BACK, *sitting.ticket)))
    elif not sitting.player.draft.queued and len(steer) + len(look) < BUTTONS_IN_A_ROW:
        look += _orders_button(sitting)
    has_room = spare_row or len(steer) + len(look) < BUTTONS_IN_A_ROW
    if has_room and sum(not given.forced for given in rehearsal.given) > 1:
        steer.append(button("Start over", Control(Verb.START_OVER, *sitting.ticket)))
    return [steer, look] if len(steer) + len(look) > BUTTONS_IN_A_ROW else [steer + look]


def _on_offer(sitting: Sitting, menu: Menu) -> tuple[str, Sequence[Option]]:
    """The question and its options. After a typed command that fits several of them, only those."""
    wish = next((wish for wish in sitting.player.draft.wishes if menu.topic in wish.topics), None)
    fitting = [option for option in menu.options if wish and option.id in wish.ids]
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


def _chosen(given: Given) -> str:
    option = given.prompt.option(given.answer) if isinstance(given.prompt, Menu) else None
    words = given.prompt.describe(given.answer)
    return f"{option.group}: {words}" if option and option.group and given.prompt.opens_move else words


def so_far(rehearsal: Rehearsal, room: int, heading: str = "Your move", *, recent: bool = True) -> str:
    """With `recent`, only the choices since the last question that summed the draft up."""
    if not rehearsal.given or (recent and rehearsal.prompt and rehearsal.prompt.sums_up):
        return ""
    start = max((place for place, given in enumerate(rehearsal.given) if given.prompt.sums_up), default=0)
    trail = text.clip(
        safe(" → ".join(map(_chosen, rehearsal.given[start if recent else 0 :]))), max(room // 2, 40)
    )
    story = text.latest(text.told(rehearsal.events, causes=False), room - len(trail) - 20)
    quoted = [f"> {line}" for line in story.splitlines()]
    return "\n".join([f"{heading}: {trail}", *quoted])


def _aftermath(rehearsal: Rehearsal) -> list[str]:
    if rehearsal.state is None:
        return [text.aside("Confirming throws dice, draws or reveals something. It cannot be taken back.")]
    return []
