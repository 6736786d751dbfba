"""The reconnecting client by itself, in this process, with its pauses recorded and cut short."""

import asyncio
from collections import Counter
from contextlib import asynccontextmanager

import aiohttp
import discord
import pytest

from bot import gateway
from tests.wire.gateway import HANG_UP, INVALID_SESSION, NO_HELLO, NO_READY, RECONNECT, UNAVAILABLE
from tests.wire.launcher import HOST, point_at
from tests.wire.process import PATIENCE, until
from tests.wire.server import TOKEN, Refusal
from tests.wire.stand_in import StandIn

BETWEEN_LOGINS = 10_000
"""So long that it cannot pass by itself, or be taken for another pause."""


class Client(gateway.ReconnectingClient):
    def __init__(self):
        trace = aiohttp.TraceConfig()
        trace.on_request_start.append(self._only_loopback)
        super().__init__(intents=discord.Intents(guilds=True), http_trace=trace)
        self.heard = Counter()

    @staticmethod
    async def _only_loopback(session, context, request):
        assert request.url.host == HOST

    def dispatch(self, event, /, *details):
        self.heard[event] += 1
        super().dispatch(event, *details)

    async def until(self, event, times=1):
        await until(lambda: self.heard[event] >= times or self.running.done())
        assert not self.running.done(), self.running.exception()


class _Hurried:
    """asyncio, but for the pauses."""

    def __init__(self):
        self.pauses = []

    def __getattr__(self, name):
        return getattr(asyncio, name)

    async def sleep(self, seconds):
        if seconds > 0:
            self.pauses.append(seconds)
        await asyncio.sleep(0.001)


@pytest.fixture
def pauses(monkeypatch):
    monkeypatch.setattr(gateway, "asyncio", hurried := _Hurried())
    monkeypatch.setattr(gateway, "SECONDS_BETWEEN_LOGINS", BETWEEN_LOGINS)
    return hurried.pauses


@pytest.fixture
async def stand_in(monkeypatch, pauses):
    async with StandIn().listening() as stand_in:
        point_at(stand_in.port, monkeypatch.setattr)
        yield stand_in
    assert not stand_in.faults


@asynccontextmanager
async def connecting():
    async with Client() as client:
        await client.login(TOKEN)
        client.running = asyncio.create_task(client.connect())
        yield client
    await asyncio.wait_for(asyncio.gather(client.running, return_exceptions=True), PATIENCE)


@pytest.fixture
async def client(stand_in):
    async with connecting() as client:
        await client.until("shard_connect")
        await until(lambda: client.get_guild(int(stand_in.guild_id)).name)
        yield client


async def rename_the_referees(stand_in, client):
    """Returns once the client has heard of it."""
    role = stand_in.referees | {"name": "Judges"}
    await stand_in.gateway.announce("GUILD_ROLE_UPDATE", {"guild_id": stand_in.guild_id, "role": role})
    await client.until("guild_role_update")


async def test_a_dropped_connection_is_resumed_at_once_and_no_event_is_lost(stand_in, client, pauses):
    stand_in.gateway.session.link.drop()
    await rename_the_referees(stand_in, client)
    await client.until("shard_resumed")

    assert (stand_in.gateway.resumes, len(stand_in.gateway.identifies)) == (["/resume"], 1)
    assert (client.heard["shard_disconnect"], pauses) == (1, [])
    assert not client.shards[0].is_closed()


@pytest.mark.parametrize(
    ("ending", "logins"),
    [
        (lambda link: link.send(RECONNECT), 1),
        (lambda link: link.send(INVALID_SESSION, True), 1),
        (lambda link: link.socket.close(code=1000), 1),
        (lambda link: link.socket.send_bytes(b"not zlib\x00\x00\xff\xff"), 1),
        (lambda link: link.socket.send_str("{not JSON"), 1),
        (lambda link: link.send(INVALID_SESSION, False), 2),
        (lambda link: link.socket.close(code=4009), 2),
    ],
    ids=["reconnect", "resumable", "closed", "bad bytes", "bad text", "invalid session", "timed out"],
)
async def test_it_logs_in_again_only_when_the_session_is_over(stand_in, client, ending, logins):
    await ending(stand_in.gateway.session.link)
    await until(lambda: client.heard["shard_connect"] + client.heard["shard_resumed"] == 2)
    await until(lambda: stand_in.gateway.is_connected)
    await rename_the_referees(stand_in, client)

    assert len(stand_in.gateway.identifies) == logins


async def test_an_event_that_cannot_be_read_costs_only_itself(stand_in, client, caplog):
    await stand_in.gateway.announce("THREAD_CREATE", {"nothing": "that a thread has"})
    await rename_the_referees(stand_in, client)

    assert stand_in.gateway.connections == 1
    assert "passed over an event" in caplog.text


async def test_it_outlives_a_long_outage_with_a_pause_that_grows_to_a_minute(stand_in, client, pauses):
    stand_in.gateway.meet(*[UNAVAILABLE, HANG_UP] * 12)
    stand_in.gateway.session.link.drop()
    await client.until("shard_connect", 2)

    waits = [pause for pause in pauses if pause < BETWEEN_LOGINS / 2]
    assert stand_in.gateway.connections == 26
    assert 0.8 <= waits[0] < waits[1] < waits[2] < 2
    assert 48 <= max(waits) <= 60


async def test_a_connection_that_keeps_dropping_is_not_hammered(stand_in, client, pauses):
    for times in range(1, 6):
        await until(lambda: stand_in.gateway.is_connected)
        stand_in.gateway.session.link.drop()
        await client.until("shard_resumed", times)

    assert len(pauses) == 4
    assert pauses == sorted(pauses)


async def test_the_pause_starts_afresh_after_a_steady_connection(stand_in, client, pauses, monkeypatch):
    monkeypatch.setattr(gateway, "STEADY_SECONDS", 0)
    for times in range(1, 4):
        await until(lambda: stand_in.gateway.is_connected)
        stand_in.gateway.session.link.drop()
        await client.until("shard_resumed", times)

    assert pauses == []


@pytest.mark.parametrize("silence", [NO_HELLO, NO_READY])
async def test_a_gateway_that_goes_silent_is_given_up(stand_in, monkeypatch, silence):
    monkeypatch.setattr(gateway, "HANDSHAKE_SECONDS", 0.1)
    stand_in.gateway.meet(then=silence)
    async with connecting() as client:
        await until(lambda: stand_in.gateway.connections > 1)
        monkeypatch.setattr(gateway, "HANDSHAKE_SECONDS", PATIENCE)
        stand_in.gateway.meet()
        await client.until("shard_connect")


async def test_it_starts_through_an_outage(stand_in):
    failure = stand_in.fail("GET /gateway/bot", Refusal(503), times=3)
    stand_in.gateway.meet(HANG_UP, UNAVAILABLE)
    async with connecting() as client:
        await client.until("shard_connect")

    assert (failure.met, stand_in.gateway.connections) == (3, 3)


async def test_it_takes_more_shards_when_discord_asks_and_spaces_their_logins(stand_in, client, pauses):
    link, stand_in.gateway.shards = stand_in.gateway.session.link, 2
    await link.socket.close(code=4011)
    await client.until("shard_connect", 3)

    assert [said["shard"] for said in stand_in.gateway.identifies] == [[0, 1], [0, 2], [1, 2]]
    assert BETWEEN_LOGINS / 2 < pauses[-1] <= BETWEEN_LOGINS


@pytest.mark.parametrize("code", [4004, 4012, 4013, 4014])
async def test_it_gives_up_at_what_only_the_host_can_mend(stand_in, client, code):
    await stand_in.gateway.session.link.socket.close(code=code)
    with pytest.raises(discord.ConnectionClosed) as raised:
        await asyncio.wait_for(client.running, PATIENCE)

    assert (raised.value.code, stand_in.gateway.connections) == (code, 1)


async def test_it_gives_up_at_a_token_that_was_reset_during_an_outage(stand_in, client):
    stand_in.token = "another"
    await stand_in.gateway.session.link.send(INVALID_SESSION, False)
    with pytest.raises(discord.LoginFailure):
        await asyncio.wait_for(client.running, PATIENCE)


async def test_with_the_days_logins_nearly_spent_it_waits_for_the_next_day(stand_in, pauses, caplog):
    stand_in.gateway.logins_left = 100
    async with connecting() as client:
        await until(lambda: len(pauses) > 1)
        assert (stand_in.gateway.connections, pauses[0]) == (0, stand_in.gateway.seconds_to_reset)
        stand_in.gateway.logins_left = 1000
        await client.until("shard_connect")

    assert "Only 100 of today’s 1000 logins are left" in caplog.text


@pytest.mark.parametrize("seconds_to_crash", [0, 5, 90])
def test_a_bot_that_is_restarted_all_day_keeps_a_tenth_of_its_logins(seconds_to_crash):
    remaining, seconds_left = 1000, 86400
    while True:
        limit = {"total": 1000, "remaining": remaining, "reset_after": seconds_left * 1000}
        pause = gateway.pause_before_login(limit)
        assert (pause == 0) == (remaining > 900)
        if (seconds_left := seconds_left - pause - seconds_to_crash) <= 0:
            break
        remaining -= 1

    assert 100 <= remaining < 900
