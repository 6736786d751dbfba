"""Sending or editing one message, as fully as Discord will let the bot."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any, TypeVar

import discord

from bot.messages import emoji, text
from bot.messages.controls import UnsentMessage
from bot.messages.discord_errors import MISSING_PERMISSIONS, UPLOADS_LIMITED, is_transient

T = TypeVar("T")

_WHY_NO_FILES = {
    MISSING_PERMISSIONS: "I need Attach Files and Embed Links here.",
    UPLOADS_LIMITED: "Discord is limiting uploads in this server, so pictures and files are left out.",
}


async def with_or_without_files(
    send: Callable[[UnsentMessage], Awaitable[T]], message: UnsentMessage, advice: str = ""
) -> T:
    """Where files are refused the words still go out, with the reason and `advice` in small print."""
    try:
        return await _with_or_without_emoji(send, message)
    except discord.HTTPException as error:
        if error.code not in _WHY_NO_FILES or not (message.attachments or message.embeds):
            raise
        why = text.small(f"{_WHY_NO_FILES[error.code]} {advice}".strip())
    content = text.clip(f"{message.content}\n{why}".strip(), text.MESSAGE_LIMIT)
    worded = [embed.copy().set_image(url=None) for embed in message.embeds if embed.description]
    if worded and message.attachments:
        try:
            return await send(replace(message, content=content, embeds=worded, attachments=[]))
        except discord.HTTPException as error:
            if error.code != MISSING_PERMISSIONS:
                raise
    content = text.clip("\n".join([content, *(str(e.description) for e in worded)]), text.MESSAGE_LIMIT)
    return await send(replace(message, content=content, embeds=[], attachments=[]))


async def _with_or_without_emoji(send: Callable[[UnsentMessage], Awaitable[T]], message: UnsentMessage) -> T:
    """Discord refuses a control whose emoji has been deleted, which must not cost anyone their go."""
    try:
        return await send(message)
    except discord.HTTPException as error:
        if not emoji.take_off_if_refused(error, [item for row in message.rows for item in row]):
            raise
    return await send(message)


async def post(
    client: discord.Client,
    channel_id: int,
    message: UnsentMessage,
    key: str,
    *,
    role: int | None = None,
    advice: str = "",
) -> int:
    """Returns the new message's id. `key` is the same at each try, and `role` may be pinged."""

    async def send(version: UnsentMessage) -> int:
        parts = version.to_send()
        if role:
            parts["allowed_mentions"].roles = [discord.Object(role)]
        # Discord drops a repeat of a nonce, which covers a crash between sending and saving.
        nonce = f"{key}.{channel_id % 10**8}"
        return (await client.get_partial_messageable(channel_id).send(**parts, nonce=nonce)).id

    return await with_or_without_files(send, message, advice)


async def edit(client: discord.Client, channel_id: int, message_id: int, **changes: Any) -> bool:
    """False if Discord does not allow it. An old message's controls are checked when pressed in any case."""
    try:
        await client.get_partial_messageable(channel_id).get_partial_message(message_id).edit(**changes)
    except discord.HTTPException as error:
        if is_transient(error):
            raise
        return False
    return True


async def rewrite(
    client: discord.Client, channel_id: int, message_id: int, message: UnsentMessage, advice: str
) -> bool:
    """Put a message in another's place. False if Discord does not allow it.

    A message that is only text leaves the other's pictures and buttons as they are.
    """
    old = client.get_partial_messageable(channel_id).get_partial_message(message_id)

    async def send(version: UnsentMessage) -> None:
        await (old.edit(**version.to_edit()) if version.rows else old.edit(content=version.content))

    try:
        await with_or_without_files(send, message, advice)
    except discord.HTTPException as error:
        if is_transient(error):
            raise
        return False
    return True


async def is_newest(client: discord.Client, channel_id: int, message_id: int) -> bool:
    """Whether nothing has been posted below the message. False if Discord does not say."""
    try:
        last_id = (await client.http.get_channel(channel_id)).get("last_message_id")
        if last_id and str(last_id) != str(message_id):
            # That id may be of a message that nobody can read, such as one that was deleted.
            last_id = next((message["id"] for message in await client.http.logs_from(channel_id, 1)), None)
    except discord.HTTPException:
        return False
    return str(last_id) == str(message_id)
