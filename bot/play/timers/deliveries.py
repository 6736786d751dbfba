"""What it does to a game's clocks when a post gets through, or does not.

Nobody loses on time unless a warning was posted where they can see it, and its period then ran.
"""

from bot.play import endings, lobby
from bot.play.service import TableService, TableTransaction
from bot.play.timers import clocks
from bot.store import downtime
from bot.store.records import (
    ClockWarning,
    MessageDestination,
    MessageKind,
    OutboxMessage,
    Player,
    Table,
    TableStatus,
)

CANNOT_POST = (
    "I cannot post in this game’s channel. Your moves are saved, their posts are waiting, and no clock runs. "
    "Ask a moderator to give me View Channel and Send Messages (in threads too) there, then press Play; "
    "or use `/game here` in another channel."
)
_QUEUED = {MessageKind.TIME_SHORT: ClockWarning.QUEUED, MessageKind.TIME_UP: ClockWarning.TIME_UP_QUEUED}


def who_must_see(table: Table, row: OutboxMessage) -> Player | None:
    """The player whose clock waits on this row, if there still is one."""
    player = table.player(row.about)
    if player is None or player.waiting_since is None:
        return None
    if row.kind is MessageKind.ACCESS_CHECK:
        return player if player.clock_stopped else None
    return player if player.warning is _QUEUED.get(row.kind) else None


async def seen(txn: TableTransaction, row: OutboxMessage) -> None:
    """The row has gone to a channel that its player can see."""
    table, player = txn.table, who_must_see(txn.table, row)
    if player is None or table.clock is None:
        return
    if row.kind is MessageKind.TIME_SHORT:
        clocks.start_warning_period(table.clock, player, txn.now)
    elif row.kind is MessageKind.TIME_UP:
        player.warning = ClockWarning.OUT_OF_TIME
        if not table.clock.claim:
            await endings.time_out(txn, player)
    elif table.stopped_at is None:
        clocks.restart(table, player, txn.now)
        await txn.note(f"{player.tag} can see this game again, so their clock runs.", pings=[player])
    await clocks.schedule(txn)


async def unseen(txn: TableTransaction, row: OutboxMessage) -> None:
    """The row was kept back, because its player cannot see the channel."""
    player = who_must_see(txn.table, row)
    if player is None or player.clock_stopped:
        return
    clocks.stop(player, txn.now, refund=True)
    await clocks.schedule(txn)
    await txn.note(
        f"{player.tag} cannot see this channel, so their clock is stopped until they can. "
        "A moderator can let them in or settle the game, and /game here moves it."
    )
    await txn.enqueue(MessageKind.HIDDEN, to=player)


async def failed(txn: TableTransaction, *, is_refused: bool) -> None:
    """Stop the clocks. A refusal may have begun at any time, so the present wait then costs nothing."""
    table = txn.table
    if table.stopped_at is None:
        table.stopped_at = txn.now
        for player in table.players if table.clock else ():
            clocks.stop(player, txn.now, refund=is_refused)
        await clocks.schedule(txn)
    if is_refused and not table.trouble:
        table.trouble = CANNOT_POST
        for player in table.players:
            if player.acceptance and player.user_id:
                await txn.enqueue(MessageKind.TROUBLE, to=player)


async def succeeded(txn: TableTransaction, *, has_posted: bool) -> None:
    """A row for the thread has left the outbox, with or without a message to show for it."""
    table = txn.table
    if has_posted:
        table.trouble = ""
    if table.stopped_at is None:
        return
    if has_posted:
        if table.deadline_at:
            table.deadline_at += max(0, txn.now - table.stopped_at)
        table.stopped_at = None
        for player in table.players:
            clocks.restart(table, player, txn.now)
        await clocks.schedule(txn)
    elif table.status in (TableStatus.BIDDING, TableStatus.LIVE) and not await _has_more_to_post(txn):
        # Only a post can show that the channel works.
        await lobby.show_again(txn, "", pings=table.awaited)


async def _has_more_to_post(txn: TableTransaction) -> bool:
    return await txn.store.next_outbox_message(MessageDestination(txn.table.id, None)) is not None


async def channel_deleted(table_service: TableService, channel_id: int) -> None:
    """Each of its games tries a post, and so learns at once that it has nowhere to go."""
    async with table_service.database.transaction() as store:
        table_ids = await downtime.games_played_in(store, channel_id)
    for table_id in table_ids:
        async with table_service.transaction(table_id) as txn:
            if txn.table.status in (TableStatus.BIDDING, TableStatus.LIVE):
                await lobby.show_again(txn, "", pings=txn.table.awaited)
