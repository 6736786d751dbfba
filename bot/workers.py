"""The threads that compute, draw and parse, so that the event loop and the database never do.

Each kind of work has one thread of its own, so a brief job never queues behind a long one. More threads
would gain nothing, since Python runs one at a time, and each would slow the event loop down.
"""

import asyncio
import ctypes
import gc
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from functools import cache
from typing import Any, TypeVar
from weakref import WeakValueDictionary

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
