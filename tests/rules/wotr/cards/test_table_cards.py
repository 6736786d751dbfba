"""The Events that stay on the table: what each does there, and how it leaves."""

import pytest

from tests.rules.wotr.cards.dealing import (
    IN_MORDOR,
    answers,
    drawn,
    engaged,
    is_over,
    on_table,
    played,
    politics,
)
from tests.rules.wotr.play import position

SARUMAN, PALANTIR, WORN = "orthanc:sar", "the-palantir-of-orthanc", "worn-with-sorrow-and-toil"
COAT, STAFF, BALROG = "mithril-coat-and-sting", "wizards-staff", "balrog-of-moria"


def hunted(card, *tiles, board="-", fellowship="hollin,p0,c0,h", also=(), rolls=(6,), **parts):
    """The card is on the table, and the Fellowship moves against one Hunt die."""
    play = position(board, table=[card, *also], fellowship=fellowship, dice="CM/+?CAM", **parts)
    play.rolls(*rolls)
    play.picks(*tiles)
    play.free.does("fellowship")
    return play


def declared(card, region, board="-", start=None, progress=0, **parts):
    play = position(board, phase="F", table=[card], fellowship=f"{start or region},p{progress},c4,h", **parts)
    play.free.chooses("declare", region)
    return play


@pytest.mark.parametrize(
    "card",
    [
        *(COAT, STAFF, "axe-and-bow", "horn-of-gondor", "the-last-battle", "a-power-too-great"),
        *("the-power-of-tom-bombadil", WORN, "flocks-of-crebain", BALROG, PALANTIR, "wormtongue"),
        *("denethors-folly", "threats-and-promises"),
    ],
)
def test_a_table_card_stays_out_once_played(card):
    board = f"{SARUMAN}/osgiliath:go1,ara/minas-tirith#F:go1,sa1"
    play = played(card, board, politics=politics(rohan="3"))

    assert on_table(play) == [card] and is_over(play)


def test_the_coat_trades_a_tile_and_the_horn_can_follow_but_not_the_staff():
    play = hunted(COAT, "3", "2", also=[STAFF, "horn-of-gondor"])
    play.free.chooses("draw", COAT, "horn-of-gondor", "corruption")

    assert (play.fellowship.corruption, play.view.hunt.drawn, on_table(play)) == (1, ("2",), [STAFF])
    assert play.view.hunt.pool.count("3") == 3


def test_the_coat_may_be_kept():
    play = hunted(COAT, "1")
    play.free.chooses("keep", "corruption")

    assert (play.fellowship.corruption, on_table(play)) == (1, [COAT])


def test_the_coats_first_tile_stays_out_until_the_action_ends():
    play = hunted(COAT, "2r", "0r", "3", fellowship="moria,p0,c0,h")
    play.free.chooses(COAT)
    play.free.chooses("hollin")
    assert "2r" not in play.view.hunt.pool + play.view.hunt.drawn
    play.free.chooses("corruption")

    assert "2r" in play.view.hunt.pool


def test_the_coat_is_decided_before_shelobs_die():
    play = hunted(COAT, "shelobs-lair", "0r", fellowship=IN_MORDOR, tiles="p:shelobs-lair", rolls=())
    play.free.chooses(COAT)

    assert play.fellowship.mordor_step == 2 and "shelobs-lair" in play.view.hunt.pool


@pytest.mark.parametrize("card", ["axe-and-bow", "horn-of-gondor"])
def test_one_card_takes_one_from_a_tile_and_its_icon_still_applies(card):
    both = ["axe-and-bow", "horn-of-gondor"]
    play = hunted(both[0], "2r", also=both[1:])
    play.free.chooses(card)
    assert play.free.choices == ["guide", "random", "corruption"]
    play.free.chooses("corruption")

    assert (play.fellowship.corruption, play.fellowship.hidden) == (1, False)
    assert on_table(play) == [other for other in both if other != card]


@pytest.mark.parametrize(
    ("card", "leaving", "stays"),
    [
        ("axe-and-bow", ["gimli"], True),
        ("axe-and-bow", ["gimli", "legolas"], False),
        ("horn-of-gondor", ["boromir"], False),
        (STAFF, ["gandalf-grey"], False),
    ],
)
def test_a_companions_card_goes_the_moment_he_does(card, leaving, stays):
    play = position(table=[card])
    play.free.does("separate")
    play.free.chooses(leaving)

    assert (card in on_table(play)) == stays


def test_the_staff_stops_a_draw_and_is_not_offered_for_a_failed_hunt():
    play = hunted(STAFF)
    play.free.chooses(STAFF)
    assert (play.view.hunt.drawn, on_table(play)) == ((), []) and is_over(play)

    assert is_over(hunted(STAFF, rolls=[5]))


def test_the_staff_lets_the_fellowship_climb_in_mordor():
    play = hunted(STAFF, fellowship=IN_MORDOR, rolls=())
    play.free.chooses(STAFF)

    assert (play.fellowship.mordor_step, play.fellowship.corruption) == (2, 4)


def test_the_last_battle_spares_the_die_until_the_fellowship_is_revealed():
    play = position(
        "osgiliath:go1,ara", table=["the-last-battle"], dice="CCM/+?CAM", fellowship="hollin,p0,c0,h"
    )
    play.rolls(5, 6)
    play.picks("0r")
    play.free.does("fellowship")
    assert play.view.players["free"].hunting == 0
    play.shadow.does("skip")
    play.free.does("fellowship")
    play.free.chooses("hollin", "safe")

    assert (play.view.players["free"].hunting, on_table(play)) == (1, [])


def test_the_last_battle_goes_on_a_declaration_or_when_aragorn_goes_home():
    assert on_table(declared("the-last-battle", "hollin", "osgiliath:go1,ara")) == []

    play = position("osgiliath:go2,ara/dead-marshes:go1", table=["the-last-battle"])
    play.free.does("move", "muster-army")
    play.free.sends("osgiliath", "pelargir")
    assert on_table(play) == ["the-last-battle"]
    play.free.chooses("done")
    assert on_table(play) == []


WARDS = [
    ("a-power-too-great", "lorien", "dimrill-dale"),
    ("a-power-too-great", "rivendell", "trollshaws"),
    ("a-power-too-great", "grey-havens", "harlindon"),
    ("the-power-of-tom-bombadil", "old-forest", "cardolan"),
    ("the-power-of-tom-bombadil", "the-shire", "evendim"),
    ("the-power-of-tom-bombadil", "buckland", "cardolan"),
]


@pytest.mark.parametrize(("card", "nation"), [("a-power-too-great", "elves"), (WARDS[-1][0], "north")])
def test_a_ward_advances_its_nation(card, nation):
    assert played(card, politics=politics(**{nation: "3"})).standing(nation) == "2"


@pytest.mark.parametrize(("card", "region", "outside"), WARDS)
def test_a_ward_bars_moving_and_attacking(card, region, outside):
    play = position(f"{outside}:sa1", go="S", table=[card])
    play.shadow.chooses("army:move", outside)
    assert "keeps Shadow Armies out" in play.shadow.is_refused(region)

    assert "army:attack" not in position(f"{outside}:sa1/{region}:el1", go="S", table=[card]).shadow.choices


def test_a_ward_bars_assaults_retreats_and_card_marches_but_not_leaving_or_flying():
    table = ["a-power-too-great", "the-power-of-tom-bombadil"]
    besieger = position("lorien#F:el1,sa1", go="S", table=table).shadow
    assert "army:attack" not in besieger.choices and "army:move" in besieger.choices

    battle = engaged("tharbad:no1/cardolan:sa1", by="free", table=table)
    battle.free.chooses("go-on")
    assert "south-downs" in battle.shadow.choices and {"buckland", "old-forest"}.isdisjoint(
        battle.shadow.choices
    )

    assert is_over(played("the-shadow-lengthens", "cardolan:sa1/evendim:sa1", table=table))

    flight = position("nurn:wit", go="S", table=table)
    flight.shadow.chooses("character:nazgul", "the-shire")
    assert flight.at("the-shire") == "wit"


@pytest.mark.parametrize("card", ["a-power-too-great", "the-power-of-tom-bombadil"])
def test_a_ward_is_removed_for_any_die_an_army_card_and_a_character_card(card):
    poor = position(go="S", table=[card], shadow_hand=["pits-of-mordor", "orc-patrol"])
    assert "Army icon" in poor.shadow.is_refused(f"muster:remove-{card}")

    play = position(go="S", table=[card], shadow_hand=["olog-hai", "hill-trolls", "orc-patrol"])
    play.shadow.chooses(f"muster:remove-{card}")
    assert answers(play.shadow) == [["hill-trolls", "orc-patrol"], ["olog-hai", "orc-patrol"]]
    play.shadow.chooses(["olog-hai", "orc-patrol"])

    assert (on_table(play), play.shadow.view.buried) == ([], ("olog-hai", "orc-patrol"))
    assert "Olog" not in play.log


def test_worn_with_sorrow_takes_a_random_character_card_unseen():
    hand = ["athelas", "bilbos-song", "the-red-arrow"]
    play = hunted(WORN, "1", "bilbos-song", also=[COAT, "a-power-too-great"], free_hand=hand)
    play.free.chooses("keep", "guide")
    assert play.shadow.choices == ["hand", COAT, "none"]
    play.shadow.chooses("hand")

    assert play.free.view.hand == ("athelas", "the-red-arrow") and WORN in on_table(play)
    assert not any("Bilbo" in event.text for event in play.events if event.is_for("shadow"))


def test_worn_with_sorrow_fires_for_a_hobbit_casualty_but_not_for_one_who_separates():
    casualty = hunted(WORN, "1", also=[COAT], companions="mer,per")
    casualty.free.chooses("keep", "guide")
    casualty.shadow.chooses(COAT)
    assert on_table(casualty) == [WORN]

    guide = hunted(WORN, "1", also=[COAT], companions="mer,per")
    guide.free.chooses("keep", "hobbit", "hollin")
    assert is_over(guide)


@pytest.mark.parametrize("card", [WORN, "flocks-of-crebain"])
@pytest.mark.parametrize(
    ("region", "board", "stays"),
    [("dale", "-", False), ("lorien", "-", False), ("dale", "dale!S", True), ("bree", "-", True)],
)
def test_two_cards_go_when_the_fellowship_is_declared_in_a_haven(card, region, board, stays):
    assert (card in on_table(declared(card, region, board))) == stays


@pytest.mark.parametrize(
    ("answer", "rolls", "successes"),
    [
        ("flocks-of-crebain", [5], 1),
        ("flocks-of-crebain", [4, 5], 1),
        ("flocks-of-crebain", [4, 4], 0),
        ("roll", [5, 5], 0),
    ],
)
def test_flocks_of_crebain_add_one_to_the_roll_and_the_reroll(answer, rolls, successes):
    play = hunted("flocks-of-crebain", "3", board="hollin:sa1", rolls=rolls)
    play.shadow.chooses(answer)

    assert (len(play.view.hunt.drawn), play.chance.dice) == (successes, [])
    assert bool(on_table(play)) == (answer == "roll")


def test_the_balrogs_tile_comes_between_the_revealing_tile_and_morias():
    play = hunted(BALROG, "1r", "2", "3", fellowship="hollin,p1,c0,h")
    play.free.chooses("corruption", "dimrill-dale")
    assert play.fellowship.corruption == 1
    play.shadow.chooses("draw")
    play.free.chooses("corruption")
    assert play.fellowship.corruption == 3
    play.free.chooses("corruption")

    assert (play.fellowship.corruption, on_table(play)) == (6, []) and is_over(play)


@pytest.mark.parametrize(
    ("start", "progress", "end", "board", "hidden"),
    [
        ("moria", 0, "moria", "moria!F", False),
        ("moria", 1, "hollin", "-", False),
        ("hollin", 3, "lorien", "-", True),
    ],
)
def test_the_balrogs_tile_on_a_declaration_reveals_except_in_a_city_or_stronghold(
    start, progress, end, board, hidden
):
    play = declared(BALROG, end, board, start, progress)
    play.picks("0r")
    play.shadow.chooses("draw")

    assert (play.fellowship.hidden, play.view.hunt.drawn) == (hidden, ("0r",))


def test_the_balrog_may_be_kept_and_ignores_other_paths():
    play = declared(BALROG, "moria")
    play.shadow.chooses("keep")
    assert on_table(play) == [BALROG]

    assert declared(BALROG, "hollin").asked == "free fellowship-phase"


def test_the_balrog_fights_from_the_table_as_secretly_as_a_card_in_hand():
    play = engaged("moria:sa1/dimrill-dale:el3", table=[BALROG], free="daylight", rolls=[4, 4, 3])
    play.shadow.chooses(BALROG)
    assert (on_table(play), play.free.view.battle.backs) == ([BALROG], {"shadow": "character"})
    play.free.chooses("none")
    assert (on_table(play), play.at("dimrill-dale")) == ([], "el1")

    assert engaged("nurn:sa1/gorgoroth:el3", table=[BALROG]).asked == "shadow cease"


@pytest.mark.parametrize(("die", "draws"), [("character", False), ("event", True)])
def test_the_palantir_draws_after_a_later_card_paid_with_an_event_die(die, draws):
    grond = "grond-hammer-of-the-underworld"
    play = played(
        PALANTIR, f"{SARUMAN}/erebor#F:dw1,sa1,wit", also=[grond], die="event", dice="CM/CEEM", rolls=[6, 1]
    )
    assert drawn(play.shadow) == (1, 0)
    play.free.does("skip")
    play.shadow.plays(grond, die)
    play.shadow.sends("erebor", "erebor")

    assert "erebor" in play.view.captured
    assert play.asked == ("shadow draw" if draws else "free action")
    if draws:
        assert play.shadow.choices == ["character", "strategy"]


def test_the_palantir_draws_nothing_if_saruman_dies_in_that_action():
    play = played(
        "the-ringwraiths-are-abroad",
        "orthanc:is1.0,sa0.0.0.1,sar/fords-of-isen:ro1",
        table=[PALANTIR],
        die="event",
        rolls=[1, 6, 1],
    )
    play.shadow.chooses("done", "attack")
    play.shadow.sends("orthanc", "fords-of-isen")

    assert (on_table(play), drawn(play.shadow)) == ([], (0, 0)) and is_over(play)


@pytest.mark.parametrize(("die", "rings"), [("will", (3, 0)), ("muster", (2, 1))])
def test_the_palantir_is_removed_for_a_will_of_the_west_or_a_die_and_a_ring(die, rings):
    play = position(SARUMAN, table=[PALANTIR])
    play.free.chooses(f"{die}:remove-{PALANTIR}")

    free, shadow = play.view.players["free"], play.view.players["shadow"]
    assert (on_table(play), (free.rings, shadow.rings), free.ring_used) == ([], rings, die != "will")


@pytest.mark.parametrize("rings", ["0/3", "2*/1"])
def test_the_palantir_needs_a_ring_that_can_be_used(rings):
    assert "Ring" in position(SARUMAN, table=[PALANTIR], rings=rings).free.is_refused(
        f"muster:remove-{PALANTIR}"
    )
