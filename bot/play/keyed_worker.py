"""Background work that is started by a call and ends when it is done, so that nothing polls."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

from bot.store.database import in_background

log = logging.getLogger(__name__)

K = TypeVar("K", bound=Hashable)


class KeyedWorker(Generic[K]):
    """One task at most for each key. A call that comes while the work runs makes it run once more."""

    def __init__(self, name: str, work: Callable[[K], Awaitable[bool | None]]) -> None:
        """`work` returns True if there is more to do."""
        self._name, self._work = name, work
        self._tasks: dict[K, asyncio.Task[None]] = {}
        self._called: set[K] = set()

    def call(self, key: K) -> None:
        self._called.add(key)
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(self._run(key))

    def is_called(self, key: K) -> bool:
        """Whether a call is still waiting for its run."""
        return key in self._called

    async def finishes(self, key: K, seconds: float) -> bool:
        """Wait at most so long for the key's work to be done."""
        if task := self._tasks.get(key):
            await asyncio.wait([task], timeout=seconds)
        return task is None or task.done()

    async def stop(self) -> None:
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _run(self, key: K) -> None:
        in_background.set(True)
        try:
            while key in self._called:
                self._called.remove(key)
                if await self._work(key):
                    self._called.add(key)
        except Exception:
            log.exception("%s stopped", self._name)
        finally:
            del self._tasks[key]
