"""A season under way: games open and close to match what its results say is still owed."""

from bot import workers
from bot.leagues import knockout_draw, last_day, swiss_rounds
from bot.leagues.progress import SeasonProgress, progress_of
from bot.leagues.results import announce, described, tag_with_season
from bot.leagues.service import CommandAuthor, LeagueTransaction, TableMaker
from bot.leagues.signup import entrant_of
from bot.leagues.store.records import (
    EndWarning,
    LadderMember,
    NoticeKind,
    ResultReport,
    Season,
    SeasonFormat,
    SeasonGame,
    SeasonStatus,
)
from bot.play import lobby
from bot.play.commit import record_ending
from bot.play.endings import RESIGNATION
from bot.play.service import TableTransaction
from bot.play.timers import clocks
from bot.store.records import OPEN, Player, TableStatus
from rules import Refused, Result
from rules.league.pairings import Fixture, to_open
from rules.league.results import GameEnding

_OPENED_AT_A_TIME, _DETACHED_AT_A_TIME = 8, 16
"""In one transaction, so that a large season's start or end holds up nobody's move."""


async def advance(
    league_txn: LeagueTransaction,
    season: Season,
    known: SeasonProgress,
    proposed: swiss_rounds.ProposedRound | None,
    make_table: TableMaker,
) -> None:
    """`known` and `proposed` were worked out just before the transaction."""
    season.is_stale = False
    if season.stage in (SeasonStatus.RUNNING, SeasonStatus.FINISHED):
        await _void_cancelled(league_txn, season)
        progress = await progress_of(league_txn, season, known)
        if season.has_ended_by(league_txn.now):
            await _detach_games(league_txn, season)
            await _finish_season(league_txn, progress)
        elif await swiss_rounds.move_on(league_txn, progress, proposed) or await knockout_draw.move_on(
            league_txn, progress
        ):
            # The next pass works out what follows from that, with no transaction open.
            season.is_stale = league_txn.has_pending_work = True
        else:
            await _close_unneeded_games(league_txn, progress)
            await (
                _play_on(league_txn, progress, make_table)
                if progress.owed
                else _finish_season(league_txn, progress)
            )
        if not season.is_stale:
            await league_txn.post_page(season, NoticeKind.OVERVIEW)
    elif season.stage is SeasonStatus.CANCELLED:
        await _detach_games(league_txn, season)
    await league_txn.league_store.save_season(season)


async def _play_on(league_txn: LeagueTransaction, progress: SeasonProgress, make_table: TableMaker) -> None:
    season = progress.season
    if season.stage is SeasonStatus.FINISHED:
        season.stage, season.champion = SeasonStatus.RUNNING, None
        await league_txn.post_news(season, "the season is open again, since a game is still to be played.")
    await _withdraw_forgotten(league_txn, progress)
    await last_day.warn_if_due(league_txn, progress)
    await _open_games(league_txn, progress, make_table)


async def _void_cancelled(league_txn: LeagueTransaction, season: Season) -> None:
    """A game that ended with no result is void. A knockout needs a result, so there it opens again."""
    for season_game in await league_txn.league_store.cancelled_season_games(season):
        await league_txn.league_store.remove_season_game(season_game)
        report = ResultReport(
            guild_id=league_txn.guild_id,
            game=season.game,
            at=league_txn.now_micros,
            first=season_game.first,
            second=season_game.second,
            winner=None,
            ending=GameEnding.VOID,
            rated=season.settings.rated,
            table_id=season_game.table_id,
            season_id=season.id,
            leg=0 if season.settings.is_knockout_leg(season_game.leg) else season_game.leg,
        )
        if not await league_txn.league_store.has_result(season_game):
            tag_with_season(report, season)
            await league_txn.league_store.save_report(report)
            news = f"{await described(league_txn, report)}: game {season_game.table_id} ended with no result"
            await announce(league_txn, report, f"{news} (result {report.id}).")


async def _close_unneeded_games(league_txn: LeagueTransaction, progress: SeasonProgress) -> None:
    """Cancel games that a withdrawal, a correction or a result from elsewhere has made needless."""
    playing = {pair for one, other, _ in progress.season_games for pair in ((one, other), (other, one))}
    owed = {fixture.slot for fixture in progress.owed if fixture.players in playing}
    for slot, season_game in list(progress.season_games.items()):
        if slot in owed:
            continue
        txn = await league_txn.table_if_readable(season_game.table_id)
        if txn and txn.table.status in OPEN:
            await _cancel(txn, f"{progress.season.name} no longer needs this game.", by=None)
        # If it had ended already, its result could not be recorded, and it would fill its players' limits.
        await league_txn.league_store.remove_season_game(progress.season_games.pop(slot))


async def _cancel(txn: TableTransaction, ending: str, *, by: Player | None) -> None:
    """Its fixture is settled another way, so if it is ever reopened or awarded, it is as a friendly game."""
    txn.table.event, txn.table.rated = "", False
    await record_ending(txn, ending, None, by=by)


async def _detach_games(league_txn: LeagueTransaction, season: Season) -> None:
    """At a season's end, its unfinished games become ordinary ones."""
    detached = 0
    for season_game in await league_txn.league_store.season_games(season):
        if detached == _DETACHED_AT_A_TIME:
            season.is_stale = league_txn.has_pending_work = True
            return
        txn = await league_txn.table_if_readable(season_game.table_id)
        if txn is None or txn.table.status is TableStatus.CANCELLED:
            await league_txn.league_store.remove_season_game(season_game)
        elif txn.table.status in OPEN:
            detached += 1
            await league_txn.league_store.remove_season_game(season_game)
            txn.table.event = ""
            await clocks.schedule(txn)
            await txn.note(f"{season.name} has ended, so this game no longer counts in it. You may play on.")


async def _withdraw_forgotten(league_txn: LeagueTransaction, progress: SeasonProgress) -> None:
    """Someone who was forgotten after a season ended can owe a game again, and could never play it."""
    in_bracket = (
        (id for fixture in progress.bracket.owed for id in fixture.players) if progress.bracket else ()
    )
    for id in sorted({*progress.owed_counts, *in_bracket}):
        if progress.members[id].is_former:
            await withdraw(league_txn, progress.season, progress.members[id], voids=False)


async def _open_games(
    league_txn: LeagueTransaction, progress: SeasonProgress, make_table: TableMaker
) -> None:
    limits = {id: 0 if progress.members[id].is_former else progress.limit(id) for id in progress.entrants}
    fixtures = await workers.IN_TRANSACTION.run(to_open, progress.owed, progress.season_games, limits)
    for fixture in fixtures[:_OPENED_AT_A_TIME]:
        await _open(league_txn, progress, fixture, make_table)
    if len(fixtures) > _OPENED_AT_A_TIME:
        progress.season.is_stale = league_txn.has_pending_work = True


async def _open(
    league_txn: LeagueTransaction, progress: SeasonProgress, fixture: Fixture, make_table: TableMaker
) -> None:
    season, table = progress.season, make_table(progress.season, fixture.is_decider)
    table.event = f"{season.name}, {progress.fixture_name(fixture)}"
    table.players = [
        Player(
            place=place,
            user_id=progress.members[id].user_id,
            name=progress.name(id),
            username=progress.members[id].username,
            seat=None if fixture.is_decider or table.auction else table.seats[place],
            acceptance=progress.entrants[id].acceptance,
        )
        for place, id in enumerate(fixture.players)
    ]
    league_txn.table_txns.append(await lobby.seat(league_txn.store, table, league_txn.now))
    first, second = fixture.players
    await league_txn.league_store.add_season_game(
        SeasonGame(table_id=table.id, season_id=season.id, first=first, second=second, leg=fixture.leg)
    )


async def _finish_season(league_txn: LeagueTransaction, progress: SeasonProgress) -> None:
    season, champion = progress.season, progress.leader
    if season.stage is SeasonStatus.FINISHED and season.champion == champion:
        return
    was_finished = season.stage is SeasonStatus.FINISHED
    season.stage, season.champion = SeasonStatus.FINISHED, champion
    news = ["the standings have changed." if was_finished else "the season is over."]
    winner = progress.members[champion] if champion else None
    news.append(f"🏆 {winner.tag} is the champion!" if winner else "There is no champion.")
    scores = [line.score.points for table in progress.tables[:1] for line in table[:2]]
    if champion and not progress.bracket and scores[1:] and scores[0] == scores[1]:
        news.append("The tie-break decided it.")
    next_tiers = progress.next_tiers
    for step, words in ((-1, "Promoted"), (1, "Relegated")):
        if names := [
            progress.members[id].tag for id, tier in next_tiers.items() if tier == progress.tier_of(id) + step
        ]:
            news.append(f"{words}: {', '.join(names)}.")
    await league_txn.post_news(season, " ".join(news), [winner] if winner else ())
    if progress.rounds_to_pair:
        await league_txn.post_page(season, NoticeKind.SIGN_UP)  # It may still offer late entry.


async def can_void_results(league_txn: LeagueTransaction, season: Season) -> bool:
    """A leaver's results must stand once other games have been paired by them."""
    is_drawn = any(entrant.knockout_seed for entrant in await league_txn.league_store.entrants(season))
    return season.settings.format not in (SeasonFormat.KNOCKOUT, SeasonFormat.SWISS) and not is_drawn


async def withdraw(
    league_txn: LeagueTransaction, season: Season, member: LadderMember, *, voids: bool
) -> str:
    """A game in which the player has moved is resigned, so that leaving is no way to save a rating.

    A match is unrated, and is forfeited whole.
    """
    entrant = await entrant_of(league_txn, season, member)
    if season.stage is not SeasonStatus.RUNNING:
        raise Refused(f"{season.name} is not being played.")
    voids = voids and await can_void_results(league_txn, season)
    if entrant.withdrawn and entrant.voided == voids:
        raise Refused(f"{member.name} has already withdrawn from {season.name}.")
    entrant.withdrawn, entrant.voided = True, voids
    await league_txn.league_store.save_entrant(entrant)
    for season_game in await league_txn.league_store.season_games(season):
        if member.id in (season_game.first, season_game.second):
            txn = await league_txn.table_if_readable(season_game.table_id)
            if txn is None or txn.table.status not in OPEN:
                continue
            table, player = txn.table, txn.table.player(member.user_id)
            ending = f"{member.tag} has withdrawn from {season.name}."
            if table.status is TableStatus.LIVE and player and player.last_move and not table.match:
                result = Result(tuple(seat for seat in table.seats if seat != player.seat), RESIGNATION)
                await record_ending(txn, ending, result, by=player)
            else:
                await league_txn.league_store.remove_season_game(season_game)
                await _cancel(txn, ending, by=player)
    effect = (
        "Their results no longer count in it." if voids else "Their results stand, and they forfeit the rest."
    )
    await league_txn.post_news(season, what := f"{member.tag} has withdrawn. {effect}")
    await league_txn.mark_changed(season)
    return what


async def reinstate(
    league_txn: LeagueTransaction, season: Season, member: LadderMember, author: CommandAuthor, reason: str
) -> str:
    entrant = await entrant_of(league_txn, season, member)
    if season.stage is SeasonStatus.CANCELLED or not entrant.withdrawn or member.is_former:
        raise Refused(f"{member.name} has no withdrawal from {season.name} that can be undone.")
    entrant.withdrawn = entrant.voided = False
    await league_txn.league_store.save_entrant(entrant)
    await league_txn.post_news(
        season, f"{member.tag} is back, and owes the games that were forfeited.", [member]
    )
    await league_txn.mark_changed(season)
    await league_txn.audit(author, what := f"Reinstated {member.tag} in {season.name}.", reason)
    return what


async def end(league_txn: LeagueTransaction, season: Season, author: CommandAuthor, *, cancels: bool) -> str:
    """End a season with its present standings, or cancel it. Finished games stay on the ladder."""
    if season.stage not in (SeasonStatus.SIGN_UP, SeasonStatus.RUNNING):
        raise Refused(f"{season.name} has already ended.")
    season.ends_at = league_txn.now
    season.end_warning = EndWarning.DELIVERED
    if cancels or season.stage is SeasonStatus.SIGN_UP:
        if season.stage is SeasonStatus.RUNNING:
            await league_txn.post_page(season, NoticeKind.OVERVIEW)
        season.stage = SeasonStatus.CANCELLED
        await _detach_games(league_txn, season)
        await league_txn.post_page(season, NoticeKind.SIGN_UP)
        await league_txn.post_news(season, f"called off by {author.tag}.")
    await league_txn.mark_changed(season)
    await league_txn.audit(
        author,
        what := f"{'Called off' if season.stage is SeasonStatus.CANCELLED else 'Ended'} {season.name}.",
    )
    return what
