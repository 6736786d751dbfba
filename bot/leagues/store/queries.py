"""One server's ladders and seasons. Look-ups go by the server's id, so no other's can be reached."""

from collections.abc import Iterable
from typing import Any

import msgspec

from bot.leagues.store.records import (
    TIME_TO_REPORT,
    AuditEntry,
    GameInProgress,
    LadderMember,
    LeagueNotice,
    NoticeKind,
    PendingImport,
    PossibleDuplicate,
    ResultReport,
    Season,
    SeasonEntrant,
    SeasonGame,
    ServerSettings,
)
from bot.store.queries import Transaction
from bot.store.records import TableStatus
from bot.store.rows import RecordQueries, columns
from rules.league.ratings import StartingRating
from rules.league.results import UNPLAYED, GameEnding, PlayedGame
from rules.league.swiss import SwissRound

_PLAYED = (
    "json_array(id, at, json_array(first, second), winner, ending, json(iif(rated, 'true', 'false')), leg)"
)


class LeagueStore(RecordQueries):
    def __init__(self, store: Transaction, guild_id: int) -> None:
        super().__init__(store)
        self.guild_id = guild_id

    async def _json(self, item: str, source: str, *values: Any) -> str:
        """Long lists leave SQLite as one string, to be decoded after the transaction."""
        [(text,)] = await self._rows(f"SELECT json_group_array({item}) FROM {source}", *values)
        return str(text)

    # The server

    async def server(self) -> ServerSettings:
        found = await self._one(ServerSettings, "SELECT * FROM servers WHERE guild_id = ?", self.guild_id)
        return found or ServerSettings(guild_id=self.guild_id)

    async def save_server(self, server: ServerSettings) -> None:
        await self._insert("servers", columns(server), "REPLACE")

    async def bump_version(self) -> None:
        await self._rows(
            "INSERT INTO servers (guild_id, version) VALUES (?, 1) "
            "ON CONFLICT (guild_id) DO UPDATE SET version = version + 1",
            self.guild_id,
        )

    # Members

    async def _members(self, condition: str, *values: Any) -> list[LadderMember]:
        sql = f"SELECT * FROM members WHERE guild_id = ? AND {condition}"
        return await self._all(LadderMember, sql, self.guild_id, *values)

    async def members(self, ids: Iterable[int]) -> dict[int, LadderMember]:
        wanted = msgspec.json.encode(list(ids)).decode()
        return {m.id: m for m in await self._members("id IN (SELECT value FROM json_each(?))", wanted)}

    async def all_members(self) -> str:
        """JSON for list[Member], aliases included."""
        fields = ", ".join(f"'{name}', {name}" for name in LadderMember.__struct_fields__)
        return await self._json(f"json_object({fields})", "members WHERE guild_id = ?", self.guild_id)

    async def count_members(self) -> int:
        [(count,)] = await self._rows("SELECT count(*) FROM members WHERE guild_id = ?", self.guild_id)
        return int(count)

    async def members_like(self, part: str, most: int) -> list[LadderMember]:
        like = "merged_into IS NULL AND (instr(key, ?2) OR instr(lower(name), ?2))"
        return await self._members(f"{like} ORDER BY instr(key, ?2) != 1, key LIMIT ?3", part, most)

    async def member_by_user(self, user_id: int) -> LadderMember | None:
        return next(iter(await self._members("user_id = ?", user_id)), None)

    async def is_name_taken(self, key: str, name: str, *, by_other_than: LadderMember | None) -> bool:
        """As a ladder name, an alias, or the name that someone is shown by."""
        same = "(key = ? OR (name = ? COLLATE NOCASE AND merged_into IS NULL))"
        others = by_other_than.id if by_other_than else 0
        return bool(
            await self._members(f"{same} AND coalesce(merged_into, id) != ? LIMIT 1", key, name, others)
        )

    async def save_member(self, member: LadderMember) -> None:
        await self._save("members", member)
        await self.bump_version()

    async def merge(self, alias: LadderMember, member: LadderMember) -> None:
        """In a season that has both, the member's entry stands."""
        await self._rows(
            "UPDATE OR IGNORE entrants SET member_id = ? WHERE member_id = ?", member.id, alias.id
        )
        await self._rows("DELETE FROM entrants WHERE member_id = ?", alias.id)
        for table, column in (
            *(
                (table, side)
                for table in ("reports", "season_games", "swiss_pairings")
                for side in ("first", "second")
            ),
            *(("seasons", "champion"), ("members", "merged_into")),
        ):
            await self._rows(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", member.id, alias.id)
        member.username = member.username if member.user_id else alias.username
        member.user_id = member.user_id or alias.user_id
        alias.user_id = None
        alias.merged_into = member.id
        await self.save_member(alias)
        await self.save_member(member)

    async def starts(self, game: str) -> dict[int, StartingRating]:
        """Starting ratings by member, as they were imported, so an alias may have its own."""
        sql = (
            "SELECT starting_ratings.* FROM starting_ratings JOIN members ON id = member_id "
            "WHERE guild_id = ? AND game = ?"
        )
        rows = await self._rows(sql, self.guild_id, game)
        return {id: StartingRating((first, second), games) for id, _, first, second, games in rows}

    # Reports

    async def _reports(self, condition: str, *values: Any) -> list[ResultReport]:
        sql = f"SELECT * FROM shown_reports WHERE +guild_id = ? AND {condition}"
        return await self._all(ResultReport, sql, self.guild_id, *values)

    async def report(self, id: int) -> ResultReport | None:
        return next(iter(await self._reports("id = ?", id)), None)

    async def report_of(self, table_id: int) -> ResultReport | None:
        return next(iter(await self._reports("table_id = ?", table_id)), None)

    async def unconfirmed(self) -> list[ResultReport]:
        sql = "SELECT * FROM shown_reports WHERE guild_id = ? AND awaits IS NOT NULL"
        return await self._all(ResultReport, sql, self.guild_id)

    async def latest_reports(self, member_id: int | None, most: int, skip: int = 0) -> list[ResultReport]:
        sql = "SELECT * FROM shown_reports WHERE guild_id = ? AND (?2 IS NULL OR ?2 IN (first, second))"
        order = "ORDER BY at DESC, id DESC LIMIT ?3 OFFSET ?4"
        return await self._all(ResultReport, f"{sql} {order}", self.guild_id, member_id, most, skip)

    async def reports_between(self, one: int, other: int) -> list[ResultReport]:
        """The results between two players, except void ones."""
        pair = "first IN (?2, ?3) AND second IN (?2, ?3) AND ending != ?4"
        return await self._reports(pair, one, other, GameEnding.VOID)

    async def repeats_of(self, report: ResultReport) -> list[PossibleDuplicate]:
        return await self._repeats("entered.id = ?1", report.id)

    async def imported_repeats(self, member: LadderMember) -> list[PossibleDuplicate]:
        theirs = "(entered.first = ?1 OR entered.second = ?1) AND other.import_id IS NOT NULL"
        return await self._repeats(theirs, member.id)

    async def _repeats(self, condition: str, id: int) -> list[PossibleDuplicate]:
        """The first few, the imported first."""
        unplayed = ", ".join(f"'{ending}'" for ending in UNPLAYED)
        rows = await self._rows(
            "SELECT entered.id, other.id, other.import_id IS NOT NULL AS is_imported "
            "FROM shown_reports AS entered CROSS JOIN shown_reports AS other ON other.first = entered.first "
            "AND (other.second, other.game, other.winner) = (entered.second, entered.game, entered.winner) "
            f"WHERE {condition} AND entered.import_id IS NULL AND other.id != entered.id "
            "AND (other.import_id IS NOT NULL OR other.table_id IS NOT NULL) "
            f"AND entered.ending NOT IN ({unplayed}) AND other.ending NOT IN ({unplayed}) "
            "AND abs(other.at - entered.at) <= ?2 ORDER BY is_imported DESC, entered.id, other.id LIMIT 5",
            *(id, TIME_TO_REPORT),
        )
        return [PossibleDuplicate(*row) for row in rows]

    async def _played(
        self, between: tuple[int, int] | None, condition: str, *values: Any
    ) -> list[PlayedGame]:
        if between:
            condition = f"first IN (?, ?) AND second IN (?, ?) AND {condition}"
            values = between * 2 + values
        text = await self._json(_PLAYED, f"shown_reports WHERE awaits IS NULL AND {condition}", *values)
        return msgspec.json.decode(text, type=list[PlayedGame])

    async def ladder_results(self, game: str, after: int, most: int) -> tuple[str, int | None]:
        """The next reports by id, as JSON for list[Played].

        With them comes the id to go on after, if there may be more.
        """
        [(text, count, last)] = await self._rows(
            f"SELECT json_group_array({_PLAYED}), count(*), max(id) FROM (SELECT * FROM shown_reports "
            "WHERE guild_id = ? AND game = ? AND id > ? AND awaits IS NULL ORDER BY id LIMIT ?)",
            *(self.guild_id, game, after, most),
        )
        return text, last if count == most else None

    async def season_results(
        self, season: Season, between: tuple[int, int] | None = None
    ) -> list[PlayedGame]:
        return await self._played(between, "season_id = ? AND leg > 0", season.id)

    async def tagged_results(
        self, season: Season, since: int, until: int, between: tuple[int, int] | None = None
    ) -> list[PlayedGame]:
        tagged = "json_extract(details, '$.league') = ? AND season_id IS NULL AND at >= ? AND at < ?"
        values = self.guild_id, season.game, season.settings.league, since, until
        return await self._played(between, f"guild_id = ? AND game = ? AND {tagged}", *values)

    async def save_report(self, report: ResultReport) -> None:
        await self._save("reports", report)
        await self.bump_version()

    async def remove_report(self, report: ResultReport) -> None:
        await self._rows("DELETE FROM reports WHERE id = ?", report.id)
        await self.bump_version()

    # Seasons

    async def season(self, id: int) -> Season | None:
        return await self._one(
            Season, "SELECT * FROM seasons WHERE guild_id = ? AND id = ?", self.guild_id, id
        )

    async def seasons(self, member_id: int | None = None) -> list[Season]:
        """Newest first: all, or those that a member has entered."""
        entered = "(?2 IS NULL OR id IN (SELECT season_id FROM entrants WHERE member_id = ?2))"
        sql = f"SELECT * FROM seasons WHERE guild_id = ?1 AND {entered} ORDER BY year DESC, id DESC"
        return await self._all(Season, sql, self.guild_id, member_id)

    async def save_season(self, season: Season) -> None:
        await self._save("seasons", season)

    async def entrants(self, season: Season) -> list[SeasonEntrant]:
        return await self._all(
            SeasonEntrant, "SELECT * FROM entrants WHERE season_id = ? ORDER BY id", season.id
        )

    async def save_entrant(self, entrant: SeasonEntrant) -> None:
        await self._save("entrants", entrant)

    async def remove_entrant(self, entrant: SeasonEntrant) -> None:
        await self._rows("DELETE FROM entrants WHERE id = ?", entrant.id)

    async def season_games(self, season: Season) -> list[SeasonGame]:
        return await self._all(SeasonGame, "SELECT * FROM season_games WHERE season_id = ?", season.id)

    async def season_game(self, table_id: int) -> SeasonGame | None:
        return await self._one(SeasonGame, "SELECT * FROM season_games WHERE table_id = ?", table_id)

    async def cancelled_season_games(self, season: Season) -> list[SeasonGame]:
        sql = (
            "SELECT season_games.* FROM season_games JOIN tables ON id = table_id "
            "WHERE season_id = ? AND status = ?"
        )
        return await self._all(SeasonGame, sql, season.id, TableStatus.CANCELLED)

    async def games_in_progress(self, season: Season) -> list[GameInProgress]:
        return await self._all(
            GameInProgress,
            "SELECT id AS table_id, first, second, leg, paused, "
            "(SELECT min(max(changed_at, excused_until)) FROM players "
            "WHERE players.table_id = id AND waiting_for IS NOT NULL AND NOT clock_stopped) AS idle_since, "
            "coalesce(thread_id, channel_id) AS channel_id, "
            "(SELECT coalesce(group_concat(name, ' and '), '') FROM players "
            "WHERE players.table_id = id AND waiting_for IS NOT NULL) AS awaited "
            "FROM season_games JOIN tables ON id = table_id WHERE season_id = ? ORDER BY id",
            season.id,
        )

    async def swiss_rounds(self, season: Season) -> list[SwissRound]:
        source = "(SELECT * FROM swiss_pairings WHERE season_id = ? ORDER BY round, board)"
        text = await self._json("json_array(round, first, second)", source, season.id)
        rounds: dict[int, list[tuple[int, int | None]]] = {}
        for round, first, second in msgspec.json.decode(text, type=list[tuple[int, int, int | None]]):
            rounds.setdefault(round, []).append((first, second))
        return [
            SwissRound(
                tuple((first, second) for first, second in boards if second),
                next((first for first, second in boards if not second), None),
            )
            for boards in rounds.values()
        ]

    async def add_swiss_round(self, season: Season, number: int, round: SwissRound) -> None:
        boards = [*round.pairs, *[(round.bye, None)] * bool(round.bye)]
        for board, (first, second) in enumerate(boards):
            row = {"season_id": season.id, "round": number, "board": board, "first": first, "second": second}
            await self._insert("swiss_pairings", row)

    async def has_result(self, season_game: SeasonGame) -> bool:
        """Whether the fixture has been settled some other way."""
        same = "season_id = ?2 AND leg = ?3 AND first IN (?4, ?5) AND second IN (?4, ?5)"
        return bool(
            await self._reports(
                same, season_game.season_id, season_game.leg, season_game.first, season_game.second
            )
        )

    async def add_season_game(self, season_game: SeasonGame) -> None:
        await self._insert("season_games", columns(season_game))

    async def remove_season_game(self, season_game: SeasonGame) -> None:
        await self._rows("DELETE FROM season_games WHERE table_id = ?", season_game.table_id)

    # The log, the notices and the upload

    async def add_audit_entry(self, entry: AuditEntry) -> None:
        await self._save("audit_log", entry)

    async def audit_entries(self, most: int, skip: int = 0) -> list[AuditEntry]:
        sql = "SELECT * FROM audit_log WHERE guild_id = ? ORDER BY id DESC LIMIT ? OFFSET ?"
        return await self._all(AuditEntry, sql, self.guild_id, most, skip)

    async def add_notice(self, notice: LeagueNotice) -> None:
        """Queue a notice, and retry at once any in its channel whose delivery has failed."""
        await self._rows("UPDATE notices SET not_before = 0 WHERE channel_id = ?", notice.channel_id)
        await self._save("notices", notice)

    async def confirmation_channel(self, report: ResultReport) -> int | None:
        """The channel in which a report's confirmation was asked for."""
        sql = "SELECT channel_id FROM posted_notices WHERE topic = ? AND about = ?"
        return next((row[0] for row in await self._rows(sql, NoticeKind.CONFIRM, report.id)), None)

    async def overview_post(self, season_id: int) -> tuple[int, int] | None:
        """The channel and the message of a season's overview."""
        sql = "SELECT channel_id, message_id FROM posted_notices WHERE topic = ? AND about = ? AND tier = 0"
        return next(((row[0], row[1]) for row in await self._rows(sql, NoticeKind.OVERVIEW, season_id)), None)

    async def mark_overview_unknown(self, season: Season) -> None:
        """Have it edited at its next check, whatever it is thought to show."""
        sql = "UPDATE posted_notices SET digest = '' WHERE topic = ? AND about = ?"
        await self._rows(sql, NoticeKind.OVERVIEW, season.id)

    async def forget(self, member: LadderMember) -> None:
        """Drop what is pending that names the person. Their member rows are the caller's to change."""
        await self._rows("DELETE FROM reports WHERE awaits IS NOT NULL AND ? IN (first, second)", member.id)
        await self._rows("UPDATE entrants SET acceptance = '' WHERE member_id = ?", member.id)
        await self._rows("DELETE FROM uploads WHERE guild_id = ?", self.guild_id)

    async def aliases(self, member: LadderMember) -> list[LadderMember]:
        return await self._members("merged_into = ?", member.id)

    async def save_upload(self, upload: PendingImport) -> None:
        """A server has one at a time."""
        upload.id = await self._insert("uploads", columns(upload), "REPLACE")

    async def upload(self, id: int) -> PendingImport | None:
        return await self._one(
            PendingImport, "SELECT * FROM uploads WHERE guild_id = ? AND id = ?", self.guild_id, id
        )

    async def remove_upload(self, id: int) -> None:
        await self._rows("DELETE FROM uploads WHERE guild_id = ? AND id = ?", self.guild_id, id)
