"""The host's downtime costs no player any time. Each test waits for the bot's real sweep."""

import asyncio
import re

from bot.play.timers.uptime import SWEEP_SECONDS
from tests.wire.gateway import UNAVAILABLE
from tests.wire.marks import slow
from tests.wire.payloads import words
from tests.wire.people import WOTR

pytestmark = slow


async def begin_a_game_with_24_hours(wire):
    await wire.bot.start()
    return (await wire.people.new_game(wire.discord.bob, clock=r"^24 h.*loss", **WOTR))[1]


async def let_30_hours_pass(bot):
    bot.set_clock_ahead(hours=30)
    await asyncio.sleep(SWEEP_SECONDS + 5)


async def hours_left(wire, thread):
    await wire.bot.until(lambda: wire.discord.gateway.is_connected)
    status = words(await wire.people.type(wire.discord.ann, thread, "game status"))
    assert not [post for post in wire.discord.posts(thread) if "out of time" in words(post)]
    return [round(float(hours)) for hours in re.findall(r"(?:ann|bob) ([\d.]+) h", status)]


async def test_nobody_loses_time_while_the_hosts_machine_sleeps(unstarted):
    thread = await begin_a_game_with_24_hours(unstarted)
    # What a process sees on waking: the date has jumped, and its socket is dead but looks open.
    link = unstarted.discord.gateway.session.link
    link.is_dead = True
    await let_30_hours_pass(unstarted.bot)
    link.drop()

    assert await hours_left(unstarted, thread) == [24, 24]


async def test_nobody_loses_time_while_a_restarted_bot_cannot_reach_the_gateway(unstarted):
    discord, bot, _ = unstarted
    thread = await begin_a_game_with_24_hours(unstarted)
    await bot.stop()
    discord.gateway.meet(then=UNAVAILABLE)
    await bot.launch()
    await bot.until(lambda: discord.gateway.connections > 1)
    await let_30_hours_pass(bot)
    discord.gateway.meet()
    await bot.until(lambda: discord.gateway.is_connected)
    await asyncio.sleep(1)

    assert await hours_left(unstarted, thread) == [24, 24]
