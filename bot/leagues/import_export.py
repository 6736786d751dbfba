"""Importing and exporting a server's War of the Ring ladder. The long work is done off the event loop."""

import time
from collections.abc import Mapping
from operator import attrgetter

from bot import workers
from bot.leagues.csv.archive import TIERS, ArchivedPlayer, ArchivedSeasonEntrant, LadderArchive, write_archive
from bot.leagues.csv.reports import ReportRow, packed
from bot.leagues.csv.sheets import COLUMNS
from bot.leagues.imports.comparison import ImportComparison, as_game
from bot.leagues.imports.plan import ImportMode, make_plan
from bot.leagues.imports.preview import ImportPreview, make_preview
from bot.leagues.imports.stored_ladder import StoredLadder, read_stored_ladder
from bot.leagues.imports.writer import ImportWriter, import_in_progress
from bot.leagues.ladders import joined_starts
from bot.leagues.service import CommandAuthor, LeagueService
from bot.leagues.store.imports import StoredResult
from bot.leagues.store.records import LadderMember
from rules import Refused
from rules.league.results import SECOND, UNPLAYED, GameEnding

_TRIES = 3


def _now(league_service: LeagueService) -> int:
    return round(league_service.table_service.clock() * SECOND)


def _latest_date(league_service: LeagueService) -> int:
    """The demo runs on a clock of its own, which may be behind a real file's dates."""
    return max(_now(league_service), round(time.time() * SECOND))


async def export(league_service: LeagueService, guild_id: int, only: str | None = None) -> tuple[bytes, int]:
    """A zip of the six files or of one, and how many draws it lacks: the files have no way to say one."""
    stored = await read_stored_ladder(league_service, guild_id, _as_report)
    return await workers.FILES.run(_export, stored, _now(league_service), [only] if only else list(COLUMNS))


def _as_report(result: StoredResult, members: Mapping[int, LadderMember]) -> ReportRow | GameEnding:
    """A result as a row of the export, or only its ending if the files cannot express it."""
    if result.winner is None or result.ending in UNPLAYED:
        return result.ending
    names = members[result.first].key, members[result.second].key
    return ReportRow(
        result.at, names, result.winner, result.ending, bool(result.rated), packed(result.details)
    )


def _export(stored: StoredLadder[ReportRow | GameEnding], now: int, kinds: list[str]) -> tuple[bytes, int]:
    keys = {id: member.key for id, member in stored.members.items()}
    tiers = stored.tiers()
    archive = LadderArchive(
        reports=sorted((r for r in stored.results if isinstance(r, ReportRow)), key=attrgetter("at")),
        people={
            m.key: ArchivedPlayer(m.name, m.country) for m in stored.members.values() if m.merged_into is None
        },
        inits={keys[id]: start for id, start in joined_starts(stored.starts, stored.members).items()},
        tiers={
            ArchivedSeasonEntrant(*place_key[:2], keys[place_key[2]]): tier
            for place_key, tier in tiers.items()
            if tier < len(TIERS)
        },
    )
    return write_archive(archive, now, kinds), stored.results.count(GameEnding.DRAW)


async def _compare(league_service: LeagueService, guild_id: int, archive: LadderArchive) -> ImportComparison:
    stored = await read_stored_ladder(league_service, guild_id, as_game)
    await workers.FILES.run(workers.return_free_memory)
    return await workers.FILES.run(ImportComparison, archive, stored)


async def preview(
    league_service: LeagueService, guild_id: int, archive: LadderArchive, mode: ImportMode = ImportMode.ADD
) -> ImportPreview:
    if archive.errors:
        return ImportPreview(archive.errors, archive.notes)
    return await workers.FILES.run(
        make_preview, await _compare(league_service, guild_id, archive), mode, _latest_date(league_service)
    )


async def run_import(
    league_service: LeagueService,
    guild_id: int,
    archive: LadderArchive,
    author: CommandAuthor,
    source: str,
    mode: ImportMode = ImportMode.ADD,
) -> str:
    """All or nothing. Returns the changes in words. It starts again if players are merged or forgotten."""
    _refuse_any(archive.errors)
    for _ in range(_TRIES):
        if (
            changes := await _try_import(league_service, guild_id, archive, author, source, mode)
        ) is not None:
            return changes
    raise Refused("Nothing was imported, since this server’s players kept changing meanwhile. Try again.")


async def _try_import(
    league_service: LeagueService,
    guild_id: int,
    archive: LadderArchive,
    author: CommandAuthor,
    source: str,
    mode: ImportMode,
) -> str | None:
    async with import_in_progress(league_service, guild_id) as import_id:
        comparison = await _compare(league_service, guild_id, archive)
        plan = await workers.FILES.run(make_plan, comparison, mode, _latest_date(league_service))
        _refuse_any(plan.errors)
        writer = ImportWriter(league_service, guild_id, import_id, comparison, plan)
        return plan.changes if not plan.changes or await writer.write(author, source) else None


def _refuse_any(errors: list[str]) -> None:
    if errors:
        raise Refused(f"Nothing was imported. {errors[0]}")
