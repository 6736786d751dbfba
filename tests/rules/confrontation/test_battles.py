"""The finer points of abilities and combat cards."""

import pytest

from tests.rules.confrontation.table import FELLOWSHIP, SAURON, duel, position

BOTH_PICK = {FELLOWSHIP: "card", SAURON: "card"}


@pytest.mark.parametrize(
    ("attacker", "defender", "fallen"),
    [
        ("merry", "witch-king", "witch-king"),
        ("variant-witch-king", "merry", "variant-witch-king"),
        ("flying-nazgul", "legolas", "flying-nazgul"),
        ("legolas", "variant-flying-nazgul", "variant-flying-nazgul"),
        ("orcs", "gimli", "orcs"),
        ("gimli", "variant-orcs", "variant-orcs"),
        ("orcs", "gandalf", "gandalf"),
        ("orcs", "boromir", "orcs boromir"),
        ("boromir", "gollum", "gollum boromir"),
        ("gandalf", "variant-saruman", "gandalf"),
        ("variant-saruman", "variant-gandalf", "variant-gandalf"),
    ],
)
def test_instant_defeats_spend_no_card(attacker, defender, fallen):
    play = duel(attacker, defender)
    assert play.fallen == set(fallen.split()) and not play.sauron.player.discards


@pytest.mark.parametrize(
    ("attacker", "defender", "site", "strengths"),
    [
        ("legolas", "orcs", "eregion", (3, 2)),
        ("boromir", "warg", "eregion", (0, 2)),
        ("pippin", "warg", "eregion", (1, 2)),
        ("warg", "gandalf", "eregion", (5, 2)),
        ("warg", "variant-sam", "eregion", (1, 2)),
        ("warg", "variant-aragorn", "eregion", (4, 2)),
        ("warg", "treebeard", "fangorn", (4, 2)),
        ("warg", "theoden", "rohan", (2, 2)),
        ("balrog", "pippin", "eregion", (1, 5)),
        ("balrog", "faramir", "eregion", (3, 5)),
        ("frodo", "balrog", "eregion", (1, 5)),
        ("variant-aragorn", "balrog", "eregion", (4, 5)),
        ("variant-sam", "balrog", "eregion", (1, 5)),
        ("balrog", "variant-sam", "eregion", (5, 5)),
        ("theoden", "balrog", "rohan", (4, 5)),
        ("balrog", "theoden", "gondor", (4, 5)),
        ("theoden", "balrog", "fangorn", (2, 5)),
        ("balrog", "treebeard", "fangorn", (6, 5)),
        ("treebeard", "variant-orcs", "rohan", (4, 3)),
    ],
)
def test_strength_in_a_battle_that_goes_straight_to_cards(attacker, defender, site, strengths):
    play = duel(attacker, defender, site)
    assert play.asked == BOTH_PICK
    play.cards(1, 1)
    assert play.totals == (strengths[0] + 1, strengths[1] + 1)


@pytest.mark.parametrize(
    ("attacker", "defender", "site", "side", "ways"),
    [
        ("pippin", "balrog", "fangorn", FELLOWSHIP, "misty-mountains caradhras"),
        ("faramir", "balrog", "fangorn", FELLOWSHIP, "mirkwood rohan"),
        ("balrog", "frodo", "rohan", FELLOWSHIP, "fangorn"),
        ("gollum", "gimli", "eregion", SAURON, "arthedain cardolan"),
        ("gimli", "gollum", "fangorn", SAURON, "misty-mountains caradhras"),
    ],
)
def test_retreats_before_cards(attacker, defender, site, side, ways):
    play = duel(attacker, defender, site)
    assert getattr(play, side).choices == {*ways.split(), "fight"}
    getattr(play, side).chooses(ways.split()[0])
    assert list(play.asked.values()) == ["move"] and not play.fallen and not play.revealed


def test_frodo_cannot_flee_in_the_mountains():
    assert duel("balrog", "frodo", "caradhras").asked == BOTH_PICK


def test_frodo_may_flee_to_where_the_witch_king_came_from():
    play = position(rhudaur="witch-king", eregion="frodo")
    play.sauron.moves("witch-king", "eregion")
    assert "rhudaur" in play.fellowship.choices


def test_gollum_can_retreat_into_the_shire_and_win():
    play = duel("gollum", "frodo", "cardolan", shire="orcs balrog")
    play.fellowship.chooses("fight")
    play.sauron.chooses("shire")
    assert play.result == (SAURON, "shire-taken")


def guarded(attacker, drawn, frodo="frodo"):
    play = position(caradhras=attacker, eregion=f"{frodo} sam")
    play.sauron.moves(attacker, "eregion", draws=[drawn])
    return play


@pytest.mark.parametrize(("answer", "total"), [("show", 6), ("pass", 3)])
def test_sam_is_strong_only_if_frodo_is_shown(answer, total):
    play = guarded("black-rider", "sam")
    play.fellowship.chooses(answer)
    assert ("frodo" in play.revealed) == (answer == "show")
    play.cards(1, 1)
    assert play.totals == (total, 4)


def test_sam_can_do_nothing_against_the_warg():
    assert guarded("warg", "frodo").asked == BOTH_PICK
    assert guarded("warg", "sam").asked == BOTH_PICK


def test_sam_takes_the_orcs_blow_and_then_frodo_may_flee():
    play = guarded("orcs", "frodo")
    play.fellowship.chooses("sam")
    assert play.fallen == {"sam"} and play.asked == {FELLOWSHIP: "escape"}


def test_classic_sam_guards_variant_frodo():
    assert guarded("balrog", "variant-frodo", "variant-frodo").fellowship.choices == {"sam", "pass"}


def test_gandalf_sees_saurons_card_and_must_still_play():
    play = duel("balrog", "gandalf", hands=("1 2", "1 magic"))
    assert play.asked == {SAURON: "card"}
    play.sauron.chooses("magic")
    play.sauron.chooses("retreat")
    assert play.asked == {FELLOWSHIP: "card"} and "Sauron has played Retreat" in play.fellowship.prompt.text
    play.fellowship.chooses("2")
    play.sauron.chooses("rhudaur")
    assert play.where("balrog") == "rhudaur" and play.fellowship.player.hand == ("1",)


def test_shelob_goes_home_and_leaves_the_second_defender():
    play = position(caradhras="shelob", eregion="merry gimli", gondor="orcs")
    play.sauron.moves("shelob", "eregion", draws=["merry"])
    play.cards(1, 1)
    assert play.where("shelob") == "gondor" and play.fallen == {"merry"}


def test_shelob_as_defender_falls_if_gondor_is_full_but_stays_if_she_is_there():
    play = duel("merry", "shelob", gondor="orcs balrog")
    play.cards(1, 1)
    assert play.fallen == {"merry", "shelob"}
    play = position(FELLOWSHIP, rohan="merry", gondor="shelob orcs")
    play.fellowship.moves("merry", "gondor", draws=["shelob"])
    play.cards(1, 1)
    assert play.fallen == {"merry"} and play.where("shelob") == "gondor"


def test_no_cards_means_bare_strengths():
    play = duel("saruman", "gimli")
    play.sauron.chooses("no-cards")
    assert play.totals == (3, 4) and len(play.sauron.player.hand) == 9
    play = duel("saruman", "variant-aragorn")
    play.fellowship.chooses("no-cards")
    assert play.fallen == {"saruman", "variant-aragorn"}


def test_the_cave_trolls_card_is_spent_for_nothing():
    play = duel("cave-troll", "aragorn")
    play.cards(5, 6)
    assert play.totals == (9, 9) and play.sauron.player.discards == ("6",)


def test_sauron_replaces_magic_first_and_both_cards_end_up_discarded():
    play = duel("balrog", "aragorn", hands=("1 magic", "1 magic"))
    play.cards("magic", "magic")
    assert play.asked == {SAURON: "magic"}
    play.sauron.chooses("6")
    play.fellowship.chooses("elven-cloak")
    assert play.totals == (4, 5)
    assert play.sauron.player.hand == ("1",) and {"6", "magic"} <= set(play.sauron.player.discards)


def test_magic_with_no_discards_does_nothing():
    play = duel("balrog", "aragorn")
    play.cards("magic", "magic")
    assert play.totals == (4, 5)


@pytest.mark.parametrize(("card", "total"), [("3", 7), ("retreat", 4), ("noble-sacrifice", 4)])
def test_the_eye_cancels_text_and_not_numbers(card, total):
    play = duel("balrog", "aragorn")
    play.cards(card, "eye-of-sauron")
    assert play.totals == (total, 5)


def test_when_both_retreat_sauron_goes_first():
    play = duel("balrog", "aragorn")
    play.cards("retreat", "retreat")
    play.sauron.chooses("enedwaith")
    play.fellowship.chooses("cardolan")
    assert (play.where("balrog"), play.where("aragorn")) == ("enedwaith", "cardolan")


def test_a_retreat_with_nowhere_to_go_counts_nothing():
    play = duel("balrog", "aragorn", "fangorn", misty_mountains="orcs", caradhras="sam")
    play.cards("retreat", 1)
    assert play.totals == (4, 6)


def test_a_sealed_card_can_be_changed():
    play = duel("balrog", "aragorn")
    play.fellowship.chooses("1")
    play.cards(5, 1)
    assert play.totals == (9, 6) and play.fellowship.player.discards == ("5",)


@pytest.mark.parametrize(
    ("defender", "card", "is_ignored"),
    [
        ("variant-frodo", "eye-of-sauron", True),
        ("variant-frodo", "retreat", True),
        ("variant-frodo", "magic", True),
        ("elrond", "eye-of-sauron", True),
        ("elrond", "magic", True),
        ("elrond", "retreat", False),
    ],
)
def test_text_cards_that_are_ignored(defender, card, is_ignored):
    play = duel("balrog", defender, hands=("1 noble-sacrifice", f"1 {card}"))
    play.cards("noble-sacrifice", card)
    assert play.fallen == ({"balrog", defender} if is_ignored else set())


@pytest.mark.parametrize(
    ("attacker", "sam", "result"),
    [
        ("warg", {"rohan": "sam"}, (SAURON, "ringbearer-defeated")),
        ("balrog", {}, (SAURON, "ringbearer-defeated")),
        ("balrog", {"mordor": "sam"}, (FELLOWSHIP, "ring-destroyed")),
    ],
)
def test_when_variant_frodo_falls(attacker, sam, result):
    play = duel(attacker, "variant-frodo", **sam)
    play.cards(1, 5)
    assert play.result == result


def test_sam_inherits_from_the_balrog_and_his_own_fall_is_the_end():
    play = position(FELLOWSHIP, eregion="variant-frodo variant-sam", caradhras="balrog")
    play.fellowship.moves("variant-frodo", "fangorn")
    play.sauron.chooses("balrog")
    play.sauron.moves("balrog", "eregion")
    play.cards(1, 2)
    assert play.result == (SAURON, "ringbearer-defeated")


def test_smeagols_partner_fights_with_its_own_ability():
    play = duel("orcs", "smeagol", cardolan="gimli", rhudaur="aragorn", fangorn="merry")
    assert play.fellowship.choices == {"gimli:cardolan", "aragorn:rhudaur", "fight"}
    play.fellowship.chooses("gimli:cardolan")
    assert play.fallen == {"orcs"} and (play.where("smeagol"), play.where("gimli")) == ("cardolan", "eregion")


def test_smeagols_partner_takes_the_orcs_blow():
    play = duel("orcs", "smeagol", cardolan="aragorn")
    play.fellowship.chooses("aragorn:cardolan")
    assert play.fallen == {"aragorn"}


def test_smeagol_cannot_swap_in_company_or_along_the_mountains():
    play = position(caradhras="balrog", eregion="smeagol gimli", cardolan="aragorn")
    play.sauron.moves("balrog", "eregion", draws=["smeagol"])
    assert play.asked == BOTH_PICK
    assert duel("balrog", "smeagol", "caradhras", gap_of_rohan="gimli").asked == BOTH_PICK


def test_variant_gandalf_helps_from_the_next_mountain():
    play = duel("black-rider", "gimli", "caradhras", gap_of_rohan="variant-gandalf")
    play.cards(2, 2)
    play.fellowship.chooses("gandalf")
    assert play.totals == (6, 5) and not play.revealed


def test_variant_gandalf_helps_without_cards_but_not_himself_nor_against_the_warg():
    play = duel("saruman", "gimli", cardolan="variant-gandalf")
    play.sauron.chooses("no-cards")
    assert play.fellowship.choices == {"gandalf", "pass"}
    for play in (duel("warg", "gimli", cardolan="variant-gandalf"), duel("balrog", "variant-gandalf")):
        play.cards(2, 2)
        assert play.asked == {FELLOWSHIP: "move"}


def test_wormtongue_outlives_boromir():
    play = duel("boromir", "wormtongue")
    play.sauron.chooses("caradhras")
    assert play.fallen == {"boromir"} and play.where("wormtongue") == "caradhras"


@pytest.mark.parametrize(("hand", "left"), [("1 2 4", ("1", "2")), ("1 2 3", ("2", "3"))])
def test_the_mouth_changes_his_card_for_the_four(hand, left):
    play = duel("mouth-of-sauron", "gimli", hands=("1 2 3", hand))
    play.cards(3, 1)
    play.sauron.chooses("4")
    assert play.totals == (6, 7) and play.sauron.player.hand == left


def test_the_cloak_blanks_the_mouths_four():
    play = duel("mouth-of-sauron", "gimli")
    play.cards("elven-cloak", 1)
    play.sauron.chooses("4")
    assert play.totals == (3, 3)


def test_variant_saruman_refuses_one_card():
    play = duel("variant-saruman", "gimli")
    play.cards(5, 2)
    play.sauron.chooses("refuse")
    assert "5" not in play.fellowship.choices
    play.fellowship.chooses("4")
    assert play.totals == (7, 5) and play.fellowship.player.discards == ("4",)


def test_variant_saruman_cannot_refuse_the_last_card():
    assert duel("variant-saruman", "gimli", hands=("5", "2")).totals == (8, 5)


def test_variant_orcs_are_strong_in_every_battle_of_their_attack():
    play = position(caradhras="variant-orcs", eregion="merry legolas")
    play.sauron.moves("variant-orcs", "eregion", draws=["merry"])
    play.cards(1, 1)
    play.cards(2, 2)
    assert play.totals == (5, 8)
