"""Reading one cell. Each refusal names the column and the value."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from bot.leagues.csv.sheets import squashed
from rules import Refused

LONGEST_NAME = 100
_LONGEST_NUMBER, _LONGEST_LIST = 40, 1000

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


@lru_cache(maxsize=8192)
def key_of(name: str) -> str:
    """Ladder names are matched after trimming and lower-casing."""
    return tidy(name).lower()


@lru_cache(maxsize=1024)
def _among(text: str, words: tuple[str, ...]) -> str | None:
    wanted = squashed(text)
    return next((word for word in words if squashed(word) == wanted), None)


@lru_cache(maxsize=4096)
def _all_among(text: str, words: tuple[str, ...]) -> tuple[str, ...] | str:
    """The words of a list, or else the first part that is not one. Rows with the same list share it."""
    found = {part: _among(part, words) for part in map(str.strip, re.split(r"[,;|]", text)) if part}
    unknown = next((part for part, word in found.items() if word is None), None)
    return unknown or tuple(dict.fromkeys(filter(None, found.values())))


def quoted(text: str) -> str:
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”".replace("\n", " ")


class CellReader:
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
        # Tidying a long run of accents takes quadratic time.
        name = tidy(text) if len(text := self._cells[column]) <= 3 * LONGEST_NAME else ""
        if "\ufffd" in name:
            raise self._refusal(column, "readable: save the file as UTF-8")
        if not 0 < len(name) <= LONGEST_NAME:
            raise self._refusal(column, f"a name of 1 to {LONGEST_NAME} characters")
        return name

    def _short(self, column: str, most: int) -> str:
        if len(text := self._cells[column]) > most:
            raise self._refusal(column, f"at most {most:,} characters")
        return text

    def word(self, column: str, words: tuple[str, ...]) -> str:
        if word := _among(self._short(column, _LONGEST_LIST), words):
            return word
        raise self._refusal(column, f"one of {', '.join(words)}")

    def words(self, column: str, words: tuple[str, ...]) -> tuple[str, ...]:
        found = () if self.is_blank(column) else _all_among(self._short(column, _LONGEST_LIST), words)
        if isinstance(found, str):
            raise self._refusal(column, f"one of {', '.join(words)}", found)
        return found

    def number(self, column: str, least: int = 0, most: int = 1_000_000) -> int:
        text = unicodedata.normalize("NFKC", self._short(column, _LONGEST_NUMBER)).replace("−", "-")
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

    def is_truth(self, column: str) -> bool:
        return self._cells[column].lower() in _TRUTHS

    def truth(self, column: str) -> bool | None:
        if self.is_blank(column):
            return None
        if (truth := _TRUTHS.get(self._cells[column].lower())) is None:
            raise self._refusal(column, "true or false")
        return truth
