"""Solves a simplified race to Mount Doom exactly, for the table that the computer player looks up.

The Fellowship has only its distance, whether it is Hidden, and the damage that it can still take. Shadow
hunts with typical dice and tiles, and wins after a known number of turns.
"""

import zlib
from functools import cache

import numpy as np
from numpy.typing import NDArray

from rules.wotr.components.pieces import CRACK_OF_DOOM, STANDARD_TILES, TILES
from rules.wotr.computer.race_table import EYE_SHARE, POOLS, SCALE, SHAPE
from rules.wotr.odds.battle import binomial, successes

Array = NDArray[np.float64]
"""Chances of winning, by Elven Rings, steps left, being Hidden, and stamina."""

_SHADOW_DICE = 7
_WEAR = 0.55
"""The chance that Shadow's cards do 1 more damage in a turn than the Free Peoples' heal."""
_HIDDEN_FOR_NOTHING = 0.4
"""Outside Mordor, the chance that Strider is there to hide the Fellowship with a spare die."""
_SEEN_AT_A_STRONGHOLD = 0.45
_NUMBERED = [TILES[id] for id in STANDARD_TILES if not TILES[id].is_eye]


def solve() -> bytes:
    table = np.zeros(SHAPE)
    table[:, :, :, 0, :, 1:] = 1
    for turns in range(1, SHAPE[0]):
        for place, pool in enumerate(POOLS):
            after = table[turns - 1, place]
            after = (1 - _WEAR) * after + _WEAR * _hurt(after, 1)
            after[:, 0] = table[0, place, :, 0]
            inside, outside = _turn(after, pool, in_mordor=True), _turn(after, pool, in_mordor=False)
            table[turns, place, :, : CRACK_OF_DOOM + 1] = inside[:, : CRACK_OF_DOOM + 1]
            table[turns, place, :, CRACK_OF_DOOM + 1 :] = outside[:, CRACK_OF_DOOM + 1 :]
    return zlib.compress((table * SCALE).round().astype("<u2").tobytes(), 9)


def _hurt(values: Array, damage: int) -> Array:
    return values[..., np.maximum(0, np.arange(values.shape[-1]) - damage)]


def _turn(after: Array, pool: int, *, in_mordor: bool) -> Array:
    """The chances before the roll, given those at the end of the turn."""

    @cache
    def best(eyes: int, dice: int, moves: int, may_use_ring: bool, has_acted: bool) -> Array:
        values = _hurt(after, 1) if in_mordor and not has_acted else after.copy()
        if dice:
            hidden = best(eyes, dice - 1, moves, may_use_ring, True)[:, :, 1]
            values[:, :, 0] = np.maximum(values[:, :, 0], hidden)
            following = best(eyes, dice - 1, moves + 1, may_use_ring, True)
            moved = _climb(following, eyes + moves) if in_mordor else _walk(following, eyes, moves)
            first = 1 if in_mordor else CRACK_OF_DOOM + 1
            values[:, first:, 1] = np.maximum(values[:, first:, 1], moved[:, first - 1 : -1])
        elif may_use_ring:
            values[1:] = np.maximum(values[1:], best(eyes, 1, moves, False, has_acted)[:-1])
        values[:, 0] = after[:, 0]
        return values

    total = np.zeros_like(after)
    for rolled, one in enumerate(binomial(_SHADOW_DICE, 1 / 6)):
        for dice, other in enumerate(binomial(pool, 1 / 2)):
            total += one * other * best(min(5, 1 + rolled), dice, 0, dice < pool, False)
    return total


def _climb(following: Array, eye: int) -> Array:
    """In Mordor a tile is always drawn. Half the time Gollum guides, and ignores a numbered tile's Reveal."""
    revealed, hidden = following[:, :, 0], following[:, :, 1]
    total = EYE_SHARE * _hurt(revealed, eye)
    for tile in _NUMBERED:
        then = (revealed + hidden) / 2 if tile.reveals else hidden
        total += (1 - EYE_SHARE) / len(_NUMBERED) * _hurt(then, tile.value or 0)
    return total


def _walk(following: Array, eyes: int, moves: int) -> Array:
    hidden = following[:, :, 1]
    revealed = _HIDDEN_FOR_NOTHING * hidden + (1 - _HIDDEN_FOR_NOTHING) * following[:, :, 0]
    revealed = _SEEN_AT_A_STRONGHOLD * _hurt(revealed, 1) + (1 - _SEEN_AT_A_STRONGHOLD) * revealed
    total = np.zeros_like(hidden)
    for rerolls in (0, 1):
        for count, chance in enumerate(successes(eyes, rerolls, min(5, 1 + moves) / 6)):
            if not count:
                total += chance / 2 * hidden
                continue
            for tile in (TILES[id] for id in STANDARD_TILES):
                damage = count if tile.value is None else tile.value
                total += (
                    chance / 2 / len(STANDARD_TILES) * _hurt(revealed if tile.reveals else hidden, damage)
                )
    return total
