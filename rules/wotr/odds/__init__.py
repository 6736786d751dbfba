"""Exact odds from public facts, in words."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.kernel import Page, Step
from rules.kernel.words import counted
from rules.wotr.armies.figures import Move
from rules.wotr.battle import declaring
from rules.wotr.battle.rounds import BeginBattle
from rules.wotr.cards.shadow_strategy import CorsairsAttack
from rules.wotr.components.board import NAME
from rules.wotr.components.forces import ELITES, RINGWRAITHS, Force, force, only, units, without
from rules.wotr.components.pieces import ENEMY, GANDALF_WHITE, GARRISON_LIMIT, MOST_DICE, SHADOW, Side
from rules.wotr.odds.battle import battle_odds
from rules.wotr.odds.hunt import HuntOdds, hunt_odds
from rules.wotr.position import army, figures_at, holds_stronghold
from rules.wotr.ring.journey import MoveFellowship
from rules.wotr.state import ACTION_PHASE, ASSAULT, FIELD, Battle, State

_ASSAULT = "your Regulars lost first, and every Elite spent on another round"
_FIRST_TILE = "This counts the first tile only, before cards and Companions."


def percent(chance: float) -> str:
    """A chance as a percentage. It is never rounded to 0% or 100%."""
    if 0 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def of_steps(state: State, steps: Sequence[Step[State]]) -> str:
    for step in steps:
        if isinstance(step, BeginBattle):
            return of_battle(state, step)
        if isinstance(step, MoveFellowship):
            return of_the_hunt(state)
        if isinstance(step, Move) and (landing := _landing(state, step)):
            return of_battle(*landing)
    return ""


def _landing(state: State, voyage: Move) -> tuple[State, BeginBattle] | None:
    """The position and the battle, if this is the Corsairs' move and they must fight as they land."""
    ashore = next((step for step in state.stack if isinstance(step, CorsairsAttack)), None)
    if ashore is None:
        return None
    landed = state.clone()
    there = figures_at(state, SHADOW, ashore.shore)
    landed.figures[SHADOW][ashore.shore] = force(there + voyage.figures)
    return next(((landed, step) for step in ashore.run(landed) if isinstance(step, BeginBattle)), None)


def of_battle(state: State, start: BeginBattle) -> str:
    battle, defender = start.battle(), ENEMY[start.attacker]
    attackers = without(army(state, start.attacker, start.origin), start.rearguard)
    defenders = army(state, defender, start.site)
    odds = battle_odds(state, battle, attackers, defenders)
    has_rider = GANDALF_WHITE in attackers + defenders and not RINGWRAITHS.isdisjoint(attackers + defenders)
    outcome = (
        f"{percent(odds.win)} to win, losing {odds.attacker_losses:.1f} "
        f"to their {odds.defender_losses:.1f} on average (an Elite counts 2)."
    )
    assumed = f"This assumes no cards, {'no White Rider, ' * has_rider}"
    if start.kind == ASSAULT:
        return f"Odds: {outcome} {assumed}their Elites reduced first, {_ASSAULT}."
    assumed += "Elites reduced first, and a fight to the end"
    if start.kind == FIELD and holds_stronghold(state, defender, start.site):
        # The defender can always refuse the field, so the assault is the figure that decides.
        win = _later_assault(state, battle, attackers, defenders)
        return (
            f"Odds: {percent(win)} to take {NAME[start.site]} in one later assault, if they withdraw inside. "
            f"If they fight in the field: {outcome} {assumed}; in the assault, {_ASSAULT}."
        )
    return f"Odds: {outcome} {assumed}."


def _later_assault(state: State, battle: Battle, attackers: Force, defenders: Force) -> float:
    """The attacker's chance in an assault, if the defenders withdraw now.

    Units over the limit go back to reinforcements (SIEGE-3). Regulars are assumed to go first, and they can
    then replace reduced Elites (CAS-3).
    """
    elites = only(defenders, ELITES)
    sent_back = (*without(units(defenders), elites), *elites)[:-GARRISON_LIMIT]
    later = state.clone()
    for id in sent_back:
        later.reinforcements[id] += 1
    return battle_odds(later, replace(battle, kind=ASSAULT), attackers, without(defenders, sent_back)).win


def _chances(state: State, odds: HuntOdds) -> str:
    if state.fellowship.mordor_step is None:
        chances = f"{percent(odds.tile)} that the Hunt succeeds, {percent(odds.revealed)} to be revealed"
    else:
        chances = f"{percent(odds.revealed)} to be revealed, {percent(odds.stopped)} to be stopped"
    return f"{chances}, and {odds.damage:.1f} damage on average."


def of_the_hunt(state: State) -> str:
    return f"Odds: {_chances(state, hunt_odds(state))} {_FIRST_TILE}"


def _before_the_roll(state: State) -> str:
    """The odds of the turn's first move, before it is known how many dice will hunt."""
    if state.fellowship.mordor_step is not None:
        none, one = hunt_odds(state, 0), hunt_odds(state, 1)
        each = f"Each die in it adds {one.damage - none.damage:.2f} damage."
        return f"Odds with an empty Hunt Box: {_chances(state, none)} {each} {_FIRST_TILE}"
    lines = [
        f"{counted(count, 'die', 'dice')}{' or more' * (count == MOST_DICE)}: "
        + _chances(state, hunt_odds(state, count))
        for count in range(1, MOST_DICE + 1)
    ]
    heading = f"Odds from {NAME[state.fellowship.region]}, by Shadow's dice in the Hunt Box, Eyes included:"
    return "\n".join([heading, *lines, _FIRST_TILE])


def pages(state: State, side: Side) -> list[Page]:
    """The Fellowship's next move, and each attack that the side could make with all its strength."""
    found = []
    if not state.result:
        text = of_the_hunt(state) if state.phase == ACTION_PHASE else _before_the_roll(state)
        found.append(Page("fellowship", "The Fellowship's next move", text))
    attack = declaring.AttackTerms(side=side)
    for origin in () if state.battle else declaring.origins(state, attack):
        party = declaring.fullest_attack(state, attack, origin)
        for site in declaring.targets(state, attack, origin):
            start = declaring.declaration(state, attack, origin, site, party)
            title = (
                f"{NAME[origin]} attacks {NAME[site]}"
                if origin != site
                else f"{start.kind.title()} at {NAME[site]}"
            )
            found.append(Page(f"{origin}:{site}", title, of_battle(state, start)))
    return found
