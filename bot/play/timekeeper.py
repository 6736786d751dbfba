"""Does what falls due, and gives back the time for which the bot was down."""

import logging

from bot.play import clocks, endings
from bot.play.clocks import GRACE_DAYS, IDLE_DAYS, Alarm, Bell
from bot.play.hall import Hall, Visit
from bot.play.recording import play, record_ending
from bot.store.records import DAY, HOUR, Kind, Status
from rules.kernel import DEADLINE

log = logging.getLogger(__name__)

_ALIVE_AT = "alive_at"


async def wake(hall: Hall) -> None:
    """The bot can be reached again. The time since the last `beat` costs nobody anything."""
    async with hall.database.transaction() as store:
        now, last = hall.clock(), await store.setting(_ALIVE_AT)
        if last and now > float(last):
            await store.put_off_everything(now - float(last))
        await store.save_setting(_ALIVE_AT, repr(now))


async def beat(hall: Hall) -> None:
    """Note that the bot is up, and attend to the tables that are due. No other table is read."""
    async with hall.database.transaction() as store:
        now = hall.clock()
        await store.save_setting(_ALIVE_AT, repr(now))
        due = await store.due_tables(now)
    for table_id in due:
        try:
            await _attend(hall, table_id)
        except Exception:
            log.exception("What was due in game %d could not be done", table_id)
            async with hall.visit(table_id) as visit:
                visit.table.due_at = visit.now + HOUR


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
            player.warnings = 1
            await visit.say(Kind.TIME_SHORT, about=player, pings=[player])
        case Bell.TIME_UP if player and table.clock:
            player.warnings = 2
            if table.clock.claim:
                await visit.say(Kind.TIME_UP, about=player, pings=table.contenders)
            else:
                await endings.time_out(visit, player)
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
