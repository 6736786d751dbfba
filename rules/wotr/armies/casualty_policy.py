"""A policy for taking hits, shared by the odds, standing orders and the computer player."""

from collections.abc import Mapping

from rules.kernel import Answer, Menu
from rules.wotr.armies.casualties import Losses, SufferLosses, TakeHits, can_absorb, ways_to_take
from rules.wotr.components.forces import (
    ELITES,
    NATION_OF,
    REGULAR,
    REGULARS,
    Force,
    figure,
    force,
    only,
    units,
    without,
)
from rules.wotr.components.pieces import MOST_DICE, Side
from rules.wotr.position import figures_at
from rules.wotr.state import ASSAULT, State

Spares = Mapping[str, int]
"""The Regulars that could replace a reduced Elite (CAS-3)."""


def spare_regulars(state: State, army: Force) -> dict[str, int]:
    regulars = (figure(NATION_OF[elite], REGULAR) for elite in only(army, ELITES))
    return {id: state.reinforcements[id] + state.casualties.count(id) for id in regulars}


def after(army: Force, spares: Spares, losses: Losses) -> tuple[Force, dict[str, int]]:
    lost, reduced = losses
    left, spares = list(without(army, lost + reduced)), dict(spares)
    for id in only(lost, REGULARS):
        if id in spares:
            spares[id] += 1
    for elite in reduced:
        regular = figure(NATION_OF[elite], REGULAR)
        if spares[regular]:
            spares[regular] -= 1
            left.append(regular)
    return force(left), spares


def least_harm(army: Force, spares: Spares, ways: list[Losses], *, keep_elites: bool) -> Losses:
    """Pick the way of taking hits that leaves the most strength, then the most Elites or the most units."""

    def merit(losses: Losses) -> tuple[int, int]:
        left, _ = after(army, spares, losses)
        return can_absorb(left), len(only(left, ELITES) if keep_elites else units(left))

    return max(ways, key=merit)


def take(army: Force, spares: Spares, hits: int, *, keep_elites: bool) -> tuple[Force, dict[str, int]]:
    return after(army, spares, least_harm(army, spares, ways_to_take(army, hits), keep_elites=keep_elites))


def casualties_answer(state: State, side: Side, menu: Menu, *, keep_elites: bool) -> Answer:
    steps = {
        option.id: step for option in menu.options for step in option.then if isinstance(step, SufferLosses)
    }
    ways = {(step.lost, step.reduced): id for id, step in steps.items()}
    any_step = next(iter(steps.values()))
    army = without(figures_at(state, side, any_step.region), any_step.spared)
    return (ways[least_harm(army, spare_regulars(state, army), list(ways), keep_elites=keep_elites)],)


def elites_matter_more(state: State, side: Side) -> bool:
    """Whether the side should keep its Elites rather than its number of units.

    Elites buy more rounds in an assault, and a large Army can lose units without losing a Combat die.
    """
    battle, step = state.battle, state.stack[-1]
    assert isinstance(step, TakeHits)
    is_assaulting = battle is not None and battle.attacker == side and battle.kind == ASSAULT
    army = without(figures_at(state, side, step.region), step.spared)
    return is_assaulting or len(units(army)) > MOST_DICE + 1
