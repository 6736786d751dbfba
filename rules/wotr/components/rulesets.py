"""Which cards, Characters, dice and tiles are in a game."""

from functools import cache

import msgspec

from rules.wotr.components import expansion_data
from rules.wotr.components.card_catalog import CARDS
from rules.wotr.components.pieces import BASE_CHARACTERS, STANDARD_TILES, Side

Ruleset = tuple[str, ...]
"""The expansion options that a game was started with, in the order of OPTIONS. A base game has none."""


class ExpansionOption(msgspec.Struct, frozen=True):
    """What one option adds to a game."""

    title: str
    tag: str = ""
    """Its name in a league's records."""
    needs: str = ""
    characters: tuple[str, ...] = ()
    dice: tuple[str, ...] = ()
    tiles: tuple[str, ...] = ()
    """The tiles that start in the Hunt Pool."""
    rings: tuple[str, ...] = ()
    """Names for the Elven Rings."""
    leaves_out: tuple[str, ...] = ()


OPTIONS = msgspec.convert(expansion_data.section("options"), dict[str, ExpansionOption])


def _added(ruleset: Ruleset, kind: str) -> tuple[str, ...]:
    return tuple(id for option in ruleset for id in getattr(OPTIONS[option], kind))


@cache
def cards(ruleset: Ruleset) -> tuple[str, ...]:
    """Every card of the game, even one that is never in a deck."""
    left_out = _added(ruleset, "leaves_out")
    return tuple(id for id, card in CARDS.items() if card.expansion in ("", *ruleset) and id not in left_out)


@cache
def deck(ruleset: Ruleset, side: Side) -> tuple[str, ...]:
    """The side's two decks as the game begins."""
    return tuple(sorted(id for id in cards(ruleset) if CARDS[id].side == side and CARDS[id].icon))


@cache
def characters(ruleset: Ruleset) -> tuple[str, ...]:
    """The Characters and their second versions."""
    return BASE_CHARACTERS + _added(ruleset, "characters")


def dice(ruleset: Ruleset) -> tuple[str, ...]:
    """The kinds of special die."""
    return _added(ruleset, "dice")


def hunt_pool(ruleset: Ruleset) -> tuple[str, ...]:
    return tuple(sorted(STANDARD_TILES + _added(ruleset, "tiles")))


def rings(ruleset: Ruleset) -> tuple[str, ...]:
    """The Elven Rings' names, if they have any."""
    return _added(ruleset, "rings")
