"""Gathers what a league message needs and words it. Commands, buttons and notices all come through here."""

from collections.abc import Callable, Sequence

from bot import workers
from bot.leagues import signup
from bot.leagues.ladders import LadderCache
from bot.leagues.messages import ladder, listings, overview, owed, seasons, standings
from bot.leagues.messages.controls import LeagueAction, LeagueButtonId, PendingPictures, with_pictures
from bot.leagues.progress import SeasonProgress, SeasonProgressCache
from bot.leagues.service import LeagueService, LeagueTransaction
from bot.leagues.store.records import (
    GameInProgress,
    LadderMember,
    LeagueNotice,
    NoticeKind,
    ResultReport,
    SeasonSettings,
    SeasonStatus,
)
from bot.messages import text
from bot.messages.controls import UnsentMessage
from bot.store.records import Table
from rules import Refused
from rules.league.results import SECOND


async def _live(league_txn: LeagueTransaction, progress: SeasonProgress, member_id: int) -> dict[int, Table]:
    """The member's open games in the season, by number."""
    ids = [game.table_id for game in progress.season_games.values() if member_id in (game.first, game.second)]
    return {id: txn.table for id in ids if (txn := await league_txn.table_if_readable(id))}


async def _terms(league_txn: LeagueTransaction, report: ResultReport) -> Sequence[str]:
    """The options that a result's game had: its own if it was played here, or else its season's."""
    if report.table_id and (txn := await league_txn.table_if_readable(report.table_id)):
        return txn.table.terms
    return (await league_txn.season(report.season_id)).settings.game_terms if report.season_id else ()


class LeaguePages:
    def __init__(
        self,
        league_service: LeagueService,
        ladders: LadderCache,
        progress_cache: SeasonProgressCache,
        sides: Callable[[str], Sequence[str]],
        clock: Callable[[SeasonSettings], str],
    ) -> None:
        """`sides` names a game's two seats, and `clock` puts a season's clock in words."""
        self._league_service = league_service
        self._ladders = ladders
        self._sides = sides
        self._clock = clock
        self._progress_cache = progress_cache

    def _now(self) -> int:
        return round(self._league_service.table_service.clock() * SECOND)

    async def season(
        self,
        guild_id: int,
        season_id: int,
        page: int | None = None,
        *,
        member_id: int | None = None,
    ) -> UnsentMessage:
        """Its standings or, if it has none, its sign-up post."""
        progress, games, now = await self._in_progress(guild_id, season_id)
        if progress.season.stage in (SeasonStatus.SIGN_UP, SeasonStatus.CANCELLED):
            return await self.sign_up(guild_id, season_id, page or 0)
        page = standings.first_page(progress, member_id) if page is None else page
        return await with_pictures(standings.standings, progress, page, games, now)

    async def overview(self, guild_id: int, season_id: int) -> PendingPictures:
        """Not yet drawn, since the post may show it already."""
        return await workers.BRIEF.run(overview.overview, *await self._in_progress(guild_id, season_id))

    async def games(self, guild_id: int, season_id: int, page: int) -> UnsentMessage:
        progress, games, _ = await self._in_progress(guild_id, season_id)
        return overview.games_page(progress, games, page)

    async def _in_progress(
        self, guild_id: int, season_id: int
    ) -> tuple[SeasonProgress, list[GameInProgress], float]:
        progress = await self._progress_cache.of(guild_id, season_id)
        async with self._league_service.reading(guild_id, at_length=True) as league_txn:
            games = await league_txn.league_store.games_in_progress(progress.season)
        # Someone may have entered late, and been paired, between the two readings.
        return progress, [g for g in games if {g.first, g.second} <= progress.entrants.keys()], league_txn.now

    async def cross_table(self, guild_id: int, season_id: int, page: int) -> UnsentMessage:
        progress = await self._progress_cache.of(guild_id, season_id)
        if not any(progress.tables):
            raise Refused(f"{progress.season.name} has no cross-table.")
        return await with_pictures(standings.cross_table, progress, page)

    async def sign_up(self, guild_id: int, season_id: int, page: int = 0) -> UnsentMessage:
        progress = await self._progress_cache.of(guild_id, season_id)
        season = progress.season
        tiers = []
        if season.stage is SeasonStatus.SIGN_UP:
            ratings = await self._ladders.ratings(guild_id, season.game)
            last_tiers = await self._progress_cache.tiers_from_last_season(season)
            tiers = signup.proposal(
                season, list(progress.entrants.values()), ratings, last_tiers, self._now()
            )
        return seasons.sign_up(progress, tiers, self._clock(season.settings), page)

    async def me(self, guild_id: int, user_id: int) -> list[UnsentMessage]:
        async with self._league_service.reading(guild_id, at_length=True) as league_txn:
            member = await league_txn.league_store.member_by_user(user_id)
            entered = []
            pending = []
            if member:
                pending = [
                    report
                    for report in await league_txn.league_store.unconfirmed()
                    if member.id in report.players
                ]
                entered = await league_txn.league_store.seasons(member.id)
            members = await league_txn.league_store.members(id for report in pending for id in report.players)
        sections = []
        for season in entered:
            if member and signup.is_current(season, league_txn.now_micros):
                sections += await self._owed(guild_id, season.id, member)
        return owed.me(sections, pending, members, user_id)

    async def _owed(self, guild_id: int, season_id: int, member: LadderMember) -> list[list[str]]:
        """One season's part of /league me, unless the member has left it meanwhile."""
        progress = await self._progress_cache.of(guild_id, season_id)
        if member.id not in progress.entrants:
            return []
        async with self._league_service.reading(guild_id) as league_txn:
            live = await _live(league_txn, progress, member.id)
        return [await workers.BRIEF.run(owed.owed, progress, member, live, self._sides(progress.season.game))]

    async def ladder(self, guild_id: int, game: str, page: int) -> UnsentMessage:
        ratings = await self._ladders.ratings(guild_id, game)
        now = self._now()
        ranking = await workers.BRIEF.run(ratings.ladder.ranking, now)
        return await with_pictures(ladder.ladder, ratings, self._sides(game), ranking, page, now)

    async def profile(
        self, guild_id: int, game: str, member: LadderMember, rival: LadderMember | None
    ) -> UnsentMessage:
        ratings = await self._ladders.ratings(guild_id, game)
        now = self._now()
        ranking = await workers.BRIEF.run(ratings.ladder.ranking, now)
        return await with_pictures(ladder.profile, ratings, self._sides(game), ranking, member, rival, now)

    async def results(self, guild_id: int, member_id: int, page: int) -> UnsentMessage:
        async with self._league_service.reading(guild_id, at_length=True) as league_txn:
            reports = await league_txn.league_store.latest_reports(
                member_id or None, listings.LISTED + 1, page * listings.LISTED
            )
            members = await league_txn.league_store.members(id for report in reports for id in report.players)
            terms = {report.id: await _terms(league_txn, report) for report in reports}
        return listings.result_list(
            reports, members, terms, LeagueButtonId(LeagueAction.RESULTS, member_id, page)
        )

    async def history(self, guild_id: int, page: int) -> UnsentMessage:
        async with self._league_service.reading(guild_id, at_length=True) as league_txn:
            audit_entries = await league_txn.league_store.audit_entries(
                listings.LISTED + 1, page * listings.LISTED
            )
        return listings.history(audit_entries, LeagueButtonId(LeagueAction.HISTORY, 0, page))

    async def notice(self, notice: LeagueNotice) -> UnsentMessage:
        match notice.topic:
            case NoticeKind.SIGN_UP:
                return await self.sign_up(notice.guild_id, notice.about)
            case NoticeKind.CONFIRM:
                return await self._confirmation(notice)
        pings = notice.pings
        mentions = [f"<@&{notice.role}>"] * bool(notice.role) + [f"<@{id}>" for id in pings]
        link = await self._overview_link(notice)
        words = text.clip(" ".join([*mentions, text.safe(notice.text)]), text.MESSAGE_LIMIT - len(link))
        return UnsentMessage(words + link, pings=pings)

    async def _overview_link(self, notice: LeagueNotice) -> str:
        """A season's news pushes its overview up the channel, so it links back to it."""
        async with self._league_service.reading(notice.guild_id) as league_txn:
            post = await league_txn.league_store.overview_post(notice.about)
        if post is None:
            return ""
        return f" · [Overview](https://discord.com/channels/{notice.guild_id}/{post[0]}/{post[1]})"

    async def _confirmation(self, notice: LeagueNotice) -> UnsentMessage:
        async with self._league_service.reading(notice.guild_id) as league_txn:
            report = await league_txn.league_store.report(notice.about)
            if report is None:
                return UnsentMessage(
                    "This report was rejected, and counts for nothing. An organiser can settle it."
                )
            season = await league_txn.season(report.season_id) if report.season_id else None
            members = await league_txn.league_store.members(report.players)
            repeats = await league_txn.league_store.repeats_of(report)
        return owed.confirmation(report, members, season, self._sides(report.game), repeats)
