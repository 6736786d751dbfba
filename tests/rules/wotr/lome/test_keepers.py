import pytest

from rules.kernel.orders import follow
from tests.rules.wotr.cards.dealing import IN_MORDOR, carrying, on_table, politics
from tests.rules.wotr.lome.table import (
    FAILS,
    HUNTED,
    field,
    fights,
    hunted,
    in_the_box,
    lome,
    next_turn,
    unused,
)
from tests.rules.wotr.play import AT_THE_START, GAME

ELROND = "rivendell:el2,elr"


def test_l8_elrond_enters_once_sauron_is_at_war_even_under_siege():
    assert lome(politics=AT_THE_START).free.is_refused_as("muster:elrond", "KEEP-1")
    play = lome("rivendell#F:el2,sa3", politics=politics(elves="3a"))
    play.free.chooses("muster:elrond", "rivendell")
    assert (play.at("rivendell"), play.asked, field(play, "sd")) == (
        "el2,sa3,elr",
        "shadow action",
        "-,-,-,-,-",
    )
    next_turn(play)
    assert field(play, "sd") == "?,-,-,-,-"


def test_l9_elronds_elites_are_leaders():
    def in_battle(garrison):
        play = fights(lome(f"rivendell#F:{garrison},elr,sa5.1", go="S"), "rivendell", "rivendell")
        return [dice for side, dice, _, _ in play.throws() if side == "free"]

    # Five units roll five dice, so that the re-roll shows all the Leadership.
    assert in_battle("el1.2.1") == [3, 3]
    assert in_battle("el3.2.1") == [5, 5]
    assert in_battle("el4.1.1") == [5, 4]


def test_words_of_power_on_elrond_silences_his_household():
    play = lome("rivendell#F:el3.2.1,elr,sa5.1.0.1", go="S", hands=["the-gates-are-closed"])
    fights(play, "rivendell", "rivendell").shadow.chooses("the-gates-are-closed")
    assert [dice for side, dice, _, _ in play.throws() if side == "free"] == [5, 1]


def test_heroic_death_takes_a_whole_elite_or_elrond_at_level_3():
    card = carrying("heroic-death")
    play = lome("rivendell#F:el0.1,elr,sa5.1", go="S", hands=[card])
    fights(play, "rivendell", "rivendell", rolls=(6, 6, 6, 6)).free.chooses(card)
    notes = {option.id: option.note for option in play.free.prompt.options}
    assert notes == {"elves-elite": "Cancels 1 hit", "elrond": "Cancels 3 hits", "none": ""}
    play.free.chooses("elves-elite")
    assert play.view.eliminated == ("elrond",) and play.view.casualties == ("elves-elite",)


def test_l10_galadriel_musters_under_siege():
    board = "lorien#F:el2.2,gal,sa5"
    play = lome(board)
    play.free.does("recruit", "muster")
    assert "elves-elite:lorien" in play.free.choices
    play.free.chooses("elves-regular:lorien")
    assert play.free.is_refused_as("elves-regular:lorien", "MUS-3")
    for play in (lome(board, politics=politics(elves="1a")), lome("lorien#F:el2.2,sa5")):
        play.free.does("recruit", "muster")
        assert play.free.is_refused_as("elves-elite:lorien", "MUS-2")


@pytest.mark.parametrize(("advance", "dead"), [("all", ("galadriel",)), ("none", ())])
def test_l11_galadriel_stays_behind_and_falls_with_lorien(advance, dead):
    play = lome("dimrill-dale:sa5/lorien:el2,gal", go="S", sd="-,M,-,-,-", dice="____/XX_____")
    fights(play, "dimrill-dale", "lorien").shadow.chooses("go-on")
    play.free.chooses("parth-celebrant")
    play.shadow.chooses(advance)
    assert play.view.eliminated == dead and "muster:skip" in play.free.choices
    next_turn(play)
    assert field(play, "sd") == ("-,!,-,-,-" if dead else "-,?,-,-,-")


def test_the_keepers_never_leave_home():
    play = lome(ELROND, hands=["gwaihir-the-windlord"])
    assert play.free.is_refused_as("character:companions", "CMOVE-1")
    assert play.free.is_refused_as("character:move", "MOVE-2")
    play.free.chooses("muster-army:move", "rivendell", "trollshaws")
    assert play.free.is_refused_as(["elves-regular", "elrond"], "CMOVE-6")


def test_l12_vilya_keeps_the_die_out_of_the_hunt_box_besides_the_ordinary_ring():
    play = hunted(lome(ELROND, dice=HUNTED, er="FFS", rings="2*/1"), rolls=FAILS)
    play.free.chooses("character")
    assert (unused(play, "free").count("character"), in_the_box(play, "free")) == (3, 0)
    assert (play.asked, field(play, "er")) == ("shadow action", "SFS")


def test_l13_a_will_is_kept_as_the_result_that_it_stood_for():
    play = lome(f"{ELROND}/minas-tirith:str")
    play.free.chooses("will:aragorn", "minas-tirith")
    assert play.asked == "shadow action"

    play = lome(f"{ELROND}/minas-tirith:str", dice="W___/A______")
    play.free.chooses("will:recruit", "gondor-elite:minas-tirith")
    assert play.free.choices == ["none", "muster"]
    play.free.chooses("muster")
    assert unused(play, "free") == ["muster"]

    for draw, kept in (("none", ["character", "event"]), ("character", ["event"])):
        play = lome(ELROND, hands=["athelas"])
        play.rolls(1, 1, 1)
        play.free.plays("athelas", "will")
        play.free.chooses(draw)
        assert play.free.choices == ["none", *kept]


def test_a_will_that_moves_an_army_with_a_leader_can_be_kept_as_either_result():
    play = lome(f"{ELROND}/edoras:ro1.0.1", dice="W___/A______")
    play.free.moves("edoras", "folde", die="will")
    assert play.free.choices == ["none", "character", "army"]
    play.free.chooses("army")
    assert field(play, "d") == "A___/A______" and GAME.to_position(GAME.from_position(play.wpn)) == play.wpn


@pytest.mark.parametrize(
    "moves",
    [
        [("edoras", "folde", ["rohan-regular"])],
        [("edoras", "folde"), ("pelargir", "lamedon")],
        [("pelargir", "lamedon"), ("edoras", "folde")],
    ],
    ids=["no Leader goes", "a second Army", "a second Army with a Leader"],
)
def test_a_will_whose_move_no_character_result_could_buy_is_kept_only_as_an_army_result(moves):
    play = lome(f"{ELROND}/edoras:ro2.0.1/pelargir:go1", dice="W___/A______")
    play.free.chooses("will:move")
    for move in moves:
        play.free.sends(*move)
    if play.asked == "free move-from":
        play.free.chooses("done")
    assert (play.asked, play.free.choices) == ("free vilya", ["none", "army"])


@pytest.mark.parametrize(("leaders", "kept"), [(["gondor-leader"], ["character", "army"]), ([], ["army"])])
def test_a_will_that_attacks_can_be_kept_as_a_character_result_if_a_leader_fought(leaders, kept):
    play = lome(f"{ELROND}/osgiliath:go2.0.1/north-ithilien:sa1", dice="W___/A______")
    play.rolls(6, 1)
    play.free.attacks("osgiliath", "north-ithilien", ["gondor-regular", *leaders], "will")
    play.free.chooses("all")
    assert play.free.choices == ["none", *kept]


def test_vilya_is_not_offered_for_a_skip_or_without_the_ring():
    for play, action in (
        (lome(ELROND), ["muster:skip"]),
        (lome(ELROND, er="SFF"), ["event:draw", "strategy"]),
    ):
        play.free.chooses(*action)
        assert play.asked == "shadow action"


@pytest.mark.parametrize(("second", "damage"), [("1", 1), ("eye", 3)])
def test_l14_nenya_removes_an_eye_and_another_tile_is_drawn(second, damage):
    play = hunted(lome("lorien:gal", dice=HUNTED), "eye", second, rolls=(6, 6, 6))
    play.free.chooses("nenya")
    assert f"with {damage} damage" in play.free.prompt.text
    assert play.view.hunt.removed == ("eye",) and play.view.named_rings[1] == ("nenya", "shadow")


def test_l14_no_other_ring_will_do_and_the_ring_is_mine_is_no_standard_eye():
    play = hunted(lome("lorien:gal", dice=HUNTED, er="FSF"), "eye")
    assert play.asked == "free hunt-damage"
    play = lome("lorien:gal", dice=HUNTED, fellowship=IN_MORDOR, tiles="p:the-ring-is-mine")
    assert hunted(play, "the-ring-is-mine", rolls=()).asked == "free hunt-damage"


def test_the_coat_and_nenya_can_each_replace_the_others_tile():
    play = hunted(lome("lorien:gal", dice=HUNTED, table=["mithril-coat-and-sting"]), "3", "eye", "1")
    assert play.free.is_refused_as("nenya", "KEEP-10")
    play.free.chooses("mithril-coat-and-sting", "nenya", "corruption")
    assert (play.fellowship.corruption, field(play, "h")) == (1, "d:1-1;x:eye-1")


def test_l15_narya_sends_a_nation_to_war():
    parts = {"v": "a:gtg", "politics": politics(rohan="3"), "table": ["wormtongue", "threats-and-promises"]}
    play = lome("westemnet:gtg/orthanc:sar", **parts)
    play.free.chooses("event:narya")
    assert (play.standing("rohan"), on_table(play), field(play, "er")) == ("0a", [], "FFS")
    for board in ("fords-of-isen:gtg/orthanc:sar", "orthanc:sar"):
        assert lome(board, **parts).free.is_refused_as("event:narya", "KEEP-11")
    assert lome("westemnet:gtg", politics=politics(rohan="3")).free.is_refused_as("event:narya", "LOME-9")


def test_l16_only_the_base_games_minions_and_either_mouth_summon_gandalf_the_white():
    play = lome("moria:bal,got/hollin:wit", go="S", v="a:wit", companions="str")
    assert (
        "will:gandalf-white" not in lome("moria:bal,got/hollin:wit", v="a:wit", companions="str").free.choices
    )
    play.shadow.chooses("muster:witch-king-change")
    assert "will:gandalf-white" in play.free.choices
    assert "will:gandalf-white" in lome("hollin:wit", v="a:wit", lf="w", companions="str").free.choices


def obeying(play, *ids):
    offers = {offer.id: offer.orders[0] for offer in GAME.orders.offers(play.state, "free")}
    offers |= {preset.order.slot: preset.order for preset in GAME.orders.presets(play.state, "free")}
    followed = follow(GAME, play.state, [], {"free": [offers[id] for id in ids]}, play.chance)
    return [obeyed.answer[0] for obeyed in followed.obeyed], len(followed.standing["free"])


def test_standing_orders_answer_for_vilya_until_they_are_revoked():
    drew, moved = lome(ELROND), hunted(lome(ELROND, dice=HUNTED), rolls=FAILS)
    drew.free.chooses("event:draw", "strategy")
    assert [offer.id for offer in GAME.orders.timely_offers(drew.state, "free")][:2] == [
        "vilya:after-moves",
        "vilya:never",
    ]
    assert obeying(drew, "vilya:never") == obeying(moved, "vilya:never") == (["none"], 1)
    for order in ("vilya:after-moves", "preset-rings"):
        assert (obeying(drew, order), obeying(moved, order)) == ((["none"], 1), ([], 1))


def test_standing_orders_answer_for_nenya_but_leave_the_coat_to_the_player():
    def eye(**parts):
        return hunted(lome("lorien:gal", dice=HUNTED, **parts), "eye", "1")

    assert [obeying(eye(), f"nenya:{policy}")[0] for policy in ("never", "always", "if-harmful")] == [
        ["keep"],
        ["nenya"],
        [],
    ]
    assert obeying(eye(table=["mithril-coat-and-sting"]), "nenya:never")[0] == []
    play = lome("lorien:gal", go="S", fellowship="hollin,p0,c0,h", hands=["orc-patrol"])
    play.picks("eye")
    play.shadow.plays("orc-patrol")
    assert obeying(play, "preset-rings")[0] == ["keep"]


def test_an_order_saves_nenya_from_an_eye_that_would_do_no_harm():
    def answer(play):
        assert play.asked == "free after-tile"
        return obeying(play, "nenya:always")[0]

    def by_the_balrog(companions):
        play = lome("lorien:gal/moria:bal", phase="F", fellowship="moria,p0,c0,h", companions=companions)
        play.picks("eye")
        play.free.chooses("declare", "moria")
        return play

    assert (answer(by_the_balrog("")), answer(by_the_balrog("gim"))) == (["keep"], ["nenya"])

    at_a_stronghold = hunted(
        lome("lorien:gal", dice=HUNTED, fellowship="moria,p0,c0,h"), "0r", "eye", rolls=(6,) * 3
    )
    at_a_stronghold.free.chooses("moria")
    assert answer(at_a_stronghold) == ["keep"]

    # With an empty Hunt Box the Eye deals 0, but still reveals.
    in_mordor = hunted(lome("lorien:gal", fellowship=IN_MORDOR), "eye", rolls=())
    assert answer(in_mordor) == ["nenya"]
