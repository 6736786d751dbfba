"""Stepping through a game. While it is live a person sees only what their seat knew, and afterwards all."""

import re
from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from itertools import zip_longest
from random import Random
from typing import Any, NamedTuple

from msgspec import structs

from bot.play import dice, starting_position
from bot.play.announcements import ORDER_LAPSED
from bot.play.move_history import moves_that_stand
from bot.play.queries import UNSEALED
from bot.play.service import TableService, TableTransaction
from bot.store.damage import DamagedGame
from bot.store.records import OPEN, StoredMove, Table
from rules import Event, Game, Refused
from rules.kernel.errors import UnreadableSave
from rules.kernel.words import listed

_OF_STANDING_ORDERS = ("order", ORDER_LAPSED)
"""Kinds of event that stay private after the game, since a preset outlasts it."""
_ADVICE = re.compile(r"(?<=\.) You .*")


class ReplayDirection(StrEnum):
    HERE = "here"
    START = "start"
    PREVIOUS_TURN = "previous-turn"
    PREVIOUS = "previous"
    NEXT = "next"
    NEXT_TURN = "next-turn"
    END = "end"


class ReplayStep(NamedTuple):
    """One move, as one person may see it."""

    table: Table
    move: int
    is_first: bool
    is_last: bool
    events: Sequence[Event]
    """A private one has an audience."""
    battle: Sequence[Event] = ()
    """If the move is part of a battle, that battle's public events so far."""
    view: Any = None
    """None if the position is damaged."""
    turn: int = 0
    hands: Sequence[tuple[str, str]] = ()
    """Each seat's name, with what it holds."""
    can_play_on: bool = False


async def step(
    table_service: TableService,
    table_id: int,
    user_id: int,
    move: int,
    direction: ReplayDirection = ReplayDirection.HERE,
    *,
    turn: int | None = None,
) -> ReplayStep:
    """Go on from that move, or to the start of `turn`.

    Moves that were taken back are passed over, and so are those of which the person may be told nothing.
    """
    async with table_service.reading(table_id, at_length=True) as txn:
        table, game = txn.table, txn.game
        if not table.move:
            raise Refused(f"Game {table.id} has not begun, so there is nothing to replay.")
        if move > table.move:
            raise Refused(f"Game {table.id} has only reached move {table.move}.")
        player, is_over = table.player(user_id), table.status not in OPEN
        seat = player.seat if player else None
        line = []
        for stored in moves_that_stand(await txn.store.moves(table.id)):
            events = [event for event in stored.events if _may_read(event, seat, is_over)]
            if events or stored.number == 1:
                line.append(structs.replace(stored, events=tuple(events)))
        place = await _find(txn, line, move, direction, turn)
        before, state = [await _state(txn, line[each].number) for each in (max(place - 1, 0), place)]
    events = _without_repeats(game, line[place].events)
    events = [_in_the_third_person(game, event) if is_over else event for event in events]
    found = ReplayStep(table, line[place].number, place == 0, place == len(line) - 1, events)
    if state is None:
        return found
    shown = game.seats(state) if is_over else [seat] if seat in table.seats else []
    held = ((game.seat_names[each], game.hand_summary(game.view(state, each))) for each in shown if each)
    return found._replace(
        battle=_battle(game, line[: place + 1], before, state),
        view=game.open_view(state) if is_over else game.view(state, seat),
        turn=game.turn(state),
        hands=[(name, holding) for name, holding in held if holding],
        can_play_on=not game.result(state) and not _is_contested(table),
    )


def _may_read(event: Event, seat: str | None, is_over: bool) -> bool:
    if event.kind == UNSEALED:
        return False
    return event.kind not in _OF_STANDING_ORDERS if is_over else event.is_for(seat)


def _without_repeats(game: Game[Any, Any], events: Sequence[Event]) -> list[Event]:
    """“Shadow draws a card” is of no use before the private line that names it."""
    return [
        event
        for event, following in zip_longest(events, events[1:])
        if event.audience or event.kind not in game.news.bookkeeping or not (following and following.audience)
    ]


def _in_the_third_person(game: Game[Any, Any], event: Event) -> Event:
    """“You drew…” becomes “Shadow drew…”."""
    if not event.audience or not event.text.startswith("You "):
        return event
    who = listed([game.seat_names[seat] for seat in event.audience])
    return structs.replace(event, text=who + _ADVICE.sub("", event.text).removeprefix("You"))


async def _state(txn: TableTransaction, move: int) -> Any:
    """None if it is damaged. `txn.state` would push the live games' positions out of its cache."""
    with suppress(DamagedGame, UnreadableSave):
        return txn.game.loads(await txn.store.snapshot(txn.table.id, move))
    return None


async def _find(
    txn: TableTransaction, line: Sequence[StoredMove], move: int, direction: ReplayDirection, turn: int | None
) -> int:
    """The index in `line` to show."""
    last = len(line) - 1
    here = max(sum(each.number <= move for each in line) - 1, 0)

    async def turn_at(place: int) -> int:
        for each in reversed(line[: place + 1]):
            if (state := await _state(txn, each.number)) is not None:
                return txn.game.turn(state)
        return 0

    async def start_of(wanted: int) -> int:
        low, high = 0, last
        while low < high:
            middle = (low + high) // 2
            low, high = (middle + 1, high) if await turn_at(middle) < wanted else (low, middle)
        return low

    if turn is not None:
        if turn > (reached := await turn_at(last)):
            raise Refused(f"Game {txn.table.id} has only reached turn {reached}.")
        return await start_of(turn)
    match direction:
        case ReplayDirection.START:
            return 0
        case ReplayDirection.PREVIOUS_TURN:
            return await start_of(await turn_at(max(here - 1, 0)))
        case ReplayDirection.PREVIOUS:
            return max(here - 1, 0)
        case ReplayDirection.NEXT:
            return min(here + 1, last)
        case ReplayDirection.NEXT_TURN:
            return await start_of(await turn_at(here) + 1)
        case ReplayDirection.END:
            return last
    return here


def _battle(game: Game[Any, Any], line: Sequence[StoredMove], before: Any, after: Any) -> list[Event]:
    """Since the last battle began, if the last move was part of it."""
    starts = [
        place
        for place, move in enumerate(line)
        if any(event.kind in game.news.battle_starts for event in move.events)
    ]
    is_fought = any(state is not None and game.news.is_in_battle(state) for state in (before, after))
    if not starts or not (is_fought or starts[-1] == len(line) - 1):
        return []
    return [event for move in line[starts[-1] :] for event in move.events if event.is_for(None)]


def _is_contested(table: Table) -> bool:
    return table.status in OPEN and bool(table.rated or table.event)


async def practice_from(table_service: TableService, table_id: int, move: int) -> Table:
    """A practice table that starts after that move. It has yet to be given its players and its channel."""
    async with table_service.reading(table_id) as txn:
        source, game = txn.table, txn.game
        if _is_contested(source):
            raise Refused(
                f"Game {source.id} is rated or part of a competition, so nobody may try its positions out "
                "until it has ended."
            )
        state = await txn.state(move)
    terms = [f"Played on from move {move} of game {source.id}, with fresh dice."]
    if source.status in OPEN:
        # Even the caller's own hand is dealt afresh: a friend may take their seat, and the record is public.
        state = game.redeal(state, None, Random(dice.new_secret()))
        terms.append("That game is still being played, so all that is hidden in it has been dealt afresh.")
    else:
        terms.append("Its replay shows what each side holds at the start.")
    options = starting_position.options_for(game, state)
    starting_position.check_options(game, options)
    return Table(
        game=source.game,
        seats=source.seats,
        teams=source.teams,
        options=options,
        terms=tuple(terms),
        practice=True,
        level=source.level,
        guild_id=source.guild_id,
        channel_id=source.channel_id,
    )
