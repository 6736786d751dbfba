"""Random play in every game, so that many panels are held to Discord's limits."""

import re

import pytest

import rules
from bot.games import GAMES
from tests.wire.marks import sharing_a_bot, slow

pytestmark = [slow, sharing_a_bot]


@pytest.mark.parametrize("game", GAMES)
async def test_discord_takes_all_that_a_game_sends(wire, game):
    discord, bot, people = wire
    post, thread = await people.new_game(discord.bob, game=re.escape(rules.load(game).title))
    before = len(discord.interactions.by_token)

    def has_ended():
        files = [file for post in discord.posts(thread) for file in post["attachments"]]
        return any(file["filename"].endswith(".json") for file in files)

    if not await people.play(post, until=lambda: len(discord.interactions.by_token) >= before + 60):
        await bot.until(has_ended)
    assert discord.faults == []
