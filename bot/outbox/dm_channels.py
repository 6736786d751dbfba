"""People's DM channels, which are opened once and remembered."""

import discord

from bot.store import Database


async def dm_channel(client: discord.Client, database: Database, user_id: int) -> int:
    async with database.transaction() as store:
        channel_id = await store.dm_channel(user_id)
    if channel_id is None:
        channel_id = (await client.create_dm(discord.Object(user_id))).id
        async with database.transaction() as store:
            await store.save_dm_channel(user_id, channel_id)
    return channel_id
