"""Bytes to lines, and lines to cells, a little at a time.

One call into C holds up every other thread, and one emoji makes a whole string four times as large.
So nothing here takes a whole file at once.
"""

import codecs
import csv
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from itertools import islice
from typing import IO

from rules import Refused

MOST_LINES, LONGEST_ROW = 1_000_000, 300_000

_BLOCK = 65_536
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LINE_END = re.compile(r"\r++\n?")
_ESCAPED_BYTE = re.compile("[\udc80-\udcff]")
_PADDED_QUOTE = re.compile(r'[^\S\t\n]"|"[^\S\t\n]')

Opener = Callable[[], AbstractContextManager[IO[bytes]]]
"""It opens a file at its start."""


class FileLines:
    """A file's lines, each ending in a line feed. They can be gone through more than once."""

    def __init__(self, name: str, opener: Opener, notes: list[str]) -> None:
        self.name = name
        self._open = opener
        self._notes = notes
        with opener() as file:
            start = file.read(4)
        marked = (encoding for mark, encoding in _BYTE_ORDER_MARKS if start.startswith(mark))
        unmarked = "utf-8" if b"\0" not in start else "utf-16-be" if start[0] == 0 else "utf-16-le"
        self._encoding = next(marked, unmarked)

    def __iter__(self) -> Iterator[str]:
        count, rest = 0, ""
        for block in self._blocks():
            text = rest + block.replace("\ufeff", "")
            # A block may end between a carriage return and its line feed.
            settled = text.rstrip("\r")
            *lines, rest = _LINE_END.sub("\n", settled).split("\n")
            rest += "\r" * (settled != text)
            count += len(lines)
            if count > MOST_LINES:
                raise Refused(f"{self.name} has more than {MOST_LINES:,} lines, the limit.")
            if len(rest) > LONGEST_ROW:
                raise _too_long(self.name, count + 1)
            yield from map(self._finished, lines)
        if rest := rest.rstrip("\r\x1a\0"):
            yield self._finished(rest)

    def _blocks(self) -> Iterator[str]:
        errors = "surrogateescape" if self._encoding == "utf-8" else "strict"
        with self._open() as file:
            try:
                yield from codecs.iterdecode(iter(lambda: file.read(_BLOCK), b""), self._encoding, errors)
            except UnicodeError as error:
                raise Refused(
                    f"{self.name} is not text, or is {self._encoding.upper()} that was cut short."
                ) from error

    def _finished(self, line: str) -> str:
        """Each line is judged alone, since a row added in another editor may have another encoding."""
        if not line.isascii() and _ESCAPED_BYTE.search(line):
            note = f"{self.name} is not UTF-8, so it was read as Windows-1252. Check any accented names."
            if note not in self._notes:
                self._notes.append(note)
            line = line.encode(errors="surrogateescape").decode("cp1252", "replace")
        return line + "\n"


def _too_long(name: str, line: int) -> Refused:
    return Refused(f"{name}, line {line}: the row is longer than {LONGEST_ROW:,} characters, the limit.")


def records(text: FileLines, delimiter: str, skip: int) -> Iterator[tuple[int, list[str]]]:
    """Each row's first line and its cells. Strict, since an unclosed quote would swallow rows in silence."""
    padded = re.compile(
        rf'(^|[{delimiter}])[^\S\t\n]*+("[^"]*+(?:""[^"]*+)*+(?:"|\Z))[^\S\t\n]*+(?=[{delimiter}]|$)'
    )
    first_line, length = skip + 1, 0

    def unpadded() -> Iterator[str]:
        """The csv module allows no spaces round a quoted cell."""
        nonlocal length
        for line in islice(text, skip, None):
            # A row goes on to another line only inside a quoted cell.
            open_quote = '"' * (length > 0)
            length += len(line)
            if length > LONGEST_ROW:
                raise _too_long(text.name, first_line)
            is_padded = '"' in line and _PADDED_QUOTE.search(line)
            yield padded.sub(r"\1\2", open_quote + line)[len(open_quote) :] if is_padded else line

    reader = csv.reader(unpadded(), delimiter=delimiter, strict=True)
    try:
        for cells in reader:
            yield first_line, cells
            first_line, length = skip + reader.line_num + 1, 0
    except csv.Error as error:
        raise Refused(
            f"{text.name}, line {first_line}: a quotation mark is out of place or never closed, "
            f"or a cell is too long ({error})."
        ) from error
