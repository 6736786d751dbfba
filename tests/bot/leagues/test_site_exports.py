"""Each new export of a site whose admins edit, merge, rename and delete is imported over the last."""

import os
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from bot.leagues.imports.plan import ImportMode
from tests.bot.leagues.ladder_host import exported, import_files, open_league_service, rows
from tests.bot.leagues.site import Site

SEEDS = range(int(os.environ.get("REDARROW_SITES", "6")))
ROUNDS = 5
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def exports(site):
    for number in range(ROUNDS):
        for _ in range(site.rng.randint(1, 6) if number else 20):
            site.report()
        for _ in range(site.rng.randint(0, 4) if number else 0):
            site.meddle()
        yield site.export()


@pytest.mark.parametrize("has_details", [True, False])
@pytest.mark.parametrize("seed", SEEDS)
async def test_taking_an_export_as_the_truth_gives_the_ladder_of_a_fresh_import(tmp_path, seed, has_details):
    site = Site(Random(seed), has_details=has_details)
    async with open_league_service(tmp_path / "games.db") as league_service:
        for fresh, files in enumerate(exports(site), 2):
            if site.rng.random() < 0.5:
                await import_files(league_service, 1, files)
            await import_files(league_service, 1, files, ImportMode.REPLACE)
            await import_files(league_service, fresh, files)
            assert await exported(league_service, 1) == await exported(league_service, fresh)
            assert not await import_files(league_service, 1, files, ImportMode.REPLACE)


@pytest.mark.parametrize("has_details", [True, False])
@pytest.mark.parametrize("seed", SEEDS)
async def test_a_plain_import_never_counts_a_game_twice(tmp_path, seed, has_details):
    site, counted = Site(Random(seed), has_details=has_details), []
    async with open_league_service(tmp_path / "games.db") as league_service:
        for files in exports(site):
            await import_files(league_service, 1, files)
            by_time = {(game.at - EPOCH) // timedelta(microseconds=1): game.id for game in site.games}
            times = await rows(league_service, "SELECT at FROM reports ORDER BY id")
            counted += [by_time[at] for (at,) in times[len(counted) :]]
            assert len(counted) == len(set(counted))
            # A row is held back only in place of a result that the ladder has.
            assert len(counted) >= sum(game.winner != game.loser for game in site.games)
