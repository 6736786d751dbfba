"""The two sides of a battle, and the arithmetic of its dice (AR-8.1, AR-8.2, AR-8.6 to AR-8.8)."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rules.arnor.position import foes_in_field, garrison, has_refuge, inside
from rules.arnor.realm import NATIONS, WITCH_KING
from rules.arnor.state import ASSAULT, Army, Battle, State
from rules.arnor.words import nation_name
from rules.kernel import Seat
from rules.kernel.words import listed

CHARACTER_STRENGTH, WITCH_KING_STRENGTH = 250, 500
THROWS = 36 * 36
_TWO_DICE = Counter(one + other for one, other in product(range(1, 7), repeat=2))


class BattleSide(NamedTuple):
    armies: Sequence[Army]
    garrison: int = 0
    holder: str | None = None
    """The nation that holds the stronghold. It is set only for the defender of an assault."""

    @property
    def points(self) -> int:
        return sum(army.points for army in self.armies) + self.garrison

    @property
    def characters(self) -> list[str]:
        return [character for army in self.armies for character in army.characters]

    @property
    def by_nation(self) -> dict[str, int]:
        points = {
            nation: sum(a.points for a in self.armies if a.nation == nation)
            + self.garrison * (nation == self.holder)
            for nation in NATIONS
        }
        return {nation: share for nation, share in points.items() if share}

    @property
    def name(self) -> str:
        return listed([nation_name(nation) for nation in self.by_nation])

    def behind_walls(self, figure: int) -> int:
        return figure * 3 // 2 if self.holder else figure

    @property
    def strength(self) -> int:
        """Points, plus 250 for each character or 500 for the Witch-king, and ×3/2 behind walls (AR-8.6)."""
        bonus = sum(WITCH_KING_STRENGTH if id == WITCH_KING else CHARACTER_STRENGTH for id in self.characters)
        return self.behind_walls(self.points + bonus)


def sides(state: State, battle: Battle) -> tuple[BattleSide, BattleSide]:
    attackers = state.armies_among(battle.attackers)
    if not attackers:
        return BattleSide([]), BattleSide([])
    if battle.kind != ASSAULT:
        return BattleSide(attackers), BattleSide(foes_in_field(state, battle.region, attackers[0].nation))
    is_ours = has_refuge(state, battle.region, attackers[0].nation)
    return BattleSide(attackers), BattleSide([]) if is_ours else defence(state, battle.region)


def defence(state: State, region: str) -> BattleSide:
    """What an assault would meet."""
    return BattleSide(inside(state, region), garrison(state, region), state.holders.get(region))


def commander(state: State, side: BattleSide) -> Seat:
    """A side's commander is the player with most points in it, or the earlier nation's on a tie (AR-8.1)."""
    points: Counter[Seat] = Counter()
    for nation, share in side.by_nation.items():
        points[state.seats[nation]] += share
    return max(points, key=points.__getitem__)


def commanders(state: State) -> list[Seat]:
    return [commander(state, side) for side in sides(state, state.battle)]


def leading_nation(state: State, side: BattleSide) -> str:
    seat, points = commander(state, side), side.by_nation
    return max((nation for nation in points if state.seats[nation] == seat), key=points.__getitem__)


def shares(loss: int, points: Sequence[int]) -> list[int]:
    """Share a loss in proportion to points (AR-8.2).

    What rounding leaves is taken a point each from the largest downward, the earlier entry first on a tie.
    """
    paid = [loss * part // sum(points) for part in points]
    for place in sorted(range(len(points)), key=lambda place: -points[place])[: loss - sum(paid)]:
        paid[place] += 1
    return paid


def score(strength: int, throw: int) -> int:
    """A side's score is its strength × (its throw + 3) (AR-8.7)."""
    return strength * (throw + 3)


def loss_by_dice(points: int, enemy_score: int, *, has_won: bool) -> int:
    """A side loses a fortieth of the enemy's score (AR-8.8).

    The winner loses at most half its points. The loser also loses a quarter of its own, up to all of them.
    """
    return min(enemy_score // 40, points // 2) if has_won else min(enemy_score // 40 + points // 4, points)


@lru_cache(maxsize=4096)
def attacker_wins(attack: int, defence: int) -> int:
    """In how many of the THROWS possible throws the attacker wins, at these strengths."""
    return sum(
        ways * other_ways
        for (throw, ways), (other, other_ways) in product(_TWO_DICE.items(), repeat=2)
        if score(attack, throw) > score(defence, other)
    )


def chances(attackers: BattleSide, defenders: BattleSide) -> str:
    """The attacker's chance by the dice. It never rounds to a certainty."""
    wins = attacker_wins(attackers.strength, defenders.strength)
    percent = round(100 * wins / THROWS)
    return f"{min(max(percent, 1), 99) if 0 < wins < THROWS else percent}%"
