"""Dice and draws. Chance is passed in, so a state holds no future."""

import hmac
from collections.abc import Sequence
from typing import Protocol


class Chance(Protocol):
    def roll(self, count: int, /) -> Sequence[int]:
        """Throw `count` six-sided dice."""

    def pick(self, ids: Sequence[str], /) -> str:
        """One of `ids`, each entry as likely as any other."""


class Seeded:
    """Chance that anyone who has the key can recompute.

    Each try reads HMAC-SHA256(key, counter as 8 big-endian bytes) as a big-endian number, and adds one to the
    counter. A number in the uneven tail of the range is passed over, so there is no modulo bias.
    """

    def __init__(self, key: bytes, counter: int = 0) -> None:
        self._key = key
        self.counter = counter

    def roll(self, count: int, /) -> list[int]:
        return [self._below(6) + 1 for _ in range(count)]

    def pick(self, ids: Sequence[str], /) -> str:
        return ids[self._below(len(ids))]

    def _below(self, bound: int) -> int:
        even_part = 2**256 - 2**256 % bound
        while True:
            number = int.from_bytes(hmac.digest(self._key, self.counter.to_bytes(8), "sha256"))
            self.counter += 1
            if number < even_part:
                return number % bound
