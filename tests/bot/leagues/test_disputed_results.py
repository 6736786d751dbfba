"""Disputes over a result that is recorded, or only reported."""

import pytest

from tests.bot.club import words
from tests.bot.leagues.seasons import DAY, ask, open_games, open_season, resign, said, table, thread_of


@pytest.fixture
async def referee(club, boss):
    role = club.guild.create_role("Referees", mentionable=True)
    await ask(boss, "league roles", referees=role)
    club.env.backend.add_member_role(club.guild.id, club.ann.id, role.id)
    return club.person("Dan", roles=[role])


def calls(club):
    return [body["content"] for body in club.sent(club.lobby) if body["allowed_mentions"].get("roles")]


async def report(club, **options):
    claim = {"side": "free", "outcome": "won", "victory": "Ring", "rated": True} | options
    await ask(club.ann, "results report", opponent=club.bob.member, **claim)
    return club.latest("Confirm", club.lobby)


async def test_a_finished_game_is_disputed_and_no_friendly_game_is_taken_for_it(club, referee):
    await club.begin(rated=True)
    await resign(club.bob, 1)
    await club.begin()
    thread = thread_of(club, 1)
    pinged = club.pings(club.ann, thread)

    assert "called to result 1. It stands" in await ask(club.bob, "dispute call", reason="A slip")

    [call] = calls(club)
    assert "Bob calls a referee to result 1 (Ann beat Bob by resignation): A slip" in call
    assert club.pings(club.ann, thread) == pinged + 1
    assert club.rows("SELECT paused FROM tables") == [(0,), (0,)]
    assert "already been called" in words(await club.ann.type("dispute call", thread, reason="Me too"))
    assert "friendly game" in words(await club.ann.type("dispute call", thread_of(club, 2), reason="This"))
    assert "did not play in result 1" in await ask(club.cat, "dispute call", result=1, reason="Nosy")

    ruling = {"result": 1, "reason": "It was meant"}
    assert "Only a referee" in await ask(club.bob, "dispute settle", **ruling)
    assert "another referee" in await ask(club.ann, "dispute settle", **ruling)
    await ask(referee, "dispute settle", **ruling)
    assert "Result 1 stands: Ann beat Bob by resignation. By Dan: It was meant" in said(club, thread)
    assert "not in dispute" in await ask(referee, "dispute settle", void=True, **ruling)

    await ask(club.bob, "dispute call", table="1", reason="New evidence")
    await ask(referee, "dispute settle", result=1, winner="Bob", reason="So it is")
    assert table(await ask(club.cat, "ladder")) == [("Bob", "508"), ("Ann", "492")]
    assert "Bob was awarded the game" in words(await club.cat.type("game status", thread))


async def test_with_a_game_and_a_recent_result_the_player_is_asked_which(club, boss):
    assert "no such game or result" in await ask(club.bob, "dispute call", reason="Wrong")
    await open_season(club, boss, [club.ann, club.bob])
    await resign(club.bob, 1)

    reply = await ask(club.bob, "dispute call", reason="Wrong")

    assert "table:2 · Bob v Ann, being played\n• result:1 · Ann beat Bob by resignation" in reply
    assert not club.rows("SELECT * FROM disputes")


@pytest.mark.parametrize(
    ("ruling", "standings"),
    [({}, ["Ann", "1"]), ({"winner": "Bob"}, ["Bob", "1"]), ({"void": True}, ["Ann", "0"])],
    ids=["stands", "reversed", "void"],
)
async def test_a_disputed_report_waits_for_the_referee(club, boss, referee, ruling, standings):
    await open_season(club, boss, [club.ann, club.bob], rated=True, clock="slow", timeouts="claim")
    post = await report(club, season="Spring")

    assert "counts for nothing" in await ask(club.ann, "dispute call", result=1, reason="No answer")

    assert "which is not confirmed" in calls(club)[0]
    assert "waits for their ruling" in words(await club.bob.press(post, "Reject"))
    await club.wait(15 * DAY)
    await ask(referee, "dispute settle", result=1, reason="I saw the game", **ruling)
    assert list(table(await ask(club.cat, "league standings"))[0]) == standings
    assert len(open_games(club)) == (2 if "void" in ruling else 1)
    assert "is that right?" not in said(club)
    assert not club.rows("SELECT * FROM disputes")


async def test_whatever_settles_a_result_ends_its_dispute(club, boss):
    async def dispute(**subject):
        await ask(club.bob, "dispute call", reason="Wrong", **subject)
        assert club.rows("SELECT * FROM disputes")

    for person, label in ((club.ann, "Reject"), (club.bob, "Confirm")):
        post = await report(club)
        await dispute()
        await person.press(post, label)
        assert not club.rows("SELECT * FROM disputes"), label
    await club.begin(rated=True)
    await resign(club.bob, 1)
    for command, options in {
        "results correct": {"result": 3, "outcome": "timeout", "reason": "So"},
        "dispute award": {"table": 1, "draw": True, "reason": "So"},
        "dispute rewind": {"table": 1, "move": 1, "reason": "So"},
        "mod resume": {"table": 1},
        "mod award": {"table": 1, "winner": club.ann.member},
    }.items():
        await dispute(table="1")
        await ask(boss, command, **options)
        assert not club.rows("SELECT * FROM disputes"), command


async def test_one_player_can_dispute_only_five_results_at_once(club, boss):
    game = {"winner": club.ann.user.mention, "loser": club.bob.user.mention, "side": "free", "rated": True}
    for number in range(1, 7):
        await ask(boss, "results add", outcome="resignation", reason="Old", **game)
        reply = await ask(club.bob, "dispute call", result=number, reason="Never played")
        assert ("the limit" in reply) == (number == 6)


async def test_nobody_ends_a_dispute_over_their_own_game_or_result(club, boss, referee):
    await club.begin(rated=True)
    await club.bob.type("dispute call", reason="A slip")
    assert "another referee" in words(await club.ann.type("dispute resume"))
    assert club.rows("SELECT paused FROM tables") == [(1,)]

    entry = {"winner": f"<@{boss.id}>", "loser": "Bob", "side": "free", "outcome": "resignation"}
    await ask(boss, "results add", rated=True, reason="By post", **entry)
    await ask(club.bob, "dispute call", result=1, reason="I never resigned")
    assert "someone else must rule" in await ask(
        boss, "results correct", result=1, outcome="award", reason="So"
    )
    assert club.rows("SELECT count(*) FROM disputes") == [(2,)]
