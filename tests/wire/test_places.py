"""Games in awkward places, on two shards: old and locked threads, forums, voice chats and closed DMs."""

import pytest

from tests.wire.gateway import INVALID_SESSION
from tests.wire.marks import sharing_a_bot, slow
from tests.wire.payloads import PRIVATE_THREAD, controls, snowflake, words
from tests.wire.people import CONFRONTATION, WOTR
from tests.wire.server import Refusal
from tests.wire.stand_in import POSTING

pytestmark = [slow, sharing_a_bot]


@pytest.fixture(scope="module")
def shards():
    return 2


async def test_a_move_reopens_an_archived_thread_that_is_not_in_the_cache(wire):
    discord, bot, people = wire
    post, thread = await people.new_game(discord.bob, **WOTR)
    thread["thread_metadata"]["archived"] = True
    await discord.gateway.sessions.pop(discord.gateway.guild_shard).link.send(INVALID_SESSION, False)
    await bot.until(lambda: discord.gateway.is_connected)
    mark = snowflake()

    assert await people.play(post, until=lambda: discord.maps(thread, mark))
    assert not thread["thread_metadata"]["archived"]


async def test_a_locked_thread_is_replaced(wire):
    discord, bot, people = wire
    post, thread = await people.new_game(discord.bob, **WOTR)
    await discord.set_thread(thread, archived=True, locked=True)
    mark, table = snowflake(), controls(post)[0]["custom_id"].split(":")[1]
    question = await people.type(discord.ann, discord.dm(discord.ann), "game resign", table=table)
    await people.press(discord.ann, question, "Resign")

    last, *_ = await bot.until(lambda: [post for post in discord.posts(after=mark) if post["attachments"]])
    assert discord.channels[last["channel_id"]]["parent_id"] == discord.lobby["id"]


async def test_a_secret_choice_comes_by_dm_or_where_those_are_closed_by_a_ping(wire):
    discord, bot, people = wire
    discord.closed_dms.add(discord.bob["id"])
    mark = snowflake()
    post, thread = await people.new_game(discord.bob, **CONFRONTATION)
    await bot.until(lambda: any(m["mentions"] == [discord.bob] for m in discord.posts(thread, post["id"])))
    *_, question = await bot.until(lambda: discord.posts(discord.dm(discord.ann), mark, "My hand"))

    assert await people.step(discord.ann, question)


async def test_a_call_for_a_referee_is_heard_though_their_role_cannot_be_mentioned(wire):
    discord, bot, people = wire
    _, thread = await people.new_game(discord.bob, rated=True, **CONFRONTATION)
    reply = await people.type(discord.ann, discord.lobby, "league roles", referees=discord.referees)
    mark = snowflake()
    await people.type(discord.bob, thread, "dispute call", reason="Help")
    notice, *_ = await bot.until(lambda: discord.posts(discord.lobby, mark))

    assert "mention" in words(reply).lower()
    assert notice["mentions"] == [discord.ann]


async def test_a_game_is_played_in_a_voice_chat_as_far_as_a_select_that_may_be_left_empty(wire):
    discord, _, people = wire
    post, channel = await people.new_game(discord.bob, discord.voice, **WOTR)

    def optional_selects():
        return [
            c for message in discord.messages.values() for c in controls(message) if c.get("min_values") == 0
        ]

    assert channel is discord.voice
    assert await people.play(post, until=optional_selects)


async def test_a_game_in_a_forum_post_is_played_there(wire):
    discord, _, people = wire
    topic = discord.thread(discord.forum, "topic")

    assert (await people.new_game(discord.me, topic, **WOTR))[1] is topic


@pytest.mark.parametrize("command", ["game here", "check"])
async def test_a_private_thread_that_the_bot_is_not_in_is_named_as_the_trouble(wire, command):
    discord, _, people = wire
    private = discord.thread(discord.lobby, "private", PRIVATE_THREAD)
    discord.not_joined.add(private["id"])

    assert "I am not in this private thread" in words(await people.type(discord.ann, private, command))
    assert not [request for request in discord.requests if request.path.endswith(f"{private['id']}/messages")]


async def test_a_private_thread_that_the_bot_is_in_takes_a_game(wire):
    discord, _, people = wire
    private = discord.thread(discord.lobby, "private", PRIVATE_THREAD)

    assert (await people.new_game(discord.bob, private, **CONFRONTATION))[1] is private


async def test_where_uploads_are_limited_posts_and_replies_go_as_text_and_check_says_why(wire):
    discord, bot, people = wire
    _, thread = await people.new_game(discord.bob, **WOTR)
    # Assumed: the status is 403. The documentation gives only the code.
    discord.fail(f"{POSTING}|.* /webhooks/.*", Refusal(403, 400001), times=99, only_uploads=True)
    mark = snowflake()
    await people.type(discord.ann, thread, "game here")
    post, *_ = await bot.until(lambda: discord.posts(thread, mark, "Play"))

    assert not post["attachments"]
    assert "limiting uploads" in words(await people.type(discord.ann, thread, "map"))
    assert "❌ **An upload.** Discord has limited" in words(await people.type(discord.ann, thread, "check"))
