"""The exact odds of a battle fought to its end with no cards."""

from functools import cache
from math import comb
from typing import NamedTuple

from msgspec.structs import replace

from rules.wotr.armies import casualty_policy
from rules.wotr.armies.casualties import can_absorb
from rules.wotr.battle.strength import combat_dice, free_round, is_hit, leadership, target
from rules.wotr.components.forces import ELITES, Force, has_units, only
from rules.wotr.components.pieces import ENEMY, MOST_DICE, Side
from rules.wotr.state import ASSAULT, Battle, State


class BattleOdds(NamedTuple):
    win: float
    """The chance that the defenders are destroyed and an attacking unit survives."""
    attacker_losses: float
    defender_losses: float
    """Both losses are averages, in hits, so that an Elite counts as two."""


class _FightingArmy(NamedTuple):
    army: Force
    spares: tuple[tuple[str, int], ...]


def binomial(count: int, chance: float) -> list[float]:
    return [comb(count, k) * chance**k * (1 - chance) ** (count - k) for k in range(count + 1)]


@cache
def successes(dice: int, rerolls: int, chance: float) -> tuple[float, ...]:
    """The chance of each number of successes, when up to `rerolls` failures are thrown again."""
    total = [0.0] * (dice + 1)
    for first, weight in enumerate(binomial(dice, chance)):
        for second, more in enumerate(binomial(min(rerolls, dice - first), chance)):
            total[first + second] += weight * more
    return tuple(total)


def battle_odds(state: State, battle: Battle, attackers: Force, defenders: Force) -> BattleOdds:
    """The odds if nobody ceases, retreats or withdraws, and an assault goes on while an Elite can pay.

    An assaulting Army is assumed to lose Regulars first, and any other to reduce its Elites first.
    """
    attacker, defender, is_assault = battle.attacker, ENEMY[battle.attacker], battle.kind == ASSAULT
    free_rounds = max(1, battle.terms.forced_rounds) + bool(
        is_assault and free_round(state, battle, attackers)
    )
    last_distinct_round = max(2, free_rounds)

    @cache
    def hits(side: Side, army: Force, round: int) -> tuple[float, ...]:
        now = replace(battle, round=round)
        chance = sum(is_hit(die, 0, target(now, side)) for die in range(1, 7)) / 6
        rerolls = min(MOST_DICE, leadership(state, now, side, army))
        return successes(combat_dice(state, now, side, army), rerolls, chance)

    @cache
    def struck(host: _FightingArmy, count: int, keep_elites: bool) -> _FightingArmy:
        army, spares = casualty_policy.take(host.army, dict(host.spares), count, keep_elites=keep_elites)
        return _FightingArmy(army, tuple(spares.items()))

    def ended(ours: _FightingArmy, theirs: _FightingArmy) -> tuple[float, float, float]:
        return (
            has_units(ours.army) and not has_units(theirs.army),
            can_absorb(ours.army),
            can_absorb(theirs.army),
        )

    def after_round(ours: _FightingArmy, theirs: _FightingArmy, round: int) -> tuple[float, float, float]:
        if not (has_units(ours.army) and has_units(theirs.army)):
            return ended(ours, theirs)
        if is_assault and round >= free_rounds:
            if not (paid := _pay_for_round(ours)):
                return ended(ours, theirs)
            ours = paid
        return fought(ours, theirs, min(round + 1, last_distinct_round))

    @cache
    def fought(ours: _FightingArmy, theirs: _FightingArmy, round: int) -> tuple[float, float, float]:
        """The chance to win, and the strength expected to be left on each side."""
        win = ours_left = theirs_left = repeated = 0.0
        for dealt, one in enumerate(hits(attacker, ours.army, round)):
            hurt = struck(theirs, dealt, False)
            for taken, other in enumerate(hits(defender, theirs.army, round)):
                weight = one * other
                if not (dealt or taken or is_assault) and round == last_distinct_round:
                    repeated = weight
                    continue
                won, left, enemies = after_round(struck(ours, taken, is_assault), hurt, round)
                win, ours_left, theirs_left = (
                    win + weight * won,
                    ours_left + weight * left,
                    theirs_left + weight * enemies,
                )
        return win / (1 - repeated), ours_left / (1 - repeated), theirs_left / (1 - repeated)

    hosts = (
        _FightingArmy(army, tuple(casualty_policy.spare_regulars(state, army).items()))
        for army in (attackers, defenders)
    )
    win, ours_left, theirs_left = fought(*hosts, 1)
    return BattleOdds(win, can_absorb(attackers) - ours_left, can_absorb(defenders) - theirs_left)


def _pay_for_round(host: _FightingArmy) -> _FightingArmy | None:
    """The Army after reducing an Elite to extend an assault, or None if it cannot pay (SIEGE-7)."""
    for elite in only(host.army, ELITES):
        army, spares = casualty_policy.after(host.army, dict(host.spares), ((), (elite,)))
        if has_units(army):
            return _FightingArmy(army, tuple(spares.items()))
    return None
