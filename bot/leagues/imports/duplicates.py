"""Which rows of a file are results that the ladder has already.

The site's reports have no ids, and its admins can edit any field. So rows and results are paired by a
series of tests, the surest first. Each test goes over all that is still unpaired, in close to linear time.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from itertools import product
from operator import attrgetter
from typing import NamedTuple

from bot.leagues.csv.reports import MILITARY, RING, packed
from bot.leagues.store.records import TIME_TO_REPORT, ReportDetails
from rules.league.results import DAY, SECOND, UNPLAYED, GameEnding, PlayedGame

_MINUTE = 60 * SECOND
_BUCKETS = 64
_NO_DETAILS = {hash(packed(ReportDetails(victory=victory))) for victory in ("", RING, MILITARY)}

_time = attrgetter("at")


class ComparedResult(PlayedGame, frozen=True, gc=False):
    """A row of a file, or a result on the ladder."""

    details: int = 0
    """A hash of the report's details."""
    is_imported: bool = True
    has_table: bool = False
    """It was played here."""


class MatchedResults(NamedTuple):
    """The results that rows were paired with. The dictionaries are keyed by the row's id."""

    sure: dict[int, ComparedResult]
    likely: dict[int, ComparedResult]
    """Imported results that the row may be an edit of."""
    played_here: dict[int, ComparedResult]
    """Results from this server that the row may be the site's report of."""
    missing: list[ComparedResult]
    """Imported results that no row surely is."""


Key = Callable[[ComparedResult], Hashable]
Fit = Callable[[int, int], bool]
"""Whether a row's time and a result's time can be those of one game."""


def is_same_time(one: int, other: int) -> bool:
    """Whether two times are equal, even if a spreadsheet has dropped the fraction or the seconds of one."""
    return one == other or any(
        abs(one - other) < unit and 0 in (one % unit, other % unit) for unit in (1000, SECOND, _MINUTE)
    )


def _is_same_date(one: int, other: int) -> bool:
    return one // DAY == other // DAY and 0 in (one % DAY, other % DAY)


def _is_same_instant(one: int, other: int) -> bool:
    """Equal, and too exact for that to be chance. A time on the minute may have been rounded."""
    return one == other and one % _MINUTE != 0


def _is_within_a_day(one: int, other: int) -> bool:
    return abs(one - other) < DAY


def _is_reported_soon(row: int, game: int) -> bool:
    return -DAY < row - game <= TIME_TO_REPORT


def _is_reported_about_then(row: int, game: int) -> bool:
    """A result entered by hand has the time of its report, which may come before or after the site's."""
    return abs(row - game) <= TIME_TO_REPORT


def _at_any_time(one: int, other: int) -> bool:
    return True


_all_but_time: Key = attrgetter("players", "winner", "ending", "rated", "details")
_outcome: Key = attrgetter("players", "winner")
_sides: Key = attrgetter("players")
_details = attrgetter("details")


def _pair(game: ComparedResult) -> Hashable:
    return min(game.players), max(game.players)


def _player(side: int) -> Key:
    return lambda game: game.players[side]


def _anyone(game: ComparedResult) -> Hashable:
    return None


# A pair's two games may share a time, or a date, so the order matters.
_SURE: Sequence[tuple[Key, Fit]] = (
    (_all_but_time, int.__eq__),
    (_outcome, int.__eq__),
    (_outcome, is_same_time),
    (_sides, int.__eq__),
    (_pair, int.__eq__),
    (_sides, is_same_time),
    (_outcome, _is_same_date),
    (_player(0), _is_same_instant),
    (_player(1), _is_same_instant),
)


def _buckets(games: Iterable[ComparedResult], key: Key) -> list[list[ComparedResult]]:
    """Equal keys share a bucket. Pairing a bucket at a time keeps few keys in memory."""
    buckets: list[list[ComparedResult]] = [[] for _ in range(_BUCKETS)]
    for game in games:
        buckets[hash(key(game)) % _BUCKETS].append(game)
    return buckets


def _pair_up(
    rows: list[ComparedResult], games: list[ComparedResult], key: Key, row_key: Key, fits: Fit
) -> Iterator[tuple[ComparedResult, ComparedResult]]:
    """Give each game the row with its key that is nearest in time and fits. Both lists are in time order."""
    groups: dict[Hashable, list[ComparedResult]] = defaultdict(list)
    for row in rows if games else ():
        groups[row_key(row)].append(row)
    # Latest first, since a list gives up its last items fastest.
    for game in reversed(games):
        if group := groups.get(key(game)):
            after = bisect_right(group, game.at, key=_time)
            places = (place for place in (after - 1, after) if 0 <= place < len(group))
            if near := [place for place in places if fits(group[place].at, game.at)]:
                yield group.pop(min(near, key=lambda place: abs(group[place].at - game.at))), game


class _DuplicateMatcher:
    """Pairs rows with results by one test after another, and keeps what is still unpaired."""

    def __init__(self, rows: dict[int, ComparedResult], games: Iterable[ComparedResult]) -> None:
        self._rows = rows
        self.games = sorted(games, key=_time)
        self.paired = dict[int, ComparedResult]()

    def test(
        self,
        key: Key,
        fits: Fit,
        row_key: Key | None = None,
        only: Callable[[ComparedResult], bool] | None = None,
    ) -> None:
        """A row that is paired leaves `rows`, which other pairings may share."""
        if not (self._rows and (games := list(filter(only, self.games)))):
            return
        row_key, taken = row_key or key, set()
        for bucket in zip(_buckets(self._rows.values(), row_key), _buckets(games, key), strict=True):
            for row, game in _pair_up(*bucket, key, row_key, fits):
                self.paired[self._rows.pop(row.id).id] = game
                taken.add(game.id)
        self.games = [game for game in self.games if game.id not in taken]


def match(
    rows: Sequence[ComparedResult],
    games: Sequence[ComparedResult],
    *,
    absent: Collection[int],
    former: Collection[int],
    is_whole: bool,
) -> MatchedResults:
    """The rows are in time order. A row need not agree with its result, which either may have corrected.

    `absent` are the players whom the file does not name, and `former` those who asked to be forgotten.
    `is_whole` says that the file is a whole export, whatever it shares with the ladder.
    """
    unpaired = {row.id: row for row in rows}
    sure = _DuplicateMatcher(unpaired, games)
    for key, fits in _SURE:
        sure.test(key, fits)
    for side in (0, 1):
        sure.test(_player(side), is_same_time, only=_has_among(former, 1 - side))
    sure.test(_anyone, is_same_time, only=lambda game: all(id in former for id in game.players))

    missing = [game for game in sure.games if game.is_imported]
    imported = [game.at for game in games if game.is_imported]
    # A result that was voided here may well have been deleted there, so it needs a close likeness.
    candidates = [
        game
        for game in _expected_in_file(rows, missing, len(imported), is_whole)
        if game.ending not in UNPLAYED
    ]
    unique_details = _unique_details(rows) if missing else set()
    likely = _likely(unpaired, candidates, max(imported, default=0), unique_details, absent)
    taken = {game.id for game in likely.values()}
    nearby = _DuplicateMatcher(unpaired, (game for game in missing if game.id not in taken))
    nearby.test(
        _details, _at_any_time, only=lambda game: game.ending in UNPLAYED and game.details in unique_details
    )
    nearby.test(_sides, _is_within_a_day)

    here = _DuplicateMatcher(
        unpaired, (g for g in sure.games if not g.is_imported and g.ending not in UNPLAYED)
    )
    here.test(_outcome, _is_reported_soon)
    here.test(_outcome, _is_reported_about_then, only=lambda game: not game.has_table)
    # The site may still have the winner whom a referee has overruled here.
    here.test(_sides, _is_reported_soon, only=lambda game: game.ending is GameEnding.AWARD)
    return MatchedResults(sure.paired, likely | nearby.paired, here.paired, missing)


def _has_among(players: Collection[int], side: int) -> Callable[[ComparedResult], bool]:
    return lambda game: game.players[side] in players


def _expected_in_file(
    rows: Sequence[ComparedResult], missing: list[ComparedResult], imported: int, is_whole: bool
) -> list[ComparedResult]:
    """The missing results that the file ought to have. A file of one month's games need have no others."""
    if not missing or is_whole or 2 * len(missing) <= imported:
        return missing
    unexplained = _DuplicateMatcher({row.id: row for row in rows}, missing)
    unexplained.test(_anyone, _is_same_instant)
    unexplained.test(_all_but_time, _at_any_time)
    if not unexplained.games:
        return missing
    overlaps = len(missing) < imported
    return [game for game in missing if overlaps and rows[0].at <= game.at <= rows[-1].at]


def _unique_details(rows: Iterable[ComparedResult]) -> set[int]:
    """Details that only one row has."""
    return {details for details, count in Counter(map(_details, rows)).items() if count == 1} - _NO_DETAILS


def _likely(
    rows: dict[int, ComparedResult],
    candidates: list[ComparedResult],
    newest: int,
    unique_details: Collection[int],
    absent: Collection[int],
) -> dict[int, ComparedResult]:
    def is_backdated(row: int, game: int) -> bool:
        """The site stamps a report as it arrives, so a new one comes after all that were imported."""
        return row <= newest or _is_within_a_day(row, game)

    pairing = _DuplicateMatcher(rows, candidates)
    pairing.test(_details, _at_any_time, only=lambda game: game.details in unique_details)
    for key in (_player(0), _player(1), _anyone):
        pairing.test(key, int.__eq__)
    for key in (_all_but_time, _outcome, _pair):
        pairing.test(key, is_backdated)
    for side, row_side in ((0, 0), (1, 1), (0, 1), (1, 0)):
        pairing.test(_player(side), is_backdated, _player(row_side))
    pairing.test(_anyone, is_backdated, only=lambda game: all(id in absent for id in game.players))
    for key in (_all_but_time, _outcome, _pair):
        pairing.test(key, _at_any_time)
    # Someone whom the file does not name may be in it under any other name.
    for side, row_side in product((0, 1), repeat=2):
        pairing.test(_player(side), _at_any_time, _player(row_side), only=_has_among(absent, 1 - side))
    return pairing.paired


def new_names(
    rows: Sequence[ComparedResult], matches: MatchedResults, absent: Collection[int]
) -> dict[int, int]:
    """Find renamed players: each is absent from the file, where one new name has all their results."""
    names: dict[int, set[int]] = defaultdict(set)
    owners: dict[int, set[int]] = defaultdict(set)
    same_time = {id: game for id, game in matches.likely.items() if is_same_time(rows[id].at, game.at)}
    for id, game in (matches.sure | same_time).items():
        theirs = rows[id].players
        is_swapped = theirs[0] == game.players[1] or theirs[1] == game.players[0]
        for old, new in zip(game.players, theirs[::-1] if is_swapped else theirs, strict=True):
            names[old].add(new)
            owners[new].add(old)
    only = {old: min(found) for old, found in names.items() if old in absent and len(found) == 1}
    return {old: new for old, new in only.items() if owners[new] == {old}}
