"""Short messages that are not moves: requests, reminders and warnings."""

import discord

from bot.messages import text
from bot.messages.controls import (
    ControlId,
    ControlKind,
    Row,
    UnsentMessage,
    button,
    entry,
    play_buttons,
    select,
)
from bot.messages.text import safe
from bot.play import undo
from bot.play.moderation import can_leave_to_computer
from bot.play.timers import clocks
from bot.store.records import Player, Table, TableStatus
from rules.kernel.words import listed

_SNOOZES = {1: "1 hour", 4: "4 hours", 12: "12 hours", 24: "1 day", 72: "3 days"}
_TAKEN_BACK = 1200
LEAVE = "leave"


def _mentions(players: list[Player]) -> str:
    return " ".join(text.mention(player) for player in players if player.is_present)


def _others(table: Table, player: Player) -> str:
    return _mentions([other for other in table.contenders if other is not player])


def resignation_asked(table: Table, player: Player) -> UnsentMessage:
    opponents, control = table.opponents(player), ControlId(ControlKind.RESIGN, table.id)
    to = f" to {text.who(table, opponents[0])}" if len(opponents) == 1 else ""
    content = f"Resign game {table.id}{to}? This is final."
    row = [
        button("Resign", control._replace(argument="yes"), discord.ButtonStyle.danger),
        button("Play on", control),
    ]
    if teammates := [text.who(table, other) for other in table.teammates(player)]:
        content += f" You resign for your team, so {listed(teammates)} loses too."
    if not can_leave_to_computer(table, player):
        return UnsentMessage(content, rows=[row])
    leave = button("Give my seat to the computer", control._replace(argument=LEAVE))
    return UnsentMessage(f"{content} To leave and let them play on, give up your seat.", rows=[row, [leave]])


def note(table: Table, words: str, pings: tuple[int, ...]) -> UnsentMessage:
    content = text.clip(" ".join([*(f"<@{id}>" for id in pings), safe(words)]), text.MESSAGE_LIMIT)
    return UnsentMessage(
        content, rows=[play_buttons(table.id)] if pings and table.status is TableStatus.LIVE else []
    )


def cancel_asked(table: Table, asker: Player) -> UnsentMessage:
    content = (
        f"{_others(table, asker)} {safe(asker.name)} asks to cancel game {table.id}, with no result. "
        "To refuse, just play on: the request lapses at the next move."
    )
    agree = button("Agree to cancel", ControlId(ControlKind.CANCEL, table.id), discord.ButtonStyle.danger)
    return UnsentMessage(content, rows=[[agree]])


def undo_asked(table: Table, asker: Player, stakes: undo.UndoEffects) -> UnsentMessage:
    assert table.undo
    story = text.latest(text.told(stakes.events, causes=False), _TAKEN_BACK)
    seen = [
        "Dice were thrown or something was drawn, and would be thrown or drawn afresh."
    ] * stakes.used_chance
    if learners := [safe(player.name) for player in stakes.learners]:
        seen.append(f"{listed(learners)} saw something that was hidden, and cannot unsee it.")
    lines = [
        f"{_others(table, asker)} {safe(asker.name)} asks to go back to move {table.undo.back_to}. "
        "That takes back:",
        *(f"> {line}" for line in (story or "A secret choice.").splitlines()),
        " ".join(seen) or "No dice were thrown, and nothing hidden was seen.",
        *[text.small("Everyone else must allow it, the teammate too.")] * bool(table.teammates(asker)),
    ]
    return UnsentMessage("\n".join(lines), rows=[undo_buttons(table)])


def undo_buttons(table: Table) -> Row:
    request = undo.request_id(table)
    return [
        button(
            "Allow",
            ControlId(ControlKind.ALLOW_UNDO, table.id, argument=request),
            discord.ButtonStyle.success,
        ),
        button("Refuse", ControlId(ControlKind.REFUSE_UNDO, table.id, argument=request)),
    ]


def nudge(table: Table, player: Player) -> UnsentMessage:
    content = (
        f"{text.mention(player)}, you have to {safe(player.waiting_for or 'play')}, and I could not DM you. "
        "Press **Play** to do it privately here."
    )
    return UnsentMessage(content, rows=[play_buttons(table.id)])


def reminder(table: Table, player: Player) -> UnsentMessage:
    content = (
        f"{text.dm_heading(table)}\nIt is your go: you have to {safe(player.waiting_for or 'play')}"
        f"{text.time_limit(table, player)}. The last move was {text.moment(table.changed_at)}.\n"
        + text.small("`/reminders` sets how often I ask, and your quiet hours. `/away` stops me for a while.")
    )
    snoozes = [entry(f"Remind me in {label}", str(hours)) for hours, label in _SNOOZES.items()]
    return UnsentMessage(
        content,
        rows=[play_buttons(table.id), [select("Snooze", ControlId(ControlKind.SNOOZE, table.id), snoozes)]],
    )


def time_short(table: Table, player: Player, now: float) -> UnsentMessage:
    assert table.clock
    loss = "your team loses" if table.teammates(player) else "you lose"
    fate = "the game can be claimed" if table.clock.claim else loss
    end = text.moment(clocks.end_if_warned(table.clock, player, now))
    content = f"{text.mention(player)}, your time in game {table.id} runs out {end}. After that, {fate}."
    return UnsentMessage(content, rows=[play_buttons(table.id)])


def hidden(table: Table) -> UnsentMessage:
    content = (
        f"{text.dm_heading(table)}\n⚠️ You cannot see this game’s channel, so your clock is stopped. Ask a "
        "moderator to let you in, or use `/game here` in a channel that all its players can see. "
        "**Play** works here too."
    )
    return UnsentMessage(content, rows=[play_buttons(table.id)])


def ended(table: Table) -> UnsentMessage:
    return UnsentMessage(
        f"{text.dm_heading(table)}\n**Game {table.id} is {table.status}.** {safe(table.ending)}"
    )


def time_up(table: Table, player: Player) -> UnsentMessage:
    if not (table.clock and table.clock.claim):
        return UnsentMessage(f"{text.mention(player)} is out of time in game {table.id}.")
    if not (claimants := _mentions(table.opponents(player))):
        return UnsentMessage(
            f"{text.mention(player)} is out of time in game {table.id}, but the computer claims no game.",
            rows=[play_buttons(table.id)],
        )
    content = (
        f"{text.mention(player)} is out of time in game {table.id}. "
        f"{claimants} may claim it until they move, or simply wait."
    )
    if teammates := _mentions(table.teammates(player)):
        content += f" {teammates} would lose too. A moderator can bring in a substitute."
    claim = button("Claim the game", ControlId(ControlKind.CLAIM, table.id), discord.ButtonStyle.danger)
    return UnsentMessage(content, rows=[[*play_buttons(table.id), claim]])
