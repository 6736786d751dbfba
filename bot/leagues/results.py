"""Results that people enter: a player's report, which the opponent confirms, and corrections."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import structs

from bot.leagues.files import moments, reports
from bot.leagues.office import Author, Desk
from bot.leagues.progress import owed_between
from bot.store.leagues.records import Details, Format, Member, Notice, Report, Season, Stage, Topic
from rules import Refused
from rules.league.results import Ending

MOST_UNCONFIRMED, DAYS_TO_CONFIRM = 5, 14
NO_WINNER = (Ending.DRAW, Ending.DOUBLE_FORFEIT, Ending.VOID)

_VICTORY_UNWANTED = "“victory” is for a game of War of the Ring that was played to its end."
_VICTORY_MISSING = "Say how it was won: give “victory” (Ring or Military), or another outcome."
_WORDS = {
    Ending.VICTORY: "{} beat {}",
    Ending.RESIGNATION: "{} beat {} by resignation",
    Ending.TIMEOUT: "{} beat {} on time",
    Ending.AWARD: "{} was awarded the game against {}",
    Ending.FORFEIT: "{} beat {} by forfeit",
    Ending.DRAW: "{} drew with {}",
    Ending.DOUBLE_FORFEIT: "{} and {} both forfeited",
    Ending.VOID: "{} v {} is void",
}


class Correction(NamedTuple):
    """None leaves a thing as it is."""

    winner: Member | None = None
    ending: Ending | None = None
    victory: str | None = None
    rated: bool | None = None
    replay: bool = False


def describe(report: Report, members: Mapping[int, Member]) -> str:
    names = [members[id].tag for id in report.players]
    victory = (
        f" ({report.details.victory})" if report.ending is Ending.VICTORY and report.details.victory else ""
    )
    return _WORDS[report.ending].format(*(reversed(names) if report.winner else names)) + victory


async def described(desk: Desk, report: Report) -> str:
    return describe(report, await desk.books.members(report.players))


def tag(report: Report, season: Season) -> None:
    """As the community's report would have it."""
    league = season.charter.league
    report.details = structs.replace(
        report.details,
        competition=(reports.LEAGUE if league else reports.TOURNAMENT,),
        league=league,
        expansions=reports.LEAGUES.get(league, ()),
    )


async def _enter(desk: Desk, report: Report, season: Season, *, sides_known: bool = True) -> None:
    """Make the report one of the season's games, if the two still owe one."""
    members = await desk.books.members(report.players)
    names = " and ".join(members[id].name for id in report.players)
    if season.stage is Stage.IMPORTED and moments.as_datetime(report.at).year != season.year:
        raise Refused(f"A game counts in {season.name} only if it falls in that year.")
    if season.stage in (Stage.SIGN_UP, Stage.CANCELLED):
        raise Refused(f"{season.name} is not being played.")
    owed = await owed_between(desk, season, *report.players)
    if not owed:
        raise Refused(f"{names} have no game left to play against each other in {season.name}.")
    # Only where a pair meets twice does it matter who took which side.
    is_free = not sides_known or season.charter.format is Format.SINGLE or owed[0].is_decider
    fixture = next((f for f in owed if f.players == report.players or is_free), None)
    if fixture is None:
        raise Refused(f"{names} have already played with those sides. Their other game has them swapped.")
    if not sides_known and fixture.players != report.players:
        report.first, report.second = fixture.players
        report.winner = None if report.winner is None else 1 - report.winner
    if report.ending is Ending.VOID and season.charter.format is Format.KNOCKOUT:
        raise Refused("A knockout needs a result from every game. Use a forfeit or a double forfeit.")
    tag(report, season)
    if season.stage is not Stage.IMPORTED:
        report.leg = 0 if report.awaits else fixture.leg
    report.season_id = season.id if report.awaits or report.leg else None


def _check(desk: Desk, report: Report) -> None:
    if report.first == report.second:
        raise Refused("A game needs two different players.")
    if report.at > desk.moment:
        raise Refused("That date is in the future.")
    if bool(report.details.victory) != _has_victory_kind(report.game, report.ending):
        raise Refused(_VICTORY_UNWANTED if report.details.victory else _VICTORY_MISSING)


def _has_victory_kind(game: str, ending: Ending) -> bool:
    """Whether such a result is either Ring or Military."""
    return game == reports.GAME and ending is Ending.VICTORY


async def announce(desk: Desk, report: Report, news: str) -> None:
    if report.season_id:
        season = await desk.season(report.season_id)
        await desk.tell(season, news)
        await desk.touch(season, report.players)


async def claim(desk: Desk, report: Report, season: Season | None, channel_id: int) -> None:
    """A game played elsewhere. It counts once the player in `report.awaits` confirms it."""
    _check(desk, report)
    pending = await desk.books.unconfirmed()
    if same := next((other for other in pending if other.players == report.players), None):
        raise Refused(
            f"That game is already reported ({await described(desk, same)}), as result {same.id}. "
            "Confirm or reject it first: /league me has the buttons."
        )
    members = await desk.books.members(report.players)
    author = next(member.id for member in members.values() if member.user_id != report.awaits)
    if (
        sum(author in other.players and other.awaits != members[author].user_id for other in pending)
        >= MOST_UNCONFIRMED
    ):
        raise Refused(f"You have {MOST_UNCONFIRMED} reports waiting to be confirmed, the limit.")
    if season:
        if season.stage is Stage.FINISHED:
            raise Refused(f"{season.name} has ended. Only an organiser can add a result to it.")
        await _enter(desk, report, season)
    await desk.books.save_report(report)
    await desk.post(
        Notice(guild_id=desk.guild_id, channel_id=channel_id, topic=Topic.CONFIRM, about=report.id)
    )


async def _unconfirmed(desk: Desk, report_id: int) -> Report:
    report = await desk.books.report(report_id)
    if report is None:
        raise Refused(f"That report was rejected, or lapsed after {DAYS_TO_CONFIRM} days.")
    if report.awaits is None:
        raise Refused(f"That game is already recorded, as result {report.id}.")
    return report


async def confirm(desk: Desk, report_id: int, user_id: int) -> str:
    report = await _unconfirmed(desk, report_id)
    if report.awaits != user_id:
        raise Refused("Only the other player in that game can confirm it.")
    report.awaits = None
    if report.season_id:
        season = await desk.season(report.season_id)
        if season.stage is Stage.FINISHED:
            raise Refused(f"{season.name} has ended. Only an organiser can add a result to it.")
        await _enter(desk, report, season)
    await desk.books.save_report(report)
    what = f"{await described(desk, report)}, in a game played elsewhere (result {report.id})."
    await announce(desk, report, what)
    await _show_settled(desk, report)
    return what


async def reject(desk: Desk, report_id: int, author: Author) -> None:
    """By either player."""
    report = await _unconfirmed(desk, report_id)
    if all(
        member.user_id != author.user_id for member in (await desk.books.members(report.players)).values()
    ):
        raise Refused("Only a player in that game can reject its report.")
    await desk.books.remove_report(report)
    await desk.log(author, f"Rejected the report that {await described(desk, report)}.")
    await _show_settled(desk, report)


async def _show_settled(desk: Desk, report: Report) -> None:
    if channel_id := await desk.books.asked_in(report):
        await desk.post(
            Notice(guild_id=desk.guild_id, channel_id=channel_id, topic=Topic.CONFIRM, about=report.id)
        )


async def add(
    desk: Desk, report: Report, season: Season | None, author: Author, reason: str, *, sides_known: bool
) -> str:
    _check(desk, report)
    if season:
        await _enter(desk, report, season, sides_known=sides_known)
    await desk.books.save_report(report)
    what = f"{await described(desk, report)} (result {report.id})."
    await desk.log(author, f"Added: {what}", reason)
    await announce(desk, report, f"{what} Entered by {author.tag}: {reason}")
    return what


async def correct(desk: Desk, report_id: int, change: Correction, author: Author, reason: str) -> str:
    report = await desk.books.report(report_id)
    if report is None or report.awaits:
        raise Refused(f"This server has no confirmed result {report_id}. /results list shows the numbers.")
    before = structs.replace(report)
    _change(report, change)
    if report.season_id:
        is_knockout = (await desk.season(report.season_id)).charter.format is Format.KNOCKOUT
        if change.replay or (is_knockout and report.ending is Ending.VOID):
            report.leg = 0
        elif not report.leg and report.ending is not Ending.VOID:
            raise Refused("That game was voided to be played again. Correct its replay, or use /results add.")
    elif change.replay:
        raise Refused("Only a season’s game can be played again. Use Void.")
    if report == before:
        raise Refused(f"That changes nothing: {await described(desk, report)}.")
    await desk.books.save_report(report)
    rating = f", {'rated' if report.rated else 'unrated'}" * (report.rated != before.rated)
    again = ", and is to be played again" * (report.leg != before.leg)
    what = (
        f"Result {report.id} is corrected: {await described(desk, report)}{rating}{again}. "
        f"It was: {await described(desk, before)}."
    )
    await desk.log(author, what, reason)
    await announce(desk, report, f"{what} By {author.tag}: {reason}")
    return what


def _change(report: Report, change: Correction) -> None:
    ending = change.ending or (Ending.VICTORY if change.victory else report.ending)
    if change.rated is not None:
        report.rated = change.rated
    if change.victory and not _has_victory_kind(report.game, ending):
        raise Refused(_VICTORY_UNWANTED)
    if change.winner is None and ending in NO_WINNER:
        report.winner, report.ending = None, ending
        return
    if change.winner:
        if change.ending in NO_WINNER:
            raise Refused(f"The outcome “{change.ending}” has no winner.")
        if change.winner.id not in report.players:
            raise Refused(f"{change.winner.name} did not play in result {report.id}.")
        side = report.players.index(change.winner.id)
        if side != report.winner and not (change.ending or change.victory):
            # A voided victory that is given back is still that victory.
            is_restored = (
                report.ending is Ending.VOID and report.details.victory and _fits(side, report.details)
            )
            ending = Ending.VICTORY if is_restored else Ending.AWARD
        report.winner = side
    if report.winner is None:
        raise Refused("Say who won, with “winner”.")
    details = structs.replace(
        report.details, victory=(change.victory or report.details.victory) * (ending is Ending.VICTORY)
    )
    if _has_victory_kind(report.game, ending) and not details.victory:
        raise Refused(_VICTORY_MISSING)
    if not _fits(report.winner, details):
        # The export must pass the community's checks, so a position that says otherwise has to go.
        details = structs.replace(details, corruption=None, mordor=None, strongholds=())
    report.ending, report.details = ending, details


def _fits(side: int, details: Details) -> bool:
    try:
        reports.check_victory(side, details)
    except Refused:
        return False
    return True
