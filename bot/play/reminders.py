"""A person's own say in being reminded: how often, quiet hours, snoozing and being away."""

from typing import Any, NamedTuple

from msgspec import structs

from bot.play import clocks
from bot.play.hall import Hall, Visit
from bot.store.records import DAY, HOUR, Habits, Status
from rules import Refused
from rules.kernel.words import counted


class Absence(NamedTuple):
    until: float
    too_late_in: list[int]
    """The games in which their time had already run out."""


async def change_habits(hall: Hall, user_id: int, **changes: Any) -> Habits:
    async with hall.transaction() as store:
        habits = structs.replace(await store.habits(user_id), **changes)
        if changes:
            await store.save_habits(habits)
            for table in await store.tables_of(user_id):
                await clocks.schedule(Visit(store, table, hall.clock()))
                await store.save_table(table)
    return habits


async def go_away(hall: Hall, user_id: int, days: int) -> Absence:
    """With 0 days, come back. Each of the person's games is told."""
    visits, too_late_in = [], []
    async with hall.transaction() as store:
        now, habits = hall.clock(), await store.habits(user_id)
        if not days and habits.away_until <= now:
            raise Refused("You are not marked as away.")
        habits.away_until = now + days * DAY
        await store.save_habits(habits)
        for table in await store.tables_of(user_id):
            visit = Visit(store, table, now)
            player = visit.player(user_id)
            news = f"{player.tag} is away for {counted(days, 'day')}." if days else f"{player.tag} is back."
            if table.clock and clocks.is_too_late(player, now):
                too_late_in.append(table.id)
                fate = "can still be claimed" if table.clock.claim else "is lost"
                news += f" Their time had already run out, so the game {fate}."
            elif table.clock:
                clocks.excuse(player, now, habits.away_until)
                if days:
                    stands = round((player.excused_until - now) / DAY)
                    news += f" Their clock stands for {counted(stands, 'day')}."
            if table.status is not Status.INVITED:
                table.closing_at = None
                await visit.note(news)
            await clocks.schedule(visit)
            await store.save_table(table)
            visits.append(visit)
    for visit in visits:
        hall.announce(visit)
    return Absence(habits.away_until, too_late_in)


async def snooze(hall: Hall, table_id: int, user_id: int, hours: int) -> float:
    """Put the next reminder off, and return its time."""
    async with hall.visit(table_id) as visit:
        player = visit.player(user_id)
        if player.waiting_since is None:
            raise Refused(f"Game {table_id} is not waiting for you, so no reminder is due.")
        player.snoozed_until = visit.now + hours * HOUR
        await clocks.schedule(visit)
        alarms = await clocks.alarms(visit)
        return next(a.at for a in alarms if a.player is player and a.bell is clocks.Bell.REMINDER)
