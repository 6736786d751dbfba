"""Setting the table (section 12)."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.skirmish.distances import LARGE_TABLE, SMALL_TABLE, Size, points
from rules.skirmish.figures import DRAGON, RED_EYE, SAURON, SIDES, TREE, WEST, WHITE_HAND, Side
from rules.skirmish.position import troop_cost
from rules.skirmish.state import Character, OrderSheet, Piece, PublicSideFacts, Recruit, Skirmish

CUSTOM = "custom"
BUDGETS, USUAL_BUDGET = range(8, 401), 150
TURNS = {SMALL_TABLE: 8, LARGE_TABLE: 12}
_HERO, _ANTI_HERO, _WIZARD = (
    Character("hero"),
    Character("anti-hero"),
    Character("mounted-wizard", magic=True),
)


class Scenario(NamedTuple):
    title: str
    size: Size
    forces: dict[Side, tuple[Recruit, ...]]
    dragon: str | None = None


SCENARIOS = {
    "raid": Scenario(
        "Raid in Ithilien",
        SMALL_TABLE,
        {
            WEST: (
                Recruit("man-at-arms", "D1", 8, character=_HERO),
                Recruit("spearman", "E1", 12),
                Recruit("archer", "C1", 8),
            ),
            SAURON: (
                Recruit("shield-orc", "C6", 12, RED_EYE, _ANTI_HERO),
                Recruit("orc-archer", "B6", 8, RED_EYE),
                Recruit("shield-orc", "E6", 12, WHITE_HAND),
                Recruit("orc", "F6", 12, WHITE_HAND),
            ),
        },
    ),
    "pelennor": Scenario(
        "The Pelennor Fields",
        LARGE_TABLE,
        {
            WEST: (
                Recruit("man-at-arms", "F2", 12, character=_HERO),
                Recruit("man-at-arms", "G2", 12),
                Recruit("spearman", "E2", 12),
                Recruit("archer", "H2", 12),
                Recruit("knight", "J1", 8, character=_HERO),
                Recruit("mounted-wizard", "F1", character=_WIZARD),
                Recruit("ent", "C3", trees=("B3", "C4", "B4")),
            ),
            SAURON: (
                Recruit("shield-orc", "F7", 12, RED_EYE, _ANTI_HERO),
                Recruit("shield-orc", "G7", 12, RED_EYE),
                Recruit("orc", "E7", 12, RED_EYE),
                Recruit("orc-archer", "F8", 12, RED_EYE),
                Recruit("shield-orc", "C7", 12, WHITE_HAND),
                Recruit("shield-orc", "B7", 12, WHITE_HAND),
                Recruit("man-at-arms", "H7", 12, character=_ANTI_HERO),
                Recruit("knight", "J7", 8),
                Recruit("mounted-wizard", "G8", character=_WIZARD),
                Recruit("spearman", "I7", 12),
            ),
        },
        dragon="L4",
    ),
}


def scenario_table(scenario: Scenario, commands: Mapping[Side, PublicSideFacts]) -> Skirmish:
    table = _bare_table(scenario.title, scenario.size, commands)
    if scenario.dragon:
        table.pieces = [Piece(id=DRAGON, figure=DRAGON, at=points(table.size)[scenario.dragon])]
    deploy(table, scenario.forces)
    return table


def custom_table(title: str, commands: Mapping[Side, PublicSideFacts], *, dragon: bool = False) -> Skirmish:
    """A table for a custom game, before forces are chosen. The budgets decide its size (SK-12.3)."""
    is_small = all(command.budget <= USUAL_BUDGET for command in commands.values())
    table = _bare_table(title, SMALL_TABLE if is_small else LARGE_TABLE, commands)
    if dragon:
        table.pieces = [Piece(id=DRAGON, figure=DRAGON, at=(float(table.size[0]), table.size[1] / 2))]
    return table


def _bare_table(title: str, size: Size, commands: Mapping[Side, PublicSideFacts]) -> Skirmish:
    sheets, seats = {side: OrderSheet() for side in SIDES}, tuple(commands[side].seat for side in SIDES)
    return Skirmish(
        title=title, size=size, last_turn=TURNS[size], commands=dict(commands), sheets=sheets, seats=seats
    )


def pieces_of(size: Size, forces: Mapping[Side, Sequence[Recruit]]) -> list[Piece]:
    """The forces as pieces, numbered W1, S1, T1 and so on in the order that they are listed (SK-1.5)."""
    pieces = [
        Piece(
            id=f"{side[0].upper()}{number}",
            side=side,
            figure=recruit.figure,
            at=points(size)[recruit.point],
            count=recruit.count,
            started=recruit.count,
            tribe=recruit.tribe,
            character=recruit.character,
        )
        for side, force in forces.items()
        for number, recruit in enumerate(force, 1)
    ]
    planted = (point for force in forces.values() for recruit in force for point in recruit.trees)
    return pieces + [Piece(id=f"T{n}", figure=TREE, at=points(size)[at]) for n, at in enumerate(planted, 1)]


def deploy(table: Skirmish, forces: Mapping[Side, Sequence[Recruit]]) -> None:
    table.pieces = pieces_of(table.size, forces) + table.pieces
    for side in SIDES:
        force = table.force(side)
        cost, troops = sum(piece.cost for piece in force), troop_cost(table, side)
        table.commands[side] = replace(
            table.commands[side], cost=cost, troop_cost=troops, numbered=len(force)
        )
