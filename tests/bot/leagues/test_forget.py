"""/forget me takes a person out of what the bot wrote, and out of nothing else."""

import sqlite3
from contextlib import closing

import pytest

from bot.leagues import forget
from bot.store import name_tags
from bot.store.name_changes import TEXTS, NameChangeStore
from tests.bot.leagues.nicknames import rename
from tests.bot.leagues.seasons import ask, open_games, open_season, resign

REASON = "Bob said he will not play on. Will he? Will beat Bob"
# As release 0.1.0 wrote them. {0} is the person's name, and {1} is someone's own words.
RELEASED_NOTES = (
    "The referee’s reason: {1}",
    "Ann has called a referee: {1}",
    "{0} has called a referee: {1}",
    "Boss, as referee, looked at {0}’s hand: {1}",
    "Rated, as result 1.\nAnn, as Free Peoples: 500 → 516.\n{0}, as Shadow: 500 → 484.",
    "Ann ran out of time. Cat and {0} win.",
    "{0} declined the invitation.",
    "{0} called the game off during the bidding.",
    "{0} has withdrawn from The Will Cup.",
    "{0} is away for 1 day. Their clock stands for 1 day.",
    "{0} is back.",
    "{0} refused the undo. The game goes on.",
    "Ann took the game back to move 1, with the consent of {0}. Standing orders are cancelled.",
    "{0} paused the game. Nobody can move, and no clock runs.",
    "Moderator {0} resumed the game.",
    "Moderator Boss gave {0} 1 more hour.",
    "Moderator Boss put {0} in the place of Cat. The game is no longer rated.",
    "Boss awarded the game to {0}.",
    "The match stands at Ann 1, {0} 0. The second game begins now, with the sides swapped.",
    "{0} wins the match: Ann 1, {0} 3.",
    "{0} won Shadow with a bid of 1 (Action tokens).",
)
RELEASED_DEEDS = (
    "Added: Ann beat {0} (Ring) (result 1).",
    "Rejected the report that {0} beat Ann on time.",
    "Result 1 is corrected: Ann v {0} is void, and is to be played again. It was: {0} drew with Ann.",
    "Looked at {0}’s hand in game 1.",
    "Gave {0} 1 h more in game 1.",
    "Awarded game 1 to {0}.",
    "Merged Hama into {0}.",
    "Placed {0} in tier 1 of The Will Cup.",
    "Withdrew {0} from The Will Cup, voiding their results.",
    "Opened The Will Cup.",
    "Ann calls a referee to game 1 (Ann v {0}), which is paused: {1}\nRead it with /dispute record.",
    "The Will Cup: Ann and {0} both forfeited (result 1). Entered by Boss: {1}",
    "The Will Cup: Result 1 is corrected: {0} beat Ann, rated. It was: Ann beat {0}. By {0}: {1}",
    "The Will Cup: {0} was awarded the game against Ann, in a game played elsewhere (result 1).",
    "The Will Cup: {0} has withdrawn. Their results stand, and they forfeit the rest.",
    "The Will Cup: the season is over. 🏆 {0} is the champion! Promoted: Cat, {0}, Dan. Relegated: Ann.",
)


def stored(club):
    """Every sentence that names people."""
    found = (club.rows(f"SELECT {column.name} FROM {column.table} WHERE {column.only}") for column in TEXTS)
    return [name_tags.readable(text) for rows in found for (text,) in rows]


def store_as_the_release_did(club, notes=(), audit_entries=()):
    """With names and no ids."""
    with closing(sqlite3.connect(club.database)) as connection, connection:
        connection.create_function("readable", 1, name_tags.readable)
        connection.execute("UPDATE tables SET ending = readable(ending)")
        connection.executemany("INSERT INTO notes VALUES (1, 1, ?, 0)", zip(notes))
        sql = "INSERT INTO audit_log (guild_id, at, author, what, reason) VALUES (?, 0, 'Boss', ?, ?)"
        connection.executemany(sql, [(club.guild.id, what, REASON) for what in audit_entries])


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


async def test_forgetting_will_leaves_other_peoples_words_alone(club, boss):
    will = club.person("Will")
    await a_long_story(club, boss, will)
    before = stored(club)
    assert sum(REASON in text for text in before) >= 3

    assert "Done" in await ask(will, "forget me", confirm=True)

    def forgotten(text):
        kept = text.replace(REASON, "{0}").replace("The Will Cup", "{1}")
        return kept.replace("Will", forget.FORMER).replace("{0}", REASON).replace("{1}", "The Will Cup")

    assert stored(club) == [forgotten(text) for text in before] != before
    assert REASON in await ask(boss, "results history")
    assert not await traces(club, will)


@pytest.mark.parametrize("name", ["Will", "game", "1"])
async def test_what_the_release_stored_loses_a_name_only_where_the_bot_wrote_it(club, name):
    await rename(club.bob, name)
    await club.begin(rated=True)
    await resign(club.bob, 1)

    def written(sentences, who):
        return [
            sentence.format(who, f"Ann said {name} will not play. {name} beat Ann") for sentence in sentences
        ]

    store_as_the_release_did(club, written(RELEASED_NOTES, name), written(RELEASED_DEEDS, name))
    await ask(club.bob, "forget me", confirm=True)
    expected = written([*RELEASED_NOTES, *RELEASED_DEEDS, "{0} resigned. Ann wins."], forget.FORMER)
    assert set(expected) - set(stored(club)) == set()
    assert set(club.rows("SELECT reason FROM audit_log")) == {(REASON,)}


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
    await boss.type("mod substitute", player=club.bob.member, replacement=club.cat.member)
    for person in (boss, club.bob):
        await person.type("forget me", confirm=True)
    assert "Moderator A former player put Cat in the place of A former player." in stored(club)
    assert not await traces(club, boss, "Boss", "Bob")


@pytest.mark.parametrize(("owner", "step"), [(forget, "leave"), (NameChangeStore, "rewrite")])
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
    assert club.rows("SELECT name FROM members ORDER BY name") == [(forget.FORMER,), ("Ann",)]
    assert not await traces(club, club.bob, "Bob")
