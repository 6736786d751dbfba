"""The solved chances of a simplified race to Mount Doom. `redarrow refit` makes the table."""

import sys
import zlib
from array import array
from functools import cache
from importlib.resources import files

MOST_TURNS, MOST_RINGS, MOST_STEPS, MOST_STAMINA = 10, 3, 17, 28
POOLS = (4, 5, 6)
SHAPE = (MOST_TURNS + 1, len(POOLS), MOST_RINGS + 1, MOST_STEPS + 1, 2, MOST_STAMINA + 1)
SCALE = 10_000
EYE_SHARE = 1 / 3
"""How much of the Hunt Pool in Mordor the table takes to be Eyes."""


@cache
def _table() -> "array[int]":
    table = array("H", zlib.decompress((files("rules.wotr") / "data" / "race-table.bin").read_bytes()))
    if sys.byteorder == "big":
        table.byteswap()
    return table


def chances(turns: int, pool: int, rings: int, steps: int, hidden: bool) -> "array[int]":
    """For each stamina, the chance in SCALE of destroying the Ring within these turns, from before a roll.

    `steps` counts those of the Mordor Track too. Stamina is the damage that would corrupt the Ring-bearers.
    """
    start = 0
    place = (turns, pool - POOLS[0], min(rings, MOST_RINGS), min(steps, MOST_STEPS), hidden, 0)
    for index, size in zip(place, SHAPE, strict=True):
        start = start * size + index
    return _table()[start : start + SHAPE[-1]]
