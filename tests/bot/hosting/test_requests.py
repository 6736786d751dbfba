"""A move may make four requests to Discord, beside the replies to its press."""

from random import Random

import pytest

from bot.bench.fake_discord import FakeDiscord
from bot.bench.players import RandomPlayers
from bot.games import GAMES
from tests.bot.hosting.hosts import rows
from tests.bot.positions import at_war

KNOWN = "SELECT user_id FROM dm_channels ORDER BY user_id"


class Watched(FakeDiscord):
    opened = 0

    def answer(self, method, path, body):
        self.opened += path == "/users/@me/channels"
        return super().answer(method, path, body)


@pytest.mark.parametrize("options", [*({"game": game} for game in GAMES), {"position": at_war()}])
async def test_no_move_pays_for_opening_a_newcomers_dm_channel(tmp_path, options):
    database, discord = tmp_path / "games.db", Watched()
    async with RandomPlayers.of(database, discord) as players:
        table = await players.begin(100, 101, **options)
        assert rows(database, KNOWN) == [(100,), (101,)]
        for seed in range(3):
            confirm = await players.prepare(table, Random(seed))
            before = discord.requests
            await players.press(confirm)
            await players.settle()
            assert discord.requests - before <= 4
        await players.begin(100, 101, **options)
    assert discord.opened == 2
