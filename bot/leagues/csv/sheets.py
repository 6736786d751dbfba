"""CSV files as people save them, turned into rows; and rows into CSV that is safe to open."""

import csv
import io
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import IO, NamedTuple

from bot.leagues.csv.formulas import escaped, unescaped
from bot.leagues.csv.lines import FileLines, Opener, records
from rules import Refused

MOST_ROWS = 200_000

REPORTS = "gameReports.csv"
PLAYERS = "players.csv"
TOTALS = "playerStatsTotals.csv"
INITS = "playerStatsInits.csv"
YEARS = "playerStatsYears.csv"
LEAGUES = "leaguePlayers.csv"
_RATINGS = ("player_name", "rating_free", "rating_shadow", "game_count")
COLUMNS = {
    REPORTS: (
        *("timestamp", "winner_name", "loser_name", "side", "victory", "match", "competition", "league"),
        *("expansions", "treebeard", "action_tokens", "dwarven_rings", "turns", "corruption", "mordor"),
        *("initial_eyes", "aragorn_turn", "strongholds", "interest_rating", "comment", "log_file"),
    ),
    PLAYERS: ("name", "display_name", "country", "is_active"),
    TOTALS: _RATINGS,
    INITS: _RATINGS,
    YEARS: ("player_name", "year", "wins_free", "wins_shadow", "losses_free", "losses_shadow"),
    LEAGUES: ("league", "tier", "year", "player_name"),
}
_NEEDED = COLUMNS | {REPORTS: COLUMNS[REPORTS][:6], PLAYERS: ("name",)}

_LINES_ABOVE_A_HEADER = 100
_MOST_COLUMNS = 200
_LONGEST_WORD = 100

Rows = Iterable[Sequence[object]]


class CsvRow(NamedTuple):
    line: int
    cells: dict[str, str]
    """Every column of the file's kind, trimmed. One that the file lacks is empty."""
    surplus: bool
    """It has cells beyond the header's last."""


class CsvFile(NamedTuple):
    kind: str
    text: FileLines
    header_line: int
    delimiter: str
    header: list[str]
    places: dict[str, int]
    """Where each of the kind's columns is, if the file has it."""

    @property
    def name(self) -> str:
        return self.text.name

    def rows(self) -> Iterator[CsvRow]:
        """Read afresh at each call, and not kept."""
        blank, width = dict.fromkeys(COLUMNS[self.kind], ""), len(self.header)
        count = empty = 0
        for line, cells in records(self.text, self.delimiter, self.header_line):
            if "".join(cells).strip() in ("", "```") or self._is_header(cells):
                if (empty := empty + 1) > MOST_ROWS:
                    raise Refused(f"{self.name} has more than {MOST_ROWS:,} empty rows, the limit.")
                continue
            if (count := count + 1) > MOST_ROWS:
                raise Refused(f"{self.name} has more than {MOST_ROWS:,} rows, the limit.")
            cells += [""] * (width - len(cells))
            named = blank | {
                column: unescaped(cell) if "'" in (cell := cells[place].strip()) else cell
                for column, place in self.places.items()
            }
            yield CsvRow(line, named, bool("".join(cells[width:]).strip()))

    def _is_header(self, cells: list[str]) -> bool:
        """Files that were pasted together repeat it."""
        return all(
            place < len(cells)
            and not cells[place][:1].isdigit()
            and squashed(cells[place]) == self.header[place]
            for place in self.places.values()
        )


def squashed(text: str) -> str:
    """For matching a word whatever its case, accents, spaces and punctuation."""
    # Normalising a long run of accents takes quadratic time.
    if len(text) > _LONGEST_WORD:
        return text
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def read(name: str, opener: Opener, notes: list[str]) -> CsvFile:
    """Which of the six files this is, going by its header."""
    text = FileLines(name, opener, notes)
    if not any(line.strip() for line in text):
        raise Refused(f"{name} is empty.")
    above, delimiter, kind, header = _find_header(name, text)
    known = {squashed(column): column for column in COLUMNS[kind]}
    places = {known[title]: place for place, title in enumerate(header) if title in known}
    if twice := [column for title, column in known.items() if header.count(title) > 1]:
        raise Refused(f"{name}, line {above + 1}: there are two columns called {twice[0]}.")
    if missing := [column for column in _NEEDED[kind] if column not in places]:
        raise Refused(f"{name}, line {above + 1}: the header lacks {', '.join(missing)}.")
    if absent := [column for column in COLUMNS[kind] if column not in places]:
        notes.append(f"{name} lacks these columns, which are taken as empty: {', '.join(absent)}.")
    return CsvFile(kind, text, above + 1, delimiter, header, places)


def _find_header(name: str, text: FileLines) -> tuple[int, str, str, list[str]]:
    """The number of lines above it, the delimiter, the file's kind and the column titles."""
    titles = {kind: set(map(squashed, columns)) for kind, columns in COLUMNS.items()}
    best, found = 0, None
    for above, line in enumerate(islice(text, _LINES_ABOVE_A_HEADER)):
        for delimiter in ",;\t|":
            header = [squashed(title.strip()) for title in line[:5000].split(delimiter, _MOST_COLUMNS)]
            for kind, wanted in titles.items():
                if (matches := len(wanted.intersection(header))) > max(best, 1):
                    best, found = matches, (above, delimiter, kind, header)
    if found is None:
        raise Refused(
            f"{name} has no header of a ladder file. That of {REPORTS} begins “{','.join(_NEEDED[REPORTS])}”."
        )
    above, delimiter, kind, header = found
    if kind == TOTALS:
        is_init, is_total = "init" in name.lower(), "total" in name.lower()
        if is_init == is_total:
            raise Refused(
                f"{name} could hold starting ratings or final ones. Rename it to {INITS} or {TOTALS}."
            )
        kind = INITS if is_init else TOTALS
    return above, delimiter, kind, header


def write(kind: str, rows: Rows) -> bytes:
    file = io.BytesIO()
    _write(file, kind, rows)
    return file.getvalue()


def write_zip(files: Iterable[tuple[str, Rows]]) -> bytes:
    """A row at a time, so that no file is ever in memory unpacked."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for kind, rows in files:
            with archive.open(kind, "w") as file:
                _write(file, kind, rows)
    return packed.getvalue()


def _write(file: IO[bytes], kind: str, rows: Rows) -> None:
    """Text that a spreadsheet would run gets an apostrophe, which `read` takes off again."""
    text = io.TextIOWrapper(file, "utf-8", newline="")
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(COLUMNS[kind])
    for row in rows:
        writer.writerow([_cell(value) for value in row])
    text.detach()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, tuple):
        return ",".join(value)
    return escaped(value) if isinstance(value, str) else value
