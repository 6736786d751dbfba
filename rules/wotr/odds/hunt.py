"""The exact odds of the Fellowship's next move, before any card or Companion softens it."""

from typing import NamedTuple

from rules.wotr.components.pieces import FREE, SHADOW, TILES
from rules.wotr.odds.battle import successes
from rules.wotr.ring import hunt
from rules.wotr.ring.tiles import drawable, returning
from rules.wotr.state import State

_MEAN_OF_A_DIE = 3.5


class HuntOdds(NamedTuple):
    tile: float
    """The chance that a tile is drawn."""
    revealed: float
    stopped: float
    damage: float
    """The average damage of the move."""


def hunt_odds(state: State, shadow_dice: int | None = None) -> HuntOdds:
    """The odds of the next move. Give `shadow_dice` to suppose that many Shadow dice in the Hunt Box."""
    ours = state.teams[FREE].hunting
    theirs = state.teams[SHADOW].hunting if shadow_dice is None else shadow_dice
    pool = (drawable(state) + state.hunt.held) or returning(state)
    if state.fellowship.mordor_step is None:
        chance = sum(hunt.is_success(die, ours) for die in range(1, 7)) / 6
        spread = successes(hunt.hunt_dice(theirs), hunt.rerolls(state), chance)
        drawn, eye = 1 - spread[0], sum(count * weight for count, weight in enumerate(spread))
    else:
        drawn, eye = 1.0, ours + theirs
    if not pool:
        return HuntOdds(0, 0, 0, 0)
    tiles = [TILES[id] for id in pool]
    damage = sum(
        eye if tile.is_eye else drawn * (_MEAN_OF_A_DIE if tile.value is None else max(0, tile.value))
        for tile in tiles
    )
    return HuntOdds(
        drawn,
        drawn * sum(hunt.tile_reveals(id, state.fellowship.guide) for id in pool) / len(pool),
        drawn * sum(tile.stops for tile in tiles) / len(pool),
        damage / len(pool),
    )
