"""Only time in which the bot was awake and connected counts against anyone. The rest is given back."""

from collections.abc import Awaitable, Callable

from bot.store import Database, Transaction, downtime

SWEEP_SECONDS = 30
_LONGEST_SILENCE = 3 * SWEEP_SECONDS
"""The sweep reads the clock more often than this, unless the machine slept or its date jumped."""
_ALIVE_AT = "alive_at"


class UptimeTracker:
    def __init__(
        self,
        database: Database,
        clock: Callable[[], float],
        is_sweeping: Callable[[], bool],
        postpone_seasons: Callable[[Transaction, float, float], Awaitable[None]],
    ) -> None:
        """While the sweep is stopped, as it is when the demo skips a day, a silence is no sign of sleep."""
        self._database, self._clock, self._is_sweeping = database, clock, is_sweeping
        self._postpone_seasons = postpone_seasons
        """The leagues' part of giving time back. It is passed the seconds and the present time."""
        self.is_connected = False
        self._read_at: float | None = None
        """When the clock was last read. None before `start`."""
        self._owed = 0.0
        """Seconds yet to be given back. They are negative after the date has stepped back."""

    async def start(self) -> None:
        """Give back the time since the last process's last beat."""
        async with self._database.transaction() as store:
            last = await store.setting(_ALIVE_AT)
        self._read_at = self._clock()
        self._owed = self._read_at - float(last) if last else 0
        await self.beat()

    def set_connected(self, is_connected: bool) -> None:
        self._read_clock()
        self.is_connected = is_connected

    async def catch_up(self) -> None:
        """Called before any change that depends on the time, which may come before the next `beat`."""
        self._read_clock()
        if abs(self._owed) > SWEEP_SECONDS:
            await self.beat()

    async def beat(self) -> None:
        """Give back what is owed, and save the time up to which that has been done."""
        async with self._database.transaction() as store:
            self._read_clock()
            owed, now = self._owed, self._clock()
            if owed:
                await downtime.postpone_games(store, owed)
                await self._postpone_seasons(store, owed, now)
            await store.save_setting(_ALIVE_AT, repr(now))
        self._owed -= owed

    def _read_clock(self) -> None:
        if self._read_at is None:
            return
        now = self._clock()
        passed, self._read_at = now - self._read_at, now
        has_jumped = passed < 0 or (passed > _LONGEST_SILENCE and self._is_sweeping())
        if has_jumped or not self.is_connected:
            self._owed += passed
