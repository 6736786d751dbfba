"""Chance in a live game, which anyone can recompute once the secret is published (docs/bot.md)."""

import hashlib
import hmac
import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from bot.play.hall import Visit
from bot.store.records import Draw, Epoch
from rules import Seeded


def new_secret() -> bytes:
    return secrets.token_bytes(32)


def commitment(epoch: Epoch) -> str:
    """Published before anyone accepts, so the secret cannot be chosen to suit the acceptances."""
    return hashlib.sha256(epoch.secret).hexdigest()


def key(epoch: Epoch) -> bytes:
    return hmac.digest(epoch.secret, ",".join(epoch.acceptances).encode(), "sha256")


class LoggedChance:
    def __init__(self, epoch: Epoch, move: int) -> None:
        self._epoch, self._move = epoch, move
        self._seeded = Seeded(key(epoch), epoch.counter)
        self.draws: list[Draw] = []

    def roll(self, count: int, /) -> list[int]:
        dice = self._seeded.roll(count)
        if dice:
            self._log((), dice)
        return dice

    def pick(self, ids: Sequence[str], /) -> str:
        picked = self._seeded.pick(ids)
        self._log(ids, [picked])
        return picked

    def _log(self, among: Sequence[str], drawn: Sequence[int | str]) -> None:
        epoch = self._epoch
        self.draws.append(
            Draw(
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
async def live_chance(visit: Visit) -> AsyncIterator[LoggedChance]:
    """Chance for the table's next move. Its draws and the counter are saved on leaving."""
    table = visit.table
    epoch = (await visit.store.epochs(table.id))[-1]
    epoch.acceptances = epoch.acceptances or tuple(player.acceptance for player in table.players)
    chance = LoggedChance(epoch, table.move + 1)
    yield chance
    if chance.draws:
        await visit.store.add_draws(epoch, chance.draws)
