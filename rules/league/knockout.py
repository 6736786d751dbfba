"""A seeded knockout. A match is one game on each side and then, if they are level, a decider."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from rules.league.pairings import Fixture, Slot, slot
from rules.league.results import GameEnding, PlayedGame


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

    def puts_out(self, player: int) -> bool:
        return self.is_decided and player in self.players and player != self.winner


def bracket(
    seeds: Sequence[int], games: Iterable[PlayedGame], withdrawn: Collection[int] = ()
) -> list[list[KnockoutMatch]]:
    """Each round's matches. The top seeds get the byes, and can meet only in the last rounds."""
    order = [0]
    while len(order) < max(len(seeds), 2):
        order = [seed for top in order for seed in (top, 2 * len(order) - 1 - top)]
    matches = [_bye((seeds[seed] if seed < len(seeds) else None, None)) for seed in order]
    results = {slot(game.players, game.leg): game for game in games if game.ending is not GameEnding.VOID}
    rounds: list[list[KnockoutMatch]] = []
    while len(matches) > 1:
        feeders, matches = zip(matches[::2], matches[1::2], strict=True), []
        for upper, lower in feeders:
            one, other = upper.winner, lower.winner
            if not (upper.is_decided and lower.is_decided):
                matches.append(KnockoutMatch((one, other)))
            elif one is None or other is None:
                matches.append(_bye((one, other)))
            else:
                high, low = sorted((one, other), key=seeds.index)
                match = _match(len(rounds) + 1, high, low, results, withdrawn)
                matches.append(match._replace(players=(one, other)))
        rounds.append(matches)
    return rounds


def _bye(players: tuple[int | None, int | None]) -> KnockoutMatch:
    return KnockoutMatch(players, winner=players[1] if players[0] is None else players[0], is_decided=True)


def _match(
    round: int, high: int, low: int, results: dict[Slot, PlayedGame], withdrawn: Collection[int]
) -> KnockoutMatch:
    """Work out one match. Its games are removed from `results`, leaving those of later rounds."""
    fixtures = [Fixture(round, (high, low), 1), Fixture(round, (low, high), 2)]
    opening = [results[fixture.slot] for fixture in fixtures if fixture.slot in results]
    scores = [sum(game.halves(player) for game in opening) for player in (high, low)]
    if len(opening) == 2 and scores[0] == scores[1] > 0:
        fixtures.append(Fixture(round, (high, low), 3, is_decider=True))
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


def round_name(round: int, rounds: int) -> str:
    return {0: "final", 1: "semi-final", 2: "quarter-final"}.get(rounds - round, f"round {round}")
