"""Taking turns (CF-3.1), until the game is decided or drawn (CF-7.4, CF-7.5)."""

from functools import partial

from rules.confrontation.asking import Ask
from rules.confrontation.board import ENEMY, FELLOWSHIP, SIDE_NAME, SUBJECT
from rules.confrontation.cards import DARK, PALANTIR, SHADOWFAX
from rules.confrontation.characters import CHARACTERS
from rules.confrontation.ending import LAST_TURN, NO_MOVE, TURN_LIMIT
from rules.confrontation.excuses import why_not
from rules.confrontation.moves import has_ordinary_move, is_plainly_forced, legal_moves
from rules.confrontation.moving import move_option
from rules.confrontation.position import region_of
from rules.confrontation.specials import special_options
from rules.confrontation.state import Do, Game, Question, Steps, Until
from rules.confrontation.table import hide
from rules.kernel import Menu, Result

_ALWAYS_ASKED = frozenset((SHADOWFAX, DARK, PALANTIR))
"""While a side holds one of these cards, it is asked even if it has only one move.

Whether the first two can be played depends on hidden pieces, and the Palantír can be played only from a menu.
"""


class NextTurn(Do):
    def run(self, game: Game) -> Steps:
        hide(game, Until.TURN_ENDS)
        game.mover = None
        if game.turn == LAST_TURN:
            game.result = Result((), TURN_LIMIT)
            return []
        game.turn += 1
        side = game.go
        game.cause = f"Turn {game.turn}: {SIDE_NAME[side]}"
        if not has_ordinary_move(game, side):
            # Whether play goes on now depends on who the pieces are (CF-7.4).
            game.tell("stuck", f"{SUBJECT[side]} has no move forward.", reveals_to=(ENEMY[side],))
            if not legal_moves(game, side):
                game.result = Result((ENEMY[side],), NO_MOVE)
        return [TakeTurn(), NextTurn()]


class TakeTurn(Ask):
    def question(self, game: Game) -> Question:
        side = game.go
        if not (moves := legal_moves(game, side)):
            return None
        text = f"Turn {game.turn}: move one piece."
        regions = None
        if game.summoned and side != FELLOWSHIP:
            text += f"\nA King Revealed: you must move {CHARACTERS[game.summoned].phrase}."
            regions = [region_of(game, game.summoned)]
        options = [*(move_option(game, move) for move in moves), *special_options(game)]
        is_forced = (
            len(options) == 1
            and _ALWAYS_ASKED.isdisjoint(game.players[side].specials)
            and is_plainly_forced(game, side, regions)
        )
        return side, Menu(
            "move",
            text,
            options,
            partial(why_not, game),
            secret=not is_forced,
            opens_move=True,
            waiting_for="move",
        )
