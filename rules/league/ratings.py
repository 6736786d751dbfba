"""The community ladder. A player has a rating for each side, and a table says how far a game moves it."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct, field

from rules.league.results import DAY, UNPLAYED, PlayedGame

_GAPS = (10, 33, 56, 79, 102, 126, 151, 178, 207, 236, 270, 308, 352, 409, 499)
_EVEN_CHANGE = 16
_YEAR = 365 * DAY
_HIGH_MEAN, _ACTIVE_GAMES, _ACTIVE_GAMES_WHEN_HIGH = 700, 4, 12


class StartingRating(NamedTuple):
    """Where a player stood before the first recorded game."""

    ratings: tuple[int, int] = (500, 500)
    games: int = 0


class PlayerRatings(Struct, gc=False):
    start: StartingRating
    ratings: list[int]
    played: list[PlayedGame] = field(default_factory=list)
    """The player's games, in time order."""

    @property
    def games(self) -> int:
        return self.start.games + len(self.played)

    @property
    def mean(self) -> float:
        return sum(self.ratings) / 2

    def games_short(self, now: int) -> int:
        """How many more games would make the player active: 4 in 365 days, or 12 from a mean of 700."""
        recent = len(self.played) - bisect_left(self.played, now - _YEAR, key=attrgetter("at"))
        return max(0, (_ACTIVE_GAMES_WHEN_HIGH if self.mean >= _HIGH_MEAN else _ACTIVE_GAMES) - recent)

    def is_active(self, now: int) -> bool:
        return not self.games_short(now)


class WinLossCount(NamedTuple):
    wins: int
    draws: int
    losses: int


class Ladder(NamedTuple):
    careers: dict[int, PlayerRatings]
    changes: dict[int, int]
    """What the winner gained and the loser dropped, by the id of each game that moved ratings."""

    def ranking(self, now: int) -> list[int]:
        """Active players first, then by the mean of the two ratings."""
        careers = self.careers
        return sorted(careers, key=lambda id: (not careers[id].is_active(now), -careers[id].mean, id))

    def history(self, player: int) -> list[tuple[PlayedGame, tuple[int, int]]]:
        """Each game that moved the player's ratings, with both ratings after it."""
        career, steps = self.careers[player], []
        ratings = list(career.start.ratings)
        for game in career.played:
            if moved := self.changes.get(game.id):
                side = game.players.index(player)
                ratings[side] += moved if side == game.winner else -moved
                steps.append((game, (ratings[0], ratings[1])))
        return steps

    def before(self, game: PlayedGame) -> tuple[int, int]:
        """Each player's rating for their side as the game began, whether or not the ladder has it yet."""

        def rating(side: int) -> int:
            player = game.players[side]
            if player not in self.careers:
                return StartingRating().ratings[side]
            earlier = [after for old, after in self.history(player) if (old.at, old.id) < (game.at, game.id)]
            return (earlier[-1] if earlier else self.careers[player].start.ratings)[side]

        return rating(0), rating(1)


def change(winner: int, loser: int) -> int:
    """What the winner gains and the loser drops, given their ratings for the sides that they played."""
    band = bisect_left(_GAPS, abs(winner - loser))
    return _EVEN_CHANGE - band if winner >= loser else _EVEN_CHANGE + band


def rate(games: Iterable[PlayedGame], starts: Mapping[int, StartingRating] = {}) -> Ladder:
    """Work out all ratings from the games, in time order.

    Draws and unrated games count as played, but move no rating.
    """
    careers = {player: PlayerRatings(start, list(start.ratings)) for player, start in starts.items()}
    changes, fresh = {}, StartingRating()
    for game in sorted(games, key=attrgetter("at", "id")):
        if game.ending in UNPLAYED:
            continue
        for player in game.players:
            if player not in careers:
                careers[player] = PlayerRatings(fresh, list(fresh.ratings))
            careers[player].played.append(game)
        if game.rated and game.winner is not None:
            won, lost = game.winner, 1 - game.winner
            winner, loser = careers[game.players[won]].ratings, careers[game.players[lost]].ratings
            changes[game.id] = moved = change(winner[won], loser[lost])
            winner[won] += moved
            loser[lost] -= moved
    return Ladder(careers, changes)


def tally(player: int, games: Iterable[PlayedGame]) -> WinLossCount:
    halves = [game.halves(player) for game in games]
    return WinLossCount(halves.count(2), halves.count(1), halves.count(0))
