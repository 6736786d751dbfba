"""Tournaments under seeded random results, corrections, withdrawals, late entries, deadlines and restores.

They run on a real database and the real scheduler, without Discord. REDARROW_HISTORIES sets how many of each.
"""

import os
import random
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from datetime import UTC, datetime

import pytest

from bot.hosting.restore import restore_backup
from bot.leagues import corrections, knockout_draw, results, seasons, signup
from bot.leagues.commands.context import LeagueContext
from bot.leagues.commands.game_options import make_table
from bot.leagues.messages import standings
from bot.leagues.progress import progress_of
from bot.leagues.scheduler import SeasonScheduler
from bot.leagues.service import CommandAuthor
from bot.leagues.store.records import ResultReport, Season, SeasonFormat, SeasonSettings, SeasonStatus
from bot.play.lobby import DiscordPerson
from bot.play.service import TableService
from bot.store import Database
from rules import Refused
from rules.league.results import GameEnding

GUILD, CHANNEL, DAY = 1, 2, 86400
BOSS = CommandAuthor(999, "Boss")
FORMATS = {
    "swiss": {"format": SeasonFormat.SWISS, "rounds": 4},
    "swiss and knockout": {"format": SeasonFormat.SWISS, "qualifiers": 3},
    "groups and double": {
        "format": SeasonFormat.SINGLE,
        "groups": 2,
        "qualifiers": 4,
        "is_double_elimination": True,
    },
    "double": {"format": SeasonFormat.KNOCKOUT, "is_double_elimination": True},
}
ENDINGS = [GameEnding.VICTORY] * 6 + [GameEnding.DRAW, GameEnding.FORFEIT, GameEnding.DOUBLE_FORFEIT]


class History:
    def __init__(self, folder, seed):
        self.path, self.backup, self.rng = folder / "games.db", folder / "backup.db", random.Random(seed)
        self.now, self.people, self.rounds = 1_800_000_000.0, 0, []

    async def open(self):
        self.database = Database(self.path)
        await self.database.open()
        self.context = LeagueContext(TableService(self.database, lambda: self.now))
        self.service = self.context.league_service
        self.scheduler = SeasonScheduler(
            self.service, self.context.ladders, self.context.progress_cache, make_table
        )

    async def start(self, **settings):
        settings = SeasonSettings(clock="steady", at_once=10, **settings)
        season = Season(
            guild_id=GUILD, channel_id=CHANNEL, game="confrontation", name="Cup", year=2027, settings=settings
        )
        season.closes_at = self.now + 1
        async with self.service.transaction(GUILD) as txn:
            await signup.open_season(txn, season, BOSS)
            for _ in range(self.rng.randint(5, 8)):
                await self.join(txn, await progress_of(txn, season))
        self.now += 1

    async def settled(self):
        """The season, once the scheduler has no more to do."""
        for _ in range(30):
            await self.scheduler.run_due()
            progress = await self.context.progress_cache.of(GUILD, 1)
            if not progress.season.is_stale:
                return progress
        raise AssertionError("The season never settles")

    async def act(self, action):
        with suppress(Refused):
            async with self.service.transaction(GUILD) as txn:
                await action(txn, await progress_of(txn, await txn.season(1)))

    async def join(self, txn, progress):
        self.people += 1
        await signup.join(txn, progress.season, DiscordPerson(self.people, f"P{self.people}"), "1")

    async def play(self, txn, progress):
        for fixture in self.rng.sample(progress.owed, min(len(progress.owed), self.rng.randint(1, 4))):
            ending, (first, second) = self.rng.choice(ENDINGS), fixture.players
            winner = None if ending in results.NO_WINNER else self.rng.randrange(2)
            report = ResultReport(
                guild_id=GUILD,
                game="confrontation",
                at=txn.now_micros,
                first=first,
                second=second,
                winner=winner,
                ending=ending,
                rated=False,
            )
            await results.add(txn, report, progress.season, BOSS, "Played", CHANNEL, sides_known=True)

    async def correct(self, txn, progress):
        for report in self.rng.sample(
            reports := await txn.league_store.latest_reports(None, 999), bool(reports)
        ):
            loser = progress.members[report.players[report.winner == 0]]
            change = self.rng.choice(
                [corrections.ResultCorrection(winner=loser)] * 3
                + [
                    corrections.ResultCorrection(ending=GameEnding.VOID, replay=replay)
                    for replay in (True, False)
                ]
            )
            await corrections.correct(txn, report.id, change, BOSS, "Appeal", CHANNEL)

    async def withdraw(self, txn, progress):
        member = progress.members[self.rng.choice(progress.seeds)]
        await seasons.withdraw(txn, progress.season, member, voids=self.rng.random() < 0.5)

    async def reinstate(self, txn, progress):
        for id in [id for id, entrant in progress.entrants.items() if entrant.withdrawn][:1]:
            await seasons.reinstate(txn, progress.season, progress.members[id], BOSS, "Back")

    async def rule(self, txn, progress):
        await knockout_draw.rule(txn, progress, BOSS, "Fairest", redraws=self.rng.random() < 0.5)

    async def wait(self, txn, progress):
        self.now += 22 * DAY

    async def back_up_or_restore(self):
        await self.database.close()
        if self.backup.exists():
            await restore_backup(self.backup, self.path, datetime.fromtimestamp(self.now, UTC))
            self.backup.unlink()
            self.rounds = self.rounds_backed_up
        else:
            with closing(sqlite3.connect(self.path)) as source, closing(sqlite3.connect(self.backup)) as copy:
                source.backup(copy)
            self.rounds_backed_up = self.rounds
        await self.open()

    async def check(self):
        progress = await self.settled()
        season, rounds = progress.season, progress.swiss_rounds
        async with self.service.reading(GUILD) as txn:
            [(open_games,)] = await txn.store._rows(
                "SELECT count(*) FROM tables WHERE status IN ('live', 'bidding')"
            )
        owed = [fixture.slot for fixture in progress.owed]
        assert sorted(owed) == sorted(progress.season_games) and open_games == len(owed)
        assert (season.stage is SeasonStatus.FINISHED) == (not owed)
        assert owed or not progress.rounds_to_pair
        assert not any(progress.entrants[id].withdrawn for fixture in progress.owed for id in fixture.players)

        assert rounds[: len(self.rounds)] == self.rounds
        self.rounds = rounds
        meetings = [frozenset(pair) for round in rounds for pair in round.pairs]
        meetings += [round.bye for round in rounds if round.bye]
        assert len(set(meetings)) == len(meetings)

        overview = (await self.context.league_pages.overview(GUILD, 1)).message
        says_so = "An organiser must decide, with /league bracket" in overview.embeds[0].description
        if season.settings.qualifiers and progress.is_first_stage_over:
            assert says_so == (progress.qualifiers != progress.accepted_qualifiers)
        if progress.bracket:
            playing = Counter(id for match in progress.bracket.matches if match.owed for id in match.players)
            assert set(playing.values()) <= {1} and not any(map(progress.bracket.is_out, playing))
        for page in range(len(standings.pages_of(progress))):
            assert standings.standings(progress, page, [], self.now).message.embeds[0].description
        return progress


@pytest.mark.parametrize("seed", range(int(os.environ.get("REDARROW_HISTORIES", 1))))
@pytest.mark.parametrize("format", FORMATS)
async def test_a_tournament_stays_consistent_and_ends_whatever_happens(tmp_path, faults, format, seed):
    history = History(tmp_path, f"{format} {seed}")
    await history.open()
    actions = [history.play] * 8 + [history.correct] * 4 + [None]
    actions += [history.withdraw, history.reinstate, history.rule, history.join, history.wait]
    try:
        await history.start(**FORMATS[format])
        for _ in range(24):
            await history.check()
            action = history.rng.choice(actions)
            await (history.act(action) if action else history.back_up_or_restore())
        for _ in range(100):
            if (progress := await history.check()).season.stage is SeasonStatus.FINISHED:
                break
            await history.act(history.play)
    finally:
        await history.database.close()
    assert progress.season.stage is SeasonStatus.FINISHED
    champion = progress.bracket.champion if progress.bracket else progress.tables[0][0].player
    assert progress.season.champion == (
        champion if champion and not progress.entrants[champion].withdrawn else None
    )
