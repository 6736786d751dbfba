"""Logs that a host can read, and send with a bug report, while playing on the same bot."""

import logging
import re
import sqlite3
import traceback
from typing import Any

import aiohttp
import discord

from bot.store import UnusableDatabase

_OUTSIDE_THE_GAME = (OSError, sqlite3.Error, UnusableDatabase, discord.HTTPException, aiohttp.ClientError)
_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.-]+")


class RedactingFormatter(logging.Formatter):
    """Leaves out tokens, and the message of any exception that might name a card in someone's hand."""

    def __init__(self, token: str) -> None:
        super().__init__("{asctime} {levelname:<7} {name}: {message}", "%Y-%m-%d %H:%M:%S", "{")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        # Another handler may have left its own wording of the exception on the record.
        copy = logging.makeLogRecord(vars(record) | {"exc_text": None})
        return _INTERACTION_TOKEN.sub(r"\1[token]", super().format(copy).replace(self._token, "[token]"))

    def formatException(self, ei: Any) -> str:
        chain: list[BaseException] = []
        error = ei[1]
        while error is not None and error not in chain:
            chain.append(error)
            error = error.__cause__ or error.__context__
        return "\nwhich led to:\n".join(map(_redacted, reversed(chain)))


def _redacted(error: BaseException) -> str:
    message = error if isinstance(error, _OUTSIDE_THE_GAME) else "[withheld: it may hold a game's secrets]"
    return f"{''.join(traceback.format_tb(error.__traceback__))}{type(error).__name__}: {message}"


def set_up(token: str) -> None:
    discord.utils.setup_logging(handler=logging.StreamHandler(), formatter=RedactingFormatter(token))
