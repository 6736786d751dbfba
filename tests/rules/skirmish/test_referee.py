"""The tables of section 13, with their exact odds."""

from collections import Counter
from itertools import product

import pytest

from rules import Refused
from rules.skirmish import dice_tables, referee
from rules.skirmish.figures import WEST
from tests.rules.skirmish.field import Dice, Field, dragon, piece

SPEARMEN = {("spearman", False): 12}


@pytest.mark.parametrize(
    ("table", "odds"),
    [
        (referee.quarrel(), ["They fight: 1/6"]),
        (referee.mood(), ["It attacks the West: 2/6", "It stands undecided: 2/6", "It attacks Sauron: 2/6"]),
        (
            referee.windage(),
            [f"Shift {n}″ to the dragon’s {way}: 1/6" for n in "12" for way in ("left", "right")],
        ),
        (referee.windage(), ["Straight at the target: 1/6", "Misfire: 1/6"]),
        (referee.hit_on_dragon(), ["Killed: 3/36", "Turned on the other side: 7/36", "Nothing: 23/36"]),
        (referee.hit_on_dragon(), ["Enraged, and it breathes twice: 3/36"]),
        (referee.crush_save(), ["Saved, and runs two moves: 2/6"]),
        (referee.fireball(), ["Covers the aim point: 4/36", "Hits a dragon aimed at: 16/36"]),
        (referee.fire_save(), ["Saved: 2/6"]),
        (referee.hit_on_hero(), ["Killed: 6/36"]),
        (referee.terror("orc"), ["Survives: 2/6"]),
        (referee.terror("man"), ["Survives: 3/6"]),
        *(
            (referee.tree_fire(who), [f"It burns: {ways}/36"])
            for who, ways in {"orc": 3, "man": 10, "hero": 15, "wizard": 21, "dragon": 36}.items()
        ),
        *(
            (referee.shooting(1, target, in_entwood=wood), [f"Each archer hits: {ways}/36"])
            for target, both in {"orc": (15, 3), "spearman": (10, 1), "knight": (6, 0)}.items()
            for wood, ways in zip((False, True), both, strict=True)
        ),
        (
            referee.melee([SPEARMEN, {("knight", True): 8}]),
            [
                "Kill points of the first side, each 1/6: 2, 4, 7, 9, 12, 14",
                "Kill points of the second side, each 1/6: 9, 12, 16, 19, 22, 25",
            ],
        ),
        (
            referee.melee([{("wizard", True): 1}, SPEARMEN]),
            ["Kill points of the first side, each 1/6: 6, 8, 10, 12, 14, 16"],
        ),
        (referee.morale("pre-melee", "spearman"), ["Stands: 30/36"]),
        (referee.morale("post-melee", "spearman"), ["Stands: 21/36"]),
        (referee.morale("rally", "spearman"), ["Rallies: 15/36"]),
        (referee.morale("rally", "orc", wizard=True, hero=True, at_half=True), ["Rallies: 15/36"]),
    ],
)
def test_exact_odds(table, odds):
    assert set(odds) <= set(referee.odds(table).text.splitlines())


def test_the_ways_of_two_dice():
    assert [dice_tables.ways_to_reach(n) for n in range(2, 14)] == [
        36,
        35,
        33,
        30,
        26,
        21,
        15,
        10,
        6,
        3,
        1,
        0,
    ]


def test_a_fireball_against_a_unit_of_12():
    kills = Counter()
    for dice in product(range(1, 7), repeat=2):
        field = Field(piece("W1", "wizard", "D1", magic=True), piece("S1", "orc", "D4"))
        field.order("W1", "fireball", "S1")
        field.play(*dice)
        kills[12 - field["S1"].count] += 1
    assert kills == {0: 12, 1: 8, 2: 4, 3: 8, 5: 4}
    assert len({referee.fireball().read(dice)[0][5:] for dice in product(range(1, 7), repeat=2)}) == 36


@pytest.mark.parametrize(("die", "kills"), list(enumerate([2, 6, 8, 6, 2, 0], 1)))
def test_a_breath_against_a_unit_of_12(die, kills):
    field = Field(piece("W1", "spearman", (21, 20)), dragon((21, 13)), mood=WEST)
    field.play(die, 6, 6, 3)
    assert field["W1"].count == 12 - kills


def test_repeats_are_totalled():
    page = referee.throw(referee.shooting(2, "spearman"), Dice(4, 5, 1, 1, 6, 6, 6, 3), times=2)
    assert page.title == "Shooting (SK-5.1)"
    assert page.text.splitlines()[-5:] == ["4+5 1+1: 1 hit", "6+6 6+3: 2 hits", "", "In 2 throws:", "Hits: 3"]


def test_hand_thrown_dice_are_read_as_inches():
    assert (
        "Shift 2.5″ west and 0.5″ north".lower()
        in referee.throw(referee.fireball(), Dice(), by_hand=[1, 4]).text
    )


@pytest.mark.parametrize(
    ("attempt", "reason"),
    [
        (lambda: referee.throw(referee.mood(), Dice(), times=0), "from 1 to 100"),
        (lambda: referee.throw(referee.mood(), Dice(), times=101), "from 1 to 100"),
        (lambda: referee.throw(referee.mood(), Dice(), by_hand=[7]), "1 to 6"),
        (lambda: referee.throw(referee.fireball(), Dice(), by_hand=[3]), "takes 2 dice"),
        (lambda: referee.shooting(13, "orc"), "from 1 to 12"),
        (lambda: referee.shooting(4, "wizard"), "cannot harm wizards"),
        (lambda: referee.morale("rally", "hero"), "Only units and Ents"),
        (lambda: referee.melee([{}, SPEARMEN]), "from 1 to 200"),
        (lambda: referee.melee([{("dragon", False): 1}, SPEARMEN]), "No dragon"),
        (lambda: referee.terror("hero"), "orc or man"),
    ],
)
def test_the_impossible_is_refused(attempt, reason):
    with pytest.raises(Refused, match=reason):
        attempt()
