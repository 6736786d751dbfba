"""The disputes that wait for a referee. A row is deleted when its dispute is over."""

from msgspec import Struct

from bot.store.rows import RecordQueries


class Dispute(Struct, kw_only=True):
    """About either a game that is paused for it, or a result."""

    id: int = 0
    guild_id: int
    table_id: int | None = None
    report_id: int | None = None
    caller: int | None
    """The member who called. It is not known of a dispute from before these rows were kept."""
    reason: str
    channel_id: int
    """Where they called."""
    called_at: float
    calls: int = 0
    """How many times referees have been pinged."""
    due_at: float = 0
    """When they are pinged next."""


class DisputeStore(RecordQueries):
    async def of_game(self, table_id: int) -> Dispute | None:
        return await self._one(Dispute, "SELECT * FROM disputes WHERE table_id = ?", table_id)

    async def of_result(self, report_id: int) -> Dispute | None:
        return await self._one(Dispute, "SELECT * FROM disputes WHERE report_id = ?", report_id)

    async def results_disputed_by(self, member_id: int) -> int:
        sql = "SELECT count(*) FROM disputes WHERE caller = ? AND report_id IS NOT NULL"
        [(count,)] = await self._rows(sql, member_id)
        return int(count)

    async def due(self, now: float, guild_id: int) -> list[Dispute]:
        sql = "SELECT * FROM disputes WHERE due_at <= ? AND guild_id = ? ORDER BY id"
        return await self._all(Dispute, sql, now, guild_id)

    async def guilds_due(self, now: float) -> list[int]:
        rows = await self._rows("SELECT DISTINCT guild_id FROM disputes WHERE due_at <= ?", now)
        return [row[0] for row in rows]

    async def save(self, dispute: Dispute) -> None:
        await self._save("disputes", dispute)

    async def close(self, report_id: int) -> None:
        """A game's dispute needs no closing: a trigger deletes it when the pause ends."""
        await self._rows("DELETE FROM disputes WHERE report_id = ?", report_id)
