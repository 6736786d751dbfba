"""One player against a Shadow team (T22 to T24, TEAM-26 to TEAM-29)."""

import pytest

from tests.rules.wotr.cards.dealing import politics
from tests.rules.wotr.play import figures
from tests.rules.wotr.teams.seating import seated

DICE = "CMMXXE/CAMXEEE"


def three(board="-", *, hand=(), **parts):
    return seated(
        board, **{"players": 3, "go": "free", "dice": DICE, "hands": hand and {"free": hand}} | parts
    )


def after_recruiting(first, second="done", board="-", **parts):
    play = three(board, **parts)
    play.free.chooses("muster:recruit", first, second)
    play.skips()
    return play


def test_t22_hands_and_order():
    hand = ["athelas", "axe-and-bow", "bilbos-song", "elven-rope"]
    shadow = ["orc-patrol", "olog-hai", "stormcrow", "wormtongue"]
    play = seated(players=3, turn=2, phase="R", hands={"free": hand, "saruman": shadow})
    assert (len(play.free.view.hand), play.waiting) == (6, "witch-king draw, saruman draw")
    play.saruman.chooses("strategy")
    assert play.saruman.prompt.topic == "discard"
    play.rolls_action_dice()
    assert [play.skips() for _ in range(4)] == ["free", "witch-king", "free", "saruman"]


def test_the_lone_player_has_every_nation_and_card_and_never_mixes():
    play = three("edoras:go2,ro3", hand=["the-red-arrow", "imrahil-of-dol-amroth"])
    assert (play.free.view.unplayable, play.view.players["free"].separate) == ((), ())
    play.free.moves("edoras", "folde")
    assert (play.at("folde"), play.mixed("free")) == ("go2,ro3", {})


def _t23():
    hand = ["imrahil-of-dol-amroth", "bilbos-song"]
    board = "lossarnach:go2/osgiliath:go1,ro1"
    return after_recruiting("gondor-regular:pelargir", "rohan-regular:edoras", board, hand=hand)


def test_t23_the_nations_just_used_are_barred():
    play = _t23()
    before = play.state
    for answers, refused in (
        (["muster:recruit"], "gondor-regular:pelargir"),
        (["muster:recruit"], "rohan-regular:edoras"),
        (["muster-army:move"], "lossarnach"),
        (["muster-army:move", "osgiliath", "minas-tirith"], figures("gondor", 1)),
        (["event:card"], "imrahil-of-dol-amroth"),
    ):
        play.state = before
        play.free.chooses(*answers)
        assert play.free.is_refused_as(refused, "MULTI-13")
    play.state = before
    play.free.moves("osgiliath", "minas-tirith")
    assert play.at("minas-tirith") == "go1,ro1"


@pytest.mark.parametrize(
    ("answers", "stands"),
    [(["pass"], True), (["character:fellowship"], False), (["character:skip"], False)],
)
def test_t23_a_pass_leaves_the_bar_and_any_action_lifts_it(answers, stands):
    play = _t23()
    play.free.chooses(*answers)
    play.skips()
    assert play.free.can_play("imrahil-of-dol-amroth") != stands


def test_a_ring_leaves_the_bar_and_a_new_turn_lifts_it():
    play = _t23()
    play.free.chooses("ring", "character:event")
    assert play.view.last_used.nations == {"gondor", "rohan"}

    play = three(dice="M___/_______")
    play.free.chooses("muster:recruit", "gondor-elite:pelargir")
    assert (play.view.turn, play.view.last_used.nations) == (4, set())


def test_t24_the_same_army_cannot_act_twice():
    play = three("minas-tirith:go3/osgiliath:ro2/dagorlad:sa1", dice="MXXX__/CAMXEEE")
    play.free.moves("minas-tirith", "osgiliath")
    play.skips()
    play.free.moves("osgiliath", "north-ithilien")
    play.skips()

    assert play.free.is_refused_as("muster-army:move", "MULTI-13")
    assert play.free.is_refused_as("muster-army:attack", "MULTI-13")
    play.free.chooses("muster:recruit", "gondor-elite:pelargir")
    assert play.at("pelargir") == "go0.1"


@pytest.mark.parametrize(
    ("advance", "regions"),
    [
        (["none"], {"osgiliath"}),
        (["all"], {"north-ithilien"}),
        (["some", figures("rohan", 1)], {"osgiliath", "north-ithilien"}),
    ],
)
def test_an_army_of_several_nations_is_noted_where_it_stands_after_its_attack(advance, regions):
    play = three("osgiliath:go1,ro1/north-ithilien:sa1")
    play.rolls(6, 6, 1)
    play.free.attacks("osgiliath", "north-ithilien")
    play.free.chooses(*advance)
    assert (play.view.last_used.nations, play.view.last_used.regions) == (set(), regions)


def test_advancing_a_nation_uses_it_by_die_by_companion_or_by_token():
    for answers in (["muster:diplomacy", "gondor"], ["event:boromir"], ["token:politics", "gondor"]):
        play = three("minas-tirith:go1,bor", politics=politics("3a"), tokens=["politics"])
        play.free.chooses(*answers)
        play.skips()
        assert play.free.is_refused_as("character:boromir", "MULTI-13")
        play.free.chooses("muster:diplomacy")
        assert play.free.is_refused_as("gondor", "MULTI-13")


def test_defence_is_never_barred_and_uses_nothing():
    play = three("osgiliath:go2/north-ithilien:sa3")
    play.free.chooses("muster:recruit", "gondor-elite:pelargir")
    play.rolls(*[2] * 5)
    play.saruman.does("skip")
    play.free.chooses("pass")
    play.witch_king.attacks("north-ithilien", "osgiliath")
    play.witch_king.chooses("go-on")
    play.free.chooses("minas-tirith")
    assert (play.at("minas-tirith"), play.view.last_used.nations) == ("go2", {"gondor"})


def test_an_event_with_a_choice_must_choose_something_else():
    play = three(hand=["wisdom-of-elrond"], politics=politics("3a"))
    play.free.chooses("muster:diplomacy", "north")
    play.skips()
    play.free.plays("wisdom-of-elrond", "muster")
    assert play.free.choices == ["dwarves", "elves", "gondor", "rohan"]


@pytest.mark.parametrize(
    ("card", "board", "is_playable"),
    [
        ("a-power-too-great", "-", False),
        ("cirdans-ships", "-", False),
        ("there-and-back-again", "erebor:gim", False),
        ("there-and-back-again", "-", True),
        ("guards-of-the-citadel", "-", True),
    ],
)
def test_an_event_that_must_use_a_barred_nation_cannot_be_played(card, board, is_playable):
    play = after_recruiting("elves-regular:lorien", board=board, hand=[card])
    assert play.free.can_play(card) == is_playable


def test_a_part_of_an_event_that_comes_to_need_a_barred_nation_is_left_out():
    play = three("old-forest:mer", hand=["fear-fire-foes"], politics=politics("3a"))
    play.free.chooses("muster:diplomacy", "north")
    play.skips()
    play.free.plays("fear-fire-foes", "muster")
    play.free.chooses("old-forest", "the-shire")
    assert play.standing("north") == "2a" and "MULTI-13" in play.log
