"""The main rules, each shown by playing out a small position."""

from rules.confrontation.game import GAME
from tests.rules.confrontation.table import FELLOWSHIP, SAURON, duel, position


def test_the_tunnel_and_the_river_are_the_fellowships_alone():
    assert position(FELLOWSHIP, eregion="legolas").fellowship.reach("legolas") == {
        "misty-mountains",
        "caradhras",
        "fangorn",
    }
    assert position(FELLOWSHIP, fangorn="legolas").fellowship.reach("legolas") == {
        "dagorlad",
        "gondor",
        "rohan",
    }
    assert position(fangorn="shelob").sauron.reach("shelob") == {"misty-mountains", "caradhras"}


def test_aragorn_goes_sideways_only_to_attack():
    forward = {"high-pass", "misty-mountains"}
    assert position(FELLOWSHIP, rhudaur="aragorn").fellowship.reach("aragorn") == forward
    play = position(FELLOWSHIP, rhudaur="aragorn", eregion="orcs")
    assert play.fellowship.reach("aragorn") == forward | {"eregion"}


def test_frodo_flees_sideways_and_spends_no_card():
    play = position(caradhras="witch-king", eregion="frodo")
    play.sauron.moves("witch-king", "eregion")
    assert play.fellowship.choices == {"rhudaur", "enedwaith", "fight"}
    play.fellowship.chooses("rhudaur")
    assert (play.where("frodo"), play.where("witch-king")) == ("rhudaur", "eregion")
    assert len(play.fellowship.player.hand) == len(play.sauron.player.hand) == 9


def test_frodo_must_fight_with_nowhere_to_go():
    play = position(caradhras="witch-king", eregion="frodo", rhudaur="merry pippin", enedwaith="orcs")
    play.sauron.moves("witch-king", "eregion")
    assert play.asked == {FELLOWSHIP: "card", SAURON: "card"}


def test_frodo_cannot_flee_the_warg_and_a_tie_loses_the_ring():
    play = duel("warg", "frodo")
    play.cards(5, 4)
    assert play.totals == (6, 6) and play.fallen == {"frodo", "warg"}
    assert play.result == (SAURON, "ringbearer-defeated")


def test_frodos_flight_uses_up_the_orcs_ability():
    play = position(caradhras="orcs", eregion="frodo legolas")
    play.sauron.moves("orcs", "eregion", draws=["frodo"])
    play.fellowship.chooses("rhudaur")
    play.cards(1, 1)
    assert play.totals == (3 + 1, 2 + 1) and play.fallen == {"orcs"}


def test_sam_steps_in_at_strength_five():
    play = position(caradhras="black-rider", eregion="frodo sam")
    play.sauron.moves("black-rider", "eregion", draws=["frodo"])
    play.fellowship.chooses("sam")
    play.cards(1, 2)
    assert play.totals == (6, 5) and play.fallen == {"black-rider"}


def test_the_balrog_is_unhurt_in_the_tunnel_but_not_in_battle():
    play = position(FELLOWSHIP, eregion="boromir", caradhras="balrog")
    play.fellowship.moves("boromir", "fangorn")
    play.sauron.chooses("balrog")
    assert play.fallen == {"boromir"}
    assert duel("boromir", "balrog", "caradhras").fallen == {"boromir", "balrog"}


def test_the_elven_cloak_blanks_a_number():
    play = duel("black-rider", "gimli")
    play.cards("elven-cloak", 6)
    assert play.totals == (3, 3) and play.fallen == {"gimli", "black-rider"}


def test_the_cave_trolls_retreat_is_void():
    play = duel("cave-troll", "pippin")
    play.cards("noble-sacrifice", "retreat")
    assert play.fallen == {"pippin", "cave-troll"}


def test_the_eye_cancels_magic():
    play = duel("saruman", "aragorn", hands=("1 magic", "1 eye-of-sauron"))
    play.sauron.chooses("cards")
    assert "5" in play.fellowship.player.discards
    play.cards("magic", "eye-of-sauron")
    assert play.totals == (4, 4) and play.fallen == {"aragorn", "saruman"}


def test_retreat_escapes_the_sacrifice_except_in_the_mountains():
    play = duel("legolas", "shelob", "rohan")
    play.cards("noble-sacrifice", "retreat")
    assert (play.where("legolas"), play.where("shelob")) == ("rohan", "fangorn")
    play = duel("legolas", "shelob", "gap-of-rohan")
    play.cards("noble-sacrifice", "retreat")
    assert play.fallen == {"legolas", "shelob"}


def test_shelob_falls_if_gondor_is_held():
    play = duel("shelob", "merry", gondor="gimli")
    play.cards(1, 1)
    assert play.fallen == {"merry", "shelob"}


def test_hands_are_recycled_between_two_battles():
    play = position(caradhras="witch-king", eregion="gimli legolas", hands=("1", "1"))
    play.sauron.moves("witch-king", "eregion", draws=["gimli"])
    assert play.fallen == {"gimli"}
    assert len(play.fellowship.choices) == len(play.sauron.choices) == 9


def test_each_winner_scores_the_characters_left():
    first = position(FELLOWSHIP, gondor="frodo", mordor="orcs warg shelob", shire="sam merry pippin gimli")
    first.fellowship.moves("frodo", "mordor")
    assert first.result == (FELLOWSHIP, "ring-destroyed") and not first.fallen
    assert GAME.points(first.state, first.state.result) == {FELLOWSHIP: 5, SAURON: 0}

    second = position(FELLOWSHIP, gondor="frodo", shire="sam merry pippin")
    second.fellowship.moves("frodo", "mordor")
    assert GAME.points(second.state, second.state.result) == {FELLOWSHIP: 4, SAURON: 0}


def test_variant_sam_matches_attacking_variant_orcs():
    play = duel("variant-orcs", "variant-sam")
    play.cards(2, 1)
    assert play.totals == (8, 7) and play.fallen == {"variant-orcs"}


def test_sam_inherits_the_ring():
    play = duel("uruk-hai", "variant-frodo", rohan="variant-sam", shire="gimli")
    play.cards(1, 1)
    assert play.fallen == {"variant-frodo"} and play.result is None
    assert "Sam, in Rohan, becomes the Ringbearer." in [event.text for event in play.events]
    assert not play.revealed
    play.fellowship.moves("variant-sam", "gondor")
    play.sauron.moves("uruk-hai", "arthedain")
    play.fellowship.moves("variant-sam", "mordor")
    assert play.result == (FELLOWSHIP, "ring-destroyed")


def test_wormtongue_slips_away_only_to_an_empty_region():
    play = duel("treebeard", "wormtongue", "fangorn")
    play.cards(1, 6)
    assert play.totals == (7, 5) and play.sauron.choices == {"dagorlad", "gondor", "fall"}
    play.sauron.chooses("gondor")
    assert play.where("wormtongue") == "gondor" and not play.fallen

    play = duel("treebeard", "wormtongue", "fangorn", dagorlad="gollum", gondor="elrond")
    play.cards(1, 6)
    assert play.fallen == {"wormtongue"}
