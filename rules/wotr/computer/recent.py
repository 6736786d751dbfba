"""Keeps the last few results of some slow work, as the answers of one move mostly share a board."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    def __init__(self, size: int) -> None:
        self._slot: Callable[[Hashable], list[T]] = lru_cache(size)(lambda key: [])

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        """`key` must hold everything that the result depends on."""
        slot = self._slot(key)
        if not slot:
            slot.append(make())
        return slot[0]
