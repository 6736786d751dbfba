"""The Events that heal, corrupt or move the Fellowship, draw Hunt tiles, or change the Hunt Pool."""

import pytest

from tests.rules.wotr.cards.dealing import IN_MORDOR, drawn, is_over, on_table, option, played, politics
from tests.rules.wotr.play import position

HOLLIN, SEEN = "hollin,p0,c4,h", "hollin,p0,c4,r"
SEEN_IN_MORDOR = "morannon,m1,p0,c4,r"
PROBES = ("orc-patrol", "isildurs-bane", "foul-thing-from-the-deep", "the-breaking-of-the-fellowship")
STANDARD = "eye-1,eye-2,eye-3,eye-4,3-1,3-2,3-3,2-1,2-2,2r,1-1,1-2,1r-1,1r-2,0r-1,0r-2"


def all_drawn_but(*tiles):
    return "d:" + ",".join(tile for tile in STANDARD.split(",") if tile not in tiles)


@pytest.mark.parametrize(
    ("card", "rolls", "corruption", "step", "hidden"),
    [
        ("elven-cloaks", [], 4, 2, True),
        ("elven-rope", [], 4, 2, True),
        ("phial-of-galadriel", [], 2, 2, True),
        ("smeagol-helps-nice-master", [], 3, 2, True),
        ("shelobs-lair", [5], 9, 1, True),
        ("the-ring-is-mine", [], 6, 1, False),
        ("on-on-they-went", [], 7, 1, True),
        ("give-it-to-uss", [], 5, 1, False),
    ],
)
def test_a_special_tile_waits_for_mordor_or_joins_the_pool_there(card, rolls, corruption, step, hidden):
    outside = played(card).view.hunt
    assert (outside.for_mordor, len(outside.pool)) == ((card,), 16)

    play = played(card, fellowship=IN_MORDOR, dice="CCM/+?+?CAM", rolls=rolls, picks=[card])
    if play.asked == "shadow action":
        play.shadow.does("skip")
    play.free.does("fellowship")
    if play.asked == "free hunt-damage":
        play.free.chooses("corruption")

    party = play.fellowship
    assert (party.corruption, party.mordor_step, party.hidden) == (corruption, step, hidden)


@pytest.mark.parametrize(
    ("card", "companions", "rolls", "before", "after"),
    [
        ("athelas", "gtg,str", [4, 5, 6], 4, 2),
        ("athelas", "str,gtg", [2, 3, 4], 4, 2),
        ("athelas", "str", [6, 6, 6], 1, 0),
        ("bilbos-song", "mer", [], 4, 3),
        ("bilbos-song", "", [], 4, 2),
        ("there-is-another-way", "mer", [], 4, 3),
        ("candles-of-corpses", "mer", [3, 4, 5], 4, 6),
        ("candles-of-corpses", "", [4, 5, 6], 4, 5),
        ("morgul-wound", "str", [], 3, 5),
        ("morgul-wound", "str", [], 4, 5),
        ("lure-of-the-ring", "", [], 4, 5),
        ("the-breaking-of-the-fellowship", "", [], 4, 5),
    ],
)
def test_corruption_changes_with_no_tile_and_no_question(card, companions, rolls, before, after):
    play = played(card, fellowship=f"hollin,p0,c{before},r", companions=companions, rolls=rolls)

    assert (play.fellowship.corruption, play.view.hunt.drawn) == (after, ())
    assert is_over(play)


def test_plain_corruption_ignores_the_horn_and_can_win_the_game():
    play = played("morgul-wound", fellowship="hollin,p0,c11,r", table=["horn-of-gondor"])

    assert play.view.result.winners == ("shadow",)


def test_there_is_another_way_lets_gollum_hide_a_revealed_fellowship():
    play = played("there-is-another-way", fellowship=SEEN_IN_MORDOR, companions="")
    assert play.free.choices == ["hide", "none"]
    play.free.chooses("hide")

    party = play.fellowship
    assert (party.corruption, party.hidden, party.moved_or_hid, party.mordor_step) == (3, True, True, 1)
    assert is_over(play)


def test_there_is_another_way_moves_with_a_hunt_and_keeps_the_die_out_of_the_box():
    play = played("there-is-another-way", fellowship=HOLLIN, companions="", dice="CM/+?+?CA", rolls=[1, 5])
    assert play.free.choices == ["move", "none"]
    play.free.chooses("move")

    assert (play.fellowship.progress, play.view.players["free"].hunting) == (1, 0)
    assert is_over(play)


def test_there_is_another_way_climbs_in_mordor():
    play = played("there-is-another-way", fellowship=IN_MORDOR, companions="", picks=["0r"])
    play.free.chooses("move")

    assert (play.fellowship.mordor_step, play.fellowship.moved_or_hid) == (2, True)


@pytest.mark.parametrize(
    ("board", "region", "dice", "left", "corruption"),
    [
        ("-", "hollin", "CCCM/CA", ("character", "muster", "will"), 4),
        ("-", "lorien", "CM/CA", ("muster",), 3),
        ("lorien#F:el1,sa1", "lorien", "CC/CA", ("will",), 3),
        ("lorien!S", "lorien", "CC/CA", ("will",), 4),
    ],
)
def test_mirror_of_galadriel(board, region, dice, left, corruption):
    play = played("mirror-of-galadriel", board, fellowship=f"{region},p2,c4,h", dice=dice)

    assert (play.view.players["free"].dice, play.fellowship.corruption) == (left, corruption)


def test_challenge_of_the_king_removes_the_eyes_and_nothing_reacts():
    play = played(
        "challenge-of-the-king",
        "edoras:ro1,str",
        picks=["eye", "2r", "eye"],
        table=["wizards-staff", "mithril-coat-and-sting"],
    )

    hunt = play.view.hunt
    assert (hunt.removed, hunt.drawn, len(hunt.pool)) == (("eye", "eye"), (), 14)
    assert (play.at("edoras"), play.fellowship.corruption, play.fellowship.hidden) == ("ro1,str", 0, True)
    assert is_over(play)


@pytest.mark.parametrize("heir", ["str", "ara"])
def test_challenge_of_the_king_kills_him_on_three_eyes_the_red_one_included(heir):
    eyes = ["eye", "the-ring-is-mine", "eye"]
    play = played(
        "challenge-of-the-king",
        f"edoras:ro1,{heir}",
        fellowship=IN_MORDOR,
        tiles="p:the-ring-is-mine",
        picks=eyes,
    )

    assert (play.at("edoras"), len(play.view.hunt.pool), play.view.hunt.removed) == ("ro1", 17, ())
    assert "All three are Eyes" in play.log


def test_challenge_of_the_king_refills_a_pool_that_runs_dry():
    play = played(
        "challenge-of-the-king", "edoras:ro1,str", tiles=all_drawn_but("2r"), picks=["2r", "eye", "3"]
    )

    assert (play.view.hunt.removed, len(play.view.hunt.pool)) == (("eye",), 15)


def test_a_removed_eye_does_not_return_on_entering_mordor():
    play = position(phase="F", fellowship="morannon,p0,c0,h", tiles="d:eye-1;x:eye-2")
    play.free.chooses("enter-mordor")

    assert play.view.hunt.pool.count("eye") == 3


@pytest.mark.parametrize("card", PROBES)
@pytest.mark.parametrize("tile", ["eye", "the-ring-is-mine", "phial-of-galadriel"])
def test_an_eye_or_a_blue_tile_drawn_for_a_card_does_nothing(card, tile):
    fellowship = SEEN_IN_MORDOR if card == PROBES[-1] else IN_MORDOR
    play = played(card, fellowship=fellowship, tiles="p:phial-of-galadriel,the-ring-is-mine", picks=[tile])

    party = play.fellowship
    assert (party.corruption, party.hidden, len(party.companions)) == (4, card != PROBES[-1], 7)
    assert play.view.hunt.drawn == (tile,) and is_over(play)


@pytest.mark.parametrize("card", PROBES)
def test_the_staff_and_the_coat_work_on_a_cards_draw(card):
    table = ["wizards-staff", "mithril-coat-and-sting"]
    staff = played(card, fellowship=SEEN, table=table)
    staff.free.chooses("wizards-staff")
    assert staff.view.hunt.drawn == () and is_over(staff)

    coat = played(card, fellowship=SEEN, table=table, picks=["3", "eye"])
    coat.free.chooses("draw", "mithril-coat-and-sting")
    assert (coat.view.hunt.drawn, coat.fellowship.corruption) == (("eye",), 4) and is_over(coat)


def test_orc_patrol_is_hunt_damage_with_its_reveal():
    play = played("orc-patrol", fellowship=HOLLIN, table=["horn-of-gondor"], picks=["2r"])
    assert play.free.choices == ["horn-of-gondor", "guide", "random", "corruption"]
    play.free.chooses("corruption")

    assert (play.fellowship.corruption, play.fellowship.hidden) == (6, False)


def test_orc_patrol_refills_the_pool_that_it_empties():
    play = played("orc-patrol", fellowship=HOLLIN, tiles=all_drawn_but("eye-1"))

    assert len(play.view.hunt.pool) == 16


def test_nothing_reduces_isildurs_bane():
    play = played("isildurs-bane", fellowship=HOLLIN, table=["horn-of-gondor"], picks=["3"])

    assert (play.fellowship.corruption, on_table(play)) == (7, ["horn-of-gondor"])
    assert is_over(play)


@pytest.mark.parametrize(("companions", "hidden"), [("mer", False), ("", True)])
def test_isildurs_bane_reveals_unless_gollum_guides(companions, hidden):
    play = played("isildurs-bane", fellowship=HOLLIN, companions=companions, picks=["2r"])

    assert (play.fellowship.corruption, play.fellowship.hidden) == (6, hidden)
    assert is_over(play)


def test_a_stronghold_tile_after_isildurs_bane_is_an_ordinary_one():
    play = played("isildurs-bane", fellowship="moria,p0,c0,h", picks=["1r", "3"])

    assert play.fellowship.corruption == 1 and "guide" in play.free.choices


def test_a_red_tile_drawn_for_a_card_is_live_and_moves_nobody():
    play = played(
        "isildurs-bane", fellowship=IN_MORDOR, tiles="p:shelobs-lair", picks=["shelobs-lair"], rolls=[6]
    )

    assert (play.fellowship.corruption, play.fellowship.mordor_step) == (10, 1)


@pytest.mark.parametrize(("answer", "dead"), [("axe-and-bow", ()), ("random", ("boromir",))])
def test_foul_thing_costs_a_random_companion_unless_the_damage_is_prevented(answer, dead):
    play = played(
        "foul-thing-from-the-deep",
        fellowship=HOLLIN,
        companions="str,bor,gim",
        table=["axe-and-bow"],
        picks=["1", "boromir"],
    )
    assert play.free.choices == ["axe-and-bow", "random"]
    play.free.chooses(answer)

    assert (set(play.view.eliminated) & {"strider", "boromir", "gimli"}, play.fellowship.corruption) == (
        set(dead),
        4,
    )
    assert is_over(play)


def test_foul_thing_leaves_the_excess_as_corruption_and_fires_worn_with_sorrow():
    play = played(
        "foul-thing-from-the-deep",
        fellowship=HOLLIN,
        companions="str,bor",
        table=["worn-with-sorrow-and-toil"],
        free_hand=["athelas"],
        picks=["3", "boromir"],
    )
    play.shadow.chooses("hand")

    assert (play.fellowship.corruption, drawn(play.free)) == (5, (0, 0))


def test_foul_thing_lets_a_hobbit_guide_leave_first():
    play = played("foul-thing-from-the-deep", fellowship=HOLLIN, companions="mer,per", picks=["1"])
    assert play.free.choices == ["hobbit", "random"]
    play.free.chooses("hobbit", "hollin")

    assert (play.fellowship.companions, play.fellowship.corruption) == (("peregrin",), 4)


def test_the_breaking_leaves_two_companions_in_hollin():
    table = ["worn-with-sorrow-and-toil", "axe-and-bow"]
    play = played(
        "the-breaking-of-the-fellowship", fellowship=SEEN, table=table, free_hand=["athelas"], picks=["2"]
    )
    assert "exactly 2" in play.free.is_refused(["peregrin"])
    play.free.chooses(["gandalf-grey", "peregrin"])

    assert (play.at("hollin"), play.fellowship.corruption, play.fellowship.guide) == ("gtg,per", 4, "strider")
    assert is_over(play)


def test_the_breaking_takes_all_who_are_left_and_they_can_activate_a_nation():
    play = played(
        "the-breaking-of-the-fellowship",
        fellowship="dale,p0,c4,r",
        companions="gim,mer",
        politics=politics(north="3"),
        picks=["3"],
    )

    assert (play.at("dale"), play.fellowship.guide, play.standing("north")) == ("gim,mer", "gollum", "3a")


def test_the_breaking_kills_in_mordor_and_rolls_for_shelob():
    play = played(
        "the-breaking-of-the-fellowship",
        fellowship=SEEN_IN_MORDOR,
        tiles="p:shelobs-lair",
        picks=["shelobs-lair"],
        rolls=[1],
    )
    assert "eliminated" in play.free.prompt.text
    play.free.chooses(["meriadoc"])

    assert (play.view.eliminated, play.at("morannon")) == (("meriadoc",), "")


@pytest.mark.parametrize(
    ("victim", "answer", "corruption", "dead"),
    [("strider", "corruption", 7, ()), ("gimli", "corruption", 6, ()), ("strider", "lose", 4, ("strider",))],
)
def test_lure_of_the_ring_costs_the_companion_or_his_level(victim, answer, corruption, dead):
    table = ["worn-with-sorrow-and-toil", "horn-of-gondor"]
    play = played("lure-of-the-ring", fellowship=SEEN, table=table, picks=[victim])
    play.free.chooses(answer)

    assert (play.fellowship.corruption, play.view.eliminated) == (corruption, dead)
    assert is_over(play)


def test_a_lured_hobbit_is_taken_alive_except_in_mordor():
    play = played("lure-of-the-ring", fellowship=SEEN, companions="str,mer", picks=["meriadoc"])
    assert "alive" in option(play.free, "lose").note
    play.free.chooses("lose", "trollshaws")
    assert play.at("trollshaws") == "mer"

    play = played("lure-of-the-ring", fellowship=SEEN_IN_MORDOR, companions="str,mer", picks=["meriadoc"])
    assert not option(play.free, "lose").note
    play.free.chooses("lose")
    assert "meriadoc" in play.view.eliminated


def test_nazgul_search_reveals_even_gollum_with_an_ordinary_reveal():
    play = played("nazgul-search", "nurn:wit,mou", fellowship="hollin,p1,c0,h", companions="", picks=["eye"])
    assert play.shadow.choices == ["nurn", "done"]
    play.shadow.chooses("nurn", "hollin")
    assert (play.fellowship.hidden, play.view.hunt.drawn) == (False, ())
    play.free.chooses("moria")

    assert (play.fellowship.progress, play.view.hunt.drawn, play.at("nurn")) == (0, ("eye",), "mou")


@pytest.mark.parametrize(("region", "hidden"), [("hollin", False), ("moria", True)])
def test_nazgul_search_needs_only_a_nazgul_who_is_there_in_the_end(region, hidden):
    play = played("nazgul-search", f"{region}:sa0.0.0.1", fellowship="hollin,p1,c0,h")
    play.shadow.chooses("done")

    assert play.fellowship.hidden == hidden


@pytest.mark.parametrize("destination", ["lorien", "moria"])
def test_cruel_weather_only_moves_the_figure(destination):
    table = ["balrog-of-moria", "flocks-of-crebain"]
    play = played(
        "cruel-weather", fellowship="dimrill-dale,p2,c4,h", table=table, politics=politics(elves="3")
    )
    assert len(play.shadow.choices) == 6
    play.shadow.chooses(destination)

    party = play.fellowship
    assert (party.region, party.progress, party.hidden, party.corruption) == (destination, 2, True, 4)
    assert (on_table(play), play.standing("elves")) == (table, "3") and is_over(play)


def strike(dice="+CM/+?+?+?CA", **parts):
    play = played("the-nazgul-strike", "nurn:sa0.0.0.1", fellowship="hollin,p2,c0,h", dice=dice, **parts)
    play.shadow.chooses("nurn", "hollin")
    return play


def test_the_nazgul_strike_makes_a_full_hunt_roll():
    play = strike(rolls=[5, 4, 1, 5], picks=["eye"])
    play.shadow.chooses("hunt")
    assert (play.fellowship.progress, play.chance.dice) == (2, [])
    play.free.chooses("corruption")

    assert (play.fellowship.corruption, play.view.players["free"].hunting) == (2, 1)


def test_the_nazgul_strike_may_use_the_crebain():
    play = strike(table=["flocks-of-crebain"], rolls=[4, 3, 3, 3], picks=["3"])
    play.shadow.chooses("hunt", "flocks-of-crebain")

    assert play.asked == "free hunt-damage"


def test_the_nazgul_strike_may_instead_discard_a_character_card_from_the_table():
    play = strike(table=["axe-and-bow", "horn-of-gondor", "a-power-too-great"])
    assert play.shadow.choices == ["hunt", "axe-and-bow", "horn-of-gondor", "none"]
    play.shadow.chooses("horn-of-gondor")

    assert on_table(play) == ["a-power-too-great", "axe-and-bow"] and is_over(play)


def test_the_nazgul_strike_warns_of_an_empty_hunt_box():
    assert option(strike(dice="M/CA").shadow, "hunt").warning
    assert not option(strike().shadow, "hunt").warning


def test_the_nazgul_strike_needs_a_nazgul_on_the_fellowship():
    play = played("the-nazgul-strike", "nurn:sa0.0.0.1", fellowship="hollin,p2,c0,h")
    play.shadow.chooses("nurn", "moria")

    assert is_over(play)
