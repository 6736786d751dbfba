"""Routes every button and select by its id."""

from collections.abc import Sequence
from typing import NamedTuple

import discord

from bot.commands.help import help_page
from bot.commands.info import facts_of, hand_of, log_of
from bot.commands.maps import theatre_of
from bot.commands.reference import rules_found
from bot.commands.replay import on_replay_control
from bot.commands.support.replies import answering, refusal_message, show, show_panel
from bot.commands.watch import on_watch_control
from bot.messages import bidding, notices, text
from bot.messages import orders as order_pages
from bot.messages.controls import ControlId, ControlKind, UnsentMessage
from bot.messages.menus import read_field
from bot.play import bids, endings, hints, lobby, moderation, moves, orders, undo
from bot.play.drafts import presses
from bot.play.drafts.preview import DraftPreview
from bot.play.service import TableService
from bot.play.timers import reminders
from bot.store.records import TableStatus
from rules import Form, Refused

_ON_THE_DRAFT = (
    ControlKind.CHOOSE,
    ControlKind.FILL,
    ControlKind.PAY,
    ControlKind.SPLIT,
    ControlKind.SUBMIT,
    ControlKind.BACK,
    ControlKind.START_OVER,
    ControlKind.CONFIRM,
    ControlKind.PAGE,
    ControlKind.ATTACH,
)
_ON_ORDERS = (
    ControlKind.ORDER,
    ControlKind.ORDER_MORE,
    ControlKind.ORDERS,
    ControlKind.REVOKE,
    ControlKind.QUEUE,
)
_ON_BIDS = (ControlKind.BID, ControlKind.CONFIRM_BID)
_ON_REPLAYS = (ControlKind.REPLAY, ControlKind.STEP, ControlKind.PLAY_ON, ControlKind.REVIEW)
_ON_WATCH = (ControlKind.WATCH, ControlKind.FOLLOW, ControlKind.UNFOLLOW)
_HEAVY = (ControlKind.TAKE_HINT, ControlKind.TURN_LOG, ControlKind.MAP, *_ON_REPLAYS)
_IN_PLACE = (
    ControlKind.STEP,
    ControlKind.PLAY_ON,
    *_ON_THE_DRAFT,
    *_ON_ORDERS,
    ControlKind.TOPIC,
    ControlKind.TURN_LOG,
    ControlKind.MAP,
    ControlKind.RESIGN,
    ControlKind.HELP,
)


class _ButtonPress(NamedTuple):
    interaction: discord.Interaction
    control: ControlId
    values: Sequence[str]

    @property
    def choice(self) -> str:
        """What was picked in a select, or what a button stands for."""
        return self.values[0] if self.values else self.control.argument

    @property
    def key(self) -> moves.PromptKey:
        return moves.PromptKey(self.control.table_id, self.control.seat, self.control.prompt_number)

    @property
    def by_dm(self) -> bool:
        return self.interaction.guild_id is None


async def on_press(table_service: TableService, interaction: discord.Interaction) -> None:
    data = dict(interaction.data or {})
    control, values = ControlId.parse(str(data.get("custom_id"))), data.get("values")
    verb = control and control.verb
    # Release 0.1.0 put the menu of bids in the thread's post, which must not become one player's panel.
    is_private = interaction.message is not None and interaction.message.flags.ephemeral
    in_place = verb in _IN_PLACE or (verb in (*_ON_BIDS, *_ON_WATCH) and is_private)
    async with answering(interaction, in_place=in_place, heavy=verb in _HEAVY):
        if control is None:
            raise Refused("That control is from an older release. Use /game status for new ones.")
        pressed = _ButtonPress(
            interaction, control, [str(v) for v in values] if isinstance(values, list) else []
        )
        if action := draft_press(control, pressed.values):
            await _on_draft_control(table_service, pressed, action)
        elif control.verb in _ON_ORDERS:
            await _on_orders(table_service, pressed)
        elif control.verb in _ON_BIDS:
            await _on_bids(table_service, pressed)
        elif control.verb in _ON_REPLAYS:
            await show(interaction, await on_replay_control(table_service, *pressed))
        elif control.verb in _ON_WATCH:
            await show(interaction, await on_watch_control(table_service, interaction, control))
        elif control.verb is ControlKind.PLAY:
            await show_panel(
                interaction, await moves.open_panel(table_service, control.table_id, interaction.user.id)
            )
        elif control.verb is ControlKind.TAKE_HINT:
            drafted = await hints.take(
                table_service, control.table_id, interaction.user.id, control.prompt_number, control.argument
            )
            await show_panel(interaction, drafted)
        elif control.verb is ControlKind.HAND:
            await show(interaction, *await hand_of(table_service, control.table_id, interaction.user.id))
        elif control.verb in (ControlKind.LOOK_UP, ControlKind.TOPIC):
            await show(
                interaction,
                *await facts_of(table_service, control.table_id, interaction.user.id, pressed.choice),
            )
        elif control.verb is ControlKind.HELP:
            await show(interaction, help_page(control.seat, pressed.choice))
        elif control.verb is ControlKind.RULE:
            await show(interaction, rules_found(pressed.choice, []))
        else:
            await show(interaction, await _on_table_control(table_service, pressed))


def draft_press(control: ControlId, values: Sequence[str]) -> moves.Press | None:
    """What a control does to the draft, or None if it is not about the draft. `values` are a select's."""

    def fill(context: moves.PlayerContext, preview: DraftPreview) -> moves.DraftEdit:
        picked = read_field(preview.prompt, values) if isinstance(preview.prompt, Form) else []
        return presses.fill(control.argument, picked)(context, preview)

    actions: dict[ControlKind, moves.Press] = {
        ControlKind.CHOOSE: presses.choose(*values or [control.argument]),
        ControlKind.PAY: presses.pay_with(values[0] if values else control.argument),
        ControlKind.SPLIT: presses.split,
        ControlKind.FILL: fill,
        ControlKind.ATTACH: presses.attach(values),
        ControlKind.SUBMIT: presses.submit,
        ControlKind.BACK: presses.back,
        ControlKind.START_OVER: presses.start_over,
        ControlKind.CONFIRM: presses.confirm,
        ControlKind.PAGE: presses.leave_alone,
    }
    return actions.get(control.verb)


async def _on_draft_control(table_service: TableService, pressed: _ButtonPress, action: moves.Press) -> None:
    interaction, control, _ = pressed
    context = await moves.press(table_service, pressed.key, interaction.user.id, action, by_dm=pressed.by_dm)
    page = int(pressed.choice) if control.verb is ControlKind.PAGE and context.key == pressed.key else 0
    await show_panel(interaction, context, page=page)


async def _on_orders(table_service: TableService, pressed: _ButtonPress) -> None:
    interaction, (verb, table_id, *_), _ = pressed
    user_id, page = interaction.user.id, 0
    if verb is ControlKind.QUEUE:
        context = await orders.start_queueing(table_service, table_id, user_id)
    elif verb is ControlKind.REVOKE:
        slot = pressed.choice[1:] if pressed.choice.startswith("=") else None
        context = await orders.revoke(table_service, table_id, user_id, slot)
    elif verb is ControlKind.ORDERS:
        context, page = await orders.review(table_service, table_id, user_id), int(pressed.choice or 0)
    else:
        context = await orders.give(table_service, pressed.key, user_id, pressed.choice, by_dm=pressed.by_dm)
        page = 0 if pressed.choice in orders.preset_ids(context) else 1
    if verb in (ControlKind.QUEUE, ControlKind.ORDER) or context.moved:
        await show_panel(interaction, context)
    else:
        await show(interaction, order_pages.page(context, page))


async def _on_bids(table_service: TableService, pressed: _ButtonPress) -> None:
    interaction, control, _ = pressed
    table_id, user_id, number = control.table_id, interaction.user.id, control.prompt_number
    amount = int(pressed.choice) if pressed.choice.isdecimal() else None
    try:
        if not pressed.choice:
            await show_panel(interaction, await moves.open_panel(table_service, table_id, user_id))
        elif control.verb is ControlKind.BID:
            table = await bids.check_bid(table_service, table_id, user_id, number, amount, control.seat)
            await show(interaction, bidding.confirmation(table, number, amount, control.seat))
        else:
            table = await bids.bid(table_service, table_id, user_id, number, amount, control.seat)
            await show(interaction, f"Done. {text.status_line(table)}")
    except Refused as refusal:
        # The refusal replaces the menu, which is of no more use.
        await show(interaction, refusal_message(refusal))


async def _on_table_control(table_service: TableService, pressed: _ButtonPress) -> UnsentMessage | str:
    interaction, control, _ = pressed
    table_id, user, choice = control.table_id, interaction.user, pressed.choice
    match control.verb:
        case ControlKind.TURN_LOG:
            return await log_of(table_service, table_id, user.id, page=int(choice.partition("#")[0]))
        case ControlKind.MAP:
            return await theatre_of(table_service, control, user.id)
        case ControlKind.ACCEPT:
            table = await lobby.accept(
                table_service,
                table_id,
                lobby.DiscordPerson(user.id, user.display_name, user.name),
                str(interaction.id),
                control.seat,
            )
            where = "" if table.status is TableStatus.INVITED else " I will call you to the game in a moment."
            return f"You are in game {table.id}.{where}"
        case ControlKind.ADD_COMPUTER:
            await lobby.fill_with_computer(table_service, table_id, user.id)
            return f"The computer has taken the open places in game {table_id}."
        case ControlKind.SNOOZE:
            at = await reminders.snooze(table_service, table_id, user.id, int(choice))
            return f"I will remind you {text.moment(at)}."
        case ControlKind.ALLOW_UNDO | ControlKind.REFUSE_UNDO:
            table = await undo.answer(
                table_service, table_id, user.id, choice, agrees=control.verb is ControlKind.ALLOW_UNDO
            )
            return f"Done. {text.status_line(table)}"
        case ControlKind.CLAIM:
            return text.status_line(await endings.claim(table_service, table_id, user.id))
        case ControlKind.WITHDRAW:
            return text.status_line(await endings.withdraw(table_service, table_id, user.id))
        case ControlKind.CANCEL:
            return text.status_line(
                await endings.cancel(table_service, table_id, user.id, only_if_asked=True)
            )
        case ControlKind.RESIGN if choice == "yes":
            return text.status_line(await endings.resign(table_service, table_id, user.id))
        case ControlKind.RESIGN if choice == notices.LEAVE:
            async with table_service.transaction(table_id) as txn:
                await moderation.leave_to_computer(txn, txn.player(user.id))
            return f"You have left game {table_id}, and the computer has your seat."
        case _:
            return "You have not resigned. The game goes on."
