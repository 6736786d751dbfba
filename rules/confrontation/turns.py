"""Taking turns (CF-3.1), until the game is decided or drawn (CF-7.4, CF-7.5)."""

from functools import partial

from rules.confrontation.board_changes import hide
from rules.confrontation.components.board import ENEMY, FELLOWSHIP, SIDE_NAME, SUBJECT
from rules.confrontation.components.cards import DARK, PALANTIR, SHADOWFAX
from rules.confrontation.components.characters import CHARACTERS
from rules.confrontation.movement.legal_moves import has_ordinary_move, is_plainly_forced, legal_moves
from rules.confrontation.movement.make_move import move_option
from rules.confrontation.movement.refusals import why_not
from rules.confrontation.position import region_of
from rules.confrontation.questions import Ask
from rules.confrontation.specials import special_options
from rules.confrontation.state import Do, Question, RevealedUntil, State, Steps
from rules.confrontation.victory import LAST_TURN, NO_MOVE, TURN_LIMIT
from rules.kernel import Menu, Result

_ALWAYS_ASKED = frozenset((SHADOWFAX, DARK, PALANTIR))
"""While a side holds one of these cards, it is asked even if it has only one move.

Whether the first two can be played depends on hidden pieces, and the Palantír can be played only from a menu.
"""


class NextTurn(Do):
    def run(self, state: State) -> Steps:
        hide(state, RevealedUntil.TURN_ENDS)
        state.mover = None
        if state.turn == LAST_TURN:
            state.result = Result((), TURN_LIMIT)
            return []
        state.turn += 1
        side = state.go
        state.cause = f"Turn {state.turn}: {SIDE_NAME[side]}"
        if not has_ordinary_move(state, side):
            # Whether play goes on now depends on who the pieces are (CF-7.4).
            state.tell("stuck", f"{SUBJECT[side]} has no move forward.", reveals_to=(ENEMY[side],))
            if not legal_moves(state, side):
                state.result = Result((ENEMY[side],), NO_MOVE)
        return [TakeTurn(), NextTurn()]


class TakeTurn(Ask):
    def question(self, state: State) -> Question:
        side = state.go
        if not (moves := legal_moves(state, side)):
            return None
        text = f"Turn {state.turn}: move one piece."
        regions = None
        if state.summoned and side != FELLOWSHIP:
            text += f"\nA King Revealed: you must move {CHARACTERS[state.summoned].phrase}."
            regions = [region_of(state, state.summoned)]
        options = [*(move_option(state, move) for move in moves), *special_options(state)]
        is_forced = (
            len(options) == 1
            and _ALWAYS_ASKED.isdisjoint(state.players[side].specials)
            and is_plainly_forced(state, side, regions)
        )
        return side, Menu(
            "move",
            text,
            options,
            partial(why_not, state),
            secret=not is_forced,
            opens_move=True,
            waiting_for="move",
        )
