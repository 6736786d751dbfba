"""The Events that recruit or upgrade."""

import pytest

from tests.rules.wotr.cards.dealing import AT_PEACE, answers, drawn, is_over, option, played, politics

UNIT_AND_LEADER = [
    ("guards-of-the-citadel", "minas-tirith", "go"),
    ("grimbeorn-the-old-son-of-beorn", "carrock", "no"),
    ("imrahil-of-dol-amroth", "dol-amroth", "go"),
    ("dain-ironfoots-guard", "erebor", "dw"),
    ("the-red-arrow", "edoras", "ro"),
    ("riders-of-theoden", "edoras", "ro"),
]
UNIT_AND_CARD = [
    ("celeborns-galadhrim", "lorien"),
    ("kindred-of-glorfindel", "rivendell"),
    ("thranduils-archers", "woodland-realm"),
]


@pytest.mark.parametrize(("card", "region", "nation"), UNIT_AND_LEADER)
def test_a_regular_or_an_elite_comes_with_a_leader(card, region, nation):
    for pick, figures in (("1r1l", "1.0.1"), ("1e1l", "0.1.1")):
        play = played(card, politics=politics("3a"))
        assert len(play.free.choices) == 2
        play.free.chooses(f"{region}:{pick}")
        assert (play.at(region), drawn(play.free)) == (nation + figures, (0, 0))

    assert played(card, f"{region}!S").at(region) == ""


@pytest.mark.parametrize(("card", "region"), UNIT_AND_CARD)
def test_an_elf_comes_with_a_strategy_card_even_under_siege(card, region):
    for pick, figures in (("1r", "el2"), ("1e", "el1.1")):
        play = played(card, f"{region}#F:el1,sa1", politics=AT_PEACE)
        play.free.chooses(f"{region}:{pick}")
        assert (play.at(region), drawn(play.free)) == (f"{figures},sa1", (0, 1))


@pytest.mark.parametrize(
    ("card", "board", "recruited"),
    [
        ("king-brands-men", "-", {"dale": "no2"}),
        ("return-of-the-witch-king", "nurn:sa0.0.0.1,wit", {"angmar": "sa2.1,wit", "nurn": "sa0.0.0.1"}),
        ("return-of-the-witch-king", "moria#S:el1,sa1,wit", {"angmar": "sa2.1,wit", "moria": "el1,sa1"}),
        ("return-of-the-witch-king", "angmar!F/nurn:wit", {"angmar": "wit"}),
        ("return-of-the-witch-king", "angmar:wit", {"angmar": "sa2.1,wit"}),
        ("the-king-is-revealed", "dale:ara", {"minas-morgul": "sa5.0.0.1"}),
        ("orcs-multiplying-again", "-", {"dol-guldur": "sa3", "mount-gundabad": "sa3"}),
        ("orcs-multiplying-again", "dol-guldur#S:el1,sa1", {"dol-guldur": "el1,sa4"}),
        (
            "orcs-multiplying-again",
            "dol-guldur!F#F:el1,sa1",
            {"dol-guldur": "el1,sa1", "mount-gundabad": "sa3"},
        ),
        (
            "monsters-roused",
            "-",
            {"angmar": "sa1", "ettenmoors": "sa1", "weather-hills": "sa1", "trollshaws": "sa0.1"},
        ),
        (
            "monsters-roused",
            "ettenmoors:no1/trollshaws:leg",
            {"ettenmoors": "no1", "trollshaws": "sa0.1,leg"},
        ),
        ("musterings-of-long-planned-war", "-", {"gorgoroth": "se5", "nurn": "sa5"}),
    ],
)
def test_fixed_recruits_arrive_unasked(card, board, recruited):
    play = played(card, board)

    assert {region: play.at(region) for region in recruited} == recruited
    assert is_over(play)


def test_king_brands_men_draws_a_card_and_the_log_says_why():
    play = played("king-brands-men")

    assert drawn(play.free) == (0, 1)
    (draw,) = (event for event in play.events if event.kind == "draw")
    assert draw.is_for("shadow") and "Strategy" in draw.text and draw.cause == "King Brand's Men"


def test_swords_in_eriador_picks_each_unit_separately():
    play = played("swords-in-eriador", politics=AT_PEACE)
    play.free.chooses("the-shire:1e", "ered-luin:1r")

    assert (play.at("the-shire"), play.at("ered-luin"), drawn(play.free)) == ("no0.1", "dw1", (0, 1))


def test_a_full_garrison_takes_both_figures_and_returns_a_unit():
    play = played("imrahil-of-dol-amroth", "dol-amroth#F:go5,se3", politics=politics(gondor="1a"))
    assert "over its limit" in option(play.free, "dol-amroth:1e1l").warning
    play.free.chooses("dol-amroth:1e1l")
    assert answers(play.free) == [["gondor-regular"], ["gondor-elite"]]
    play.free.chooses(["gondor-regular"])

    assert play.at("dol-amroth") == "go4.1.1,se3"
    assert (play.view.reinforcements["gondor-regular"], play.view.casualties) == (11, ())


@pytest.mark.parametrize("lorien", ["lorien!S", "lorien!S#S:el1,sa1"])
def test_a_lost_stronghold_recruits_nothing_but_the_card_is_drawn(lorien):
    play = played("celeborns-galadhrim", lorien)

    assert (play.at("lorien"), drawn(play.free)) == (lorien.partition(":")[2], (0, 1))


def test_scarce_figures_are_all_placed_as_the_owner_shares_them():
    full = "nurn:sa10/gorgoroth:sa10/morannon:sa10/barad-dur:sa4"
    play = played("orcs-multiplying-again", full)

    assert set(play.shadow.choices) == {
        "dol-guldur:2r",
        "dol-guldur:1r+mount-gundabad:1r",
        "mount-gundabad:2r",
    }


@pytest.mark.parametrize(("before", "after"), [("1", "1"), ("3", "2"), ("1a", "0a")])
def test_the_red_arrow_advances_rohan_without_activating_it(before, after):
    play = played("the-red-arrow", politics=politics(rohan=before))
    play.free.chooses("edoras:1r1l")

    assert (play.standing("rohan"), play.at("edoras")) == (after, "ro1.0.1")


@pytest.mark.parametrize(
    ("board", "casualties", "after"),
    [("-", "no10.5", ""), ("carrock:el1", "no10.5", "el1,no0.0.1"), ("-", "no10.0.4", "no0.1")],
)
def test_a_leader_comes_only_if_there_is_one_and_he_has_a_unit(board, casualties, after):
    assert played("grimbeorn-the-old-son-of-beorn", board, casualties=casualties).at("carrock") == after


def test_a_draw_over_the_hand_limit_is_discarded_at_once():
    others = ["athelas", "bilbos-song", "elven-rope", "elven-cloaks", "phial-of-galadriel"]
    play = played("the-grey-company", "bree:no0.1,str", also=others)

    assert play.asked == "free discard"
    play.free.chooses(["athelas"])
    assert drawn(play.free) == (4, 2)


@pytest.mark.parametrize(
    ("board", "after"),
    [
        ("erech:bor", "go0.1,bor"),
        ("minas-tirith#F:go1,sa1,bor", "go1.1,sa1,bor"),
        ("minas-tirith!S#S:go1,sa1,bor", "go1.1,sa1,bor"),
    ],
)
def test_house_of_the_stewards_recruits_where_boromir_stands(board, after):
    region = "erech" if "erech" in board else "minas-tirith"
    play = played("house-of-the-stewards", board)
    assert set(play.free.choices) == {f"{region}:1e", f"{region}:1r"}
    play.free.chooses(f"{region}:1e")

    assert (play.at(region), drawn(play.free)) == (after, (0, 2))


@pytest.mark.parametrize(("board", "after"), [("lamedon!S:bor", "bor"), ("lamedon!S:sa1,bor", "sa1,bor")])
def test_house_of_the_stewards_draws_even_with_no_recruit(board, after):
    play = played("house-of-the-stewards", board)

    assert (play.at("lamedon"), drawn(play.free)) == (after, (0, 2))


def test_the_grey_company_swaps_the_chosen_regular_into_the_casualties():
    play = played("the-grey-company", "bree:el1,no1,str")
    assert play.free.choices == ["elves-regular:bree", "north-regular:bree"]
    play.free.chooses("north-regular:bree")

    assert (play.at("bree"), play.view.casualties) == ("el1,no0.1,str", ("north-regular",))
    assert drawn(play.free) == (0, 2)


def test_the_grey_company_never_empties_a_garrison():
    play = played("the-grey-company", "minas-tirith#F:go1.0.1,sa5,ara")

    assert (play.at("minas-tirith"), play.view.captured) == ("go0.1.1,sa5,ara", frozenset())


def test_the_grey_company_loses_nothing_when_no_elite_is_left():
    play = played("the-grey-company", "bree:no1,str", casualties="no0.5")

    assert (play.at("bree"), drawn(play.free)) == ("no1,str", (0, 2))


def test_cirdans_ships_reach_any_army_on_the_coast():
    board = "dol-amroth#F:go1,se1/umbar#S:go1,se1/arnor:no1/north-rhun!F:dw1/bree:no1/andrast:leg"
    play = played("cirdans-ships", board)
    assert play.free.choices == ["arnor", "dol-amroth", "umbar"]
    play.free.chooses("dol-amroth")
    assert set(play.free.choices) == {"dol-amroth:2r", "dol-amroth:1r1e", "dol-amroth:2e"}
    play.free.chooses("dol-amroth:1r1e")

    assert play.at("dol-amroth") == "el1.1,go1,se1"


def test_riders_of_theoden_gather_in_edoras_or_to_a_companion_in_rohan():
    play = played("riders-of-theoden", "eastemnet:mer/helms-deep#F:ro1,is1,gim/folde:ro1/fangorn:per")
    assert play.free.choices == ["eastemnet", "edoras", "helms-deep"]
    play.free.chooses("helms-deep", "helms-deep:1r1l")

    assert play.at("helms-deep") == "ro2.0.1,is1,gim"


@pytest.mark.parametrize(
    ("board", "regions"),
    [
        ("-", ["edoras", "folde", "helms-deep", "westemnet"]),
        ("helms-deep#F:ro1,is1/folde!S", ["edoras", "westemnet"]),
        ("helms-deep!S#S:ro1,is1/folde!S", ["edoras", "helms-deep", "westemnet"]),
    ],
)
def test_eomer_needs_a_free_region(board, regions):
    play = played("eomer-son-of-eomund", board)
    assert play.free.choices == regions
    play.free.chooses("westemnet", "westemnet:1e1l")

    assert play.at("westemnet") == "ro0.1.1"


@pytest.mark.parametrize(
    ("card", "regular", "elite"), [("half-orcs-and-goblin-men", "is1", "is0.1"), ("olog-hai", "sa1", "sa0.1")]
)
def test_one_unit_joins_any_shadow_army(card, regular, elite):
    board = "umbar#S:go1,se1/erebor#F:dw1,se1/hollin:se1/nurn:wit"
    for region, pick, after in (("umbar", "1r", f"go1,{regular},se1"), ("erebor", "1e", f"dw1,{elite},se1")):
        play = played(card, board)
        assert play.shadow.choices == ["erebor", "hollin", "umbar"]
        play.shadow.chooses(region, f"{region}:{pick}")
        assert play.at(region) == after


@pytest.mark.parametrize(
    ("second", "after"), [("moria", ("el1,sa0.2", "sa1")), ("nurn", ("el1,sa1.1", "sa0.1"))]
)
def test_hill_trolls_upgrade_two_regulars_together_or_apart(second, after):
    play = played("hill-trolls", "moria#S:el1,sa2/nurn:sa1/umbar:se2")
    assert play.shadow.choices == ["sauron-regular:moria", "sauron-regular:nurn"]
    play.shadow.chooses("sauron-regular:moria", f"sauron-regular:{second}")

    assert (play.at("moria"), play.at("nurn")) == after
    assert play.view.reinforcements["sauron-regular"] == 35 and is_over(play)


@pytest.mark.parametrize(("before", "after"), [("sa3.5", "sa2.6"), ("sa1", "sa0.1")])
def test_hill_trolls_upgrade_fewer_when_figures_run_short(before, after):
    assert played("hill-trolls", f"nurn:{before}").at("nurn") == after


def test_a_new_power_is_rising_picks_the_two_units_in_orthanc():
    play = played("a-new-power-is-rising", "orthanc#S:ro1,is1,sar")
    dunlands = "north-dunland:2r+south-dunland:2r"
    assert set(play.shadow.choices) == {f"{dunlands}+orthanc:{pick}" for pick in ("2r", "1r1e", "2e")}
    play.shadow.chooses(f"{dunlands}+orthanc:1r1e")

    assert [play.at(r) for r in ("north-dunland", "south-dunland", "orthanc")] == [
        "is2",
        "is2",
        "ro1,is2.1,sar",
    ]


@pytest.mark.parametrize(
    ("card", "board", "nation", "regions"),
    [
        (
            "many-kings-to-the-service-of-mordor",
            "-",
            "se",
            "far-harad near-harad north-rhun south-rhun umbar",
        ),
        (
            "pits-of-mordor",
            "lorien!S",
            "sa",
            "barad-dur dol-guldur minas-morgul morannon moria mount-gundabad",
        ),
        (
            "pits-of-mordor",
            "moria!F#F:el1,sa1/morannon!F",
            "sa",
            "barad-dur dol-guldur minas-morgul mount-gundabad",
        ),
    ],
)
def test_two_regulars_go_to_each_of_three_different_settlements(card, board, nation, regions):
    play, regions = played(card, board), regions.split()
    assert sorted(item.id for item in play.shadow.prompt.items) == regions
    assert play.shadow.is_refused(regions[:2])
    assert "MUS-6" in play.shadow.is_refused([regions[0], *regions[:2]])
    play.shadow.chooses(regions[:3])

    assert [play.at(region) for region in regions[:4]] == [f"{nation}2"] * 3 + [""]


def test_many_kings_use_all_the_settlements_when_fewer_than_three_are_left():
    play = played(
        "many-kings-to-the-service-of-mordor", "umbar#S:go1,se1/near-harad!F/north-rhun!F/south-rhun!F"
    )

    assert (play.at("umbar"), play.at("far-harad")) == ("go1,se3", "se2")


def test_shadows_on_the_misty_mountains_pick_a_region_and_two_units():
    play = played("shadows-on-the-misty-mountains", politics=AT_PEACE)
    assert play.shadow.choices == ["moria", "mount-gram"]
    play.shadow.chooses("mount-gram")
    assert set(play.shadow.choices) == {f"mount-gram:{units}1n" for units in ("2r", "1r1e", "2e")}
    play.shadow.chooses("mount-gram:2e1n")
    assert play.at("mount-gram") == "sa0.2.0.1"

    besieging = played("shadows-on-the-misty-mountains", "moria!F#F:el1,sa1")
    assert all(choice.startswith("mount-gram:") for choice in besieging.shadow.choices)


def test_horde_from_the_east_needs_a_free_region_on_the_edge():
    assert played("horde-from-the-east").shadow.choices == ["east-rhun", "far-harad", "khand", "south-rhun"]
    play = played("horde-from-the-east", "east-rhun:dw1/south-rhun!F")
    assert play.shadow.choices == ["far-harad", "khand"]
    play.shadow.chooses("khand")

    assert play.at("khand") == "se5"


def test_picking_a_place_that_would_be_overstacked_is_warned_of():
    horde = played("horde-from-the-east", "khand:se6/far-harad:se5").shadow
    assert option(horde, "khand").warning and not option(horde, "far-harad").warning

    pits = played("pits-of-mordor", "moria:sa9/morannon:sa8").shadow.prompt
    assert "Moria" in pits.warn(("moria", "morannon", "barad-dur"))
    assert not pits.warn(("dol-guldur", "morannon", "barad-dur"))

    rage = played("rage-of-the-dunlendings", "moria:sa9/hollin:sa8/north-dunland:is1").shadow
    assert option(rage, "moria").warning and not option(rage, "hollin").warning
    rage.chooses("hollin")
    assert option(rage, "isengard-regular:north-dunland").warning


def test_rage_of_the_dunlendings_brings_up_to_four_isengard_units():
    play = played("rage-of-the-dunlendings", "north-dunland:is2.1,sa1.0.0.1/south-dunland:is3")
    nine = "cardolan enedwaith gap-of-rohan hollin moria north-dunland south-downs south-dunland tharbad"
    assert play.shadow.choices == nine.split()
    play.shadow.chooses("hollin")
    north, elite, south = (
        "isengard-regular:north-dunland",
        "isengard-elite:north-dunland",
        "isengard-regular:south-dunland",
    )
    assert play.shadow.choices == [north, elite, south, "none"]
    play.shadow.chooses(north, elite, south, south)

    assert (play.at("hollin"), play.at("north-dunland"), play.at("south-dunland")) == (
        "is5.1",
        "is1,sa1.0.0.1",
        "is1",
    )
    assert is_over(play)


def test_rage_of_the_dunlendings_needs_a_free_region_and_a_regular():
    play = played("rage-of-the-dunlendings", "moria#S:el1,sa1/hollin:el1/north-dunland:is1")
    assert {"moria", "hollin"}.isdisjoint(play.shadow.choices)
    play.shadow.chooses("tharbad", "none")
    assert (play.at("tharbad"), play.at("north-dunland")) == ("is2", "is1")

    assert is_over(played("rage-of-the-dunlendings", "north-dunland:is6/south-dunland:is6"))
