"""Discord's errors: which will pass, and how long to wait before asking again."""

import aiohttp
import discord

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, MISSING_PERMISSIONS = 10003, 10008, 50013
ARCHIVED, HAS_A_THREAD, LOCKED = 50083, 160004, 160005
_DMS_TOO_FAST, _TOO_MANY_OLD_EDITS = 40003, 30046
_FIRST_WAIT, _LONGEST_WAIT, _LONGEST_WAIT_FOR_PEOPLE = 15, 600, 6 * 3600


def is_passing(error: Exception) -> bool:
    """Whether the same request may well succeed soon."""
    if isinstance(error, discord.HTTPException):
        is_busy = error.status in (401, 429) or error.status >= 500 or error.code == _DMS_TOO_FAST
        return is_busy and error.code != _TOO_MANY_OLD_EDITS
    return isinstance(error, OSError | aiohttp.ClientError | discord.RateLimited)


def wait_after(error: Exception, failures: int) -> int:
    """In seconds. Discord bans a bot that keeps making refused requests, so those wait longest."""
    is_refusal = isinstance(error, discord.HTTPException) and not is_passing(error)
    return min(_FIRST_WAIT << min(failures, 16), _LONGEST_WAIT_FOR_PEOPLE if is_refusal else _LONGEST_WAIT)
