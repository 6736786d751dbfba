"""/forget me takes a person out of what the bot wrote, and out of nothing else."""

import sqlite3
from contextlib import closing

import pytest

from bot.leagues import forgetting
from bot.store import name_tags
from bot.store.renaming import TEXTS, Renaming
from tests.leagues.nicknames import rename
from tests.leagues.seasons import ask, open_games, open_season, resign

REASON = "Bob said he will not play on. Will he? Will beat Bob"


def stored(club):
    """Every sentence that names people."""
    found = (club.rows(f"SELECT {column.name} FROM {column.table} WHERE {column.only}") for column in TEXTS)
    return [name_tags.readable(text) for rows in found for (text,) in rows]


def store_as_the_release_did(club):
    """With names and no ids."""
    with closing(sqlite3.connect(club.database)) as connection, connection:
        connection.create_function("readable", 1, name_tags.readable)
        for column in TEXTS:
            connection.execute(f"UPDATE {column.table} SET {column.name} = readable({column.name})")


async def traces(club, person, *names):
    await club.env.bot.stop_work()
    await club.env.bot.database.close()
    file = club.database.read_bytes()
    return [t for t in (*(n.encode() for n in names), b"%d" % person.id, person.id.to_bytes(8)) if t in file]


async def a_long_story(club, boss, will):
    await open_season(club, boss, [will, club.bob], "The Will Cup", rated=True)
    first, second = open_games(club)
    await ask(will, "away", days=1)
    await ask(club.bob, "dispute call", table=str(first.id), reason=REASON)
    await ask(boss, "dispute hand", table=first.id, player=will.member, reason=REASON)
    await ask(boss, "dispute award", table=first.id, winner=will.member, reason=REASON)
    await ask(boss, "results correct", result=1, rated=False, reason=REASON)
    await resign(club.bob, second.id)
    await ask(will, "game new", game="confrontation", opponent=club.bob.member, match=True)
    await club.bob.press(club.latest("Accept", club.lobby), "Accept")
    await resign(will, 3)
    await resign(club.bob, 4)


@pytest.mark.parametrize("by_the_release", [False, True])
async def test_forgetting_will_leaves_other_peoples_words_alone(club, boss, by_the_release):
    will = club.person("Will")
    await a_long_story(club, boss, will)
    if by_the_release:
        store_as_the_release_did(club)
    before = stored(club)
    assert sum(REASON in text for text in before) >= 3

    assert "Done" in await ask(will, "forget me", confirm=True)

    def forgotten(text):
        kept = text.replace(REASON, "{0}").replace("The Will Cup", "{1}")
        return kept.replace("Will", forgetting.FORMER).replace("{0}", REASON).replace("{1}", "The Will Cup")

    assert stored(club) == [forgotten(text) for text in before] != before
    assert REASON in await ask(boss, "results history")
    assert not await traces(club, will)


async def test_what_the_release_stored_follows_a_nickname_and_can_then_be_forgotten(club, boss):
    await club.begin(rated=True)
    await resign(club.bob, 1)
    store_as_the_release_did(club)
    await rename(club.bob, "Robert")
    assert "Robert resigned. Ann wins." in await ask(club.bob, "game status", table="1")
    await ask(club.bob, "forget me", confirm=True)
    assert not await traces(club, club.bob, "Bob", "Robert")


async def test_a_moderator_and_a_replaced_player_are_forgotten_too(club, boss):
    await club.begin()
    await boss.type("mod pause")
    await boss.type("mod substitute", player=club.bob.member, substitute=club.cat.member)
    for person in (boss, club.bob):
        await person.type("forget me", confirm=True)
    assert "Moderator A former player put Cat in the place of A former player." in stored(club)
    assert not await traces(club, boss, "Boss", "Bob")


@pytest.mark.parametrize(("owner", "step"), [(forgetting, "leave"), (Renaming, "rewrite")])
async def test_forgetting_that_is_cut_off_half_way_is_finished_after_a_restart(
    club, boss, monkeypatch, faults, owner, step
):
    await open_season(club, boss, [club.ann, club.bob], rated=True)
    await club.begin(rated=True)
    await ask(club.bob, "away", days=1)
    await resign(club.bob, 1)
    real, calls = getattr(owner, step), []

    async def fails_the_second_time(*given):
        calls.append(given)
        if len(calls) > 1:
            raise sqlite3.OperationalError("disk I/O error")
        return await real(*given)

    with monkeypatch.context() as patch:
        patch.setattr(owner, step, fails_the_second_time)
        assert "went wrong" in await ask(club.bob, "forget me", confirm=True)
    assert "disk I/O error" in faults.pop()
    assert any("Bob" in text for text in stored(club))

    await club.restart()
    await club.wait(60)
    assert not open_games(club)
    assert club.rows("SELECT count(*) FROM reports") == [(3,)]
    assert club.rows("SELECT name FROM members ORDER BY name") == [(forgetting.FORMER,), ("Ann",)]
    assert not await traces(club, club.bob, "Bob")
