"""Making a game's thread, and another when that one is lost."""

from typing import Final

import discord

from bot.messages import text
from bot.messages.controls import UnsentMessage
from bot.messages.discord_errors import HAS_A_THREAD, UNKNOWN_MESSAGE, is_transient
from bot.play.service import TableService
from bot.store.records import Table

A_WEEK_IN_MINUTES: Final = 10080
_PUBLIC_THREAD: Final = 11


async def open_thread(client: discord.Client, table_service: TableService, table: Table) -> int:
    """Where there can be no thread, the game stays in its channel."""
    thread_id = await _start(client, table, table.invitation_id) or table.channel_id
    await _save(table_service, table, thread_id)
    return thread_id


async def replace_thread(
    client: discord.Client, table_service: TableService, table: Table, lost_id: int
) -> int | None:
    """Returns where the game carries on. If nowhere, it keeps its old thread, which may yet be unlocked."""
    everyone = [player.user_id for player in table.players if player.user_id and player.is_present]
    notice = UnsentMessage(
        f"{text.versus(table)}: game {table.id} lost its thread, and carries on here.", pings=everyone
    )
    channel = client.get_channel(table.channel_id)
    if isinstance(channel, discord.ForumChannel):
        # A forum holds only posts, and each begins with a message.
        started = await channel.create_thread(
            name=_name(table), auto_archive_duration=A_WEEK_IN_MINUTES, **notice.to_send()
        )
        await _save(table_service, table, started.thread.id)
        return started.thread.id
    if lost_id == table.channel_id:
        return None
    if thread_id := await _start(client, table, None):
        await _save(table_service, table, thread_id)
    await client.get_partial_messageable(thread_id or table.channel_id).send(**notice.to_send())
    if thread_id is None:
        await _save(table_service, table, table.channel_id)
    return thread_id or table.channel_id


def _name(table: Table) -> str:
    return text.clip(text.title(table), 100)


async def _start(client: discord.Client, table: Table, message_id: int | None) -> int | None:
    try:
        if message_id:
            thread = await client.http.start_thread_with_message(
                table.channel_id, message_id, name=_name(table), auto_archive_duration=A_WEEK_IN_MINUTES
            )
        else:
            thread = await client.http.start_thread_without_message(
                table.channel_id,
                name=_name(table),
                auto_archive_duration=A_WEEK_IN_MINUTES,
                type=_PUBLIC_THREAD,
            )
    except discord.HTTPException as error:
        if is_transient(error):
            raise
        if error.code == UNKNOWN_MESSAGE and message_id:
            return await _start(client, table, None)
        # A thread that starts from a message has that message's id.
        return message_id if error.code == HAS_A_THREAD else None
    return int(thread["id"])


async def _save(table_service: TableService, table: Table, thread_id: int) -> None:
    """Unless a player has moved the game meanwhile."""
    async with table_service.transaction(table.id) as txn:
        if (txn.table.channel_id, txn.table.thread_id) == (table.channel_id, table.thread_id):
            txn.table.thread_id, txn.table.last_post_id = thread_id, None
    table.thread_id = thread_id
