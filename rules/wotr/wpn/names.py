"""WPN's names for our ids, each table in canonical order."""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from rules.wotr.components import card_catalog, expansion_data, pieces, rulesets
from rules.wotr.components.forces import ELITE, LEADER, NAZGUL, REGULAR
from rules.wotr.components.rulesets import Ruleset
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


class RulesetNames(NamedTuple):
    """The names that depend on the ruleset."""

    characters: dict[str, str]
    tiles: dict[str, str]
    cards: dict[str, str]


@cache
def of(ruleset: Ruleset) -> RulesetNames:
    """An expansion's Characters and tiles come after the others, and its cards by their numbers."""
    characters, tiles = dict(CHARACTERS), dict(TILES)
    for folder in expansion_data.FOLDERS:
        if folder in ruleset:
            added = json.loads(expansion_data.read(folder, "wpn.json"))
            characters |= added["characters"]
            tiles |= added["tiles"]
    cards = {name: id for name, id in CARDS.items() if id in rulesets.cards(ruleset)}
    for card in (card_catalog.CARDS[id] for id in rulesets.cards(ruleset)):
        if card.expansion:
            cards[f"{card.side[0]}{card.deck[0]}{card.number:02}".upper()] = card.id
    return RulesetNames(characters, tiles, dict(sorted(cards.items())))


@cache
def starting_tiles(ruleset: Ruleset) -> list[str]:
    """The names of the tiles that start in the Hunt Pool."""
    table, pool = of(ruleset).tiles, rulesets.hunt_pool(ruleset)
    return [
        name for id in dict.fromkeys(pool) for name in [n for n in table if table[n] == id][: pool.count(id)]
    ]


def header(ruleset: Ruleset) -> tuple[str, str]:
    return HEADER[0], "+".join((HEADER[1], *ruleset))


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
