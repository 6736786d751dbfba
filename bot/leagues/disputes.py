"""Calling a referee, what one may read, and rulings on results. Those on games are in play/moderation.py."""

from collections import defaultdict

from bot.leagues import corrections, referee_calls, results
from bot.leagues.csv import timestamps
from bot.leagues.members import member_of
from bot.leagues.service import CommandAuthor, LeagueTransaction
from bot.leagues.store.disputes import Dispute, DisputeStore
from bot.leagues.store.records import LadderMember, ResultReport
from bot.play import moderation
from bot.play.lobby import DiscordPerson
from bot.play.service import TableTransaction, player_of
from bot.store import name_tags
from bot.store.records import OPEN, Player, Table, TableStatus
from rules import Refused
from rules.kernel import Page
from rules.league.results import DAY, SECOND, GameEnding

MOST_DISPUTED_RESULTS = 5
_RECENT = 14 * DAY
_RESULTS_SEARCHED, _LISTED = 50, 10
_FRIENDLY = "Referees are for rated games and seasons."

Subject = Table | ResultReport
"""What a dispute is about: a game that is being played, or a result."""


def _counts(subject: Subject) -> bool:
    return subject.rated or bool(subject.event if isinstance(subject, Table) else subject.season_id)


def _label(subject: Subject) -> str:
    return f"{'game' if isinstance(subject, Table) else 'result'} {subject.id}"


async def game_or_its_result(league_txn: LeagueTransaction, table_id: int, user_id: int) -> Subject:
    table = (await league_txn.table_transaction(table_id)).table
    player_of(table, user_id)
    if table.status in OPEN:
        return table
    report = await league_txn.league_store.report_of(table.id)
    if report is None:
        raise Refused(f"Game {table.id} has no recorded result to dispute. {table.ending}")
    return report


async def own_result(league_txn: LeagueTransaction, report_id: int, user_id: int) -> ResultReport:
    report = await league_txn.league_store.report(report_id)
    if report is None:
        raise Refused(f"This server has no result {report_id}. /results list shows the numbers.")
    if not await _played_in(league_txn, report, user_id):
        raise Refused(f"You did not play in result {report_id}, so you cannot dispute it.")
    return report


async def _played_in(league_txn: LeagueTransaction, report: ResultReport, user_id: int | None) -> bool:
    return any(
        member.user_id == user_id
        for member in (await league_txn.league_store.members(report.players)).values()
    )


async def only_subject(league_txn: LeagueTransaction, user_id: int, channel_id: int) -> Subject:
    """This thread's game, else the only game or recent result of the caller's that a referee can hear."""
    here = await league_txn.store.tables_in(channel_id)
    if len(here) == 1 and here[0].channel_id != channel_id:
        return await game_or_its_result(league_txn, here[0].id, user_id)
    member = await league_txn.league_store.member_by_user(user_id)
    latest = await league_txn.league_store.latest_reports(member.id, _RESULTS_SEARCHED) if member else []
    reports = [report for report in latest if _counts(report)]
    games = [
        table
        for table in await league_txn.store.tables_of(user_id)
        if table.guild_id == league_txn.guild_id
        and table.status is not TableStatus.INVITED
        and _counts(table)
    ]
    recent = [report for report in reports if report.awaits or report.at > league_txn.now_micros - _RECENT]
    found: list[Subject] = [*games, *recent] or [*reports]
    if not found:
        raise Refused(f"{_FRIENDLY} You have no such game or result on this server.")
    if len(found) > 1:
        options = "\n".join([f"• {await _as_option(league_txn, subject)}" for subject in found[:_LISTED]])
        raise Refused(
            f"Which do you mean? Add its “table” or “result”, or type this in its thread.\n{options}"
        )
    return found[0]


async def _as_option(league_txn: LeagueTransaction, subject: Subject) -> str:
    if isinstance(subject, Table):
        return (
            f"table:{subject.id} · {' v '.join(player.name for player in subject.contenders)}, being played"
        )
    return f"result:{subject.id} · {await results.described(league_txn, subject)}"


async def call(
    league_txn: LeagueTransaction,
    subject: Subject,
    caller: DiscordPerson,
    reason: str,
    channel_id: int,
    find_targets: referee_calls.PingTargetFinder,
) -> str:
    """A game is paused until a referee has ruled. A result stays as it is until then."""
    if not _counts(subject):
        advice = "try /undo or /game cancel" if isinstance(subject, Table) else "ask an organiser"
        raise Refused(f"{_FRIENDLY} In a friendly game, {advice}.")
    disputes = DisputeStore(league_txn.store)
    member = await member_of(league_txn, caller)
    if await (disputes.of_game if isinstance(subject, Table) else disputes.of_result)(subject.id):
        raise Refused(
            f"A referee has already been called to {_label(subject)}, and is reminded until they rule."
        )
    dispute = Dispute(
        guild_id=league_txn.guild_id,
        caller=member.id,
        reason=reason,
        channel_id=channel_id,
        called_at=league_txn.now,
    )
    if isinstance(subject, Table):
        dispute.table_id = subject.id
        txn = await league_txn.table_transaction(subject.id)
        if not subject.paused:
            await moderation.pause(txn, caller.tag)
        await txn.note(f"{caller.tag} has called a referee: {reason}")
        reply = f"Game {subject.id} is paused, and a referee has been called."
    else:
        if await disputes.results_disputed_by(member.id) >= MOST_DISPUTED_RESULTS:
            raise Refused(f"You have {MOST_DISPUTED_RESULTS} results waiting for a referee, the limit.")
        dispute.report_id = subject.id
        described = await results.described(league_txn, subject)
        news = f"{caller.tag} disputes result {subject.id}, {described}: {reason}"
        await results.ping_players(league_txn, subject, news, channel_id, but=caller.id)
        meanwhile = "counts for nothing" if subject.awaits else "stands"
        reply = f"A referee has been called to result {subject.id}. It {meanwhile} until they rule."
    await referee_calls.call_referees(league_txn, dispute, find_targets)
    await league_txn.audit(
        CommandAuthor(caller.id, caller.name), f"Called a referee to {_label(subject)}.", reason
    )
    return reply


async def may_referee(league_txn: LeagueTransaction, table: Table) -> bool:
    """A game can stop counting while it waits for a referee, as when its season ends."""
    return _counts(table) or await DisputeStore(league_txn.store).of_game(table.id) is not None


async def settle(
    league_txn: LeagueTransaction,
    report_id: int,
    author: CommandAuthor,
    reason: str,
    *,
    winner: LadderMember | None,
    voids: bool,
) -> str:
    """With no winner and no void, the result stands. An unconfirmed report that stands is recorded."""
    report = await league_txn.league_store.report(report_id)
    dispute = await DisputeStore(league_txn.store).of_result(report_id)
    if report is None or dispute is None:
        raise Refused(f"Result {report_id} is not in dispute. An organiser can use /results correct.")
    if await _played_in(league_txn, report, author.user_id):
        raise Refused(f"You played in result {report.id}, so another referee must do that.")
    change = corrections.ResultCorrection(winner, GameEnding.VOID if voids else None)
    ruled = corrections.changed(report, change)
    if report.awaits is None and ruled != report:
        return await corrections.correct(league_txn, report.id, change, author, reason, dispute.channel_id)
    if report.awaits and voids:
        await league_txn.league_store.remove_report(report)
        what = f"The report that {await results.described(league_txn, report)} is thrown out."
    elif report.awaits:
        await results.accept(league_txn, ruled)
        what = f"Result {report.id} is recorded: {await results.described(league_txn, ruled)}."
    else:
        await DisputeStore(league_txn.store).close(report.id)
        what = f"Result {report.id} stands: {await results.described(league_txn, report)}."
    await league_txn.audit(author, what, reason)
    await results.tell_players(league_txn, ruled, f"{what} By {author.tag}: {reason}", dispute.channel_id)
    return what


def check_impartial(txn: TableTransaction, author: CommandAuthor) -> None:
    if txn.table.player(author.user_id):
        raise Refused(f"You are playing in game {txn.table.id}, so another referee must do that.")


async def record(txn: TableTransaction) -> str:
    """Every move's public events, with its number and time, and all that was done from outside the rules."""
    table = txn.table
    notes = defaultdict(list)
    lines = []
    for note in await txn.store.notes(table.id):
        notes[note.move].append(f"{_when(note.made_at)}: {note.text}")
    names = {player.seat: player.name for player in table.players}
    lines += notes[0]
    for move in await txn.store.moves(table.id):
        lines.append(
            f"\nMove {move.number}, {_when(move.made_at)}" + f", by {names.get(move.seat)}" * bool(move.seat)
        )
        lines += [f"  {event.text} {event.detail}".rstrip() for event in move.events if event.is_for(None)]
        lines += notes[move.number]
    ending = [] if any(line.endswith(table.ending) for line in lines) else ["", table.ending]
    return name_tags.readable("\n".join([*lines, *ending])).strip() + "\n"


def _when(at: float) -> str:
    return timestamps.write(int(at) * SECOND)


async def hand(
    league_txn: LeagueTransaction, txn: TableTransaction, player: Player, author: CommandAuthor, reason: str
) -> list[Page]:
    """The look is logged and announced in the same transaction, so it cannot be had in secret."""
    check_impartial(txn, author)
    pages = txn.game.hand(txn.game.view(await txn.state(), player.seat))
    await txn.note(f"{author.tag}, as referee, looked at {player.tag}’s hand: {reason}")
    await league_txn.audit(author, f"Looked at {player.tag}’s hand in game {txn.table.id}.", reason)
    return pages
