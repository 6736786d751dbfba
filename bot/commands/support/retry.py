"""Replies to an interaction over a connection that may lose the request, or Discord's answer to it."""

from collections.abc import Awaitable, Callable

import aiohttp
import discord

_ALREADY_ACKNOWLEDGED = 40060


async def send_with_retry(request: Callable[[], Awaitable[object]]) -> None:
    """For an acknowledgement or an edit, which do no harm if made twice."""
    try:
        try:
            await request()
        except (OSError, aiohttp.ClientError):  # discord.py has already tried again after a 5xx.
            await request()
    except discord.HTTPException as error:
        # The first try arrived, and only its answer was lost.
        if error.code != _ALREADY_ACKNOWLEDGED:
            raise
