"""`redarrow ladder bench` measures time. These check the causes: linear work, done away from the loop."""

import asyncio
import sys
import threading

from bot.leagues import import_export, ladders
from bot.leagues.csv import archive
from bot.leagues.service import CommandAuthor, LeagueService
from bot.play.service import TableService
from bot.store import Database
from rules.league.ratings import rate
from rules.league.results import PlayedGame
from tests.bot.leagues.sample import many_reports


def calls_to_rate(count):
    games, calls = [PlayedGame(n, n, (n % 50, (n + 1) % 50), n % 2, rated=True) for n in range(count)], []
    sys.setprofile(lambda *_: calls.append(None))
    try:
        rate(games).ranking(0)
    finally:
        sys.setprofile(None)
    return len(calls)


def test_ten_times_the_results_take_no_more_than_twelve_times_the_steps():
    assert calls_to_rate(50_000) <= 12 * calls_to_rate(5_000)


async def test_a_long_ladder_is_read_in_parts_and_rated_off_the_loop_even_as_it_changes(
    tmp_path, monkeypatch
):
    database = Database(tmp_path / "games.db")
    await database.open()
    league_service, threads = LeagueService(TableService(database, lambda: 0)), set()
    files = archive.read([("gameReports.csv", many_reports(300, 9).encode())])
    await import_export.run_import(league_service, 1, files, CommandAuthor(None, "The host"), "a test")
    monkeypatch.setattr(ladders, "_READ_AT_A_TIME", 10)
    monkeypatch.setattr(
        ladders, "rate", lambda *given: threads.add(threading.current_thread()) or rate(*given)
    )

    kept = ladders.LadderCache(league_service)
    reading = asyncio.create_task(kept.ratings(1, "wotr"))
    for _ in range(5):
        async with league_service.transaction(1):
            assert not reading.done()
    async with league_service.transaction(1) as league_txn:
        await league_txn.league_store.remove_report(await league_txn.league_store.report(1))
    await reading
    ratings = await kept.ratings(1, "wotr")
    await database.close()

    del files.reports[0]
    careers = {ratings.members[id].key: career.ratings for id, career in ratings.ladder.careers.items()}
    assert careers == {name: career.ratings for name, career in files.careers().items()}
    assert threads and threading.current_thread() not in threads
