"""Trains the networks by which the skirmish computer judges the Raid.

A side plays seeded games, and each table's chance of losing is fitted to the mean of those that follow it
over many throws. That is far less noisy than the game's result, in which a loss is rare.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from bot.bench.network import Array, NetworkFit, logistic
from bot.bench.simulation import RANDOM, Player, players_of
from rules import Seeded
from rules.kernel import EASY, NORMAL
from rules.kernel.network import Layers, Network
from rules.kernel.state import Run
from rules.skirmish import sequence
from rules.skirmish.computer import raid_judgement
from rules.skirmish.computer.candidates import changes
from rules.skirmish.computer.habits import all_by_habit
from rules.skirmish.computer.melee_forecast import forecast
from rules.skirmish.computer.outlook import Judge, Outlook, endings, risk
from rules.skirmish.computer.planning import as_good, search
from rules.skirmish.computer.trials import NO_QUARREL, Orders
from rules.skirmish.figures import ENEMY, SAURON, Side
from rules.skirmish.game import GAME
from rules.skirmish.state import OrderSheet, Skirmish, State
from rules.skirmish.turn_changes import TurnChanges

_OPPONENTS = (RANDOM,) * 16 + (EASY, EASY, NORMAL, "passer")
_HIDDEN_UNITS, _FIRST_OUTPUTS = 96, (-1.5, 2.5, 2.5)
_TURN_SAMPLES, _MELEE_SAMPLES, _OTHER_ORDERS = 16, 8, 3
_EXPLORING = 0.15
"""How often a turn is played with a change that the search did not choose."""
_FEWEST_ROUNDS, _LONGEST_ROUND, _ROUNDS_KEPT = 20, 1000, 8
"""A round is the games that are played between two fits."""
_PASSES, _BATCH = 5, 128
_FIRST_RATE, _LATER_RATE, _DECAY = 0.003, 0.0003, 0.02


class Example(NamedTuple):
    inputs: Array
    lost_now: float
    undecided: Array
    """As `endings` gives them."""
    risk: float
    """What the network's forecast should come to."""


def train(side: Side, seed: str, games: int, numbers: Iterable[int], *, afresh: bool) -> Layers:
    """`numbers` counts up to `games`, and may show the progress."""
    rng = Random(f"{seed}/{side}")
    drawing = np.random.default_rng(rng.getrandbits(64))
    if afresh:
        size = len(raid_judgement.inputs(Outlook(_start().table, side, {}, None)))
        fit = NetworkFit.afresh(size, _HIDDEN_UNITS, _FIRST_OUTPUTS, drawing)
    else:
        fit = NetworkFit(raid_judgement.shipped_network(side).layers)
    rounds, opponents = deque[list[Example]]([[]], _ROUNDS_KEPT), players_of(GAME)
    length = max(1, min(_LONGEST_ROUND, games // _FEWEST_ROUNDS))
    for number in numbers:
        if number % length == 0:
            judge = raid_judgement.judge(Network(fit.layers()))
        rounds[-1] += _TrainingGame(side, judge, opponents[rng.choice(_OPPONENTS)], rng).examples()
        if (number + 1) % length == 0 or number + 1 == games:
            kept = [example for each in rounds for example in each]
            rate = (_FIRST_RATE if afresh else _LATER_RATE) * (1 - 0.97 * number / games)
            for _ in range(1 + _PASSES * len(rounds[-1]) // _BATCH):
                batch = rng.choices(kept, k=_BATCH)
                fit.learn(
                    np.array([example.inputs for example in batch]), partial(_slopes, batch), rate, _DECAY
                )
            rounds.append([])
    return fit.layers()


def _start() -> State:
    return GAME.start({"scenario": "raid"}, Seeded(b"raid")).state


def _slopes(batch: list[Example], outputs: Array) -> Array:
    """Of the log-loss, through the sum that `risk` makes of the network's outputs."""
    slopes = np.zeros_like(outputs)
    for row, example in enumerate(batch):
        chances, own, theirs = example.undecided.T
        scale = raid_judgement.LOSS_SCALE
        terms = np.column_stack([np.ones_like(own), own / scale, -theirs / scale])
        later = logistic(terms @ outputs[row])
        whole = example.lost_now + chances @ later
        slopes[row] = (
            (whole - example.risk) / (whole * (1 - whole) + 0.001) * (chances * later * (1 - later)) @ terms
        )
    return slopes


class _TrainingGame:
    def __init__(self, side: Side, judge: Judge, opponent: Player, rng: Random) -> None:
        self.side, self.judge, self.opponent, self.rng = side, judge, opponent, rng

    def examples(self) -> Iterator[Example]:
        state = _start()
        while not (table := state.table).verdict:
            orders = self.rng.choice(as_good(table, search(table, self.side, self.judge)))
            tried = list(changes(table, self.side, all_by_habit(table, self.side))) or [{}]
            others = [orders | change for change in self.rng.choices(tried, k=_OTHER_ORDERS)]
            if table.turn > 1:
                ends = [self._played(self._ordered(state, orders)) for _ in range(_TURN_SAMPLES)]
                yield from self._example(self._between_turns(table), ends)
            for each in (orders, *others) if table.turn < table.last_turn else ():
                yield from self._before_melees(self._ordered(state, each))
            explores = self.rng.random() < _EXPLORING * (2 if table.turn < 3 else 1)
            state = self._played(self._ordered(state, others[0] if explores else orders))

    def _ordered(self, state: State, orders: Orders) -> State:
        """With both sides' sheets written."""
        enemy = ENEMY[self.side]
        while (answer := self.opponent(state, enemy, self.rng)) != ("submit",):
            state = GAME.apply(state, enemy, answer, Seeded(b"")).state
        state = state.clone()
        state.table.sheets[self.side] = OrderSheet(orders=orders)
        return state

    def _moved(self, ordered: State, dice: bytes) -> TurnChanges:
        state = ordered.clone()
        with state.running(Run(Seeded(dice))):
            sequence.move_and_shoot(turn := TurnChanges(state))
        return turn

    def _played(self, ordered: State, first_dice: bytes = b"") -> State:
        turn = self._moved(ordered, first_dice or self.rng.randbytes(8))
        with turn.state.running(Run(Seeded(self.rng.randbytes(8)))):
            sequence.fight_and_score(turn)
            if not turn.table.verdict:
                sequence.begin_turn(turn.state, turn.written)
        return turn.state

    def _before_melees(self, ordered: State) -> Iterator[Example]:
        turn = self._moved(ordered, dice := self.rng.randbytes(8))
        meetings = len(set(turn.table.wary) - set(ordered.table.wary))
        melees, peace = forecast(turn.table, turn.charged), NO_QUARREL ** (meetings * (self.side == SAURON))
        samples = _MELEE_SAMPLES if meetings or len(melees.outcomes) > 1 else 1
        ends = [self._played(ordered, dice) for _ in range(samples)]
        yield from self._example(Outlook(turn.table, self.side, turn.written, melees, peace), ends)

    def _between_turns(self, table: Skirmish) -> Outlook:
        return Outlook(replace(table, turn=table.turn - 1), self.side, table.standing_orders, None)

    def _example(self, outlook: Outlook, ends: list[State]) -> Iterator[Example]:
        lost_now, undecided = endings(outlook)
        if undecided:
            inputs = np.array(raid_judgement.inputs(outlook), dtype=float)
            yield Example(inputs, lost_now, np.array(undecided), fmean(map(self._risk, ends)))

    def _risk(self, state: State) -> float:
        if verdict := state.table.verdict:
            return verdict.winner != self.side
        return risk(self._between_turns(state.table), self.judge)
