"""/watch, Follow, and a spectator's /odds."""

import pytest

from bot.play import follows
from tests.bot.autoplay import moderator, play_on, redeal_the_past, resign
from tests.bot.club import labels, words
from tests.bot.leagues.seasons import open_season
from tests.bot.mishaps import hide, refuse_posts


@pytest.fixture
async def followed(club):
    """Cat follows Ann's game with Bob."""
    await club.begin()
    listed = await club.cat.press(await club.cat.type("watch", club.lobby), "Follow 1")
    assert "Stop 1" in labels(listed)
    return club


def titles(message):
    return [int(embed.title.split()[1]) for embed in message.embeds]


async def test_the_list_says_who_plays_the_score_and_who_is_awaited(game):
    [shown] = (await game.cat.type("watch", game.lobby)).embeds
    [(since,)] = game.rows("SELECT waiting_since FROM players WHERE waiting_since")
    assert shown.url.endswith(f"/{game.guild.id}/{game.place.id}")
    for part in (
        "Ann (Free Peoples) v Bob",
        "Turn 3",
        "Shadow 0/10",
        "Waiting for Bob",
        f"<t:{int(since)}:R>",
    ):
        assert part in shown.description + shown.footer.text


async def test_the_list_opens_a_replay(game):
    step = await game.cat.pick(await game.cat.type("watch", game.lobby), "War of the Ring, game 1: Ann v Bob")
    assert step.embeds[0].title == "Turn 3 · Move 1 of 1"


async def test_it_lists_only_live_games_that_the_caller_can_see_by_page_and_by_season(club):
    cellar = club.guild.create_text_channel("cellar")
    await hide(club, cellar, club.cat)
    await club.ann.type("new skirmish", cellar, opponent=club.ann.member)
    await club.ann.type("new skirmish", club.lobby)
    assert "No game that you can see" in (await club.cat.type("watch", club.lobby)).content
    assert "no game 1 that you can see" in (await club.cat.type("replay", club.lobby, table="1")).content
    await open_season(club, moderator(club), [club.ann, club.bob], game="skirmish")
    in_season = [id for (id,) in club.rows("SELECT table_id FROM season_games ORDER BY 1 DESC")]
    for _ in range(6):
        await club.bob.type("new skirmish", club.lobby, opponent=club.bob.member)

    first = await club.cat.type("watch", club.lobby)
    assert len(titles(first)) == 6 and titles(await club.cat.press(first, "Next")) == in_season
    assert titles(await club.cat.type("watch", club.lobby, season="spring")) == in_season
    assert titles(await club.ann.press(await club.ann.type("watch", club.lobby), "Next")) == [*in_season, 1]


async def test_a_follower_gets_one_digest_a_turn_across_a_restart_until_they_stop(followed):
    club = followed
    await play_on(club, 4)
    assert not club.cat.dms
    await club.restart()
    await play_on(club, to_turn=2)
    await play_on(club, 2)
    [digest] = club.cat.dms
    assert digest.embeds[0].title == "Turn 1" and digest.attachments
    assert "Move 2 of" in words(await club.cat.press(digest, "Replay this turn"))
    assert "no longer follow" in (await club.cat.press(digest, "Stop following")).content
    await resign(club.ann)
    assert not [dm for dm in club.cat.dms if dm.embeds and "the end" in dm.embeds[0].title]


async def test_the_last_digest_tells_the_end_and_no_redeal_changes_it(followed):
    club = followed
    await play_on(club, 6)
    await resign(club.ann)
    [before] = club.cat.dms
    assert "Ann resigned" in words(before) and not club.rows("SELECT * FROM follows")
    assert redeal_the_past(club)
    async with club.env.bot.table_service.transaction(1) as txn:
        await follows.FollowStore(txn.store).save(
            follows.Follow(table_id=1, user_id=club.cat.id, move=1, turn=1)
        )
        await follows.after_ending(txn)
    await club.sweep_after(30)
    _, after = club.cat.dms
    assert words(after) == words(before)
    assert await after.attachments[0].read() == await before.attachments[0].read()


@pytest.mark.parametrize("cause", ["hidden", "closed DMs", "forgotten"])
async def test_following_ends_by_itself(followed, cause):
    club = followed
    if cause == "hidden":
        await hide(club, club.lobby, club.cat)
    elif cause == "closed DMs":
        refuse_posts(club, club.cat.user.dm_channel, status=403, code=50007)
    else:
        await club.cat.type("forget me", confirm=True)
    await play_on(club, to_turn=2)
    assert not club.cat.dms and not club.rows("SELECT 1 FROM follows UNION SELECT 1 FROM outbox")


async def test_the_limits_on_following_are_stated(followed, monkeypatch):
    monkeypatch.setattr(follows, "MOST_FOLLOWERS", 1)
    dan = followed.person("Dan")
    assert "1 followers, the limit" in (await dan.press(await dan.type("watch"), "Follow 1")).content


async def test_a_spectator_gets_both_sides_odds(game):
    odds = words(await game.cat.type("odds"))
    assert odds.count("The Fellowship's next move") == 1
    assert "Shadow: North Ithilien attacks Osgiliath" in odds
    assert "Free Peoples: Osgiliath attacks North Ithilien" in odds
