"""One person's request holds up nobody else. `redarrow bench` measures the waits; these check the causes.

SimCord waits until the bot is idle, so the stand-in for Discord is used here, with a lock or a worker held.
"""

import asyncio
import json
import sqlite3
import threading
from contextlib import asynccontextmanager, closing
from random import Random

import pytest
from msgspec import structs

import rules
from bot import render, workers
from bot.bench import fake_discord
from bot.bench.players import RandomPlayers
from bot.leagues import progress, seasons
from bot.leagues.messages import controls
from bot.messages import boards
from bot.messages.controls import ControlId, ControlKind
from bot.play.keyed_worker import KeyedWorker
from tests.bot.positions import at_war

ANN, BOB, CAT, DAN = 100, 101, 102, 103
MANY_MEMBERS = (
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 1000)"
    " INSERT INTO members (guild_id, key, name, country) SELECT 2, 'p' || i, 'P' || i, '' FROM n;"
)
SHARED = [each for name, each in vars(workers).items() if name.isupper() and name != "IN_TRANSACTION"]
SHARED = [each for each in SHARED if isinstance(each, workers.BackgroundWorker)]


@pytest.fixture
async def players(tmp_path, monkeypatch, faults):
    """Ann, as Shadow, is to use a die against Bob. Cat and Dan are in a season."""
    blank = render.Picture("map.jpg", b"blank", "A blank map")
    monkeypatch.setattr(render, "warm", lambda game: None)
    monkeypatch.setattr(render, "pictures", lambda *_: [blank])
    monkeypatch.setattr(render, "whole", lambda *_: blank)
    monkeypatch.setattr(controls, "off_loop", lambda _: workers.DRAWING.run(lambda: blank))
    monkeypatch.setattr(fake_discord, "_REPLY_TIMEOUT", 30)
    async with RandomPlayers.of(tmp_path / "games.db") as players:
        await players.begin(ANN, BOB, position=at_war(), side="shadow")
        await say(players, CAT, "league new", name="Open")
        for user_id in (CAT, DAN):
            await players.discord.press(
                user_id, controls.LeagueButtonId(controls.LeagueAction.JOIN, 1).button("Join").custom_id
            )
        await say(players, CAT, "league start")
        await players.settle()
        yield players


async def say(players, user_id, command, **options):
    reply = (await players.discord.command(user_id, command, **options)).reply.result()
    return json.dumps(reply, ensure_ascii=False)


async def add_forfeit(players):
    options = {"winner": f"Player {CAT}", "loser": f"Player {DAN}", "outcome": "forfeit", "season": "Open"}
    assert "Added" in await say(players, CAT, "results add", reason="Away", **options)


@asynccontextmanager
async def busy(*held):
    release = threading.Event()
    jobs = asyncio.gather(*(worker.run(release.wait) for worker in held))
    try:
        yield
    finally:
        release.set()
        await jobs


async def test_autocomplete_and_all_that_only_looks_are_answered_while_a_transaction_is_open(players):
    suggestions = players.discord.suggestions
    async with players.bot.database.transaction():
        assert "north-ithilien" in str(await suggestions(ANN, "move", "from")).lower().replace(" ", "-")
        assert await suggestions(ANN, "map", "table") == ["1"]
        assert len(await suggestions(CAT, "profile", "player")) == 2
        assert await suggestions(CAT, "league standings", "season") == ["#1"]
        for command, words in {"odds": "to win", "hint": "Draft 1", "map": "map.jpg"}.items():
            assert words in await say(players, ANN, command)
        assert "Nobody is on" in await say(players, CAT, "ladder")
        assert "2 to play" in await say(players, CAT, "league standings")


async def test_moves_and_endings_are_saved_while_every_shared_worker_is_busy(players):
    confirm = await players.prepare(1, Random(0))
    async with busy(*SHARED):
        looking = [asyncio.create_task(say(players, DAN, name)) for name in ("league standings", "ladder")]
        await players.press(confirm)
        for user_id, table_id in ((CAT, 2), (BOB, 1)):
            await players.discord.press(user_id, ControlId(ControlKind.RESIGN, table_id, argument="yes").id)
            assert (await players.table(table_id)).ending
    await asyncio.gather(*looking)
    await players.settle()


async def test_the_normal_computer_moves_while_the_hard_one_is_busy(players):
    async with busy(workers.SEARCH._queue):
        for user_id, level in ((ANN, "hard"), (BOB, "normal")):
            await say(players, user_id, "new wotr", level=level, side="free", position=at_war())
        hard, normal = [max(t.id for t in await players.bot.table_service.tables_of(id)) for id in (ANN, BOB)]
        assert await players.bot.computer.finishes(normal, 30)
        assert (await players.table(normal)).move > (await players.table(hard)).move == 1
        await players.bot.computer.stop()


async def test_a_third_heavy_request_is_refused_at_once_and_others_are_still_served(players):
    async with busy(workers.LONG):
        asked = [asyncio.create_task(say(players, ANN, "odds")) for _ in range(3)]
        assert "2 requests of yours" in await next(asyncio.as_completed(asked))
        assert "2 requests of yours" in await say(players, ANN, "league standings")
        turn_a_page = controls.LeagueButtonId(controls.LeagueAction.STANDINGS, 1).button("Next").custom_id
        assert "2 requests of yours" in str((await players.discord.press(ANN, turn_a_page)).reply.result())
        assert "2 requests of yours" not in await say(players, ANN, "game status")
        assert "2 to play" in await say(players, CAT, "league standings")
    assert sum("to win" in reply for reply in await asyncio.gather(*asked)) == 2
    assert "to win" in await say(players, ANN, "odds")


async def test_the_odds_of_one_position_are_worked_out_once(players, monkeypatch):
    first = await say(players, ANN, "odds")
    monkeypatch.setattr(type(rules.load("wotr")), "all_odds", None)
    assert await say(players, ANN, "odds") == first


async def test_standings_are_worked_out_once_for_a_crowd_and_again_after_a_result(players, monkeypatch):
    times, standings = [], progress.standings
    monkeypatch.setattr(progress, "standings", lambda *given: times.append(1) or standings(*given))
    await add_forfeit(players)
    replies = await asyncio.gather(*(say(players, 200 + n, "league standings") for n in range(10)))
    await players.settle()
    assert all("1 to play" in reply for reply in replies)
    assert len(times) == 1


@pytest.mark.parametrize("how", ["", "cancel"])
async def test_a_seasons_games_are_let_go_a_few_at_a_time_until_all_are_ordinary(players, monkeypatch, how):
    released, release = [], seasons._detach_games

    async def counted(league_txn, season):
        await release(league_txn, season)
        released.append(len(league_txn.table_txns))

    monkeypatch.setattr(seasons, "_DETACHED_AT_A_TIME", 1)
    monkeypatch.setattr(seasons, "_detach_games", counted)
    await players.discord.press(
        CAT, controls.LeagueButtonId(controls.LeagueAction.END, 1, argument=how).button("End").custom_id
    )
    await players.settle()
    assert released == [1, 1]
    assert [table.event for table in await players.bot.table_service.tables_of(CAT)] == ["", ""]


async def test_a_stored_tier_of_thousands_is_shown_without_making_its_schedule(
    players, tmp_path, monkeypatch
):
    with closing(sqlite3.connect(tmp_path / "games.db")) as connection, connection:
        connection.executescript(
            "UPDATE seasons SET stage = 'imported'; DELETE FROM season_games; DELETE FROM entrants;"
            f"{MANY_MEMBERS}"
            "INSERT INTO entrants (season_id, member_id, acceptance, tier, seed, withdrawn, voided)"
            " SELECT 1, id, '', 0, id, 0, 0 FROM members WHERE user_id IS NULL"
        )
    monkeypatch.delattr(progress, "round_robin")
    assert "1998 to play" in await say(players, ANN, "league standings")


async def test_names_are_suggested_while_a_huge_servers_index_waits_to_be_made(players, tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.db")) as connection, connection:
        connection.executescript(MANY_MEMBERS + "UPDATE servers SET version = version + 1")
    async with busy(workers.LONG, workers.BRIEF):
        assert await players.discord.suggestions(ANN, "profile", "player", "p777") == ["P777"]
    await players.settle()
    assert "P777" in await players.discord.suggestions(ANN, "profile", "player", "P-777")


async def test_one_owners_many_jobs_take_turns_with_anothers():
    worker, done = workers.BackgroundWorker("test"), []
    async with busy(worker):
        jobs = asyncio.gather(*(worker.run(done.append, id, owner=id) for id in (ANN, ANN, ANN, BOB)))
        await asyncio.sleep(0)
    await jobs
    assert done == [ANN, BOB, ANN, ANN]


async def test_a_press_waits_for_one_background_transaction_and_not_for_the_backlog(players):
    database, order = players.bot.database, []

    async def save(name):
        async with database.transaction():
            order.append(name)

    async with database.transaction():
        backlog = KeyedWorker("A backlog", save)
        for number in range(20):
            backlog.call(number)
        press = asyncio.create_task(save("press"))
        await asyncio.sleep(0)
    await press
    await players.settle()
    assert order == [0, "press", *range(1, 20)]


async def test_a_press_waits_for_one_posts_picture_and_not_for_the_backlog(players):
    table, order = await players.table(1), []

    async def draw(id):
        await boards.drawn(structs.replace(table, id=id), lambda _: order.append(id))

    async with busy(workers.DRAWING):
        backlog = KeyedWorker("A backlog", draw)
        for id in range(10, 15):
            backlog.call(id)
        press = asyncio.create_task(draw(1))
        await asyncio.sleep(0)
    await press
    await players.settle()
    assert order == [10, 1, 11, 12, 13, 14]


async def test_a_reading_sees_only_what_was_committed_and_can_change_nothing(players):
    database = players.bot.database
    async with database.transaction() as store:
        await store.save_setting("colour", "red")
        async with database.reading() as reader:
            assert await reader.setting("colour") is None
    async with database.reading(at_length=True) as reader:
        assert await reader.setting("colour") == "red"
        with pytest.raises(sqlite3.OperationalError, match="readonly"):
            await reader.save_setting("colour", "blue")
