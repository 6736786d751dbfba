"""Discord's errors: what kind each is, and so whether asking again can help."""

from enum import Enum, auto
from types import SimpleNamespace

import aiohttp
import discord

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, MISSING_PERMISSIONS = 10003, 10008, 50013
ARCHIVED, HAS_A_THREAD, LOCKED = 50083, 160004, 160005
UPLOADS_LIMITED = 400001
_DMS_TOO_FAST, _TOO_MANY_OLD_EDITS, _NOT_A_TEXT_CHANNEL = 40003, 30046, 50008


class FailureKind(Enum):
    PASSING = auto()
    """The same request may well succeed soon."""
    REFUSED = auto()
    """Someone has to give the bot a permission, or open their DMs."""
    CLOSED = auto()
    """The channel or thread is deleted or locked, or holds no messages."""
    MALFORMED = auto()
    """Discord will never take this message, though it may take another."""
    BUG = auto()
    """The fault is the bot's own."""

    @property
    def needs_a_person(self) -> bool:
        return self not in (FailureKind.PASSING, FailureKind.BUG)


def classify(error: Exception) -> FailureKind:
    if not isinstance(error, discord.HTTPException):
        is_network = isinstance(error, OSError | aiohttp.ClientError | discord.RateLimited)
        return FailureKind.PASSING if is_network else FailureKind.BUG
    if error.code in (_TOO_MANY_OLD_EDITS, UPLOADS_LIMITED):
        return FailureKind.REFUSED
    if error.status in (401, 429) or error.status >= 500 or error.code == _DMS_TOO_FAST:
        return FailureKind.PASSING
    if error.code in (UNKNOWN_CHANNEL, LOCKED, ARCHIVED, _NOT_A_TEXT_CHANNEL):
        return FailureKind.CLOSED
    return FailureKind.MALFORMED if error.status in (400, 413) else FailureKind.REFUSED


def is_transient(error: Exception) -> bool:
    return classify(error) is FailureKind.PASSING


def no_retry_of_old_edits() -> aiohttp.TraceConfig:
    """For the client's `http_trace`.

    Discord reports its cap on edits of old messages as a 429. discord.py would wait and try five times,
    and whatever was to be posted next would wait too.
    """

    async def give_up(
        _session: aiohttp.ClientSession, _context: SimpleNamespace, ended: aiohttp.TraceRequestEndParams
    ) -> None:
        response = ended.response
        if response.status == 429 and response.content_type == "application/json":
            body = await response.json()
            if body.get("code") == _TOO_MANY_OLD_EDITS:
                raise discord.HTTPException(response, body)

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(give_up)
    return trace
