"""The Events that change the Political Track or the Action dice."""

import pytest

from tests.rules.wotr.cards.dealing import drawn, engaged, is_over, on_table, option, played, politics
from tests.rules.wotr.play import position

SARUMAN, THREATS = "orthanc:sar", "threats-and-promises"
WORMTONGUE = {"table": ["wormtongue"], "politics": politics(rohan="3", north="3")}


@pytest.mark.parametrize(("before", "after"), [("3", "2a"), ("1", "0a"), ("2a", "1a")])
def test_wisdom_of_elrond_activates_and_then_advances(before, after):
    play = played("wisdom-of-elrond", politics=politics(dwarves=before))
    assert play.free.choices == ["dwarves", "elves", "gondor", "north", "rohan"]
    assert option(play.free, "elves").warning and not option(play.free, "dwarves").warning
    play.free.chooses("dwarves")

    assert play.standing("dwarves") == after


@pytest.mark.parametrize(
    ("site", "origin", "standing"),
    [
        ("fords-of-isen", "gap-of-rohan", "2"),
        ("helms-deep", "fords-of-isen", "2a"),
        ("edoras", "folde!S", "2a"),
    ],
)
def test_wormtongue_yields_only_to_an_attack_on_edoras_or_helms_deep(site, origin, standing):
    play = engaged(f"{origin}:is1/{SARUMAN}/{site}:ro1", **WORMTONGUE)

    assert (play.standing("rohan"), bool(on_table(play))) == (standing, standing == "2")


def test_wormtongue_withstands_a_march_into_edoras_the_witch_king_and_elrond():
    march = position(f"{SARUMAN}/folde!S:sa1", go="S", **WORMTONGUE)
    march.shadow.moves("folde", "edoras")
    assert march.standing("rohan") == "2"

    entry = position(f"{SARUMAN}/nurn:sa1", go="S", **WORMTONGUE)
    entry.shadow.chooses("muster:witch-king", "nurn")
    assert (entry.standing("rohan"), entry.standing("north")) == ("3", "3a")

    elrond = played("wisdom-of-elrond", SARUMAN, **WORMTONGUE)
    elrond.free.chooses("rohan")
    assert (elrond.standing("rohan"), on_table(elrond)) == ("2", ["wormtongue"])


@pytest.mark.parametrize(("who", "standing"), [("mer", "3a"), ("gtg", "3a"), ("ara", "3a"), ("str", "3")])
def test_wormtongue_yields_to_a_companion_who_can_activate_rohan(who, standing):
    play = position(f"{SARUMAN}/folde:{who}", **WORMTONGUE)
    play.free.chooses("character:companions", "edoras")

    assert (play.standing("rohan"), bool(on_table(play))) == (standing, standing == "3")


def test_wormtongue_yields_to_a_declaration():
    play = position(SARUMAN, phase="F", fellowship="helms-deep,p0,c0,h", **WORMTONGUE)
    play.free.chooses("declare", "helms-deep")

    assert (play.standing("rohan"), on_table(play)) == ("3a", [])


def test_wormtongue_goes_with_saruman_or_at_once_if_rohan_is_active():
    assert on_table(played("the-ents-awake-huorns", f"{SARUMAN}/fangorn:gtw", **WORMTONGUE)) == []
    assert on_table(played("wormtongue", SARUMAN)) == []


@pytest.mark.parametrize("die", ["muster", "muster-army", "will"])
def test_threats_and_promises_bar_diplomacy_for_passive_nations_only(die):
    play = position(table=[THREATS], politics=politics(elves="3a", rohan="3"))
    play.free.chooses(f"{die}:diplomacy")
    assert "Threats and Promises" in play.free.is_refused("rohan")
    play.free.chooses("elves")

    assert (play.standing("elves"), on_table(play)) == ("2a", [THREATS])


@pytest.mark.parametrize(("standing", "table"), [("2", []), ("0a", [THREATS])])
def test_threats_and_promises_go_when_an_attack_gives_a_step(standing, table):
    play = engaged("north-ithilien:sa1/osgiliath:go1", table=[THREATS], politics=politics(gondor=standing))

    assert on_table(play) == table


def test_threats_and_promises_go_for_a_companions_step_but_not_a_cards_or_a_captures():
    parts = {"table": [THREATS], "politics": politics(dwarves="3", north="3")}
    envoy = position("erebor:gim", **parts)
    envoy.free.chooses("event:gimli")
    assert (envoy.standing("dwarves"), on_table(envoy)) == ("2", [])

    card = played("the-power-of-tom-bombadil", **parts)
    assert card.standing("north") == "2" and THREATS in on_table(card)

    capture = position("weather-hills:sa1", go="S", **parts)
    capture.shadow.moves("weather-hills", "bree")
    assert (capture.standing("north"), on_table(capture)) == ("2a", [THREATS])


@pytest.mark.parametrize(("before", "after"), [("1a", "2a"), ("2", "3"), ("3", "3")])
def test_stormcrow_steps_a_nation_back_and_takes_a_whole_figure(before, after):
    standings = politics(elves="3a", rohan=before, gondor="2")
    play = played("stormcrow", "edoras:ro1.1.1,gim/fangorn:ro1/pelargir:go1", politics=standings)
    assert play.shadow.choices == ["elves", "rohan"]
    play.shadow.chooses("rohan")
    assert play.free.choices == [
        *(f"rohan-{kind}:edoras" for kind in ("regular", "elite", "leader")),
        "rohan-regular:fangorn",
    ]
    play.free.chooses("rohan-elite:edoras")

    assert (play.standing("rohan"), play.at("edoras")) == (after, "ro1.0.1,gim")
    assert play.view.casualties == ("rohan-elite",)


def test_stormcrow_can_take_a_garrisons_last_unit_and_so_its_leader():
    play = played("stormcrow", "rivendell#F:el1.0.1,sa1", politics=politics(elves="1a"))
    play.free.chooses("elves-regular:rivendell")

    assert (play.at("rivendell"), play.view.captured) == ("sa1", {"rivendell"})


def test_the_day_without_dawn_takes_every_will_of_the_west_for_the_turn():
    free = played("the-day-without-dawn", dice="CWW/XM").view.players["free"]

    assert (free.dice, free.pool) == (("character",), 3)


def test_the_lidless_eye_turns_up_to_three_other_dice_past_the_allocation_limit():
    play = played("the-lidless-eye", dice="C/+?CAMME", companions="")
    assert play.shadow.choices == ["army", "muster", "event", "none"]
    play.shadow.chooses("muster", "muster", "event")
    shadow = play.view.players["shadow"]
    assert (shadow.dice, shadow.hunting) == (("army",), 4) and is_over(play)

    fewer = played("the-lidless-eye", dice="C/CAM")
    fewer.shadow.chooses("army", "none")
    assert fewer.view.players["shadow"].hunting == 1


@pytest.mark.parametrize(("die", "offered"), [("event", True), ("will", True), ("muster", False)])
def test_gandalf_draws_from_the_deck_of_a_card_paid_with_an_event_result(die, offered):
    play = played("wisdom-of-elrond", die=die)

    assert (play.asked == "free draw") == offered
    if offered:
        assert play.free.choices == ["strategy", "none"]
        play.free.chooses("strategy")
        assert drawn(play.free) == (0, 1)


def test_gandalf_draws_nothing_if_the_card_took_him_away():
    play = played("i-will-go-alone", die="event")
    play.free.chooses(["gandalf-grey"], "hollin")

    assert is_over(play)
