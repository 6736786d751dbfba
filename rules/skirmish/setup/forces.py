"""Buying and placing a custom force (SK-12.3)."""

import math
from collections.abc import Sequence
from itertools import cycle

from msgspec.structs import replace

from rules.skirmish.distances import SQUARE, is_within, points
from rules.skirmish.figures import (
    CHARACTERS,
    ENT,
    FIGURES,
    ORC,
    SAURON,
    TRIBE_NAME,
    TROOPS,
    UNIT_SIZES,
    WEST,
    WIZARD,
    Side,
)
from rules.skirmish.position import ENT_REACH, centre
from rules.skirmish.state import Character, Recruit, Skirmish

Force = tuple[Recruit, ...]

MOST_PIECES, MOST_CHARACTERS, MOST_ENTS, TREES_OF_AN_ENT = 16, 4, 2, 3
_DEPLOYMENT_DEPTH = 2 * SQUARE
_STANDARD = {
    WEST: ("spearman", "spearman", "hero", "archer", "man-at-arms", "knight"),
    SAURON: (
        "red-eye-shield-orc",
        "red-eye-shield-orc",
        "anti-hero",
        "red-eye-orc-archer",
        "man-at-arms",
        "knight",
    ),
}


def price(recruit: Recruit) -> int:
    """What a piece costs from the budget. Characters lent by a campaign are free."""
    stats, character = FIGURES[recruit.figure], recruit.character
    own = 0 if stats.kind in CHARACTERS else recruit.count * stats.cost
    return own + (character.cost if character and not character.name else 0)


def left_to_spend(table: Skirmish, side: Side, force: Force) -> int:
    return table.commands[side].budget - sum(map(price, force))


def is_unit(recruit: Recruit) -> bool:
    return FIGURES[recruit.figure].kind in TROOPS


def unplaced(table: Skirmish, side: Side, force: Force) -> list[Character]:
    return [lent for lent in table.commands[side].lent if all(r.character != lent for r in force)]


def _depth(table: Skirmish, side: Side, point: str) -> float:
    y = points(table.size)[point][1]
    return y if side == WEST else table.size[1] - y


def _free(table: Skirmish, side: Side, force: Force, depth: float) -> list[str]:
    taken = {point for recruit in force for point in (recruit.point, *recruit.trees)}
    return [
        point for point in points(table.size) if point not in taken and _depth(table, side, point) < depth
    ]


def tree_points(table: Skirmish, side: Side, force: Force, ent: str) -> list[str]:
    spots, free = points(table.size), _free(table, side, force, table.size[1] / 2)
    return [p for p in free if p != ent and is_within(math.dist(spots[p], spots[ent]), ENT_REACH)]


def open_points(table: Skirmish, side: Side, force: Force, figure: str) -> list[str]:
    """Where one more piece may stand."""
    free = _free(table, side, force, _DEPLOYMENT_DEPTH) if len(force) < MOST_PIECES else []
    return [p for p in free if figure != ENT or len(tree_points(table, side, force, p)) >= TREES_OF_AN_ENT]


def leaderless(force: Force) -> list[Recruit]:
    return [recruit for recruit in force if is_unit(recruit) and not recruit.character]


def catalogue(table: Skirmish, side: Side) -> dict[str, Recruit]:
    """Everything that the side may buy, each at its smallest size and not yet placed."""
    command = table.commands[side]
    found = {f"lent-{n}": Recruit(lent.figure, "", character=lent) for n, lent in enumerate(command.lent, 1)}
    for id, stats in FIGURES.items():
        if command.army_list not in stats.lists or (command.troops_only and stats.kind not in TROOPS):
            continue
        if stats.kind == ORC:
            found |= {f"{tribe}-{id}": Recruit(id, "", UNIT_SIZES[0], tribe) for tribe in TRIBE_NAME}
        elif stats.kind in CHARACTERS:
            found[id] = Recruit(id, "", character=Character(id))
            if stats.kind == WIZARD:
                found[f"{id}-magic"] = Recruit(id, "", character=Character(id, magic=True))
        else:
            found[id] = Recruit(id, "", UNIT_SIZES[0] if stats.kind in TROOPS else 1)
    return found


def why_not_add(table: Skirmish, side: Side, force: Force, wanted: Recruit) -> str | None:
    left, character = left_to_spend(table, side, force), wanted.character
    leaders = [recruit.character for recruit in force if recruit.character]
    if price(wanted) > left:
        return f"That costs {price(wanted)}, and you have {left} left (SK-12.3)."
    if character and character.name and character in leaders:
        return f"{character.name} is already placed."
    if character and len(leaders) >= MOST_CHARACTERS:
        return f"A force has at most {MOST_CHARACTERS} characters (SK-12.3)."
    if character and character.stats.kind == WIZARD and any(other.stats.kind == WIZARD for other in leaders):
        return "A force has at most one wizard (SK-12.3)."
    if wanted.figure == ENT and sum(recruit.figure == ENT for recruit in force) >= MOST_ENTS:
        return f"A force has at most {MOST_ENTS} Ents (SK-12.3)."
    if not open_points(table, side, force, wanted.figure) and not (character and leaderless(force)):
        return f"There is no room: at most {MOST_PIECES} pieces, one to a point (SK-12.3)."
    return None


def why_not_deploy(table: Skirmish, side: Side, force: Force) -> str | None:
    if not any(map(is_unit, force)):
        return "A force needs at least one unit (SK-12.3)."
    if waiting := unplaced(table, side, force):
        return f"{waiting[0].name} has no place yet."
    return None


def sizes(table: Skirmish, side: Side, force: Force, figure: str) -> list[int]:
    return [size for size in UNIT_SIZES if size * FIGURES[figure].cost <= left_to_spend(table, side, force)]


def swapped(force: Force, old: Recruit, *new: Recruit) -> Force:
    place = force.index(old)
    return (*force[:place], *new, *force[place + 1 :])


def filled(table: Skirmish, side: Side, force: Force, pattern: Sequence[str] = ()) -> Force:
    """The force, with the rest of the budget spent on a plain battle line and every lent character placed."""
    on_sale, pattern = catalogue(table, side), pattern or _STANDARD[table.commands[side].army_list]
    misses = 0
    for id in cycle(pattern):
        before = force
        force = _with(table, side, force, on_sale[id]) if id in on_sale else force
        misses = misses + 1 if force == before else 0
        if misses == len(pattern):
            break
    for lent in unplaced(table, side, force):
        force = _with(table, side, force, Recruit(lent.figure, "", character=lent))
    return force


def _with(table: Skirmish, side: Side, force: Force, wanted: Recruit) -> Force:
    if why_not_add(table, side, force, wanted):
        return force
    if wanted.character and (units := leaderless(force)):
        return swapped(force, units[0], replace(units[0], character=wanted.character))
    spots = points(table.size)
    point = min(
        open_points(table, side, force, wanted.figure), key=lambda p: math.dist(spots[p], centre(table))
    )
    count = max(sizes(table, side, force, wanted.figure)) if is_unit(wanted) else 1
    return (*force, replace(wanted, point=point, count=count))
