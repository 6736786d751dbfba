"""What the computer's judgement weighs, and how heavily.

Each weight adds to a side's log-odds of losing. They were tuned together on simulated games of the Raid, so
one may only offset another, and says little alone.
"""

from typing import NamedTuple

from rules.skirmish.setup.scenarios import SCENARIOS
from rules.skirmish.state import Skirmish


class Prospects(NamedTuple):
    """What a position promises or threatens, beyond the losses so far."""

    unfinished_melees: float
    volley: float
    """What its archers could kill next turn."""
    enemy_volley: float
    archers: float
    enemy_archers: float
    """They cost as much as spearmen and fight half as well, so they are the cheapest way to break a force."""
    late_for_centre: float
    leader_late_for_centre: float
    enemy_late_for_centre: float
    within_charge: float
    """The share of the force that enemies could charge, as far as they outweigh it."""
    pursued: float
    """The same, for the enemies that are already attacking."""
    within_two_moves: float
    lone_characters: float
    enemy_lone_characters: float
    best_charge: float
    """The share of the enemy's force in the piece that it could best overwhelm."""
    outnumbered: float
    far_from_home: float
    spread: float
    """One bad die can rout every unit in a melee, so a force that stands apart is harder to break."""
    archers_engaged: float = 0
    short_of_centre: float = 0
    enemy_engaged: float = 0
    """The strength of the enemies in a melee. It lasts, and draws in others."""
    enemy_distance: float = 0
    """The enemy's strength, by how far it has to come. It is shot at on the way, and arrives piecemeal."""
    enemy_far_from_home: float = 0
    """Such units have room to rally."""


class Wear(NamedTuple):
    """The weights of one side's loss, as a share of the breaking point."""

    plain: float
    squared: float
    with_time_left: float

    def odds(self, loss: float, time: float) -> float:
        return loss * (self.plain + self.squared * loss + self.with_time_left * time)


class Weights(NamedTuple):
    base: float
    time_left: float
    behind: float
    own_wear: Wear
    enemy_wear: Wear
    prospects: Prospects


_USUAL = Weights(
    base=-1.3,
    time_left=-0.2,
    behind=3.6,
    own_wear=Wear(2.2, 2.37, 1.62),
    enemy_wear=Wear(-2.75, -1.53, -0.22),
    prospects=Prospects(
        unfinished_melees=0.95,
        volley=-0.2,
        enemy_volley=0.4,
        archers=-0.95,
        enemy_archers=-0.7,
        late_for_centre=0.95,
        leader_late_for_centre=0.75,
        enemy_late_for_centre=-0.45,
        within_charge=1.6,
        pursued=1.75,
        within_two_moves=0.8,
        lone_characters=0.1,
        enemy_lone_characters=-0.1,
        best_charge=-1.65,
        outnumbered=-0.65,
        far_from_home=0.15,
        spread=-0.95,
    ),
)
_RAID = Weights(
    base=-0.35,
    time_left=0.9,
    behind=4.55,
    own_wear=Wear(1.05, 3.25, 1.85),
    enemy_wear=Wear(-5.7, -3, -1),
    prospects=Prospects(
        unfinished_melees=0.8,
        volley=-0.15,
        enemy_volley=0.35,
        archers=-0.4,
        enemy_archers=-1.1,
        late_for_centre=1.4,
        leader_late_for_centre=1.3,
        enemy_late_for_centre=-0.8,
        within_charge=1.75,
        pursued=2.95,
        within_two_moves=-0.55,
        lone_characters=0.4,
        enemy_lone_characters=-0.4,
        best_charge=-1.25,
        outnumbered=1.15,
        far_from_home=-1.25,
        spread=-1.35,
        archers_engaged=1.05,
        short_of_centre=1.4,
        enemy_engaged=2.55,
        enemy_distance=-2.75,
        enemy_far_from_home=0.8,
    ),
)
"""The Raid is mostly lost when several pursuers arrive at once. These are untried with other forces."""
STANDOFF_WEIGHTS = Prospects(*[0] * len(Prospects._fields))._replace(
    unfinished_melees=0.5,
    volley=-0.6,
    enemy_volley=0.6,
    late_for_centre=1,
    leader_late_for_centre=1,
    within_charge=2,
    pursued=2,
)
"""Against an enemy who will not attack, only a lead, the arrows and the centre can win."""


def weights_for(table: Skirmish) -> Weights:
    return _RAID if table.title == SCENARIOS["raid"].title else _USUAL
