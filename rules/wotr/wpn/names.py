"""WPN's names for our ids, each table in canonical order."""

import json
from importlib.resources import files

from rules.wotr.components import pieces
from rules.wotr.components.forces import ELITE, LEADER, NAZGUL, REGULAR
from rules.wotr.turn.phases import CORRUPTION, MILITARY, RING

_NAMES: dict[str, dict[str, str]] = json.loads((files("rules.wotr") / "data/wpn.json").read_bytes())
NATIONS, REGIONS, CHARACTERS = _NAMES["nations"], _NAMES["regions"], _NAMES["characters"]
TILES, CARDS = _NAMES["tiles"], _NAMES["cards"]

HEADER = ("wpn1", "base-2e")
FIELDS = ("b", "k", "p", "f", "c", "d", "h", "cf", "cs", "r", "fl")
SIDES = {"F": pieces.FREE, "S": pieces.SHADOW}
FACES = {
    "C": pieces.CHARACTER,
    "A": pieces.ARMY,
    "M": pieces.MUSTER,
    "X": pieces.MUSTER_ARMY,
    "E": pieces.EVENT,
    "W": pieces.WILL,
    "Y": pieces.EYE,
}
PILES = {"h": "hand", "t": "table", "d": "played", "x": "buried"}
ENDINGS = {
    "S:corruption": (pieces.SHADOW, CORRUPTION),
    "F:ring": (pieces.FREE, RING),
    "S:military": (pieces.SHADOW, MILITARY),
    "F:military": (pieces.FREE, MILITARY),
}


def counted_figures(nation: str) -> tuple[str, ...]:
    """The figure ids that a Nation's four counts stand for, including kinds that the Nation lacks."""
    return (
        f"{nation}-{REGULAR}",
        f"{nation}-{ELITE}",
        f"{nation}-{LEADER}",
        NAZGUL if nation == "sauron" else "",
    )


def name_of(table: dict[str, str], id: str) -> str:
    return next(name for name, ours in table.items() if ours == id)
