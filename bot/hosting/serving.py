"""Runs the bot on the real Discord."""

import asyncio
import signal
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import aiohttp
import discord

from bot import app, settings
from bot.hosting import health
from bot.hosting.backups import Backups
from bot.settings import HostError
from bot.store import files

PORTAL = "https://discord.com/developers/applications"
_BAD_TOKEN = (
    f"Open your application at {PORTAL}, press Reset Token on its Bot page, "
    "and set DISCORD_TOKEN to the new one. It is not the client secret or the public key."
)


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
    backups = Backups(database, settings.backup_folder(database))
    interval, kept, pace = settings.backup_interval(), settings.backups_kept(), settings.presses_a_minute()
    with files.claimed(database):
        if database.exists() and 0 < (version := files.examine(database)) < files.LATEST_VERSION:
            saved = backups.make(f"version-{version}", datetime.now(UTC), keep=1)
            say(f"This release upgrades the database, so it was first backed up to {saved}")
        with _plain_errors():
            async with app.create_bot(database, per_minute=pace, shard_count=None) as client:
                await client.login(token)
                assert client.application_id
                permissions = discord.Permissions(app.PERMISSIONS)
                invite = discord.utils.oauth_url(client.application_id, permissions=permissions)
                say(f"Logged in as {client.user}, with commands synced. Games are saved in {database}")
                say(f"Invite the bot to a server with this link, then type /game new there:\n{invite}")
                chores = [asyncio.create_task(health.beat(database, lambda: _has_gateway(client)))]
                if interval:
                    chores.append(asyncio.create_task(backups.on_schedule(interval, kept)))
                try:
                    # A shard that is reconnecting swallows a cancellation, and the bot would not stop.
                    await asyncio.shield(client.connect())
                finally:
                    for chore in chores:
                        chore.cancel()
                    await asyncio.wait(chores)


def _has_gateway(client: discord.AutoShardedClient) -> bool:
    # A client stays "ready" after losing its connection, so each shard is asked too.
    return client.is_ready() and not any(shard.is_closed() for shard in client.shards.values())


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure as error:
        raise HostError(f"Discord did not accept DISCORD_TOKEN.\n{_BAD_TOKEN}") from error
    except discord.HTTPException as error:
        raise HostError(f"Discord refused to start the bot: {error}") from error
    except (aiohttp.ClientError, discord.GatewayNotFound, ConnectionError, TimeoutError) as error:
        raise HostError(f"Could not reach Discord. Check this machine's connection. ({error})") from error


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
