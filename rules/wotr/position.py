"""Questions about the position. Nothing here changes it. An Army is always asked for by side and region."""

from collections.abc import Container

from rules.wotr.board import CITY, OWNER, REGIONS, STRONGHOLD, STRONGHOLDS, WORTH
from rules.wotr.forces import UNITS, Force, has_units
from rules.wotr.pieces import CHARACTERS, ENEMY, FREE, Side
from rules.wotr.state import Game


def figures_at(game: Game, side: Side, region: str) -> Force:
    return game.figures[side].get(region, ())


def army(game: Game, side: Side, region: str) -> Force:
    """The side's Army there, or nothing if it has no unit there (TERM-3)."""
    figures = game.figures[side].get(region, ())
    return () if UNITS.isdisjoint(figures) else figures


def armies(game: Game, side: Side) -> list[str]:
    """The regions where the side has an Army."""
    return sorted([region for region, figures in game.figures[side].items() if has_units(figures)])


def regions_with(game: Game, side: Side, kinds: frozenset[str]) -> list[str]:
    return sorted([region for region, figures in game.figures[side].items() if not kinds.isdisjoint(figures)])


def where(game: Game, *characters: str) -> str | None:
    """The region of the first of these Characters who is on the map. One in the Fellowship does not count."""
    for character in characters:
        for region, figures in game.figures[CHARACTERS[character].side].items():
            if character in figures:
                return region
    return None


def has_entered(game: Game, character: str) -> bool:
    return character in game.eliminated or where(game, character) is not None


def controller(game: Game, region: str) -> Side | None:
    """Who controls the region's Settlement, if it has one (TERM-8)."""
    owner = OWNER.get(region)
    return ENEMY[owner] if owner and region in game.captured else owner


def holds_stronghold(game: Game, side: Side, region: str) -> bool:
    """The region has a Stronghold, and the side controls it."""
    return region in STRONGHOLDS and controller(game, region) == side


def is_unconquered(game: Game, region: str | None, among: Container[str] = OWNER) -> bool:
    return region is not None and region in among and region not in game.captured


def is_free_peoples_keep(region: str) -> bool:
    """A Free Peoples City or Stronghold, whoever holds it."""
    return OWNER.get(region) == FREE and REGIONS[region].feature in (CITY, STRONGHOLD)


def is_haven(game: Game, region: str) -> bool:
    """A Free Peoples City or Stronghold that Shadow does not control."""
    return is_free_peoples_keep(region) and region not in game.captured


def besieged(game: Game, region: str) -> Side | None:
    """The side that is inside, if the region's Stronghold is under siege."""
    if region not in STRONGHOLDS or not all(army(game, side, region) for side in game.figures):
        return None
    inside, battle = controller(game, region), game.battle
    if battle and battle.terms.landed and battle.site == region and inside != battle.attacker:
        return None
    return inside


def is_free(game: Game, side: Side, region: str) -> bool:
    """A region is free if it has no enemy Army and no enemy-controlled Settlement (TERM-9).

    It is also free for the side that is besieging its Stronghold.
    """
    enemy = ENEMY[side]
    if army(game, enemy, region):
        return besieged(game, region) == enemy
    return controller(game, region) != enemy


def is_free_for_armies(game: Game, side: Side, region: str) -> bool:
    """An Army may move into a region that is free, or whose enemy Settlement has no enemy unit (TERM-10)."""
    enemy = ENEMY[side]
    return not army(game, enemy, region) or besieged(game, region) == enemy


def is_at_war(game: Game, *nations: str) -> bool:
    return all(game.politics[nation].steps == 0 for nation in nations)


def fellowship_region(game: Game) -> str | None:
    """The last known region, or None on the Mordor Track (FEL-1, MOR-3)."""
    return game.fellowship.region if game.fellowship.mordor_step is None else None


def victory_points(game: Game, side: Side) -> int:
    """A side's Victory points are the worth of the enemy Settlements that it controls now (VIC-5)."""
    return sum(WORTH[region] for region in game.captured if OWNER[region] != side)
