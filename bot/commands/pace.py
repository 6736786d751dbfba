"""The limit on one person's commands and presses."""

from math import ceil

import discord

from rules import Refused

_MINUTE = 60


class Pace:
    """Counts by the clock's minute, so that it holds nothing for anyone who has gone quiet."""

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
            await interaction.response.send_message(refusal.reason, ephemeral=True)
            return False
        return True
