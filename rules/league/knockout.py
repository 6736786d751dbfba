"""A seeded knockout, by single or double elimination.

A match is one game on each side and then, if they are level, a decider.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import structs

from rules.league.pairings import Fixture, Slot, slot
from rules.league.results import GameEnding, PlayedGame

_GAMES = 3
_UPPER, _LOWER, _FINAL, _SECOND_FINAL = range(4)
"""Two players can meet once in each part of a bracket, so each part has its own three legs."""


class KnockoutMatch(NamedTuple):
    players: tuple[int | None, int | None]
    """In bracket order. None is a place that is not yet filled or, once the match is decided, a bye."""
    games: tuple[PlayedGame, ...] = ()
    winner: int | None = None
    owed: tuple[Fixture, ...] = ()
    is_decided: bool = False
    """A decided match can have no winner. Then nobody goes on, and the next opponent has a bye."""

    def score(self, player: int) -> float:
        return sum(game.halves(player) for game in self.games) / 2

    def is_lost_by(self, player: int) -> bool:
        return self.is_decided and player in self.players and player != self.winner

    @property
    def loser(self) -> int | None:
        """Who drops to a lower bracket. If nobody wins, there is no telling who, so both are out."""
        return None if self.winner is None else self.players[self.players[0] == self.winner]


Round = list[KnockoutMatch]


class Bracket(NamedTuple):
    upper: list[Round]
    lower: list[Round]
    """In double elimination, where a first defeat leads. Every second round takes in the upper's losers."""
    finals: list[Round]
    """The winners of the two meet, and meet again if that was the first defeat for the upper's."""

    @property
    def rounds(self) -> list[Round]:
        """A fixture's round is a place in this list, from 1."""
        return self.upper + self.lower + self.finals

    @property
    def matches(self) -> list[KnockoutMatch]:
        return [match for matches in self.rounds for match in matches]

    @property
    def owed(self) -> list[Fixture]:
        return [fixture for match in self.matches for fixture in match.owed]

    @property
    def champion(self) -> int | None:
        return self.rounds[-1][0].winner

    def is_out(self, player: int) -> bool:
        """Also true of someone who was never in it."""
        last = next((match for match in reversed(self.matches) if player in match.players), None)
        return last is None or last.is_lost_by(player)

    def round_name(self, round: int) -> str:
        upper, lower = len(self.upper), len(self.lower)
        if round <= upper:
            name = {0: "final", 1: "semi-final", 2: "quarter-final"}.get(upper - round, f"round {round}")
            return f"upper {name}" if self.finals else name
        if round <= upper + lower:
            return "lower final" if round == upper + lower else f"lower round {round - upper}"
        return "grand final" if round == upper + lower + 1 else "second grand final"


def seed_order(players: int) -> list[int]:
    """The seed, from 0, on each line of a first round. Those beyond the players are byes."""
    order = [0]
    while len(order) < max(players, 2):
        order = [seed for top in order for seed in (top, 2 * len(order) - 1 - top)]
    return order


def game_number(leg: int, legs_before: int = 0) -> int:
    """Which game of its match a fixture is."""
    return (leg - legs_before - 1) % _GAMES + 1


def bracket(
    seeds: Sequence[int],
    games: Iterable[PlayedGame],
    withdrawn: Collection[int] = (),
    *,
    is_double: bool = False,
    legs_before: int = 0,
    double_forfeits_draw: bool = False,
) -> Bracket:
    """The top seeds get the byes, and can meet only in the last rounds.

    The first `legs_before` legs of each pair belong to a stage before the knockout. With
    `double_forfeits_draw`, they leave a match level as draws do, and do not put both players out.
    """
    if double_forfeits_draw:
        games = [_as_draw(game) if game.ending is GameEnding.DOUBLE_FORFEIT else game for game in games]
    builder = _BracketBuilder(seeds, games, withdrawn, legs_before)
    places = [_Place(seeds[seed] if seed < len(seeds) else None) for seed in seed_order(len(seeds))]
    upper = []
    while len(places) > 1:
        upper.append(builder.round(places[::2], places[1::2], _UPPER))
        places = _winners(upper[-1])
    if not is_double:
        return Bracket(upper, [], [])

    lower, survivors = [], _losers(upper[0])
    for number, matches in enumerate(upper[1:]):
        lower.append(builder.round(survivors[::2], survivors[1::2], _LOWER))
        # Losers come down on alternate sides, which puts off a rematch.
        dropped = _losers(matches if number % 2 else matches[::-1])
        lower.append(builder.round(dropped, _winners(lower[-1]), _LOWER))
        survivors = _winners(lower[-1])
    finals = [builder.round(places, survivors, _FINAL)]
    if finals[0][0].loser is not None and finals[0][0].loser == places[0].player:
        finals.append(builder.round(places, survivors, _SECOND_FINAL))
    return Bracket(upper, lower, finals)


def _as_draw(game: PlayedGame) -> PlayedGame:
    return structs.replace(game, ending=GameEnding.DRAW)


class _Place(NamedTuple):
    """One of the two places in a match. If it is known and has no player, it is a bye."""

    player: int | None
    is_known: bool = True


def _winners(matches: Round) -> list[_Place]:
    return [_Place(match.winner, match.is_decided) for match in matches]


def _losers(matches: Round) -> list[_Place]:
    return [_Place(match.loser, match.is_decided) for match in matches]


class _BracketBuilder:
    """Works out rounds in turn, each from the results that earlier ones have not used."""

    def __init__(
        self, seeds: Sequence[int], games: Iterable[PlayedGame], withdrawn: Collection[int], legs_before: int
    ) -> None:
        self._seeds, self._withdrawn, self._legs_before = seeds, withdrawn, legs_before
        self._results = {
            slot(game.players, game.leg): game
            for game in games
            if game.ending is not GameEnding.VOID and game.leg > legs_before
        }
        self._rounds = 0

    def round(self, tops: Sequence[_Place], bottoms: Sequence[_Place], part: int) -> Round:
        self._rounds += 1
        matches = []
        for top, bottom in zip(tops, bottoms, strict=True):
            one, other = top.player, bottom.player
            if not (top.is_known and bottom.is_known):
                matches.append(KnockoutMatch((one, other)))
            elif one is None or other is None:
                matches.append(_bye((one, other)))
            else:
                high, low = sorted((one, other), key=self._seeds.index)
                first = Fixture(self._rounds, (high, low), self._legs_before + part * _GAMES + 1)
                matches.append(_match(first, self._results, self._withdrawn)._replace(players=(one, other)))
        return matches


def _bye(players: tuple[int | None, int | None]) -> KnockoutMatch:
    return KnockoutMatch(players, winner=players[1] if players[0] is None else players[0], is_decided=True)


def _match(first: Fixture, results: dict[Slot, PlayedGame], withdrawn: Collection[int]) -> KnockoutMatch:
    """Work out one match. Its games are removed from `results`, leaving those of later rounds."""
    high, low = first.players
    fixtures = [first, Fixture(first.round, (low, high), first.leg + 1)]
    opening = [results[fixture.slot] for fixture in fixtures if fixture.slot in results]
    scores = [sum(game.halves(player) for game in opening) for player in (high, low)]
    if len(opening) == 2 and scores[0] == scores[1] > 0:
        fixtures.append(Fixture(first.round, (high, low), first.leg + 2, is_decider=True))
    owed = tuple(fixture for fixture in fixtures if fixture.slot not in results)
    match = KnockoutMatch((high, low), tuple(results.pop(f.slot) for f in fixtures if f.slot in results))
    if not owed:
        return match._replace(winner=_winner(match, high, low), is_decided=True)
    if high in withdrawn or low in withdrawn:
        return match._replace(winner=_survivor(high, low, results, withdrawn), is_decided=True)
    return match._replace(owed=owed)


def _winner(match: KnockoutMatch, high: int, low: int) -> int | None:
    """A drawn decider goes to the higher seed. A match that double forfeits leave level puts both out."""
    if match.score(high) != match.score(low):
        return max(high, low, key=match.score)
    return None if match.games[-1].ending is GameEnding.DOUBLE_FORFEIT else high


def _survivor(
    high: int, low: int, later: Mapping[Slot, PlayedGame], withdrawn: Collection[int]
) -> int | None:
    """Who wins an undecided match after a withdrawal: the player who stayed.

    If both have withdrawn, it is one who went on to play a later round, if either did.
    """
    staying = [player for player in (high, low) if player not in withdrawn]
    played_on = (
        player
        for player, rival in ((high, low), (low, high))
        if any(player in game.players and rival not in game.players for game in later.values())
    )
    return staying[0] if staying else next(played_on, None)
