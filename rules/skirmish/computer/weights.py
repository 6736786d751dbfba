"""What the computer's judgement weighs outside the Raid, and how heavily.

Each weight adds to a side's log-odds of losing. They were tuned together on simulated games of the Raid, so
one may only offset another, and says little alone.
"""

from typing import NamedTuple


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


class Wear(NamedTuple):
    """The weights of one side's loss, as a share of the breaking point."""

    plain: float
    squared: float
    with_time_left: float

    def odds(self, loss: float, time: float) -> float:
        return loss * (self.plain + self.squared * loss + self.with_time_left * time)


BASE, TIME_LEFT, BEHIND = -1.3, -0.2, 3.6
OWN_WEAR, ENEMY_WEAR = Wear(2.2, 2.37, 1.62), Wear(-2.75, -1.53, -0.22)
PROSPECTS = Prospects(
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
)
STANDOFF_PROSPECTS = Prospects(*[0] * len(Prospects._fields))._replace(
    unfinished_melees=0.5,
    volley=-0.6,
    enemy_volley=0.6,
    late_for_centre=1,
    leader_late_for_centre=1,
    within_charge=2,
    pursued=2,
)
"""Against an enemy who will not attack, only a lead, the arrows and the centre can win."""
