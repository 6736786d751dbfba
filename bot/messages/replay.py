"""One step of /replay, and the choice of opponent for playing on from it."""

from enum import StrEnum
from typing import Any

import discord

from bot import render
from bot.messages import boards, text
from bot.messages.controls import GREY, ControlId, ControlKind, Row, UnsentMessage, button, entry, select
from bot.messages.text import safe
from bot.play.replay import ReplayDirection, ReplayStep
from bot.store.records import OPEN, Table
from rules import Event

WHOLE_MAP = "/map"
"""Ends the argument of a step's control, to ask for the whole map in place of a close-up."""
_STORY, _HAND = 3000, 500
_LEAVES_ROOM = 500
"""In characters. More words would push the picture off a phone's screen, so it then goes below them."""


class PracticeOpponent(StrEnum):
    UNDECIDED = ""
    COMPUTER = "computer"
    FRIEND = "friend"
    ANYONE = "anyone"
    ONESELF = "self"


def open_button(table_id: int, move: int = 0, label: str = "Replay") -> discord.ui.Button[Any]:
    """It opens a private replay, at that move or else where /replay would."""
    return button(label, ControlId(ControlKind.REPLAY, table_id, "", move))


async def step_message(step: ReplayStep, *, is_whole: bool, has_review: bool) -> UnsentMessage:
    table = step.table
    where = f"Move {step.move} of {table.move}"
    embed = discord.Embed(
        title=f"Turn {step.turn} · {where}" if step.turn else where, description=_story(step), colour=GREY
    )
    for name, holding in step.hands:
        embed.add_field(name=f"🔒 {name}", value=text.clip(safe(holding), _HAND), inline=False)
    message = UnsentMessage(text.heading(table), [embed], _rows(step, is_whole, has_review))
    if step.view is not None and (picture := await _picture(step, is_whole)):
        message.attach(picture)
        if len(embed) > _LEAVES_ROOM:
            embed.set_image(url=f"attachment://{picture.filename}").set_footer(text=embed.title)
    return message


def _story(step: ReplayStep) -> str:
    events = [
        Event(event.kind, f"🔒 {event.text}", event.cause) if event.audience else event
        for event in step.events
    ]
    lines = text.told(events)
    if len("\n".join(lines)) > _STORY:
        lines = text.told(events, emoji=False)
    story, *rest = text.split(lines, _STORY) or ["The game is set up."]
    notes = ["… (`/log` has the rest)"] if rest else []
    if step.view is None:
        notes.append("⚠️ The position after this move was damaged, so there is no picture.")
    if step.is_last and all(event.text != step.table.ending for event in step.events):
        notes.append(f"**{text.status_line(step.table)}**")
    return "\n".join([story, *notes])


async def _picture(step: ReplayStep, is_whole: bool) -> render.Picture | None:
    """Only one, so that a phone shows it together with the words and the buttons."""
    table, public = step.table, [event for event in step.events if event.is_for(None)]
    picture = None
    if not is_whole and step.battle:
        picture = await boards.drawn(table, render.battle, step.view, step.battle)
    if not is_whole and picture is None:
        picture = await boards.drawn(table, render.action, step.view, public)
    return picture or await boards.drawn(table, render.whole, step.view, public)


def _rows(step: ReplayStep, is_whole: bool, has_review: bool) -> list[Row]:
    """Three to a row, which is as many as a phone has room for."""

    def go(label: str, direction: ReplayDirection, is_stuck: bool, whole: bool = is_whole) -> Any:
        control = ControlId(ControlKind.STEP, step.table.id, "", step.move, direction + WHOLE_MAP * whole)
        is_main = direction is ReplayDirection.NEXT
        style = discord.ButtonStyle.primary if is_main else discord.ButtonStyle.secondary
        return button(label, control, style, enabled=not is_stuck)

    # A live game may have gone on by the time of the press.
    is_at_end = step.is_last and step.table.status not in OPEN
    play_on = ControlId(ControlKind.PLAY_ON, step.table.id, "", step.move)
    return [
        [
            go("← Move", ReplayDirection.PREVIOUS, step.is_first),
            go("Move →", ReplayDirection.NEXT, is_at_end),
            go("Close-up" if is_whole else "Whole map", ReplayDirection.HERE, False, not is_whole),
        ],
        [
            go("« Turn", ReplayDirection.PREVIOUS_TURN, step.is_first),
            go("Turn »", ReplayDirection.NEXT_TURN, is_at_end),
            *[button("Review", ControlId(ControlKind.REVIEW, step.table.id))] * has_review,
        ],
        [
            go("Start", ReplayDirection.START, step.is_first),
            go("End", ReplayDirection.END, is_at_end),
            button("Play on from here", play_on, enabled=step.can_play_on),
        ],
    ]


def play_on_message(source: Table, practice: Table, move: int, seat: str) -> UnsentMessage:
    def control(opponent: PracticeOpponent) -> ControlId:
        return ControlId(ControlKind.PLAY_ON, source.id, seat, move, opponent)

    seats = [
        entry(f"I play {text.seat_name(source, each)}", each, chosen=each == seat) for each in source.seats
    ]
    others = len(source.seats) - 1
    friends: discord.ui.UserSelect[Any] = discord.ui.UserSelect(
        custom_id=control(PracticeOpponent.FRIEND).id,
        placeholder="Invite a friend" if others == 1 else "Invite friends",
        max_values=others,
    )
    back = ControlId(ControlKind.STEP, source.id, "", move, ReplayDirection.HERE)
    lines = [
        text.heading(source),
        "**A practice game.** " + " ".join(map(safe, practice.terms)),
        "Choose your side, and then whom to play.",
    ]
    return UnsentMessage(
        "\n".join(lines),
        rows=[
            [select("Your side", control(PracticeOpponent.UNDECIDED), seats)],
            [
                button("The computer", control(PracticeOpponent.COMPUTER), discord.ButtonStyle.primary),
                button("Myself", control(PracticeOpponent.ONESELF)),
                button("Anyone", control(PracticeOpponent.ANYONE)),
            ],
            [friends],
            [button("Back to the replay", back)],
        ],
    )
