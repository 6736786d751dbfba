"""The private panel: one question at a time, the move so far, and Confirm."""

from collections.abc import Sequence

import discord

from bot.messages import choices, text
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
from bot.messages.posts import bidding
from bot.messages.text import safe
from bot.play.moves import Sitting
from bot.play.rehearsal import Given, Rehearsal
from bot.store.records import Status
from rules import Event, Form, Menu
from rules.kernel import Option

_ALL_EMBEDS = 5900
_DETAILS, _QUESTION, _FOOTER, _SO_FAR, _NEWS = 3800, 1700, 350, 800, 1500


async def illustrated_panel(sitting: Sitting, *, page: int = 0, by_dm: bool = False) -> Message:
    """With the seat's own picture of its draft, if the question needs one. Never call it in a transaction."""
    message, rehearsal = panel(sitting, page=page, by_dm=by_dm), sitting.rehearsal
    if rehearsal and (state := rehearsal.pictured) is not None:
        view, events = rehearsal.game.view(state, rehearsal.seat), () if rehearsal.given else sitting.news
        await add_board(message, sitting.table, view, events)
    return message


def panel(sitting: Sitting, *, page: int = 0, by_dm: bool = False) -> Message:
    """In DMs it also says what has happened, and links back to the thread."""
    table, rehearsal = sitting.table, sitting.rehearsal
    if table.status is Status.BIDDING:
        return bidding(table)
    heading = safe(text.title(table))
    if sitting.player.seat:
        heading += f" · you play {text.seat_name(table, sitting.player.seat)}"
    if by_dm:
        heading += f" · [go to the game]({text.link(table)})"
    lines = [text.small(heading)]
    if table.trouble:
        lines.append(f"⚠️ {table.trouble}")
    if sitting.notice:
        lines.append(f"⚠️ {text.clip(safe(sitting.notice), 1200)}")
    message = Message("\n".join(lines))

    if rehearsal is None:
        message.embeds = [discord.Embed(description=text.standing(table), colour=GREY)]
        message.rows = [looking(table.id)] if table.move else []
    else:
        _ask(message, sitting, rehearsal, page)
    room = min(_NEWS, _ALL_EMBEDS - sum(map(len, message.embeds)) - 30)
    if news := _news(sitting, by_dm, room):
        message.embeds.insert(0, news)
    return message


def _news(sitting: Sitting, by_dm: bool, room: int) -> discord.Embed | None:
    """What the thread does not show this player, or cannot from here."""
    if sitting.rehearsal and sitting.rehearsal.given:
        return None
    events: Sequence[Event] = [event for event in sitting.news if by_dm or event.audience]
    lines = text.told(events, details=False, causes=by_dm)
    story = text.latest(lines, room)
    if sitting.moved:
        return discord.Embed(title="Done", description=story or "Your move is saved.", colour=GREEN)
    title = "What has happened" if by_dm else "For your eyes only"
    return discord.Embed(title=title, description=story, colour=GREY) if story else None


def _ask(message: Message, sitting: Sitting, rehearsal: Rehearsal, page: int) -> None:
    prompt, ticket = rehearsal.prompt, sitting.ticket
    confirm = Control(Verb.CONFIRM, *ticket)
    steer: list[discord.ui.Item[discord.ui.View]] = []
    details: list[tuple[str, str]] = []
    warnings, pages = rehearsal.warnings, 1

    if prompt is None:
        lines = ["**Confirm this move?**", *_aftermath(rehearsal)]
        steer.append(button("Confirm", confirm, discord.ButtonStyle.success))
    elif isinstance(prompt, Menu):
        lines = [_question(prompt.text)]
        options = _on_offer(sitting, prompt)
        if finish := rehearsal.finish():
            last, finished = finish
            options = [option for option in options if option is not last]
            label = "Confirm" if rehearsal.given else f"Confirm: {last.label}"
            steer.append(button(label, confirm, discord.ButtonStyle.success))
            warnings = finished.warnings
        layout = choices.menu_pages(options)
        shown, pages = layout[page % len(layout)], len(layout)
        message.rows += choices.menu_rows(shown, options, ticket)
        for option in (option for row in shown if choices.as_buttons(row) for option in row):
            if note := " · ".join(filter(None, [option.note, option.warning])):
                lines.append(f"• **{safe(option.label)}**: {safe(note)}")
        if finish and rehearsal.given:
            lines += [
                text.small(f"Or **Confirm** the move as it is: {safe(last.label)}."),
                *_aftermath(finished),
            ]
        details = [(option.label, option.detail) for option in options]
    else:
        assert isinstance(prompt, Form)
        picks = sitting.picks
        objection = prompt.objection(picks)
        lines = [_question(prompt.text), f"Chosen: {safe(prompt.describe(picks))}"]
        if objection:
            lines.append(text.small(safe(objection)))
        elif prompt.warn and (warning := prompt.warn(picks)):
            warnings = [*warnings, warning]
        message.rows += choices.form_rows(prompt, picks, ticket)
        steer.append(
            button("Next", Control(Verb.SUBMIT, *ticket), discord.ButtonStyle.primary, enabled=not objection)
        )
        details = [(item.label, item.detail) for item in prompt.items]

    if prompt and prompt.optional:
        lines.append(text.small(f"You need not answer. {text.standing(sitting.table)}"))
    lines += [f"⚠️ {safe(warning)}" for warning in warnings]
    question = text.clip("\n".join(lines), _QUESTION)
    so_far = _so_far(rehearsal, min(_SO_FAR, _QUESTION - len(question)))
    asking = discord.Embed(description="\n\n".join(filter(None, [so_far, question])), colour=RED)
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
    message.rows += _steering(sitting, rehearsal, steer, spare_row=len(message.rows) < choices.CHOICE_ROWS)


def _steering(
    sitting: Sitting, rehearsal: Rehearsal, steer: list[discord.ui.Item[discord.ui.View]], *, spare_row: bool
) -> list[Row]:
    look = looking(sitting.table.id)
    if rehearsal.given or sitting.player.draft.wishes:
        steer.append(button("Back", Control(Verb.BACK, *sitting.ticket)))
    has_room = spare_row or len(steer) + len(look) < BUTTONS_IN_A_ROW
    if has_room and sum(not given.forced for given in rehearsal.given) > 1:
        steer.append(button("Start over", Control(Verb.START_OVER, *sitting.ticket)))
    return [steer, look] if len(steer) + len(look) > BUTTONS_IN_A_ROW else [steer + look]


def _on_offer(sitting: Sitting, menu: Menu) -> Sequence[Option]:
    """After a typed command that fits several options, only those."""
    wish = next((wish for wish in sitting.player.draft.wishes if menu.topic in wish.topics), None)
    fitting = [option for option in menu.options if wish and option.id in wish.ids]
    if len({option.group for option in fitting}) == len(fitting) > 1 and len({o.label for o in fitting}) == 1:
        return [
            Option(o.id, o.group or o.label, note=o.note, detail=o.detail, warning=o.warning) for o in fitting
        ]
    return fitting or menu.options


def _question(asked: str) -> str:
    first, *rest = safe(asked).split("\n")
    return "\n".join([f"**{first}**", *rest])


def _chosen(given: Given) -> str:
    option = given.prompt.option(given.answer) if isinstance(given.prompt, Menu) else None
    words = given.prompt.describe(given.answer)
    return f"{option.group}: {words}" if option and option.group and given.prompt.opens_move else words


def _so_far(rehearsal: Rehearsal, room: int) -> str:
    if not rehearsal.given:
        return ""
    trail = text.clip(safe(" → ".join(map(_chosen, rehearsal.given))), max(room // 2, 40))
    story = text.latest(text.told(rehearsal.events, details=False, causes=False), room - len(trail) - 20)
    quoted = [f"> {line}" for line in story.splitlines()]
    return "\n".join([f"Your move: {trail}", *quoted])


def _aftermath(rehearsal: Rehearsal) -> list[str]:
    if rehearsal.state is None:
        return [text.small("Confirming throws dice, draws or reveals something. It cannot be taken back.")]
    return []
