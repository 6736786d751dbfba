import rules
from tests.conformance.suite import Conformance
from tests.wotr.invariants import assert_conserved, assert_legal_board, public_position, replay

GAME = rules.load("wotr")


class TestWarOfTheRing(Conformance):
    game = GAME
    setups = ({}, {"tokens": 3, "ask_rerolls": True})
    games = 2
    stride = 8

    def check(self, state):
        assert_conserved(state)
        assert_legal_board(state)

    def check_answer(self, before, outcome):
        position = public_position(GAME.view(before, None))
        for event in outcome.events:
            if event.is_for(None):
                replay(position, event)
        assert position == public_position(GAME.view(outcome.state, None))
        # Reading a line back also tests every rule of a legal quiet position.
        if line := GAME.to_position(outcome.state):
            assert GAME.to_position(GAME.from_position(line)) == line
