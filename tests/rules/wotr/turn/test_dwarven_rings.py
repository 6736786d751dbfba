"""Dwarven Rings: cases D2 to D7, their chances, their notation, and whom they hold up. D1 is the bot's."""

import random
from collections import Counter
from itertools import groupby

import pytest

import rules
from rules import Refused
from rules.kernel.orders import follow
from tests.rules.wotr.play import GAME, Play, line


def rolled(*faces, rings="3/0", hunt="0"):
    """An Action roll: the Free Peoples' four dice, and then Shadow's. Others show their first face."""
    play = Play({"position": f"{line(phase='H')} dr={rings}"})
    play.picks(*faces)
    play.shadow.chooses(hunt)
    return play


USUAL = ("character", "muster", "muster-army", "event")


def held(play, side):
    return play.view.players[side]


def reroll(play, die, *throws):
    play.picks(*throws)
    play.free.chooses("dwarven-ring", die)
    assert play.chance.picks == []


def test_d2_a_die_is_rolled_until_it_differs_for_one_ring_which_leaves_the_game():
    play = rolled(*USUAL)

    reroll(play, "character", "character", "event")

    assert Counter(held(play, "free").dice) == Counter(["event", "muster", "muster-army", "event"])
    assert [held(play, side).dwarven_rings for side in ("free", "shadow")] == [2, 0]
    assert "a Character die comes up Character, and then becomes Event." in play.log
    assert play.asked == "free action"


def test_d3_each_die_is_rerolled_only_once_but_every_ring_may_go_in_one_turn():
    play = rolled("character", "character", "event", "will")
    reroll(play, "event", "muster")

    play.free.chooses("dwarven-ring")
    assert play.free.choices == ["character", "will"]
    assert play.free.is_refused_as("muster", "DWARF-4")
    play.picks("will")
    play.free.chooses("character")
    reroll(play, "will", "character")

    assert Counter(held(play, "free").dice) == Counter(["character", "character", "muster", "will"])
    assert play.free.is_refused_as("dwarven-ring", "DWARF-1")


def test_d4_muster_army_is_rolled_past_muster():
    play = rolled(*USUAL)

    reroll(play, "muster-army", "muster", "muster-army", "will")

    assert Counter(held(play, "free").dice) == Counter(["character", "muster", "will", "event"])


@pytest.mark.parametrize(
    ("die", "throws"), [("muster", ["muster-army"]), ("muster:roll-on", ["muster-army", "muster", "will"])]
)
def test_d5_from_muster_the_owner_keeps_muster_army_or_rolls_on_at_no_cost(die, throws):
    play = rolled("muster", "event", "event", "event")

    reroll(play, die, *throws)

    assert Counter(held(play, "free").dice) == Counter([throws[-1], "event", "event", "event"])
    assert held(play, "free").dwarven_rings == 2


@pytest.mark.parametrize("first_go", ["pass", "event:skip"])
def test_d6_after_the_first_go_it_is_too_late_until_the_next_turn(first_go):
    play = rolled(*USUAL)
    play.free.chooses(first_go)
    play.shadow.does("skip")

    assert play.free.is_refused_as("dwarven-ring", "DWARF-2")
    assert "ring" in play.free.choices
    play.ends_turn()
    play.rolls_action_dice()
    assert "dwarven-ring" in play.free.choices


def test_d7_shadow_rerolls_the_eyes_that_it_rolled_and_not_the_die_that_it_allocated():
    play = rolled(*USUAL, "eye", "eye", "event", "event", "event", "event", rings="0/4", hunt="1")
    assert (play.asked, held(play, "shadow").hunting) == ("shadow dwarven-ring", 3)

    play.picks("army", "eye", "muster")
    play.shadow.chooses("eye", "eye")
    assert held(play, "shadow").hunting == 1
    assert play.shadow.is_refused_as("eye", "DWARF-6")

    play.picks("eye")
    play.shadow.chooses("event")
    assert held(play, "shadow").hunting == 2
    assert Counter(held(play, "shadow").dice) == Counter(["army", "muster", "event", "event", "event"])
    assert play.shadow.choices == ["event", "done"]


def test_an_elven_ring_is_apart_from_them_and_frees_no_die_for_a_second_reroll():
    play = rolled("character", "event", "will", "will")
    reroll(play, "character", "event")

    play.free.chooses("ring", "event:muster", "dwarven-ring")

    assert play.free.choices == ["event", "will"]
    assert (held(play, "free").rings, held(play, "free").dwarven_rings) == (2, 2)


def test_a_die_that_an_elven_ring_has_turned_is_rerolled_from_its_new_face():
    play = rolled("character", "event", "event", "event")

    play.free.chooses("ring", "character:muster-army", "dwarven-ring")

    assert set(play.free.choices) == {"event", "muster-army"}


def test_if_both_sides_have_rings_the_free_peoples_use_theirs_first():
    play = rolled(*USUAL, rings="1/1")

    play.free.chooses("done")
    play.shadow.chooses("done")

    assert play.free.is_refused_as("dwarven-ring", "DWARF-2")


@pytest.mark.parametrize(
    ("side", "die", "chances"),
    [
        ("free", "character", {"Muster": 25, "Muster/Army": 25, "Event": 25, "Will of the West": 25}),
        ("free", "event", {"Character": 40, "Muster": 20, "Muster/Army": 20, "Will of the West": 20}),
        ("free", "muster", {"Character": 40, "Muster/Army": 20, "Event": 20, "Will of the West": 20}),
        ("free", "muster:roll-on", {"Character": 50, "Event": 25, "Will of the West": 25}),
        ("free", "muster-army", {"Character": 50, "Event": 25, "Will of the West": 25}),
        ("shadow", "army", dict.fromkeys(["Character", "Muster", "Muster/Army", "Event", "Eye"], 20)),
        ("shadow", "army:roll-on", dict.fromkeys(["Character", "Muster", "Event", "Eye"], 25)),
        ("shadow", "muster-army", dict.fromkeys(["Character", "Event", "Eye"], 33)),
    ],
)
def test_each_die_is_offered_with_its_chances(side, die, chances):
    play = rolled(*USUAL, "army", "muster-army", rings="1/1")
    if side == "shadow":
        play.free.chooses("done")

    note = getattr(play, side).prompt.option((die,)).note

    assert set(note.split(", ")) == {f"{face} {percent}%" for face, percent in chances.items()}


def test_the_option_gives_them_to_one_side_and_the_report_has_them():
    state = Play({"dwarven_rings": 4, "tokens_for": "shadow"}).state

    assert [player.dwarven_rings for player in GAME.view(state, None).players.values()] == [0, 4]
    assert (GAME.report(state)["dwarven_rings"], GAME.report(state)["action_tokens"]) == (4, 0)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"dwarven_rings": 21}, "from 0 to 20"),
        ({"dwarven_rings": "2"}, "from 0 to 20"),
        ({"dwarven_rings": 1, "tokens": 2}, "DWARF-8"),
        ({"position": line() + " dr=21/0"}, "dr= field"),
        ({"position": line() + " dr=1:WW/0"}, "dr= field"),
        ({"position": line() + " dr=0:W/0"}, "dr= field"),
        ({"position": line(go="S") + " dr=1:C/0"}, "dr= field"),
        ({"position": line() + " dr=1/0 dr=1/0"}, "end= field"),
    ],
)
def test_bad_options_and_positions_are_refused(options, cause):
    with pytest.raises(Refused, match=cause):
        Play(options)


def test_a_position_says_how_many_are_left_and_which_dice_may_still_be_rerolled():
    play = rolled("character", "character", "event", "will", rings="2/0")
    reroll(play, "character", "muster")
    assert play.wpn.endswith(" fl=- dr=1:CEW/0")

    again = Play({"position": play.wpn})
    again.free.chooses("dwarven-ring")
    assert again.free.choices == ["character", "event", "will"]

    reroll(play, "event", "will")
    assert play.wpn.endswith(" fl=-")


def asked_in_a_turn(options, orders=()):
    """Who is asked, from the start to the Free Peoples' first action, if each takes the plainest answer."""
    chance, asked = rules.Seeded(b"turn"), []
    state = GAME.start(options, chance).state
    standing = {
        "shadow": [
            o for offer in GAME.orders.offers(state, "shadow") if offer.id in orders for o in offer.orders
        ]
    }
    while True:
        [seat] = GAME.waiting(state)
        prompt = GAME.question(state, seat)
        asked.append(seat)
        if prompt.topic == "action":
            return [seat for seat, _ in groupby(asked)]
        answer = ("done",) if prompt.option(("done",)) else next(prompt.answers())
        outcome = GAME.apply(state, seat, answer, chance)
        state, _, _, standing = follow(GAME, outcome.state, outcome.events, standing, chance)


@pytest.mark.parametrize("owner", ["free", "shadow"])
def test_they_add_no_hand_off(owner):
    with_rings = asked_in_a_turn({"dwarven_rings": 2, "tokens_for": owner})

    assert with_rings == asked_in_a_turn({}) == ["free", "shadow", "free"]


def test_an_order_saves_the_hand_off_where_shadow_hunts_by_order():
    options = {"dwarven_rings": 2, "tokens_for": "shadow"}

    assert asked_in_a_turn(options, ["hunt:1"]) == ["free", "shadow", "free"]
    assert asked_in_a_turn(options, ["hunt:1", "keep-roll:any"]) == ["free"]


@pytest.mark.parametrize(("eyes", "asked"), [(2, "free"), (3, "shadow")])
@pytest.mark.parametrize("is_preset", [False, True])
def test_an_order_or_a_preset_leaves_a_roll_of_many_eyes_to_shadow(eyes, asked, is_preset):
    before = Play({"position": f"{line(phase='H')} dr=0/2"}).state
    [order] = next(
        offer.orders for offer in GAME.orders.offers(before, "shadow") if offer.id == "keep-roll:3"
    )
    if is_preset:
        order = GAME.orders.presets(before, "shadow")[-1].order
    play = rolled(*USUAL, *["eye"] * eyes, rings="0/2", hunt="2")

    followed = follow(GAME, play.state, play.events, {"shadow": [order]}, play.chance)
    assert GAME.waiting(followed.state) == (asked,)

    if asked == "shadow":
        play.picks("army")
        play.shadow.chooses("eye")
        assert follow(GAME, play.state, play.events, followed.standing, play.chance).obeyed == []


def computer_says(play, seat):
    return GAME.computer(play.state, seat, random.Random(1))


def test_the_computer_rerolls_a_bad_roll_and_keeps_a_good_one():
    bad = rolled("event", "event", "event", "event")
    assert computer_says(bad, "free") == ("dwarven-ring",)
    bad.free.chooses("dwarven-ring")
    assert computer_says(bad, "free") == ("event",)

    assert computer_says(rolled("character", "character", "will", "muster-army", rings="1/0"), "free") != (
        "dwarven-ring",
    )
    assert computer_says(rolled(*USUAL, *["eye"] * 5, rings="0/3", hunt="1"), "shadow") == ("eye",)


def test_in_a_team_the_leading_player_decides_on_them():
    state, chance = (
        GAME.start({"players": 4, "dwarven_rings": 1}, rules.Seeded(b"four")).state,
        rules.Seeded(b"4"),
    )
    assert GAME.orders.presets(state, "gondor")[-1].order.label == "Keep ordinary rolls"
    asked = []
    while not asked or asked[-1][1] != "action":
        seat = GAME.waiting(state)[0]
        prompt = GAME.question(state, seat)
        asked.append((seat, prompt.topic))
        answer = next(
            (one for one in prompt.answers() if one in (("done",), ("none",))), next(prompt.answers())
        )
        state = GAME.apply(state, seat, answer, chance).state

    assert asked[-2:] == [("gondor", "dwarven-ring"), ("rohan", "action")]
    assert "dwarven-ring" not in [option.id for option in prompt.options]
