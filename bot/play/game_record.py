"""A finished game's record, and the check that anyone can make of it (docs/bot.md)."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

import rules
from bot.play import dice, game_record_result, starting_position
from bot.play.service import TableTransaction
from bot.store import name_tags
from rules import Answer, Game, Outcome, Refused, Seeded
from rules.kernel.errors import RulesError
from rules.kernel.words import counted

LARGEST_RECORD = 10 * 2**20
_FORMAT = 1
_MOST_FAULTS = 20


class RecordedDraw(Struct, frozen=True):
    move: int
    among: tuple[str, ...]
    """Empty for a throw of dice."""
    drawn: tuple[int | str, ...]


class RecordedEpoch(Struct, frozen=True):
    """An epoch."""

    seal: str
    secret: str
    acceptances: tuple[str, ...]
    draws: tuple[RecordedDraw, ...]


class RecordedMove(Struct, frozen=True, omit_defaults=True):
    number: int
    seat: str | None
    answers: tuple[tuple[str, Answer], ...]
    resigns: bool = False
    restores: int | None = None


class GameRecord(Struct, frozen=True):
    format: int
    game: str
    table: int
    players: dict[str, str]
    options: dict[str, Any]
    ending: str
    epochs: tuple[RecordedEpoch, ...]
    moves: tuple[RecordedMove, ...]


class VerifyResult(NamedTuple):
    summary: str
    faults: list[str]
    """Seals and draws that do not follow from the secrets, missing moves, and a false ending."""
    doubts: list[str]
    """Where the moves do not replay. A rule that was mended since can cause that too."""


async def write_record(txn: TableTransaction) -> bytes:
    """It holds every secret, so it is only for a game that has ended."""
    table, store = txn.table, txn.store
    draws = await store.draws(table.id)
    epochs = tuple(
        RecordedEpoch(
            dice.commitment(epoch.secret),
            epoch.secret.hex(),
            epoch.acceptances,
            tuple(
                RecordedDraw(draw.move, draw.among, draw.drawn)
                for draw in draws
                if draw.epoch == epoch.number
            ),
        )
        for epoch in await store.epochs(table.id)
    )
    moves = tuple(
        RecordedMove(m.number, m.seat, m.answers, m.resigns, m.restores) for m in await store.moves(table.id)
    )
    players = {player.seat: name_tags.readable(player.name) for player in table.players if player.seat}
    ending = name_tags.readable(table.ending)
    record = GameRecord(_FORMAT, table.game, table.id, players, table.options, ending, epochs, moves)
    # A line for each draw and each move, so that it can be read and compared.
    return (
        msgspec.json.encode(record)
        .replace(b'{"move":', b'\n{"move":')
        .replace(b'{"number":', b'\n{"number":')
    )


def read_record(data: bytes) -> GameRecord:
    """Raises Refused if the bytes are not a record."""
    if len(data) > LARGEST_RECORD:
        raise Refused(f"A record is at most {LARGEST_RECORD // 2**20} MiB.")
    try:
        record = msgspec.json.decode(data.removeprefix(b"\xef\xbb\xbf"), type=GameRecord)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refused(f"This is not a game's record: {error}.") from None
    if record.format != _FORMAT:
        raise Refused(f"This record has format {record.format}, and this release reads format {_FORMAT}.")
    return record


def verify(data: bytes) -> VerifyResult:
    """Raises Refused if the bytes are not a record."""
    record = read_record(data)
    if not record.epochs:
        raise Refused("This record has no epoch, and so no dice to check.")
    faults = [
        f"Epoch {number}: {fault}" for number, epoch in enumerate(record.epochs, 1) for fault in _check(epoch)
    ]
    draws = sum(len(epoch.draws) for epoch in record.epochs)
    checked = f"{counted(draws, 'draw')} in {counted(len(record.epochs), 'epoch')}"
    if faults:
        return VerifyResult(
            f"Game {record.table}: {counted(len(faults), 'fault')} among {checked}.",
            faults[:_MOST_FAULTS],
            [],
        )
    seals = "\n".join(epoch.seal for epoch in record.epochs)
    summary = f"Game {record.table}: all {checked} follow from the secrets. "
    summary += f"The thread should show each seal:\n{seals}"
    if faults := _missing_moves(record):
        return VerifyResult(summary, faults[:_MOST_FAULTS], [])
    game = rules.load(record.game)
    try:
        state = replayed(game, record)[-1].state
    except Refused as refusal:
        return VerifyResult(summary, [], [refusal.reason])
    # A record comes from anyone, and what it says is printed in a terminal.
    ending = name_tags.readable(record.ending)
    players = {seat: name_tags.readable(name) for seat, name in record.players.items()}
    if fault := game_record_result.objection(game, state, ending, players):
        return VerifyResult(summary, [fault], [])
    summary += f"\nAll {counted(len(record.moves), 'move')} replay. "
    if game_record_result.is_by_the_rules(game, state, ending, players):
        summary += f"They end as the record says: {ending}"
    elif ending:
        summary += f"They cannot prove this ending, so compare it with the thread: {ending}"
        if result := game.result(state):
            summary += f"\nBy the moves alone: {game.ending(result)}"
    else:
        summary += "The game had not ended."
    return VerifyResult(summary, [], [])


def _missing_moves(record: GameRecord) -> list[str]:
    if not record.moves:
        return ["The record has no moves, and every game has at least its set-up."]
    for number, move in enumerate(record.moves, 1):
        if move.number != number:
            return [f"The record has move {move.number} where move {number} should be."]
    drawn_for = {draw.move for epoch in record.epochs for draw in epoch.draws}
    lacking = sorted(drawn_for.difference(range(len(record.moves) + 1)))
    return [f"The record has draws for move {number}, which it lacks." for number in lacking]


def _check(epoch: RecordedEpoch) -> Iterator[str]:
    try:
        secret = bytes.fromhex(epoch.secret)
    except ValueError:
        yield "the secret is not hexadecimal."
        return
    if dice.commitment(secret) != epoch.seal:
        yield "the seal is not the SHA-256 of the secret."
    chance = Seeded(dice.key(secret, epoch.acceptances))
    for number, draw in enumerate(epoch.draws, 1):
        due = [chance.pick(draw.among)] if draw.among else chance.roll(len(draw.drawn))
        if list(draw.drawn) != due:
            yield f"draw {number} (move {draw.move}) is {list(draw.drawn)}, but the key gives {due}."


class _RecordedChance:
    """Hands out one move's recorded draws, if they are what the rules ask for."""

    def __init__(self, draws: Sequence[RecordedDraw]) -> None:
        self.left = list(draws)

    def roll(self, count: int, /) -> list[int]:
        return [int(die) for die in self._next((), count)] if count else []

    def pick(self, ids: Sequence[str], /) -> str:
        return str(self._next(tuple(ids), 1)[0])

    def _next(self, among: tuple[str, ...], count: int) -> tuple[int | str, ...]:
        if not self.left or (self.left[0].among, len(self.left[0].drawn)) != (among, count):
            raise Refused("The rules call for a draw that the record does not have.")
        return self.left.pop(0).drawn


def replayed(game: Game[Any, Any], record: GameRecord) -> list[Outcome[Any]]:
    """What came of each move. The key fixes each result, and the rules fix what it was drawn from."""
    if faults := _missing_moves(record):
        raise Refused(faults[0])
    draws: dict[int, list[RecordedDraw]] = {}
    for draw in (draw for epoch in record.epochs for draw in epoch.draws if draw.move):
        draws.setdefault(draw.move, []).append(draw)
    moves: list[Outcome[Any]] = []
    for move in record.moves:
        chance = _RecordedChance(draws.pop(move.number, ()))
        try:
            if not moves:
                steps = [starting_position.start(game, record.options, chance)]
            elif move.restores is not None and not 1 <= move.restores <= len(moves):
                raise Refused("It goes back to a move that was never made.")
            else:
                steps = [Outcome(moves[(move.restores or len(moves)) - 1].state, (), False)]
                if move.resigns and (outcome := game.resign(steps[0].state, move.seat or "", chance)):
                    steps.append(outcome)
            for seat, answer in move.answers:
                steps.append(game.apply(steps[-1].state, seat, answer, chance))
            if chance.left:
                raise Refused("The record has a draw that the rules do not call for.")
        except (Refused, LookupError, RulesError) as error:
            # A saved state in a record is not checked as a position line is, so the rules may trip over it.
            reason = error.reason if isinstance(error, Refused) else "Its position is not a legal one."
            cause = "Either the record was changed, or it was played under another release's rules."
            raise Refused(f"Move {move.number} does not replay. {reason} {cause}") from None
        events = tuple(event for step in steps for event in step.events)
        moves.append(Outcome(steps[-1].state, events, any(step.final for step in steps)))
    return moves
