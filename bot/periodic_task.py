"""Background work that is done again and again, whatever happens to the machine's date."""

import asyncio
from collections.abc import Callable, Coroutine
from datetime import datetime
from typing import Any

from discord.ext import tasks
from discord.utils import MISSING

Work = Callable[[], Coroutine[Any, Any, None]]


class PeriodicTask(tasks.Loop[Work]):
    """A loop that pauses by the event loop's clock.

    discord.py's own goes by the date, so it races after a jump forward and stalls after a step back. This is
    still a `tasks.Loop` because that is the only timer that SimCord, and so the demo, does not wait for.
    """

    def __init__(self, seconds: float, work: Work) -> None:
        super().__init__(
            work, seconds=seconds, minutes=0, hours=0, time=MISSING, count=None, reconnect=True, name=None
        )
        self._pause = seconds
        self.has_run = asyncio.Event()
        """Set once the work has been done for the first time."""

    def _try_sleep_until(self, dt: datetime) -> asyncio.Future[Any]:
        self.has_run.set()
        loop = asyncio.get_running_loop()
        self._handle = sleep = tasks.SleepHandle(dt, loop=loop)
        sleep.handle.cancel()
        sleep.handle = loop.call_later(self._pause, sleep._wrapped_set_result, sleep.future)
        return sleep.wait()
