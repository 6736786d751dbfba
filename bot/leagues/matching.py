"""Which rows of a file are results that the ladder has already."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import product

from rules.league.results import DAY, SECOND, Played

_MINUTE = 60 * SECOND


def is_same_time(one: int, other: int) -> bool:
    """Even after a spreadsheet has dropped the fraction or the seconds of either."""
    return one == other or any(
        abs(one - other) < unit and 0 in (one % unit, other % unit) for unit in (1000, SECOND, _MINUTE)
    )


def _agree(row: Played, game: Played) -> bool:
    return (row.players, row.winner) == (game.players, game.winner)


def _is_same_date(one: int, other: int) -> bool:
    return one // DAY == other // DAY and 0 in (one % DAY, other % DAY)


# The surest test goes first, over all rows: a pair's two games may share a time, or a date.
_TESTS: Sequence[tuple[int, Sequence[int], Callable[[Played, Played], bool]]] = (
    (1, (0,), _agree),
    (_MINUTE, (0, -1, 1), lambda row, game: _agree(row, game) and is_same_time(row.at, game.at)),
    (1, (0,), lambda row, game: row.players == game.players),
    (1, (0,), lambda row, game: True),
    (_MINUTE, (0, -1, 1), lambda row, game: row.players == game.players and is_same_time(row.at, game.at)),
    (DAY, (0,), lambda row, game: _agree(row, game) and _is_same_date(row.at, game.at)),
)
"""A span of time, which spans to look in from the row's own, and what else must hold of the pair's game."""


def recorded(rows: Sequence[Played], games: Sequence[Played]) -> dict[int, Played]:
    """By the row's id. A row need not agree with its game, so a corrected result is not imported again."""
    found: dict[int, Played] = {}
    for span, steps, fits in _TESTS:
        claimed = {game.id for game in found.values()}
        unclaimed: dict[tuple[int, ...], list[Played]] = defaultdict(list)
        for game in games:
            if game.id not in claimed:
                unclaimed[(game.at // span, *sorted(game.players))].append(game)
        for row in (row for row in rows if unclaimed and row.id not in found):
            for step in steps:
                near = unclaimed.get((row.at // span + step, *sorted(row.players)), [])
                if match := next((game for game in near if fits(row, game)), None):
                    near.remove(match)
                    found[row.id] = match
                    break
    return found


def nameless(rows: Iterable[Played], games: Iterable[Played], former: Collection[int]) -> set[int]:
    """The ids of rows about people who asked to be forgotten: they lost their names, but not their games."""
    times: dict[tuple[int | None, ...], list[int]] = defaultdict(list)
    for game in games:
        if any(id in former for id in game.players):
            known = (None if id in former else id for id in game.players)
            times[(game.at // _MINUTE, *known)].append(game.at)
    return {
        row.id
        for row in (rows if times else ())
        for step in (0, -1, 1)
        for players in product(*((id, None) for id in row.players))
        for at in times.get((row.at // _MINUTE + step, *players), ())
        if is_same_time(at, row.at)
    }
