"""Which channel a call for a referee can be posted in, and which roles would notice it there."""

from collections.abc import Sequence

import discord

from bot.leagues.referee_calls import PingTargets
from bot.leagues.store.records import ServerSettings


def find_ping_targets(
    client: discord.Client, server: ServerSettings, channel_ids: Sequence[int]
) -> PingTargets:
    guild = client.get_guild(server.guild_id)
    channel = _open_channel(guild, channel_ids) if guild else None
    if guild is None or channel is None:
        # Nothing is known to work, so the outbox keeps trying the place where the player called.
        named = [id for id in (server.referee_role, server.organiser_role) if id]
        return PingTargets(channel_ids[-1], named, named, guild.owner_id if guild else None, "")
    roles, troubles = [], []
    for whose, role_id in (("referees", server.referee_role), ("organisers", server.organiser_role)):
        if role_id is None:
            continue
        role = guild.get_role(role_id)
        if role is None:
            troubles.append(f"The {whose}’ role has been deleted. Name another with /league roles.")
        elif trouble := mention_trouble(role, channel.permissions_for(guild.me)):
            troubles.append(trouble)
        else:
            roles.append(role)
    unsure = [role.id for role in roles if not channel.permissions_for(role).view_channel]
    return PingTargets(channel.id, [role.id for role in roles], unsure, guild.owner_id, " ".join(troubles))


def mention_trouble(role: discord.Role, bot_may: discord.Permissions) -> str:
    """Empty if the bot's mention of the role notifies its members."""
    if role.mentionable or bot_may.mention_everyone:
        return ""
    return (
        f"I cannot mention the role “{role.name}”, so a dispute goes to the next in line. "
        "In the role’s settings, allow anyone to mention it."
    )


def _open_channel(
    guild: discord.Guild, wanted: Sequence[int]
) -> discord.abc.GuildChannel | discord.Thread | None:
    """The first of these in which the bot can post or, failing them, any in the server."""
    for channel in (*map(guild.get_channel_or_thread, wanted), guild.system_channel, *guild.text_channels):
        if isinstance(channel, discord.Thread):
            if channel.parent and channel.permissions_for(guild.me).send_messages_in_threads:
                return channel
        elif isinstance(channel, discord.abc.Messageable) and channel.permissions_for(guild.me).send_messages:
            return channel
    return None
