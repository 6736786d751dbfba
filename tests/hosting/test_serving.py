"""`redarrow run` as a real process, against a stand-in Discord with a gateway, on loopback."""

import asyncio
import json
import logging
import signal
import sys

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.bench.stand_in import BOT, StandIn
from bot.hosting.logs import Discreet
from bot.store import files
from tests.hosting.hosts import redarrow

TOKEN = "very.secret.token"
PROGRAM = """
import sys, discord, yarl, bot.cli, bot.hosting.health, bot.render
address = sys.argv.pop(1)
discord.http.Route.BASE = address
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(address)
bot.hosting.health.BEAT_SECONDS = 0.05
bot.render.warm = lambda game: None
bot.cli.app()
"""


class Discord:
    def __init__(self):
        self.stand_in, self.sockets, self.shards, self.paths, self.is_up = StandIn(), [], [], [], True
        self.is_over = asyncio.Event()
        app = web.Application()
        app.router.add_route("*", "/{path:.*}", self.handle)
        self.server = TestServer(app, host="127.0.0.1")

    @property
    def address(self):
        return f"http://127.0.0.1:{self.server.port}"

    async def handle(self, request):
        if not self.is_up:
            self.paths.append("reconnecting")
            await self.is_over.wait()  # The bot is left in the middle of reconnecting.
            raise web.HTTPServiceUnavailable
        if request.path == "/":
            return await self.gateway(request)
        self.paths.append(request.path)
        if request.path == "/gateway/bot":
            answer = {"url": self.address, "shards": 1, "session_start_limit": {"max_concurrency": 1}}
        else:
            answer = self.stand_in.answer(request.method, request.path, {})
        return web.Response(body=json.dumps(answer).encode(), headers={"Content-Type": "application/json"})

    async def gateway(self, request):
        self.sockets.append(socket := web.WebSocketResponse())
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for message in socket:
            if (said := message.json())["op"] == 2:
                self.shards.append(said["d"]["shard"])
                ready = {
                    "user": self.stand_in.answer("GET", "/users/@me", {}),
                    "application": {"id": str(BOT), "flags": 0},
                    "guilds": [],
                    "session_id": "1",
                    "resume_gateway_url": self.address,
                    "shard": said["d"]["shard"],
                }
                await socket.send_json({"op": 0, "t": "READY", "s": 1, "d": ready})
        return socket


async def start(discord, database):
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", PROGRAM, discord.address, "run", "--database", database),
        env={"DISCORD_TOKEN": TOKEN, "PYTHONUTF8": "1"},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )


async def until(condition):
    async with asyncio.timeout(120):
        while not condition():
            await asyncio.sleep(0.2)


async def test_it_serves_alone_backs_up_is_healthy_only_while_connected_and_stops_at_sigterm(tmp_path):
    def is_healthy():
        return redarrow("health", "--database", database).exit_code == 0

    database, discord = tmp_path / "new" / "games.db", Discord()
    async with discord.server:
        assert not is_healthy()
        process = await start(discord, database)
        try:
            await until(lambda: is_healthy() or process.returncode is not None)
            assert (discord.shards, f"/applications/{BOT}/commands" in discord.paths) == ([[0, 1]], True)
            assert database.stat().st_mode & 0o777 == 0o600
            with pytest.raises(files.UnusableDatabase, match="another process"), files.claimed(database):
                pass
            await until(lambda: list(database.parent.glob("backups/games-*-scheduled.db")))

            discord.is_up = False
            await discord.sockets[0].close(code=4000)
            await until(lambda: not is_healthy() and "reconnecting" in discord.paths)
            process.send_signal(signal.SIGTERM)
            printed = (await asyncio.wait_for(process.communicate(), 60))[0].decode()
        finally:
            discord.is_over.set()
            if process.returncode is None:
                process.kill()
    assert process.returncode == 0, printed
    assert f"https://discord.com/oauth2/authorize?client_id={BOT}" in printed
    assert TOKEN not in printed
    assert "Unclosed" not in printed
    assert not files.beside(database, "-wal").exists()
    with files.claimed(database):
        assert files.examine(database) == files.LATEST_VERSION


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
    logged = Discreet(TOKEN).format(record)
    assert not any(secret in logged for secret in (TOKEN, card, "aW50"))
    assert all(clue in logged for clue in ("KeyError", "test_serving.py", "ClientError: Could not reach"))


@pytest.mark.parametrize("value", ["twelve", "-1", "1.5", "9" * 5000])
def test_a_bad_setting_is_named(value, monkeypatch):
    monkeypatch.setattr("bot.app.create_bot", None)
    monkeypatch.setattr("bot.hosting.logs.set_up", lambda token: None)
    monkeypatch.setattr("os.umask", lambda mask: 0)
    result = redarrow("run", "--database", "games.db", DISCORD_TOKEN=TOKEN, REDARROW_BACKUP_HOURS=value)
    assert "REDARROW_BACKUP_HOURS must be a whole number from 0 to 8760" in result.stderr
