"""Discord tells the bot someone's nickname only with a command or a press, so it is checked at each."""

import logging
from typing import Protocol, cast

import discord

from bot.leagues.name_changes import NameChangeService
from bot.play.lobby import Person

log = logging.getLogger(__name__)


class _Client(Protocol):
    people: NameChangeService


def people_of(interaction: discord.Interaction) -> NameChangeService:
    return cast(_Client, interaction.client).people


async def follow_nicknames(interaction: discord.Interaction, *others: discord.Member) -> None:
    """Of the sender, and of anyone whom an option names. A DM shows no nickname, so it changes none."""
    for user in (interaction.user, *(value for _, value in interaction.namespace), *others):
        if isinstance(user, discord.Member) and not user.bot and interaction.guild_id:
            try:
                await people_of(interaction).follow(
                    interaction.guild_id, Person(user.id, user.display_name, user.name)
                )
            except Exception:
                log.exception("A nickname could not be followed")  # An old name must not cost a move.
