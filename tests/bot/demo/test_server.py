"""What the demo's people can try, and what its page shows of the bot's messages."""

from contextlib import asynccontextmanager
from io import BytesIO
from urllib.parse import urlsplit

import simcord
from PIL import Image

from bot.app import create_bot
from bot.demo.page import open_window
from bot.demo.server import DemoServer
from tests.bot.demo.page import Page, connect, sides


@asynccontextmanager
async def rated_game(tmp_path):
    bot = create_bot(tmp_path / "demo.db")
    try:
        async with simcord.run(bot, settle_timeout=60) as env:
            server = DemoServer(env, bot)
            await server.name_referee()
            server.enter(await server.start_game("confrontation", people=2, rated=True))
            yield env, bot, server
    finally:
        await bot.database.close()


def said(server):
    return " ".join(message.content for message in server.room.channel.history())


async def test_skipping_a_day_stops_at_a_warning_and_only_the_next_skip_runs_out_the_clock(tmp_path):
    async with rated_game(tmp_path) as (_, _, server):
        await server.skip_a_day()
        assert "after 18 hours, at a warning that time is short in game 1" in (await server.sidebar())["news"]
        assert "runs out" in said(server) and "out of time" not in said(server)
        await server.skip_a_day()
        assert (await server.sidebar())["news"] == "A day has passed."
        assert "out of time" in said(server)


async def test_the_fifth_person_is_called_to_a_dispute_and_can_seat_a_substitute(tmp_path):
    async with rated_game(tmp_path) as (_, _, server):
        thread = server.room.channel
        eowyn, gothmog, faramir, _, elrond = (
            r.viewer for r in server.rooms().values() if r.channel.id == thread.id
        )
        await eowyn.slash(thread, "dispute call", reason="He looked at my pieces")
        before = await server.sidebar()
        assert before["is_paused"]
        server.enter(server.rooms()[f"{elrond.id}-{thread.id}"])
        assert sum(room["unread"] for room in before["players"][4]["rooms"]) == 1
        await elrond.slash(thread, "mod substitute", player=gothmog, replacement=faramir)
        assert sides(await server.sidebar())[1:3] == ["Watching", sides(before)[1]]


async def test_the_page_gets_every_emoji_and_picture_as_it_was_uploaded(tmp_path):
    async with rated_game(tmp_path) as (env, bot, server):
        images, emoji = [], []
        for number in range(12):
            Image.new("RGB", (8, 8), (number, 0, 0)).save(file := BytesIO(), "PNG")
            images.append(file.getvalue())
            emoji.append(await bot.create_application_emoji(name=f"red_{number}", image=images[-1]))
        await bot.get_partial_messageable(server.room.channel.id).send("".join(map(str, emoji)))
        posted = [file.url for message in server.room.channel.history() for file in message.attachments]
        images += map(env.backend.cdn.get, posted)

        async with open_window(env, server, 0) as url, connect(url) as session:
            page = Page(session, urlsplit(url).fragment)
            shown = await page.channel()
            headers = page.headers | {"X-Simcord-Context": shown["context"]["id"]}
            served = [
                await (await session.get(f"/api/assets/{id}", headers=headers)).read()
                for id in shown["assets"]
            ]
        assert posted and set(images) <= set(served)
