"""What `redarrow run` logs, and its settings. tests/wire has the running process."""

import logging
import sys

import aiohttp
import pytest

from bot.hosting.logs import RedactingFormatter
from tests.bot.hosting.hosts import redarrow

TOKEN = "very.secret.token"


def test_logs_hold_no_token_and_no_card():
    card, url = "mithril-coat-and-sting", "https://discord.com/api/v10/webhooks/12/aW50ZXJh-_.x/messages"
    try:
        try:
            {}[card]
        except KeyError as error:
            raise aiohttp.ClientError(f"Could not reach {url}") from error
    except aiohttp.ClientError:
        record = logging.LogRecord("bot", logging.ERROR, "", 0, "Sent %s", (TOKEN,), sys.exc_info())
    assert card in logging.Formatter().format(record)
    logged = RedactingFormatter(TOKEN).format(record)
    assert not any(secret in logged for secret in (TOKEN, card, "aW50"))
    assert all(clue in logged for clue in ("KeyError", "test_serve.py", "ClientError: Could not reach"))


@pytest.mark.parametrize("value", ["twelve", "-1", "1.5", "9" * 5000])
def test_a_bad_setting_is_named(value, monkeypatch):
    monkeypatch.setattr("bot.app.create_bot", None)
    monkeypatch.setattr("bot.hosting.logs.set_up", lambda token: None)
    monkeypatch.setattr("os.umask", lambda mask: 0)
    result = redarrow("run", "--database", "games.db", DISCORD_TOKEN=TOKEN, REDARROW_BACKUP_HOURS=value)
    assert "REDARROW_BACKUP_HOURS must be a whole number from 0 to 8760" in result.stderr
