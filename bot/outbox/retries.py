"""When a failed delivery is tried again."""

import logging
import sqlite3

import discord

from bot.leagues.store.records import Notice
from bot.messages.discord_errors import UNKNOWN_CHANNEL, FailureKind, classify, wait_after
from bot.store.records import OutboxMessage

log = logging.getLogger(__name__)

_MOST_TRIES = 40
"""About a week of refusals. The posts of an unfinished game are never given up."""


def put_off(row: OutboxMessage | Notice, error: Exception, now: float) -> bool:
    """Log the failure, and set the time of the next try. False if that try is not worth making."""
    failure = classify(error)
    what = f"A {row.kind} of game {row.table_id}" if isinstance(row, OutboxMessage) else "A league notice"
    if failure is FailureKind.BUG:
        log.error("%s was not delivered", what, exc_info=error)
    else:
        log.warning("%s was not delivered: %s", what, error)
    row.not_before = now + wait_after(failure, row.failures)
    row.failures += 1
    if failure is FailureKind.PASSING or isinstance(error, sqlite3.OperationalError):
        return True
    is_deleted = isinstance(error, discord.HTTPException) and error.code == UNKNOWN_CHANNEL
    return (
        failure in (FailureKind.REFUSED, FailureKind.CLOSED)
        and not is_deleted
        and row.failures <= _MOST_TRIES
    )
