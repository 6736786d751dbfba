"""All that is saved, described so that any change to it shows."""

import json
import re
import sqlite3
from contextlib import closing

import msgspec
from msgspec import inspect

import rules
from bot.leagues.store import records as league_records
from bot.play import game_record
from bot.store import records
from bot.store.database import migrations
from bot.store.database_file import LATEST_VERSION
from bot.store.move_log import DrawRow, MoveRow

RECORDED_AS = {
    "State": "Game",
    "GameRecord": "Record",
    "RecordedDraw": "Drawn",
    "RecordedEpoch": "Stretch",
    "RecordedMove": "Played",
    "PoliticalStanding": "Standing",
    "BattleTerms": "Terms",
    "LeagueMilestones": "Milestones",
    "CompanionMoveBonus": "Pace",
    "TileDrawTerms": "Draw",
    "HuntDamage": "Damage",
    "MoveTerms": "March",
    "AttackTerms": "Attack",
    "CardRecruitment": "Levy",
    "RevealedUntil": "Until",
    "PublicSideFacts": "Command",
    "OrderSheet": "Sheet",
    "TableMark": "Mark",
    "SkirmishResult": "Verdict",
    "UnattachedCharacter": "Loner",
    "BattleReport": "Report",
}


def shapes():
    """By the name and version of each format: a line for each of its records, steps or tables."""
    found = {}
    for id in rules.GAMES:
        game = rules.load(id)
        state = game.start({}, rules.Seeded(b"shapes")).state
        version = json.loads(game.dumps(state))["format"]
        found[f"{id} {version}"] = describe(type(state), *game._saves.steps.values())
    stored = [
        kind for module in (records, league_records) for kind in vars(module).values() if is_struct(kind)
    ]
    found[f"database {LATEST_VERSION}"] = describe(*stored) | schema()
    found["move blocks"] = describe(MoveRow, DrawRow)
    found[f"record {game_record._FORMAT}"] = describe(game_record.GameRecord)
    return found


def is_struct(kind):
    return isinstance(kind, type) and issubclass(kind, msgspec.Struct) and kind is not msgspec.Struct


def name_of(info):
    """A step's tag. Another class's name is not saved, so it goes by the one that was recorded."""
    return getattr(info, "tag", None) or RECORDED_AS.get(info.cls.__name__, info.cls.__name__)


def describe(*kinds):
    lines = {}

    def named(info):
        if isinstance(info, tuple):
            return ", ".join(map(named, info))
        if isinstance(info, inspect.EnumType):
            lines[name_of(info)] = " | ".join(sorted(str(member.value) for member in info.cls))
        elif hasattr(info, "fields") and name_of(info) not in lines:
            lines[name_of(info)] = ""  # A shape may hold itself.
            fields = [f"{field.encode_name}: {named(field.type)}" for field in info.fields]
            is_by_name = not getattr(info, "array_like", True)
            lines[name_of(info)] = "; ".join(sorted(fields) if is_by_name else fields)
        if hasattr(info, "cls"):
            return name_of(info)
        if isinstance(info, inspect.LiteralType):
            return " | ".join(sorted(map(repr, info.values)))
        parts = ("types", "item_types", "item_type", "key_type", "value_type")
        inside = [named(getattr(info, part)) for part in parts if hasattr(info, part)]
        return type(info).__name__.removesuffix("Type") + "".join(f"[{part}]" for part in inside)

    named(inspect.multi_type_info(kinds))
    return lines


def schema():
    with closing(sqlite3.connect(":memory:")) as connection:
        for script in migrations():
            connection.executescript(script.read_text(encoding="utf-8"))
        found = connection.execute("SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL")
        return {f"SQL {name}": re.sub(r"(\s|--.*)+", " ", sql) for name, sql in found}


def broken(recorded, current):
    """The shapes changed or gone under the same version. A new step or record breaks no old save."""
    return [
        f"{format}: {name}"
        for format in current.keys() & recorded.keys()
        for name in {*recorded[format], *(name for name in current[format] if name.startswith("SQL"))}
        if recorded[format].get(name) != current[format].get(name)
    ]


def changed_since(recorded, current):
    """For each game whose format has risen: the recorded shapes that its upgrades have to convert."""
    now = {format.split()[0]: lines for format, lines in current.items()}
    return {
        format: sorted(name for name, line in lines.items() if now[game].get(name) != line)
        for format, lines in recorded.items()
        if format not in current and (game := format.split()[0]) in rules.GAMES
    }
