"""The board, moving, and the ways a game ends."""

import pytest

from rules import Refused, Result
from rules.confrontation.components.board import ADJACENT, FORWARD
from rules.confrontation.game import GAME
from tests.rules.confrontation.table import FELLOWSHIP, SAURON, duel, position


def test_the_board_has_24_forward_links_and_6_sideways():
    assert [sum(map(len, FORWARD[side].values())) for side in (FELLOWSHIP, SAURON)] == [24, 24]
    assert sum(map(len, ADJACENT.values())) == 2 * (24 + 6)


def test_own_pieces_fill_a_region_and_enemies_do_not():
    play = position(
        FELLOWSHIP, eregion="gimli", caradhras="merry", misty_mountains="orcs", fangorn="sam pippin"
    )
    assert play.fellowship.reach("gimli") == {"misty-mountains"}


def test_the_river_flows_one_way():
    play = position(FELLOWSHIP, mirkwood="gimli", rohan="merry")
    assert play.fellowship.reach("gimli") == {"dagorlad", "fangorn"}
    assert play.fellowship.reach("merry") == {"gondor"}


@pytest.mark.parametrize(
    ("character", "regions", "reach"),
    [
        (
            "aragorn",
            {"fangorn": "aragorn", "eregion": "orcs", "caradhras": "balrog"},
            "dagorlad gondor rohan caradhras",
        ),
        ("aragorn", {"caradhras": "aragorn", "gap_of_rohan": "orcs"}, "fangorn rohan"),
        ("witch-king", {"rohan": "witch-king", "fangorn": "sam"}, "caradhras gap-of-rohan fangorn"),
        ("witch-king", {"gap_of_rohan": "witch-king", "caradhras": "sam"}, "enedwaith"),
        (
            "flying-nazgul",
            {"high_pass": "flying-nazgul", "caradhras": "sam", "gondor": "gimli", "shire": "frodo merry"},
            "rhudaur caradhras gondor",
        ),
        ("black-rider", {"gondor": "black-rider"}, "fangorn rohan shire"),
        (
            "black-rider",
            {"rohan": "black-rider", "caradhras": "orcs", "enedwaith": "sam", "eregion": "gimli"},
            "gap-of-rohan enedwaith",
        ),
        ("black-rider", {"high_pass": "black-rider", "rhudaur": "orcs"}, "rhudaur shire"),
        (
            "uruk-hai",
            {"high_pass": "uruk-hai", "rhudaur": "orcs", "shire": "frodo"},
            "rhudaur arthedain",
        ),
        ("uruk-hai", {"high_pass": "uruk-hai", "rhudaur": "sam"}, "rhudaur"),
        (
            "variant-flying-nazgul",
            {
                "mirkwood": "variant-flying-nazgul",
                "high_pass": "orcs",
                "misty_mountains": "sam",
                "rhudaur": "gimli merry",
            },
            "misty-mountains rhudaur",
        ),
        ("treebeard", {"arthedain": "treebeard", "fangorn": "orcs"}, "rhudaur eregion fangorn"),
        ("treebeard", {"arthedain": "treebeard", "fangorn": "orcs balrog"}, "rhudaur eregion"),
    ],
)
def test_abilities_add_moves(character, regions, reach):
    side = FELLOWSHIP if character in ("aragorn", "treebeard") else SAURON
    assert getattr(position(side, **regions), side).reach(character) == set(reach.split())


def test_treebeard_need_not_pass_the_balrog():
    play = position(FELLOWSHIP, eregion="treebeard", caradhras="balrog", fangorn="orcs")
    play.fellowship.chooses("treebeard:eregion:fangorn:ability")
    assert play.asked == {FELLOWSHIP: "card", SAURON: "card"}


def test_the_uruk_hai_are_shown_for_a_long_run_only():
    for destination, is_shown in (("fangorn", False), ("eregion", True)):
        play = position(gondor="uruk-hai")
        play.sauron.moves("uruk-hai", destination)
        assert any("Uruk-hai" in event.text for event in play.events) == is_shown
        assert not play.revealed


def test_the_balrogs_victim_never_reaches_fangorn():
    play = position(FELLOWSHIP, eregion="gandalf", caradhras="balrog", fangorn="orcs")
    play.fellowship.moves("gandalf", "fangorn")
    play.sauron.chooses("balrog")
    assert play.fallen == {"gandalf"} and play.asked == {SAURON: "move"} and not play.revealed
    assert not any("Orcs" in event.text for event in play.events)


def test_the_balrog_may_let_a_piece_pass():
    play = position(FELLOWSHIP, eregion="gandalf", caradhras="balrog")
    play.fellowship.moves("gandalf", "fangorn")
    play.sauron.chooses("pass")
    assert play.where("gandalf") == "fangorn"


def test_a_hidden_defender_is_drawn_and_a_revealed_one_may_be_chosen():
    regions = {"arthedain": "cave-troll", "shire": "frodo gimli merry"}
    play = position(**regions)
    play.sauron.moves("cave-troll", "shire", draws=["merry"])
    assert play.lots.drawn_from == [["frodo", "gimli", "merry"]]

    play = position(face_up=["gimli"], **regions)
    play.sauron.moves("cave-troll", "shire")
    assert play.sauron.choices == {"gimli", "hidden"}
    play.sauron.chooses("gimli")
    assert play.revealed == {"gimli", "cave-troll"}


def test_the_watcher_stays_revealed_and_cannot_advance():
    play = duel("watcher", "merry")
    play.cards(1, 1)
    play.fellowship.moves("frodo", "arthedain")
    assert play.revealed == {"watcher"} and play.sauron.reach("watcher") == set()


def test_three_in_the_shire_win():
    play = position(shire="orcs shelob", cardolan="balrog", eregion="frodo")
    play.sauron.moves("balrog", "shire")
    assert play.result == (SAURON, "shire-taken")


def test_the_variant_witch_king_wins_without_a_fight():
    play = position(cardolan="variant-witch-king", shire="frodo gandalf")
    play.sauron.moves("variant-witch-king", "shire")
    assert play.result == (SAURON, "witch-king") and play.revealed == {"variant-witch-king"}


def test_anyone_but_the_ringbearer_must_fight_in_mordor():
    assert duel("gimli", "shelob", "mordor", spares=False, shire="frodo").asked[SAURON] == "card"


def test_a_side_with_no_move_loses_and_only_an_ability_can_save_it():
    stuck = position(spares=False, shire="orcs", eregion="frodo", specials=["recall-to-mordor"])
    assert stuck.result == (FELLOWSHIP, "no-move")
    play = position(spares=False, shire="flying-nazgul orcs", eregion="frodo")
    assert play.sauron.reach("flying-nazgul") == {"eregion"}


def test_a_move_that_anyone_can_see_is_forced_is_played_unasked():
    play = position(spares=False, high_pass="orcs", shire="frodo")
    assert play.where("orcs") == "rhudaur" and play.asked == {FELLOWSHIP: "move"}


def test_an_only_move_is_asked_for_if_a_hidden_ability_could_have_added_one():
    play = position(spares=False, high_pass="orcs", shire="black-rider", arthedain="frodo")
    assert play.sauron.choices == {"orcs:high-pass:rhudaur"}


def test_the_game_is_drawn_after_200_turns():
    play = position(turn=199)
    play.sauron.moves("warg", "gondor")
    assert play.result is None
    play.fellowship.moves("frodo", "cardolan")
    assert play.result == ("turn-limit",)
    assert GAME.points(play.state, play.state.result) == {FELLOWSHIP: 0, SAURON: 0}


def test_a_resignation_scores_the_winners_pieces():
    play = position(gondor="orcs shelob")
    assert GAME.points(play.state, Result((SAURON,), "resignation")) == {FELLOWSHIP: 0, SAURON: 3}


def test_a_fighter_who_falls_with_the_ringbearer_does_not_score():
    play = duel("warg", "frodo")
    play.cards(5, 4)
    assert GAME.points(play.state, play.state.result)[SAURON] == 1


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("gimli:eregion:caradhras", "no room in Caradhras"),
        ("gimli:eregion:rhudaur", "Gimli can go to the Misty Mountains or Fangorn"),
        ("gimli:shire:cardolan", "Gimli is in Eregion"),
        ("warg:mordor:gondor", "not one of your pieces"),
        ("warg:gondor:rohan", "not one of your pieces"),
    ],
)
def test_a_refusal_says_why(move, reason):
    with pytest.raises(Refused, match=reason):
        position(FELLOWSHIP, eregion="gimli", caradhras="merry").fellowship.chooses(move)


@pytest.mark.parametrize(
    ("side", "regions", "move", "strength"),
    [
        ("fellowship", {"eregion": "treebeard", "fangorn": "shelob"}, "Treebeard, Eregion → Fangorn", 6),
        ("fellowship", {"caradhras": "theoden", "fangorn": "shelob"}, "Théoden, Caradhras → Fangorn", 2),
        ("fellowship", {"fangorn": "theoden", "gondor": "shelob"}, "Théoden, Fangorn → Gondor", 4),
        ("sauron", {"gondor": "variant-orcs", "rohan": "gimli"}, "Orcs, Gondor → Rohan", 6),
        ("sauron", {"gondor": "variant-orcs", "rohan": "gimli"}, "Orcs, Gondor → Fangorn", 3),
    ],
)
def test_a_move_shows_the_strength_that_the_character_will_have_there(side, regions, move, strength):
    options = getattr(position(side, **regions), side).prompt.options
    assert {option.note.split(" · ")[0] for option in options if option.label.startswith(move)} == {
        f"Strength {strength}"
    }


def test_an_ability_is_shown_as_a_rule_and_not_as_something_that_happened():
    play = position("fellowship", rhudaur="merry", high_pass="shelob")
    play.fellowship.moves("merry", "high-pass")
    details = [event.detail for event in play.events if event.kind == "reveal"]
    assert details[0] == "Ability, where it applies: He instantly defeats the Witch King."
