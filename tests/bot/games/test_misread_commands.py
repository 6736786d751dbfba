"""Words that resemble a legal choice, but mean something else, play nothing."""

import pytest

from bot.play import names
from tests.bot.club import words
from tests.bot.positions import at_war
from tests.rules.arnor.campaign import army

MARCH = {"from": "ettenmoors", "to": "weather hills"}
ARMIES = (
    army("angmar", 2000, "ettenmoors", "witch-king"),
    army("arthedain", 750, "weather-hills"),
    army("angmar", 500, "ettenmoors"),
)


@pytest.mark.parametrize(
    ("typed", "name", "fits"),
    [
        ("no", "Retreat to North Downs", False),
        ("north", "Retreat to North Downs", True),
        ("n downs", "Retreat to North Downs", True),
        ("no", "Move no more", True),
        ("the", "Cease the attack", False),
        ("a", "Draw a card", False),
        ("card", "Play no card", False),
        ("recruit", "Recruit no more", False),
        ("no card", "Play no card", True),
        ("quarter", "No Quarter", True),
        ("-1", "1 die", False),
        ("-Gimli", "Gimli", False),
        ("– Gimli", "Gimli", False),
        ("-= spring =-", "-= Spring =-", True),
        ("Character to Event", "Event to Character", False),
        ("event to char", "Event to Character", True),
        ("Rohan -> Gondor", "Orcs, Gondor → Rohan", False),
        ("rohan > gondor", "Orcs, Gondor → Rohan", False),
        ("gap of rohan to rohan", "Shelob, Rohan → Gap of Rohan", False),
        ("rohan to gap of rohan", "Shelob, Rohan → Gap of Rohan", True),
        ("rohan - gondor", "Orcs, Gondor → Rohan", False),
        ("gondor <- rohan", "Orcs, Gondor → Rohan", False),
        ("to gondor", "Orcs, Gondor → Rohan", False),
        ("to rohan", "Orcs, Gondor → Rohan", True),
        ("gondor to rohan", "Orcs, Gondor → Rohan", True),
        ("gondor rohan", "Orcs, Gondor → Rohan", True),
        ("2", "500 with the First Nazgûl", False),
    ],
)
def test_words_fit_a_name_only_if_they_can_mean_it(typed, name, fits):
    assert bool(names.candidates(typed, {"march:2": [name]})) == fits


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("shelob to rohan", []),
        ("orcs to rohan", []),
        ("shelob to gap of rohan", ["a"]),
        ("warg to rohan", ["c"]),
    ],
)
def test_a_move_to_rohan_is_not_one_to_the_gap_of_rohan(typed, found):
    moves = {
        "a": ["Shelob, Rohan → Gap of Rohan"],
        "b": ["Orcs, Fangorn → Gap of Rohan"],
        "c": ["Warg, Gondor → Rohan"],
    }
    known = names.without_namesakes(typed, moves, {"Rohan": (), "Gap of Rohan": ()})
    assert names.candidates(typed, known) == found


def test_the_first_letters_of_a_name_are_still_suggested():
    assert names.suggest("no", {"downs": ["North Downs"], "bree": ["Bree"]}) == ["downs"]


async def test_a_march_takes_no_other_die_or_army_than_was_typed(club, begin):
    ann = (await begin(*ARMIES, dice={"angmar": ("muster", "muster-army")}))["angmar"]
    before = club.moves

    assert "moves nothing" in (await ann.type("move", **MARCH, figures="500", die="muster")).content
    assert "is called “1”" in (await ann.type("move", **MARCH, figures="1")).content
    assert club.moves == before


@pytest.mark.parametrize("who", ["all but Gimli", "everyone except gimli", "all - Gimli"])
async def test_all_but_one_companion_can_separate(club, who):
    await club.begin(position=at_war(go="F"))
    await club.ann.type("fellowship", action="separate", who=who, region="fords of bruinen")
    await club.ann.type("act", answer="confirm")

    assert club.state().fellowship.companions == ("gimli",)


async def test_all_but_some_of_an_army_can_move(game):
    march = {"from": "north ithilien", "to": "south ithilien", "die": "army"}
    for figures, reason in [("all but 6R", "more than there is"), ("all but", "names nothing")]:
        assert reason in (await game.bob.type("move", **march, figures=figures)).content
    await game.bob.type("move", **march, figures="all but 2 Regulars and the Nazgul")

    left = words(await game.bob.type("lookup", name="north ithilien"))
    assert "Shadow: 2 Sauron Regulars and 1 Nazgûl." in left


async def test_why_understands_nicknames(game):
    assert "Witch-king" in words(await game.bob.type("why", what="WK"))
    assert "Mouth" in words(await game.bob.type("why", what="MoS"))
    assert ["Mouth" in choice["name"] for choice in await game.bob.suggestions("why", "what", "MoS")] == [
        True
    ]


async def test_figures_and_nations_can_be_looked_up(game):
    nazgul = words(await game.bob.type("lookup", name="Nazgul"))
    assert "TERM-5" in nazgul and "North Ithilien 1N" in nazgul
    assert "CAS-1" in words(await game.bob.type("lookup", name="elites"))
    rohan = words(await game.bob.type("lookup", name="Rohan"))
    assert "Political Track" in rohan and "Edoras 1R 1E" in rohan


async def test_help_lists_the_commands_that_games_declare(club):
    commands = await club.ann.press(await club.ann.type("help"), "Commands")
    assert "`/referee` throws the skirmish’s dice" in words(commands)


async def test_a_king_who_is_not_in_the_battle_is_not_the_witch_king(club, begin):
    ann = (await begin(*ARMIES, dice={"angmar": ("army",)}, battles="table"))["angmar"]
    await ann.type("move", **MARCH, figures="2000")
    report, before = {"winner": "angmar", "attacker_left": "1500", "defender_left": "0"}, club.moves

    for slain in ("King", "the king", "a King"):
        assert "No choice is called" in (await ann.type("fought", **report, slain=slain)).content
    assert club.moves == before
    await ann.type("fought", **report, slain="witch king")
    assert "Slain: the Witch-king" in club.post.content
