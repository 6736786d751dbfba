"""The bot as an opponent."""

import threading

import pytest

import rules
from bot import workers
from bot.play.game_record import verify, write_record
from bot.worker_process import WorkerFailed, WorkerTimedOut
from tests.bot.club import words
from tests.bot.positions import at_war

WOTR = rules.load("wotr")


async def test_a_game_against_the_computer_begins_at_once_and_it_answers(club, monkeypatch):
    threads, computer = set(), WOTR.computer
    monkeypatch.setattr(
        WOTR, "computer", lambda *given: threads.add(threading.current_thread()) or computer(*given)
    )
    await club.solo(side="shadow")

    assert "The computer (Free Peoples)" in club.public()[0].content
    assert WOTR.waiting(club.state()) == ("shadow",)
    assert [bool(post.attachments) for post in club.public()] == [True]
    assert threads
    assert threading.main_thread() not in threads


async def test_a_run_of_its_moves_makes_one_post_with_one_map(club):
    await club.solo(side="free", position=at_war("C/MMEE______", "F"))
    posts, pings = len(club.public()), club.pings(club.ann)
    await club.ann.type("pass", skip="character")

    new = club.public()[posts:]
    assert club.moves >= 6
    assert sum(bool(post.attachments) for post in new) == 1
    assert "".join(post.content for post in new).count("Shadow uses") >= 3
    assert club.pings(club.ann) == pings
    assert not club.rows("SELECT * FROM outbox")


async def test_it_carries_on_after_a_restart(club):
    club.env.bot.table_service.on_computer = lambda _: None
    await club.solo(side="shadow")
    assert club.moves == 1

    await club.restart()
    assert "to allocate Hunt dice" in club.post.content


@pytest.mark.parametrize("broken", [lambda *_: 1 / 0, lambda *_: ("nonsense",)])
async def test_if_it_fails_it_plays_a_legal_answer(club, monkeypatch, faults, broken):
    monkeypatch.setattr(WOTR, "computer", broken)
    await club.solo(side="shadow")

    assert WOTR.waiting(club.state()) == ("shadow",)
    assert "had no answer" in faults[0]
    faults.clear()


async def test_if_it_cannot_move_at_all_it_says_so_once_and_play_tries_again(club, monkeypatch, faults):
    with monkeypatch.context() as patch:
        patch.setattr(WOTR, "apply", lambda *_: 1 / 0)
        await club.solo(side="shadow")
        await club.wait(60)
    assert sum("could not move" in post.content for post in club.public()) == 1
    faults.clear()

    await club.ann.play()
    assert WOTR.waiting(club.state()) == ("shadow",)


async def test_it_is_never_rated_does_not_bid_and_agrees_to_undo_and_cancel(club):
    assert "cannot be rated" in (await club.solo(rated=True)).content
    assert "does not bid" in (await club.solo(bid=True)).content
    await club.solo(side="free")
    before = club.state()
    await club.ann.type("fellowship", action="stay")

    assert "taken back" in (await club.ann.type("undo")).content
    assert club.state() == before
    assert "agreed to cancel" in (await club.ann.type("game cancel")).content


async def test_a_level_alone_starts_a_game_that_keeps_it_and_says_it(club, monkeypatch):
    game, levels = rules.load("confrontation"), set()
    computer = game.computer
    monkeypatch.setattr(game, "computer", lambda *a, level: levels.add(level) or computer(*a, level=level))
    assert (
        "has begun"
        in (await club.ann.type("new confrontation", level="easy", side="sauron", match=True)).content
    )
    assert "level is easy" in words(club.public(club.lobby)[0])
    assert "The computer (Fellowship, easy)" in words(club.public()[0])

    await club.restart()
    await club.ann.press(await club.ann.type("game resign"), "Resign")
    assert club.rows("SELECT level FROM tables") == [("easy",), ("easy",)]
    assert levels == {"easy"}
    async with club.env.bot.table_service.reading(1) as txn:
        record = await write_record(txn)
    assert not verify(record).faults


async def test_a_level_alone_gives_the_computer_every_other_seat(club):
    await club.ann.type("new arnor", level="easy", players=3, side="angmar")
    assert club.rows("SELECT computer FROM players ORDER BY place") == [(0,), (1,), (1,)]


async def test_a_level_needs_the_computer_and_can_be_changed_to_one_that_the_game_has(game):
    ann = game.ann
    assert "has no seat" in (await ann.type("game level", level="easy")).content
    refusal = await ann.type("new skirmish", game.lobby, opponent=game.bob.member, level="easy")
    assert "against the computer" in refusal.content

    await game.solo(game="confrontation", side="sauron")
    assert "Its levels are: easy, normal" in (await ann.type("game level", level="hard")).content
    assert "not" in (await game.cat.type("game level", level="easy")).content
    assert game.rows("SELECT level FROM tables WHERE id = 2") == [("normal",)]
    await ann.type("game level", level="easy")
    assert "from normal to easy" in game.public()[-1].content
    assert game.rows("SELECT level FROM tables WHERE id = 2") == [("easy",)]


async def test_the_hard_computer_thinks_in_another_process_that_ends_with_the_bot(club, monkeypatch):
    monkeypatch.setattr(WOTR, "computer", None)
    await club.ann.type("new wotr", level="hard", side="shadow")
    assert WOTR.waiting(club.state()) == ("shadow",)

    process = workers.SEARCH._process
    assert process.is_alive
    await club.env.bot.stop_work()
    assert not process.is_alive


@pytest.mark.parametrize(
    ("failures", "falls_back"),
    [([WorkerFailed], False), ([WorkerFailed, WorkerFailed], True), ([WorkerTimedOut], True)],
)
async def test_a_worker_that_dies_or_hangs_loses_no_game(club, monkeypatch, faults, failures, falls_back):
    left = list(failures)

    async def run(job, owner):
        if left:
            raise left.pop()("It failed.")
        return job()

    monkeypatch.setattr(workers.SEARCH, "run", run)
    await club.ann.type("new wotr", level="hard", side="shadow")
    assert WOTR.waiting(club.state()) == ("shadow",)
    assert any("the normal one makes this move" in fault for fault in faults) == falls_back
    assert club.rows("SELECT level FROM tables") == [("hard",)]
    faults.clear()
