"""Who can see a channel. The bot keeps no list of members, so Discord is asked each time."""

import discord

from bot.store.records import Table

_UNKNOWN_MEMBER, _UNKNOWN_USER = 10007, 10013


async def guild_of(client: discord.Client, guild_id: int) -> discord.Guild:
    cached = client.get_guild(guild_id)
    return cached if cached and not cached.unavailable else await client.fetch_guild(guild_id)


async def member_of(guild: discord.Guild, user_id: int) -> discord.Member | None:
    """None for someone who has left the server."""
    try:
        return await guild.fetch_member(user_id)
    except discord.NotFound as error:
        if error.code in (_UNKNOWN_MEMBER, _UNKNOWN_USER):
            return None
        raise


async def can_watch(client: discord.Client, table: Table, user_id: int) -> bool:
    """False too if the server or the game's channel is gone, or is hidden from the bot."""
    try:
        member = await member_of(await guild_of(client, table.guild_id), user_id)
        return member is not None and await can_read(member, table.channel_id)
    except (discord.NotFound, discord.Forbidden):
        return False


async def can_read(member: discord.Member, channel_id: int) -> bool:
    """Whether they would find a post that was made there while they were away."""
    guild = member.guild
    channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
    thread = channel if isinstance(channel, discord.Thread) else None
    if thread:
        channel = thread.parent or await guild.fetch_channel(thread.parent_id)
    rights = channel.permissions_for(member)
    if not (rights.view_channel and rights.read_message_history):
        return False
    if thread and thread.is_private() and not rights.manage_threads:
        try:
            await thread.fetch_member(member.id)
        except discord.NotFound:
            return False
    return True
