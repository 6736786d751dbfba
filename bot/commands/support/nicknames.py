"""Discord tells the bot someone's nickname only with a command or a press, so it is checked at each."""

import logging
from typing import Protocol, cast

import discord

from bot.play.lobby import DiscordPerson

log = logging.getLogger(__name__)


class _NameChangeService(Protocol):
    async def follow(self, guild_id: int, person: DiscordPerson) -> None: ...


class _ClientWithNameChanges(Protocol):
    name_changes: _NameChangeService


async def follow_nicknames(interaction: discord.Interaction, *others: discord.Member) -> None:
    """Of the sender, and of anyone whom an option names. A DM shows no nickname, so it changes none."""
    name_changes = cast(_ClientWithNameChanges, interaction.client).name_changes
    for user in (interaction.user, *(value for _, value in interaction.namespace), *others):
        if isinstance(user, discord.Member) and not user.bot and interaction.guild_id:
            try:
                await name_changes.follow(
                    interaction.guild_id, DiscordPerson(user.id, user.display_name, user.name)
                )
            except Exception:
                log.exception("A nickname could not be followed")  # An old name must not cost a move.
