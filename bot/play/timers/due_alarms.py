"""Sends the reminders and warnings, and enforces the deadlines, whose time has come."""

import logging

from bot.play.commit import play, record_ending
from bot.play.service import TableService, TableTransaction
from bot.play.timers import clocks
from bot.play.timers.clocks import GRACE_DAYS, IDLE_DAYS, AlarmKind, ClockAlarm
from bot.store import downtime
from bot.store.records import DAY, HOUR, ClockWarning, MessageKind, TableStatus
from rules.kernel import DEADLINE

log = logging.getLogger(__name__)


async def sweep(table_service: TableService) -> None:
    """Fire the alarms of the tables that are due. No other table is read."""
    async with table_service.store_transaction() as store:
        due = await store.due_tables(table_service.clock())
    for table_id in due:
        try:
            await _fire_due(table_service, table_id)
        except Exception:
            log.exception("What was due in game %d could not be done", table_id)
            # This does not load the table, since the table itself may be what cannot be read.
            async with table_service.store_transaction() as store:
                await downtime.postpone_table(store, table_id, table_service.clock() + HOUR)


async def _fire_due(table_service: TableService, table_id: int) -> None:
    async with table_service.transaction(table_id) as txn:
        while (alarms := await clocks.alarms(txn)) and alarms[0].at <= txn.now:
            await _fire(txn, alarms[0])
        await clocks.schedule(txn)


async def _fire(txn: TableTransaction, alarm: ClockAlarm) -> None:
    table, player = txn.table, alarm.player
    match alarm.kind:
        case AlarmKind.REMINDER if player:
            player.reminders += 1
            player.reminded_at, player.snoozed_until = txn.now, 0
            await txn.enqueue(MessageKind.REMINDER, to=player, pings=[player])
        case AlarmKind.TIME_SHORT if player:
            player.warning = ClockWarning.QUEUED
            await txn.enqueue(MessageKind.TIME_SHORT, about=player, pings=[player])
        case AlarmKind.TIME_UP if player and table.clock:
            # The game is lost only once this has been posted: see `deliveries`.
            player.warning = ClockWarning.TIME_UP_QUEUED
            await txn.enqueue(
                MessageKind.TIME_UP, about=player, pings=table.contenders if table.clock.claim else ()
            )
        case AlarmKind.ACCESS_CHECK if player:
            player.waiting_since = txn.now
            await txn.enqueue(MessageKind.ACCESS_CHECK, about=player)
        case AlarmKind.DEADLINE:
            table.deadline_at = None
            await play(txn, None, [next(txn.game.question(await txn.state(), DEADLINE).answers())])
        case AlarmKind.IDLE:
            table.closing_at = txn.now + GRACE_DAYS * DAY
            await txn.note(
                f"Nobody has moved for {IDLE_DAYS} days. Unless someone moves or uses /away, "
                f"this game will be closed with no result in {GRACE_DAYS} days.",
                pings=table.players,
            )
        case _:
            is_invitation = table.status is TableStatus.INVITED
            ending = (
                f"The invitation lapsed after {IDLE_DAYS} days."
                if is_invitation
                else "The game was abandoned."
            )
            await record_ending(txn, ending, None, by=None)
