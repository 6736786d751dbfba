from functools import cache
from random import Random

import pytest

import rules
from rules import Refused
from rules.wotr.computer import strategy, war
from tests.rules.wotr.computer.moves import move
from tests.rules.wotr.play import GAME, position

LEVELS = ("easy", "normal", "hard")
LAST_HOMES = "rivendell:el0.2.1/minas-tirith:go3.1.1/erebor:dw1.2.1"


@cache
def random_play():
    """A state of each topic that a random game reaches, and some more."""
    chance, rng, topics, states = rules.Seeded(b"anything"), Random(3), set(), []
    state = GAME.start({"tokens": 3, "ask_rerolls": True}, chance).state
    while state.turn < 14 and (waiting := GAME.waiting(state)):
        seat, prompt = waiting[0], GAME.prompts(state)[waiting[0]]
        if prompt.topic not in topics or rng.random() < 0.02:
            states.append((state, seat))
        topics.add(prompt.topic)
        state = GAME.apply(state, seat, prompt.sample(rng), chance).state
    assert len(topics) > 20
    return states


def forget_plans():
    for recent in (war._RECENT, strategy._PLANS, strategy._OBSTACLES):
        recent._slot.cache_clear()


@pytest.mark.parametrize("level", LEVELS)
def test_every_answer_is_legal_and_no_hidden_card_or_kept_plan_changes_it(level):
    differing = 0
    for state, seat in random_play():
        answer = GAME.computer(state, seat, Random(1), level)
        assert GAME.question(state, seat).objection(answer) is None
        twin = GAME.redeal(state, seat, Random(2))
        differing += twin != state
        forget_plans()
        assert GAME.computer(twin, seat, Random(1), level) == answer
    assert differing > 20


def test_no_hidden_card_changes_a_hint_or_the_chance_of_winning():
    for state, seat in random_play()[::3]:
        twin = GAME.redeal(state, seat, Random(2))
        assert GAME.hints(twin, seat, Random(1)) == GAME.hints(state, seat, Random(1))
        assert GAME.win_chance(twin, seat) == GAME.win_chance(state, seat)


def test_hints_are_different_legal_moves_with_a_sentence_each():
    for state, seat in random_play()[1::3]:
        hints = GAME.hints(state, seat, Random(1))
        assert 1 <= len({hint.answers for hint in hints}) == len(hints) <= 3
        for hint in hints:
            assert hint.reason[0].isupper() and hint.reason.endswith(".")
            after = state
            for answer in hint.answers:
                after = GAME.preview(after, seat, answer).state


def test_the_same_dice_get_different_openings():
    openings = set()
    for seed in range(4):
        chance, rng = rules.Seeded(b"the same dice"), Random(seed)
        state = GAME.start({}, chance).state
        while state.turn == 1:
            seat = GAME.waiting(state)[0]
            state = GAME.apply(state, seat, GAME.computer(state, seat, rng), chance).state
        openings.add(GAME.to_position(state))
    assert len(openings) > 2


def test_easy_overlooks_things_but_never_wastes_a_die():
    board = "lorien:el1/rivendell:el1/dimrill-dale:sa8.1/minas-tirith:go2"
    firsts = {move(position(board, dice="CM__/A______"), "free", "easy", seed)[0] for seed in range(12)}
    assert len(firsts) > 1
    assert not [first for first in firsts if first == "ring" or first.endswith(":skip")]


def test_hard_sends_raiders_to_two_empty_strongholds():
    guarded = "moria:sa5/mount-gundabad:sa5/minas-morgul:sa5/morannon:sa5/umbar:se5"
    play = position(f"north-anduin-vale:el1/westemnet:ro2/{guarded}/{LAST_HOMES}", dice="XXM_/_______")
    assert "Orthanc" in GAME.hints(play.state, "free", Random(0))[0].reason
    while play.view.turn == 3 and not play.result:
        move(play, "free", "hard")
    assert play.result == "free military"


def test_an_unknown_level_is_refused():
    with pytest.raises(Refused, match="no level 'cruel'"):
        GAME.computer(position().state, "free", Random(0), "cruel")
