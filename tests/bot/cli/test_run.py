"""`redarrow run`, with a stand-in for the client, so that nothing reaches for Discord."""

import os

import aiohttp
import discord
import pytest

import bot.app
import bot.demo
from bot import settings
from bot.store.database import UnusableDatabase
from tests.bot.hosting.hosts import redarrow


class Client:
    application_id = 1234
    user = "Red Arrow#0001"

    def __init__(self):
        self.fault = self.database = self.token = None
        self.connected = self.closed = False

    def create(self, database, **options):
        self.database, self.options = database, options
        return self

    async def __aenter__(self):
        return self

    async def __aexit__(self, *error):
        self.closed = True

    async def login(self, token):
        self.token = token
        if self.fault:
            raise self.fault

    def is_ready(self):
        return False

    async def connect(self):
        self.connected = True


@pytest.fixture(autouse=True)
def client(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "REDARROW_DATABASE", "REDARROW_ENV_FILE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(settings, "user_data_path", lambda name, **_: tmp_path / "data" / name)
    monkeypatch.setattr(discord.utils, "setup_logging", lambda **_: None)
    monkeypatch.setattr(os, "umask", lambda mask: 0)
    client = Client()
    monkeypatch.setattr(bot.app, "create_bot", client.create)
    return client


def test_without_a_token_it_fails_and_points_to_the_demo(client):
    result = redarrow("run")
    assert result.exit_code == 1
    assert "DISCORD_TOKEN is not set" in result.stderr
    assert "redarrow demo" in result.stderr
    assert client.database is None


def test_it_logs_in_and_prints_the_invite_link(client, tmp_path):
    result = redarrow("run", DISCORD_TOKEN="a.b.c")
    assert result.exit_code == 0
    assert "client_id=1234&scope=bot+applications.commands&permissions=377957239808" in result.stdout
    assert (client.token, client.connected, client.closed) == ("a.b.c", True, True)
    assert client.database == tmp_path / "data" / "redarrow" / "redarrow.db"


def test_settings_come_from_the_environment_before_the_env_file(client, tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=from.file\r\nREDARROW_DATABASE=games.db\r\n", "utf-8-sig")
    redarrow("run")
    assert (client.token, str(client.database)) == ("from.file", "games.db")
    redarrow("run", "--database", "other.db", DISCORD_TOKEN="from.environment")
    assert (client.token, str(client.database)) == ("from.environment", "other.db")


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (discord.LoginFailure("Improper token has been passed."), "Discord did not accept DISCORD_TOKEN"),
        (aiohttp.ClientConnectionError("no route"), "Could not reach Discord"),
        (UnusableDatabase("Cannot use the database x.db: disk full."), "x.db: disk full"),
    ],
)
def test_a_failed_login_gets_a_plain_message_without_the_token(client, fault, message):
    client.fault = fault
    result = redarrow("run", DISCORD_TOKEN="very.secret.token")
    assert result.exit_code == 1
    assert message in result.stderr
    assert "very.secret" not in result.output
    assert client.closed


def test_a_garbled_token_is_never_sent(client):
    assert "has a space or a character" in redarrow("run", DISCORD_TOKEN="“a.b.c”").stderr
    assert client.token is None


def test_an_unreadable_env_file_is_named(tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=a.b.c", "utf-16")
    assert "Could not read .env" in redarrow("run").stderr


def test_start_is_run_with_a_token_and_the_demo_without(client, monkeypatch):
    async def host(port, browser, say):
        say(f"demo on {port}")

    monkeypatch.setattr(bot.demo, "host", host)
    assert redarrow("start", "--port", "8123").stdout == (
        "DISCORD_TOKEN is not set, so this is the demo.\ndemo on 8123\n"
    )
    assert not client.connected
    assert "demo" not in redarrow("start", DISCORD_TOKEN="a.b.c").stdout.splitlines()[0].split()
    assert client.connected
