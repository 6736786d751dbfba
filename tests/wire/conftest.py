"""The tests of one file share one running bot, since a start takes seconds. None depends on another."""

import re
from contextlib import asynccontextmanager
from typing import NamedTuple

import pytest
import pytest_asyncio

from tests.bot.club import check_requests
from tests.wire.people import People
from tests.wire.process import Process
from tests.wire.server import TOKEN
from tests.wire.stand_in import StandIn


class Wire(NamedTuple):
    discord: StandIn
    bot: Process
    people: People


@asynccontextmanager
async def _wired(folder):
    async with StandIn().listening() as discord:
        bot = Process(discord, folder)
        try:
            yield Wire(discord, bot, People(discord, bot))
        finally:
            await bot.kill()


def _check(wire):
    faults, wire.discord.faults = wire.discord.faults, []
    assert not faults
    check_requests(wire.discord.requests)
    assert not re.search(f" ERROR |Traceback|Unclosed|{TOKEN}", wire.bot.said), wire.bot.said


@pytest.fixture
async def unstarted(tmp_path):
    """A bot of the test's own."""
    async with _wired(tmp_path) as wire:
        yield wire
    _check(wire)


@pytest.fixture(scope="module")
def shards():
    return 1


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def started(tmp_path_factory, shards):
    async with _wired(tmp_path_factory.mktemp("wire")) as wire:
        wire.discord.gateway.shards = shards
        await wire.bot.start()
        yield wire


@pytest.fixture
def wire(started):
    yield started
    started.discord.failures.clear()
    started.discord.closed_dms.clear()
    _check(started)
