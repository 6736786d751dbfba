"""The real process serves a game: the quick part, which runs with every other test."""

from io import BytesIO

import pytest_asyncio
from PIL import Image

from bot.hosting import health
from tests.wire.gateway import HANG_UP, UNAVAILABLE
from tests.wire.marks import sharing_a_bot
from tests.wire.payloads import PRIVATE_THREAD, PUBLIC_THREAD, SILENT, snowflake, words
from tests.wire.people import WOTR
from tests.wire.server import Refusal
from tests.wire.stand_in import POSTING

pytestmark = sharing_a_bot


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def game(started):
    """The first map of Ann's game against Bob, and its thread."""
    return await started.people.new_game(started.discord.bob, **WOTR)


async def test_it_syncs_its_commands_asks_for_no_privileged_intent_and_is_healthy(wire):
    discord, bot, _ = wire
    await bot.until(lambda: health.is_connected(bot.database))

    assert discord.syncs == 1
    assert [said["intents"] for said in discord.gateway.identifies] == [1]


async def test_a_game_gets_a_thread_with_a_map_and_a_ping(wire, game):
    post, thread = game
    picture = Image.open(BytesIO(wire.discord.uploads[post["attachments"][0]["id"]]))

    assert (thread["type"], picture.format) == (PUBLIC_THREAD, "JPEG")
    assert picture.width > 1000
    assert wire.discord.posts(thread)[0]["mentions"]


async def test_a_move_is_made_in_private_and_posts_a_map(wire, game):
    (discord, _, people), (post, thread), mark = wire, game, snowflake()

    assert await people.play(post, until=lambda: discord.maps(thread, mark))


async def test_secrets_come_by_dm_where_buttons_and_commands_work(wire, game):
    discord, bot, people = wire
    dms = discord.dm(discord.ann)
    secret, *_ = await bot.until(lambda: discord.posts(dms, label="My hand"))

    assert "game 1: ann v bob" in words(await people.press(discord.ann, secret, "My hand"))
    assert (await people.type(discord.ann, dms, "map"))["attachments"]


async def test_autocomplete_answers(wire, game):
    discord, _, people = wire
    for command, option in (("map", "region"), ("rule", "query"), ("lookup", "name"), ("hand", "table")):
        assert (await people.type(discord.ann, game[1], command, focused=option, **{option: ""}))["choices"]


async def test_an_upload_that_meets_a_rate_limit_goes_whole_at_the_second_try(wire, game):
    (discord, bot, people), (_, thread) = wire, game
    limit = discord.fail(POSTING, Refusal(429, retry_after=0.1), only_uploads=True)
    mark = snowflake()
    await people.type(discord.ann, thread, "game here")
    await bot.until(lambda: discord.maps(thread, mark))

    assert limit.met == 1


async def test_a_post_whose_answer_is_lost_is_not_doubled(wire, game):
    (discord, bot, people), (_, thread) = wire, game
    discord.fail(POSTING, Refusal(502), only_uploads=True, after_doing=True)
    sent = len(discord.requests)
    await people.type(discord.ann, thread, "game here")

    def repeated_nonces():
        nonces = [request.json.get("nonce") for request in discord.requests[sent:] if request.files]
        return [nonce for nonce in set(nonces) if nonces.count(nonce) > 1]

    [nonce] = await bot.until(repeated_nonces)
    assert all(
        r.json["enforce_nonce"] for r in discord.requests[sent:] if r.files and r.json["nonce"] == nonce
    )


async def test_a_command_is_answered_though_discords_answers_to_the_bot_are_lost(wire):
    discord, _, people = wire
    for route, refusal, after_doing in (
        ("POST /interactions/.*", Refusal(502), True),
        ("POST /interactions/.*", None, True),
        ("POST /interactions/.*", None, False),
        ("PATCH /webhooks/.*", None, False),
    ):
        failure = discord.fail(route, refusal, after_doing=after_doing)
        assert await people.get_help()
        assert failure.met == 1


async def test_an_attachment_is_fetched(wire):
    discord, _, people = wire
    file = discord.attachment("players.csv", b"name,country,is_active\nHama,Norway,true\n")
    reply = await people.type(discord.ann, discord.lobby, "results import", file=file)

    assert "1 new player" in words(reply)


async def test_it_outlives_a_gateway_outage_and_answers_a_command_sent_meanwhile(wire):
    discord, _, people = wire
    discord.gateway.meet(UNAVAILABLE, HANG_UP)
    discord.gateway.session.link.drop()

    assert await people.get_help()
    assert len(discord.gateway.identifies) == 1


async def test_check_passes_with_what_the_invite_link_asks_for_and_tidies_up(wire):
    discord, _, people = wire
    channel = discord.channel(discord.lobby["type"], "new")
    discord.referees["mentionable"] = True
    await discord.gateway.announce("CHANNEL_CREATE", channel)
    await discord.gateway.announce(
        "GUILD_ROLE_UPDATE", {"guild_id": discord.guild_id, "role": discord.referees}
    )
    await people.type(discord.ann, channel, "league roles", referees=discord.referees)
    sent = len(discord.requests)
    report = words(await people.type(discord.ann, channel, "check"))

    [thread] = [made for made in discord.channels.values() if made.get("parent_id") == channel["id"]]
    [ping] = [
        r.json for r in discord.requests[sent:] if r.method == "POST" and "<@&" in r.json.get("content", "")
    ]
    assert (report.count("✅"), report.count("❌")) == (7, 0), report
    assert thread["thread_metadata"]["archived"]
    assert ping["flags"] & SILENT
    assert not discord.posts(channel) + discord.posts(thread)
    assert not [dm for dm in discord.posts(discord.dm(discord.ann)) if "checking" in dm["content"]]


async def test_a_game_is_refused_in_a_thread_that_is_closed_to_the_bot(wire):
    discord, _, people = wire
    private, locked = discord.thread(discord.lobby, "a", PRIVATE_THREAD), discord.thread(discord.lobby, "b")
    discord.not_joined.add(private["id"])
    locked["thread_metadata"]["locked"] = True

    assert "I am not in this private thread" in words(await people.type(discord.ann, private, "game new"))
    assert "This thread is locked" in words(await people.type(discord.ann, locked, "game new"))
