import discord
import pytest

from bot import render
from tests.bot.club import Person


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
