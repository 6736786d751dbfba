"""Time at a table: the players' clocks, and when each reminder, warning and deadline falls due."""

from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple

from bot.play.service import TableTransaction
from bot.play.timers.time_zones import zone_info
from bot.store.records import (
    DAY,
    HOUR,
    OPEN,
    ClockWarning,
    Player,
    ReminderSettings,
    Table,
    TableStatus,
    TimeControl,
)

PRESETS = {
    "fast": TimeControl(24, 4, 72),
    "steady": TimeControl(72, 12, 120),
    "slow": TimeControl(72, 36, 240),
}
HOLIDAY_DAYS = 21
"""For how long being away can stop one player's clock in one game."""
IDLE_DAYS, GRACE_DAYS = 30, 7
_LONGEST_NOTICE, _SHORTEST_NOTICE = 12 * HOUR, HOUR
_BETWEEN_ACCESS_CHECKS = HOUR


class AlarmKind(Enum):
    REMINDER = auto()
    TIME_SHORT = auto()
    TIME_UP = auto()
    ACCESS_CHECK = auto()
    DEADLINE = auto()
    IDLE = auto()
    CLOSING = auto()


class ClockAlarm(NamedTuple):
    at: float
    kind: AlarmKind
    player: Player | None = None


def runs_out_at(player: Player) -> float | None:
    """None unless the player's clock is running."""
    if player.waiting_since is None or player.clock_stopped:
        return None
    return max(player.waiting_since, player.excused_until) + player.bank


def time_left(player: Player, now: float) -> float:
    end = runs_out_at(player)
    return player.bank if end is None else max(0, min(player.bank, end - now))


def is_too_late(player: Player, now: float) -> bool:
    """They were warned, and their time has run out, whether or not that has been posted yet."""
    return player.warning not in (ClockWarning.NONE, ClockWarning.QUEUED) and not time_left(player, now)


def _warning_period(clock: TimeControl, player: Player) -> float:
    """How long before the end the warning comes."""
    return min(_LONGEST_NOTICE, clock.bank * HOUR / 4, player.bank)


def end_if_warned(clock: TimeControl, player: Player, now: float) -> float:
    """When time runs out if the warning is delivered now. A late warning still gets its whole period."""
    return max(now, player.excused_until) + max(time_left(player, now), _warning_period(clock, player))


def start_warning_period(clock: TimeControl, player: Player, now: float) -> None:
    player.bank = end_if_warned(clock, player, now) - max(now, player.excused_until)
    player.waiting_since, player.warning = now, ClockWarning.DELIVERED


def _warn_afresh(table: Table, player: Player) -> None:
    """A clock that starts needs a new warning, and leaves time to act on it."""
    if table.clock and player.warning is not ClockWarning.OUT_OF_TIME:
        player.bank, player.warning = max(player.bank, _SHORTEST_NOTICE), ClockWarning.NONE


def stop(player: Player, now: float, *, refund: bool) -> None:
    """Posts do not reach the player. With `refund`, the present wait costs them nothing."""
    is_out = player.warning is ClockWarning.OUT_OF_TIME
    if is_out or not refund:
        charge(player, now)
    elif player.waiting_since is not None:
        player.waiting_since = now
    player.clock_stopped = True
    if not is_out:
        player.warning = ClockWarning.NONE


def restart(table: Table, player: Player, now: float) -> None:
    """The player can see the game again. While its posts fail, that changes nothing."""
    if player.clock_stopped and table.stopped_at is None:
        charge(player, now)
        player.clock_stopped = False
        _warn_afresh(table, player)


def charge(player: Player, now: float) -> None:
    """Take from the bank what the present wait has cost so far."""
    if player.waiting_since is not None:
        player.bank, player.waiting_since = time_left(player, now), now


def excuse(player: Player, now: float, until: float) -> None:
    """Stop the clock until then, or for what is left of the holiday. Days not taken are given back."""
    charge(player, now)
    player.excused = max(0, player.excused - max(0, player.excused_until - now))
    allowed = max(0, min(until - now, HOLIDAY_DAYS * DAY - player.excused))
    player.excused, player.excused_until = player.excused + allowed, now + allowed
    if allowed:
        player.warning = ClockWarning.NONE  # Any that was given named another time.


def allow_a_move(table: Table, player: Player, now: float) -> None:
    """After a rewind or a substitution, a player has at least the increment in which to move."""
    if table.clock:
        charge(player, now)
        if player.bank < table.clock.increment * HOUR:
            player.bank, player.warning = table.clock.increment * HOUR, ClockWarning.NONE


async def set_up_clocks(txn: TableTransaction) -> None:
    """Fill the banks of a table that has not begun, and excuse whoever is away."""
    table = txn.table
    for player in table.players if table.clock else ():
        assert table.clock
        player.bank = table.clock.bank * HOUR
        if player.user_id:
            excuse(player, txn.now, (await txn.store.reminder_settings(player.user_id)).away_until)
    await schedule(txn)


async def run(txn: TableTransaction, mover: Player | None = None, *, passed: bool = False) -> None:
    """Start and stop the clocks to suit who is awaited. `passed` earns the mover the increment."""
    table, now = txn.table, txn.now
    for player in table.players:
        is_running = player.waiting_for is not None and player.user_id is not None and not table.paused
        if player is mover or not is_running:
            charge(player, now)
            player.waiting_since = None
        if player is mover and passed and (clock := table.clock):
            player.bank = max(player.bank, min(player.bank + clock.increment * HOUR, clock.cap * HOUR))
        if player.waiting_for is None or (player is mover and passed):
            player.warning = ClockWarning.NONE
        if is_running and player.waiting_since is None:
            player.waiting_since = player.reminded_at = now
            player.reminders = player.snoozed_until = 0
            if player is not mover:
                _warn_afresh(table, player)
    await schedule(txn)


async def schedule(txn: TableTransaction) -> None:
    txn.table.due_at = min((alarm.at for alarm in await alarms(txn)), default=None)


async def alarms(txn: TableTransaction) -> list[ClockAlarm]:
    """What will happen if nobody moves, the soonest first."""
    table = txn.table
    if table.status not in OPEN or table.paused:
        return []
    if table.status is TableStatus.INVITED:
        return [ClockAlarm(table.changed_at + IDLE_DAYS * DAY, AlarmKind.CLOSING)]
    found = (
        [ClockAlarm(table.deadline_at, AlarmKind.DEADLINE)]
        if table.deadline_at and not table.stopped_at
        else []
    )
    idle_since = max(table.changed_at, table.deadline_at or 0)
    for player in table.awaited:
        if player.user_id and player is table.player(player.user_id):
            reminder_settings = await txn.store.reminder_settings(player.user_id)
            idle_since = max(idle_since, reminder_settings.away_until)
            found += _reminder(player, reminder_settings, txn.now) + _clock(table, player)
    if table.closing_at:
        found.append(ClockAlarm(table.closing_at, AlarmKind.CLOSING))
    elif not table.event:
        found.append(ClockAlarm(idle_since + IDLE_DAYS * DAY, AlarmKind.IDLE))
    return sorted(found, key=lambda alarm: alarm.at)


def _reminder(player: Player, reminder_settings: ReminderSettings, now: float) -> list[ClockAlarm]:
    if not player.snoozed_until and (
        not reminder_settings.every or player.reminders >= reminder_settings.most
    ):
        return []
    due = max(
        player.snoozed_until or player.reminded_at + reminder_settings.every * HOUR,
        reminder_settings.away_until,
        now,
    )
    return [ClockAlarm(after_quiet_hours(reminder_settings, due), AlarmKind.REMINDER, player)]


def _clock(table: Table, player: Player) -> list[ClockAlarm]:
    """While a message about the clock is queued, the next step waits for its delivery."""
    if not table.clock or table.stopped_at or player.waiting_since is None or player not in table.contenders:
        return []
    end = runs_out_at(player)
    if end is None:
        return [ClockAlarm(player.waiting_since + _BETWEEN_ACCESS_CHECKS, AlarmKind.ACCESS_CHECK, player)]
    if player.warning is ClockWarning.NONE:
        return [ClockAlarm(end - _warning_period(table.clock, player), AlarmKind.TIME_SHORT, player)]
    return [ClockAlarm(end, AlarmKind.TIME_UP, player)] if player.warning is ClockWarning.DELIVERED else []


def after_quiet_hours(reminder_settings: ReminderSettings, at: float) -> float:
    """That moment or, if it is in the person's quiet hours, their end."""
    local = datetime.fromtimestamp(at, zone_info(reminder_settings.zone))
    if (local.hour - reminder_settings.quiet_from) % 24 >= (
        reminder_settings.quiet_until - reminder_settings.quiet_from
    ) % 24:
        return at
    end = local.replace(minute=0, second=0, microsecond=0)
    return (end + timedelta(hours=(reminder_settings.quiet_until - local.hour) % 24)).timestamp()
