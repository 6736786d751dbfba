"""A Swiss: each round is paired from the scores so far, and a round that has been paired never changes."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from rules.league.matching import Pair, cheapest_pairs
from rules.league.pairings import Fixture, slot
from rules.league.results import GameEnding, PlayedGame
from rules.league.standings import SeasonScore, StandingsRow, standings

MOST_ROUNDS = 15
_PRIORITY = 2**28
"""Each aim of a pairing costs this many times the next, which is more than a whole round of that comes to."""
_GAP = 2**14
_LOOK_AHEAD_TRIES = 12


class SwissRound(NamedTuple):
    pairs: tuple[tuple[int, int], ...]
    """The leaders first, each pair in the order of the game's seats."""
    bye: int | None = None


def usual_rounds(players: int) -> int:
    """Enough to leave one player at most with nothing but wins."""
    return max(1, (players - 1).bit_length())


def most_rounds(players: int) -> int:
    """After so many, everyone has met everyone."""
    return players - 1 + players % 2


def fixtures(rounds: Iterable[SwissRound]) -> list[Fixture]:
    return [Fixture(number, pair, 1) for number, round in enumerate(rounds, 1) for pair in round.pairs]


def table(
    seeds: Sequence[int], rounds: Sequence[SwissRound], games: Iterable[PlayedGame]
) -> list[StandingsRow]:
    """Best first: by points, then Buchholz, then Sonneborn-Berger, then seed.

    A bye scores as a win, and adds nothing to either tie-break.
    """
    byes = Counter(round.bye for round in rounds)
    rows = {row.player: row for row in standings(seeds, games, 1)}
    points = {player: row.score.wins + byes[player] for player, row in rows.items()}

    def scored(row: StandingsRow) -> StandingsRow:
        met = [(points[game.opponent(row.player)], game.halves(row.player)) for game in row.games]
        return StandingsRow(
            row.player,
            SeasonScore(points[row.player], len(met), 0, None),
            row.tally,
            row.games,
            sonneborn_berger=Fraction(sum(theirs * halves for theirs, halves in met), 2),
            buchholz=Fraction(sum(theirs for theirs, _ in met)),
            has_had_bye=bool(byes[row.player]),
        )

    lines = [scored(rows[player]) for player in seeds]
    return sorted(lines, key=lambda row: (-row.score.wins, -row.buchholz, -row.sonneborn_berger))


class _History:
    """What the rounds so far mean for the next. A game that is still being played counts as a draw."""

    def __init__(self, rounds: Sequence[SwissRound], games: Iterable[PlayedGame]) -> None:
        results = {slot(game.players, game.leg): game for game in games}
        self.byes = {round.bye for round in rounds if round.bye is not None}
        self.halves = Counter(dict.fromkeys(self.byes, 2))
        self.games: Counter[int] = Counter()
        self.balance: Counter[int] = Counter()
        """Games in the first seat, less those in the second."""
        self.last_side: Counter[int] = Counter()
        self.met: set[frozenset[int]] = set()
        for fixture in fixtures(rounds):
            game = results.get(fixture.slot)
            self.met.add(frozenset(fixture.players))
            # After a bid, or in a game played elsewhere, the sides may not be those of the pairing.
            players = game.players if game and game.ending is not GameEnding.VOID else fixture.players
            for player, side in zip(players, (1, -1), strict=True):
                self.halves[player] += game.halves(player) if game else 1
                self.games[player] += 1
                self.balance[player] += side
                self.last_side[player] = side


def next_round(
    seeds: Sequence[int], rounds: Sequence[SwissRound], games: Iterable[PlayedGame], rounds_after: int = 0
) -> SwissRound | None:
    """Pair the players in `seeds`. None if that would take a rematch, or someone's second bye.

    The aims, each before all that follow it: the `rounds_after` this one can still be paired; the bye goes to
    the lowest score; equal scores meet; sides even out; the top half of a score meets its bottom half.
    """
    if len(seeds) < 2:
        return None
    history = _History(rounds, games)
    ranked = sorted(seeds, key=lambda player: -history.halves[player])
    # An odd number of players is made even by one more, whose opponent has the bye.
    count = len(ranked) + len(ranked) % 2
    chosen = _best_with_a_future(count, _costs(ranked, history), rounds_after)
    if chosen is None:
        return None
    pairs = [(ranked[high], ranked[low]) for high, low in chosen if low < len(ranked)]
    return SwissRound(
        tuple(_seated(pair, board, history) for board, pair in enumerate(pairs)),
        next((ranked[high] for high, low in chosen if low == len(ranked)), None),
    )


def _costs(ranked: Sequence[int], history: _History) -> dict[Pair, int]:
    """What each pair that is allowed would cost, by their places in `ranked`."""
    scores = [history.halves[player] for player in ranked]
    balances = [history.balance[player] for player in ranked]
    level = Counter(scores)
    costs = {}
    for (high, one), (low, other) in combinations(enumerate(ranked), 2):
        if frozenset((one, other)) not in history.met:
            gap = scores[high] - scores[low]
            # Where some must meet another score, it had better not be the leaders.
            unequal = gap**2 * (_GAP + scores[high])
            # The further apart two balances are, the more one game between them evens them out.
            sides = 2 * MOST_ROUNDS - abs(balances[high] - balances[low])
            order = low - high - (0 if gap else level[scores[high]] // 2)
            costs[high, low] = (unequal * _PRIORITY + sides) * _PRIORITY + order**2
    for place, player in enumerate(ranked if len(ranked) % 2 else ()):
        if player not in history.byes:
            # Someone who entered late came to play, so the bye goes first to those who have had more games.
            lowest = scores[place] * (MOST_ROUNDS + 1) + MOST_ROUNDS - history.games[player]
            costs[place, len(ranked)] = lowest * _PRIORITY**3 + (len(ranked) - place) * len(ranked)
    return costs


def _best_with_a_future(count: int, costs: Mapping[Pair, int], rounds_after: int) -> list[Pair] | None:
    """In a small field, the best pairs now can leave none for a later round. Then the next best are tried."""
    best = cheapest_pairs(count, costs)
    if best is None or _can_go_on(count, costs.keys() - best, rounds_after):
        return best
    others = (cheapest_pairs(count, {p: cost for p, cost in costs.items() if p != pair}) for pair in best)
    in_order = sorted(filter(None, others), key=lambda pairs: sum(costs[pair] for pair in pairs))
    return next((pairs for pairs in in_order if _can_go_on(count, costs.keys() - pairs, rounds_after)), best)


def _can_go_on(count: int, allowed: Collection[Pair], rounds: int) -> bool:
    """Whether a way was found to make so many more rounds from these pairs."""
    choices = Counter(place for pair in allowed for place in pair)
    fewest = min(choices[place] for place in range(count))
    # While everyone can still meet half of the field, a round can always be made (Dirac's theorem).
    if not rounds or fewest - (rounds - 1) >= count // 2:
        return True
    for attempt in range(_LOOK_AHEAD_TRIES if fewest >= rounds else 0):
        # Any costs will do that differ from one attempt to the next.
        left = {(a, b): pow(a * count + b + 2, attempt + 2, 1009) for a, b in sorted(allowed)}
        for _ in range(rounds):
            if (pairs := cheapest_pairs(count, left)) is None:
                break
            left = {pair: cost for pair, cost in left.items() if pair not in pairs}
        else:
            return True
    return False


def _seated(pair: tuple[int, int], board: int, history: _History) -> tuple[int, int]:
    """The first seat goes to whoever has had it less, or else less lately. Otherwise the boards alternate."""
    high, low = pair
    claims = [(history.balance[player], history.last_side[player]) for player in pair]
    if claims[0] != claims[1]:
        return pair if claims[0] < claims[1] else (low, high)
    balance, last_side = claims[0]
    is_first = (balance or last_side or (1 if board % 2 else -1)) < 0
    return pair if is_first else (low, high)
