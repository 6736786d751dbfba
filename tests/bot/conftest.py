import logging
from functools import partial
from itertools import count

import pytest

from bot.app import create_bot
from bot.play import dice
from tests.bot.club import Club, check_requests


class Faults(logging.Handler):
    """What the bot logs as an error. A test that expects one takes it out of the list."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.records = []

    def emit(self, record):
        self.records.append(self.format(record))


@pytest.fixture
def faults():
    handler = Faults()
    logging.getLogger().addHandler(handler)
    yield handler.records
    logging.getLogger().removeHandler(handler)
    assert not handler.records, "\n".join(handler.records)


@pytest.fixture
def simcord_bot(tmp_path, monkeypatch, faults):
    numbers = count()
    monkeypatch.setattr(dice, "new_secret", lambda: next(numbers).to_bytes(32))
    return create_bot(tmp_path / "games.db")


@pytest.fixture
async def club(simcord_env, tmp_path):
    env = simcord_env
    env.settle_timeout = 30
    # SimCord otherwise idles for 50 ms whenever the bot waits for its database.
    env._settle_internal = partial(env._settle_internal, idle=0.001)
    yield Club(env, tmp_path / "games.db")
    await env.bot.stop_work()
    await env.bot.database.close()
    check_requests(env.http_requests)
