"""What recomputing a ladder costs, from its rows in SQLite to its ranking."""

import asyncio
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot import workers
from bot.leagues import import_export
from bot.leagues.csv.archive import ArchivedPlayer, LadderArchive
from bot.leagues.csv.reports import GAME, ReportRow
from bot.leagues.ladders import LadderCache
from bot.leagues.service import CommandAuthor, LeagueService
from bot.play.service import TableService
from bot.store import Database
from rules.league.results import SECOND, GameEnding

_SIZES, _PLAYERS, _ROUNDS = (5_000, 50_000), 500, 9


def _archive(size: int) -> LadderArchive:
    rng, names = Random(size), [f"player {number}" for number in range(_PLAYERS)]
    archive = LadderArchive(people={name: ArchivedPlayer(name) for name in names})
    for number in range(size):
        one, other = rng.sample(names, 2)
        at = number * 3600 * SECOND
        archive.reports.append(ReportRow(at, (one, other), rng.randrange(2), GameEnding.RESIGNATION, True))
    return archive


async def _recompute(league_service: LeagueService, guild_id: int) -> None:
    ratings = await LadderCache(league_service).ratings(guild_id, GAME)
    await workers.BRIEF.run(ratings.ladder.ranking, 0)


async def _cpu_ms(league_service: LeagueService, guild_id: int) -> float:
    began = time.process_time()
    await _recompute(league_service, guild_id)
    return 1000 * (time.process_time() - began)


async def _longest_wait_ms(league_service: LeagueService, guild_id: int) -> float:
    """Of an empty transaction, which needs the event loop and the database as a move does."""
    task, longest = asyncio.create_task(_recompute(league_service, guild_id)), 0.0
    while not task.done():
        began = time.perf_counter()
        async with league_service.table_service.database.transaction():
            pass
        longest = max(longest, time.perf_counter() - began)
    await task
    return 1000 * longest


async def measure() -> dict[str, float]:
    """Each size is one server's ladder. Every figure is the best of several rounds."""
    with TemporaryDirectory() as folder:
        database = Database(Path(folder) / "bench.db")
        await database.open()
        try:
            league_service = LeagueService(TableService(database, time.time))
            for size in _SIZES:
                await import_export.run_import(
                    league_service, size, _archive(size), CommandAuthor(None, ""), ""
                )
            rounds = [[await _cpu_ms(league_service, size) for size in _SIZES] for _ in range(_ROUNDS)]
            wait = min([await _longest_wait_ms(league_service, _SIZES[1]) for _ in range(_ROUNDS)])
        finally:
            await database.close()
    small, large = map(min, zip(*rounds, strict=True))
    return {
        f"{_SIZES[0]:,} results (CPU ms)": small,
        f"{_SIZES[1]:,} results (CPU ms)": large,
        "Their ratio": large / small,
        "The longest wait of a move meanwhile (ms)": wait,
    }
