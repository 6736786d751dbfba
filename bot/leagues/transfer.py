"""Importing and exporting a server's War of the Ring ladder. The long work is done off the event loop."""

import time
from collections.abc import Mapping
from operator import attrgetter

from bot import workers
from bot.leagues import importing
from bot.leagues.comparing import Comparison, as_game
from bot.leagues.files import archive as files
from bot.leagues.files.archive import TIERS, Archive, Person, Place
from bot.leagues.files.reports import Reported, packed
from bot.leagues.files.sheets import COLUMNS
from bot.leagues.holdings import Holdings, read_holdings
from bot.leagues.ladders import joined_starts
from bot.leagues.office import Author, Office
from bot.leagues.planning import Mode, make_plan
from bot.leagues.previewing import Preview, make_preview
from bot.store.leagues.imports import StoredResult
from bot.store.leagues.records import Member
from rules import Refused
from rules.league.results import SECOND, UNPLAYED, Ending

_TRIES = 3


def _now(office: Office) -> int:
    return round(office.hall.clock() * SECOND)


def _latest_date(office: Office) -> int:
    """The demo runs on a clock of its own, which may be behind a real file's dates."""
    return max(_now(office), round(time.time() * SECOND))


async def export(office: Office, guild_id: int, only: str | None = None) -> tuple[bytes, int]:
    """A zip of the six files or of one, and how many draws it lacks: the files have no way to say one."""
    held = await read_holdings(office, guild_id, _as_report)
    return await workers.FILES.run(_export, held, _now(office), [only] if only else list(COLUMNS))


def _as_report(result: StoredResult, members: Mapping[int, Member]) -> Reported | Ending:
    """Only its ending, if the files have no way to say it."""
    if result.winner is None or result.ending in UNPLAYED:
        return result.ending
    names = members[result.first].key, members[result.second].key
    return Reported(
        result.at, names, result.winner, result.ending, bool(result.rated), packed(result.details)
    )


def _export(held: Holdings[Reported | Ending], now: int, kinds: list[str]) -> tuple[bytes, int]:
    keys, tiers = {id: member.key for id, member in held.members.items()}, held.tiers()
    archive = Archive(
        reports=sorted((r for r in held.results if isinstance(r, Reported)), key=attrgetter("at")),
        people={m.key: Person(m.name, m.country) for m in held.members.values() if m.merged_into is None},
        inits={keys[id]: start for id, start in joined_starts(held.starts, held.members).items()},
        tiers={Place(*seat[:2], keys[seat[2]]): tier for seat, tier in tiers.items() if tier < len(TIERS)},
    )
    return files.write(archive, now, kinds), held.results.count(Ending.DRAW)


async def _compare(office: Office, guild_id: int, archive: Archive) -> Comparison:
    held = await read_holdings(office, guild_id, as_game)
    await workers.FILES.run(workers.return_free_memory)
    return await workers.FILES.run(Comparison, archive, held)


async def preview(office: Office, guild_id: int, archive: Archive, mode: Mode = Mode.ADD) -> Preview:
    if archive.errors:
        return Preview(archive.errors, archive.notes)
    return await workers.FILES.run(
        make_preview, await _compare(office, guild_id, archive), mode, _latest_date(office)
    )


async def carry_out(
    office: Office, guild_id: int, archive: Archive, author: Author, source: str, mode: Mode = Mode.ADD
) -> str:
    """All or nothing. Returns the changes in words. It starts again if players are merged or forgotten."""
    _refuse_any(archive.errors)
    for _ in range(_TRIES):
        if (changes := await _try(office, guild_id, archive, author, source, mode)) is not None:
            return changes
    raise Refused("Nothing was imported, since this server’s players kept changing meanwhile. Try again.")


async def _try(
    office: Office, guild_id: int, archive: Archive, author: Author, source: str, mode: Mode
) -> str | None:
    async with importing.under_way(office, guild_id) as import_id:
        comparison = await _compare(office, guild_id, archive)
        plan = await workers.FILES.run(make_plan, comparison, mode, _latest_date(office))
        _refuse_any(plan.errors)
        writer = importing.ImportWriter(office, guild_id, import_id, comparison, plan)
        return plan.changes if not plan.changes or await writer.write(author, source) else None


def _refuse_any(errors: list[str]) -> None:
    if errors:
        raise Refused(f"Nothing was imported. {errors[0]}")
