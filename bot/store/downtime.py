"""SQL for the time that is given back when the bot, or a channel, is out of reach."""

from bot.store.queries import Transaction
from bot.store.records import TableStatus


async def postpone_games(store: Transaction, seconds: float) -> None:
    """Add these seconds to every clock and deadline. They are negative after the system date steps back."""
    await store._rows(
        "UPDATE players SET waiting_since = waiting_since + ?1, reminded_at = reminded_at + ?1,"
        " excused_until = excused_until + ?1 WHERE waiting_since IS NOT NULL",
        seconds,
    )
    await store._rows(
        "UPDATE tables SET deadline_at = deadline_at + ?1, closing_at = closing_at + ?1,"
        " stopped_at = stopped_at + ?1, due_at = due_at + ?1 WHERE due_at IS NOT NULL",
        seconds,
    )
    if seconds < 0:
        await store._rows("UPDATE outbox SET not_before = not_before + ? WHERE not_before", seconds)


async def games_played_in(store: Transaction, channel_id: int) -> list[int]:
    sql = "SELECT id FROM tables WHERE channel_id = ? AND status IN (?, ?)"
    return [row[0] for row in await store._rows(sql, channel_id, TableStatus.BIDDING, TableStatus.LIVE)]


async def postpone_table(store: Transaction, table_id: int, due_at: float) -> None:
    await store._rows("UPDATE tables SET due_at = ? WHERE id = ?", due_at, table_id)
