"""Plays seeded games through the public rules interface, and sums them up."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from itertools import pairwise
from math import ceil, sqrt
from random import Random
from statistics import NormalDist, median
from time import process_time
from typing import Any, NamedTuple

import rules
from rules import Answer, Game, Outcome, Refused, Result
from rules.kernel import LEVELS, NORMAL
from rules.kernel.orders import Order, follow

Player = Callable[[Any, str, Random], Answer]
"""Gives a seat's answer in a state."""

RANDOM, COMPUTER = "random", "computer"
WITH_ORDERS, WITH_PRESETS, WITH_QUEUE = "+orders", "+presets", "+queue"
"""After a player's name, what binds it: the computer's orders, the presets, or a queued action or pass."""
_QUEUED_SLOTS = ("queue", "pass")
_BASELINES = ("greedy", "passer")
"""Simple players that a game's `computer` module may offer, to measure its real one against."""


def players_of(game: Game[Any, Any], level: str = NORMAL) -> dict[str, Player]:
    """A level's name is the computer at that level, and "computer" has the level given here."""
    game.check_has_level(level)
    found: dict[str, Player] = {
        RANDOM: lambda state, seat, rng: game.prompts(state)[seat].sample(rng),
        COMPUTER: game.computer_at(level),
        **{name: game.computer_at(name) for name in game.levels},
    }
    if find_spec(name := f"rules.{game.id}.computer"):
        module = import_module(name)
        found |= {id: getattr(module, id) for id in _BASELINES if hasattr(module, id)}
    return found


def _without_orders(name: str) -> str:
    for suffix in (WITH_ORDERS, WITH_PRESETS, WITH_QUEUE):
        name = name.replace(suffix, "")
    return name


class SimulatedAnswer(NamedTuple):
    seat: str
    seconds: float | None
    """The CPU time that the player took. None if a standing order answered."""
    outcome: Outcome[Any]


class SimulatedGame(NamedTuple):
    players: Mapping[str, str]
    """The name of each seat's player."""
    result: Result
    turns: int
    answers: int
    by_orders: int
    handoffs: int
    """Pairs of successive answers given in person by different seats."""
    computer_seconds: Sequence[float]


@dataclass(frozen=True)
class SimulatedGames:
    """Games between the same players. Each has a number, which with the seed settles all that happens."""

    game_id: str
    seed: str
    players: Sequence[str] = (RANDOM,)
    """In the order of the seats. One alone takes them all."""
    options: Mapping[str, Any] = field(default_factory=dict)
    alternate: bool = False
    """Every game moves each player on by one seat."""
    level: str = NORMAL

    @property
    def game(self) -> Game[Any, Any]:
        return rules.load(self.game_id)

    def seating(self, number: int) -> dict[str, str]:
        """Raises Refused if the players or the options do not suit the game."""
        game = self.game
        seats = game.seats(game.start(self.options, rules.Seeded(b"seats")).state)
        known = players_of(game, self.level)
        for name in self.players:
            if _without_orders(name) not in known:
                raise Refused(f"{game.title} has no player {name!r}. Its players are: {', '.join(known)}.")
        if len(self.players) not in (1, len(seats)):
            raise Refused(f"Name one player, or one for each of the seats: {', '.join(seats)}.")
        shift = number if self.alternate else 0
        return {seat: self.players[(place - shift) % len(self.players)] for place, seat in enumerate(seats)}

    def answers(self, number: int) -> Iterator[SimulatedAnswer]:
        """One game, to its end. A reserved seat, such as an umpire's, answers at random."""
        game, seating, key = self.game, self.seating(number), f"{self.seed}/{number}"
        known, chance, rng = players_of(game, self.level), rules.Seeded(key.encode()), Random(key)
        players = {seat: known[_without_orders(name)] for seat, name in seating.items()}
        state, seat = game.start(self.options, chance).state, ""
        standing: dict[str, list[Order]] = {
            seat: [preset.order for preset in game.orders.presets(state, seat) if WITH_PRESETS in name]
            for seat, name in seating.items()
            if name != _without_orders(name)
        }

        def plan() -> None:
            name = seating.get(seat, "")
            if WITH_ORDERS in name or (WITH_QUEUE in name and game.orders.foresee(state, seat)):
                planned = game.orders.plan(state, seat, standing[seat], rng)
                planned = [order for order in planned if WITH_ORDERS in name or order.slot in _QUEUED_SLOTS]
                standing[seat] = planned + [order for order in standing[seat] if order.is_preset]

        while waiting := game.waiting(state):
            # Someone who is already at the table answers before the others are called, and plans on leaving.
            if seat not in waiting:
                plan()
                seat = waiting[0]
            plan()
            start = process_time()
            answer = players.get(seat, known[RANDOM])(state, seat, rng)
            seconds = process_time() - start
            outcome = game.apply(state, seat, answer, chance)
            state = outcome.state
            yield SimulatedAnswer(seat, seconds, outcome)
            if standing:
                state, obeyed, _, standing = follow(game, state, outcome.events, standing, chance)
                yield from (SimulatedAnswer(each.seat, None, each.outcome) for each in obeyed)

    def play(self, number: int) -> SimulatedGame:
        seating, answers = self.seating(number), 0
        in_person = list[tuple[str, float]]()
        try:
            for answered in self.answers(number):
                answers += 1
                if answered.seconds is not None:
                    in_person.append((answered.seat, answered.seconds))
        except Exception as error:
            raise RuntimeError(f"Game {number + 1} of seed {self.seed!r} broke down.") from error
        state = answered.outcome.state
        result = self.game.result(state)
        assert result
        return SimulatedGame(
            seating,
            result,
            turns=self.game.turn(state),
            answers=answers,
            by_orders=answers - len(in_person),
            handoffs=sum(one != other for (one, _), (other, _) in pairwise(in_person)),
            computer_seconds=[
                took for seat, took in in_person if seating.get(seat, "").startswith((COMPUTER, *LEVELS))
            ],
        )


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval of a share of wins."""
    z = NormalDist().inv_cdf(0.975)
    middle, half = wins + z**2 / 2, z * sqrt(wins * (games - wins) / games + z**2 / 4)
    return max(middle - half, 0) / (games + z**2), (middle + half) / (games + z**2)


def summary(records: Sequence[SimulatedGame]) -> dict[str, Any]:
    wins = {
        seat: Counter(record.result.how for record in records if seat in record.result.winners)
        for seat in records[0].players
    }
    turns, handoffs = (sum(getattr(record, name) for record in records) for name in ("turns", "handoffs"))
    figures = {
        "games": len(records),
        "wins": {seat: kinds.total() for seat, kinds in wins.items()},
        "wins_by_kind": {seat: dict(sorted(kinds.items())) for seat, kinds in wins.items()},
        "wins_by_player": {
            name: sum(name in map(record.players.get, record.result.winners) for record in records)
            for name in records[0].players.values()
        },
        "draws": sum(not record.result.winners for record in records),
        "turns": turns,
        "median_turns": median(record.turns for record in records),
        "answers": sum(record.answers for record in records),
        "answers_by_orders": sum(record.by_orders for record in records),
        "handoffs": handoffs,
        "handoffs_per_turn": round(handoffs / max(turns, 1), 2),
    }
    if seconds := sorted(each for record in records for each in record.computer_seconds):
        figures["computer_p99_ms"] = round(1000 * seconds[ceil(0.99 * len(seconds)) - 1], 1)
        figures["computer_max_ms"] = round(1000 * seconds[-1], 1)
    return figures
