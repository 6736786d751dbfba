"""The Combat effects that add, cancel or redirect hits, or end the battle early.

Dice are loaded in the order thrown: the attacker's roll, the defender's, then the re-rolls in that order.
"""

import pytest

from tests.rules.wotr.cards.dealing import fought, politics


def clash(attackers, defenders, *rolls, by="shadow", **parts):
    """A battle in the open, in Rohan."""
    return fought(f"fangorn:{attackers}/eastemnet:{defenders}", by=by, rolls=rolls, **parts)


def left(play):
    return play.at("fangorn"), play.at("eastemnet")


@pytest.mark.parametrize(
    ("effect", "rolls", "shadow"),
    [
        ("no-quarter", [5], "sa6"),
        ("no-quarter", [2, 5], "sa6"),
        ("no-quarter", [2, 2], "sa8"),
        ("nameless-wood", [5], "sa5"),
        ("nameless-wood", [2, 5], "sa5"),
        ("nameless-wood", [2, 2], "sa8"),
    ],
)
def test_bonus_hits_need_a_hit_from_the_roll_or_the_reroll(effect, rolls, shadow):
    assert clash("sa8", "ro1.0.1", *[2] * 5, *rolls, free=effect).at("fangorn") == shadow


def test_confusion_turns_natural_ones_on_shadow_and_bars_their_reroll():
    play = clash("sa3.0.0.3", "ro1", 1, 1, 2, 2, 1, free="confusion", shadow="deadly-strife")

    assert play.throws()[2][:2] == ("shadow", 1)
    assert left(play) == ("sa1.0.0.3", "ro1")


@pytest.mark.parametrize(
    ("effect", "heroes", "answer", "shadow", "rerolls"),
    [
        ("anduril", "str,mer", None, "sa4", 1),
        ("anduril", "mer,ara", "aragorn:2", "sa3", 1),
        ("anduril", "mer,ara", "aragorn:1", "sa4", 1),
        ("mighty-attack", "bor,mer", None, "sa4", 1),
        ("mighty-attack", "mer,ara", "meriadoc:1", "sa4", 2),
        ("mighty-attack", "mer,ara", "aragorn:1", "sa4", 1),
    ],
)
def test_a_hero_forfeits_all_his_leadership_to_turn_misses(effect, heroes, answer, shadow, rerolls):
    play = clash("sa5", f"ro5,{heroes}", free=effect)
    if answer:
        play.free.chooses(answer)

    assert (play.at("fangorn"), play.throws()[2][:2]) == (shadow, ("free", rerolls))


@pytest.mark.parametrize("effect", ["anduril", "mighty-attack"])
@pytest.mark.parametrize(
    ("shadow", "rolls", "after", "why"),
    [
        ("foul-stench", [], "sa5.0.0.1", "the re-roll is cancelled"),
        ("words-of-power", [], "sa5.0.0.1", "there is no Leadership to forfeit"),
        (None, [2] * 5 + [5, 5], "sa3.0.0.1", "no die has missed"),
    ],
)
def test_a_hero_turns_nothing_without_a_reroll_leadership_and_a_miss(effect, shadow, rolls, after, why):
    play = clash("sa5.0.0.1", "ro1,str", *rolls, free=effect, shadow=shadow)

    assert play.at("fangorn") == after and why in play.log


@pytest.mark.parametrize(
    ("shadow", "rolls", "after"),
    [("sa2,mou", [2, 5], "sa2"), ("sa2,mou", [5], "sa1,mou"), ("sa2.0.0.1", [2, 5], "sa1.0.0.1")],
)
def test_blade_of_westernesse_must_spend_a_rerolled_hit_on_a_minion(shadow, rolls, after):
    first, *reroll = rolls
    shadows_rerolls = [2] * (2 if "mou" in shadow else 1)
    play = clash(shadow, "ro1,mer", 2, 2, first, *shadows_rerolls, *reroll, free="blade-of-westernesse")

    assert play.at("fangorn") == after


def test_blade_of_westernesse_picks_its_minion_even_after_black_breath_kills_the_hobbit():
    play = clash(
        "ro1,mer", "sa1,wit,mou", 2, 2, 5, 5, by="free", free="blade-of-westernesse", shadow="black-breath"
    )
    play.shadow.chooses("meriadoc")
    assert play.free.choices == ["witch-king", "mouth-of-sauron"]
    play.free.chooses("witch-king")

    assert left(play) == ("", "sa1,mou")


@pytest.mark.parametrize(
    ("leaders", "rerolls", "choices", "after"),
    [
        (".0.0.1,wit", [2, 2], None, "sa5.0.0.1,wit"),
        (".0.0.1,wit", [5, 2], None, "sa4,wit"),
        (",wit", [5, 2], None, "sa4,wit"),
        (".0.0.1,wit", [5, 5], ["witch-king", "nazgul"], "sa3.0.0.1"),
        (",wit", [5, 5], ["witch-king", "none"], "sa3"),
    ],
)
def test_fateful_strike_kills_a_nazgul_or_for_two_hits_a_minion(leaders, rerolls, choices, after):
    play = clash("ro2.0.2", f"sa5{leaders}", *[2] * 7, *rerolls, by="free", free="fateful-strike")
    if choices:
        assert play.free.choices == choices
        play.free.chooses("witch-king")

    assert play.at("eastemnet") == after


@pytest.mark.parametrize(
    ("answer", "after"),
    [
        ("rohan-leader", "ro2,str,gim"),
        ("gimli", "ro3.0.1,str"),
        ("strider", "ro4.0.1,gim"),
        ("none", "ro1.0.1,str,gim"),
    ],
)
def test_heroic_death_cancels_a_hit_for_a_leader_or_a_companions_level(answer, after):
    play = clash("sa4", "ro5.0.1,str,gim", 5, 5, 5, 5, free="heroic-death")
    play.free.chooses(answer)

    assert play.at("eastemnet") == after


def test_heroic_death_is_too_late_for_an_additional_attack():
    play = fought("hollin:sa1/trollshaws:el3.0.1", free="heroic-death", shadow="durins-bane", rolls=[4, 4, 1])

    assert (play.at("trollshaws"), play.asked) == ("el1.0.1", "shadow cease")


def test_between_heroic_death_and_black_breath_the_defender_goes_first():
    cards = {"free": "heroic-death", "shadow": "black-breath"}
    defending = clash("sa1.0.0.1", "ro2.0.1", 2, 2, 2, 5, 2, **cards)
    defending.free.chooses("rohan-leader")
    assert (defending.at("eastemnet"), defending.asked) == ("ro2", "shadow cease")

    attacking = clash("ro2.0.1", "sa1.0.0.1", 2, 2, 2, 2, 5, by="free", **cards)
    attacking.shadow.chooses("rohan-leader")
    assert (attacking.at("fangorn"), attacking.asked) == ("ro1", "free cease")


@pytest.mark.parametrize(
    ("rerolls", "victims"),
    [
        ([5, 2, 2], {"rohan-leader", "meriadoc"}),
        ([5, 5, 2], {"rohan-leader", "meriadoc", "gimli"}),
        ([5, 5, 5], {"rohan-leader", "meriadoc", "gimli", "strider"}),
    ],
)
def test_black_breath_may_kill_a_figure_whose_level_the_reroll_reaches(rerolls, victims):
    play = clash("sa3.0.0.3", "ro5.0.1,str,gim,mer", *[2] * 8, *rerolls, shadow="black-breath")
    assert set(play.shadow.choices) == {*victims, "none"}
    play.shadow.chooses("meriadoc")

    assert play.at("eastemnet") == f"ro{5 - rerolls.count(5)}.0.1,str,gim"


def test_black_breath_ignores_hits_from_the_combat_roll_and_the_rearguard():
    play = clash("sa1.0.0.1", "ro2.0.1", 5, shadow="black-breath")
    assert play.at("eastemnet") == "ro1.0.1" and "the re-roll made no hit" in play.log

    party = ["rohan-regular"] * 2
    play = clash("ro3.0.1", "sa1.0.0.1", 2, 2, 2, 5, by="free", party=party, shadow="black-breath")
    assert (play.at("fangorn"), play.asked) == ("ro2.0.1", "free cease")


@pytest.mark.parametrize(
    ("shadow", "rolls", "after"),
    [(None, [5, 2, 2], "ro4"), (None, [5, 5, 2], "ro4"), (None, [5, 5, 5], "ro3"), ("mumakil", [4], "ro4")],
)
def test_shield_wall_cancels_one_of_two_or_more_hits(shadow, rolls, after):
    assert clash("se2.1", "ro5", *rolls, free="shield-wall", shadow=shadow).at("eastemnet") == after


def test_shield_wall_does_not_touch_great_host():
    assert clash("sa8", "ro4", 5, free="shield-wall", shadow="great-host").at("eastemnet") == "ro2"


def scored(play):
    (event,) = (event for event in play.events if event.kind == "hits")
    return event.facts["scored"]["shadow"], event.facts["scored"]["free"]


def test_mumakil_counts_no_quarter_only_when_the_free_peoples_defend():
    cards = {"free": "no-quarter", "shadow": "mumakil"}

    assert scored(clash("se2.1", "ro3", 4, 4, 2, 5, **cards)) == (2, 2)
    assert scored(clash("ro3", "se2.1", 5, 2, 2, 4, 4, by="free", **cards)) == (3, 2)


def test_mumakil_counts_sudden_strike_and_confusion_against_itself():
    strike = clash("se0.2", "ro3.0.1", 5, 4, free="sudden-strike", shadow="mumakil")
    assert scored(strike) == (1, 0) and "no hit: Shadow has 1 against 1" in strike.log

    assert scored(clash("se0.2", "ro3", 4, 1, free="confusion", shadow="mumakil")) == (1, 1)


def test_great_host_counts_units_after_casualties():
    play = clash("sa5", "ro1.2", 5, 2, 2, 2, 2, 5, shadow="great-host")
    play.free.chooses("lose:rohan-1r")
    assert left(play) == ("sa4", "ro1.1")

    assert left(clash("sa3.0.0.4", "ro2", shadow="great-host")) == ("sa3.0.0.4", "ro2")


def test_great_host_leaves_out_the_rearguard():
    assert clash("sa8", "ro2", party=["sauron-regular"] * 3, shadow="great-host").at("eastemnet") == "ro2"


def test_onslaught_buys_dice_after_casualties_at_four_even_in_an_assault():
    play = fought("lorien#F:el5,sa7", shadow="onslaught", rolls=[*[2] * 5, 5, *[2] * 4, 4, 4, 3])
    assert play.shadow.choices == ["0", "1", "2", "3", "4"]
    assert "Onslaught does not allow that (CC-4)" in play.shadow.is_refused("5")
    play.shadow.chooses("3")

    assert (play.throws()[-1], play.at("lorien")) == (("shadow", 3, 4, 2), "el3,sa3")


def test_onslaught_throws_even_after_destroying_its_own_army():
    play = fought("lorien#F:el2,sa0.1,wit", shadow="onslaught", rolls=[2, 2, 2, 2, 4, 4])
    assert play.shadow.choices == ["0", "1", "2"]
    play.shadow.chooses("2")

    assert (play.at("lorien"), play.view.captured) == ("", frozenset())


@pytest.mark.parametrize(
    ("shadow", "free_die", "dice"), [("sa0.3", 2, 3), ("sa0.3", 5, 2), ("is0.1,sa0.6", 2, 5)]
)
def test_we_come_to_kill_throws_for_the_elites_left_at_five_even_in_an_assault(shadow, free_die, dice):
    first = [2] * (3 if shadow == "sa0.3" else 5)
    play = fought(f"lorien#F:el2,{shadow}", shadow="we-come-to-kill", rolls=[*first, free_die, 2, 5])

    assert play.throws()[-1] == ("shadow", dice, 5, 1) and play.at("lorien").startswith("el1,")


def test_scouts_leave_before_durins_bane_and_the_attack_still_counts():
    play = fought(
        "dimrill-dale:sa3/lorien:el2", free="scouts", shadow="durins-bane", politics=politics(elves="3a")
    )
    assert play.free.choices == ["withdraw", "parth-celebrant"]
    play.free.chooses("parth-celebrant")

    assert (play.throws(), play.at("parth-celebrant"), play.standing("elves")) == ([], "el2", "2a")
    assert play.asked == "shadow advance"


def test_swarm_of_bats_stops_scouts_and_gains_nothing_more():
    play = clash("sa1.0.0.1", "ro1", free="scouts", shadow="swarm-of-bats")

    assert play.throws() == [("shadow", 1, 5, 0), ("free", 1, 5, 0), ("shadow", 1, 5, 0)]


def test_scouts_may_withdraw_into_a_siege():
    play = fought("dimrill-dale:sa3/lorien:el2", free="scouts")
    play.free.chooses("withdraw")
    play.shadow.chooses("all")

    assert play.view.sieges == {"lorien": "free"}


def test_scouts_do_nothing_with_nowhere_to_go():
    play = fought("gorgoroth:sa1/nurn!F:go1", free="scouts")

    assert len(play.throws()) == 2 and "nowhere to go" in play.log


def test_scouts_lift_a_siege_that_a_sortie_attacks():
    play = fought("moria#S:el2,sa1", free="scouts")
    assert play.free.choices == ["dimrill-dale", "hollin"]
    play.free.chooses("hollin")

    assert (play.at("moria"), play.asked) == ("sa1", "free action")


@pytest.mark.parametrize(
    ("side", "effect", "line"),
    [
        ("free", "no-quarter", "No Quarter adds nothing"),
        ("free", "confusion", "Confusion does nothing"),
        ("free", "shield-wall", "Shield-wall does nothing"),
        ("free", "heroic-death", "Heroic Death has no hit to cancel"),
        ("free", "fateful-strike", "Fateful Strike eliminates nobody"),
        ("shadow", "words-of-power", "Words of Power does nothing"),
        ("shadow", "great-host", "Great Host fails"),
    ],
)
def test_the_log_says_when_an_effect_came_to_nothing(side, effect, line):
    assert line in clash("sa1.0.0.1", "ro1.0.1", **{side: effect}).log
