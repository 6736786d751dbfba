"""Runs the bot on the real Discord."""

import asyncio
import signal
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import aiohttp
import discord

from bot import app, gateway, settings
from bot.hosting import health
from bot.hosting.backups import BackupFolder
from bot.messages.discord_errors import is_transient
from bot.settings import HostError
from bot.store import database_file

PORTAL = "https://discord.com/developers/applications"
_BAD_TOKEN = (
    f"Open your application at {PORTAL}, press Reset Token on its Bot page, "
    "and set DISCORD_TOKEN to the new one. It is not the client secret or the public key."
)
_UNREACHABLE = (aiohttp.ClientError, ConnectionError, TimeoutError)
_TOKEN_REFUSED = f"Discord did not accept DISCORD_TOKEN.\n{_BAD_TOKEN}"


def checked_token() -> str:
    token = settings.token()
    if not token:
        raise HostError(
            f"DISCORD_TOKEN is not set, in the environment or in {settings.env_file().absolute()}.\n"
            f"Get a token from the Bot page of an application at {PORTAL}, "
            "or try `redarrow demo`, which needs none."
        )
    if not (token.isascii() and token.isprintable()) or " " in token:
        raise HostError(f"DISCORD_TOKEN has a space or a character that no token has.\n{_BAD_TOKEN}")
    return token


async def serve(token: str, database: Path, say: Callable[[str], None]) -> None:
    backups = BackupFolder(database, settings.backup_folder(database))
    interval = settings.backup_interval()
    kept = settings.backups_kept()
    presses_a_minute, emoji = settings.presses_a_minute(), settings.emoji()
    with database_file.exclusive_lock(database):
        if (
            database.exists()
            and 0 < (version := database_file.examine(database)) < database_file.LATEST_VERSION
        ):
            saved = backups.make(f"version-{version}", datetime.now(UTC), keep=1)
            say(f"This release upgrades the database, so it was first backed up to {saved}")
        with _plain_errors():
            async with _logged_in(token, database, presses_a_minute, emoji) as client:
                assert client.application_id
                permissions = discord.Permissions(app.PERMISSIONS)
                invite = discord.utils.oauth_url(client.application_id, permissions=permissions)
                say(f"Logged in as {client.user}, with commands synced. Games are saved in {database}")
                say(f"Invite the bot to a server with this link, then type /check there:\n{invite}")
                tasks = [asyncio.create_task(health.keep_heartbeat(database, lambda: _has_gateway(client)))]
                if interval:
                    tasks.append(asyncio.create_task(backups.on_schedule(interval, kept)))
                try:
                    await client.connect()
                finally:
                    for task in tasks:
                        task.cancel()
                    await asyncio.wait(tasks)


@asynccontextmanager
async def _logged_in(
    token: str, database: Path, presses_a_minute: int, emoji: bool
) -> AsyncIterator[app.RedArrow]:
    """Waits out an outage. Each try has a client of its own, since one cannot log in twice."""
    pauses = gateway.Backoff()
    while True:
        async with app.create_bot(
            database, per_minute=presses_a_minute, shard_count=None, emoji=emoji
        ) as client:
            try:
                await client.login(token)
            except discord.HTTPException as error:
                if not is_transient(error):
                    raise
                outage: Exception = error
            except _UNREACHABLE as error:
                # A bot that has never reached Discord has no games to serve, and may be behind a firewall.
                if not database.exists():
                    raise
                outage = error
            else:
                yield client
                return
        await gateway.wait_out("The bot", outage, pauses)


def _has_gateway(client: discord.AutoShardedClient) -> bool:
    # A client stays "ready" after losing its connection, so each shard is asked too.
    return client.is_ready() and not any(shard.is_closed() for shard in client.shards.values())


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure as error:
        raise HostError(_TOKEN_REFUSED) from error
    except discord.ConnectionClosed as error:
        raise HostError(_why_closed(error.code)) from error
    except discord.HTTPException as error:
        raise HostError(f"Discord refused to start the bot: {error}") from error
    except _UNREACHABLE as error:
        raise HostError(f"Could not reach Discord. Check this machine's connection. ({error})") from error


def _why_closed(code: int) -> str:
    if code == gateway.BAD_TOKEN:
        return _TOKEN_REFUSED
    if code in gateway.BAD_INTENTS:
        return (
            f"Discord refused the bot's intents (close code {code}), though it asks for no privileged one.\n"
            f"Look for a notice on your application's Bot page at {PORTAL}, and upgrade Red Arrow."
        )
    return (
        f"Discord does not support this release's way of connecting (close code {code}). Upgrade Red Arrow."
    )


def until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Run until the work ends, or Ctrl-C or SIGTERM cancels it and it has tidied up."""

    async def stoppable() -> None:
        task = asyncio.current_task()
        assert task
        with suppress(NotImplementedError):  # Windows has no SIGTERM to handle.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        await work

    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(stoppable())
