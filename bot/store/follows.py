"""Spectators who are sent a digest of each turn of a game."""

from msgspec import Struct

from bot.store.records import MessageKind
from bot.store.rows import RecordQueries, columns


class Follow(Struct, kw_only=True):
    table_id: int
    user_id: int
    move: int
    """The last move that needs no telling: their last digest's, or the one at which they began to follow."""
    turn: int
    """Their next digest is due when the game gets beyond this turn."""


class FollowStore(RecordQueries):
    async def of_table(self, table_id: int) -> list[Follow]:
        return await self._all(Follow, "SELECT * FROM follows WHERE table_id = ?", table_id)

    async def of_user(self, user_id: int) -> list[int]:
        """The ids of the tables."""
        return [row[0] for row in await self._rows("SELECT table_id FROM follows WHERE user_id = ?", user_id)]

    async def save(self, follow: Follow) -> None:
        await self._insert("follows", columns(follow), "REPLACE")

    async def remove(self, table_id: int, user_id: int) -> None:
        """With any digest that has yet to be sent."""
        own = "table_id = ? AND user_id = ?"
        await self._rows(f"DELETE FROM follows WHERE {own}", table_id, user_id)
        await self._rows(
            f"DELETE FROM outbox WHERE {own} AND kind = ?", table_id, user_id, MessageKind.DIGEST
        )

    async def remove_all(self, table_id: int) -> None:
        await self._rows("DELETE FROM follows WHERE table_id = ?", table_id)
