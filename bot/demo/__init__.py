"""The same bot on a simulated Discord, in a local browser. It needs the "demo" extra."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot.app import create_bot
from bot.demo.page import open_window
from bot.demo.server import DemoServer
from bot.hosting.serve import PORTAL

_PATIENCE = 60
"""Seconds that the simulation waits for the bot. Drawing the first map takes a few."""

_GREETING = """
The demo is ready. Open this address, all of it, in a browser on this machine:

    {url}

It opens in a game against the computer, on a simulated Discord. You can be any of its five people.
Nothing is kept. Press Ctrl-C to stop.

To go on to the real Discord:
  1. Make an application at {portal}
  2. On its Bot page, press Reset Token and copy the token.
  3. Put DISCORD_TOKEN=your-token in a file called .env, and start again
     (deploy/start, or redarrow run). It prints the link that invites the bot.
"""


@asynccontextmanager
async def running(port: int) -> AsyncIterator[str]:
    """Two games that are ready to play, and the address that shows them."""
    with TemporaryDirectory(prefix="redarrow-demo-") as folder:
        # The browser fetches every picture in a channel, so old maps would make each switch slower.
        bot = create_bot(Path(folder, "demo.db"), only_latest_map=True, emoji=True)
        try:
            async with simcord.run(bot, settle_timeout=_PATIENCE, check_errors=False) as env:
                if bot.emoji_upload:
                    await bot.emoji_upload
                club = DemoServer(env, bot)
                await club.name_referee()
                await club.start_game("wotr", people=2)
                club.enter(await club.start_game("wotr", people=1))
                async with open_window(env, club, port) as url:
                    yield url
        finally:
            await bot.stop_work()
            await bot.database.close()


async def host(port: int, browser: bool, say: Callable[[str], None]) -> None:
    say("Setting up the board...")
    async with running(port) as url:
        say(_GREETING.format(url=url, portal=PORTAL))
        if browser:
            await asyncio.to_thread(webbrowser.open, url)
        await asyncio.Event().wait()
