"""Random play in every game, so that many panels are held to Discord's limits."""

import re

import pytest

import rules
from bot.games import GAMES
from tests.wire.marks import sharing_a_bot, slow

pytestmark = [slow, sharing_a_bot]


@pytest.mark.parametrize("game", GAMES)
async def test_discord_takes_all_that_a_game_sends(wire, game):
    discord, _, people = wire
    post, _ = await people.new_game(discord.bob, game=re.escape(rules.load(game).title))
    before = len(discord.interactions.by_token)

    assert await people.play(post, until=lambda: len(discord.interactions.by_token) >= before + 60)
