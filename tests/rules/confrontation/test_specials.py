"""The eight special cards."""

import pytest

from rules import Refused
from rules.confrontation.components.cards import (
    CREBAIN,
    DARK,
    GWAIHIR,
    KING,
    PALANTIR,
    RECALL,
    SHADOWFAX,
    WHITE,
)
from tests.rules.confrontation.table import FELLOWSHIP, SAURON, duel, position


def test_shadowfax_moves_one_piece_twice_and_is_spent():
    play = position(FELLOWSHIP, eregion="gimli", misty_mountains="orcs", specials=[SHADOWFAX])
    play.fellowship.chooses(SHADOWFAX)
    assert play.fellowship.reach("gimli") == {"caradhras", "fangorn"}
    play.fellowship.moves("gimli", "fangorn")
    assert not play.fellowship.reach("frodo")
    play.fellowship.moves("gimli", "rohan")
    assert play.asked == {SAURON: "move"} and not play.fellowship.player.specials


def test_shadowfax_needs_a_second_step_unless_the_first_wins():
    play = position(FELLOWSHIP, gondor="frodo gimli", mordor="", eregion="orcs", specials=[SHADOWFAX])
    play.fellowship.chooses(SHADOWFAX)
    assert play.fellowship.choices == {"frodo:gondor:mordor"}
    play.fellowship.moves("frodo", "mordor")
    assert play.result == (FELLOWSHIP, "ring-destroyed")


def test_the_balrog_ends_shadowfaxs_ride():
    play = position(FELLOWSHIP, eregion="gimli", caradhras="balrog", specials=[SHADOWFAX])
    play.fellowship.chooses(SHADOWFAX)
    play.fellowship.moves("gimli", "fangorn")
    play.sauron.chooses("balrog")
    assert play.fallen == {"gimli"} and play.asked == {SAURON: "move"}


def test_gandalf_returns_hidden_in_fangorn():
    play = duel("orcs", "gandalf", face_up=["gandalf"], specials=[WHITE])
    play.fellowship.chooses(WHITE)
    assert play.where("gandalf") == "fangorn" and not play.revealed and play.asked == {SAURON: "move"}
    assert "gandalf" not in play.fellowship.player.defeated


@pytest.mark.parametrize(
    ("card", "regions"),
    [
        (WHITE, {"rohan": "gandalf"}),
        (WHITE, {"fangorn": "orcs"}),
        (WHITE, {"fangorn": "sam merry"}),
        (KING, {}),
        (RECALL, {"mordor": "sam", "gondor": "orcs"}),
        (RECALL, {"mordor": "warg balrog shelob saruman", "gondor": "orcs"}),
        (DARK, {}),
    ],
)
def test_a_card_is_not_offered_when_it_cannot_be_used(card, regions):
    side = FELLOWSHIP if card in (WHITE, KING) else SAURON
    assert card not in getattr(position(side, specials=[card], **regions), side).choices


def test_a_king_revealed_forces_a_drawn_piece_to_move():
    play = position(
        FELLOWSHIP,
        eregion="aragorn",
        rohan="orcs shelob",
        mirkwood="watcher",
        dagorlad="balrog",
        high_pass="saruman",
        rhudaur="witch-king black-rider",
        face_up=["watcher"],
        specials=[KING, RECALL, CREBAIN, DARK],
    )
    play.fellowship.chooses(KING)
    assert play.fellowship.choices == {"rohan", "dagorlad", "rhudaur", "mordor"}
    play.lots.coming.append("shelob")
    play.fellowship.chooses("rohan")
    assert play.sauron.choices == {"shelob:rohan:caradhras", "shelob:rohan:gap-of-rohan", DARK}
    public = " ".join(event.text for event in play.events if event.is_for(FELLOWSHIP))
    assert "Aragorn is revealed in Eregion" in public and "Shelob" not in public
    with pytest.raises(Refused, match="Aragorn pointed at"):
        play.sauron.chooses("orcs:rohan:caradhras")

    play.sauron.chooses(DARK)
    assert not play.sauron.reach("shelob")
    play.sauron.moves("orcs", "caradhras")
    assert play.sauron.choices == {"shelob:rohan:gap-of-rohan"}


def test_gwaihir_carries_a_fighter_away_before_abilities():
    play = duel("orcs", "boromir", rhudaur="shelob", specials=[GWAIHIR])
    assert play.fellowship.choices == {"enedwaith", "arthedain", "cardolan", "pass"}
    play.fellowship.chooses("cardolan")
    assert play.where("boromir") == "cardolan" and not play.fallen and not play.fellowship.player.specials


def test_gwaihir_is_not_offered_against_the_warg():
    assert duel("warg", "boromir", specials=[GWAIHIR]).asked[FELLOWSHIP] == "card"


def test_the_palantir_shows_a_region_until_the_turn_ends():
    play = position(caradhras="orcs", eregion="merry gimli", specials=[PALANTIR])
    assert {id for id in play.sauron.choices if PALANTIR in id} == {"palantir:eregion"}
    play.sauron.chooses("palantir:eregion")
    play.sauron.moves("orcs", "eregion")
    assert play.sauron.choices == {"merry", "gimli"}
    play.sauron.chooses("merry")
    assert play.fallen == {"merry", "orcs"} and not play.revealed


def test_the_palantir_interrupts_a_card_pick_on_saurons_turn_only():
    play = duel("balrog", "gimli", rohan="merry", specials=[PALANTIR])
    play.fellowship.chooses("1")
    play.sauron.chooses("palantir:rohan")
    assert "merry" in play.revealed and play.asked == {SAURON: "card"}
    play.sauron.chooses("2")
    assert play.totals == (4, 7)
    assert len(duel("gimli", "balrog", rohan="merry", specials=[PALANTIR]).sauron.choices) == 9


def test_sam_is_strong_at_once_beside_a_revealed_frodo():
    play = position(caradhras="balrog", eregion="frodo sam", face_up=["frodo"])
    play.sauron.moves("balrog", "eregion")
    play.sauron.chooses("hidden")
    play.cards(2, 1)
    assert play.totals == (7, 6)


def test_recall_moves_even_the_watcher():
    play = position(eregion="watcher", rohan="orcs", face_up=["watcher"], specials=[RECALL])
    play.sauron.chooses(RECALL)
    play.sauron.chooses("watcher:eregion")
    assert play.where("watcher") == "mordor" and play.revealed == {"watcher"}
    assert play.asked == {FELLOWSHIP: "move"}


def test_the_dark_of_mordor_moves_two_different_pieces():
    play = position(rohan="orcs", caradhras="gimli", eregion="watcher", face_up=["watcher"], specials=[DARK])
    play.sauron.chooses(DARK)
    assert play.sauron.reach("orcs") == {"gap-of-rohan"} and not play.sauron.reach("watcher")
    play.sauron.moves("orcs", "gap-of-rohan")
    assert not play.sauron.reach("orcs")
    play.sauron.moves("warg", "gondor")
    assert play.asked == {FELLOWSHIP: "move"}


def test_crebain_reveal_a_drawn_piece_for_good():
    play = position(eregion="merry gimli", specials=[CREBAIN])
    play.sauron.chooses(CREBAIN)
    play.lots.coming.append("gimli")
    play.sauron.chooses("eregion")
    play.fellowship.moves("gimli", "caradhras")
    assert play.revealed == {"gimli"}
    assert "The Fellowship moves Gimli from Eregion to Caradhras." in [event.text for event in play.events]


@pytest.mark.parametrize(
    ("card", "is_asked"), [(GWAIHIR, False), (KING, False), (WHITE, True), (SHADOWFAX, True)]
)
def test_a_forced_turn_is_not_held_up_by_a_card_that_plainly_cannot_be_played(card, is_asked):
    play = position(FELLOWSHIP, high_pass="frodo", specials=[card])
    assert play.asked == {FELLOWSHIP if is_asked else SAURON: "move"}


@pytest.mark.parametrize(("other", "is_asked"), [("shelob", False), ("flying-nazgul", True)])
def test_a_summoned_piece_with_plainly_one_move_makes_it_unasked(other, is_asked):
    play = position(FELLOWSHIP, eregion="aragorn", high_pass="orcs", gondor=other, specials=[KING])
    play.fellowship.chooses(KING)
    play.fellowship.chooses("high-pass")
    assert play.asked == {SAURON if is_asked else FELLOWSHIP: "move"}
    assert play.where("orcs") == ("high-pass" if is_asked else "rhudaur")
