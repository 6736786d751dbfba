"""The six files together: read with every row's errors, rated, and written."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby, islice
from operator import attrgetter
from typing import NamedTuple, TypeVar

from bot.leagues.csv import reports, sheets, timestamps, unpacking
from bot.leagues.csv.cells import CellReader, key_of, quoted
from bot.leagues.csv.reports import ReportRow
from bot.leagues.csv.sheets import INITS, LEAGUES, PLAYERS, REPORTS, TOTALS, YEARS
from rules import Refused
from rules.league.ratings import PlayerRatings, StartingRating, rate
from rules.league.results import PlayedGame

MOST_ERRORS = 1000
MOST_NAMES = 20_000
MOST_PLACES = 20_000
TIERS = ("Tier1", "Tier2", "Tier3")
_ACTIVITY = ("Inactive", "Active")
_TWO_TIERS = -1

K = TypeVar("K")
V = TypeVar("V")
Year = tuple[int, ...]
"""Wins as Free and as Shadow, then losses."""


class ArchivedPlayer(NamedTuple):
    name: str
    country: str = ""


class ArchivedSeasonEntrant(NamedTuple):
    league: str
    year: int
    player: str


@dataclass
class LadderArchive:
    """Players go by their ladder names, in lower case."""

    kinds: list[str] = field(default_factory=list)
    reports: list[ReportRow] = field(default_factory=list)
    """In time order."""
    people: dict[str, ArchivedPlayer] = field(default_factory=dict)
    inits: dict[str, StartingRating] = field(default_factory=dict)
    totals: dict[str, StartingRating] = field(default_factory=dict)
    years: dict[tuple[str, int], Year] = field(default_factory=dict)
    tiers: dict[ArchivedSeasonEntrant, int] = field(default_factory=dict)
    spellings: dict[str, str] = field(default_factory=dict)
    """Every name that was met, as it was first written."""
    errors: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """Why rows were passed over: a merge on the site can leave someone playing himself, or in two tiers."""
    misscored: dict[int, str] = field(default_factory=dict)
    """By line, what is wrong with each report that scores Erebor as release 0.1.0 did."""
    is_from_first_release: bool = False

    def errors_for_new_rows(self, rows: Iterable[ReportRow], now: int) -> list[str]:
        """Errors that stop a row from being added, though it may still match a result on the ladder."""

        def reasons() -> Iterator[str]:
            for row in rows:
                if row.at > now:
                    yield f"{REPORTS}, line {row.line}: {timestamps.write(row.at)} is in the future."
                elif row.line in self.misscored and not self.is_from_first_release:
                    yield self.misscored[row.line]

        return list(islice(reasons(), MOST_ERRORS))

    def careers(self) -> dict[str, PlayerRatings]:
        """Each player's ratings and games, the highest mean first."""
        names = sorted({*self.people, *self.inits, *(name for r in self.reports for name in r.names)})
        ids = {name: id for id, name in enumerate(names)}
        games = (
            PlayedGame(number, r.at, (ids[r.names[0]], ids[r.names[1]]), r.winner, r.ending, r.rated)
            for number, r in enumerate(self.reports)
        )
        careers = rate(games, {ids[name]: self.inits.get(name, StartingRating()) for name in names}).careers
        return {names[id]: careers[id] for id in sorted(careers, key=lambda id: -careers[id].mean)}

    def counted_years(self) -> dict[tuple[str, int], Year]:
        counts: dict[tuple[str, int], list[int]] = {}
        for report in self.reports:
            year = timestamps.as_datetime(report.at).year
            for side, name in enumerate(report.names):
                counts.setdefault((name, year), [0] * 4)[side + 2 * (side != report.winner)] += 1
        return {key: tuple(counts[key]) for key in sorted(counts)}


def read(files: Iterable[tuple[str, bytes]], order: timestamps.DateOrder | None = None) -> LadderArchive:
    """Read named files into an archive. It raises nothing: problems are listed in the archive's errors."""
    archive = LadderArchive()
    for name, data in files:
        try:
            parts = unpacking.unpack(name, data, archive.notes)
        except Refused as refusal:
            archive.errors.append(refusal.reason)
            continue
        for part in parts:
            try:
                _add(archive, sheets.read(*part, archive.notes), order)
            except Refused as refusal:
                archive.errors.append(refusal.reason)
    return archive


def _add(archive: LadderArchive, sheet: sheets.CsvFile, order: timestamps.DateOrder | None) -> None:
    if sheet.kind in archive.kinds:
        raise Refused(f"{sheet.name} is a second {sheet.kind}. Import one at a time.")
    archive.kinds.append(sheet.kind)

    @cache
    def order_shown() -> timestamps.DateOrder | None:
        return timestamps.order_of(row.cells["timestamp"] for row in sheet.rows())

    for row in sheet.rows():
        try:
            if row.surplus:
                raise Refused("there are more cells than columns. Put quotation marks round a list.")
            _add_row(archive, sheet, row, lambda: order or order_shown())
        except Refused as refusal:
            archive.errors.append(_at(sheet, row, refusal.reason))
            if len(archive.errors) >= MOST_ERRORS:
                raise Refused(f"{sheet.name} was not read further, after {MOST_ERRORS} errors.") from None
        if len(archive.spellings) > MOST_NAMES:
            raise Refused(f"{sheet.name} brings the players to more than {MOST_NAMES:,}, the limit.")
        if len(archive.tiers) > MOST_PLACES:
            raise Refused(f"{sheet.name} has more than {MOST_PLACES:,} league places, the limit.")
    archive.tiers = {place: tier for place, tier in archive.tiers.items() if tier != _TWO_TIERS}
    if sheet.kind == REPORTS:
        _put_in_order(archive, sheet.name)


def _at(sheet: sheets.CsvFile, row: sheets.CsvRow, reason: str) -> str:
    return f"{sheet.name}, line {row.line}: {reason}"


def _add_row(
    archive: LadderArchive,
    sheet: sheets.CsvFile,
    row: sheets.CsvRow,
    order: Callable[[], timestamps.DateOrder | None],
) -> None:
    cells, kind = CellReader(row.cells), sheet.kind

    def player(column: str) -> str:
        name = cells.name(column)
        archive.spellings.setdefault(key_of(name), name)
        return key_of(name)

    if kind == REPORTS:
        report = reports.read(
            cells, row.line, order() if timestamps.needs_order(cells.text("timestamp")) else None
        )
        if (winner := player("winner_name")) == player("loser_name"):
            archive.left_out.append(_at(sheet, row, f"{quoted(winner)} is both the winner and the loser."))
            return
        try:
            reports.check_victory(report.winner, report.details)
        except Refused as refusal:
            if not reports.has_erebor_for_shadow(report.winner, report.details):
                raise
            archive.misscored[row.line] = _at(sheet, row, refusal.reason)
        archive.reports.append(report)
    elif kind == PLAYERS:
        if cells.is_truth("is_active"):
            archive.is_from_first_release = True
        elif not cells.is_blank("is_active"):
            cells.word("is_active", _ACTIVITY)
        shown = cells.name("display_name" if cells.text("display_name") else "name")
        country = cells.name("country") if cells.text("country") else ""
        _once(archive.people, player("name"), ArchivedPlayer(shown, country))
    elif kind in (INITS, TOTALS):
        free, shadow = (cells.number(f"rating_{side}", -9999, 9999) for side in ("free", "shadow"))
        start = StartingRating((free, shadow), cells.number("game_count"))
        starts = archive.inits if kind == INITS else archive.totals
        is_sum = key_of(cells.name("player_name")) in ("total", "totals", "sum", "grand total")
        if is_sum and start.games == sum(other.games for other in starts.values()):
            archive.notes.append(f"Line {row.line} of {kind} adds up the others, so it was skipped.")
        else:
            _once(starts, player("player_name"), start)
    elif kind == YEARS:
        counts = tuple(cells.number(column) for column in sheets.COLUMNS[YEARS][2:])
        _once(archive.years, (player("player_name"), cells.number("year", 1970, 2199)), counts)
    else:
        league = cells.word("league", tuple(reports.LEAGUES))
        year = cells.number("year", 1970, 2199)
        tier = TIERS.index(cells.word("tier", TIERS))
        place = ArchivedSeasonEntrant(league, year, player("player_name"))
        if archive.tiers.setdefault(place, tier) != tier:
            archive.tiers[place] = _TWO_TIERS
            archive.left_out.append(
                _at(sheet, row, f"{quoted(place.player)} is in two tiers of {league} {year}.")
            )


def _once(found: dict[K, V], key: K, value: V) -> None:
    if found.setdefault(key, value) != value:
        raise Refused("an earlier row says something else of the same player.")


def _put_in_order(archive: LadderArchive, name: str) -> None:
    """Games with one timestamp keep the file's order, read upward if the file runs newest first."""
    rows = archive.reports
    times = [row.at for row in rows]
    if times and times[0] > times[-1] and times == sorted(times, reverse=True):
        rows.reverse()
    rows.sort(key=attrgetter("at"))
    if clashes := list(_clashes(rows)):
        lines = "; ".join(" and ".join(map(str, clash[:5])) for clash in clashes[:5])
        archive.notes.append(
            f"{name} gives one player several games at the same time (lines {lines}"
            f"{' and more' if len(clashes) > 5 else ''}). All count, in the file’s order, "
            "which can change ratings. Check that none is a duplicate."
        )


def _clashes(rows: Sequence[ReportRow]) -> Iterator[list[int]]:
    for _, group in groupby(rows, key=attrgetter("at")):
        if len(together := list(group)) > 1:
            seats = Counter(seat for row in together for seat in enumerate(row.names))
            if lines := [row.line for row in together if any(seats[s] > 1 for s in enumerate(row.names))]:
                yield sorted(lines)


def totals_rows(careers: Mapping[str, PlayerRatings]) -> sheets.Rows:
    return ((name, *career.ratings, career.games) for name, career in careers.items())


def write_archive(archive: LadderArchive, now: int, kinds: Collection[str]) -> bytes:
    """A zip of these files."""
    careers = archive.careers()
    people = sorted(archive.people.items())
    rows: dict[str, sheets.Rows] = {
        REPORTS: map(reports.write, archive.reports),
        PLAYERS: ((key, *person, _ACTIVITY[careers[key].is_active(now)]) for key, person in people),
        TOTALS: totals_rows(careers),
        INITS: ((key, *start.ratings, start.games) for key, start in sorted(archive.inits.items())),
        YEARS: ((*key, *counts) for key, counts in archive.counted_years().items()),
        LEAGUES: ((p.league, TIERS[tier], p.year, p.player) for p, tier in sorted(archive.tiers.items())),
    }
    return sheets.write_zip((kind, rows[kind]) for kind in kinds)
