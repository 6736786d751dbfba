"""Questions about the map."""

from collections.abc import Iterable

from rules.arnor.realm import (
    ANGMAR,
    ARTHEDAIN,
    FIRST_OWNER,
    FORTRESS_GARRISON,
    NAME,
    NATIONS,
    NEIGHBOURS,
    SHIRE,
)
from rules.arnor.state import Army, Game, Loner
from rules.kernel import Seat
from rules.wotr.pieces import ARMY, MUSTER_ARMY


def standing(game: Game) -> list[str]:
    return [nation for nation in NATIONS if nation in game.nations]


def seats(game: Game) -> tuple[Seat, ...]:
    return tuple(dict.fromkeys(game.seats[nation] for nation in NATIONS))


def is_friendly(game: Game, one: str, other: str | None) -> bool:
    """Angmar is hostile to everyone, and the kingdoms are normally allies (AR-3.2).

    Under `rivals`, kingdoms are friendly only if they share a player or the alliance (AR-3.3).
    """
    if other is None or ANGMAR in (one, other):
        return one == other
    both = {game.seats[one], game.seats[other]}
    return not game.rivals or len(both) == 1 or both <= set(game.alliance)


def in_field(game: Game, region: str) -> list[Army]:
    return [army for army in game.armies if army.region == region and not army.inside]


def inside(game: Game, region: str) -> list[Army]:
    return [army for army in game.armies if army.region == region and army.inside]


def foes_in_field(game: Game, region: str, nation: str) -> list[Army]:
    return [army for army in in_field(game, region) if not is_friendly(game, nation, army.nation)]


def besiegers(game: Game, region: str) -> list[Army]:
    """The armies in the field that are hostile to the stronghold's holder, and so besiege it (AR-7.1)."""
    return foes_in_field(game, region, game.holders[region]) if region in game.holders else []


def is_besieged(game: Game, who: Army | Loner) -> bool:
    """Whether this army or character is inside a besieged stronghold, and so cannot move (AR-7.2)."""
    return who.inside and bool(besiegers(game, who.region))


def has_refuge(game: Game, region: str, nation: str) -> bool:
    return is_friendly(game, nation, game.holders.get(region))


def is_city(game: Game, region: str) -> bool:
    """A capital's stronghold is a city while its nation stands, and a fortress afterwards (AR-7.8)."""
    owner = FIRST_OWNER.get(region, "")
    return owner in game.nations and NATIONS[owner].core[0] == region


def garrison(game: Game, region: str) -> int:
    """The garrison's points. A city always has one, and a fortress only if no army is inside (AR-7.3)."""
    if is_city(game, region):
        return NATIONS[FIRST_OWNER[region]].city_garrison
    return 0 if inside(game, region) or region not in game.holders else FORTRESS_GARRISON


def is_pending(game: Game, region: str) -> bool:
    return any(battle.region == region for battle in game.battles)


def why_not_enter(game: Game, source: str, region: str, nations: Iterable[str]) -> str | None:
    """Why armies of these nations cannot march or retreat into the region, or None if they can."""
    if region not in NEIGHBOURS[source]:
        return f"{NAME.get(region, 'That')} is not next to {NAME[source]} (AR-1.1)."
    if region == SHIRE and ARTHEDAIN in nations and not game.is_shire_open:
        return "Arthedain’s armies may not enter the Shire until a hostile army has (AR-1.3)."
    return f"A battle is still pending in {NAME[region]} (AR-6.2)." if is_pending(game, region) else None


def ways_out(game: Game, source: str, *nations: str) -> list[str]:
    return [region for region in NEIGHBOURS[source] if not why_not_enter(game, source, region, nations)]


def is_unoccupied(game: Game, region: str, nation: str) -> bool:
    """A region is unoccupied if it has no hostile army and no hostile stronghold (AR-6.4)."""
    return not foes_in_field(game, region, nation) and (
        region not in game.holders or has_refuge(game, region, nation)
    )


def own_core(game: Game, nation: str) -> list[str]:
    """The nation's core regions that it controls. Each gives a die (AR-4.2) and can muster (AR-5.8)."""
    return [region for region in NATIONS[nation].core if game.control.get(region) == nation]


def dice_pool(game: Game, nation: str) -> int:
    return len(own_core(game, nation)) + NATIONS[nation].extra_dice


def die_for(game: Game, nation: str, face: str = ARMY) -> str | None:
    """The die to spend on an Army or a Muster action: a plain one first, since the other can do both."""
    return next((die for die in (face, MUSTER_ARMY) if die in game.nations[nation].dice), None)


def army_points(game: Game, nation: str) -> int:
    return sum(army.points for army in game.armies if army.nation == nation)
