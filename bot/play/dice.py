"""Chance in a live game, which anyone can recompute once the secret is published (docs/bot.md)."""

import hashlib
import hmac
import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from random import Random

from bot.play.service import TableTransaction
from bot.store.records import DiceEpoch, StoredDraw
from rules import Seeded


def new_secret() -> bytes:
    return secrets.token_bytes(32)


def commitment(secret: bytes) -> str:
    """Published before anyone accepts, so the secret cannot be chosen to suit the acceptances."""
    return hashlib.sha256(secret).hexdigest()


def key(secret: bytes, acceptances: Sequence[str]) -> bytes:
    return hmac.digest(secret, ",".join(acceptances).encode(), "sha256")


async def computer_rng(txn: TableTransaction, purpose: str) -> Random:
    """The computer's random numbers. They are fixed until the next move, and reveal nothing of the dice."""
    epoch = (await txn.store.epochs(txn.table.id))[-1]
    return Random(hmac.digest(epoch.secret, f"{purpose} at move {txn.table.move}".encode(), "sha256"))


class LoggedChance:
    def __init__(self, epoch: DiceEpoch, move: int) -> None:
        self._epoch, self._move = epoch, move
        self._seeded = Seeded(key(epoch.secret, epoch.acceptances), epoch.counter)
        self.draws: list[StoredDraw] = []

    def roll(self, count: int, /) -> list[int]:
        dice = self._seeded.roll(count)
        if dice:
            self._log((), dice)
        return dice

    def pick(self, ids: Sequence[str], /) -> str:
        picked = self._seeded.pick(ids)
        self._log(ids, [picked])
        return picked

    def forget(self, kept: int) -> None:
        """Take back every draw after the first `kept`. Nobody may have seen them."""
        if unseen := self.draws[kept:]:
            self._epoch.counter = self._seeded.counter = unseen[0].counter
            del self.draws[kept:]

    def _log(self, among: Sequence[str], drawn: Sequence[int | str]) -> None:
        epoch = self._epoch
        self.draws.append(
            StoredDraw(
                table_id=epoch.table_id,
                epoch=epoch.number,
                counter=epoch.counter,
                move=self._move,
                among=tuple(among),
                drawn=tuple(drawn),
            )
        )
        epoch.counter = self._seeded.counter


@asynccontextmanager
async def live_chance(txn: TableTransaction, *, lots: bool = False) -> AsyncIterator[LoggedChance]:
    """For the table's next move, or for lots before its first. Draws and counter are saved on leaving."""
    table = txn.table
    epoch = (await txn.store.epochs(table.id))[-1]
    epoch.acceptances = epoch.acceptances or tuple(player.acceptance for player in table.players)
    chance = LoggedChance(epoch, 0 if lots else table.move + 1)
    yield chance
    if chance.draws or not table.move:
        await txn.store.add_draws(epoch, chance.draws)
