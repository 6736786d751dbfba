"""Keeps what is slow to work out from a server's results."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

from bot import workers

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

_MOST_KEPT = 64
_BRIEF_GAMES = 5000


def worker_for(games: int) -> workers.BackgroundWorker:
    """Choose a worker thread by size, so that a small server's ladder does not wait for a huge one's."""
    return workers.BRIEF if games <= _BRIEF_GAMES else workers.LONG


class Cache(Generic[K, V]):
    """The least recently used values are dropped once their sizes add up to more than `capacity`."""

    def __init__(self, capacity: int, size: Callable[[V], int]) -> None:
        self._capacity, self._size = capacity, size
        self._kept: dict[K, tuple[V, int]] = {}
        self._locks: WeakValueDictionary[K, asyncio.Lock] = WeakValueDictionary()

    async def get(self, key: K, refreshed: Callable[[V | None], Awaitable[V]]) -> V:
        """`refreshed` is passed the cached value. Callers take turns, so only the first recomputes it."""
        async with self._locks.setdefault(key, asyncio.Lock()):
            value = await refreshed(self.peek(key))
            self._kept.pop(key, None)
            while self._kept and not self._has_room_for(value):
                del self._kept[next(iter(self._kept))]
            self._kept[key] = value, self._size(value)
            return value

    def peek(self, key: K) -> V | None:
        """The kept value, which may be out of date."""
        if kept := self._kept.pop(key, None):
            self._kept[key] = kept
        return kept[0] if kept else None

    def drop_larger_than(self, size: int) -> None:
        self._kept = {key: kept for key, kept in self._kept.items() if kept[1] <= size}

    def _has_room_for(self, value: V) -> bool:
        used = sum(size for _, size in self._kept.values())
        return len(self._kept) < _MOST_KEPT and used + self._size(value) <= self._capacity
