"""Results that people enter: a player's report, which the opponent confirms, and an organiser's."""

from collections.abc import Iterable, Mapping

from msgspec import structs

from bot.leagues.csv import reports, timestamps
from bot.leagues.progress import owed_between
from bot.leagues.service import CommandAuthor, LeagueTransaction
from bot.leagues.store.disputes import DisputeStore
from bot.leagues.store.records import (
    LadderMember,
    LeagueNotice,
    NoticeKind,
    PossibleDuplicate,
    ResultReport,
    Season,
    SeasonStatus,
)
from rules import Refused
from rules.league.results import UNPLAYED, GameEnding

MOST_UNCONFIRMED, DAYS_TO_CONFIRM = 5, 14
NO_WINNER = (GameEnding.DRAW, GameEnding.DOUBLE_FORFEIT, GameEnding.VOID)

_VICTORY_UNWANTED = "“victory” is for a game of War of the Ring that was played to its end."
_VICTORY_MISSING = "Say how it was won: give “victory” (Ring or Military), or another outcome."
_WORDS = {
    GameEnding.VICTORY: "{} beat {}",
    GameEnding.RESIGNATION: "{} beat {} by resignation",
    GameEnding.TIMEOUT: "{} beat {} on time",
    GameEnding.AWARD: "{} was awarded the game against {}",
    GameEnding.FORFEIT: "{} beat {} by forfeit",
    GameEnding.DRAW: "{} drew with {}",
    GameEnding.DOUBLE_FORFEIT: "{} and {} both forfeited",
    GameEnding.VOID: "{} v {} is void",
}


def describe(report: ResultReport, members: Mapping[int, LadderMember]) -> str:
    names = [members[id].tag for id in report.players]
    victory = (
        f" ({report.details.victory})"
        if report.ending is GameEnding.VICTORY and report.details.victory
        else ""
    )
    return _WORDS[report.ending].format(*(reversed(names) if report.winner else names)) + victory


async def described(league_txn: LeagueTransaction, report: ResultReport) -> str:
    return describe(report, await league_txn.league_store.members(report.players))


def tag_with_season(report: ResultReport, season: Season) -> None:
    """Fill in the competition, league and expansions that the community's report would have."""
    league = season.settings.league
    details = report.details
    if season.game == reports.GAME:
        details = reports.with_settings(details, season.settings.game_settings)
    report.details = structs.replace(
        details,
        competition=(reports.LEAGUE if league else reports.TOURNAMENT,),
        league=league,
        expansions=tuple(dict.fromkeys((*reports.LEAGUES.get(league, ()), *details.expansions))),
    )


async def _assign_to_season(
    league_txn: LeagueTransaction, report: ResultReport, season: Season, *, sides_known: bool = True
) -> None:
    """Make the report one of the season's games, if the two still owe one."""
    members = await league_txn.league_store.members(report.players)
    names = " and ".join(members[id].name for id in report.players)
    if season.stage is SeasonStatus.IMPORTED and timestamps.as_datetime(report.at).year != season.year:
        raise Refused(f"A game counts in {season.name} only if it falls in that year.")
    if season.stage in (SeasonStatus.SIGN_UP, SeasonStatus.CANCELLED):
        raise Refused(f"{season.name} is not being played.")
    owed = await owed_between(league_txn, season, *report.players)
    if not owed:
        raise Refused(f"{names} have no game left to play against each other in {season.name}.")
    # Only where a pair meets twice does it matter who took which side.
    meets_once = season.settings.legs == 1 and not season.settings.is_knockout_leg(owed[0].leg)
    is_free = not sides_known or meets_once or owed[0].is_decider
    is_free = is_free or not season.settings.has_fixed_sides
    fixture = next((f for f in owed if f.players == report.players or is_free), None)
    if fixture is None:
        raise Refused(f"{names} have already played with those sides. Their other game has them swapped.")
    if (
        not sides_known
        and (fixture.is_decider or season.settings.sides_are_bid)
        and report.ending not in UNPLAYED
    ):
        what = "A decider" if fixture.is_decider else f"A game in {season.name}"
        raise Refused(f"{what} has no fixed sides. Say which side the winner played, with “side”.")
    if not sides_known and fixture.players != report.players:
        report.first, report.second = fixture.players
        report.winner = None if report.winner is None else 1 - report.winner
    if report.ending is GameEnding.VOID and season.settings.is_knockout_leg(fixture.leg):
        raise Refused("A knockout needs a result from every game. Use a forfeit or a double forfeit.")
    tag_with_season(report, season)
    if season.stage is not SeasonStatus.IMPORTED:
        report.leg = 0 if report.awaits else fixture.leg
    report.season_id = season.id if report.awaits or report.leg else None


async def _assign_reported_to_season(
    league_txn: LeagueTransaction, report: ResultReport, season: Season
) -> None:
    if season.stage is SeasonStatus.FINISHED:
        raise Refused(f"{season.name} has ended. Only an organiser can add a result to it.")
    await _assign_to_season(league_txn, report, season)


def _check(league_txn: LeagueTransaction, report: ResultReport) -> None:
    if report.first == report.second:
        raise Refused("A game needs two different players.")
    if report.at > league_txn.now_micros:
        raise Refused("That date is in the future.")
    check_victory_kind(report.game, report.ending, report.details.victory)


def check_victory_kind(game: str, ending: GameEnding, victory: str) -> None:
    """A victory in War of the Ring is either Ring or Military, and no other result is."""
    if bool(victory) != (game == reports.GAME and ending is GameEnding.VICTORY):
        raise Refused(_VICTORY_UNWANTED if victory else _VICTORY_MISSING)


async def announce(league_txn: LeagueTransaction, report: ResultReport, news: str) -> None:
    if report.season_id:
        season = await league_txn.season(report.season_id)
        await league_txn.post_news(season, news)
        await league_txn.mark_changed(season)


async def ping_players(
    league_txn: LeagueTransaction, report: ResultReport, news: str, channel_id: int, *, but: int | None = None
) -> None:
    """In the game's thread, else the season's channel, else where it was reported, else in `channel_id`."""
    members = [
        m for m in (await league_txn.league_store.members(report.players)).values() if m.user_id != but
    ]
    users = tuple(member.user_id for member in members if member.user_id and not member.is_former)
    if report.table_id:
        txn = await league_txn.table_transaction(report.table_id)
        await txn.note(news, pings=[player for player in txn.table.contenders if player.user_id != but])
    elif report.season_id:
        await league_txn.post_news(await league_txn.season(report.season_id), news, members)
    elif users:
        channel_id = await league_txn.league_store.confirmation_channel(report) or channel_id
        await league_txn.post(
            LeagueNotice(guild_id=league_txn.guild_id, channel_id=channel_id, text=news, pings=users)
        )


async def tell_players(
    league_txn: LeagueTransaction, report: ResultReport, news: str, channel_id: int
) -> None:
    """Tell both players that someone else changed or entered a result, and update the posts that show it."""
    await ping_players(league_txn, report, news, channel_id)
    await _update_confirmation_post(league_txn, report)
    if report.table_id:
        await announce(league_txn, report, news)
    elif report.season_id:
        await league_txn.mark_changed(await league_txn.season(report.season_id))


def _is_same_game(one: ResultReport, other: ResultReport) -> bool:
    """A pair may report several games at once, but a season has only one of theirs with these sides."""
    outcomes = {(report.winner, report.ending, report.details.victory) for report in (one, other)}
    is_same_fixture = one.season_id is not None and one.season_id == other.season_id
    return (one.game, one.players) == (other.game, other.players) and (len(outcomes) == 1 or is_same_fixture)


async def submit_report(
    league_txn: LeagueTransaction, report: ResultReport, season: Season | None, channel_id: int
) -> None:
    """Report a game played elsewhere. It counts once the player in `report.awaits` confirms it."""
    _check(league_txn, report)
    if season:
        await _assign_reported_to_season(league_txn, report, season)
    pending = await league_txn.league_store.unconfirmed()
    if same := next((other for other in pending if _is_same_game(report, other)), None):
        raise Refused(
            f"That game is already reported ({await described(league_txn, same)}), as result {same.id}. "
            "Confirm or reject it first: /league me has the buttons."
        )
    members = await league_txn.league_store.members(report.players)
    author = next(member.id for member in members.values() if member.user_id != report.awaits)
    if (
        sum(author in other.players and other.awaits != members[author].user_id for other in pending)
        >= MOST_UNCONFIRMED
    ):
        raise Refused(f"You have {MOST_UNCONFIRMED} reports waiting to be confirmed, the limit.")
    await league_txn.league_store.save_report(report)
    await _refuse_if_imported(league_txn, report)
    await league_txn.post(
        LeagueNotice(
            guild_id=league_txn.guild_id, channel_id=channel_id, topic=NoticeKind.CONFIRM, about=report.id
        )
    )


async def _refuse_if_imported(league_txn: LeagueTransaction, report: ResultReport) -> None:
    """Players may report one game both here and on the community's site."""
    for repeat in await league_txn.league_store.repeats_of(report):
        if repeat.is_imported:
            raise Refused(
                f"That game seems to be on the ladder already, as imported result {repeat.other_id}. "
                "If it is another game, an organiser can enter it with /results add."
            )


def repeat_warning(repeats: Iterable[PossibleDuplicate]) -> str:
    """A sentence to add to an organiser's reply, or an empty string."""
    pairs = "; ".join(f"{repeat.report_id} and {repeat.other_id}" for repeat in repeats)
    advice = "If they are, void one with /results correct, or it counts twice."
    return f" These results may be the same game: {pairs}. {advice}" if pairs else ""


async def _unconfirmed(league_txn: LeagueTransaction, report_id: int) -> ResultReport:
    report = await league_txn.league_store.report(report_id)
    if report is None:
        raise Refused(f"That report was rejected, or lapsed after {DAYS_TO_CONFIRM} days.")
    if report.awaits is None:
        raise Refused(f"That game is already recorded, as result {report.id}.")
    return report


async def confirm(league_txn: LeagueTransaction, report_id: int, user_id: int) -> str:
    report = await _unconfirmed(league_txn, report_id)
    if report.awaits != user_id:
        raise Refused("Only the other player in that game can confirm it.")
    await _refuse_if_imported(league_txn, report)
    await accept(league_txn, report)
    what = f"{await described(league_txn, report)}, in a game played elsewhere (result {report.id})."
    await announce(league_txn, report, what)
    await _update_confirmation_post(league_txn, report)
    return what


async def accept(league_txn: LeagueTransaction, report: ResultReport) -> None:
    """Make an unconfirmed report count, which ends any dispute over it."""
    report.awaits = None
    if report.season_id:
        await _assign_reported_to_season(league_txn, report, await league_txn.season(report.season_id))
    await league_txn.league_store.save_report(report)
    await DisputeStore(league_txn.store).close(report.id)


async def reject(league_txn: LeagueTransaction, report_id: int, author: CommandAuthor) -> None:
    """Delete an unconfirmed report. Either of its players may."""
    report = await _unconfirmed(league_txn, report_id)
    member = await league_txn.league_store.member_by_user(author.user_id or 0)
    if member is None or member.id not in report.players:
        raise Refused("Only a player in that game can reject its report.")
    dispute = await DisputeStore(league_txn.store).of_result(report.id)
    if dispute and dispute.caller != member.id and report.awaits == author.user_id:
        raise Refused("Your opponent has called a referee to that report, so it waits for their ruling.")
    await league_txn.league_store.remove_report(report)
    await league_txn.audit(author, f"Rejected the report that {await described(league_txn, report)}.")
    await _update_confirmation_post(league_txn, report)


async def _update_confirmation_post(league_txn: LeagueTransaction, report: ResultReport) -> None:
    if channel_id := await league_txn.league_store.confirmation_channel(report):
        await league_txn.post(
            LeagueNotice(
                guild_id=league_txn.guild_id, channel_id=channel_id, topic=NoticeKind.CONFIRM, about=report.id
            )
        )


async def add(
    league_txn: LeagueTransaction,
    report: ResultReport,
    season: Season | None,
    author: CommandAuthor,
    reason: str,
    channel_id: int,
    *,
    sides_known: bool,
) -> str:
    _check(league_txn, report)
    if season:
        await _assign_to_season(league_txn, report, season, sides_known=sides_known)
    await league_txn.league_store.save_report(report)
    what = f"{await described(league_txn, report)} (result {report.id})."
    await league_txn.audit(author, f"Added: {what}", reason)
    await tell_players(league_txn, report, f"{what} Entered by {author.tag}: {reason}", channel_id)
    return what + repeat_warning(await league_txn.league_store.repeats_of(report))
