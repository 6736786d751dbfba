import sqlite3
import zipfile
from contextlib import closing

import discord
import pytest

from bot import render
from tests.bot.club import Person
from tests.bot.leagues.ladder_host import ladder
from tests.bot.leagues.sample import zipped


@pytest.fixture(autouse=True)
def no_maps(monkeypatch):
    """These tests open dozens of games, and the maps have tests of their own."""
    monkeypatch.setattr(render, "warm", lambda _: None)
    monkeypatch.setattr(render, "pictures", lambda *_: [])


@pytest.fixture
async def boss(club):
    """Someone with Manage Server, who plays in nothing."""
    boss = Person(club, "Boss")
    role = club.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    club.env.backend.add_member_role(club.guild.id, boss.id, role.id)
    await club.env.settle()
    return boss


@pytest.fixture
def rate(tmp_path):
    def run(content, *options):
        path = tmp_path / "reports.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return ladder("ratings", path, *options)

    return run


@pytest.fixture
def host(tmp_path):
    class Host:
        options = ("--database", tmp_path / "games.db", "--server", 7)

        def load(self, files, *options, **extras):
            (tmp_path / "in.zip").write_bytes(zipped(files))
            return ladder("import", tmp_path / "in.zip", *self.options, *options, **extras)

        def export(self):
            assert ladder("export", tmp_path / "out.zip", *self.options).exit_code == 0
            with zipfile.ZipFile(tmp_path / "out.zip") as archive:
                return {name: archive.read(name).decode() for name in archive.namelist()}

        def dump(self):
            with closing(sqlite3.connect(tmp_path / "games.db")) as connection:
                return list(connection.iterdump())

    return Host()
