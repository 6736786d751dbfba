"""Questions about the map."""

from collections.abc import Iterable

from rules.arnor.realm import (
    ANGMAR,
    ARTHEDAIN,
    CORE_OF,
    FIRST_OWNER,
    FORTRESS_GARRISON,
    NAME,
    NATIONS,
    NEIGHBOURS,
    SHIRE,
)
from rules.arnor.state import Army, State, UnattachedCharacter
from rules.kernel import Seat
from rules.wotr.components.pieces import ARMY, MUSTER_ARMY


def standing(state: State) -> list[str]:
    return [nation for nation in NATIONS if nation in state.nations]


def seats(state: State) -> tuple[Seat, ...]:
    return tuple(dict.fromkeys(state.seats[nation] for nation in NATIONS))


def is_friendly(state: State, one: str, other: str | None) -> bool:
    """Angmar is hostile to everyone, and the kingdoms are normally allies (AR-3.2).

    Under `rivals`, kingdoms are friendly only if they share a player or the alliance (AR-3.3).
    """
    if other is None or ANGMAR in (one, other):
        return one == other
    both = {state.seats[one], state.seats[other]}
    return not state.rivals or len(both) == 1 or both <= set(state.alliance)


def in_field(state: State, region: str) -> list[Army]:
    return [army for army in state.armies if army.region == region and not army.inside]


def inside(state: State, region: str) -> list[Army]:
    return [army for army in state.armies if army.region == region and army.inside]


def foes_in_field(state: State, region: str, nation: str) -> list[Army]:
    return [army for army in in_field(state, region) if not is_friendly(state, nation, army.nation)]


def besiegers(state: State, region: str) -> list[Army]:
    """The armies in the field that are hostile to the stronghold's holder, and so besiege it (AR-7.1)."""
    return foes_in_field(state, region, state.holders[region]) if region in state.holders else []


def is_besieged(state: State, who: Army | UnattachedCharacter) -> bool:
    """Whether this army or character is inside a besieged stronghold, and so cannot move (AR-7.2)."""
    return who.inside and bool(besiegers(state, who.region))


def has_refuge(state: State, region: str, nation: str) -> bool:
    return is_friendly(state, nation, state.holders.get(region))


def is_city(state: State, region: str) -> bool:
    """A capital's stronghold is a city while its nation stands, and a fortress afterwards (AR-7.8)."""
    owner = FIRST_OWNER.get(region, "")
    return owner in state.nations and NATIONS[owner].core[0] == region


def garrison(state: State, region: str) -> int:
    """The garrison's points. A city always has one, and a fortress only if no army is inside (AR-7.3)."""
    if is_city(state, region):
        return NATIONS[FIRST_OWNER[region]].city_garrison
    return 0 if inside(state, region) or region not in state.holders else FORTRESS_GARRISON


def is_pending(state: State, region: str) -> bool:
    return any(battle.region == region for battle in state.battles)


def why_not_enter(state: State, source: str, region: str, nations: Iterable[str]) -> str | None:
    """Why armies of these nations cannot march or retreat into the region, or None if they can."""
    if region not in NEIGHBOURS[source]:
        return f"{NAME.get(region, 'That')} is not next to {NAME[source]} (AR-1.1)."
    if region == SHIRE and ARTHEDAIN in nations and not state.is_shire_open:
        return "Arthedain’s armies may not enter the Shire until a hostile army has (AR-1.3)."
    return f"A battle is still pending in {NAME[region]} (AR-6.2)." if is_pending(state, region) else None


def ways_out(state: State, source: str, *nations: str) -> list[str]:
    return [region for region in NEIGHBOURS[source] if not why_not_enter(state, source, region, nations)]


def is_unoccupied(state: State, region: str, nation: str) -> bool:
    """A region is unoccupied if it has no hostile army and no hostile stronghold (AR-6.4)."""
    return not foes_in_field(state, region, nation) and (
        region not in state.holders or has_refuge(state, region, nation)
    )


def own_core(state: State, nation: str) -> list[str]:
    """The nation's core regions that it controls. Each gives a die (AR-4.2) and can muster (AR-5.8)."""
    return [region for region in NATIONS[nation].core if state.control.get(region) == nation]


def dice_pool(state: State, nation: str) -> int:
    return len(own_core(state, nation)) + NATIONS[nation].extra_dice


def die_for(state: State, nation: str, face: str = ARMY) -> str | None:
    """The die to spend on an Army or a Muster action: a plain one first, since the other can do both."""
    return next((die for die in (face, MUSTER_ARMY) if die in state.nations[nation].dice), None)


def army_points(state: State, nation: str) -> int:
    return sum(army.points for army in state.armies if army.nation == nation)


def rank(state: State, nation: str) -> tuple[int, int]:
    """Rival kingdoms are ranked by the core regions that they control, and then by points (AR-9.3)."""
    return sum(state.control.get(region) == nation for region in CORE_OF), army_points(state, nation)
