import hashlib
import logging
from functools import partial
from itertools import count

import pytest

from bot import render
from bot.app import create_bot
from bot.commands import export
from bot.play import dice
from tests.bot.club import Club, check_requests
from tests.bot.positions import at_war

_PANEL_PICTURES = ("choice", "move", "cards_offered", "cards_drawn")
_DRAWINGS = {name: getattr(render, name) for name in ("pictures", *_PANEL_PICTURES)}
_ANIMATION = export._animation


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
def real_pictures(monkeypatch, simcord_bot):
    """Drawing is most of a move's cost, so other tests post a blank map."""
    for name, drawing in _DRAWINGS.items():
        monkeypatch.setattr(render, name, drawing)


@pytest.fixture
def real_animation(monkeypatch, simcord_bot):
    """Drawing one takes many seconds, so other tests export a digest of its moves."""
    monkeypatch.setattr(export, "_animation", _ANIMATION)


async def _animation_digest(table, moves, most_bytes):
    """It still differs whenever the real one could."""
    return hashlib.sha256(repr([(move.snapshot, move.events) for move in moves]).encode()).digest()


def _blank(game, view, events):
    assert getattr(view, "seat", None) is None
    assert all(event.is_for(None) for event in events)
    return [render.Picture("map.jpg", b"blank", "A blank map")]


@pytest.fixture
def simcord_bot(tmp_path, monkeypatch, faults):
    monkeypatch.setattr(render, "pictures", _blank)
    for name in _PANEL_PICTURES:
        monkeypatch.setattr(render, name, lambda *scene: None)
    monkeypatch.setattr(export, "_animation", _animation_digest)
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


@pytest.fixture
async def game(club):
    """Bob, as Shadow, is to use a die."""
    await club.begin(position=at_war())
    return club
