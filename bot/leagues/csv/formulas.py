"""Keeps a spreadsheet from running a cell as a formula, in a way that reading the file undoes."""

import re

# A spreadsheet that splits at semicolons or tabs misses our quotes: a cell starts after each, or a line end.
# The pattern takes a whole run of blanks whether or not a sign follows, so that no run is read twice.
_CELL_START = re.compile(r"""(^|[;\t\r\n])(['"\s]*+)([=+\-@]?)""")
_SIGN = re.compile(r"[=+\-@]")
_BREAKS = "\t\r\n"


def escaped(cell: str) -> str:
    return _CELL_START.sub(_escape, cell) if _SIGN.search(cell) else cell


def _escape(found: re.Match[str]) -> str:
    start, blanks, sign = found.groups()
    if not sign:
        return found[0]
    for character in _BREAKS:
        blanks = blanks.replace(character, f"{character}'")
    return f"{start}'{blanks}{sign}"


def unescaped(cell: str) -> str:
    return _CELL_START.sub(_unescape, cell) if _SIGN.search(cell) else cell


def _unescape(found: re.Match[str]) -> str:
    start, blanks, sign = found.groups()
    if not sign:
        return found[0]
    for character in _BREAKS:
        blanks = blanks.replace(f"{character}'", character)
    return start + blanks.removeprefix("'") + sign
