"""Routes every button and select by its id."""

from collections.abc import Sequence

import discord

from bot.commands.looking import hand_of
from bot.commands.replies import answering, show, show_panel
from bot.messages import reading, text
from bot.messages.choices import read_field
from bot.messages.parts import Control, Message, Verb
from bot.play import lobby, looking, moves, presses
from bot.play.hall import Hall
from bot.play.rehearsal import Rehearsal
from bot.store.records import Status
from rules import Form, Refused

_IN_THE_PANEL = (Verb.CHOOSE, Verb.FILL, Verb.SUBMIT, Verb.BACK, Verb.START_OVER, Verb.CONFIRM, Verb.PAGE)
_IN_PLACE = (*_IN_THE_PANEL, Verb.TURN_HAND, Verb.TURN_LOOK_UP, Verb.RESIGN)


async def on_press(hall: Hall, interaction: discord.Interaction) -> None:
    data = dict(interaction.data or {})
    control = Control.parse(str(data.get("custom_id")))
    values = data.get("values")
    chosen = [str(value) for value in values] if isinstance(values, list) else None
    async with answering(interaction, in_place=control is not None and control.verb in _IN_PLACE):
        if control is None:
            raise Refused("That control is from an older release. Use /game status for new ones.")
        choice = chosen[0] if chosen else control.argument
        if control.verb in _IN_THE_PANEL:
            await _in_the_panel(hall, interaction, control, choice, chosen or ())
        elif control.verb is Verb.PLAY:
            await show_panel(interaction, await moves.sit(hall, control.table_id, interaction.user.id))
        else:
            await show(interaction, await _at_the_table(hall, interaction, control, choice))


async def _in_the_panel(
    hall: Hall, interaction: discord.Interaction, control: Control, choice: str, values: Sequence[str]
) -> None:
    def fill(sitting: moves.Sitting, rehearsal: Rehearsal) -> moves.Edit:
        picked = read_field(rehearsal.prompt, values) if isinstance(rehearsal.prompt, Form) else []
        return presses.fill(control.argument, picked)(sitting, rehearsal)

    actions: dict[Verb, moves.Press] = {
        Verb.CHOOSE: presses.choose(choice),
        Verb.FILL: fill,
        Verb.SUBMIT: presses.submit,
        Verb.BACK: presses.back,
        Verb.START_OVER: presses.start_over,
        Verb.CONFIRM: presses.confirm,
        Verb.PAGE: presses.leave_alone,
    }
    by_dm = interaction.guild_id is None
    ticket = moves.Ticket(control.table_id, control.seat, control.prompt_number)
    sitting = await moves.press(hall, ticket, interaction.user.id, actions[control.verb], by_dm=by_dm)
    page = int(choice) if control.verb is Verb.PAGE and sitting.ticket == ticket else 0
    await show_panel(interaction, sitting, page=page)


async def _at_the_table(
    hall: Hall, interaction: discord.Interaction, control: Control, choice: str
) -> Message:
    table_id, user = control.table_id, interaction.user
    match control.verb:
        case Verb.HAND | Verb.TURN_HAND:
            return await hand_of(hall, table_id, user.id, choice)
        case Verb.LOOK_UP | Verb.TURN_LOOK_UP:
            seen = await looking.look(hall, table_id, user.id)
            return reading.look_up(seen.table, seen.game.look_up(seen.view), choice)
        case Verb.ACCEPT:
            table = await lobby.accept(
                hall, table_id, lobby.Person(user.id, user.display_name), str(interaction.id)
            )
            where = "" if table.status is Status.INVITED else " I will call you to the game in a moment."
            return Message(f"You are in game {table.id}.{where}")
        case Verb.BID:
            amount = int(choice) if choice.isdecimal() else None
            table = await lobby.bid(hall, table_id, user.id, control.prompt_number, amount)
            return Message(f"Done. {text.standing(table)}")
        case Verb.WITHDRAW:
            return Message(text.standing(await lobby.withdraw(hall, table_id, user.id)))
        case Verb.CANCEL:
            return Message(text.standing(await lobby.cancel(hall, table_id, user.id, only_if_asked=True)))
        case Verb.RESIGN if choice == "yes":
            return Message(text.standing(await lobby.resign(hall, table_id, user.id)))
        case _:
            return Message("You have not resigned. The game goes on.")
