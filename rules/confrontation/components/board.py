"""The two sides, and the sixteen regions with their links (CF-1)."""

from itertools import pairwise
from typing import NamedTuple

Side = str
FELLOWSHIP, SAURON = "fellowship", "sauron"
SIDES = (FELLOWSHIP, SAURON)
ENEMY = {FELLOWSHIP: SAURON, SAURON: FELLOWSHIP}
SIDE_NAME = {FELLOWSHIP: "Fellowship", SAURON: "Sauron"}
SUBJECT = {FELLOWSHIP: "The Fellowship", SAURON: "Sauron"}
"""A side at the start of a sentence."""
OBJECT = {FELLOWSHIP: "the Fellowship", SAURON: "Sauron"}

SHIRE, EREGION, CARADHRAS, MIRKWOOD = "shire", "eregion", "caradhras", "mirkwood"
FANGORN, ROHAN, GONDOR, MORDOR = "fangorn", "rohan", "gondor", "mordor"

ROWS = (
    (SHIRE,),
    ("arthedain", "cardolan"),
    ("rhudaur", EREGION, "enedwaith"),
    ("high-pass", "misty-mountains", CARADHRAS, "gap-of-rohan"),
    (MIRKWOOD, FANGORN, ROHAN),
    ("dagorlad", GONDOR),
    (MORDOR,),
)
MOUNTAINS = ROWS[3]
HOME = {FELLOWSHIP: SHIRE, SAURON: MORDOR}
TUNNEL = (EREGION, FANGORN)
RIVER = ((MIRKWOOD, FANGORN), (FANGORN, ROHAN))


class Region(NamedTuple):
    name: str
    phrase: str
    """Its name in a sentence."""
    row: int
    limit: int
    aliases: tuple[str, ...]


def _region(id: str, row: int) -> Region:
    name = id.replace("-", " ").title().replace(" Of ", " of ")
    phrase = f"the {name}" if id == SHIRE or "-" in id else name
    limit = 4 if id in HOME.values() else 1 if id in MOUNTAINS else 2
    return Region(name, phrase, row, limit, ("Moria",) if id == CARADHRAS else (phrase,))


REGIONS = {id: _region(id, number) for number, row in enumerate(ROWS) for id in row}

_TOWARD_MORDOR = {
    SHIRE: ("arthedain", "cardolan"),
    "arthedain": ("rhudaur", EREGION),
    "cardolan": (EREGION, "enedwaith"),
    "rhudaur": ("high-pass", "misty-mountains"),
    EREGION: ("misty-mountains", CARADHRAS),
    "enedwaith": (CARADHRAS, "gap-of-rohan"),
    "high-pass": (MIRKWOOD,),
    "misty-mountains": (MIRKWOOD, FANGORN),
    CARADHRAS: (FANGORN, ROHAN),
    "gap-of-rohan": (ROHAN,),
    MIRKWOOD: ("dagorlad",),
    FANGORN: ("dagorlad", GONDOR),
    ROHAN: (GONDOR,),
    "dagorlad": (MORDOR,),
    GONDOR: (MORDOR,),
    MORDOR: (),
}
_TOWARD_SHIRE = {id: tuple(other for other in REGIONS if id in _TOWARD_MORDOR[other]) for id in REGIONS}

FORWARD: dict[Side, dict[str, tuple[str, ...]]] = {FELLOWSHIP: _TOWARD_MORDOR, SAURON: _TOWARD_SHIRE}
BACKWARD = {side: FORWARD[ENEMY[side]] for side in SIDES}
BESIDE = {
    id: tuple(other for pair in pairwise(ROWS[region.row]) if id in pair for other in pair if other != id)
    for id, region in REGIONS.items()
}
"""Neighbours in a row, even in the mountains."""
SIDEWAYS = {id: () if id in MOUNTAINS else BESIDE[id] for id in REGIONS}
ADJACENT = {id: (*_TOWARD_SHIRE[id], *SIDEWAYS[id], *_TOWARD_MORDOR[id]) for id in REGIONS}

STARTS = {
    FELLOWSHIP: (*ROWS[0] * 4, *ROWS[1], *ROWS[2]),
    SAURON: (*ROWS[6] * 4, *ROWS[5], *ROWS[4]),
}
"""A region for each piece, from the back to the front (CF-2.1)."""
