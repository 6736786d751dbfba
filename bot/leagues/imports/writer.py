"""Writing an import. Its rows are staged, hidden, in short transactions, and then published in one."""

from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager
from itertools import islice

import msgspec

from bot import workers
from bot.leagues.csv.reports import GAME
from bot.leagues.imports.comparison import ImportComparison
from bot.leagues.imports.duplicates import ComparedResult
from bot.leagues.imports.plan import ImportPlan
from bot.leagues.service import CommandAuthor, LeagueService, LeagueTransaction
from bot.leagues.store.imports import ImportStore, StoredResult, begun_before
from bot.leagues.store.records import Season, SeasonSettings, SeasonStatus
from rules import Refused
from rules.league.standings import thresholds

ROWS_AT_A_TIME, _BYTES_AT_A_TIME = 1000, 500_000
_SECONDS_TO_FINISH = 3600


class ImportWriter:
    def __init__(
        self,
        league_service: LeagueService,
        guild_id: int,
        import_id: int,
        comparison: ImportComparison,
        plan: ImportPlan,
    ) -> None:
        self._league_service = league_service
        self._guild_id = guild_id
        self._id = import_id
        self._comparison, self._plan = comparison, plan
        self._ids = {id: id for id in comparison.stored.members}

    @asynccontextmanager
    async def _step(self) -> AsyncIterator[tuple[LeagueTransaction, ImportStore]]:
        async with self._league_service.transaction(self._guild_id) as league_txn:
            imports = ImportStore(league_txn.store, self._guild_id)
            if not await imports.is_in_progress(self._id):
                raise Refused("Nothing was imported, since another import began on this server meanwhile.")
            yield league_txn, imports

    async def write(self, author: CommandAuthor, source: str) -> bool:
        """False if the plan has gone out of date. Games that end meanwhile do not disturb it."""
        plan = self._plan
        await self._stage_members()
        # As many edits as fit in the last transaction keep their numbers. The rest are removed and added.
        edits, edited = await workers.FILES.run(next, self._parts(plan.changed_results.items()), ("[]", 0))
        replaced = list(islice(plan.changed_results, edited, None))
        arriving = [*plan.new_results, *map(plan.changed_results.__getitem__, replaced)]
        parts = self._parts((0, row) for row in arriving)
        while part := await workers.FILES.run(next, parts, None):
            async with self._step() as (_, imports):
                await imports.stage_results(self._id, GAME, part[0])
        leaving = plan.removed_results + replaced
        for start in range(0, len(leaving), ROWS_AT_A_TIME):
            async with self._step() as (_, imports):
                await imports.stage_removals(self._id, leaving[start : start + ROWS_AT_A_TIME])

        async with self._step() as (league_txn, imports):
            if await self._is_out_of_date(imports):
                return False
            await self._publish(league_txn, imports, edits)
            await league_txn.audit(author, f"Imported {source}: {plan.changes}.")
        return True

    async def _stage_members(self) -> None:
        new = list(self._plan.new_members.items())
        for start in range(0, len(new), ROWS_AT_A_TIME):
            some = new[start : start + ROWS_AT_A_TIME]
            async with self._step() as (_, imports):
                ids = await imports.stage_members(self._id, [(key, *person) for _, (key, person) in some])
            self._ids |= {id: ids[key] for id, (key, _) in some}

    def _parts(self, rows: Iterable[tuple[int, ComparedResult]]) -> Iterator[tuple[str, int]]:
        """JSON for list[StoredResult], a transaction's worth at a time, and how many each holds."""
        part, size = list[StoredResult](), 0
        for id, row in rows:
            report = self._comparison.archive.reports[row.id]
            first, second = (self._ids[player] for player in row.players)
            part.append(
                StoredResult(id, row.at, first, second, row.winner, row.ending, row.rated, report.details)
            )
            if (size := size + len(report.packed_details)) > _BYTES_AT_A_TIME or len(part) == ROWS_AT_A_TIME:
                yield msgspec.json.encode(part).decode(), len(part)
                part, size = [], 0
        if part:
            yield msgspec.json.encode(part).decode(), len(part)

    async def _is_out_of_date(self, imports: ImportStore) -> bool:
        stored = self._comparison.stored
        keys = [*(key for key, _ in self._plan.new_members.values()), *self._comparison.renamed.values()]
        is_same = await imports.identities(max(stored.members, default=0)) == stored.identities
        return not is_same or await imports.has_any_name(keys)

    async def _publish(self, league_txn: LeagueTransaction, imports: ImportStore, edits: str) -> None:
        plan, ids = self._plan, self._ids
        await imports.publish(self._id)
        await imports.edit_results(edits)
        await imports.edit_members(plan.changed_members)
        await imports.add_forgotten_names(self._comparison.forgotten)
        await imports.edit_starts(
            GAME, {ids[id]: start for id, start in plan.starts.items()}, plan.removed_starts
        )
        seasons = await _seasons(league_txn, {(league, year) for league, year, _ in plan.places})
        places = [(seasons[league, year], ids[id], tier) for (league, year, id), tier in plan.places.items()]
        await imports.edit_places(places, plan.removed_places)
        await imports.hide_unused_members(self._id, plan.removed_members)
        await league_txn.league_store.bump_version()


async def _seasons(league_txn: LeagueTransaction, wanted: set[tuple[str, int]]) -> dict[tuple[str, int], int]:
    """The id of the imported season of each league and year, made if need be."""
    ids = {
        (s.settings.league, s.year): s.id
        for s in await league_txn.league_store.seasons()
        if s.stage is SeasonStatus.IMPORTED
    }
    for league, year in sorted(wanted - ids.keys()):
        season = Season(
            guild_id=league_txn.guild_id,
            game=GAME,
            name=f"{league.removesuffix('League')} League {year}",
            year=year,
            stage=SeasonStatus.IMPORTED,
            settings=SeasonSettings(league=league, projection=thresholds(league, year), rated=True),
        )
        await league_txn.league_store.save_season(season)
        ids[league, year] = season.id
    return ids


@asynccontextmanager
async def import_in_progress(league_service: LeagueService, guild_id: int) -> AsyncIterator[int]:
    """Begin an import and yield its id. Unless it has been published by the end, its rows are deleted."""
    async with league_service.transaction(guild_id) as league_txn:
        import_id = await ImportStore(league_txn.store, guild_id).begin(league_txn.now)
    try:
        yield import_id
    except Exception:
        await _end(league_service, guild_id, import_id)
        raise
    await _end(league_service, guild_id, import_id)


async def _end(league_service: LeagueService, guild_id: int, import_id: int) -> None:
    async with league_service.transaction(guild_id) as league_txn:
        imports = ImportStore(league_txn.store, guild_id)
        await imports.abandon(import_id)
        ended = await imports.ended()
    for id in ended:
        has_more = True
        while has_more:
            async with league_service.transaction(guild_id) as league_txn:
                has_more = await ImportStore(league_txn.store, guild_id).delete_hidden(id, ROWS_AT_A_TIME)


async def delete_leftovers(league_service: LeagueService) -> None:
    """Delete the hidden rows that imports left when a crash or a shutdown cut them short."""
    async with league_service.table_service.database.reading() as store:
        stale = await begun_before(store, league_service.table_service.clock() - _SECONDS_TO_FINISH)
    for guild_id, import_id in stale:
        await _end(league_service, guild_id, import_id)
