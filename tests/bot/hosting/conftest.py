import asyncio
import os
import shutil
from pathlib import Path

import pytest

from bot import render
from tests.bot.hosting.hosts import make_database


@pytest.fixture(autouse=True)
def no_settings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("REDARROW_", "DISCORD_"))]:
        monkeypatch.delenv(name)


@pytest.fixture
def blank_maps(monkeypatch):
    monkeypatch.setattr(render, "whole", lambda *scene: render.Picture("map.jpg", b"a map", "A map"))
    monkeypatch.setattr(render, "pictures", lambda *scene: [render.whole()])


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    path = tmp_path_factory.mktemp("played") / "games.db"
    asyncio.run(make_database(path))
    return path


@pytest.fixture
def database(played, tmp_path):
    """Two live games, each a few moves old."""
    return Path(shutil.copy(played, tmp_path))
