"""Questions about the position. Nothing here changes it. An Army is always asked for by side and region."""

from collections.abc import Container

from rules.wotr.components.board import CITY, OWNER, REGIONS, STRONGHOLD, STRONGHOLDS, WORTH
from rules.wotr.components.forces import UNITS, Force, without
from rules.wotr.components.pieces import CHARACTERS, ENEMY, FREE, SHADOW, Side
from rules.wotr.state import Battle, State


def figures_at(state: State, side: Side, region: str) -> Force:
    return state.figures[side].get(region, ())


def army(state: State, side: Side, region: str) -> Force:
    """The side's Army there, or nothing if it has no unit there (TERM-3)."""
    figures = state.figures[side].get(region, ())
    return () if UNITS.isdisjoint(figures) else figures


def in_battle(state: State, battle: Battle, side: Side) -> Force:
    """The side's figures that fight, which leaves out the attacker's rearguard (BAT-2)."""
    if side != battle.attacker:
        return figures_at(state, side, battle.site)
    figures = figures_at(state, side, battle.origin)
    return without(figures, battle.rearguard) if battle.rearguard else figures


def armies(state: State, side: Side) -> list[str]:
    """The regions where the side has an Army."""
    return regions_with(state, side, UNITS)


def regions_with(state: State, side: Side, kinds: frozenset[str]) -> list[str]:
    return sorted(
        [region for region, figures in state.figures[side].items() if not kinds.isdisjoint(figures)]
    )


def where(state: State, *characters: str) -> str | None:
    """The region of the first of these Characters who is on the map. One in the Fellowship does not count."""
    for character in characters:
        for region, figures in state.figures[CHARACTERS[character].side].items():
            if character in figures:
                return region
    return None


def has_entered(state: State, character: str) -> bool:
    return character in state.eliminated or where(state, character) is not None


def controller(state: State, region: str) -> Side | None:
    """Who controls the region's Settlement, if it has one (TERM-8)."""
    owner = OWNER.get(region)
    return ENEMY[owner] if owner and region in state.captured else owner


def holds_stronghold(state: State, side: Side, region: str) -> bool:
    """The region has a Stronghold, and the side controls it."""
    return region in STRONGHOLDS and controller(state, region) == side


def is_unconquered(state: State, region: str | None, among: Container[str] = OWNER) -> bool:
    return region is not None and region in among and region not in state.captured


def is_free_peoples_keep(region: str) -> bool:
    """A Free Peoples City or Stronghold, whoever holds it."""
    return OWNER.get(region) == FREE and REGIONS[region].feature in (CITY, STRONGHOLD)


def is_haven(state: State, region: str) -> bool:
    """A Free Peoples City or Stronghold that Shadow does not control."""
    return is_free_peoples_keep(region) and region not in state.captured


def besieged(state: State, region: str) -> Side | None:
    """The side that is inside, if the region's Stronghold is under siege."""
    if region not in STRONGHOLDS or not (army(state, FREE, region) and army(state, SHADOW, region)):
        return None
    inside, battle = controller(state, region), state.battle
    if battle and battle.terms.landed and battle.site == region and inside != battle.attacker:
        return None
    return inside


def is_free(state: State, side: Side, region: str) -> bool:
    """A region is free if it has no enemy Army and no enemy-controlled Settlement (TERM-9).

    It is also free for the side that is besieging its Stronghold.
    """
    enemy = ENEMY[side]
    if army(state, enemy, region):
        return besieged(state, region) == enemy
    return controller(state, region) != enemy


def is_free_for_armies(state: State, side: Side, region: str) -> bool:
    """An Army may move into a region that is free, or whose enemy Settlement has no enemy unit (TERM-10)."""
    enemy = ENEMY[side]
    return not army(state, enemy, region) or besieged(state, region) == enemy


def is_at_war(state: State, *nations: str) -> bool:
    return all(state.politics[nation].steps == 0 for nation in nations)


def fellowship_region(state: State) -> str | None:
    """The last known region, or None on the Mordor Track (FEL-1, MOR-3)."""
    return state.fellowship.region if state.fellowship.mordor_step is None else None


def victory_points(state: State, side: Side) -> int:
    """A side's Victory points are the worth of the enemy Settlements that it controls now (VIC-5)."""
    return sum(WORTH[region] for region in state.captured if OWNER[region] != side)
