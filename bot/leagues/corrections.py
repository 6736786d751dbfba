"""Changing a result. Only what is asked changes, and the game that it came from is kept in step."""

from typing import NamedTuple

from msgspec import structs

from bot.leagues import results
from bot.leagues.csv import reports
from bot.leagues.service import CommandAuthor, LeagueTransaction
from bot.leagues.store.disputes import DisputeStore
from bot.leagues.store.records import (
    LadderMember,
    ReportDetails,
    ResultReport,
    Season,
    SeasonFormat,
    SeasonStatus,
)
from bot.play import moderation
from bot.store.records import OPEN, TableStatus
from rules import Refused
from rules.league.results import GameEnding


class ResultCorrection(NamedTuple):
    """What to change in a result. A field that is None is left as it is."""

    winner: LadderMember | None = None
    ending: GameEnding | None = None
    victory: str | None = None
    rated: bool | None = None
    replay: bool = False


async def correct(
    league_txn: LeagueTransaction,
    report_id: int,
    change: ResultCorrection,
    author: CommandAuthor,
    reason: str,
    channel_id: int,
) -> str:
    """The players are told in `channel_id` if the result has no place of its own."""
    before = await league_txn.league_store.report(report_id)
    if before is None or before.awaits:
        raise Refused(f"This server has no confirmed result {report_id}. /results list shows the numbers.")
    players = (await league_txn.league_store.members(before.players)).values()
    if len(players) == 1:
        raise Refused(f"The two players of result {report_id} have been merged, so it stays void.")
    is_own = any(member.user_id == author.user_id for member in players)
    if is_own and await DisputeStore(league_txn.store).of_result(report_id):
        raise Refused(f"Result {report_id} is in dispute and you played in it, so someone else must rule.")
    report = changed(before, change)
    season = await league_txn.season(report.season_id) if report.season_id else None
    if season:
        await _update_fixture(league_txn, report, season, replay=change.replay)
    elif change.replay:
        raise Refused("Only a season’s game can be played again. Use Void.")
    if report == before:
        raise Refused(f"That changes nothing: {await results.described(league_txn, report)}.")
    await league_txn.league_store.save_report(report)
    await DisputeStore(league_txn.store).close(report.id)
    rating = f", {'rated' if report.rated else 'unrated'}" * (report.rated != before.rated)
    again = ", and is to be played again" * (report.leg != before.leg)
    what = (
        f"Result {report.id} is corrected: {await results.described(league_txn, report)}{rating}{again}. "
        f"It was: {await results.described(league_txn, before)}."
    )
    if report.details.corruption != before.details.corruption:
        what += " Its final position said otherwise, and is left out of the export."
    if season and (report.winner, report.leg) != (before.winner, before.leg):
        what += _effect_on_later_games(season, before.leg)
    await league_txn.audit(author, what, reason)
    await results.tell_players(league_txn, report, f"{what} By {author.tag}: {reason}", channel_id)
    await _amend_game(league_txn, report, before, author)
    return what


def _effect_on_later_games(season: Season, leg: int) -> str:
    if season.settings.is_knockout_leg(leg):
        return " The bracket follows, and any later game that it no longer has stops counting."
    is_swiss = season.settings.format is SeasonFormat.SWISS
    return " The rounds that have been paired stay as they are." * is_swiss


async def _update_fixture(
    league_txn: LeagueTransaction, report: ResultReport, season: Season, *, replay: bool
) -> None:
    """Free the fixture (leg 0) if the game is to be replayed, as a knockout's void game always is."""
    if report.ending is not GameEnding.VOID:
        if not report.leg:
            raise Refused("That game was voided to be played again. Correct its replay, or use /results add.")
    elif report.leg and (replay or season.settings.is_knockout_leg(report.leg)):
        await _check_playable(league_txn, report, season)
        report.leg = 0


async def _check_playable(league_txn: LeagueTransaction, report: ResultReport, season: Season) -> None:
    instead = "Double forfeit" if season.settings.is_knockout_leg(report.leg) else "Void"
    if season.stage is SeasonStatus.CANCELLED or (
        season.ends_at is not None and season.ends_at <= league_txn.now
    ):
        raise Refused(f"{season.name} has ended, so that game would not be played again. Use {instead}.")
    withdrawn = {
        entrant.member_id for entrant in await league_txn.league_store.entrants(season) if entrant.withdrawn
    }
    for member in (await league_txn.league_store.members(report.players)).values():
        if member.is_former or member.id in withdrawn:
            raise Refused(
                f"{member.name} has left {season.name}, and would forfeit a replay at once. "
                f"Give the outcome Forfeit with its winner, or {instead}."
            )


async def _amend_game(
    league_txn: LeagueTransaction, report: ResultReport, before: ResultReport, author: CommandAuthor
) -> None:
    if report.table_id is None:
        return
    txn = await league_txn.table_transaction(report.table_id)
    table = txn.table
    outcome = await results.described(league_txn, report)
    if table.status in OPEN:
        raise Refused(f"Game {table.id} has been reopened, so its result is being taken back.")
    table.rated = report.rated
    if outcome != await results.described(league_txn, before):
        table.ending = f"{outcome}, as corrected by {author.tag}."
        table.status = table.status if report.ending is GameEnding.VOID else TableStatus.OVER
    winners = () if report.winner is None else (table.seats[report.winner],)
    # A season's match has one result, so to correct that says nothing of how its second game went.
    await moderation.amend(txn, winners, is_rescored=report.winner != before.winner and not table.event)


def changed(report: ResultReport, change: ResultCorrection) -> ResultReport:
    report = structs.replace(report, rated=report.rated if change.rated is None else change.rated)
    winner = report.winner
    if change.winner:
        if change.ending in results.NO_WINNER:
            raise Refused(f"The outcome “{change.ending}” has no winner.")
        if change.winner.id not in report.players:
            raise Refused(f"{change.winner.name} did not play in result {report.id}.")
        winner = report.players.index(change.winner.id)
    if not (change.ending or change.victory or winner != report.winner):
        return report
    ending = change.ending or (GameEnding.VICTORY if change.victory else _ending_for(report, winner))
    if ending in results.NO_WINNER:
        results.check_victory_kind(report.game, ending, change.victory or "")
        return structs.replace(report, winner=None, ending=ending)
    if winner is None:
        raise Refused("Say who won, with “winner”.")
    victory = change.victory or (report.details.victory if ending is GameEnding.VICTORY else "")
    results.check_victory_kind(report.game, ending, victory)
    details = structs.replace(report.details, victory=victory)
    if not _position_agrees(winner, details):
        # The export must pass the community's checks, so a position that says otherwise has to go.
        details = structs.replace(details, corruption=None, mordor=None, strongholds=())
    return structs.replace(report, winner=winner, ending=ending, details=details)


def _ending_for(report: ResultReport, winner: int | None) -> GameEnding:
    """How a result ends when only its winner is changed. An unplayed game never becomes a played one."""
    assert winner is not None
    match report.ending:
        case GameEnding.FORFEIT | GameEnding.DOUBLE_FORFEIT:
            return GameEnding.FORFEIT
        case GameEnding.VOID if report.details.victory and _position_agrees(winner, report.details):
            return GameEnding.VICTORY
        case GameEnding.VOID:
            raise Refused(f"Result {report.id} is void. Say how it ended, with “outcome”.")
    # Where a game's own record shows that it went another way, the new winner has it by award.
    is_contradicted = report.winner is None or report.table_id or not _position_agrees(winner, report.details)
    return GameEnding.AWARD if is_contradicted else report.ending


def _position_agrees(side: int, details: ReportDetails) -> bool:
    try:
        reports.check_victory(side, details)
    except Refused:
        return False
    return True
