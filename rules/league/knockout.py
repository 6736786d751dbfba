"""A seeded knockout. A match is one game on each side and then, if they are level, a decider."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from rules.league.pairings import Fixture, Slot, slot
from rules.league.results import Ending, Played


class Match(NamedTuple):
    players: tuple[int | None, int | None]
    """In bracket order. None is a bye in the first round, and later a place that is not yet filled."""
    games: tuple[Played, ...] = ()
    winner: int | None = None
    owed: tuple[Fixture, ...] = ()

    def score(self, player: int) -> float:
        return sum(game.halves(player) for game in self.games) / 2


def bracket(
    seeds: Sequence[int], games: Iterable[Played], withdrawn: Collection[int] = ()
) -> list[list[Match]]:
    """Each round's matches. The top seeds get the byes, and can meet only in the last rounds."""
    order = [0]
    while len(order) < max(len(seeds), 2):
        order = [seed for top in order for seed in (top, 2 * len(order) - 1 - top)]
    places = [seeds[seed] if seed < len(seeds) else None for seed in order]
    results = {slot(game.players, game.leg): game for game in games if game.ending is not Ending.VOID}
    rounds: list[list[Match]] = []
    while len(places) > 1:
        matches = []
        for one, other in zip(places[::2], places[1::2], strict=True):
            if one is None or other is None:
                has_bye = not rounds
                matches.append(Match((one, other), winner=one if has_bye else None))
            else:
                high, low = sorted((one, other), key=seeds.index)
                match = _match(len(rounds) + 1, high, low, results, withdrawn)
                matches.append(match._replace(players=(one, other)))
        rounds.append(matches)
        places = [match.winner for match in matches]
    return rounds


def _match(
    round: int, high: int, low: int, results: Mapping[Slot, Played], withdrawn: Collection[int]
) -> Match:
    """A drawn decider goes to the higher seed. A withdrawal gives up any match that is undecided."""
    fixtures = [Fixture(round, (high, low), 1), Fixture(round, (low, high), 2)]
    opening = [results[fixture.slot] for fixture in fixtures if fixture.slot in results]
    if len(opening) == 2 and sum(game.halves(high) - game.halves(low) for game in opening) == 0:
        fixtures.append(Fixture(round, (high, low), 3, is_decider=True))
    match = Match((high, low), tuple(results[f.slot] for f in fixtures if f.slot in results))
    owed = tuple(fixture for fixture in fixtures if fixture.slot not in results)
    if not owed:
        return match._replace(winner=high if match.score(high) >= match.score(low) else low)
    if high in withdrawn or low in withdrawn:
        return match._replace(winner=high if low in withdrawn else low)
    return match._replace(owed=owed)


def round_name(round: int, rounds: int) -> str:
    return {0: "final", 1: "semi-final", 2: "quarter-final"}.get(rounds - round, f"round {round}")
