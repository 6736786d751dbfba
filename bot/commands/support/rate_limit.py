"""The limits on one person's commands and presses."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from math import ceil

import discord

from bot.commands.support.retry import send_with_retry
from rules import Refused

MOST_HEAVY_AT_ONCE = 2
_MINUTE = 60

_heavy_requests: Counter[int] = Counter()
"""How many each person has under way."""


@contextmanager
def heavy_request(user_id: int) -> Iterator[None]:
    """Raises Refused if the person already has their share of the workers' queues."""
    if _heavy_requests[user_id] >= MOST_HEAVY_AT_ONCE:
        raise Refused(
            f"I am still working on {MOST_HEAVY_AT_ONCE} requests of yours for pictures, odds, standings "
            "or files, which is the limit. Nothing changed. Try again when one has been answered."
        )
    _heavy_requests[user_id] += 1
    try:
        yield
    finally:
        _heavy_requests[user_id] -= 1
        if not _heavy_requests[user_id]:
            del _heavy_requests[user_id]


class RateLimiter:
    """The counts start again each minute, so nothing is kept for people who have stopped."""

    def __init__(self, per_minute: int | None) -> None:
        self._most = per_minute
        self._minute = 0.0
        self._counts: dict[int, int] = {}

    def check(self, user_id: int, now: float) -> None:
        """Count one, and raise Refused if it is one too many."""
        minute, second = divmod(now, _MINUTE)
        if minute != self._minute:
            self._minute, self._counts = minute, {}
        self._counts[user_id] = self._counts.get(user_id, 0) + 1
        if self._most is not None and self._counts[user_id] > self._most:
            raise Refused(
                f"That is more than {self._most} commands and presses in a minute, the limit. "
                f"Nothing changed. Try again in {ceil(_MINUTE - second)} s."
            )

    async def admits(self, interaction: discord.Interaction) -> bool:
        """Count a command or a press. If it is one too many, tell its sender so."""
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        try:
            self.check(interaction.user.id, discord.utils.utcnow().timestamp())
        except Refused as refusal:
            await send_with_retry(partial(interaction.response.send_message, refusal.reason, ephemeral=True))
            return False
        return True
