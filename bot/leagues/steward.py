"""What happens with nobody asking: finished games are recorded, and seasons start, move on and end."""

import logging
import sqlite3

from msgspec import structs

from bot.leagues import importing, results, running, signup
from bot.leagues.files import reports
from bot.leagues.ladders import Ladders, Ratings
from bot.leagues.members import member_of
from bot.leagues.office import Desk, Office, TableMaker
from bot.leagues.progress import Progresses
from bot.play import lobby
from bot.play.endings import RESIGNATION, TIMEOUT
from bot.play.hall import Visit
from bot.play.refereeing import AWARD, CORRECTED, REOPENED
from bot.store.leagues import Chores
from bot.store.leagues.chores import Finish
from bot.store.leagues.disputes import Disputes
from bot.store.leagues.records import Details, Opening, Report, Season, Stage
from bot.store.records import Player, Table
from rules.league.ratings import change
from rules.league.results import DAY, SECOND, UNPLAYED, Ending

log = logging.getLogger(__name__)

UPLOAD_SECONDS = 3600
_ENDINGS = {RESIGNATION: Ending.RESIGNATION, TIMEOUT: Ending.TIMEOUT, AWARD: Ending.AWARD}
_UNRECORDED = "This result could not be recorded. An organiser can enter it with /results add."


class Steward:
    def __init__(
        self, office: Office, ladders: Ladders, progresses: Progresses, make_table: TableMaker
    ) -> None:
        self._office, self._ladders, self._make_table = office, ladders, make_table
        self._hall, self._progresses = office.hall, progresses

    async def tend(self) -> None:
        """Safe to run at any time and any number of times, though not twice at once."""
        while await self._record_next():
            pass
        now = self._hall.clock()
        async with self._hall.database.transaction() as store:
            chores = Chores(store)
            lapsed = round(now * SECOND) - results.DAYS_TO_CONFIRM * DAY
            await chores.drop_old(uploads_before=now - UPLOAD_SECONDS, unconfirmed_before=lapsed)
            due = await chores.seasons_due(now)
        for season in due:
            try:
                await self._look_over(season)
            except Exception:
                log.exception("Season %d could not be moved on", season.id)
        await importing.tidy_up(self._office)

    async def _look_over(self, due: Season) -> None:
        if due.stage is Stage.SIGN_UP:
            ratings = await self._ladders.ratings(due.guild_id, due.game)
            last_tiers = await self._progresses.tiers_earned_for(due)
            async with self._office.desk(due.guild_id) as desk:
                season = await desk.season(due.id)
                if season.stage is Stage.SIGN_UP and season.closes_at <= desk.now:
                    await signup.start(desk, season, ratings, last_tiers)
            return
        known = await self._progresses.of(due.guild_id, due.id)
        async with self._office.desk(due.guild_id) as desk:
            if await Chores(desk.store).next_finish():
                # A game has just ended, and its result must be in before anything follows from the rest.
                desk.has_news = True
            else:
                await running.advance(desk, await desk.season(due.id), known, self._make_table)

    async def _record_next(self) -> bool:
        """A result and the mark that it has been read are saved together, so it counts exactly once."""
        async with self._hall.database.transaction() as store:
            finish = await Chores(store).next_finish()
            table = finish and await store.table(finish.table_id)
        if finish is None or table is None:
            return False
        try:
            await self._take_in(table, finish)
        except sqlite3.OperationalError:
            raise
        except Exception:
            # Results are read in order, so this one would hold up every server's.
            log.exception("The result of game %d could not be recorded", table.id)
            async with self._office.desk(table.guild_id) as desk:
                await Chores(desk.store).mark_read(finish)
                await (await desk.visit(table.id)).note(_UNRECORDED)
        return True

    async def _take_in(self, table: Table, finish: Finish) -> None:
        ratings = await self._ladders.ratings(table.guild_id, table.game) if table.rated else None
        async with self._office.desk(table.guild_id) as desk:
            await Chores(desk.store).mark_read(finish)
            visit, report = await desk.visit(table.id), await desk.books.report_of(table.id)
            if finish.how == REOPENED:
                if report:
                    await _take_back(desk, visit, report)
                return
            if finish.how != CORRECTED:
                if report:
                    await _overrule(desk, visit, report, finish)
                elif _counts(table):
                    report = await _record(desk, visit, finish)
            if report and ratings:
                await visit.note(_rating_news(visit, report, ratings))


def _counts(table: Table) -> bool:
    """A real game between two people."""
    return len(table.seats) == 2 and not table.practice and not any(p.computer for p in table.contenders)


def _outcome(table: Table, finish: Finish) -> tuple[int | None, Ending]:
    if len(finish.winners) != 1:
        return None, Ending.DRAW
    return table.seats.index(finish.winners[0]), _ENDINGS.get(finish.how, Ending.VICTORY)


async def _overrule(desk: Desk, visit: Visit, report: Report, finish: Finish) -> None:
    """A second result for one game takes the first one's place."""
    # A decider that was voided is recorded by its fixture, which does not know who won the bid.
    report.first, report.second = [await _member_id(desk, player) for player in _seated(visit.table)]
    report.winner, report.ending = _outcome(visit.table, finish)
    report.details = structs.replace(report.details, victory="")
    if report.season_id and not report.leg:
        season, report.season_id = await desk.season(report.season_id), None
        await visit.note(
            f"This game was voided to be played again, so only its replay counts in {season.name}."
        )
    await desk.books.save_report(report)
    await Disputes(desk.store).close(report.id)
    await results.announce(
        desk, report, f"Result {report.id} is now: {await results.described(desk, report)}."
    )


async def _take_back(desk: Desk, visit: Visit, report: Report) -> None:
    """A finished game has been rewound, so it has no result for now."""
    assert report.table_id
    await desk.books.remove_report(report)
    if report.rated:
        await visit.note(f"Result {report.id} is taken back, and so is any change to the ratings.")
    if report.season_id and report.leg:
        await desk.books.add_opening(
            Opening(
                table_id=report.table_id,
                season_id=report.season_id,
                first=report.first,
                second=report.second,
                leg=report.leg,
            )
        )
        await results.announce(
            desk, report, f"game {report.table_id} was reopened, so its result is taken back."
        )


async def _record(desk: Desk, visit: Visit, finish: Finish) -> Report:
    table = visit.table
    first, second = [await _member_id(desk, player) for player in _seated(table)]
    winner, ending = _outcome(table, finish)
    report = Report(
        guild_id=desk.guild_id,
        game=table.game,
        at=round(finish.at * SECOND),
        first=first,
        second=second,
        winner=winner,
        ending=ending,
        rated=table.rated,
        details=await _details(visit, ending),
        table_id=table.id,
    )
    if opening := await desk.books.opening(table.id):
        await desk.books.remove_opening(opening)
        season = await desk.season(opening.season_id)
        if not await desk.books.has_result(opening) and finish.at <= (season.firm_end or finish.at):
            report.season_id, report.leg = season.id, opening.leg
            results.tag(report, season)
        else:
            await desk.touch(season, ())
    await desk.books.save_report(report)
    await results.announce(desk, report, f"{await results.described(desk, report)} (result {report.id}).")
    return report


def _seated(table: Table) -> list[Player]:
    return [next(player for player in table.players if player.seat == seat) for seat in table.seats]


async def _member_id(desk: Desk, player: Player) -> int:
    person = lobby.Person(player.user_id, player.name, player.username)
    member = await desk.books.member_by_user(player.user_id or 0) or await member_of(desk, person)
    return member.id


async def _details(visit: Visit, ending: Ending) -> Details:
    if not visit.table.move:
        return Details()
    try:
        state = await visit.state()
        if visit.table.game == reports.GAME:
            return reports.of_game(visit.game.report(state), ending)
        return Details(turns=visit.game.turn(state))
    except Exception:
        log.exception("Game %d is recorded without its details", visit.table.id)
        return Details()


def _rating_news(visit: Visit, report: Report, ratings: Ratings) -> str:
    """As of the game's own time, so that it also holds for a result that is changed after later games."""
    if report.winner is None or report.ending in UNPLAYED:
        what = "void game" if report.ending is Ending.VOID else report.ending
        return f"Recorded as result {report.id}. A {what} moves no rating."
    before, names = ratings.ladder.before(report.played), [player.tag for player in _seated(visit.table)]
    moved = change(before[report.winner], before[1 - report.winner])
    lines = [
        f"{names[side]}, as {visit.game.seat_names[seat]}: "
        f"{before[side]} → {before[side] + (moved if side == report.winner else -moved)}."
        for side, seat in enumerate(visit.table.seats)
    ]
    return "\n".join([f"Rated, as result {report.id}.", *lines])
