"""Does what falls due."""

import logging

from bot.play import clocks
from bot.play.clocks import GRACE_DAYS, IDLE_DAYS, Alarm, Bell
from bot.play.hall import Hall, Visit
from bot.play.recording import play, record_ending
from bot.store import timing
from bot.store.records import DAY, HOUR, ClockWarning, Kind, Status
from rules.kernel import DEADLINE

log = logging.getLogger(__name__)


async def sweep(hall: Hall) -> None:
    """Attend to the tables that are due. No other table is read."""
    async with hall.transaction() as store:
        due = await store.due_tables(hall.clock())
    for table_id in due:
        try:
            await _attend(hall, table_id)
        except Exception:
            log.exception("What was due in game %d could not be done", table_id)
            # Not by a visit, since the table itself may be what cannot be read.
            async with hall.transaction() as store:
                await timing.put_off_table(store, table_id, hall.clock() + HOUR)


async def _attend(hall: Hall, table_id: int) -> None:
    async with hall.visit(table_id) as visit:
        while (alarms := await clocks.alarms(visit)) and alarms[0].at <= visit.now:
            await _ring(visit, alarms[0])
        await clocks.schedule(visit)


async def _ring(visit: Visit, alarm: Alarm) -> None:
    table, player = visit.table, alarm.player
    match alarm.bell:
        case Bell.REMINDER if player:
            player.reminders += 1
            player.reminded_at, player.snoozed_until = visit.now, 0
            await visit.say(Kind.REMINDER, to=player, pings=[player])
        case Bell.TIME_SHORT if player:
            player.warning = ClockWarning.QUEUED
            await visit.say(Kind.TIME_SHORT, about=player, pings=[player])
        case Bell.TIME_UP if player and table.clock:
            # The game is lost only once this has been posted: see `deliveries`.
            player.warning = ClockWarning.TIME_UP_QUEUED
            await visit.say(Kind.TIME_UP, about=player, pings=table.contenders if table.clock.claim else ())
        case Bell.ACCESS_CHECK if player:
            player.waiting_since = visit.now
            await visit.say(Kind.ACCESS_CHECK, about=player)
        case Bell.DEADLINE:
            table.deadline_at = None
            await play(visit, None, [next(visit.game.question(await visit.state(), DEADLINE).answers())])
        case Bell.IDLE:
            table.closing_at = visit.now + GRACE_DAYS * DAY
            await visit.note(
                f"Nobody has moved for {IDLE_DAYS} days. Unless someone moves or uses /away, "
                f"this game will be closed with no result in {GRACE_DAYS} days.",
                pings=table.players,
            )
        case _:
            is_invitation = table.status is Status.INVITED
            ending = (
                f"The invitation lapsed after {IDLE_DAYS} days."
                if is_invitation
                else "The game was abandoned."
            )
            await record_ending(visit, ending, None, by=None)
