"""Plans a side's orders.

It starts from rules of thumb, and keeps the changes that do better in trial turns.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from rules.skirmish.computer import judgement, raid_judgement
from rules.skirmish.computer.candidates import changes
from rules.skirmish.computer.guesses import guesses
from rules.skirmish.computer.habits import all_by_habit
from rules.skirmish.computer.outlook import Judge
from rules.skirmish.computer.raid_judgement import is_raid, shipped_network
from rules.skirmish.computer.trials import Orders, TrialTurn, trial
from rules.skirmish.figures import ENEMY, SIDES, Side
from rules.skirmish.state import Order, OrderSheet, Skirmish

_WORK = 5600
"""The search's budget: trial turns × pieces on the table. A count, unlike a time, is repeatable."""
_ENOUGH_TURNS, _ENOUGH_IN_THE_RAID = 400, 800
"""More trial turns than this seldom find better orders. The Raid's judgement is finer, and can use more."""
_FEWEST_TRIALS, _MOST_TRIALS = 4, 32
_CONVINCING, _AS_GOOD = 0.98, 1.03
"""As shares of the best risk so far: what a change must reach, and what is near enough to go by lot."""
_AS_GOOD_TO_OPEN = 1.15
"""A scenario always starts from one position, so a first turn that varies is worth a little more risk."""
_PATIENCE = 0.6
"""How much riskier orders may look after one trial. It shrinks to nothing as the trials add up."""
_MOST_CHOICES = 5


class Plan(NamedTuple):
    orders: Orders
    trials: Sequence[TrialTurn]

    @property
    def risk(self) -> float:
        return fmean(turn.risk for turn in self.trials)


def plans(table: Skirmish, side: Side) -> list[Plan]:
    """Orders that have been through every trial, best first.

    They depend on public facts alone, so every answer of a turn has the same ones to choose from.
    """
    public = replace(table, sheets={s: OrderSheet() for s in SIDES}, marks=(), throws=((),))
    return _plans(msgspec.json.encode(public, order="deterministic"), side)


def good_orders(table: Skirmish, side: Side) -> list[Orders]:
    return as_good(table, plans(table, side))


def as_good(table: Skirmish, found: Sequence[Plan]) -> list[Orders]:
    """The best orders, and any that are about as good."""
    bar = found[0].risk * (_AS_GOOD_TO_OPEN if table.turn == 1 else _AS_GOOD)
    return [plan.orders for plan in found[:_MOST_CHOICES] if plan.risk <= bar]


def slack_orders(table: Skirmish, side: Side) -> list[Orders]:
    """The rules of thumb with no trial, and the same with each piece in turn left to its last order."""
    habits = all_by_habit(table, side)
    return [habits, *(habits | {id: table.standing_orders.get(id, Order())} for id in habits)]


@lru_cache(maxsize=32)
def _plans(saved: bytes, side: Side) -> list[Plan]:
    table = msgspec.json.decode(saved, type=Skirmish)
    judge = raid_judgement.judge(shipped_network(side)) if is_raid(table) else judgement.judge
    return search(table, side, judge)


def search(table: Skirmish, side: Side, judge: Judge) -> list[Plan]:
    habits = all_by_habit(table, side)
    turns = min(_WORK // len(table.pieces), _ENOUGH_IN_THE_RAID if is_raid(table) else _ENOUGH_TURNS)
    count = min(max(turns // (4 * len(habits) + 1), _FEWEST_TRIALS), _MOST_TRIALS)
    guessed = guesses(table, ENEMY[side], count)
    # Orders that could go into the first turn's lot have to finish their trials.
    margin = _AS_GOOD_TO_OPEN if table.turn == 1 else 1

    def tried(orders: Orders, rival: Plan | None = None) -> Plan:
        """The orders against each guess, stopping early if they are clearly worse than the rival's."""
        trials: list[TrialTurn] = []
        for done, guess in enumerate(guessed, 1):
            trials.append(trial(table, side, orders, guess, done, judge))
            if rival and done % _FEWEST_TRIALS == 0:
                bar = margin + _PATIENCE * (1 / math.sqrt(done) - 1 / math.sqrt(count))
                if sum(turn.risk for turn in trials) > bar * sum(turn.risk for turn in rival.trials[:done]):
                    break
        return Plan(orders, trials)

    best = tried(habits)
    found, seen = [best], [habits]
    for change in list(changes(table, side, habits)) * 2:
        if turns > 0 and (orders := best.orders | change) not in seen:
            seen.append(orders)
            plan = tried(orders, best)
            turns -= len(plan.trials)
            if len(plan.trials) == count:
                found.append(plan)
                best = plan if plan.risk < _CONVINCING * best.risk else best
    return sorted(found, key=lambda plan: plan.risk)
