"""Reading one cell. Each refusal names the column and the value."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache

from bot.leagues.files.sheets import squashed
from rules import Refused

LONGEST_NAME = 100

_BLANKS = frozenset(("", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none", "\\n"))
_TRUTHS = dict.fromkeys(("true", "t", "yes", "y", "1", "wahr", "vrai", "vero", "verdadero", "waar"), True)
_TRUTHS |= dict.fromkeys(("false", "f", "no", "n", "0", "falsch", "faux", "falso", "onwaar"), False)
# 1.000 and 1,000 are left out: each is a thousand in some countries and one in others.
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,](?!000)\d{3}")
_NUMBER = re.compile(r"[+-]?(\d{1,9}([.,]\d{1,2}|[.,]0{4,})?|\d{1,3}[ '’]\d{3}|\d([.,]\d+)?[eE][+-]?\d\d?)")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u200b\u200e\u200f\u2060]")


@lru_cache(maxsize=8192)
def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", name)).split())


def key_of(name: str) -> str:
    """Ladder names are matched after trimming and lower-casing."""
    return tidy(name).lower()


@lru_cache(maxsize=1024)
def _among(text: str, words: tuple[str, ...]) -> str | None:
    wanted = squashed(text)
    return next((word for word in words if squashed(word) == wanted), None)


def quoted(text: str) -> str:
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”".replace("\n", " ")


class Cells:
    def __init__(self, cells: Mapping[str, str]) -> None:
        self._cells = cells

    def _refusal(self, column: str, expected: str, text: str | None = None) -> Refused:
        text = text or self._cells[column]
        return Refused(f"{column} is {quoted(text) if text else 'empty'}, and must be {expected}.")

    def is_blank(self, column: str) -> bool:
        return self._cells[column].lower() in _BLANKS

    def text(self, column: str) -> str:
        return self._cells[column]

    def name(self, column: str) -> str:
        name = tidy(self._cells[column])
        if "\ufffd" in name:
            raise self._refusal(column, "readable: save the file as UTF-8")
        if not 0 < len(name) <= LONGEST_NAME:
            raise self._refusal(column, f"a name of 1 to {LONGEST_NAME} characters")
        return name

    def word(self, column: str, words: tuple[str, ...]) -> str:
        return self._word(column, self._cells[column], words)

    def words(self, column: str, words: tuple[str, ...]) -> tuple[str, ...]:
        if self.is_blank(column):
            return ()
        parts: Sequence[str] = re.split(r"[,;|]", self._cells[column])
        return tuple(dict.fromkeys(self._word(column, part.strip(), words) for part in parts if part.strip()))

    def _word(self, column: str, text: str, words: tuple[str, ...]) -> str:
        if word := _among(text, words):
            return word
        raise self._refusal(column, f"one of {', '.join(words)}", text)

    def number(self, column: str, least: int = 0, most: int = 1_000_000) -> int:
        text = unicodedata.normalize("NFKC", self._cells[column]).replace("−", "-")
        if _THOUSANDS.fullmatch(text):
            text = text[:-4] + text[-3:]
        if _NUMBER.fullmatch(text):
            number = float(re.sub("[ '’]", "", text).replace(",", "."))
            if number.is_integer() and least <= number <= most:
                return int(number)
        raise self._refusal(column, f"a whole number from {least} to {most}, in digits alone")

    def optional(self, column: str, least: int = 0, most: int = 999) -> int | None:
        text = self._cells[column]
        if len(text) < 4 and text.isdecimal() and least <= int(text) <= most:
            return int(text)
        return None if self.is_blank(column) else self.number(column, least, most)

    def truth(self, column: str) -> bool | None:
        if self.is_blank(column):
            return None
        if (truth := _TRUTHS.get(self._cells[column].lower())) is None:
            raise self._refusal(column, "true or false")
        return truth
