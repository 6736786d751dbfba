"""Figures as players type them: by nickname, by initial and in words."""

import pytest

from bot.play.drafts.typed_figures import read_picks
from bot.play.names import candidates
from rules import Form, Refused
from rules.wotr.components import forces
from rules.wotr.game import GAME
from tests.bot.club import labels, words
from tests.bot.games.typed import at, move, suggested
from tests.bot.positions import NEAR_MORDOR, at_war

MINIONS = at_war().replace("morannon:sa5.0.0.1", "morannon:sa5.0.0.3,wit,mou")
ELVES = ["elves-regular"] * 2 + ["elves-elite"] * 2 + ["elves-leader", "legolas", "gimli", "meriadoc"]
HOST = ["isengard-regular"] * 4 + ["nazgul"] * 3 + ["witch-king"]


def read(figures, typed):
    form = Form("pick", "Who?", forces.fields(forces.force(figures)), lambda _: ())
    return forces.brief(forces.force(read_picks(form, typed, GAME.nicknames)))


@pytest.mark.parametrize(
    ("figures", "typed", "meant"),
    [
        (ELVES, "1R 1L Legolas", "1R 1L, Legolas"),
        (ELVES, "1R 1E Gimli", "1R 1E, Gimli"),
        (ELVES, "1r/2e merry", "1R 2E, Meriadoc"),
        (ELVES, "two regs and an elite", "2R 1E"),
        (ELVES, "all elites, no leader, regular", "1R 2E"),
        (HOST, "a nazgul", "1N"),
        (HOST, "nazguls", "3N"),
        (HOST, "the Nazgûl", "3N"),
        (HOST, "2N WK", "2N, The Witch-king"),
    ],
)
def test_every_figure_that_is_typed_is_counted(figures, typed, meant):
    assert read(figures, typed) == meant


@pytest.mark.parametrize(
    ("figures", "typed", "reason"),
    [
        (HOST, "isengard", "does not say how many"),
        (HOST, "R", "does not say how many"),
        (ELVES, "1 L Legolas", "No choice is called"),
        (ELVES, "1 E Gimli", "No choice is called"),
        (ELVES, "all but Boromir", "No choice is called"),
    ],
)
def test_figures_that_could_be_read_two_ways_are_refused(figures, typed, reason):
    with pytest.raises(Refused, match=reason):
        read(figures, typed)


def test_an_initial_is_never_taken_for_another_word():
    assert candidates("E Emyn Muil", {"only": ["Western Emyn Muil", "W Emyn Muil"]}) == []


def test_a_name_is_accepted_with_the_article_that_sentences_give_it():
    known = {"witch-king": ["Witch-king"], "cardolan": ["King of Cardolan"]}
    assert [candidates(typed, known) for typed in ("the Witch-king", "the King")] == [[id] for id in known]


async def test_act_does_not_take_a_region_for_one_whose_name_includes_it(club):
    await club.begin(position=at_war().replace("moria:sa2", "moria:sa2/cardolan:sa2"))
    await club.bob.choose(await club.bob.play(), "army:move>cardolan")

    assert "No choice is called" in (await club.bob.type("act", answer="Ered Luin")).content
    assert "to South Ered Luin" in words(await club.bob.type("act", answer="S Ered Luin"))


async def test_nicknames_are_accepted_in_commands_answers_and_look_ups(club):
    await club.begin(position=at_war(go="F"))
    assert "Meriadoc" in words(await club.ann.type("lookup", name="Merry"))
    await club.ann.type("fellowship", action="separate", who="Merry and Pippin", region="trollshaws")
    await club.ann.type("fellowship", action="guide", who="strider")
    await club.ann.type("act", answer="confirm")
    assert at(club, "trollshaws") == ["meriadoc", "peregrin"]
    assert club.state().fellowship.guide == "strider"

    await club.bob.type("act", answer="army:move")
    assert "Dol Guldur" in words(await club.bob.type("act", answer="DG"))


@pytest.mark.parametrize("options", [{"what": "mouth"}, {"what": "nazgul", "figures": "the Mouth"}])
async def test_the_mouth_rides_by_move(club, options):
    await club.begin(position=MINIONS)
    assert await suggested(club.bob, "move", "from", **options) == ["Morannon"]
    ends = await suggested(club.bob, "move", "to", **options, **{"from": "morannon"})
    assert "Nurn" in ends and "Angmar" not in ends
    assert (
        "no Mouth of Sauron in Nurn"
        in (await club.bob.type("move", **move("nurn", "khand"), **options)).content
    )
    assert "up to 3 regions" in (await club.bob.type("move", **move("morannon", "angmar"), **options)).content

    await club.bob.type(
        "move", **move("morannon", "nurn", from2="morannon", to2="angmar", figures2="WK"), **options
    )
    assert "mouth-of-sauron" in at(club, "nurn", "shadow") and "nazgul" not in at(club, "nurn", "shadow")
    assert at(club, "angmar", "shadow") == ["witch-king"]


async def test_muster_takes_a_figure_by_the_name_that_the_panel_gives_it(game):
    for figure, reason in [("Southron Elite", "not At War"), ("Sauron", "could be")]:
        assert reason in (await game.bob.type("muster", region="nurn", figure=figure, die="muster")).content
    await game.bob.type("muster", region="nurn", figure="Sauron Elite", die="muster")

    assert "sauron-elite" in at(game, "nurn", "shadow")


async def test_staying_undeclared_does_not_complete_a_declaration(club):
    await club.begin(position=NEAR_MORDOR)
    await club.ann.type("fellowship", action="declare", region="minas morgul")

    assert "declares the Fellowship" in (await club.ann.type("fellowship", action="stay undeclared")).content
    assert "Start over" in labels(await club.ann.play())


async def test_options_are_held_to_questions_that_the_rules_pass_over(club):
    """Barad-dûr has one neighbour and one Nazgûl, so the rules ask neither where to nor who flies."""
    await club.begin(position=at_war())
    for options, reason in [
        (move("barad dur", "nurn", die="army"), "Gorgoroth"),
        (move("barad dur", "nurn", what="nazgul", figures="2N"), "more than there is"),
    ]:
        reply = await club.bob.type("move", **options)
        assert reason in reply.content and not labels(reply)

    await club.bob.type("move", **move("barad dur", "nurn", what="nazgul", figures="1N"))
    assert "nazgul" in at(club, "nurn", "shadow")
