"""Custom forces (SK-12.3)."""

import pytest

from rules import Refused, Seeded
from rules.skirmish.figures import SAURON, WEST
from rules.skirmish.game import GAME
from tests.rules.skirmish.field import Field


def custom(**options):
    field = Field()
    field.state = GAME.start({"scenario": "custom", **options}, Seeded(b"")).state
    return field


def test_forces_are_secret_until_both_are_deployed():
    field = custom(dragon=True)
    blank = GAME.view(field.state, SAURON)
    field.answer(WEST, "knight", "6", "D2", "wizard-magic", "with-D2", "ent", "A1", ("A2", "A3", "B1"))
    assert GAME.view(field.state, SAURON) == blank
    assert "34 of 150 left" in GAME.prompts(field.state)[WEST].text
    field.answer(WEST, "submit")
    field.answer(SAURON, "white-hand-orc", "4", "H5", "H5", "A6", "submit", chance=Seeded(b""))
    assert [(p.id, p.figure, p.at) for p in field.table.pieces] == [
        ("W1", "knight", (21, 9)),
        ("W2", "ent", (3, 3)),
        ("S1", "orc", (3, 33)),
        *(("T1", "tree", (3, 9)), ("T2", "tree", (3, 15)), ("T3", "tree", (9, 3))),
        ("dragon", "dragon", (48, 18)),
    ]
    assert [field.table.commands[side].cost for side in (WEST, SAURON)] == [116, 4]


@pytest.mark.parametrize(
    ("budget", "answers", "reason"),
    [
        (150, ["submit"], "at least one unit"),
        (150, ["hero", "A1", "submit"], "at least one unit"),
        (23, ["knight"], "costs 24, and you have 23"),
        (30, ["knight", "6"], "within your budget"),
        (150, ["archer", "3"], "4 to 12"),
        (150, ["archer", "4", "A3"], "two rows nearest home"),
        (150, ["hero", "A1", "hero", "A1"], "free point"),
        (150, ["anti-hero"], "needs at least one unit|not one of"),
        (150, ["wizard", "A1", "mounted-wizard"], "one wizard"),
        (150, ["hero", "A1", "hero", "B1", "hero", "C1", "hero", "D1", "wizard"], "4 characters"),
        (150, ["ent", "A1", ("A2", "B1", "C1"), "ent", "H1", ("H2", "G1", "G2"), "ent"], "2 Ents"),
        (150, ["ent", "A2", ("A3", "A4", "B2")], "more than there is"),
        (
            400,
            [a for c in "ABCDEFGH" for r in "12" for a in ("archer", "4", c + r)] + ["archer"],
            "16 pieces",
        ),
    ],
)
def test_the_limits_of_a_force(budget, answers, reason):
    field = custom(budget=budget)
    field.answer(WEST, *answers[:-1])
    with pytest.raises(Refused, match=reason):
        field.answer(WEST, answers[-1])


@pytest.mark.parametrize(("budget", "size", "turns"), [(150, (48, 36), 8), (151, (72, 48), 12)])
def test_the_larger_budget_sets_the_table(budget, size, turns):
    table = custom(budget=8, sauron_budget=budget).table
    assert (table.size, table.last_turn) == (size, turns)


@pytest.mark.parametrize("budget", [8, 9, 47, 150, 400])
def test_a_standard_force_spends_nearly_all_of_any_budget(budget):
    field = custom(budget=budget)
    for side in (WEST, SAURON):
        field.answer(side, "fill", "submit")
    assert all(budget - 8 < command.cost <= budget for command in field.table.commands.values())


@pytest.mark.parametrize(
    "options",
    [
        {"budget": 7},
        {"budget": 401},
        {"budget": "9"},
        {"scenario": "moria"},
        {"scenario": "raid", "dragon": True},
        {"dragon": 1},
        {"ents": 2},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(Refused):
        GAME.check_options(options)
