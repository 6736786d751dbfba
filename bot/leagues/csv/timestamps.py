"""Timestamps in the spellings that spreadsheets give them. With no zone, a time is UTC."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from enum import StrEnum

from bot.leagues.csv.cells import quoted
from rules import Refused
from rules.league.results import DAY, SECOND

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_FIRST_YEAR, _LAST_YEAR = 1970, 2199
_LONGEST = 100
_AS_THE_SITE_WRITES = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d(\.\d{1,6})? UTC", re.ASCII)
_FURTHEST_ZONE = timedelta(hours=14)
_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_TIME = re.compile(
    r"(?:t|,?\s+(?:at\s+)?)(?P<hour>\d{1,2})[:.h](?P<minute>\d\d)(?:[:.](?P<second>\d\d)(?:[.,](?P<part>\d+))?)?"
    r"\s*(?:(?P<half>[ap])\.?m\.?)?\s*(?:utc|gmt|z)?\s*(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?$"
)
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+")
_YEAR_FIRST = re.compile(r"(\d{4})[-/. ]+(\d\d?)[-/. ]+(\d\d?)\.?|(\d{4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)[-/.] ?(\d{4}|\d\d)(?!\d)")
_DAY_THEN_NAME = re.compile(r"(?P<day>\d\d?)(?:st|nd|rd|th)?[-/. ]*(?P<name>[a-z]{3,})[-/., ]*(?P<year>\d+)")
_NAME_THEN_DAY = re.compile(r"(?P<name>[a-z]{3,})[-/. ]*(?P<day>\d\d?)(?:st|nd|rd|th)?[-/., ]+(?P<year>\d+)")
_SAY_WHICH = "Write it like 2026-02-15 or, for a file, say which with the “dates” option."


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


def order_of(texts: Iterable[str]) -> DateOrder | None:
    """What a file's own dates show, such as 25/12/2026. None if they show nothing, or disagree."""
    shown = set()
    for text in texts:
        if (found := _year_last(text)) and not _may_be_year_first(found):
            if int(found[1]) > 12 >= int(found[3]):
                shown.add(DateOrder.DAY_FIRST)
            elif int(found[3]) > 12 >= int(found[1]):
                shown.add(DateOrder.MONTH_FIRST)
    return shown.pop() if len(shown) == 1 else None


def _year_last(text: str) -> re.Match[str] | None:
    return _YEAR_LAST.match(_WEEKDAY.sub("", text[:_LONGEST].lower()))


def needs_order(text: str) -> bool:
    return _year_last(text) is not None


def _may_be_year_first(date: re.Match[str]) -> bool:
    """Such as 26-02-15, which is how a spreadsheet shortens 2026-02-15."""
    return date[2] == "-" and len(date[1]) == len(date[4]) == 2 and int(date[3]) <= 12


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())


def read_deadline(text: str) -> int:
    """A date alone lasts to the end of its day."""
    at = read(text)
    return at if at % DAY or _TIME.search(_plain(text)) else at + DAY


def read(text: str, order: DateOrder | None = None) -> int:
    moment: datetime | None
    try:
        if _AS_THE_SITE_WRITES.fullmatch(text):
            moment = datetime.fromisoformat(text.replace(" UTC", "Z"))
        else:
            moment = _moment(_plain(text), order) if len(text) <= _LONGEST else None
    except Refused:
        raise
    except (ValueError, OverflowError):
        moment = None
    if moment is None or not _FIRST_YEAR <= moment.year <= _LAST_YEAR:
        raise Refused(f"{quoted(text)} is not a date that I can read. Write it like 2026-02-15 06:14:30 UTC.")
    return (moment - _EPOCH) // timedelta(microseconds=1)


def _moment(text: str, order: DateOrder | None) -> datetime:
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        days = float(text.replace(",", "."))
        return _SPREADSHEET_EPOCH + timedelta(milliseconds=round(days * 86_400_000))
    if re.fullmatch(r"\d{10}(\.\d+)?|\d{13}", text):
        return _EPOCH + timedelta(seconds=float(text) / (1000 if len(text) == 13 and text.isdigit() else 1))
    text = _WEEKDAY.sub("", text)
    time = _TIME.search(text)
    day = datetime(*_date(text[: time.start()] if time else text.removesuffix(" utc"), order), tzinfo=UTC)
    if time is None:
        return day
    hour = int(time["hour"])
    if time["half"] and hour <= 12:
        hour = hour % 12 + 12 * (time["half"] == "p")
    part = int((time["part"] or "").ljust(6, "0")[:6])
    moment = day.replace(hour=hour, minute=int(time["minute"]), second=int(time["second"] or 0))
    offset = timedelta(hours=int(time["hours"] or 0), minutes=int(time["minutes"] or 0))
    if offset > _FURTHEST_ZONE:
        raise ValueError(text)
    return moment + timedelta(microseconds=part) + (offset if time["sign"] == "-" else -offset)


def _date(text: str, order: DateOrder | None) -> tuple[int, int, int]:
    if found := _YEAR_FIRST.fullmatch(text):
        year, month, day = (int(part) for part in found.groups() if part)
        return year, month, day
    if found := _YEAR_LAST.fullmatch(text):
        day, month = int(found[1]), int(found[3])
        if order is None and _may_be_year_first(found):
            raise Refused(f"{quoted(text)} could have the year first or last. {_SAY_WHICH}")
        # Those who write dates with dots put the day first.
        if order is None and found[2] != "." and day != month and max(day, month) <= 12:
            raise Refused(f"{quoted(text)} could have the day or the month first. {_SAY_WHICH}")
        if order is DateOrder.MONTH_FIRST or (order is None and month > 12):
            day, month = month, day
        return _year(found[4]), month, day
    if found := _DAY_THEN_NAME.fullmatch(text) or _NAME_THEN_DAY.fullmatch(text):
        month = [name.startswith(found["name"]) for name in _MONTHS].index(True) + 1
        return _year(found["year"]), month, int(found["day"])
    raise ValueError(text)


def _year(digits: str) -> int:
    return int(digits) + 2000 * (len(digits) == 2)


def as_datetime(at: int) -> datetime:
    return _EPOCH + timedelta(microseconds=at)


def write(at: int) -> str:
    fraction = f".{at % SECOND:06}".rstrip("0").rstrip(".")
    return f"{as_datetime(at):%Y-%m-%d %H:%M:%S}{fraction} UTC"
