"""The leagues' background job: finished games are recorded, and seasons start, move on and end."""

import logging
import sqlite3

from msgspec import structs

from bot.leagues import matches, overview, results, seasons, signup, swiss_rounds
from bot.leagues.csv import reports
from bot.leagues.imports import writer
from bot.leagues.ladders import LadderCache, ServerRatings
from bot.leagues.members import member_of
from bot.leagues.progress import SeasonProgressCache
from bot.leagues.service import LeagueService, LeagueTransaction, TableMaker
from bot.leagues.store import LeagueJobStore
from bot.leagues.store.disputes import DisputeStore
from bot.leagues.store.jobs import FinishedGame
from bot.leagues.store.records import (
    LeagueNotice,
    ReportDetails,
    ResultReport,
    Season,
    SeasonGame,
    SeasonStatus,
)
from bot.play import lobby
from bot.play.endings import RESIGNATION, TIMEOUT
from bot.play.moderation import AWARD, CORRECTED, REOPENED
from bot.play.service import TableTransaction
from bot.play.timers import clocks
from bot.store.records import Player, Table
from rules.league.ratings import change
from rules.league.results import DAY, SECOND, UNPLAYED, GameEnding

log = logging.getLogger(__name__)

UPLOAD_SECONDS = 3600
_ENDINGS = {RESIGNATION: GameEnding.RESIGNATION, TIMEOUT: GameEnding.TIMEOUT, AWARD: GameEnding.AWARD}
_UNRECORDED = "This result could not be recorded. An organiser can enter it with /results add."


class SeasonScheduler:
    def __init__(
        self,
        league_service: LeagueService,
        ladders: LadderCache,
        progress_cache: SeasonProgressCache,
        make_table: TableMaker,
    ) -> None:
        self._league_service = league_service
        self._ladders = ladders
        self._make_table = make_table
        self._table_service = league_service.table_service
        self._progress_cache = progress_cache
        self._overviews_checked_at = 0.0

    async def run_due(self) -> None:
        """Safe to run at any time and any number of times, though not twice at once."""
        while await self._record_next():
            pass
        now = self._table_service.clock()
        async with self._table_service.database.transaction() as store:
            job_store = LeagueJobStore(store)
            lapsed = round(now * SECOND) - results.DAYS_TO_CONFIRM * DAY
            await job_store.drop_old(uploads_before=now - UPLOAD_SECONDS, unconfirmed_before=lapsed)
            due = await job_store.seasons_due(now)
            if abs(now - self._overviews_checked_at) >= overview.CHECK_SECONDS:
                self._overviews_checked_at = now
                await job_store.queue_overviews()
        for season in due:
            try:
                await self._advance(season)
            except Exception:
                log.exception("Season %d could not be moved on", season.id)
        await writer.delete_leftovers(self._league_service)

    async def _advance(self, due: Season) -> None:
        if due.stage is SeasonStatus.SIGN_UP:
            ratings = await self._ladders.ratings(due.guild_id, due.game)
            last_tiers = await self._progress_cache.tiers_from_last_season(due)
            async with self._league_service.transaction(due.guild_id) as league_txn:
                season = await league_txn.season(due.id)
                if season.stage is SeasonStatus.SIGN_UP and season.closes_at <= league_txn.now:
                    await signup.start(league_txn, season, ratings, last_tiers)
            return
        known = await self._progress_cache.of(due.guild_id, due.id)
        proposed = await swiss_rounds.propose_if_due(known, self._table_service.clock())
        async with self._league_service.transaction(due.guild_id) as league_txn:
            if await LeagueJobStore(league_txn.store).next_finished_game():
                # A game has just ended, and its result must be in before anything follows from the rest.
                league_txn.has_pending_work = True
            else:
                await seasons.advance(
                    league_txn, await league_txn.season(due.id), known, proposed, self._make_table
                )

    async def _record_next(self) -> bool:
        """A result and the mark that it has been read are saved together, so it counts exactly once."""
        async with self._table_service.database.transaction() as store:
            finished = await LeagueJobStore(store).next_finished_game()
        if finished is None:
            return False
        try:
            await self._apply_finished_game(finished)
        except sqlite3.OperationalError:
            raise
        except Exception:
            # Results are read in order, so this one would hold up every server's.
            log.exception("The result of game %d could not be recorded", finished.table_id)
            await self._skip(finished)
        return True

    async def _skip(self, finished: FinishedGame) -> None:
        async with self._league_service.transaction(finished.guild_id) as league_txn:
            await LeagueJobStore(league_txn.store).mark_read(finished)
            if txn := await league_txn.table_if_readable(finished.table_id):
                await txn.note(_UNRECORDED)
            else:
                text = f"Game {finished.table_id} is damaged. {_UNRECORDED}"
                await league_txn.post(
                    LeagueNotice(guild_id=finished.guild_id, channel_id=finished.channel_id, text=text)
                )

    async def _apply_finished_game(self, finished: FinishedGame) -> None:
        async with self._table_service.database.reading() as store:
            table = await store.table(finished.table_id)
        assert table
        ratings = await self._ladders.ratings(table.guild_id, table.game) if table.rated else None
        async with self._league_service.transaction(table.guild_id) as league_txn:
            await LeagueJobStore(league_txn.store).mark_read(finished)
            txn = await league_txn.table_transaction(table.id)
            report = await league_txn.league_store.report_of(table.id)
            if finished.how == REOPENED:
                if report:
                    await _take_back(league_txn, txn, report)
                return
            if report is None and matches.is_first_game(txn.table):
                await _follow_first_game(league_txn, txn.table)
                return
            if report and report.first == report.second:
                await txn.note(f"This game’s players have been merged, so result {report.id} stays void.")
                return
            if finished.how != CORRECTED:
                if report:
                    await _replace_result(league_txn, txn, report, finished)
                elif _counts(table):
                    report = await _record(league_txn, txn, finished)
            if report and ratings:
                await txn.note(_rating_news(txn, report, ratings))


def _counts(table: Table) -> bool:
    """Whether the ladder records this game: it is between two people, and is not practice."""
    return len(table.seats) == 2 and not table.practice and not any(p.computer for p in table.contenders)


async def _follow_first_game(league_txn: LeagueTransaction, table: Table) -> None:
    """The first game of a match has no result of its own. If it ends again, the match's result follows."""
    second_id = await matches.pass_to_second_game(league_txn, table)
    report = await league_txn.league_store.report_of(second_id) if second_id else None
    if second_id is None or report is None or report.ending not in (GameEnding.VICTORY, GameEnding.DRAW):
        return
    second = (await league_txn.table_transaction(second_id)).table
    if matches.is_second_game(second):
        outcome = await matches.outcome(league_txn, second)
        if outcome != (report.winner, report.ending):
            report.winner, report.ending = outcome
            await _save_replaced(league_txn, report)


async def _outcome(
    league_txn: LeagueTransaction, table: Table, finished: FinishedGame
) -> tuple[int | None, GameEnding]:
    if matches.is_second_game(table):
        return await matches.outcome(league_txn, table)
    if len(finished.winners) != 1:
        return None, GameEnding.DRAW
    return table.seats.index(finished.winners[0]), _ENDINGS.get(finished.how, GameEnding.VICTORY)


async def _replace_result(
    league_txn: LeagueTransaction, txn: TableTransaction, report: ResultReport, finished: FinishedGame
) -> None:
    """A second result for one game takes the first one's place."""
    # A decider that was voided is recorded by its fixture, which does not know who won the bid. The members
    # are only put in order, since an account that has been merged away leads to none.
    first, second = [await league_txn.league_store.member_by_user(p.user_id or 0) for p in _seated(txn.table)]
    if (first and first.id == report.second) or (second and second.id == report.first):
        report.first, report.second = report.second, report.first
    report.winner, report.ending = await _outcome(league_txn, txn.table, finished)
    report.details = structs.replace(report.details, victory="")
    if report.season_id and not report.leg:
        season = await league_txn.season(report.season_id)
        report.season_id = None
        await txn.note(
            f"This game was voided to be played again, so only its replay counts in {season.name}."
        )
    await _save_replaced(league_txn, report)


async def _save_replaced(league_txn: LeagueTransaction, report: ResultReport) -> None:
    await league_txn.league_store.save_report(report)
    await DisputeStore(league_txn.store).close(report.id)
    await results.announce(
        league_txn, report, f"Result {report.id} is now: {await results.described(league_txn, report)}."
    )


async def _take_back(league_txn: LeagueTransaction, txn: TableTransaction, report: ResultReport) -> None:
    """A finished game has been rewound, so it has no result for now."""
    assert report.table_id
    await league_txn.league_store.remove_report(report)
    if report.rated:
        await txn.note(f"Result {report.id} is taken back, and so is any change to the ratings.")
    if report.season_id and report.leg:
        await league_txn.league_store.add_season_game(
            SeasonGame(
                table_id=report.table_id,
                season_id=report.season_id,
                first=report.first,
                second=report.second,
                leg=report.leg,
            )
        )
        await results.announce(
            league_txn, report, f"game {report.table_id} was reopened, so its result is taken back."
        )
    elif txn.table.event:
        await txn.note(f"This game does not count in {txn.table.event}. You may play on.")
        txn.table.event = ""
        await clocks.schedule(txn)


async def _record(
    league_txn: LeagueTransaction, txn: TableTransaction, finished: FinishedGame
) -> ResultReport:
    table = txn.table
    first, second = [await _member_id(league_txn, player) for player in _seated(table)]
    winner, ending = await _outcome(league_txn, table, finished)
    report = ResultReport(
        guild_id=league_txn.guild_id,
        game=table.game,
        at=round(finished.at * SECOND),
        first=first,
        second=second,
        winner=winner,
        ending=ending,
        rated=table.rated,
        details=await _details(txn, ending),
        table_id=table.id,
    )
    if season_game := await league_txn.league_store.season_game(table.id):
        await league_txn.league_store.remove_season_game(season_game)
        season = await league_txn.season(season_game.season_id)
        if not await league_txn.league_store.has_result(season_game) and finished.at <= (
            season.enforced_end or finished.at
        ):
            report.season_id, report.leg = season.id, season_game.leg
            results.tag_with_season(report, season)
        else:
            await league_txn.mark_changed(season)
    await league_txn.league_store.save_report(report)
    await results.announce(
        league_txn, report, f"{await results.described(league_txn, report)} (result {report.id})."
    )
    return report


def _seated(table: Table) -> list[Player]:
    return [next(player for player in table.players if player.seat == seat) for seat in table.seats]


async def _member_id(league_txn: LeagueTransaction, player: Player) -> int:
    person = lobby.DiscordPerson(player.user_id, player.name, player.username)
    member = await league_txn.league_store.member_by_user(player.user_id or 0) or await member_of(
        league_txn, person
    )
    return member.id


async def _details(txn: TableTransaction, ending: GameEnding) -> ReportDetails:
    if not txn.table.move:
        return ReportDetails()
    try:
        state = await txn.state()
        if txn.table.game == reports.GAME:
            return reports.of_game(txn.game.report(state), ending)
        return ReportDetails(turns=txn.game.turn(state))
    except Exception:
        log.exception("Game %d is recorded without its details", txn.table.id)
        return ReportDetails()


def _rating_news(txn: TableTransaction, report: ResultReport, ratings: ServerRatings) -> str:
    """The rating changes in words, as of the game's own time, since later games may have followed it."""
    if report.winner is None or report.ending in UNPLAYED:
        what = "void game" if report.ending is GameEnding.VOID else report.ending
        return f"Recorded as result {report.id}. A {what} moves no rating."
    before = ratings.ladder.before(report.played)
    names = [player.tag for player in _seated(txn.table)]
    moved = change(before[report.winner], before[1 - report.winner])
    lines = [
        f"{names[side]}, as {txn.game.seat_names[seat]}: "
        f"{before[side]} → {before[side] + (moved if side == report.winner else -moved)}."
        for side, seat in enumerate(txn.table.seats)
    ]
    return "\n".join([f"Rated, as result {report.id}.", *lines])
