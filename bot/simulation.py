"""Plays seeded games through the public rules interface, and sums them up."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from statistics import fmean, median
from typing import Any, NamedTuple

import rules
from rules import Answer, Game, Outcome, Result

Player = Callable[[Game[Any, Any], Any, str, Random], Answer]
"""Gives a seat's answer in a state."""


def random_player(game: Game[Any, Any], state: Any, seat: str, rng: Random) -> Answer:
    return game.prompts(state)[seat].sample(rng)


class Record(NamedTuple):
    result: Result
    turns: int
    answers: int
    hand_offs: int
    """How often play passed to a seat that was not already being waited for."""


def outcomes(game: Game[Any, Any], seed: str, players: Mapping[str, Player] = {}) -> Iterator[Outcome[Any]]:
    """One game, from its start to its end. A seat with no player answers at random."""
    chance, rng = rules.Seeded(seed.encode()), Random(seed)
    outcome = game.start({}, chance)
    yield outcome
    while waiting := game.waiting(outcome.state):
        answer = players.get(waiting[0], random_player)(game, outcome.state, waiting[0], rng)
        outcome = game.apply(outcome.state, waiting[0], answer, chance)
        yield outcome


def play(game: Game[Any, Any], seed: str, players: Mapping[str, Player] = {}) -> Record:
    moves = outcomes(game, seed, players)
    state, answers, hand_offs = next(moves).state, 0, 0
    for outcome in moves:
        answers += 1
        hand_offs += not {*game.waiting(outcome.state)} <= {*game.waiting(state)}
        state = outcome.state
    result = game.result(state)
    assert result
    return Record(result, game.turn(state), answers, hand_offs)


def summary(game: Game[Any, Any], records: Sequence[Record]) -> dict[str, Any]:
    wins = {
        seat: Counter(r.result.how for r in records if seat in r.result.winners) for seat in game.seat_names
    }
    return {
        "games": len(records),
        "wins": {seat: kinds.total() for seat, kinds in wins.items()},
        "wins_by_kind": {seat: dict(sorted(kinds.items())) for seat, kinds in wins.items()},
        "turns": _spread([record.turns for record in records]),
        "hand_offs": _spread([record.hand_offs for record in records]),
        "answers": _spread([record.answers for record in records]),
    }


def _spread(values: Sequence[int]) -> dict[str, float]:
    return {"min": min(values), "median": median(values), "mean": round(fmean(values), 1), "max": max(values)}
