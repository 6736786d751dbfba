"""The thread tells the story once: posts that grow, and the computer's reply in the panel."""

import asyncio

import pytest

import rules
from bot.commands.support import replies
from bot.messages import posts
from bot.store.records import Player, Table
from rules import Event
from tests.bot.club import offered, words
from tests.bot.positions import at_war

WOTR = rules.load("wotr")
FIRST, SECOND = "Isengard: now", "Southrons & Easterlings: now"


def thread_text(club):
    return "\n".join(message.content for message in club.public())


def requests(club, method):
    path = f"/channels/{club.place.id}/messages"
    return sum(r.method == method and r.path.startswith(path) for r in club.env.http_requests)


@pytest.fixture
async def stretch(club):
    """Ann has no dice, and Bob has made the first of several moves."""
    await club.begin(position=at_war("_/MMMC______"))
    await club.bob.type("diplomacy", nation="isengard")
    return club


async def move_again(club):
    await club.bob.type("diplomacy", nation="southrons")


def assert_told_once(club):
    assert [thread_text(club).count(news) for news in (FIRST, SECOND)] == [1, 1]
    assert FIRST in club.post.content and SECOND in club.post.content
    assert club.post.attachments and club.post.embeds[-1].footer.text == f"Move {club.moves}"


async def test_a_further_move_joins_the_post_even_after_a_restart(stretch):
    post, sent = stretch.post, requests(stretch, "POST")
    await stretch.restart()
    await move_again(stretch)

    assert (stretch.post.id, requests(stretch, "POST")) == (post.id, sent)
    assert_told_once(stretch)
    assert "\n-# Shadow uses a Muster die" in stretch.post.content


@pytest.mark.parametrize("why", ["talk", "age", "rationed", "deleted"])
async def test_a_post_that_cannot_be_edited_is_posted_afresh(stretch, why):
    post = stretch.post
    if why == "talk":
        await stretch.cat.member.send(stretch.place, "Good move!")
    elif why == "age":
        await stretch.wait(3600)
    elif why == "rationed":
        stretch.env.inject_error("PATCH", f"/channels/{stretch.place.id}/*", status=429, code=30046)
    else:
        stretch.env.backend.delete_message(stretch.place.id, post.id)
    await move_again(stretch)

    assert stretch.public()[-1].id == stretch.post.id != post.id
    assert_told_once(stretch)


@pytest.mark.parametrize("method", ["PATCH", "POST", "DELETE"])
async def test_a_request_that_fails_loses_no_word(stretch, method):
    if method != "PATCH":
        await stretch.cat.member.send(stretch.place, "Good move!")
    stretch.env.inject_error(method, f"/channels/{stretch.place.id}/*", status=503)
    await move_again(stretch)
    assert FIRST in thread_text(stretch)
    await stretch.restart()
    await stretch.wait(60)

    assert_told_once(stretch)
    assert not stretch.rows("SELECT * FROM outbox")


async def test_a_hand_off_pings_in_a_new_message_although_deleting_fails(stretch):
    stretch.env.inject_error("DELETE", f"/channels/{stretch.place.id}/*", status=503, times=None)
    pings = stretch.pings(stretch.ann)
    await move_again(stretch)
    for _ in range(2):
        await stretch.bob.type("pass", skip="muster" if stretch.moves == 3 else "character")

    assert stretch.pings(stretch.ann) == pings + 1
    assert FIRST in stretch.post.content and "Turn 4 begins" in stretch.post.content
    assert stretch.rows("SELECT stopped_at FROM tables") == [(None,)]


async def test_the_panel_opens_with_only_the_news_that_the_post_could_not_tell(club):
    await club.begin(position=at_war("_/C_________"))
    await club.bob.type("pass", skip="character")
    panel = words(await club.ann.play())

    assert "You drew" in panel and "Turn 4 begins" not in panel
    assert "You drew" not in words(await club.ann.play())


async def test_a_full_post_is_left_whole_and_another_begins(stretch, monkeypatch):
    post = stretch.post
    monkeypatch.setattr(posts, "_WHO_IS_NEXT", (2000 - len(post.content)) // 2)
    await move_again(stretch)

    assert [message.content for message in stretch.public()][-2] == post.content
    assert SECOND in stretch.post.content and FIRST not in stretch.post.content


async def test_a_battle_has_one_post_with_its_picture_whoever_moves(game):
    before = len(game.public())
    panel = await game.bob.choose(await game.bob.play(), "character:attack>north-ithilien>osgiliath")
    await game.bob.press(panel, "Confirm")
    for person in (game.bob, game.ann):
        assert "none" in offered(person.dms[-1])
        await person.type("card", name="none")

    [post] = game.public()[before:]
    assert post.content.startswith("### Shadow ") and "Osgiliath" in post.content.splitlines()[0]
    assert "Shadow rolls" in post.content
    assert [file.filename for file in post.attachments] == ["map.jpg", "battle.jpg"]


def test_a_post_leads_with_what_mattered_unless_it_was_taken_back():
    state = WOTR.start({"position": at_war()}, rules.Seeded(b"")).state
    state.captured = {"dale"}
    table = Table(game="wotr", seats=(), guild_id=1, channel_id=1, players=[Player(place=0)])
    events = [
        Event("capture", "Shadow captures Dale.", "", facts={"side": "shadow", "region": "dale"}),
        Event("capture", "Shadow captures Westemnet.", "", facts={"side": "shadow", "region": "westemnet"}),
        Event("reveal", "The Fellowship is revealed.", ""),
    ]

    def first_line(events):
        return posts.story(table, events, WOTR.view(state, None))[0].content.splitlines()[0]

    assert first_line(events) == "### Shadow takes Dale (1 of 10)"
    assert first_line([*events, Event("rewound", "Taken back.", "")]) == "Shadow captures Dale."


@pytest.fixture
async def solo(club):
    """Ann is to use a die, and the computer can only muster in reply."""
    await club.solo(side="free", position=at_war("MMM/MM________", "F"))
    return club


def asks_for_an_action(message):
    return bool(offered(message)) and "Waiting for The computer" not in words(message)


async def test_the_computers_reply_comes_in_the_panel_with_no_ping_and_no_dm(solo):
    before = solo.pings(solo.ann), len(solo.ann.dms), len(solo.public()) + 1
    for nation in ("elves", "dwarves"):
        panel = await solo.ann.type("diplomacy", nation=nation)
        assert "Shadow" in panel.embeds[0].description and asks_for_an_action(panel)

    assert (solo.pings(solo.ann), len(solo.ann.dms), len(solo.public())) == before
    assert "Since you last looked" not in words(await solo.ann.play())


async def test_a_slow_reply_replaces_waiting_for_the_computer_in_a_dm(solo, monkeypatch):
    computer = solo.env.bot.computer
    finishes = computer.finishes

    async def is_slow(table_id, seconds):
        return seconds > 10 and await finishes(table_id, seconds)

    monkeypatch.setattr(computer, "finishes", is_slow)
    shown, show = [], replies.show
    monkeypatch.setattr(replies, "show", lambda at, message: shown.append(message) or show(at, message))
    await solo.wait(86400 + 60)
    panel = await solo.ann.press(solo.ann.dms[-1], "Play")
    panel = await solo.ann.press(await solo.ann.choose(panel, "muster:diplomacy>elves"), "Confirm")

    assert "Waiting for The computer" in shown[-2].embeds[-1].description
    assert asks_for_an_action(panel)


async def test_if_the_panel_never_shows_the_reply_the_question_comes_by_dm(solo, monkeypatch):
    async def die(*_, **__):
        raise asyncio.CancelledError

    with monkeypatch.context() as patch:
        patch.setattr(replies, "illustrated_panel", die)
        await solo.ann.member.slash(solo.place, "diplomacy", nation="elves")

    assert asks_for_an_action(solo.ann.dms[-1])
    assert not solo.ann.dms[-1].flags.silent
