"""The queries of the leagues' background jobs, which work across all servers."""

from typing import NamedTuple

import msgspec

from bot.leagues.store.records import (
    LAST_DAY,
    EndWarning,
    LeagueNotice,
    NoticeKind,
    PostedNotice,
    Season,
    SeasonStatus,
)
from bot.store import Transaction
from bot.store.records import TableStatus
from bot.store.rows import RecordQueries

_CURSOR = "last result read by leagues"


class FinishedGame(NamedTuple):
    """A row of `results`, with its game's place. Nothing is decoded yet, since any of it may be damaged."""

    id: int
    table_id: int
    winners_json: str
    how: str
    at: float
    guild_id: int
    channel_id: int

    @property
    def winners(self) -> tuple[str, ...]:
        return msgspec.json.decode(self.winners_json, type=tuple[str, ...])


async def postpone_seasons(store: Transaction, seconds: float, now: float) -> None:
    """Give back downtime. A season's dates are fixed, but its players get all of its last day and rounds."""
    await store._rows(
        "UPDATE seasons SET round_ends_at = round_ends_at + ? WHERE stage = ? AND round_ends_at IS NOT NULL",
        *(seconds, SeasonStatus.RUNNING),
    )
    await store._rows(
        "UPDATE seasons SET ends_at = ends_at + ?1"
        " WHERE stage = ?3 AND end_warning = ?4 AND ends_at + ?1 > ?2",
        *(seconds, now, SeasonStatus.RUNNING, EndWarning.DELIVERED),
    )
    if seconds < 0:
        await store._rows("UPDATE notices SET not_before = not_before + ? WHERE not_before", seconds)


class LeagueJobStore(RecordQueries):
    async def next_finished_game(self) -> FinishedGame | None:
        rows = await self._rows(
            "SELECT results.id, table_id, winners, how, ended_at, CAST(guild_id AS INTEGER), "
            "CAST(channel_id AS INTEGER) FROM results JOIN tables ON tables.id = table_id WHERE results.id > "
            "coalesce((SELECT CAST(value AS INTEGER) FROM settings WHERE name = ?), 0) "
            "ORDER BY results.id LIMIT 1",
            _CURSOR,
        )
        return FinishedGame(*rows[0]) if rows else None

    async def mark_read(self, finished: FinishedGame) -> None:
        await self._insert("settings", {"name": _CURSOR, "value": str(finished.id)}, "REPLACE")

    async def second_game_after(self, first_id: int) -> int | None:
        """The game that follows this one in a match. Its id is later, so the search is short."""
        rows = await self._rows(
            'SELECT id FROM tables WHERE id > ?1 AND CASE WHEN json_valid("match") '
            "THEN json_extract(\"match\", '$.first') END = ?1 ORDER BY id LIMIT 1",
            first_id,
        )
        return rows[0][0] if rows else None

    async def seasons_due(self, now: float) -> list[Season]:
        return await self._all(
            Season,
            "SELECT * FROM seasons WHERE is_stale OR (stage = ?2 AND closes_at <= ?1) "
            "OR (stage = ?3 AND end_warning = ?5 AND ends_at <= ?1 + ?7) "
            "OR (stage = ?3 AND round_ends_at <= ?1 + iif(is_round_end_announced, 0, ?7)) "
            "OR (stage = ?3 AND end_warning = ?6 AND ends_at <= ?1) OR id IN "
            "(SELECT season_id FROM season_games JOIN tables ON tables.id = table_id WHERE status = ?4)",
            *(now, SeasonStatus.SIGN_UP, SeasonStatus.RUNNING, TableStatus.CANCELLED),
            *(EndWarning.NONE, EndWarning.DELIVERED, LAST_DAY),
        )

    async def drop_old(self, *, uploads_before: float, unconfirmed_before: int) -> None:
        await self._rows("DELETE FROM uploads WHERE at < ?", uploads_before)
        await self._rows(
            "DELETE FROM reports WHERE awaits IS NOT NULL AND at < ? "
            "AND NOT EXISTS (SELECT 1 FROM disputes WHERE report_id = reports.id)",
            unconfirmed_before,
        )

    async def guilds(self) -> list[int]:
        rows = await self._rows("SELECT guild_id FROM servers UNION SELECT guild_id FROM tables")
        return [row[0] for row in rows]

    # Notices

    async def queue_overviews(self) -> None:
        """For each running season, unless its channel has notices waiting, as one that refuses them has."""
        await self._rows(
            "INSERT INTO notices "
            "(guild_id, channel_id, topic, about, tier, text, pings, failures, not_before) "
            "SELECT guild_id, channel_id, ?, id, 0, '', '[]', 0, 0 FROM seasons "
            "WHERE stage = ? AND channel_id NOT IN (SELECT channel_id FROM notices)",
            *(NoticeKind.OVERVIEW, SeasonStatus.RUNNING),
        )

    async def channels_due(self, now: float) -> list[int]:
        sql = "SELECT channel_id FROM notices GROUP BY channel_id HAVING max(not_before) <= ?"
        return [row[0] for row in await self._rows(sql, now)]

    async def next_notice(self, channel_id: int) -> LeagueNotice | None:
        """The channel's oldest notice. Of several that would show the same page, only the last is kept."""
        await self._rows(
            "DELETE FROM notices WHERE channel_id = ?1 AND topic != ?2 AND id NOT IN "
            "(SELECT max(id) FROM notices WHERE channel_id = ?1 GROUP BY topic, about, tier)",
            *(channel_id, NoticeKind.NEWS),
        )
        sql = "SELECT * FROM notices WHERE channel_id = ? ORDER BY id LIMIT 1"
        return await self._one(LeagueNotice, sql, channel_id)

    async def save_notice(self, notice: LeagueNotice) -> None:
        await self._save("notices", notice)

    async def remove_notice(self, notice: LeagueNotice) -> None:
        await self._rows("DELETE FROM notices WHERE id = ?", notice.id)

    async def posted(self, notice: LeagueNotice) -> PostedNotice | None:
        same = "topic = ? AND about = ? AND tier = ?"
        sql = f"SELECT channel_id, message_id, digest FROM posted_notices WHERE {same}"
        rows = await self._rows(sql, notice.topic, notice.about, notice.tier)
        return PostedNotice(*rows[0]) if rows else None

    async def save_posted(self, notice: LeagueNotice, message_id: int, digest: str) -> None:
        values = notice.topic, notice.about, notice.tier, notice.channel_id, message_id, digest
        await self._rows("REPLACE INTO posted_notices VALUES (?, ?, ?, ?, ?, ?)", *values)
