"""A game's thread has its players' names in its title, which follows their nicknames."""

import logging

import discord

from bot.messages import text
from bot.play.service import TableService

log = logging.getLogger(__name__)


async def retitle(client: discord.Client, table_service: TableService, guild_id: int, user_id: int) -> None:
    """In a person's unfinished games. Nothing should wait for it, since Discord limits renaming."""
    for table in await table_service.tables_of(user_id):
        thread = client.get_channel(table.thread_id or 0)
        if table.guild_id != guild_id or not isinstance(thread, discord.Thread):
            continue
        title = text.clip(text.title(table), 100)
        # A title that does not give the game's number is someone's own choice.
        if thread.name != title and f", game {table.id}: " in thread.name:
            try:
                await thread.edit(name=title)
            except discord.HTTPException as error:
                log.warning("The thread of game %d could not be renamed: %s", table.id, error)
