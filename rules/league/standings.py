"""A tier's table: plain points, or the community's formula, which projects unplayed games."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from rules.league.ratings import WinLossCount, tally
from rules.league.results import GameEnding, PlayedGame


class ProjectionThresholds(NamedTuple):
    """The games needed before unplayed ones are projected at half the win rate, and at all of it."""

    half: int
    full: int


_LARGE_LEAGUES = ("GeneralLeague", "LoMELeague")
_THRESHOLDS = {
    2025: (ProjectionThresholds(14, 24), ProjectionThresholds(8, 18)),
    2026: (ProjectionThresholds(12, 18), ProjectionThresholds(8, 12)),
}
"""For each year, the thresholds of the large leagues and then those of the other leagues."""


def thresholds(league: str, year: int) -> ProjectionThresholds:
    """The community's thresholds for this league, from the nearest year for which they are known."""
    large, others = _THRESHOLDS[min(_THRESHOLDS, key=lambda known: abs(known - year))]
    return large if league in _LARGE_LEAGUES else others


class SeasonScore(NamedTuple):
    wins: Fraction
    """A draw is half a win."""
    games: int
    unplayed: int
    thresholds: ProjectionThresholds | None
    """None if the season scores plain points, with no projection."""

    @property
    def multiplier(self) -> Fraction:
        return Fraction(sum(self.games >= needed for needed in self.thresholds or ()), 2)

    @property
    def win_rate(self) -> Fraction:
        return self.wins / self.games if self.games else Fraction(0)

    @property
    def points(self) -> Fraction:
        if self.thresholds is None:
            return self.wins
        return self.wins + Fraction(self.games, 10) + self.multiplier * self.win_rate * self.unplayed

    @property
    def next_threshold(self) -> int | None:
        """The number of games at which the projection next rises, if the schedule is that long."""
        reachable = range(self.games + 1, self.games + self.unplayed)
        return next((needed for needed in self.thresholds or () if needed in reachable), None)


class StandingsRow(NamedTuple):
    player: int
    score: SeasonScore
    tally: WinLossCount
    games: tuple[PlayedGame, ...]
    head_to_head: Fraction = Fraction(0)
    """The score against those who have the same points."""
    sonneborn_berger: Fraction = Fraction(0)
    """The points of each opponent beaten, and half those of each drawn with."""
    buchholz: Fraction = Fraction(0)
    """In a Swiss, the points of all opponents."""
    has_had_bye: bool = False


def standings(
    seeds: Sequence[int],
    games: Iterable[PlayedGame],
    legs: int,
    projection: ProjectionThresholds | None = None,
) -> list[StandingsRow]:
    """Best first: by points, then head-to-head, then Sonneborn-Berger, then seed."""
    played: dict[int, list[PlayedGame]] = {player: [] for player in seeds}
    for game in games:
        one, other = game.players
        if game.ending is not GameEnding.VOID and one in played and other in played:
            played[one].append(game)
            played[other].append(game)
    lines = []
    for player, own in played.items():
        record = tally(player, own)
        wins = record.wins + Fraction(record.draws, 2)
        score = SeasonScore(wins, len(own), legs * (len(seeds) - 1) - len(own), projection)
        lines.append(StandingsRow(player, score, record, tuple(own)))

    points = {line.player: line.score.points for line in lines}
    lines.sort(key=lambda line: -points[line.player])
    table = []
    for _, group in groupby(lines, key=lambda line: points[line.player]):
        level = list(group)
        rivals = {line.player for line in level}
        level = [_with_tie_breaks(line, rivals, points) for line in level]
        table += sorted(level, key=lambda line: (-line.head_to_head, -line.sonneborn_berger))
    return table


def _with_tie_breaks(line: StandingsRow, rivals: set[int], points: dict[int, Fraction]) -> StandingsRow:
    scores = [(game.opponent(line.player), game.halves(line.player)) for game in line.games]
    return line._replace(
        head_to_head=Fraction(sum(halves for opponent, halves in scores if opponent in rivals), 2),
        sonneborn_berger=Fraction(sum(points[opponent] * halves for opponent, halves in scores if halves), 2),
    )
