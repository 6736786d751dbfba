"""The Events that move Companions, Nazgûl or Armies."""

import pytest

from tests.rules.wotr.cards.dealing import IN_MORDOR, answers, is_over, played, politics

WARY = politics(dwarves="3", elves="3a", north="3", gondor="2", rohan="3")


def furthest(seat):
    """The furthest that the travellers may go, in regions."""
    return max(int(option.note.split()[0]) for option in seat.prompt.options if option.note[0].isdigit())


@pytest.mark.parametrize(
    ("card", "group", "distance"),
    [
        ("i-will-go-alone", ["meriadoc"], 3),
        ("i-will-go-alone", ["boromir", "meriadoc"], 4),
        ("there-and-back-again", ["gimli"], 4),
        ("gwaihir-the-windlord", ["meriadoc"], 5),
        ("gwaihir-the-windlord", ["strider"], 5),
        ("we-prove-the-swifter", ["meriadoc"], 4),
        ("we-prove-the-swifter", ["strider", "meriadoc"], 6),
    ],
)
def test_one_group_separates_further_than_usual(card, group, distance):
    play = played(card, fellowship="rivendell,p1,c4,h", companions="gtg,str,bor,gim,mer")
    assert play.free.is_refused([])
    play.free.chooses(group)
    if play.asked == "free guide":
        play.free.chooses("gandalf-grey")
    assert furthest(play.free) == distance
    play.free.chooses("hollin")

    assert len(play.at("hollin").split(",")) == len(group)
    assert play.fellowship.corruption == 4 - (card == "i-will-go-alone") and is_over(play)


def test_i_will_go_alone_kills_in_mordor_and_still_heals():
    play = played("i-will-go-alone", fellowship=IN_MORDOR, companions="str,mer")
    play.free.chooses(["meriadoc"])

    assert "meriadoc" in play.view.eliminated and play.fellowship.corruption == 3


@pytest.mark.parametrize(
    ("card", "who", "distance"),
    [
        ("gwaihir-the-windlord", "mer", 4),
        ("gwaihir-the-windlord", "gtw", 4),
        ("we-prove-the-swifter", "gim", 4),
        ("we-prove-the-swifter", "mer,gtw", 6),
        ("we-prove-the-swifter", "gim,gtw", 5),
    ],
)
def test_one_group_on_the_map_moves_further_than_usual(card, who, distance):
    play = played(card, f"bree:{who}/dale:per")
    assert play.free.choices == ["separate", "move"]
    play.free.chooses("move", "bree")
    if "," in who:
        play.free.chooses(play.free.prompt.suggested)
    assert furthest(play.free) == distance
    play.free.chooses("hollin")

    assert play.at("hollin") == who and is_over(play)


@pytest.mark.parametrize("card", ["gwaihir-the-windlord", "we-prove-the-swifter"])
def test_the_swift_may_end_in_a_siege_but_neither_cross_nor_leave_one(card):
    siege = "erebor#F:dw1,sa1"
    walking = played(card, f"{siege}/dale:gim", companions="")
    walking.free.chooses("erebor")
    assert walking.at("erebor") == "dw1,sa1,gim"

    separating = played(card, siege, fellowship="dale,p0,c0,h", companions="gim")
    separating.free.chooses(["gimli"], "erebor")
    assert separating.at("erebor") == "dw1,sa1,gim"

    assert is_over(played(card, f"{siege},gim", companions=""))
    crossing = played(card, "grey-havens#F:el1,sa1/harlindon:gim", companions="")
    assert "grey-havens" in crossing.free.choices and "forlindon" not in crossing.free.choices
    moria = played(card, "hollin:mer", companions="")
    assert "moria" in moria.free.choices and "dimrill-dale" not in moria.free.choices


def test_i_will_go_alone_cannot_enter_a_siege():
    play = played("i-will-go-alone", "erebor#F:dw1,sa1", fellowship="dale,p0,c0,h", companions="gim")
    play.free.chooses(["gimli"])

    assert "erebor" not in play.free.choices


@pytest.mark.parametrize(
    ("board", "standings"),
    [
        ("dale:gim", ["2a", "2", "2a"]),
        ("erebor#F:dw1,sa1,leg", ["2a", "2", "2a"]),
        ("woodland-realm:gim", ["2a", "2", "2a"]),
        ("dale!S:gim", ["3", "3", "3"]),
        ("dale:bor/carrock:leg", ["3", "3", "3"]),
    ],
)
def test_there_and_back_again_rouses_the_north_for_gimli_or_legolas(board, standings):
    play = played(
        "there-and-back-again", board, companions="", politics=politics(dwarves="3", elves="3", north="3")
    )

    assert [play.standing(nation) for nation in ("dwarves", "elves", "north")] == standings


def test_there_and_back_again_tests_after_the_move_and_activates_before_advancing():
    play = played(
        "there-and-back-again", fellowship="carrock,p0,c0,h", companions="leg", politics=politics(north="1")
    )
    play.free.chooses(["legolas"], "dale")

    assert play.standing("north") == "0a"


@pytest.mark.parametrize(
    ("card", "nation", "home", "near"),
    [
        ("book-of-mazarbul", "dwarves", "erebor", "dale"),
        ("book-of-mazarbul", "dwarves", "ered-luin", "evendim"),
        ("fear-fire-foes", "north", "the-shire", "evendim"),
        ("fear-fire-foes", "north", "bree", "buckland"),
    ],
)
def test_any_companion_at_home_sends_the_nation_to_war(card, nation, home, near):
    moved = played(card, f"{near}:bor/fangorn:mer", politics=WARY)
    moved.free.chooses(near, home, "fangorn", "westemnet")
    assert (moved.standing(nation), moved.at("westemnet")) == ("0a", "mer")

    for board, standing in ((f"{home}:bor", "0a"), (f"{home}!S:bor", "3"), (f"{near}:bor", "3")):
        unmoved = played(card, board, politics=WARY)
        unmoved.free.chooses("done")
        assert unmoved.standing(nation) == standing

    assert played(card, fellowship=f"{home},p0,c0,h", politics=WARY).standing(nation) == "3"


@pytest.mark.parametrize(
    ("city", "goals"),
    [
        ("minas-tirith:go1", ["minas-tirith"]),
        ("minas-tirith!S", ["druadan-forest", "lossarnach", "osgiliath"]),
        ("minas-tirith#F:go1,sa1/osgiliath:sa1", ["druadan-forest", "lossarnach"]),
        ("minas-tirith!S#S:go1,sa1", ["druadan-forest", "lossarnach", "osgiliath"]),
    ],
)
def test_paths_of_the_woses_lead_to_minas_tirith_or_beside_it(city, goals):
    play = played("paths-of-the-woses", f"westemnet:ro3.0.1/fangorn:ro1/{city}")
    assert play.free.choices == ["westemnet"]
    play.free.chooses("westemnet")
    assert play.free.choices == goals
    play.free.chooses(goals[0], ["rohan-regular", "rohan-leader"])

    assert "ro1.0.1" in play.at(goals[0]) and play.at("westemnet") == "ro2" and is_over(play)


def test_paths_of_the_woses_can_empty_a_besieged_stronghold():
    play = played("paths-of-the-woses", "helms-deep#F:ro2,is1")
    play.free.sends("helms-deep", "minas-tirith")

    assert (play.at("minas-tirith"), play.view.captured) == ("ro2", {"helms-deep"})


def test_paths_of_the_woses_leave_behind_a_nation_not_at_war():
    play = played("paths-of-the-woses", "folde:no1,ro1", politics=politics(north="1a"))
    play.free.sends("folde", "minas-tirith")

    assert (play.at("minas-tirith"), play.at("folde")) == ("ro1", "no1")


def test_through_a_day_and_a_night_takes_a_companion_two_regions_and_captures_on_the_way():
    play = played("through-a-day-and-a-night", "hollin:el2,leg/bree:no1/north-dunland:is1")
    assert play.free.choices == ["hollin", "done"]
    play.free.chooses("hollin")
    assert {"lorien", "north-dunland", "south-dunland"}.isdisjoint(play.free.choices)
    play.free.chooses("dimrill-dale")
    assert "Companion" in play.free.is_refused(["elves-regular"])
    play.free.chooses(["elves-regular", "legolas"])

    assert (play.at("dimrill-dale"), play.view.captured) == ("el1,leg", {"moria"}) and is_over(play)


def test_shadows_gather_must_end_with_an_army_and_captures_on_the_way():
    play = played("shadows-gather", "fords-of-isen:is2/eastemnet:sa1")
    assert "done" not in play.shadow.choices
    play.shadow.chooses("fords-of-isen")
    assert play.shadow.choices == ["eastemnet"]
    play.shadow.chooses("eastemnet")
    assert {"fangorn+eastemnet", "westemnet+eastemnet"} <= set(play.shadow.choices)
    play.shadow.chooses("westemnet+eastemnet", ["isengard-regular"])

    assert (play.at("eastemnet"), play.view.captured) == ("is1,sa1", {"westemnet"}) and is_over(play)


@pytest.mark.parametrize(
    ("card", "goals"),
    [
        ("shadows-gather", ["dagorlad", "gorgoroth", "morannon"]),
        ("the-shadow-lengthens", ["gorgoroth", "morannon"]),
    ],
)
def test_gathering_has_a_range_and_never_ends_in_a_garrison(card, goals):
    others = "gorgoroth:sa1/morannon:sa1/dagorlad:sa1/noman-lands:sa1/barad-dur#S:go1,sa1"
    play = played(card, f"nurn:sa1/{others}")
    assert "barad-dur" not in play.shadow.choices
    play.shadow.chooses("nurn")

    assert play.shadow.choices == goals


def test_shadows_gather_may_join_besiegers():
    play = played("shadows-gather", "minas-tirith#F:go1,sa1/osgiliath:se1")
    play.shadow.chooses("osgiliath", "minas-tirith", "minas-tirith", ["southrons-regular"])

    assert play.at("minas-tirith") == "go1,sa1,se1"


def test_the_shadow_lengthens_must_move_two_and_nobody_marches_twice():
    play = played("the-shadow-lengthens", "nurn:sa1/gorgoroth:se1/morannon:is1")
    play.shadow.sends("nurn", "gorgoroth")
    assert play.shadow.choices == ["gorgoroth", "morannon"]
    play.shadow.chooses("gorgoroth", "morannon")
    assert answers(play.shadow) == [["southrons-regular"]]
    play.shadow.chooses(["southrons-regular"])

    assert (play.at("gorgoroth"), play.at("morannon")) == ("sa1", "is1,se1") and is_over(play)


def test_the_shadow_is_moving_moves_up_to_four_armies_one_region():
    moves = {"nurn": "gorgoroth", "umbar": "near-harad", "moria": "hollin", "angmar": "arnor"}
    play = played("the-shadow-is-moving", "/".join(f"{region}:sa1" for region in [*moves, "khand"]))
    for source, destination in moves.items():
        assert "done" in play.shadow.choices
        play.shadow.sends(source, destination)

    assert [play.at(region) for region in moves.values()] == ["sa1"] * 4 and is_over(play)


def test_the_ringwraiths_fly_and_then_march_with_two_armies():
    play = played("the-ringwraiths-are-abroad", "nurn:sa0.0.0.1/moria:sa1/umbar:se1,wit/angmar:sa1")
    play.shadow.chooses("nurn", "moria", "done", "move")
    assert play.shadow.choices == ["moria", "umbar"]
    play.shadow.chooses("moria", "hollin")
    assert "Nazgûl" in play.shadow.is_refused(["sauron-regular"])
    play.shadow.chooses(["sauron-regular", "nazgul"])
    play.shadow.sends("umbar", "near-harad")

    assert (play.at("hollin"), play.at("near-harad")) == ("sa1.0.0.1", "se1,wit") and is_over(play)


@pytest.mark.parametrize(
    ("card", "first", "leader", "other"),
    [
        ("the-ringwraiths-are-abroad", "done", "nazgul", "mouth-of-sauron"),
        ("the-black-captain-commands", "neither", "witch-king", "nazgul"),
    ],
)
def test_the_nazgul_who_leads_the_attack_cannot_sit_in_the_rearguard(card, first, leader, other):
    play = played(card, "north-ithilien:sa2.0.0.1,wit,mou/osgiliath:go1", rolls=[6, 1])
    play.shadow.chooses(first)
    assert play.shadow.choices == ["move", "attack", "none"]
    play.shadow.chooses("attack", "north-ithilien", "osgiliath")
    assert "must include" in play.shadow.is_refused(["sauron-regular", other])
    play.shadow.chooses(["sauron-regular", leader])

    assert play.asked == "shadow advance"


@pytest.mark.parametrize(
    ("board", "region", "after"),
    [
        ("hollin:wit", "hollin", "sa0.0.0.2,wit"),
        ("erebor#F:dw1,se1,wit", "erebor", "dw1,sa0.0.0.2,se1,wit"),
        ("moria#S:el1,is1,wit", "moria", "el1,is1,sa0.0.0.2,wit"),
        ("hollin:wit/nurn:sa0.0.0.7", "hollin", "sa0.0.0.1,wit"),
    ],
)
def test_the_black_captain_recruits_two_nazgul_where_he_stands(board, region, after):
    play = played("the-black-captain-commands", board)
    assert play.shadow.choices == ["recruit", "fly", "neither"]
    play.shadow.chooses("recruit")

    assert play.at(region) == after


def test_the_black_captain_may_fly_and_then_march_with_one_army():
    play = played("the-black-captain-commands", "bree:no1,wit/moria:sa2/nurn:sa1.0.0.1")
    assert play.shadow.choices == ["fly", "neither"]
    play.shadow.chooses("fly", "bree", "moria", "done", "move")
    assert play.shadow.choices == ["moria"]
    play.shadow.sends("moria", "hollin", ["sauron-regular", "witch-king"])

    assert play.at("hollin") == "sa1,wit" and is_over(play)
