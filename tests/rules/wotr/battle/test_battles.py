"""Battles, Combat cards and casualties (section 10)."""

import pytest

from tests.rules.wotr.play import GAME, figures, position

MISSES = [1] * 20


def shadow_attacks(attackers, defenders, *dice, party=None, **parts):
    """In the open, from Fangorn into Eastemnet."""
    play = position(f"fangorn:{attackers}/eastemnet:{defenders}", go="S", **parts)
    play.rolls(*dice)
    play.shadow.attacks("fangorn", "eastemnet", party)
    return play


def outcomes(play, seat, region):
    """What each answer would leave in the region."""
    start, left = play.state, []
    for choice in seat.choices:
        seat.chooses(choice)
        left.append(play.at(region))
        play.state = start
    return sorted(left)


@pytest.mark.parametrize(
    ("defenders", "dice", "rerolls"),
    [
        ("go3.1", 4, 0),
        ("go6.2", 5, 0),
        ("go2,bor,gim,mer", 4, 3),
        ("go1,gtg,str,leg", 4, 3),
        ("go3,ara", 4, 2),
        ("go3,per,gtw", 3, 2),
        ("go5.0.4,bor,ara", 5, 5),
    ],
)
def test_strength_counts_units_and_captains_up_to_five(defenders, dice, rerolls):
    play = shadow_attacks("sa1", defenders, *MISSES)
    assert [throw[1] for throw in play.throws()[1:]] == [dice, rerolls][: 1 + bool(rerolls)]


def test_only_misses_are_rerolled():
    play = shadow_attacks("sa5.0.0.3", "go5", 1, 3, 5, 5, 6, 1, 1, 1, 1, 1, 5, 2)
    assert play.throws() == [("shadow", 5, 5, 3), ("free", 5, 5, 0), ("shadow", 2, 5, 1)]
    assert play.at("eastemnet") == "go1"


def test_a_player_who_asked_may_decline_the_reroll_and_the_attacker_decides_first():
    play = shadow_attacks("sa2.0.0.1", "go2.0.1", 1, 1, 1, 1, options={"ask_rerolls": True})
    assert play.asked == "shadow re-roll"
    play.shadow.chooses("decline")
    play.rolls(5)
    play.free.chooses("re-roll")
    assert (play.throws()[2:], play.at("fangorn")) == ([("free", 1, 5, 1)], "sa1.0.0.1")


def test_nobody_is_asked_about_a_reroll_that_he_does_not_have():
    play = shadow_attacks("sa1.0.0.1", "go2", 6, 1, 1, options={"ask_rerolls": True})
    assert play.asked == "shadow cease"


def test_a_bonus_on_the_roll_does_not_carry_into_the_reroll():
    play = shadow_attacks("sa4", "go2.1.1", 1, 1, 1, 1, 4, 4, 3, 4, free_hand=["thranduils-archers"])
    play.free.chooses("thranduils-archers")
    assert (play.throws()[1:], play.at("fangorn")) == ([("free", 3, 4, 2), ("free", 1, 5, 0)], "sa2")


def test_a_one_always_misses():
    hands = {"free_hand": ["the-ents-awake-treebeard"], "shadow_hand": ["corsairs-of-umbar"]}
    play = shadow_attacks("sa3", "go2", 1, 1, 1, 1, 2, **hands)
    play.shadow.chooses("corsairs-of-umbar")
    play.free.chooses("the-ents-awake-treebeard")
    assert play.throws()[1] == ("free", 2, 2, 1)


def test_a_six_always_hits():
    play = position("folde!S:sa2/edoras:ro2", go="S", free_hand=["swords-in-eriador"])
    play.rolls(5, 6, 1, 1)
    play.shadow.attacks("folde", "edoras")
    play.free.chooses("swords-in-eriador")
    assert play.throws()[0] == ("shadow", 2, 6, 1)


def test_the_defender_sees_the_back_and_then_both_cards_are_revealed():
    play = shadow_attacks(
        "sa1.0.0.2", "go1", *MISSES, shadow_hand=["orc-patrol"], free_hand=["wisdom-of-elrond"]
    )
    play.shadow.chooses("orc-patrol")
    assert "a Character card" in play.free.prompt.text
    assert (play.free.view.battle.backs, play.free.view.battle.cards) == ({"shadow": "character"}, {})
    assert "Orc Patrol" not in play.log

    play.free.chooses("wisdom-of-elrond")

    assert [player.played for player in play.view.players.values()] == [
        ("wisdom-of-elrond",),
        ("orc-patrol",),
    ]


def test_an_attacker_who_declined_cannot_add_a_card():
    play = shadow_attacks("sa2", "go1", 2, 2, 2, shadow_hand=["stormcrow"], free_hand=["wisdom-of-elrond"])
    play.shadow.chooses("none")
    play.free.chooses("wisdom-of-elrond")
    assert (play.asked, play.shadow.view.hand) == ("shadow cease", ("stormcrow",))


def test_a_combat_card_needs_its_requirement_and_lasts_one_round():
    play = shadow_attacks("sa1", "go0.1", *MISSES, free_hand=["thranduils-archers", "athelas"])
    assert play.free.is_refused_as("athelas", "CC-1")
    play.free.chooses("thranduils-archers")
    play.shadow.chooses("go-on")
    play.free.chooses("stand", "none")
    assert [needed for side, _, needed, _ in play.throws() if side == "free"] == [4, 5]


def test_scouts_leave_before_durins_bane_and_no_die_is_thrown():
    hands = {"shadow_hand": ["balrog-of-moria"], "free_hand": ["the-red-arrow"]}
    play = position("moria:sa3/dimrill-dale:el2", go="S", **hands)
    play.shadow.attacks("moria", "dimrill-dale")
    play.shadow.chooses("balrog-of-moria")
    play.free.chooses("the-red-arrow", "lorien")

    assert (play.at("lorien"), play.throws(), play.asked) == ("el2", [], "shadow advance")
    assert [player.played for player in play.view.players.values()] == [
        ("the-red-arrow",),
        ("balrog-of-moria",),
    ]


def test_on_equal_initiative_the_defender_goes_first_and_an_early_kill_ends_the_battle():
    hands = {"shadow_hand": ["balrog-of-moria"], "free_hand": ["paths-of-the-woses"]}
    play = position("moria:sa1/dimrill-dale:el1.0.1", go="S", **hands)
    play.rolls(5)
    play.shadow.attacks("moria", "dimrill-dale")
    play.shadow.chooses("balrog-of-moria")
    play.free.chooses("paths-of-the-woses")
    assert (play.throws(), play.at("moria"), play.asked) == ([("free", 1, 5, 1)], "", "free action")


def test_an_additional_attack_has_the_base_target_and_no_reroll():
    play = position("osgiliath:sa3/minas-tirith:go1.0.1", free_hand=["paths-of-the-woses"])
    play.rolls(5, *MISSES)
    play.free.attacks("minas-tirith", "osgiliath")
    play.free.chooses("paths-of-the-woses")
    assert play.throws()[:2] == [("free", 1, 6, 0), ("free", 1, 6, 0)]


def test_forfeited_leadership_is_lost_and_cancelled_leadership_cannot_be_forfeited():
    play = shadow_attacks("sa3.0.0.1,wit", "go1", *MISSES, shadow_hand=["orc-patrol"])
    play.shadow.chooses("orc-patrol")
    assert play.throws()[2] == ("shadow", 1, 5, 0)

    play = shadow_attacks("sa3.0.0.1,wit", "go1,gtw", shadow_hand=["orc-patrol"])
    play.free.chooses("use")
    assert play.shadow.is_refused_as("orc-patrol", "CC-1")


def test_fewer_dice_come_off_the_cap_of_five():
    play = shadow_attacks("sa8", "go1,bor,gim", *MISSES, free_hand=["the-grey-company"])
    play.free.chooses("the-grey-company")
    assert play.throws()[0][:2] == ("shadow", 3)


def test_two_hits_can_be_taken_three_ways():
    play = shadow_attacks("sa2", "go2.2", 5, 5, 1, 1, 1, 1)
    assert outcomes(play, play.free, "eastemnet") == ["go0.2", "go2.1", "go4"]
    assert play.free.is_refused_as("lose:gondor-1r", "CAS-1")


def test_three_hits_on_three_regulars_and_three_elites_can_be_taken_four_ways():
    play = shadow_attacks("sa3", "go3.3", 5, 5, 5, *MISSES)
    assert outcomes(play, play.free, "eastemnet") == ["go0.3", "go2.2", "go4.1", "go6"]


def test_the_owner_picks_the_nation_and_the_attacker_picks_first():
    play = shadow_attacks("is1,sa1", "go1,ro1", 5, 1, 5, 1)
    assert play.asked == "shadow casualties"
    play.shadow.chooses("lose:sauron-1r")
    assert outcomes(play, play.free, "eastemnet") == ["go1", "ro1"]


def test_a_reduced_elite_takes_a_regular_from_the_casualties_first():
    play = shadow_attacks("sa1", "el0.1", 5, 1, casualties="el1")
    assert (play.at("eastemnet"), play.view.casualties) == ("el1", ("elves-elite",))
    assert play.view.reinforcements["elves-regular"] == 4

    play = shadow_attacks("sa1", "el0.1", 5, 1)
    assert (play.at("eastemnet"), play.view.reinforcements["elves-regular"]) == ("el1", 4)


def test_with_no_regular_one_hit_eliminates_the_elite():
    play = shadow_attacks("sa1", "el0.1/lorien:el5", 5, 1)
    assert (play.at("eastemnet"), play.view.casualties) == ("", ("elves-elite",))


def test_reducing_an_elite_that_cannot_be_replaced_carries_a_warning():
    play = shadow_attacks("sa1", "el1.1/lorien:el4", 5, 1, 1)
    assert ["CAS-3" in option.warning for option in play.free.prompt.options] == [True, False]


def test_a_regular_lost_a_moment_ago_replaces_an_elite():
    play = shadow_attacks("sa2", "el1.1/lorien:el4", 5, 5, 1, 1)
    assert (play.at("eastemnet"), play.view.casualties) == ("el1", ("elves-elite",))


def test_surplus_hits_are_lost_and_shadows_dead_return_to_reinforcements():
    play = shadow_attacks("sa0.1.0.1,mou", "go3", 1, 5, 5, 5, 1)
    assert (play.at("fangorn"), play.view.eliminated) == ("", ("mouth-of-sauron",))
    assert [play.view.reinforcements[id] for id in ("sauron-regular", "sauron-elite", "nazgul")] == [36, 6, 8]


def test_a_rearguard_adds_nothing_takes_no_hits_and_saves_nobody():
    party = ["sauron-regular", "witch-king"]
    play = shadow_attacks("sa3.0.0.1,wit", "go3", 1, 5, 5, 5, 1, party=party)
    assert play.throws() == [("shadow", 1, 5, 0), ("free", 3, 5, 3), ("shadow", 1, 5, 0)]
    assert (play.at("fangorn"), play.view.eliminated) == ("sa2.0.0.1", ("witch-king",))


def test_a_rearguard_needs_a_unit_and_cannot_advance():
    play = position("fangorn:sa3.0.0.1/eastemnet:go1", go="S")
    play.shadow.does("attack", "character")
    play.shadow.chooses("fangorn", "eastemnet")
    assert play.shadow.is_refused_as(figures("sauron", 2), "BAT-1")
    play = position("fangorn:sa3.0.0.1/eastemnet:go1", go="S")
    play.shadow.does("attack")
    play.shadow.chooses("fangorn", "eastemnet")
    assert play.shadow.is_refused_as(figures("sauron", 3), "BAT-2")
    play.rolls(5, 1, 1)
    play.shadow.chooses(figures("sauron", 2), "all")
    assert (play.at("fangorn"), play.at("eastemnet")) == ("sa1.0.0.1", "sa2")


def test_a_nation_not_at_war_is_the_rearguard_but_defends():
    board, politics = "folde:go2,ro3.0.1/eastemnet:sa1", "0a,0a,0a,0a,3,0a,0a,0a"
    play = position(board, politics=politics)
    assert play.free.is_refused_as("character:attack", "BAT-3")
    play.free.does("attack")
    play.free.chooses("folde", "eastemnet")
    assert play.free.is_refused_as(["gondor-regular", "rohan-regular"], "BAT-3")
    play.rolls(*MISSES)
    play.free.chooses(play.free.prompt.suggested, "cease")
    play.shadow.attacks("eastemnet", "folde")

    assert [dice for side, dice, _, _ in play.throws() if side == "free"] == [2, 5, 1]


def test_a_leader_not_at_war_keeps_a_unit_with_him():
    politics = "0a,0a,0a,0a,3,0a,0a,0a"
    assert (
        "muster-army:attack"
        not in position("folde:go1,ro0.0.1/eastemnet:sa1", politics=politics).free.choices
    )
    play = position("folde:go2,ro0.0.1,str/eastemnet:sa1", politics=politics)
    play.free.does("attack", "character")
    play.free.chooses("folde", "eastemnet")
    assert list(play.free.prompt.answers()) == [("gondor-regular", "strider")]


def test_a_fortification_needs_sixes_in_the_first_round_only():
    play = position("osgiliath:go2/north-ithilien:sa3.0.0.1", go="S")
    play.rolls(5, 5, 6, 1, 1, 5)

    play.shadow.attacks("north-ithilien", "osgiliath")

    assert play.throws() == [("shadow", 3, 6, 1), ("free", 2, 5, 0), ("shadow", 1, 6, 0)]
    assert play.at("osgiliath") == "go1"

    play.rolls(5, 1, 1, 1, 1)
    play.shadow.chooses("go-on")
    play.free.chooses("stand")

    assert play.throws()[3] == ("shadow", 3, 5, 1)
    assert play.asked == "shadow advance"


@pytest.mark.parametrize(
    ("origin", "site", "needed"),
    [("west-harondor", "pelargir", 6), ("fangorn", "fords-of-isen", 6), ("osgiliath", "lossarnach", 5)],
)
def test_each_new_attack_on_a_city_or_fortification_needs_sixes_again(origin, site, needed):
    play = position(f"{origin}:sa1/{site}:go1", go="S", dice="____/AA_____")
    play.rolls(*MISSES)
    for _ in range(2):
        play.shadow.attacks(origin, site)
        play.shadow.chooses("cease")
    assert [throw[2] for throw in play.throws()] == [needed, 5] * 2


def test_a_city_helps_whichever_side_defends_it():
    play = position("pelargir!S:se1/lamedon:go1")
    play.rolls(5, 1)
    play.free.attacks("lamedon", "pelargir")
    assert play.throws()[0] == ("free", 1, 6, 0)


def test_only_the_attacker_ceases_and_only_then_may_the_defender_retreat_whole():
    play = shadow_attacks("sa1", "ro1.0.1,gim/parth-celebrant:sa1", *MISSES, politics="3,3a,2,3,3,0a,0a,0a")
    assert play.shadow.is_refused_as("fords-of-isen", "BAT-10")
    play.shadow.chooses("go-on")
    assert play.free.is_refused_as("parth-celebrant", "BAT-11")
    play.free.chooses("druadan-forest")
    assert (play.at("druadan-forest"), play.asked) == ("ro1.0.1,gim", "shadow advance")


def test_there_is_no_retreat_into_an_empty_enemy_settlement():
    play = position("folde!S:sa1/druadan-forest:go1/eastemnet:ro1/westemnet:ro1")
    play.rolls(*MISSES)
    play.free.attacks("druadan-forest", "folde")
    play.free.chooses("go-on")
    assert (play.view.battle.round, play.asked) == (2, "free cease")


def test_a_retreat_may_overstack_and_is_trimmed_after_the_advance():
    play = shadow_attacks("sa1", "ro2/folde:go10", *MISSES)
    play.shadow.chooses("go-on")
    play.free.chooses("folde")
    play.shadow.chooses("all")
    play.free.chooses(figures("gondor", 2))
    assert play.at("folde") == "go8,ro2"


@pytest.mark.parametrize(("answers", "points"), [(["none"], 0), (["some", figures("southrons", 1)], 1)])
def test_nothing_is_captured_without_an_advance(answers, points):
    play = position("west-harondor:se3/pelargir:go1", go="S")
    play.rolls(6, 1, 1, 1)
    play.shadow.attacks("west-harondor", "pelargir")
    play.shadow.chooses(*answers)
    assert (play.points("shadow"), play.at("west-harondor")) == (points, f"se{3 - points}")


def test_advancing_with_some_is_offered_only_if_some_can_stay():
    play = position("eastemnet:ro1.0.1/fangorn:sa1")
    play.rolls(5, 1)
    play.free.attacks("eastemnet", "fangorn")
    assert play.free.choices == ["all", "none"]
    assert play.free.is_refused_as("some", "MOVE-3")


def test_figures_with_no_unit_cannot_be_attacked():
    assert position("eastemnet:ro1/fangorn:sa0.0.0.1,mou").free.is_refused_as("will:attack", "BAT-1")


def test_the_log_gives_the_target_every_die_and_a_cards_hit():
    play = shadow_attacks("sa9.0.0.1", "go5", 5, 6, 2, 3, 4, 1, 1, 1, 1, 1, 5, shadow_hand=["stormcrow"])
    play.shadow.chooses("stormcrow")
    for words in (
        "rolls 5 6 2 3 4, hits on 5+: 2 hits.",
        "re-rolls 5, hits on 5+: 1 hit.",
        "Great Host adds 1 hit.",
    ):
        assert words in play.log
    assert play.at("eastemnet") == "go1"


def test_a_battle_saved_in_the_middle_plays_on():
    play = shadow_attacks("sa2", "go1.1", 5, 1, 1, 1)
    play.state = GAME.loads(GAME.dumps(play.state))
    play.free.chooses("reduce:gondor-1e")
    assert (play.at("eastemnet"), play.asked) == ("go2", "shadow cease")


def test_a_unit_stays_with_a_leader_who_is_not_at_war_whatever_other_leaders_attack():
    play = position("osgiliath:el0.0.1,go2,ro0.0.1/north-ithilien:sa1", politics="0a,0a,0a,0a,1a,0a,0a,0a")
    play.free.chooses("muster-army:attack", "osgiliath", "north-ithilien")
    assert play.free.prompt.suggested == ("elves-leader", "gondor-regular")
