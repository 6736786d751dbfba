"""Who coaches, or has coached, in each game."""

from msgspec import Struct

from bot.store.rows import RecordQueries, columns


class Coach(Struct, kw_only=True):
    """Someone who may see one seat's hand. The row outlasts a dismissal, as what they saw does."""

    table_id: int
    user_id: int
    seat: str
    is_active: bool = True


class CoachStore(RecordQueries):
    async def of_table(self, table_id: int) -> list[Coach]:
        return await self._all(Coach, "SELECT * FROM coaches WHERE table_id = ?", table_id)

    async def save(self, coach: Coach) -> None:
        await self._insert("coaches", columns(coach), "REPLACE")
