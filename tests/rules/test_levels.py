"""What holds for every game's computer, at each level, and for its hints."""

from random import Random

import pytest

import rules
from rules.kernel import EASY, HARD, LEVELS, NORMAL
from tests.bot.released_game import GAME as RELEASED

SMALL_GAMES = [
    ("confrontation", {"special_cards": "two"}),
    ("skirmish", {}),
    ("skirmish", {"budget": 30}),
    ("arnor", {"players": 3, "rivals": True, "turns": 4}),
]


def positions(game, options, every):
    """Some of the questions of a random game."""
    chance, rng = rules.Seeded(b"levels"), Random(0)
    state = game.start(options, chance).state
    for number in range(4 * every):
        if not (waiting := game.waiting(state)):
            return
        seat = rng.choice(waiting)
        if number % every == every - 1:
            yield state, seat
        state = game.apply(state, seat, game.question(state, seat).sample(rng), chance).state


@pytest.mark.parametrize(("id", "options"), SMALL_GAMES)
def test_no_secret_changes_an_answer_or_a_hint_and_each_hint_is_legal_and_has_a_reason(id, options):
    game, asked = rules.load(id), 0
    for state, seat in positions(game, options, 9):
        twin, asked = game.redeal(state, seat, Random(asked)), asked + 1
        for level in game.levels:
            answer = game.computer(state, seat, Random(1), level=level)
            assert game.question(state, seat).objection(answer) is None
            assert game.computer(twin, seat, Random(1), level=level) == answer
        hints = game.hints(state, seat, Random(1))
        assert game.hints(twin, seat, Random(1)) == hints
        assert 1 <= len(hints) <= 3
        for hint in hints:
            assert hint.reason.endswith(".")
            after = state
            for answer in hint.answers:
                after = game.preview(after, seat, answer).state
    assert asked >= 3


@pytest.mark.parametrize("id", rules.GAMES)
def test_every_level_is_accepted_and_any_other_word_is_refused(id):
    game = rules.load(id)
    state = game.start({}, rules.Seeded(b"")).state
    seat = game.waiting(state)[0]
    answers = {level: game.computer(state, seat, Random(0), level=level) for level in LEVELS}
    assert EASY in game.levels
    assert HARD in game.levels or answers[HARD] == answers[NORMAL]
    with pytest.raises(rules.Refused, match="easy, normal, hard"):
        game.computer(state, seat, Random(0), level="brutal")


def test_a_computer_that_knows_no_level_is_never_given_one():
    class Old(type(RELEASED)):
        def __init__(self):
            vars(self).update(vars(RELEASED))

        def computer(self, state, seat, rng):
            return ("old",)

    assert {Old().computer_at(level)(None, "", Random(0)) for level in LEVELS} == {("old",)}
    assert [hint.answers for hint in Old().hints(None, "", Random(0))] == [(("old",),)]
