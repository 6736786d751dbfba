"""Someone who types and presses in a game of their own, while others keep the bot busy."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from time import perf_counter
from typing import Self

from bot.bench.players import BACKGROUND, RandomPlayers
from bot.bench.samples import CROWDED
from bot.messages.controls import ControlId, ControlKind
from bot.settings import HostError

_BYSTANDER, _OPPONENT = 80, 81
_PAUSE = 0.05


@dataclass
class LongestWaits:
    """The longest, in seconds by the wall clock."""

    autocomplete: float = 0
    press: float = 0


@dataclass
class BystandingUser:
    players: RandomPlayers
    table_id: int

    @classmethod
    async def seated(cls, players: RandomPlayers) -> Self:
        bystander = cls(players, await players.begin(_BYSTANDER, _OPPONENT, position=CROWDED, side="shadow"))
        await bystander._type_a_move()  # The first time fills the rules' caches.
        return bystander

    async def _type_a_move(self) -> None:
        if not await self.players.discord.suggestions(_BYSTANDER, "move", "from"):
            raise HostError("The bystander was suggested nothing, so their wait would mean nothing.")

    async def _type_a_name(self) -> None:
        await self.players.discord.suggestions(_BYSTANDER, "profile", "player", "9")

    async def _press_play(self) -> None:
        """Unlike autocomplete, this needs the lock that a move needs."""
        await self.players.discord.press(_BYSTANDER, ControlId(ControlKind.PLAY, self.table_id).id)

    @asynccontextmanager
    async def waiting(self) -> AsyncIterator[LongestWaits]:
        """The waits are known once the block, and all the work that it left the bot, is done."""
        waits, is_over = LongestWaits(), False

        async def longest(*requests: Callable[[], Awaitable[None]]) -> float:
            wait, due = 0.0, start
            while not (is_over and wait):
                for request in requests:
                    # From when it was due, so that a stalled event loop counts as well.
                    await asyncio.sleep(due - perf_counter())
                    await request()
                    wait, due = max(wait, perf_counter() - due), perf_counter() + _PAUSE
            return wait

        start = perf_counter()
        typing = asyncio.create_task(longest(self._type_a_move, self._type_a_name), name=BACKGROUND)
        pressing = asyncio.create_task(longest(self._press_play), name=BACKGROUND)
        try:
            yield waits
            await self.players.settle()
        finally:
            is_over = True
            waits.autocomplete, waits.press = await asyncio.gather(typing, pressing)
