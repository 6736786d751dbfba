"""The choices inside a battle."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from rules.wotr.battle.strength import battle_of, combat_dice, fighters, leadership, nazgul_leadership, target
from rules.wotr.components.board import WORTH
from rules.wotr.components.card_catalog import CARDS
from rules.wotr.components.forces import NAZGUL, only
from rules.wotr.components.pieces import ARAGORN, COMPANIONS, ENEMY, MINIONS, MOST_DICE, SHADOW, Side
from rules.wotr.computer.forecast import OPEN, SIEGE, ArmyStrength, forecast, mean_hits, power
from rules.wotr.position import holds_stronghold
from rules.wotr.state import ASSAULT, State

_HIDDEN_BONUSES = ((0, 0.35), (1, 0.45), (2, 0.2))
"""What the enemy's face-down Combat card may add to its roll, with the chance of each."""


class CombatRoundSide(NamedTuple):
    """One side's Army and dice in this round."""

    host: ArmyStrength
    dice: int
    leadership: int
    needed: int
    has_hidden_card: bool = False

    def hits(self, bonus: int = 0, reroll: int = 0, dice: int = 0, leadership: int = 0) -> float:
        """The hits that the side scores on average, with these changes to its dice."""

        def chance(extra: int) -> float:
            return max(1, min(5, 7 - self.needed + extra)) / 6

        thrown, leaders = max(1, self.dice + dice), max(0, self.leadership + leadership)
        return sum(
            weight * mean_hits(thrown, leaders, chance(bonus + more), chance(reroll + more // 2))
            for more, weight in (_HIDDEN_BONUSES if self.has_hidden_card else ((0, 1),))
        )

    @property
    def reroll_hits(self) -> float:
        return self.hits() - self.hits(leadership=-99)


class CombatRoundEvaluator:
    def __init__(self, state: State, side: Side) -> None:
        self.state, self.side, self.battle = state, side, battle_of(state)
        self.ours, self.theirs = self._line(side), self._line(ENEMY[side])
        self.attacks = self.battle.attacker == side
        attacker, defender = (self.ours, self.theirs) if self.attacks else (self.theirs, self.ours)
        ground = SIEGE if self.battle.kind == ASSAULT else OPEN
        self.attackers_chance = forecast(attacker.host, defender.host, ground).chance

    def _line(self, side: Side) -> CombatRoundSide:
        state, battle, army = self.state, self.battle, fighters(self.state, side)
        return CombatRoundSide(
            power(army),
            combat_dice(state, battle, side, army),
            leadership(state, battle, side, army),
            target(battle, side),
            side != self.side and not battle.revealed and battle.fighter(side).card is not None,
        )

    @property
    def has_walls(self) -> bool:
        """Whether the defender controls a Stronghold in the region of the battle."""
        return holds_stronghold(self.state, ENEMY[self.battle.attacker], self.battle.site)

    @cached_property
    def _hits_in_an_assault(self) -> tuple[float, float]:
        """The worth of a hit on the attacker and on the defender. Both are dearest in a close fight."""
        doubt = 4 * self.attackers_chance * (1 - self.attackers_chance)
        return 0.27 + 0.5 * doubt, 0.7 + 0.7 * doubt

    def swing(self, dealt: float, taken: float = 0) -> float:
        """The worth, in Action dice, of dealing and taking this many more hits."""
        is_assault = self.battle.kind == ASSAULT
        ours, theirs = (0.3, 0.3)
        if is_assault:
            ours, theirs = self._hits_in_an_assault[:: 1 if self.attacks else -1]
        elif WORTH.get(self.battle.site):
            ours, theirs = 0.4, 0.4
        room = max(0.25, self.theirs.host.hits - 0.7 * self.ours.hits())
        is_hopeless = not self.attacks and self.attackers_chance > 0.97
        return (theirs * min(dealt, room) - ours * min(taken, self.ours.host.hits)) * (
            0.6 if is_hopeless else 1
        )

    def card(self, card: str) -> float:
        return _COMBAT[CARDS[card].combat](self)

    def gain(self, **changes: int) -> float:
        return self.swing(self.ours.hits(**changes) - self.ours.hits())

    def hinder(self, **changes: int) -> float:
        return self.swing(0, self.theirs.hits(**changes) - self.theirs.hits())

    def both(self, bonus: int) -> float:
        return self.swing(*(line.hits(bonus, bonus) - line.hits() for line in (self.ours, self.theirs)))

    def extra(self, dice: float, needed: int) -> float:
        return self.swing(min(MOST_DICE, dice) * (7 - needed) / 6)

    def if_we_hit(self, hits: int) -> float:
        return self.swing(hits * (1 - 0.4 ** self.ours.hits()))

    def cancel(self) -> float:
        has_played = self.battle.fighter(ENEMY[self.side]).card is not None
        return 0.7 if has_played else 0.25 * self.attacks

    def companions(self) -> int:
        return len(only(fighters(self.state, "free"), COMPANIONS))

    def nazgul(self) -> int:
        return nazgul_leadership(self.state, self.battle, fighters(self.state, SHADOW))

    def dread(self, points: int) -> float:
        return self.hinder(dice=-points) + self.gain(leadership=-points)

    def relentless(self, hits: int) -> float:
        dice = min(0, int(self.ours.host.units) - hits - self.ours.dice)
        more = self.ours.hits(hits, dice=dice) - self.ours.hits()
        return self.swing(more, hits) if hits < self.ours.host.hits - 3 or not hits else -1

    def onslaught(self, hits: int) -> float:
        kills = min(hits / 2, self.theirs.host.hits)
        finishes = self.theirs.host.hits <= hits / 2 and self.battle.kind == ASSAULT
        return (
            0.85 * kills + 0.5 * finishes - 0.35 * hits if hits < self.ours.host.hits - 3 or not hits else -1
        )

    def slay(self, kinds: frozenset[str], worth: float, hits: int = 1) -> float:
        present = not kinds.isdisjoint(fighters(self.state, ENEMY[self.side]))
        return worth * min(1, self.ours.reroll_hits) ** hits * present


_COMBAT: dict[str, Callable[[CombatRoundEvaluator], float]] = {
    "advantageous-position": lambda t: t.hinder(bonus=-1),
    "anduril": lambda t: t.swing(1.3 if ARAGORN in fighters(t.state, t.side) else 0.7),
    "blade-of-westernesse": lambda t: t.slay(MINIONS, 3),
    "brave-stand": lambda t: t.hinder(dice=-t.companions()),
    "charge": lambda t: t.extra(t.ours.host.elites, t.ours.needed),
    "confusion": lambda t: t.swing(t.theirs.dice / 6),
    "daring-defiance": lambda t: t.cancel(),
    "daylight": lambda t: t.hinder(dice=min(0, 3 - t.theirs.dice)),
    "ents-rage": lambda t: t.gain(bonus=2),
    "fateful-strike": lambda t: t.slay(frozenset([NAZGUL]), 0.3) + t.slay(MINIONS, 1, 2),
    "heroic-death": lambda t: t.swing(0, -0.4),
    "huorn-dark": lambda t: t.hinder(dice=min(0, 2 - t.theirs.dice)),
    "it-is-a-gift": lambda t: t.gain(bonus=1, reroll=1),
    "mighty-attack": lambda t: t.swing(0.7),
    "nameless-wood": lambda t: t.if_we_hit(2),
    "no-quarter": lambda t: t.if_we_hit(1),
    "scouts": lambda t: 0.45 * min(t.ours.host.hits, t.theirs.hits()) * (t.attackers_chance > 0.7),
    "servant-of-the-secret-fire": lambda t: t.gain(bonus=1),
    "shield-wall": lambda t: t.swing(0, -min(0.8, 0.3 * t.theirs.hits())),
    "sudden-strike": lambda t: t.extra(t.ours.leadership, t.ours.needed),
    "valour": lambda t: t.gain(bonus=1),
    "black-breath": lambda t: 0.4 * min(1, t.ours.reroll_hits) * bool(t.theirs.leadership),
    "cruel-as-death": lambda t: t.gain(bonus=1, leadership=-2),
    "deadly-strife": lambda t: t.both(2),
    "desperate-battle": lambda t: t.both(1),
    "devilry-of-orthanc": lambda t: t.gain(bonus=1),
    "dread-and-despair": lambda t: max(t.dread(points) for points in range(1, t.nazgul() + 1)),
    "durins-bane": lambda t: t.extra(3, 4),
    "foul-stench": lambda t: t.hinder(leadership=-99) * (t.nazgul() >= t.theirs.leadership),
    "great-host": lambda t: t.swing(float(t.ours.host.units - 1.5 >= 2 * (t.theirs.host.units - 0.5))),
    "mumakil": lambda t: t.gain(bonus=1) + t.swing(0.4),
    "one-for-the-dark-lord": lambda t: t.gain(bonus=1, reroll=1),
    "onslaught": lambda t: 0.7 * max(map(t.onslaught, range(5))),
    "relentless-assault": lambda t: max(map(t.relentless, range(3))),
    "swarm-of-bats": lambda t: t.cancel() + 0.5 * t.gain(reroll=1),
    "they-are-terrible": lambda t: t.gain(reroll=1, leadership=-1),
    "we-come-to-kill": lambda t: t.extra(t.ours.host.elites, 5),
    "words-of-power": lambda t: 0.25 * bool(t.companions()),
}

_STRONG = (
    "deadly-strife",
    "durins-bane",
    "we-come-to-kill",
    "mumakil",
    "scouts",
    "daylight",
    "nameless-wood",
)
_WEAK = (
    "it-is-a-gift",
    "one-for-the-dark-lord",
    "words-of-power",
    "black-breath",
    "foul-stench",
    "blade-of-westernesse",
)


def worth_in_hand(card: str) -> float:
    """What a card's Combat half is likely to be worth in some later battle."""
    combat = CARDS[card].combat
    return 0.9 if combat in _STRONG else 0.15 if combat in _WEAK else 0.5
