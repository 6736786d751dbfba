import rules
from tests.conformance.suite import Conformance
from tests.rules.wotr.invariants import (
    assert_conserved,
    assert_legal_board,
    is_same_position,
    public_position,
    replay,
)
from tests.rules.wotr.teams.invariants import TeamReferee

GAME = rules.load("wotr")


class TestWarOfTheRing(Conformance):
    game = GAME
    setups = ({}, {"tokens": 3, "ask_rerolls": True})
    games = 2
    stride = 25
    rebuilt = None
    """The public position, from the game's first state and its public events alone."""
    checked = None

    def check(self, state):
        if not is_same_position(state, self.checked):
            assert_conserved(state)
            assert_legal_board(state)
        self.checked = state

    def check_answer(self, before, outcome):
        self.rebuilt = self.rebuilt or public_position(GAME.view(before, None))
        for event in outcome.events:
            if event.is_for(None):
                replay(self.rebuilt, event)

    def check_slowly(self, state):
        assert self.rebuilt in (None, public_position(GAME.view(state, None)))
        if GAME.result(state):
            self.rebuilt = None
        # Reading a line back also tests every rule of a legal quiet position.
        if line := GAME.to_position(state):
            assert GAME.to_position(GAME.from_position(line)) == line


class TestTeams(TestWarOfTheRing):
    setups = ({"players": 4}, {"players": 3, "tokens": 3})
    games = 1
    referee = None

    def check_answer(self, before, outcome):
        super().check_answer(before, outcome)
        self.referee = self.referee or TeamReferee()
        self.referee.check(before, outcome)
        if GAME.result(outcome.state):
            self.referee = None
