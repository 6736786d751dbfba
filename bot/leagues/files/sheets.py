"""CSV and zip files as people save them, turned into rows; and rows into CSV that is safe to open."""

import codecs
import csv
import io
import lzma
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import PurePosixPath
from typing import NamedTuple

from rules import Refused

MEGABYTE = 1_000_000
MOST_BYTES, MOST_UNPACKED, MOST_ROWS, MOST_IN_A_ZIP = 25 * MEGABYTE, 50 * MEGABYTE, 200_000, 50

REPORTS, PLAYERS, TOTALS = "gameReports.csv", "players.csv", "playerStatsTotals.csv"
INITS, YEARS, LEAGUES = "playerStatsInits.csv", "playerStatsYears.csv", "leaguePlayers.csv"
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
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# A spreadsheet that splits at semicolons or tabs misses our quotes: a cell starts after each, or a line end.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?='*[\s\"]*[=+\-@])")
_DEFUSED = re.compile(r"(^|[;\t\r\n])'(?='*[\s\"]*[=+\-@])")


class Row(NamedTuple):
    line: int
    cells: dict[str, str]
    """Every column of the file's kind, trimmed. One that the file lacks is empty."""
    surplus: bool
    """It has cells beyond the header's last."""


class Sheet(NamedTuple):
    name: str
    kind: str
    rows: list[Row]


def squashed(text: str) -> str:
    """For matching a word whatever its case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def check_size(name: str, size: int) -> None:
    if size > MOST_BYTES:
        raise Refused(
            f"{name} is larger than {MOST_BYTES // MEGABYTE} MB, the limit. "
            f"A zip may unpack to {MOST_UNPACKED // MEGABYTE} MB."
        )


def unpack(name: str, data: bytes, notes: list[str]) -> list[tuple[str, bytes]]:
    """A file by itself, or the CSV files in a zip."""
    check_size(name, len(data))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refused(f"{name} is a spreadsheet. Save it as CSV first.")
    if not data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return [(name, data)]
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _unzip(name, archive, notes)
    except Refused:
        raise
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, OSError, EOFError, ValueError) as error:
        raise Refused(f"{name} is a damaged zip: {error}.") from error
    except RuntimeError as error:
        raise Refused(f"{name} needs a password, or is packed in a way that I cannot read.") from error


def _unzip(name: str, archive: zipfile.ZipFile, notes: list[str]) -> list[tuple[str, bytes]]:
    members = archive.infolist()
    if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
        raise Refused(f"{name} is a spreadsheet. Save it as CSV first.")
    if len(members) > MOST_IN_A_ZIP:
        raise Refused(f"{name} holds more than {MOST_IN_A_ZIP} files, the limit.")
    if sum(member.file_size for member in members) > MOST_UNPACKED:
        raise Refused(f"{name} unpacks to more than {MOST_UNPACKED // MEGABYTE} MB, the limit.")
    files = []
    for member in members:
        path = PurePosixPath(member.filename.replace("\\", "/"))
        if member.is_dir() or path.name.startswith("."):
            continue
        if path.suffix.lower() not in (".csv", ".tsv"):
            notes.append(f"{path.name} was skipped, since it is not a CSV file.")
        elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # Python unpacks the other kinds whole, so a false size would not limit them.
            raise Refused(f"{name} is not packed in the ordinary way (deflate). Zip it again.")
        else:
            with archive.open(member) as file:
                files.append((path.name, file.read(member.file_size + 1)))
    if not files:
        raise Refused(f"{name} holds no CSV file.")
    return files


def _decode(name: str, data: bytes, notes: list[str]) -> str:
    encoding = next((encoding for mark, encoding in _BYTE_ORDER_MARKS if data.startswith(mark)), None)
    if encoding is None and b"\0" in data[:4]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding:
            raise Refused(f"{name} is not text, or is {encoding.upper()} that was cut short.") from error
    notes.append(f"{name} is not UTF-8, so it was read as Windows-1252. Check any accented names.")
    # Line by line, since a row added in another editor may have another encoding.
    return "".join(map(_decode_line, data.splitlines(keepends=True)))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")


def read(name: str, data: bytes, notes: list[str]) -> Sheet:
    """Which of the six files this is, going by its header, and its rows."""
    text = _decode(name, data, notes).replace("\ufeff", "").rstrip("\x1a\0")
    text = re.sub(r"\r+\n?", "\n", text)
    if not text.strip():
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

    rows, blank = list[Row](), dict.fromkeys(COLUMNS[kind], "")
    lead = min(places.values())
    for line, cells in _records(name, text, delimiter, above + 1):
        cells = [_DEFUSED.sub(r"\1", cell) if "'" in cell else cell for cell in map(str.strip, cells)]
        cells += [""] * (len(header) - len(cells))
        is_header = not cells[lead][:1].isdigit() and list(map(squashed, cells)) == header
        if "".join(cells) in ("", "```") or is_header:
            continue
        if len(rows) == MOST_ROWS:
            raise Refused(f"{name} has more than {MOST_ROWS:,} rows, the limit.")
        named = blank | {column: cells[place] for column, place in places.items()}
        rows.append(Row(line, named, any(cells[len(header) :])))
    return Sheet(name, kind, rows)


def _find_header(name: str, text: str) -> tuple[int, str, str, list[str]]:
    """The number of lines above it, the delimiter, the file's kind and the column titles."""
    titles = {kind: set(map(squashed, columns)) for kind, columns in COLUMNS.items()}
    best, found = 0, None
    for above, line in enumerate(islice(io.StringIO(text), _LINES_ABOVE_A_HEADER)):
        for delimiter in ",;\t|":
            header = [squashed(title) for title in line[:5000].split(delimiter)]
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


def _records(name: str, text: str, delimiter: str, skip: int) -> Iterator[tuple[int, list[str]]]:
    """Strictly, since an unclosed quotation mark would otherwise swallow rows in silence."""
    quoted = re.compile(rf'(^|[{delimiter}])[^\S\t\n]*("(?:[^"]|"")*+")[^\S\t\n]*(?=[{delimiter}]|$)', re.M)
    body = "".join(text.split("\n", skip)[skip:])
    reader = csv.reader(io.StringIO(quoted.sub(r"\1\2", body)), delimiter=delimiter, strict=True)
    line = skip + 1
    try:
        for cells in reader:
            yield line, cells
            line = skip + reader.line_num + 1
    except csv.Error as error:
        raise Refused(
            f"{name}, line {line}: a quotation mark is out of place or never closed, "
            f"or a cell is too long ({error})."
        ) from error


def write(kind: str, rows: Iterable[Sequence[object]]) -> str:
    """Text that a spreadsheet would run gets an apostrophe, which `read` takes off again."""
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(COLUMNS[kind])
    writer.writerows(map(_cell, row) for row in rows)
    return file.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, tuple):
        return ",".join(value)
    return _FORMULA.sub(r"\1'", value) if isinstance(value, str) and value else value


def zipped(files: dict[str, str]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return file.getvalue()
