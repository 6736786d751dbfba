"""The Events that inflict hits without a battle."""

import pytest

from tests.rules.wotr.cards.dealing import is_over, on_table, option, played, politics

ENTS = ("the-ents-awake-treebeard", "the-ents-awake-huorns", "the-ents-awake-entmoot")
EAGLES, DEAD_MEN = "the-eagles-are-coming", "dead-men-of-dunharrow"
REFUGES = ["barad-dur", "dol-guldur", "minas-morgul", "morannon", "moria", "mount-gundabad"]


def test_the_eagles_kill_on_five_and_the_rest_flee_together_without_the_witch_king():
    board = "osgiliath:go1,mer/north-ithilien:sa1.0.0.7,wit/moria#S:el1,sa1/dol-guldur!F"
    play = played(EAGLES, board, rolls=[5, 6, 4, 1, 1])
    assert set(play.shadow.choices) == set(REFUGES) - {"dol-guldur"}
    play.shadow.chooses("moria")

    assert (play.at("north-ithilien"), play.at("moria")) == ("sa1,wit", "el1,sa1.0.0.5")
    assert play.view.reinforcements["nazgul"] == 3 and is_over(play)


def test_the_eagles_pick_one_army_and_drive_nazgul_from_their_own_stronghold():
    play = played(EAGLES, "moria#S:el1,sa1.0.0.1,leg/hollin:sa1.0.0.2", rolls=[1])
    assert play.free.choices == ["hollin", "moria"]
    play.free.chooses("moria")

    assert set(play.shadow.choices) == set(REFUGES) - {"moria"}


def test_the_eagles_leave_nazgul_who_have_no_refuge():
    lost = "/".join(f"{region}!F" for region in REFUGES if region != "moria")
    play = played(EAGLES, f"moria#S:el1,sa1.0.0.1,leg/{lost}", rolls=[1])

    assert play.at("moria") == "el1,sa1.0.0.1,leg" and "no Stronghold to flee to" in play.log


@pytest.mark.parametrize("card", ENTS)
@pytest.mark.parametrize(
    ("orthanc", "rolls", "after"),
    [
        ("is1,sar", [4, 1, 1], ""),
        ("is1,sar", [3, 3, 3], "is1,sar"),
        ("sar", [], ""),
        ("is4,sar", [4, 5, 6], "is1,sar"),
        ("is1,sa0.0.0.1,wit", [6, 6, 6], ""),
        ("sa0.0.0.1,sar,mou", [], "sa0.0.0.1,mou"),
        ("wit", [], "wit"),
    ],
)
def test_the_ents_hit_the_army_in_orthanc(card, orthanc, rolls, after):
    play = played(card, f"fangorn:gtw/orthanc:{orthanc}", rolls=rolls)

    assert play.at("orthanc") == after and is_over(play)


def test_the_ents_are_an_attack_for_politics_even_with_no_hit():
    play = played(ENTS[0], "fangorn:gtw/orthanc:is1", rolls=[1, 1, 1], politics=politics(isengard="1a"))

    assert play.standing("isengard") == "0a"


def test_the_ents_give_orthanc_to_its_besiegers():
    assert played(ENTS[0], "fangorn:gtw/orthanc#S:ro1,is1", rolls=[4, 1, 1]).view.captured == {"orthanc"}


@pytest.mark.parametrize(("region", "offered"), [("fangorn", True), ("folde", True), ("lorien", False)])
def test_the_ents_grant_another_character_card_if_gandalf_is_near(region, offered):
    board = "fangorn:mer,gtw" if region == "fangorn" else f"fangorn:mer/{region}:gtw"
    play = played(ENTS[0], board, also=["elven-rope", "wizards-staff", "the-red-arrow"])

    assert (play.asked == "free extra-card") == offered
    if offered:
        assert play.free.choices == ["elven-rope", "none"]
        assert "only if Gandalf the Grey" in play.free.is_refused("wizards-staff")


@pytest.mark.parametrize("orthanc", ["is6", "sar", "wit"])
def test_all_three_ents_and_one_more_card_follow_for_one_die(orthanc):
    rolls = [4, 4, 1] * 3 if orthanc == "is6" else []
    play = played(
        ENTS[0], f"fangorn:gtw/orthanc:{orthanc}", also=[*ENTS[1:], "elven-rope", "athelas"], rolls=rolls
    )
    play.free.chooses(ENTS[1], ENTS[2], "elven-rope")

    assert (play.free.view.hand, len(play.view.players["free"].dice)) == (("athelas",), 4)
    assert play.at("orthanc") == ("wit" if orthanc == "wit" else "") and is_over(play)


def test_the_ents_ask_even_when_the_character_card_in_hand_is_unplayable():
    play = played(ENTS[0], "fangorn:gtw", also=["wizards-staff"])

    assert play.free.choices == ["none"] and play.free.prompt.secret


@pytest.mark.parametrize(
    ("recruits", "after", "captured"), [("3", "go3,ara", False), ("1", "go1,ara", False), ("0", "ara", True)]
)
def test_the_dead_men_hit_drive_off_and_retake(recruits, after, captured):
    play = played(
        DEAD_MEN, "folde:ara/pelargir!S:se3/osgiliath:go1", rolls=[2], politics=politics(gondor="2")
    )
    assert play.free.choices == ["erech", "lamedon", "pelargir"]
    play.free.chooses("pelargir")
    assert play.free.view.politics["gondor"].active is False
    assert ("Retakes" in option(play.free, "1").note, play.free.choices) == (True, ["3", "2", "1", "0"])
    play.free.chooses(recruits)

    assert (play.at("pelargir"), play.at("west-harondor")) == (after, "se1")
    assert ("pelargir" in play.view.captured, play.standing("gondor")) == (captured, "2")


def test_the_dead_men_take_chosen_companions_out_of_a_siege_and_no_units():
    play = played(
        DEAD_MEN, "helms-deep#F:ro1.0.1,is1,leg,gim,ara/pelargir:wit", politics=politics(gondor="2")
    )
    play.free.chooses("pelargir")
    assert "Aragorn must go" in play.free.is_refused(["gimli"])
    assert play.free.is_refused(["aragorn", "rohan-regular"])
    play.free.chooses(["aragorn", "gimli"], "2")

    assert (play.at("helms-deep"), play.at("pelargir")) == ("ro1.0.1,is1,leg", "go2,gim,ara,wit")
    assert play.standing("gondor") == "2a"


def test_the_dead_men_are_an_attack_and_shadow_picks_the_retreat():
    play = played(DEAD_MEN, "folde:str/erech:se2,wit/lamedon!S", rolls=[1], politics=politics(southrons="1a"))
    play.free.chooses("erech")
    assert play.shadow.choices == ["anfalas", "lamedon"]
    play.shadow.chooses("anfalas")

    assert (play.at("anfalas"), play.standing("southrons")) == ("se1,wit", "0a")


@pytest.mark.parametrize(("die", "trapped"), [(1, True), (3, False)])
def test_an_army_that_the_dead_kill_or_trap_is_lost_with_its_minions(die, trapped):
    play = played(DEAD_MEN, "folde:str/erech:se3,sa0.0.0.1,wit/anfalas:go1", rolls=[die])
    play.free.chooses("erech")

    assert (play.at("erech"), play.view.eliminated) == ("str", ("witch-king",))
    assert ("nowhere to retreat" in play.log) == trapped


def test_the_dead_men_recruit_what_is_left_and_warn_of_overstacking():
    play = played(DEAD_MEN, "folde:str/erech:go9/anfalas:go4")
    play.free.chooses("erech")

    assert play.free.choices == ["2", "1", "0"]
    assert option(play.free, "2").warning and not option(play.free, "1").warning


def test_the_spirit_of_mordor_throws_five_dice_at_a_mixed_army_with_no_politics():
    board = "nurn:sa3,se3/moria#S:el1,is1,sa1.0.0.1,wit/umbar:se2,sa0.0.0.1,mou"
    play = played("the-spirit-of-mordor", board, rolls=[5, 6, 4, 4, 1], politics=politics(sauron="1a"))
    assert play.free.choices == ["moria", "nurn"]
    play.free.chooses("moria")

    assert (play.at("moria"), play.view.captured) == ("el1,sa0.0.0.1,wit", {"moria"})
    assert is_over(play)


def test_hits_from_an_event_are_shared_out_by_the_armys_owner():
    play = played(
        "the-spirit-of-mordor", "nurn:sa1.1,se1", rolls=[5, 1, 1, 1, 1], politics=politics(sauron="1a")
    )

    assert (play.asked, len(play.shadow.choices), play.standing("sauron")) == ("shadow casualties", 3, "1a")


def test_faramirs_rangers_strike_and_then_recruit_with_any_army_in_osgiliath():
    board = "osgiliath:ro1/north-ithilien:sa3/south-ithilien:se3/dagorlad:sa1"
    play = played("faramirs-rangers", board, rolls=[5, 6, 4])
    assert play.free.choices == ["north-ithilien", "south-ithilien"]
    play.free.chooses("south-ithilien", "osgiliath:1e1l")

    assert (play.at("south-ithilien"), play.at("osgiliath")) == ("se1", "go0.1.1,ro1")


def test_faramirs_rangers_need_neither_half_for_the_other():
    assert played("faramirs-rangers", "osgiliath:go1").free.choices == ["osgiliath:1e1l", "osgiliath:1r1l"]
    play = played("faramirs-rangers", "osgiliath:sa1", rolls=[5, 1, 1])

    assert play.at("osgiliath") == "" and is_over(play)


def test_dreadful_spells_kill_a_garrison_but_not_its_companion():
    play = played("dreadful-spells", "erebor#F:dw1.0.1,sa1.0.0.2,gim,wit", rolls=[5, 4, 1])

    assert (play.at("erebor"), play.view.captured) == ("sa1.0.0.2,gim,wit", {"erebor"}) and is_over(play)


def test_dreadful_spells_pick_a_pair_throw_five_at_most_and_are_no_attack():
    board = "moria#S:el1,sa1.0.0.6/hollin:sa1.0.0.1/dimrill-dale:el4"
    play = played("dreadful-spells", board, rolls=[5, 5, 6, 1, 1], politics=politics(elves="2a", sauron="1a"))
    assert play.shadow.choices == ["hollin:moria", "moria:moria", "moria:dimrill-dale"]
    assert len({option.label for option in play.shadow.prompt.options}) == 3
    play.shadow.chooses("moria:dimrill-dale")

    assert (play.at("dimrill-dale"), play.standing("elves")) == ("el1", "2a") and is_over(play)


def test_return_to_valinor_throws_for_each_elven_unit_outside_a_siege():
    board = "woodland-realm!S/lorien#F:el1,sa1/grey-havens:el2.0.1,no2/rivendell:el0.6"
    play = played("return-to-valinor", board, rolls=[6, 6, 6, 5, 5, 5, 5])
    play.free.chooses("grey-havens")

    assert (play.at("grey-havens"), play.at("rivendell"), play.at("lorien")) == (
        "el0.0.1,no2",
        "el1.5",
        "el1,sa1",
    )
    assert is_over(play)


ELITE_AND_REGULAR_HIT = "grey-havens:el0.1/lorien:el1,no1/rivendell!S/woodland-realm:el4"


@pytest.mark.parametrize(("first", "fallen"), [("lorien", "el0.1"), ("grey-havens", "el1.1")])
def test_return_to_valinor_throws_everywhere_and_the_free_peoples_pick_whose_hits_come_first(first, fallen):
    play = played("return-to-valinor", ELITE_AND_REGULAR_HIT, rolls=[6, 6, 2, 2, 2, 2])
    assert (play.free.choices, play.chance.dice) == (["grey-havens", "lorien"], [])
    play.free.chooses(first)

    assert f" k={fallen} " in play.wpn and is_over(play)


def test_return_to_valinor_lets_the_free_peoples_pick_which_elite_gets_the_last_regular():
    board = "grey-havens:el0.1/lorien:el0.1/rivendell!S/fangorn:el4"
    play = played("return-to-valinor", board, rolls=[6, 6])
    play.free.chooses("lorien")

    assert (play.at("lorien"), play.at("grey-havens")) == ("el1", "")


@pytest.mark.parametrize(
    ("board", "fallen"),
    [
        ("grey-havens:el1/lorien:el1/rivendell!S", "-"),
        ("grey-havens:el0.1/lorien:el0.1/rivendell!S", "-"),
        ("grey-havens:el0.1/lorien:el1/rivendell!S", "el1"),
    ],
    ids=["no Elite", "Regulars enough", "a Regular has fallen already"],
)
def test_return_to_valinor_asks_for_no_order_where_it_cannot_matter(board, fallen):
    assert is_over(played("return-to-valinor", board, rolls=[6, 6], casualties=fallen))


def test_return_to_valinor_lets_the_free_peoples_share_the_hits_among_the_elves():
    play = played("return-to-valinor", "lorien!S/rivendell:el1.1,no1", rolls=[6, 1])

    assert set(play.free.choices) == {"lose:elves-1r", "reduce:elves-1e"}


@pytest.mark.parametrize(
    ("garrison", "after"), [("go1.0.2,sa1,bor", "go1.0.1,sa1,bor"), ("go1,sa1,bor", "go1,sa1,bor")]
)
def test_denethors_folly_eliminates_a_leader_if_there_is_one(garrison, after):
    play = played("denethors-folly", f"minas-tirith#F:{garrison}")

    assert (play.at("minas-tirith"), on_table(play)) == (after, ["denethors-folly"])


def test_denethors_folly_lets_shadow_pick_among_leaders():
    play = played("denethors-folly", "minas-tirith#F:go1.0.1,ro0.0.1,sa1")
    play.shadow.chooses("rohan-leader")

    assert play.at("minas-tirith") == "go1.0.1,sa1"
