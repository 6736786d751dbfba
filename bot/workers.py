"""The threads and processes that compute, draw and parse, so that the event loop and the database never do.

Each kind of work has one thread of its own, so a brief job never queues behind a long one. More threads
would gain nothing, since Python runs one at a time, and each would slow the event loop down. Work that
would keep a thread busy for long goes to a process of low priority instead.
"""

import asyncio
import ctypes
import gc
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from functools import cache
from threading import Event
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from bot.worker_process import WorkerFailed, WorkerProcess

T = TypeVar("T")

_SWITCH_SECONDS = 0.0002


def yield_promptly() -> None:
    """Have a busy thread give way soon. SQLite waits for it at every row, and Python's default is 5 ms."""
    sys.setswitchinterval(_SWITCH_SECONDS)


@cache
def freeze_what_is_loaded() -> None:
    """Garbage collection stops every thread, so exclude the modules and data that are never freed."""
    gc.collect()
    gc.freeze()


def return_free_memory() -> None:
    """glibc keeps what a thread has freed for that thread alone, which adds up after a huge job."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # Other C libraries have no such call.
            ctypes.CDLL(None).malloc_trim(0)


class BackgroundWorker:
    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, name)
        self._owners: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def run(self, work: Callable[..., T], *arguments: Any, owner: int | None = None) -> T:
        """One owner's jobs join the queue one at a time, so that others get their turn in between."""
        async with nullcontext() if owner is None else self._owners.setdefault(owner, asyncio.Lock()):
            return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)


class ProcessWorker:
    """Runs jobs in a process of low priority, which starts at the first job and again after a failure."""

    def __init__(self, name: str, seconds: float) -> None:
        self.seconds = seconds
        """The longest that a job may run. Its time in the queue does not count."""
        self._queue = BackgroundWorker(name)
        self._process: WorkerProcess | None = None
        self._running: Event | None = None

    async def run(self, work: Callable[..., T], *arguments: Any, owner: int | None = None) -> T:
        """The function, its arguments and its result are pickled, so pass a game's id and a saved state.

        Raises what the job raises, or WorkerFailed if the process dies or the job takes too long.
        """
        cancelled = Event()
        try:
            return await self._queue.run(self._call, work, arguments, cancelled, owner=owner)
        except asyncio.CancelledError:
            cancelled.set()
            if self._running is cancelled:
                self._kill()
            raise

    async def stop(self) -> None:
        """End the process, and wait until it is gone. Cancel the tasks that use it first."""
        if self._process:
            self._kill()
            await self._queue.run(self._close)

    def _call(self, work: Callable[..., T], arguments: tuple[Any, ...], cancelled: Event) -> T:
        if not (self._process and self._process.is_alive):
            self._close()
            self._process = WorkerProcess()
        self._running = cancelled
        try:
            if cancelled.is_set():
                raise WorkerFailed("The job was cancelled.")
            return self._process.call(work, arguments, self.seconds)
        finally:
            self._running = None
            if cancelled.is_set():  # It may have been killed just as the job ended.
                self._close()

    def _kill(self) -> None:
        if process := self._process:
            process.kill()

    def _close(self) -> None:
        if process := self._process:
            self._process = None
            process.close()


DRAWING = BackgroundWorker("drawing")
"""Every picture."""
BRIEF = BackgroundWorker("brief")
"""Fractions of a second: a panel's odds, the computer's move, standings, a ranking."""
SUGGESTING = BackgroundWorker("suggesting")
"""Trying out the suggestions for a typed move, which Discord will not wait for."""
LONG = BackgroundWorker("long")
"""A few seconds: /odds, a ladder's ratings, a game's files."""
FILES = BackgroundWorker("files")
"""Longer still: reading, checking and writing a ladder's files."""
IN_TRANSACTION = BackgroundWorker("in-transaction")
"""The only one that a transaction may wait for. Nothing else uses it, so it never has a queue."""

SEARCH = ProcessWorker("search", seconds=120)
"""The hard computer's moves."""
HEAVY = ProcessWorker("heavy", seconds=300)
"""Any other job that takes many seconds of CPU, and that can be given its input as plain data."""


async def stop_processes() -> None:
    await asyncio.gather(SEARCH.stop(), HEAVY.stop())
