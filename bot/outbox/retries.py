"""When a failed delivery is tried again."""

import logging
import sqlite3

import discord

from bot.leagues.store.records import LeagueNotice
from bot.messages.discord_errors import UNKNOWN_CHANNEL, FailureKind, classify
from bot.store.records import OutboxMessage

log = logging.getLogger(__name__)

_FIRST_WAIT, _LONGEST_WAIT, _LONGEST_WAIT_FOR_PEOPLE = 15, 600, 6 * 3600
_MOST_TRIES = 40
"""About a week of refusals. The posts of an unfinished game are never given up."""


def _wait_after(failure: FailureKind, failures: int) -> int:
    """In seconds. Discord bans a bot that keeps making refused requests, so those wait longest."""
    longest = _LONGEST_WAIT_FOR_PEOPLE if failure.needs_a_person else _LONGEST_WAIT
    return min(_FIRST_WAIT << min(failures, 16), longest)


def put_off(row: OutboxMessage | LeagueNotice, error: Exception, now: float) -> bool:
    """Log the failure, and set the time of the next try. False if that try is not worth making."""
    failure = classify(error)
    what = f"A {row.kind} of game {row.table_id}" if isinstance(row, OutboxMessage) else "A league notice"
    if failure is FailureKind.BUG:
        log.error("%s was not delivered", what, exc_info=error)
    else:
        log.warning("%s was not delivered: %s", what, error)
    row.not_before = now + _wait_after(failure, row.failures)
    row.failures += 1
    if failure is FailureKind.PASSING or isinstance(error, sqlite3.OperationalError):
        return True
    is_deleted = isinstance(error, discord.HTTPException) and error.code == UNKNOWN_CHANNEL
    return (
        failure in (FailureKind.REFUSED, FailureKind.CLOSED)
        and not is_deleted
        and row.failures <= _MOST_TRIES
    )
