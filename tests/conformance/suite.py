"""What every game must do under seeded random play. A game's tests subclass `Conformance`.

REDARROW_GAMES=1000 plays that many games of each set-up, in place of the few that CI plays.
"""

import os
from collections import Counter
from itertools import islice, takewhile
from random import Random

import pytest

import rules
from rules import Form, Menu, Refused

SELECT_ENTRIES, LABEL_LENGTH, QUESTION_LENGTH, EVENT_LENGTH = 25, 100, 1500, 1500


class Conformance:
    game = None
    setups = ({},)
    """The options of each kind of game to play."""
    games = 3
    """For each set-up."""
    most_answers = 20_000
    stride = 5
    """The slower checks run on one answer in this many."""

    def check(self, state):
        """Assert that the position is legal, and that every piece is in exactly one place."""
        raise AssertionError("A game must say what a legal position is.")

    def answer(self, prompt, rng):
        """A game may lean its random play toward what matters."""
        return prompt.sample(rng)

    def check_answer(self, before, outcome):
        """Anything more that a game promises of each answer."""

    def check_slowly(self, state):
        """The same, for the states that the slower checks run on. The last state of a game is one."""

    def test_random_games_keep_every_promise(self):
        first = int(os.environ.get("REDARROW_FIRST_GAME", 0))
        for options in self.setups:
            for number in range(first, first + int(os.environ.get("REDARROW_GAMES", self.games))):
                try:
                    self._play(options, number)
                except Exception as error:
                    error.add_note(f"In game {number} with the options {options}.")
                    raise

    def test_the_same_seeds_give_the_same_game(self):
        one, other = (list(islice(self._outcomes(self.setups[0], 0), 150)) for _ in range(2))
        assert one == other

    def test_a_wrong_answer_or_seat_is_refused_with_a_reason(self):
        for outcome in islice(self._outcomes(self.setups[0], 0), 60):
            state, chance = outcome.state, rules.Seeded(b"unused")
            saved = self.game.dumps(state)
            for seat in (*self.game.seats(state), "nobody"):
                for answer in (("no-such-id",), ("no-such-id", "another"), "text", (7,)):
                    with pytest.raises(Refused) as refusal:
                        self.game.apply(state, seat, answer, chance)
                    assert refusal.value.reason.endswith(".")
            assert self.game.dumps(state) == saved

    def _outcomes(self, options, number):
        chance, rng = rules.Seeded(b"conformance %d" % number), Random(number)
        outcome = self.game.start(options, chance)
        yield outcome
        while prompts := self.game.prompts(outcome.state):
            seat = rng.choice(self.game.waiting(outcome.state))
            outcome = self.game.apply(outcome.state, seat, self.answer(prompts[seat], rng), chance)
            yield outcome

    def _play(self, options, number):
        game, rng = self.game, Random(f"checks {number}")
        before = saved = None
        for count, outcome in enumerate(self._outcomes(options, number)):
            state = outcome.state
            assert count < self.most_answers, "The game does not end."
            if before is not None:
                assert saved is None or game.dumps(before) == saved, "apply changed its input."
                self.check_answer(before, outcome)
            self.check(state)
            assert bool(game.waiting(state)) == (game.result(state) is None), "The game is stuck."
            for event in outcome.events:
                assert event.cause and 0 < len(event.text) <= EVENT_LENGTH
            for prompt in game.prompts(state).values():
                assert_fits_discord(prompt)
            before, saved = state, None
            if rng.randrange(self.stride) == 0 or game.result(state):
                saved = game.dumps(state)
                self.check_slowly(state)
                self._check_save(state, saved)
                self._check_secrets(state, rng.choice([*game.seats(state), None]), rng)
        result = game.result(before)
        assert set(result.winners) <= set(game.seats(before)) and game.ending(result)

    def _check_save(self, state, saved):
        game, loaded = self.game, self.game.loads(saved)
        assert loaded == state and game.dumps(loaded) == saved
        assert game.prompts(loaded) == game.prompts(state)
        for prompt in game.prompts(loaded).values():
            for answer in islice(prompt.answers(), 10):
                assert prompt.objection(answer) is None and prompt.describe(answer)

    def _check_secrets(self, state, seat, rng):
        game = self.game
        twin = game.redeal(state, seat, rng)
        self.check(twin)
        self._assert_alike(state, twin, seat)
        view = game.view(state, seat)
        assert game.headline(view) and all(page.text for page in game.look_up(view) + game.hand(view))
        if game.result(state):
            return
        # One more answer, the same in both worlds if it can be, must not tell them apart either.
        actor = rng.choice(game.waiting(state))
        answer = game.prompts(state)[actor].sample(rng)
        if game.prompts(twin)[actor].objection(answer):
            return
        outcomes = [game.apply(world, actor, answer, rules.Seeded(b"twins")) for world in (state, twin)]
        shown_to = set(game.seats(state)) if seat is None else {seat}
        told = [[event for event in outcome.events if event.is_for(seat)] for outcome in outcomes]
        unrevealing = [list(takewhile(lambda e: shown_to.isdisjoint(e.reveals_to), some)) for some in told]
        assert unrevealing[0] == unrevealing[1]
        if unrevealing == told:
            self._assert_alike(outcomes[0].state, outcomes[1].state, seat)

    def _assert_alike(self, one, other, seat):
        game = self.game
        assert game.view(one, seat) == game.view(other, seat)
        assert game.waiting(one) == game.waiting(other)
        assert game.prompts(one).get(seat) == game.prompts(other).get(seat)
        asked = [{s: p.waiting_for for s, p in game.prompts(world).items()} for world in (one, other)]
        assert asked[0] == asked[1]


def assert_fits_discord(prompt):
    assert prompt.topic and 0 < len(prompt.text) <= QUESTION_LENGTH
    if isinstance(prompt, Menu):
        things = prompt.options
    else:
        assert isinstance(prompt, Form)
        things = prompt.items
        for field in prompt.fields:
            assert 0 < sum(item.count for item in field.items) <= SELECT_ENTRIES, field
    assert max(Counter(thing.id for thing in things).values()) == 1, f"Two choices share an id: {prompt}"
    for thing in things:
        assert 0 < len(thing.id) <= LABEL_LENGTH and 0 < len(thing.label) <= LABEL_LENGTH, thing
