"""A person's reminder settings: how often, quiet hours, snoozing and being away."""

from typing import Any, NamedTuple

from msgspec import structs

from bot.play.service import TableService, TableTransaction
from bot.play.timers import clocks
from bot.store.records import DAY, HOUR, ReminderSettings, TableStatus
from rules import Refused
from rules.kernel.words import counted


class AwayPeriod(NamedTuple):
    until: float
    too_late_in: list[int]
    """The games in which their time had already run out."""


async def change_settings(table_service: TableService, user_id: int, **changes: Any) -> ReminderSettings:
    async with table_service.store_transaction() as store:
        reminder_settings = structs.replace(await store.reminder_settings(user_id), **changes)
        if changes:
            await store.save_reminder_settings(reminder_settings)
            for table in await store.tables_of(user_id):
                await clocks.schedule(TableTransaction(store, table, table_service.clock()))
                await store.save_table(table)
    return reminder_settings


async def go_away(table_service: TableService, user_id: int, days: int) -> AwayPeriod:
    """With 0 days, come back. Each of the person's games is told."""
    table_txns, too_late_in = [], []
    async with table_service.store_transaction() as store:
        now, reminder_settings = table_service.clock(), await store.reminder_settings(user_id)
        if not days and reminder_settings.away_until <= now:
            raise Refused("You are not marked as away.")
        reminder_settings.away_until = now + days * DAY
        await store.save_reminder_settings(reminder_settings)
        for table in await store.tables_of(user_id):
            txn = TableTransaction(store, table, now)
            player = txn.player(user_id)
            news = f"{player.tag} is away for {counted(days, 'day')}." if days else f"{player.tag} is back."
            if table.clock and clocks.is_too_late(player, now):
                too_late_in.append(table.id)
                fate = "can still be claimed" if table.clock.claim else "is lost"
                news += f" Their time had already run out, so the game {fate}."
            elif table.clock:
                clocks.excuse(player, now, reminder_settings.away_until)
                if days:
                    stands = round((player.excused_until - now) / DAY)
                    news += f" Their clock stands for {counted(stands, 'day')}."
            if table.status is not TableStatus.INVITED:
                table.closing_at = None
                await txn.note(news)
            await clocks.schedule(txn)
            await store.save_table(table)
            table_txns.append(txn)
    for txn in table_txns:
        table_service.announce(txn)
    return AwayPeriod(reminder_settings.away_until, too_late_in)


async def snooze(table_service: TableService, table_id: int, user_id: int, hours: int) -> float:
    """Put the next reminder off, and return its time."""
    async with table_service.transaction(table_id) as txn:
        player = txn.player(user_id)
        if player.waiting_since is None:
            raise Refused(f"Game {table_id} is not waiting for you, so no reminder is due.")
        player.snoozed_until = txn.now + hours * HOUR
        await clocks.schedule(txn)
        alarms = await clocks.alarms(txn)
        return next(a.at for a in alarms if a.player is player and a.kind is clocks.AlarmKind.REMINDER)
