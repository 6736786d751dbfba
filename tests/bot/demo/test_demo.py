"""The demo, through the requests that its page makes."""

import re
import signal
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from bot import demo
from bot.games import GAMES
from bot.settings import HostError
from tests.bot.demo.page import Page, connect, sides


async def test_it_opens_against_the_computer_and_every_room_and_game_is_a_press_away():
    async with demo.running(0) as url, connect(url) as session:
        assert urlsplit(url).hostname == "127.0.0.1"
        assert '<script type="module" src="/demo.js">' in await (await session.get("/")).text()
        assert (await session.get("/demo.css")).content_type == "text/css"
        page = Page(session, urlsplit(url).fragment)
        sidebar = await page.sidebar()
        assert sides(sidebar) == ["Free Peoples", "Watching", "Watching", "Watching", "Referee"]
        [mover] = [player for player in sidebar["players"] if player["has_to"]]
        assert sidebar["room"] == mover["game_room"]
        first = await page.channel()
        assert "'Play'" in str(first["messages"])
        assert "map.jpg" in str(first)
        assert "The computer" in str(first["messages"])
        both = await page.sidebar(open=mover["rooms"][1]["id"])
        assert sides(both)[:2] == ["Free Peoples", "Shadow"]

        for player in sidebar["players"]:
            assert [room["kind"] for room in player["rooms"]] == ["thread", "thread", "dm", "channel"]
            for room in player["rooms"]:
                assert (await page.sidebar(open=room["id"]))["room"] == room["id"]
                shown = await page.channel()
                assert f"{shown['viewerId']}-{shown['channelId']}" == room["id"]
        assert not any(room["unread"] for each in (await page.sidebar())["players"] for room in each["rooms"])

        assert (await page.sidebar(skip=""))["players"][0]["rooms"][2]["unread"] == 2, (
            "A reminder for each game"
        )
        assert list(sidebar["games"]) == list(GAMES)
        for number, (game, title) in enumerate(sidebar["games"].items(), 3):
            started = await page.sidebar(start=game, people=1 if number % 2 else 2)
            assert started["players"][0]["rooms"][0]["name"].startswith(f"{title}, game {number}")
            assert any(player["has_to"] for player in started["players"])

        expansion = await page.sidebar(start="wotr", people=1, lome="")
        assert "versions" in expansion["players"][0]["has_to"]

        four = await page.sidebar(start="arnor", people=4)
        assert len(set(sides(four)) - {"Watching", "Referee"}) == 4

        left_open = page.headers | {"X-Simcord-Context": first["context"]["id"]}
        assert (await session.get("/api/state", headers=left_open)).status == 410
        assert (await session.get("/sidebar")).status == 401
        assert (await session.get("/sidebar?start=arnor&people=5", headers=page.headers)).status == 404
        assert (await session.get("/sidebar?open=nowhere", headers=page.headers)).status == 404


async def test_a_port_in_use_gets_a_plain_message(monkeypatch):
    async def no_game(club, game, people):
        return club.room

    monkeypatch.setattr(demo.DemoServer, "start_game", no_game)
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(HostError, match="is in use"):
        async with demo.running(taken.getsockname()[1]):
            pass


def test_ctrl_c_stops_it_quietly_and_nothing_is_kept(tmp_path):
    # A test run in the background would otherwise pass on its deafness to Ctrl-C.
    program = (
        "import signal, bot.cli; signal.signal(signal.SIGINT, signal.default_int_handler); bot.cli.app()"
    )
    command = [sys.executable, "-c", program, "demo", "--no-browser"]
    environment = {"TMPDIR": str(tmp_path), "PYTHONUTF8": "1"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=environment, text=True, **pipes) as process:
        try:
            assert any(re.search(r"http://127\.0\.0\.1:\d+/#", line) for line in process.stdout)
            assert list(tmp_path.glob("*/demo.db"))
            process.send_signal(signal.SIGINT)
            assert "DISCORD_TOKEN" in process.stdout.read()
            assert process.wait(60) == 0
            assert "Traceback" not in process.stderr.read()
        finally:
            process.kill()
    assert not list(tmp_path.iterdir())
