"""A game between two players, as the arithmetic needs it."""

from enum import StrEnum

from msgspec import Struct

SECOND = 1_000_000
"""Times are microseconds since 1970, which is as fine as the ladder's files go."""
DAY = 86_400 * SECOND


class GameEnding(StrEnum):
    VICTORY = "victory"
    DRAW = "draw"
    RESIGNATION = "resignation"
    TIMEOUT = "timeout"
    AWARD = "award"
    FORFEIT = "forfeit"
    """A win without a game. It scores in a season, and the ladder ignores it."""
    DOUBLE_FORFEIT = "double forfeit"
    VOID = "void"


UNPLAYED = frozenset((GameEnding.FORFEIT, GameEnding.DOUBLE_FORFEIT, GameEnding.VOID))


class PlayedGame(Struct, frozen=True, array_like=True, gc=False):
    id: int
    at: int
    players: tuple[int, int]
    """The players, in the order of the game's seats. A side is an index into this pair."""
    winner: int | None
    """The side that won."""
    ending: GameEnding = GameEnding.VICTORY
    rated: bool = False
    leg: int = 0
    """Which of this pair's games in a season it is, from 1."""

    def halves(self, player: int) -> int:
        """The player's score, doubled to keep it whole: 2 for a win and 1 for a draw."""
        if self.winner is None:
            return int(self.ending is GameEnding.DRAW)
        return 2 * (self.players[self.winner] == player)

    def opponent(self, player: int) -> int:
        return self.players[self.players[0] == player]
