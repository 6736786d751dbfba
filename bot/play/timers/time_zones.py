"""Time zones as people type them: an offset, an abbreviation, a city or a country. None is ever guessed.

A zone is stored as its name in the time zone database, or as an offset such as "UTC+5:30".
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from bot.play import names
from bot.store.records import DAY
from rules import Refused
from rules.kernel.words import listed

_OFFSET = re.compile(r"(?:utc|gmt|ut|z)?([+-])([0-9]{1,2})(?:[:.,h]?([0-9]{2})|[.,]([05]))?h?")
_MINUTES = {None: 0, "0": 0, "00": 0, "5": 30, "30": 30, "45": 45, "75": 45}
_WESTMOST, _EASTMOST = timedelta(hours=-12), timedelta(hours=14)
_OFFERED = 6
_HOW = "Give a large city, such as Paris, or an offset, such as UTC+7."

# What the time zone database lacks. People say EST all year, so an abbreviation means a place, with its
# summer time. A name that stands under several zones is asked about.
_OTHER_NAMES = {
    "UTC": "GMT, UT, Z, Zulu",
    "America/New_York": "ET, EST, EDT, Eastern Time, Atlanta, Boston, Georgia, Miami, NYC, Philadelphia, "
    "Washington, Washington DC",
    "America/Chicago": "CT, CST, CDT, Central Time, Austin, Dallas, Houston, Minneapolis",
    "America/Denver": "MT, MST, MDT, Mountain Time, Salt Lake City",
    "America/Phoenix": "MST",
    "America/Los_Angeles": "PT, PST, PDT, Pacific Time, California, San Francisco, Seattle, Washington",
    "America/Anchorage": "AKST, AKDT",
    "America/Edmonton": "Calgary",
    "America/Halifax": "AST, ADT",
    "America/Puerto_Rico": "AST",
    "America/Sao_Paulo": "BRT, Brasilia, Rio de Janeiro",
    "America/St_Johns": "NST, NDT",
    "America/Toronto": "Ottawa",
    "America/Vancouver": "Victoria",
    "Pacific/Honolulu": "HST",
    "Europe/London": "BST, UK, Britain, United Kingdom, England, Scotland, Wales, Edinburgh, Manchester",
    "Europe/Dublin": "IST",
    "Europe/Lisbon": "WET, WEST",
    "Europe/Paris": "CET, CEST, Central European Time",
    "Europe/Berlin": "MEZ, MESZ, Frankfurt, Hamburg, Munich",
    "Europe/Madrid": "Barcelona, Cordoba",
    "Europe/Rome": "Milan",
    "Europe/Athens": "EET, EEST",
    "Europe/Moscow": "MSK, St Petersburg",
    "Africa/Johannesburg": "SAST, Cape Town",
    "Africa/Lagos": "WAT",
    "Africa/Nairobi": "EAT",
    "Asia/Bangkok": "ICT, Hanoi",
    "Asia/Hong_Kong": "HKT",
    "Asia/Jakarta": "WIB",
    "Asia/Jerusalem": "IST, IDT",
    "Asia/Karachi": "PKT",
    "Asia/Kolkata": "IST, Bangalore, Delhi, Mumbai, New Delhi",
    "Asia/Manila": "PHT",
    "Asia/Riyadh": "AST",
    "Asia/Seoul": "KST, South Korea",
    "Asia/Shanghai": "CST, Beijing",
    "Asia/Singapore": "SGT",
    "Asia/Tokyo": "JST, Osaka",
    "Australia/Adelaide": "ACST, ACDT",
    "Australia/Brisbane": "AEST",
    "Australia/Darwin": "ACST",
    "Australia/Perth": "AWST",
    "Australia/Sydney": "AEST, AEDT",
    "Pacific/Auckland": "NZST, NZDT, Wellington",
}


def _rows(file: str) -> Iterator[list[str]]:
    lines = files("tzdata").joinpath(file).read_text(encoding="utf-8").splitlines()
    return (line.split("\t") for line in lines if not line.startswith("#"))


@cache
def _ids() -> dict[str, str]:
    return {zone.casefold(): zone for (zone,) in _rows("zones") if zone != "Factory"}


@cache
def _places() -> names.Names:
    """Each zone with all its names. "Etc/GMT+7" and its like are left out: their signs are backwards."""
    countries = {row[0]: row[1] for row in _rows("zoneinfo/iso3166.tab")}
    places: dict[str, list[str]] = defaultdict(list)
    for zone, others in _OTHER_NAMES.items():
        places[zone] += others.split(", ")
    for code, _, zone, *_ in _rows("zoneinfo/zone.tab"):
        places[zone].append(countries[code])
    for zone in _ids().values():
        if "/" in zone and not zone.startswith("Etc/"):
            places[zone].append(zone.rpartition("/")[2])
    return {zone: [zone, *others] for zone, others in places.items()}


@cache
def _by_name() -> dict[str, list[str]]:
    zones = defaultdict(list)
    for zone, known in _places().items():
        for name in {*map(names.letters, known)}:
            zones[name].append(zone)
    return dict(zones)


def _offset(typed: str) -> timedelta | None:
    found = _OFFSET.fullmatch(re.sub("[−–—]", "-", "".join(typed.casefold().split())))
    if found is None or (minutes := _MINUTES.get(found[3] or found[4])) is None:
        return None
    offset = timedelta(hours=int(found[2]), minutes=minutes) * (-1 if found[1] == "-" else 1)
    return offset if _WESTMOST <= offset <= _EASTMOST else None


def _written(offset: timedelta) -> str:
    hours, minutes = divmod(abs(offset) // timedelta(minutes=1), 60)
    sign = "-" if offset < timedelta() else "+"
    return "UTC" + f"{sign}{hours}" * bool(offset) + f":{minutes:02}" * bool(minutes)


def zone_info(zone: str) -> tzinfo:
    offset = _offset(zone)
    return ZoneInfo(zone) if offset is None else timezone(offset)


def local_time(zone: str, now: float) -> str:
    return f"{datetime.fromtimestamp(now, zone_info(zone)):%H:%M on %A}"


def is_fixed(zone: str) -> bool:
    """It is an offset, which has no summer time."""
    return zone.startswith(("UTC", "Etc/"))


def described(zone: str, now: float) -> str:
    """A place with its offset, as in "Asia/Bangkok (UTC+7)", or an offset alone."""
    offset = _written(datetime.fromtimestamp(now, zone_info(zone)).utcoffset() or timedelta())
    return offset if is_fixed(zone) else f"{zone} ({offset})"


def label(zone: str, now: float) -> str:
    """For a suggestion. `read` takes it too."""
    return f"{zone} · {local_time(zone, now)}"


def _with_different_clocks(zones: Sequence[str], now: float) -> list[str]:
    """Of zones that agree in every week of the coming year, only the first."""
    weeks = [datetime.fromtimestamp(now + week * 7 * DAY, UTC) for week in range(53)]
    firsts: dict[tuple[timedelta | None, ...], str] = {}
    for zone in zones:
        info = zone_info(zone)
        firsts.setdefault(tuple(week.astimezone(info).utcoffset() for week in weeks), zone)
    return list(firsts.values())


def _named(typed: str) -> list[str]:
    """The zones of which this is a whole name."""
    typed = typed.partition("·")[0].strip()
    if (offset := _offset(typed)) is not None:
        return [_written(offset)]
    zone = _ids().get(typed.casefold())
    if zone and "/" in zone:
        return [zone]
    if any(letter.isdigit() for letter in typed):  # Such as "EST+1", which must not pass for EST.
        return []
    return _by_name().get(names.letters(typed)) or ([zone] if zone and len(zone) > 3 else [])


def suggest(typed: str) -> list[str]:
    """Best first."""
    near = [] if any(letter.isdigit() for letter in typed) else names.suggest(typed, _places())
    return list(dict.fromkeys([*_named(typed), *near]))


def read(typed: str, now: float) -> str:
    """The zone to store. Raises Refused, with the candidates, if there are none or several."""
    found = _with_different_clocks(_named(typed), now)
    if len(found) == 1:
        return found[0]
    offered = [f"{zone} (now {local_time(zone, now)})" for zone in (found or suggest(typed))[:_OFFERED]]
    if found:
        either = listed([*offered, *["elsewhere"] * (len(found) > _OFFERED)], "or")
        raise Refused(f"“{typed}” could be {either}. Nothing changed. {_HOW}")
    hint = f" Do you mean {listed(offered[:3], 'or')}?" if offered else ""
    raise Refused(f"No time zone is called “{typed}”, so nothing changed.{hint} {_HOW}")
