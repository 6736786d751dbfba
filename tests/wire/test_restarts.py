"""Stopping and starting the real process, and what it tells a host who has something to mend."""

import asyncio
import signal

import pytest

from tests.bot.hosting.hosts import redarrow
from tests.wire.gateway import UNAVAILABLE
from tests.wire.marks import slow
from tests.wire.payloads import words
from tests.wire.people import WOTR
from tests.wire.process import Process
from tests.wire.server import TOKEN
from tests.wire.stand_in import StandIn

pytestmark = slow


async def test_after_a_restart_old_buttons_work_and_the_commands_are_not_sent_again(unstarted):
    discord, bot, people = unstarted
    await bot.start()
    post, _ = await people.new_game(discord.me, **WOTR)
    assert await bot.stop() == 0
    await bot.until(lambda: discord.gateway.close_codes == [1000])
    await bot.start()

    assert "Fellowship" in words(await people.press(discord.ann, post, "Look up"))
    assert discord.syncs == 1


async def test_after_a_restore_another_releases_commands_are_replaced(unstarted, tmp_path):
    discord, bot, people = unstarted
    backup, database = tmp_path / "before.db", ("--database", bot.database)
    await bot.start()
    assert redarrow("backup", backup, *database).exit_code == 0
    await bot.stop()
    discord.commands = [command for command in discord.commands if command["name"] != "help"]
    assert (await asyncio.to_thread(redarrow, "restore", backup, *database)).exit_code == 0
    await bot.start()

    assert await people.get_help()


async def test_ctrl_c_stops_it_while_the_gateway_is_down(unstarted):
    discord, bot, _ = unstarted
    discord.gateway.meet(then=UNAVAILABLE)
    await bot.launch()
    await bot.until(lambda: discord.gateway.connections > 1)

    assert await bot.stop(signal.SIGINT) == 0


async def test_a_wrong_token_is_explained(unstarted):
    discord, bot, _ = unstarted
    discord.token = TOKEN.upper()
    await bot.launch()

    assert "Discord did not accept DISCORD_TOKEN" in await bot.last_words()


@pytest.mark.parametrize(("code", "cause"), [(4004, "DISCORD_TOKEN"), (4012, "Upgrade"), (4014, "intents")])
async def test_a_close_code_that_the_host_must_mend_is_explained(unstarted, code, cause):
    discord, bot, _ = unstarted
    await bot.start()
    await discord.gateway.session.link.socket.close(code=code)

    assert cause in await bot.last_words()


async def test_with_no_network_a_first_start_says_so_and_a_later_one_waits(tmp_path):
    discord = StandIn()
    bot = Process(discord, tmp_path)
    try:
        async with discord.listening():
            pass
        await bot.launch()
        assert "Could not reach Discord" in await bot.last_words()

        async with discord.listening():
            await bot.start()
            await bot.stop()
        await bot.launch()
        await bot.until(lambda: bot.said.count("Trying again") > 1)
        async with discord.listening():
            await bot.until(lambda: discord.gateway.is_connected)
    finally:
        await bot.kill()
