"""Set-up, the turn, Action dice, Elven Rings, hands and Action Tokens."""

import pytest

from rules import Refused
from rules.wotr.components.card_catalog import CARDS
from tests.rules.wotr.play import AT_THE_START, GAME, Play, figures, position

SIX_CARDS = ["athelas", "elven-rope", "elven-cloaks", "bilbos-song", "the-red-arrow", "wisdom-of-elrond"]
FREE_STRATEGY = [id for id, card in CARDS.items() if (card.side, card.deck) == ("free", "strategy")]


def actions(seat, die):
    return {choice.partition(":")[2] for choice in seat.choices if choice.startswith(f"{die}:")}


def test_a_turn_runs_draw_fellowship_allocation_roll_and_then_the_free_peoples_act():
    play = Play({})
    assert play.asked == "free fellowship-phase"
    assert [(p.hand.character, p.hand.strategy) for p in play.view.players.values()] == [(1, 1), (1, 1)]

    play.free.chooses("done")
    play.picks("will", "event", "muster", "character", "eye", "army", "eye", "muster", "event")
    play.shadow.chooses("2")

    free, shadow = play.view.players.values()
    assert sorted(free.dice) == ["character", "event", "muster", "will"]
    assert (sorted(shadow.dice), shadow.hunting) == (["army", "event", "muster"], 4)
    assert play.asked == "free action"


def test_each_die_is_thrown_over_its_own_six_faces():
    play, offered = position(phase="H"), []
    play.chance.pick = lambda ids: offered.append(sorted(ids)) or ids[0]

    play.shadow.chooses("1")

    free = ["character", "character", "event", "muster", "muster-army", "will"]
    assert offered == [free] * 4 + [["army", "character", "event", "eye", "muster", "muster-army"]] * 6


def test_each_free_peoples_face_buys_what_the_rules_list():
    play = position("osgiliath:go2.0.1,bor/north-ithilien:sa1", politics="0a,0a,0a,0a,3,0a,0a,0a")
    army, muster = {"move", "attack", "skip"}, {"recruit", "diplomacy", "skip"}
    character = army | {"fellowship", "separate", "companions"}

    assert actions(play.free, "character") == character
    assert actions(play.free, "muster") == muster
    assert actions(play.free, "muster-army") == army | muster
    assert actions(play.free, "event") == {"draw", "skip"}
    assert actions(play.free, "will") == character | muster | {"draw"}
    assert play.free.is_refused_as("muster:fellowship", "DICE-3")
    assert play.free.is_refused_as("muster:saruman", "DICE-3")


def test_each_shadow_face_buys_what_the_rules_list():
    play = position("osgiliath:go2/north-ithilien:sa1.0.0.1", go="S", politics="3,3a,2,3,3,0a,0a,1a")
    army, muster = {"move", "attack", "skip"}, {"recruit", "diplomacy", "saruman", "skip"}

    assert actions(play.shadow, "character") == army | {"nazgul"}
    assert actions(play.shadow, "army") == army
    assert actions(play.shadow, "muster") == muster
    assert actions(play.shadow, "muster-army") == army | muster
    assert actions(play.shadow, "event") == {"draw", "skip"}


def test_passing_needs_strictly_fewer_unused_dice():
    play = position(dice="CME_/+?+?+?+?CAM")
    assert play.free.is_refused_as("pass", "ACT-2")
    play.free.does("skip", "muster")
    assert (play.view.players["free"].dice, play.asked) == (("character", "event"), "shadow action")

    play = position(dice="CME_/+?+?+?CAME")
    play.free.chooses("pass")
    assert (len(play.view.players["free"].dice), play.asked) == (3, "shadow action")
    play.shadow.does("skip")
    assert "character:skip" in play.free.choices


def test_a_side_with_no_dice_left_is_passed_over():
    play = position(dice="C___/AME____")
    play.free.does("skip")
    for _ in range(3):
        assert play.asked == "shadow action"
        play.shadow.does("skip")
    assert play.view.turn == 4


def test_a_die_is_gained_and_lost_only_at_the_next_turn():
    play = position("orthanc:is1/fords-of-isen:ro1", turn=2, go="S")
    play.shadow.does("saruman")
    play.shadow.chooses("orthanc")
    pools = [play.view.players["shadow"].pool]
    for _ in range(2):
        play.ends_turn()
        play.picks("muster-army")
        play.rolls_action_dice()
        pools.append(play.view.players["shadow"].pool)

    play.free.attacks("fords-of-isen", "orthanc")
    play.rolls(6, 1, 1)
    play.shadow.chooses("field")
    play.free.chooses("none")
    play.shadow.chooses("none")
    play.free.chooses("none")
    assert (play.view.turn, play.view.players["shadow"].pool) == (4, 8)
    assert "saruman" in play.view.eliminated
    play.ends_turn()

    assert [*pools, play.view.players["shadow"].pool] == [7, 8, 8, 7]


def test_the_fullest_pools_are_six_and_ten():
    play = position("orthanc:sar/nurn:wit,mou/fangorn:gtw,ara", dice="C___/_______")
    play.ends_turn()
    assert [player.pool for player in play.view.players.values()] == [6, 10]


def test_an_elven_ring_changes_a_die_and_passes_to_shadow():
    play = position(dice="ME__/AM_____")
    play.free.chooses("ring")
    assert play.free.is_refused_as("muster:will", "RING-4")
    play.free.chooses("muster:character")

    assert play.free.is_refused_as("ring", "RING-3")
    play.free.does("skip", "event")
    assert play.view.players["free"].dice == ("character",)
    assert [player.rings for player in play.view.players.values()] == [2, 1]

    play.shadow.chooses("ring", "army:event")
    assert [player.rings for player in play.view.players.values()] == [2, 0]
    play.ends_turn()
    play.rolls_action_dice()
    assert "ring" in play.free.choices


def test_a_ring_can_change_a_will_of_the_west_and_the_side_may_then_pass():
    play = position(dice="W___/AM_____")
    play.free.chooses("ring", "will:event", "pass")
    assert (play.view.players["free"].dice, play.asked) == (("event",), "shadow action")


def test_shadow_can_make_an_eye_past_the_allocation_limit_and_keeps_its_go():
    play = position(go="S", dice="C___/+?AM____", rings="2/1", companions="")
    play.shadow.chooses("ring")
    assert play.shadow.is_refused_as("eye:army", "RING-4")
    play.shadow.chooses("army:eye")
    assert (play.view.players["shadow"].hunting, play.asked) == (2, "shadow action")


@pytest.mark.parametrize(("free", "asked"), [("C", "free action"), ("_", "free fellowship-phase")])
def test_play_goes_on_when_shadows_last_die_becomes_an_eye(free, asked):
    play = position(go="S", dice=f"{free}/A", rings="2/1")
    play.shadow.chooses("ring", "army:eye")
    assert play.asked == asked


def test_an_empty_deck_gives_nothing_and_the_discard_shows_only_its_back():
    spent = [card for card in FREE_STRATEGY if card not in SIX_CARDS]
    play = position(phase="R", free_hand=SIX_CARDS, played=spent)
    assert (play.view.players["free"].hand.character, play.view.players["free"].hand.strategy) == (5, 2)
    assert len(list(play.free.prompt.answers())) == 7

    play.free.chooses(["athelas"])

    assert play.shadow.view.players["free"].buried.character == 1
    assert "Athelas" not in str([event for event in play.events if event.is_for("shadow")])


def test_both_sides_discard_without_waiting_for_each_other():
    shadow = ["orc-patrol", "olog-hai", "hill-trolls", "stormcrow", "wormtongue"]
    play = position(phase="R", free_hand=SIX_CARDS, shadow_hand=shadow)
    assert play.asked == "free discard, shadow discard"
    assert "exactly 2" in play.free.is_refused(["athelas"])

    play.shadow.chooses(["olog-hai"])
    assert play.asked == "free discard"
    play.free.chooses(["athelas", "elven-rope"])
    assert play.asked == "free fellowship-phase"


def test_an_event_result_draws_from_either_deck_and_the_limit_holds_at_once():
    play = position(free_hand=SIX_CARDS)
    play.free.does("draw")
    assert play.free.choices == ["character", "strategy"]
    play.picks("the-last-battle")
    play.free.chooses("strategy", ["the-last-battle"])
    assert (play.free.view.buried, play.asked) == (("the-last-battle",), "shadow action")


def test_an_empty_deck_cannot_be_drawn_from():
    play = position(played=FREE_STRATEGY)
    play.free.does("draw")
    assert play.free.is_refused_as("strategy", "CARD-3")


def test_a_card_does_as_much_as_it_can_and_needs_a_matching_die():
    card = "imrahil-of-dol-amroth"
    play = position("dol-amroth:go1/minas-tirith:go1.0.4", free_hand=[card])
    assert [play.free.can_play(card, die) for die in ("muster", "event", "character")] == [True, True, False]

    play.free.plays(card, "muster")
    play.free.chooses("dol-amroth:1e")

    assert (play.at("dol-amroth"), play.view.players["free"].played) == ("go1.1", (card,))


def test_a_table_card_is_outside_the_hand_and_goes_when_its_condition_does():
    play = position(free_hand=["horn-of-gondor"], dice="CC__/_______")
    play.free.plays("horn-of-gondor", "character")
    assert (play.free.view.hand, play.view.players["free"].table) == ((), ("horn-of-gondor",))

    play.free.does("separate")
    play.free.chooses(["boromir"])

    assert play.view.players["free"].played == ("horn-of-gondor",)


def test_a_token_is_an_action_spends_no_die_and_is_used_once_a_turn():
    play = position(politics=AT_THE_START, options={"tokens": 2})
    play.free.chooses("token:politics", "rohan")
    assert (play.standing("rohan"), len(play.view.players["free"].dice)) == ("2", 5)

    play.shadow.does("skip")
    assert play.free.is_refused_as("token:draw", "OPT-2")
    play.ends_turn()
    play.rolls_action_dice()
    assert play.free.is_refused_as("token:politics", "OPT-1")
    play.free.chooses("token:draw", "strategy")
    assert (play.view.players["free"].tokens, play.view.players["free"].hand.strategy) == ((), 2)


def test_a_politics_token_cannot_take_a_passive_nation_to_war():
    play = position(politics="1,2a,0a,0a,0a,0a,0a,0a", options={"tokens": 2})
    play.free.chooses("token:politics")
    assert play.free.is_refused_as("dwarves", "POL-2")


def test_tokens_do_not_count_as_dice_for_passing():
    assert "pass" in position(dice="C___/AM_____", options={"tokens": 4}).free.choices
    assert "pass" not in position(go="S", dice="C___/A______", options={"tokens": 4}).shadow.choices


def test_a_side_out_of_dice_may_use_a_token_when_the_go_comes_to_it():
    play = position(go="S", dice="____/AME____", options={"tokens": 2})
    play.shadow.does("skip")
    assert (play.free.choices, play.wpn) == (["pass", "token:draw"], None)
    play.free.chooses("pass")
    play.shadow.does("skip")
    play.free.chooses("token:draw", "character")
    play.shadow.does("skip")
    assert play.view.turn == 4


def test_an_odd_token_is_chosen_before_any_card_is_drawn():
    play = Play({"tokens": 3, "tokens_for": "shadow"})
    assert (play.asked, play.shadow.view.hand) == ("shadow odd-token", ())
    play.shadow.chooses("politics")
    assert play.view.players["shadow"].tokens == ("draw", "politics", "politics")
    assert " 0 " not in Play({"tokens": 1}).free.prompt.text


def test_unlimited_tokens_are_still_one_a_turn():
    play = position(options={"tokens": "unlimited"})
    for _ in range(2):
        play.free.chooses("token:draw", "character")
        play.shadow.does("skip")
        assert play.free.is_refused_as("token:draw", "OPT-2")
        play.ends_turn()
        play.rolls_action_dice()


@pytest.mark.parametrize(
    "options",
    [{"tokens": -1}, {"tokens": 21}, {"tokens": True}, {"tokens_for": "both"}, {"ask_rerolls": 1}, {"x": 1}],
)
def test_a_bad_option_is_refused_by_name(options):
    with pytest.raises(Refused, match=f"'{next(iter(options))}'"):
        GAME.check_options(options)


def test_a_turn_with_no_dice_at_all_passes():
    play = position(phase="H", dice="-/-")
    play.shadow.chooses("0")
    assert (play.view.turn, [player.pool for player in play.view.players.values()]) == (4, [4, 7])


def test_a_figure_may_act_again_with_another_die():
    play = position("dale:no1", dice="XX__/_______")
    play.free.moves("dale", "erebor")
    play.free.moves("erebor", "iron-hills", figures("north", 1))
    assert play.at("iron-hills") == "no1"


def test_an_action_is_headed_by_its_name():
    play = position(dice="CC__/AA_____")
    play.free.does("fellowship")
    play.shadow.does("skip")
    headings = [event.cause for event in play.events if event.kind == "action"]
    assert headings == ["Free Peoples: Move the Fellowship", "Shadow: Skip"]
