"""Keeps every shard connected to Discord's gateway through any outage.

discord.py's own loop ends at some outages, reconnects with no pause in others, and ignores the daily limit on
logins. This one takes its place, on discord.py's websocket, so it depends on the pinned version.
"""

import asyncio
import logging
import random
from dataclasses import dataclass
from time import monotonic
from typing import TYPE_CHECKING, Any

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket, ReconnectWebSocket
from discord.shard import Shard

if TYPE_CHECKING:
    from discord.types.gateway import SessionStartLimit

log = logging.getLogger(__name__)

BAD_TOKEN, BAD_INTENTS = 4004, (4013, 4014)
_FATAL_CODES = (BAD_TOKEN, 4012, *BAD_INTENTS)
_WRONG_SHARDS = (4010, 4011)
_SESSION_OVER = (4003, 4007, 4009)
_OUTAGES = (OSError, aiohttp.ClientError, discord.HTTPException, discord.ConnectionClosed)

FIRST_PAUSE, _GROWTH, _LONGEST_PAUSE = 1.0, 1.3, 60.0
SECONDS_BETWEEN_LOGINS = 5.0
"""Discord's rule, for all shards together."""
HANDSHAKE_SECONDS = 90.0
STEADY_SECONDS = 60.0
_SECONDS_TO_CLOSE = 5
_TRIES_TO_RESUME = 5
_DEFAULT_LIMIT: "SessionStartLimit" = {
    "total": 1000,
    "remaining": 1000,
    "reset_after": 0,
    "max_concurrency": 1,
}


class Backoff:
    """The seconds to wait after each failure in a row."""

    def __init__(self) -> None:
        self._last = 0.0

    def next(self) -> float:
        pause = self._last
        self._last = min(pause * _GROWTH or FIRST_PAUSE, _LONGEST_PAUSE)
        # Bots that were cut off together should not all come back together.
        return pause * random.uniform(0.8, 1)


def pause_before_login(limit: "SessionStartLimit") -> float:
    """Discord resets the token of a bot that uses up its logins for the day, and counts them across restarts.

    The first tenth are free and the last tenth are never used. The others are spread over the time left.
    """
    tenth, seconds_left = limit["total"] // 10, limit["reset_after"] / 1000
    if limit["remaining"] > limit["total"] - tenth:
        return 0
    return seconds_left / max(limit["remaining"] - tenth, 1)


class _ShardsChanged(Exception):
    """Discord wants another number of shards."""


@dataclass
class _ShardState:
    """What one shard keeps from one connection to the next."""

    shard_id: int
    socket: DiscordWebSocket | None = None
    """The latest. It knows the session to resume."""
    connected_at: float | None = None
    tries: int = 0

    @property
    def resumable(self) -> DiscordWebSocket | None:
        # The session's own address may be gone for good.
        return (
            self.socket if self.socket and self.socket.session_id and self.tries <= _TRIES_TO_RESUME else None
        )


class ReconnectingClient(discord.AutoShardedClient):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._login_turn = asyncio.Lock()
        self._next_login = 0.0
        self._shard_tasks: list[asyncio.Task[None]] = []

    async def connect(self, *, reconnect: bool = True) -> None:
        """Returns once closed. Raises LoginFailure or ConnectionClosed for what only the host can mend."""
        if not reconnect:
            return await super().connect(reconnect=False)
        self._reconnect, pauses = True, Backoff()
        while not self.is_closed():
            try:
                return await self._run_shards()
            except Exception as error:
                if _is_fatal(error):
                    raise
                await wait_out("The bot", error, pauses)
        return None

    async def close(self) -> None:
        await self._stop_shard_tasks()
        await super().close()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """`_log_in` has done the waiting, before it opened a socket."""

    @property
    def _shards(self) -> dict[int, Shard]:
        """What `shards`, `latency` and `close` read."""
        shards: dict[int, Shard] = vars(self)["_AutoShardedClient__shards"]
        return shards

    async def _run_shards(self) -> None:
        """Returns only if the client is closing."""
        count = self.shard_count or (await self._ask_gateway())[0]
        if self.is_closed():
            return
        self.shard_count = self._connection.shard_count = count
        self._connection.shard_ids = ids = self.shard_ids or range(count)
        self._shards.clear()
        self._shard_tasks = [asyncio.create_task(self._run_shard(_ShardState(id))) for id in ids]
        try:
            ended, _ = await asyncio.wait(self._shard_tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            await self._stop_shard_tasks()
        for task in ended:
            if not task.cancelled():
                task.result()

    async def _stop_shard_tasks(self) -> None:
        tasks, self._shard_tasks = self._shard_tasks, []
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _run_shard(self, link: _ShardState) -> None:
        pauses = Backoff()
        while True:
            link.connected_at, link.tries = None, link.tries + 1
            try:
                await self._listen(link)
            except asyncio.CancelledError:
                await self._close_socket(link, 1000)
                raise
            except Exception as error:
                self._dispatch_disconnect(link.shard_id)
                await self._close_socket(link, 4000)  # Any code but 1000 and 1001 keeps the session.
                if _is_fatal(error):
                    raise
                if _close_code(error) in _WRONG_SHARDS and not self.shard_ids:
                    self._dispatch_disconnect(*self._shards)
                    self.shard_count = None  # type: ignore[assignment]
                    raise _ShardsChanged from error
                if link.connected_at and monotonic() - link.connected_at > STEADY_SECONDS:
                    pauses = Backoff()
                await wait_out(f"Shard {link.shard_id}", error, pauses)

    def _dispatch_disconnect(self, *shard_ids: int) -> None:
        self.dispatch("disconnect")
        for shard_id in shard_ids:
            self.dispatch("shard_disconnect", shard_id)

    async def _close_socket(self, link: _ShardState, code: int) -> None:
        if socket := link.socket:
            if socket.socket.close_code in _SESSION_OVER:
                socket.session_id = None
            try:
                async with asyncio.timeout(_SECONDS_TO_CLOSE):
                    await socket.close(code)
            except _OUTAGES as error:
                log.debug("Shard %d did not close cleanly: %r", link.shard_id, error)

    async def _listen(self, link: _ShardState) -> None:
        """Make one connection, and read from it until it fails."""
        old = link.resumable
        link.socket = socket = await (self._resume(old) if old else self._log_in(link.shard_id))
        self._shards[link.shard_id] = Shard(socket, self, lambda event: None)
        greeting = socket.wait_for("RESUMED" if old else "READY", lambda data: True)
        try:
            async with asyncio.timeout(HANDSHAKE_SECONDS):
                while not greeting.done():
                    # Events that were missed come before RESUMED. A session is no use without its READY.
                    await (_read_event(socket) if old else socket.poll_event())
        except Exception:
            if not old:
                socket.session_id = None
            raise
        link.connected_at, link.tries = monotonic(), 0
        while True:
            await _read_event(socket)

    async def _resume(self, old: DiscordWebSocket) -> DiscordWebSocket:
        async with asyncio.timeout(HANDSHAKE_SECONDS):
            return await DiscordWebSocket.from_client(
                self,
                gateway=old.gateway,
                shard_id=old.shard_id,
                session=old.session_id,
                sequence=old.sequence,
                resume=True,
            )

    async def _log_in(self, shard_id: int) -> DiscordWebSocket:
        async with self._login_turn:
            await asyncio.sleep(self._next_login - monotonic())
            while True:
                _, address, given = await self._ask_gateway()
                limit = _DEFAULT_LIMIT | given
                is_spent = limit["remaining"] <= limit["total"] // 10
                if pause := max(pause_before_login(limit), FIRST_PAUSE * is_spent):
                    log.warning(
                        "Only %d of today’s %d logins are left, so the next waits %.0f s. "
                        "Is something restarting the bot again and again?",
                        *(limit["remaining"], limit["total"], pause),
                    )
                    await asyncio.sleep(pause)
                if not is_spent:
                    break
            async with asyncio.timeout(HANDSHAKE_SECONDS):
                socket = await DiscordWebSocket.from_client(
                    self, gateway=yarl.URL(address), shard_id=shard_id
                )
            self._next_login = monotonic() + SECONDS_BETWEEN_LOGINS
            return socket

    async def _ask_gateway(self) -> tuple[int, str, "SessionStartLimit"]:
        try:
            return await self.http.get_bot_gateway()
        except discord.GatewayNotFound as error:
            if isinstance(cause := error.__cause__, discord.HTTPException) and cause.status == 401:
                raise discord.LoginFailure from cause
            raise cause or error from None


async def _read_event(socket: DiscordWebSocket) -> None:
    """An event that arrives whole, but that discord.py cannot make sense of, costs only itself."""
    before = socket.sequence
    try:
        await socket.poll_event()
    except Exception:
        if socket.sequence in (before, None) or not socket.open:
            raise
        log.exception("Shard %s passed over an event that it could not read", socket.shard_id)


def _close_code(error: Exception) -> int | None:
    return error.code if isinstance(error, discord.ConnectionClosed) else None


def _is_fatal(error: Exception) -> bool:
    return isinstance(error, discord.LoginFailure) or _close_code(error) in _FATAL_CODES


async def wait_out(who: str, error: Exception, pauses: Backoff) -> None:
    pause = pauses.next()
    is_foreseen = isinstance(error, (*_OUTAGES, ReconnectWebSocket, _ShardsChanged))
    log.log(
        # Discord asks for a reconnection every few hours.
        logging.WARNING if pause or not is_foreseen else logging.INFO,
        "%s is cut off (%s). Trying again in %.0f s",
        *(who, _reason(error), pause),
        exc_info=None if is_foreseen else error,
    )
    await asyncio.sleep(pause)


def _reason(error: Exception) -> str:
    if isinstance(error, ReconnectWebSocket):
        return "the connection was closed"
    if isinstance(error, _ShardsChanged):
        return "it wants another number of shards"
    return (isinstance(error, _OUTAGES) and str(error)) or type(error).__name__
