"""A row of gameReports.csv: its fields, the community's checks, and what a game played here fills in."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import structs

from bot.leagues.csv import timestamps
from bot.leagues.csv.cells import CellReader, key_of
from bot.leagues.csv.sheets import squashed
from bot.leagues.store.records import ReportDetails
from rules import Refused
from rules.league.results import GameEnding

GAME = "wotr"
"""The game that the community's files describe."""
SIDES = ("Free", "Shadow")
FREE, SHADOW = 0, 1
RING = "Ring"
MILITARY = "Military"
CONCESSION = "Concession"
LEAGUE, TOURNAMENT = "League", "Tournament"
LEAGUES = {
    "GeneralLeague": (),
    "LoMELeague": ("LoME",),
    "WoMELeague": ("WoME",),
    "RotKLeague": ("ReturnOfTheKing",),
    "SuperLeague": ("LoME", "WoME"),
    "TTSLeague": (),
}
"""Each with the expansions that it needs."""

_EXPANSIONS = ("LoME", "WoME", "KoME", "Cities", "FateOfErebor", "ReturnOfTheKing", "Treebeard")
_POINTS = {
    FREE: dict.fromkeys(("MountGundabad", "Moria", "DolGuldur", "Orthanc"), 2)
    | dict.fromkeys(("Morannon", "BaradDur", "MinasMorgul", "Umbar"), 2)
    | dict.fromkeys(("Angmar", "FarHarad", "SouthRhun"), 1),
    SHADOW: dict.fromkeys(("Rivendell", "GreyHavens", "HelmsDeep", "Lorien"), 2)
    | dict.fromkeys(("WoodlandRealm", "Erebor", "MinasTirith", "DolAmroth"), 2)
    | dict.fromkeys(("Shire", "Edoras", "Dale", "Pelargir", "EredLuin", "IronHills"), 1),
}
"""What each side scores for a capture."""
_FATE_OF_EREBOR = "FateOfErebor"
_POINTS_WITH_FATE_OF_EREBOR = {FREE: _POINTS[FREE] | {"Erebor": 2}, SHADOW: _POINTS[SHADOW] | {"Erebor": 0}}
_STRONGHOLDS = (*_POINTS[SHADOW], *_POINTS[FREE])
_ONLY_WITH = {"EredLuin": "Cities", "IronHills": _FATE_OF_EREBOR}


def packed(details: ReportDetails) -> bytes:
    """A file's rows are all in memory at once, and this takes far less than the record or its JSON."""
    return msgspec.msgpack.encode(structs.astuple(details))


_NO_DETAILS = packed(ReportDetails())
_UNPACKER = msgspec.msgpack.Decoder(
    msgspec.defstruct("Packed", [(f.name, f.type) for f in structs.fields(ReportDetails)], array_like=True)
)


class ReportRow(msgspec.Struct, frozen=True, gc=False):
    at: int
    names: tuple[str, str]
    """Of the Free and the Shadow player."""
    winner: int
    ending: GameEnding
    rated: bool
    packed_details: bytes = _NO_DETAILS
    line: int = 0

    @property
    def details(self) -> ReportDetails:
        return ReportDetails(**structs.asdict(_UNPACKER.decode(self.packed_details)))


def read(cells: CellReader, line: int, order: timestamps.DateOrder | None) -> ReportRow:
    """The caller checks its victory, and that it has two players."""
    if not cells.text("timestamp"):
        raise Refused("timestamp is empty.")
    at = timestamps.read(cells.text("timestamp"), order)
    winner, loser = key_of(cells.name("winner_name")), key_of(cells.name("loser_name"))
    side = SIDES.index(cells.word("side", SIDES))
    victory = cells.word("victory", (RING, MILITARY, CONCESSION))
    rated = cells.word("match", ("Rated", "Unrated")) == "Rated"
    details = ReportDetails(
        victory="" if victory == CONCESSION else victory,
        competition=cells.words("competition", (LEAGUE, TOURNAMENT)),
        league="" if cells.is_blank("league") else cells.word("league", tuple(LEAGUES)),
        expansions=cells.words("expansions", _EXPANSIONS),
        treebeard=cells.truth("treebeard"),
        action_tokens=cells.optional("action_tokens"),
        dwarven_rings=cells.optional("dwarven_rings"),
        turns=cells.optional("turns", 1),
        corruption=cells.optional("corruption"),
        mordor=cells.optional("mordor", 0, 5),
        initial_eyes=cells.optional("initial_eyes", 0, 7),
        aragorn_turn=cells.optional("aragorn_turn", 1),
        strongholds=cells.words("strongholds", _STRONGHOLDS),
        interest_rating=cells.optional("interest_rating", 1, 10),
        comment=cells.text("comment"),
        log_file=cells.text("log_file"),
    )
    _check_tags(details)
    ending = GameEnding.RESIGNATION if victory == CONCESSION else GameEnding.VICTORY
    names = (winner, loser) if side == FREE else (loser, winner)
    return ReportRow(at, names, side, ending, rated, packed(details), line)


def _check_tags(details: ReportDetails) -> None:
    if (LEAGUE in details.competition) != bool(details.league):
        raise Refused("league must be named when competition has League, and only then.")
    if missing := [needed for needed in LEAGUES.get(details.league, ()) if needed not in details.expansions]:
        raise Refused(f"a {details.league} game needs {' and '.join(missing)} in expansions.")
    if ("Treebeard" in details.expansions) == (details.treebeard is None):
        raise Refused("treebeard must be true or false with the Treebeard expansion, and otherwise empty.")
    for place, expansion in _ONLY_WITH.items():
        if place in details.strongholds and expansion not in details.expansions:
            raise Refused(f"{place} counts only with {expansion} in expansions.")


def _points(side: int, details: ReportDetails) -> int:
    points = _POINTS_WITH_FATE_OF_EREBOR if _FATE_OF_EREBOR in details.expansions else _POINTS
    return sum(points[side].get(place, 0) for place in details.strongholds)


def _victory(details: ReportDetails) -> tuple[int, str] | None:
    """The first condition that holds."""
    conditions = (
        ((details.corruption or 0) >= 12, (SHADOW, RING)),
        (details.mordor == 5, (FREE, RING)),
        (_points(SHADOW, details) >= 10, (SHADOW, MILITARY)),
        (_points(FREE, details) >= 4, (FREE, MILITARY)),
    )
    return next((victory for holds, victory in conditions if holds), None)


def check_victory(side: int, details: ReportDetails) -> None:
    """A concession needs no condition, and a report that leaves corruption out gives no position to check."""
    if not details.victory or details.corruption is None:
        return
    found = _victory(details)
    if found == (side, details.victory):
        return
    step = "no Mordor step" if details.mordor is None else f"Mordor step {details.mordor}"
    raise Refused(
        f"the result is {SIDES[side]}, {details.victory}, but corruption {details.corruption}, {step}, "
        f"{_points(SHADOW, details)} Shadow points and {_points(FREE, details)} Free points make "
        + (f"it {SIDES[found[0]]}, {found[1]}." if found else "no victory.")
    )


def has_erebor_for_shadow(side: int, details: ReportDetails) -> bool:
    """Whether the victory holds if Erebor always scores for Shadow, as in the files of release 0.1.0."""
    return _victory(structs.replace(details, expansions=())) == (side, details.victory)


def of_game(facts: Mapping[str, Any], ending: GameEnding) -> ReportDetails:
    """From `Game.report` of a game that has ended here."""
    # The form lists three places that are only Towns on the base game's board, and score nothing.
    known = {squashed(place): place for place in _STRONGHOLDS if place not in (*_ONLY_WITH, "SouthRhun")}
    captured = (known.get(squashed(region.removeprefix("the-"))) for region in facts.get("captured", ()))
    numbers: dict[str, Any] = {"dwarven_rings": 0}
    numbers |= {name: value for name, value in facts.items() if name in ReportDetails.__struct_fields__}
    details = ReportDetails(**numbers, strongholds=tuple(filter(None, captured)))
    found = _victory(details) if ending is GameEnding.VICTORY else None
    return structs.replace(details, victory=found[1] if found else "")


def league_for(settings: Mapping[str, Any]) -> str:
    """The community's league for games that start with these options of /new."""
    return "LoMELeague" if settings.get("lome") else "GeneralLeague"


def with_settings(details: ReportDetails, settings: Mapping[str, Any]) -> ReportDetails:
    """Fill in what a season's options say of a game that was played elsewhere. A bid is not known."""
    if settings.get("lome") and "LoME" not in details.expansions:
        details = structs.replace(details, expansions=("LoME", *details.expansions))
    for name, setting in (("action_tokens", "tokens"), ("dwarven_rings", "dwarven_rings")):
        if getattr(details, name) is None and (amount := str(settings.get(setting))).isdecimal():
            details = structs.replace(details, **{name: int(amount)})
    return details


def write(report: ReportRow) -> tuple[object, ...]:
    winner = report.winner
    victory, *rest = structs.astuple(report.details)
    return (
        *(timestamps.write(report.at), report.names[winner], report.names[1 - winner], SIDES[winner]),
        *(victory or CONCESSION, "Rated" if report.rated else "Unrated", *rest),
    )
