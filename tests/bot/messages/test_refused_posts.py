"""Discord refuses part of what the bot wants to do, and the rest still goes out."""

import json

import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.app import create_bot
from bot.messages import send
from tests.bot.mishaps import refuse_posts
from tests.bot.positions import at_war


async def test_where_uploads_are_limited_the_words_and_buttons_go_out(game):
    refuse_posts(game, game.place, status=403, code=400001, times=1)
    await game.bob.type("diplomacy", nation="isengard", die="muster")

    assert "Isengard" in game.post.content and "limiting uploads" in game.post.content
    assert not game.post.attachments and "attachment://" not in str(game.sent(game.place)[-1])


@pytest.fixture
async def forum(club):
    """A game has been moved to the forum's one post, which is then locked."""
    await club.begin(position=at_war())
    forum = club.guild.create_forum_channel("forum")
    club.env.backend.create_thread(forum.id, "Our game", club.ann.id, broadcast=False)
    await club.ann.type("game here", forum.threads[0])
    refuse_posts(club, forum.threads[0], status=403, code=160005)
    return forum


async def test_a_locked_forum_post_is_replaced_by_a_new_post(club, forum):
    await club.bob.type("diplomacy", club.lobby, nation="isengard", die="muster")

    assert "Isengard" in club.latest("Play", forum.threads[1]).content
    assert not club.sent(forum)


async def test_where_no_new_forum_post_can_be_made_the_game_waits_for_the_old_one(club, forum):
    club.env.inject_error("POST", f"/channels/{forum.id}/threads", status=400, code=40067, times=None)
    await club.bob.type("diplomacy", club.lobby, nation="isengard", die="muster")
    assert "cannot post" in club.ann.dms[-1].content and not club.sent(forum)

    club.env.backend.faults.clear()
    await club.wait(60)
    assert "Isengard" in club.latest("Play", forum.threads[0]).content


@pytest.mark.parametrize(("code", "tries"), [(30046, 1), (0, 2)])
async def test_the_cap_on_old_edits_is_not_waited_out_as_a_rate_limit_is(tmp_path, monkeypatch, code, tries):
    """SimCord leaves out discord.py's retries, so this talks to a server of its own."""
    edits = []

    async def answer(request):
        headers = {"Content-Type": "application/json", "Via": "1.1 google"}
        if request.method == "GET":
            return web.Response(body=b"{}", headers=headers)
        edits.append(request)
        body = json.dumps({"code": code, "message": "No", "retry_after": 0}).encode()
        return web.Response(body=body, status=429 if len(edits) == 1 else 403, headers=headers)

    app = web.Application()
    app.router.add_route("*", "/{path:.*}", answer)
    async with TestServer(app, host="127.0.0.1") as server, create_bot(tmp_path / "games.db") as bot:
        monkeypatch.setattr(discord.http.Route, "BASE", str(server.make_url("")))
        await bot.http.static_login("no token")

        assert not await send.edit(bot, 1, 2, content="New")
    assert len(edits) == tries
