"""Moving Characters (section 7), and their entries and abilities (section 17)."""

import pytest

from tests.rules.wotr.play import figures, position

ONLY_SAURON_AT_WAR = "3,3a,2,3,3,1a,0a,2a"


def walking(board, source, group=None, **parts):
    """At the question of where the group goes."""
    play = position(board, **parts)
    play.free.does("companions")
    for topic, answer in (("companions-from", source), ("companions", group)):
        if play.asked == f"free {topic}":
            play.free.chooses(answer or play.free.prompt.suggested)
    return play


def test_a_group_goes_as_far_as_its_highest_level_and_each_moves_once():
    board = "rivendell:str,per/erebor:gim"
    play = walking(board, "rivendell")
    assert play.free.is_refused_as("old-ford", "CMOVE-2")
    play.free.chooses("goblins-gate")
    assert play.free.is_refused_as("goblins-gate", "CMOVE-1")
    play.free.chooses("erebor")
    assert "carrock" not in play.free.choices
    play.free.chooses("old-forest-road")
    assert (play.at("goblins-gate"), play.at("old-forest-road")) == ("str,per", "gim")

    play = walking(board, "rivendell", ["strider"])
    play.free.chooses("bree", "rivendell")
    assert play.free.choices == ["fords-of-bruinen", "rivendell", "trollshaws"]


def test_a_companion_stops_at_a_shadow_stronghold_and_is_safe_there():
    play = walking("hollin:gtg/moria:sa2", "hollin")
    assert play.free.is_refused_as("dimrill-dale", "CMOVE-3")
    play.free.chooses("moria")
    assert play.at("moria") == "sa2,gtg"
    assert play.shadow.is_refused_as("army:attack", "BAT-1")

    play.shadow.does("skip")
    play.free.does("companions", "will")
    assert "lorien" in play.free.choices


def test_companions_ignore_armies_and_politics_and_capture_nothing():
    play = walking("trollshaws:bor/ettenmoors:sa9", "trollshaws", politics="3,3a,2,3,3,1a,1a,2a")
    play.free.chooses("angmar")
    assert (play.at("angmar"), play.view.captured) == ("bor", frozenset())


def test_companions_stop_at_a_captured_stronghold_but_not_at_one_shadow_has_lost():
    assert "dimrill-dale" in walking("hollin:leg/moria!F", "hollin").free.choices
    assert "forlindon" in walking("harlindon:leg", "harlindon").free.choices
    assert "forlindon" not in walking("harlindon:leg/grey-havens!S", "harlindon").free.choices


def test_a_siege_seals_companions_in_and_out_and_lets_nazgul_come():
    board = "minas-tirith#F:go2,sa3,bor/lossarnach:leg/nurn:sa0.0.0.1"
    play = walking(board, "minas-tirith")
    assert (play.at("minas-tirith"), play.free.choices) == ("go2,sa3,bor", ["lossarnach", "done"])
    assert "Boromir stays in Minas Tirith." in play.log
    play.free.chooses("lossarnach")
    assert play.free.is_refused_as("minas-tirith", "CMOVE-3")
    play.free.chooses("lossarnach")

    play.shadow.does("nazgul")
    assert play.shadow.is_refused_as("lorien", "CMOVE-4")
    play.shadow.chooses("minas-tirith")
    assert play.at("minas-tirith") == "go2,sa3.0.0.1,bor"


def test_nazgul_fly_once_each_to_anywhere_but_a_free_peoples_stronghold():
    play = position("moria#S:el3,sa1.0.0.2,wit/orthanc!F", go="S")
    play.shadow.does("nazgul")
    play.shadow.chooses(["nazgul", "witch-king"])
    # Not where they are, the eight Free Peoples Strongholds, or Orthanc.
    assert len(play.shadow.choices) == 105 - 1 - 8 - 1
    play.shadow.chooses("the-shire")
    assert play.shadow.is_refused_as("the-shire", "CMOVE-4")
    play.shadow.chooses("done")
    assert (play.at("the-shire"), play.view.captured) == ("sa0.0.0.1,wit", {"orthanc"})


def test_the_mouth_rides_three_regions_past_armies_but_not_into_strongholds():
    play = position("dimrill-dale:mou/parth-celebrant:ro2/moria#S:el1,sa1", go="S")
    play.shadow.does("nazgul")
    assert {"folde", "fords-of-isen"} <= set(play.shadow.choices)
    for region in ("lorien", "moria", "hollin", "edoras"):
        assert play.shadow.is_refused_as(region, "CMOVE-5")


def test_a_besieged_mouth_and_saruman_cannot_move():
    play = position("moria#S:el1,sa1,mou/orthanc:sar", go="S")
    assert play.shadow.is_refused_as("character:nazgul", "CMOVE-5")


def test_the_white_rider_cancels_nazgul_leadership_for_the_whole_battle():
    play = position("eastemnet:ro3.0.1,gtw/fangorn:sa5.0.0.2,wit,mou", go="S")
    play.shadow.attacks("fangorn", "eastemnet")
    play.rolls(*[1] * 22)
    play.free.chooses("use")
    play.shadow.chooses("go-on")
    play.free.chooses("stand")

    assert [throw[:2] for throw in play.throws()] == [
        ("shadow", 5),
        ("free", 3),
        ("shadow", 2),
        ("free", 1),
    ] * 2


def test_without_the_white_rider_leadership_is_capped_at_five_dice():
    play = position("eastemnet:ro3.0.1,gtw/fangorn:sa7.0.0.2,wit,mou", go="S")
    play.shadow.attacks("fangorn", "eastemnet")
    play.rolls(*[1] * 15)
    play.free.chooses("keep")
    assert [throw[:2] for throw in play.throws()[2:]] == [("shadow", 5), ("free", 2)]
    assert "keeps his Leadership" in play.log


@pytest.mark.parametrize(
    ("group", "is_swift"), [("gtw", True), ("mer,gtw", True), ("mer,per,gtw", False), ("leg,gtw", False)]
)
def test_shadowfax_carries_gandalf_and_one_hobbit_four_regions(group, is_swift):
    play = walking(f"rivendell:{group}", "rivendell")
    assert ("old-ford" in play.free.choices) == is_swift
    assert "carrock" not in play.free.choices


def test_the_witch_king_needs_a_free_nation_at_war_and_a_sauron_unit():
    board = "orthanc:is2/moria:is1,sa1/nurn:sa0.0.0.1"
    play = position(board, go="S", politics=ONLY_SAURON_AT_WAR)
    assert play.shadow.is_refused_as("muster:witch-king", "CHAR-16")

    play = position(board, go="S", politics="3,0a,2,3,1,1a,0a,2a")
    play.shadow.does("witch-king")
    assert play.shadow.choices == ["moria"]
    assert play.shadow.is_refused_as("orthanc", "CHAR-16")
    play.shadow.chooses("moria")

    assert " p=3a,0a,2a,3a,1a,1a,0a,2a " in play.wpn


def test_an_eliminated_character_never_returns():
    play = position("moria:sa1", go="S", gone="x:wit,sar,mou")
    assert not {"muster:witch-king", "muster:saruman", "muster:mouth-of-sauron"} & set(play.shadow.choices)


def test_gandalf_the_white_enters_where_the_player_picks():
    play = position("rivendell#F:el1,sa1/lorien!S/orthanc:sar", companions="str")
    play.free.does("gandalf-white")
    assert sorted(play.free.choices) == ["fangorn", "grey-havens", "rivendell", "woodland-realm"]
    play.free.chooses("rivendell")
    assert play.at("rivendell") == "el1,sa1,gtw"


def test_gandalf_the_white_replaces_the_grey_once_any_minion_has_been_in_play():
    play = position("bree:gtg", gone="x:sar")
    assert play.free.is_refused_as("character:gandalf-white", "DICE-8")
    play.free.does("gandalf-white")
    play.free.chooses("bree")
    assert "b=bree:gtw " in play.wpn and " c=x:sar;r:gtg " in play.wpn


@pytest.mark.parametrize("board", ["bree:gtg", "orthanc:sar"])
def test_gandalf_the_white_needs_both_a_minion_and_the_grey_gone(board):
    assert position(board).free.is_refused_as("will:gandalf-white", "CHAR-3")


@pytest.mark.parametrize("region", ["minas-tirith", "dol-amroth", "pelargir"])
def test_aragorn_replaces_strider_and_activates_gondor(region):
    play = position(f"{region}:str", politics=ONLY_SAURON_AT_WAR)
    play.free.does("aragorn")
    play.free.chooses(region)
    assert (play.at(region), play.standing("gondor")) == ("ara", "2a")


@pytest.mark.parametrize("board", ["-", "lossarnach:str", "pelargir!S:str"])
def test_aragorn_cannot_enter_elsewhere(board):
    play = position(board, fellowship="minas-tirith,p0,c0,h")
    assert play.free.is_refused_as("will:aragorn", "CHAR-7")


@pytest.mark.parametrize(
    ("board", "companion", "nation"),
    [
        ("pelargir:bor", "boromir", "gondor"),
        ("lorien:leg", "legolas", "elves"),
        ("erebor:gim", "gimli", "dwarves"),
    ],
)
def test_a_companion_at_home_advances_his_nation_with_any_die_again_and_again(board, companion, nation):
    play = position(board, politics="2a,2a,2a,3,3,1a,1a,2a", dice="ECM_/_______")
    play.free.does(companion, "event")
    play.free.does(companion, "character")
    assert play.standing(nation) == "0a"
    assert play.free.is_refused_as(f"muster:{companion}", "POL-1")


@pytest.mark.parametrize(
    ("board", "companion"),
    [("lamedon:bor", "boromir"), ("lorien!S:leg", "legolas"), ("iron-hills:gim", "gimli")],
)
def test_he_cannot_from_a_town_or_a_captured_stronghold(board, companion):
    play = position(board, politics="2a,2a,2a,3,3,1a,1a,2a")
    assert play.free.is_refused_as(f"event:{companion}", "CHAR-8")


@pytest.mark.parametrize(
    ("companions", "die", "draws"),
    [("gtg", "event", True), ("gtg", "will", True), ("gtg", "character", False), ("str,gtg", "event", False)],
)
def test_gandalf_as_guide_may_draw_after_an_event_result(companions, die, draws):
    play = position(free_hand=["elven-rope"], companions=companions)
    play.free.plays("elven-rope", die)
    assert play.asked == ("free draw" if draws else "shadow action")
    if draws:
        assert play.free.choices == ["character", "none"]
        play.free.chooses("none")
        assert "decline to draw" in play.log


def test_strider_as_guide_hides_with_any_die():
    assert position(fellowship="hollin,p0,c0,r").free.is_refused_as("muster:hide", "CHAR-6")
    play = position(fellowship="hollin,p0,c0,r", companions="str,gtg")
    play.free.does("hide", "muster")
    assert play.fellowship.hidden


@pytest.mark.parametrize(("board", "politics"), [("orthanc!F", "0a"), ("-", "1a")])
def test_saruman_needs_isengard_at_war_and_orthanc(board, politics):
    play = position(board, go="S", politics=f"3,3a,2,3,3,{politics},0a,0a")
    assert play.shadow.is_refused_as("muster:saruman", "CHAR-13")


def test_saruman_enters_a_besieged_orthanc_but_has_no_voice_there():
    play = position("orthanc#S:ro3,is2", go="S", dice="____/MM_____")
    play.shadow.does("saruman")
    play.shadow.chooses("orthanc")
    assert play.at("orthanc") == "ro3,is2,sar"
    assert play.shadow.is_refused_as("muster:voice-recruit", "CHAR-14")
    assert play.shadow.is_refused_as("muster:voice-upgrade", "CHAR-14")


def test_the_voice_recruits_in_each_free_settlement():
    play = position("orthanc:sar/north-dunland!F", go="S")
    play.shadow.does("voice-recruit")
    assert [play.at(r) for r in ("orthanc", "south-dunland", "north-dunland")] == ["is1,sar", "is1", ""]


def test_the_voice_lets_shadow_place_scarce_regulars():
    play = position("orthanc:is10,sar", go="S")
    play.shadow.does("voice-recruit")
    assert len(play.shadow.choices) == 3
    play.shadow.chooses("north-dunland:1r+south-dunland:1r")
    assert (play.at("north-dunland"), play.at("orthanc")) == ("is1", "is10,sar")


@pytest.mark.parametrize(("before", "after"), [("is3", "is1.2"), ("is1", "is0.1"), ("is3.5", "is2.6")])
def test_the_voice_makes_two_elites_or_as_many_as_it_can(before, after):
    play = position(f"orthanc:{before},sar", go="S")
    play.shadow.does("voice-upgrade")
    assert play.at("orthanc") == f"{after},sar"


def test_isengard_elites_lead_anywhere_while_saruman_is_in_play():
    board = "fangorn:is1.2/eastemnet:ro1"
    assert position(board, go="S").shadow.is_refused_as("character:attack", "BAT-1")
    play = position(f"{board}/orthanc:sar", go="S")
    assert "character:move" in play.shadow.choices
    play.rolls(*[1] * 6)
    play.shadow.attacks("fangorn", "eastemnet", die="character")
    assert play.throws()[2] == ("shadow", 2, 5, 0)


def test_saruman_leads_an_attack_from_orthanc_and_stays_behind():
    play = position("orthanc:is1,sar/gap-of-rohan:ro1", go="S")
    play.rolls(1, 1, 5)
    play.shadow.attacks("orthanc", "gap-of-rohan", die="character")
    play.shadow.chooses("all")
    assert (play.at("orthanc"), play.at("gap-of-rohan")) == ("sar", "is1")


def witch_king_fights(*dice):
    play = position("fangorn:sa1,wit/eastemnet:ro3", go="S", shadow_hand=["stormcrow"])
    play.rolls(*dice)
    play.shadow.attacks("fangorn", "eastemnet")
    play.shadow.chooses("stormcrow")
    return play


def test_the_sorcerer_draws_after_the_first_rounds_choices_and_the_log_says_why():
    play = witch_king_fights(1, 1, 1, 1, 1)
    play.shadow.chooses("go-on")
    play.free.chooses("stand")
    assert play.shadow.choices == ["strategy", "none"]
    play.picks("olog-hai")
    play.shadow.chooses("strategy")

    assert [event.cause for event in play.events if event.kind == "draw"] == ["The Witch-king is a Sorcerer"]
    assert (play.shadow.view.hand, play.view.battle.round) == (("olog-hai",), 2)


def test_a_dead_sorcerer_draws_nothing():
    play = witch_king_fights(1, 6, 1, 1, 1)
    assert ("witch-king" in play.view.eliminated, play.asked) == (True, "free action")


@pytest.mark.parametrize(
    "parts",
    [
        {"politics": "0a,0a,0a,0a,0a,1a,1a,1a"},
        {"politics": ONLY_SAURON_AT_WAR, "fellowship": "morannon,m0,p0,c0,h"},
    ],
)
def test_the_mouth_enters_any_unconquered_sauron_stronghold(parts):
    play = position("moria!F/dol-guldur#S:el1,sa1", go="S", **parts)
    play.shadow.does("mouth-of-sauron")
    assert play.shadow.choices == ["barad-dur", "dol-guldur", "minas-morgul", "morannon", "mount-gundabad"]


def test_the_mouth_waits_for_all_five_nations():
    play = position(go="S", politics="1a,0a,0a,0a,0a,0a,0a,0a")
    assert play.shadow.is_refused_as("muster:mouth-of-sauron", "CHAR-18")


def test_the_messenger_makes_one_muster_result_a_turn_an_army_result():
    play = position("nurn:mou/umbar:se2", go="S", dice="____/MM_____", shadow_hand=["the-shadow-is-moving"])
    assert play.shadow.can_play("the-shadow-is-moving", "muster")
    play.shadow.moves("umbar", "near-harad", figures("southrons", 2), die="muster")

    assert play.wpn.endswith(" fl=m")
    assert play.shadow.is_refused_as("muster:move", "CHAR-19")
    assert not play.shadow.can_play("the-shadow-is-moving", "muster")
    play.ends_turn()
    assert play.wpn.endswith(" fl=-")
