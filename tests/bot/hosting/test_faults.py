"""What goes wrong on a small server: a kill, a full disk, Discord's errors, and presses that collide."""

import asyncio
import resource
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from random import Random

import pytest
from simcord.backend import serializers

from bot import render
from bot.bench.players import RandomPlayers
from bot.store import database_file
from bot.store.records import HOUR
from tests.bot.club import words
from tests.bot.hosting.hosts import is_done, make_moves, rows
from tests.bot.positions import at_war

MOVES = "SELECT count(*) FROM moves"


@pytest.fixture(autouse=True)
def quick_pictures(monkeypatch):
    monkeypatch.setattr(render, "pictures", lambda *scene: [render.Picture("map.jpg", b"a map", "A map")])


def test_a_killed_process_loses_no_move_and_repeats_none():
    command = [sys.executable, "-m", "tests.bot.hosting.kills", "8"]
    done = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith("8 kills")
    assert " 0 moves" not in done.stdout
    assert " 0 secret questions" not in done.stdout


@contextmanager
def full_disk(database):
    """No file of this process can grow past the length of the database's log, which every change adds to."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(
        resource.RLIMIT_FSIZE, (database_file.companion_path(database, "-wal").stat().st_size, limits[1])
    )
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


async def test_on_a_full_disk_a_move_is_refused_whole_and_can_be_made_later(database):
    async with RandomPlayers.of(database) as players:
        await make_moves(players, 2, 3)
        confirm = await players.prepare(1, Random(1))
        await players.settle()
        before = [rows(database, sql) for sql in (MOVES, "SELECT * FROM epochs", "SELECT * FROM players")]
        with full_disk(database):
            reply = (await players.press(confirm)).reply.result()
        assert "The game is intact" in reply["content"]
        assert [
            rows(database, sql) for sql in (MOVES, "SELECT * FROM epochs", "SELECT * FROM players")
        ] == before
        assert is_done((await players.press(confirm)).reply.result())
    assert database_file.examine(database)


async def test_a_post_that_cannot_be_ticked_off_on_a_full_disk_is_not_sent_again_and_again(database):
    def refuse(channel_id, body):
        raise ConnectionError

    async with RandomPlayers.of(database) as players:
        await make_moves(players, 2, 3)
        players.discord.on_message = refuse
        await players.discord.command(300, "game new")
        await players.settle()
        rows(database, "UPDATE outbox SET not_before = 0")
        sent = []
        players.discord.on_message = lambda channel_id, body: sent.append(body["content"])
        with full_disk(database):
            for _ in range(5):
                await players.bot.sweep()
                await players.settle()
        assert len(sent) <= 1
        await players.bot.sweep()
        await players.settle()
    assert sent
    assert rows(database, "SELECT * FROM outbox") == []


def test_a_backup_onto_a_full_disk_leaves_no_half_file(database, tmp_path):
    program = "import resource as r, bot.cli; r.setrlimit(r.RLIMIT_FSIZE, (40_000, 40_000)); bot.cli.app()"
    command = [sys.executable, "-c", program, "backup", "--database", database]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr[:23]) == (1, "Cannot write the backup")
    assert not list((tmp_path / "backups").iterdir())


async def test_fifty_presses_of_one_button_at_once_make_one_move(database):
    async with RandomPlayers.of(database) as players:
        confirm = await players.prepare(1, Random(1))
        [(before,)] = rows(database, MOVES)
        replies = [each.reply.result() for each in await asyncio.gather(*map(players.press, [confirm] * 50))]
    assert sum(map(is_done, replies)) == 1
    assert sum("out of date" in reply["content"] for reply in replies) == 49
    assert rows(database, MOVES) == [(before + 1,)]


async def test_both_players_confirm_at_once_and_both_count(tmp_path):
    async with RandomPlayers.of(tmp_path / "games.db") as players:
        table = await players.begin(10, 11, game="confrontation")
        presses = [await players.prepare(table, Random(user_id), user_id) for user_id in (10, 11)]
        replies = await asyncio.gather(*map(players.press, presses))
    assert all(is_done(each.reply.result()) for each in replies)
    seats = rows(tmp_path / "games.db", "SELECT seat FROM moves WHERE number > 1")
    assert len(seats) == len(set(seats)) == 2


async def attack(club):
    """A move that is posted in the thread, and asks Ann for a Combat card by DM."""
    await club.bob.type("attack", club.lobby, **{"from": "north ithilien", "to": "osgiliath", "die": "army"})
    await club.bob.type("act", club.lobby, answer="confirm")
    await club.bob.type("act", club.lobby, answer="none")


def told(club, news):
    return sum(
        news in message.content
        for channel in (club.lobby, *club.lobby.threads)
        for message in club.public(channel)
    )


CALLS = {
    "posting": ("POST", "/channels/*/messages"),
    "editing": ("PATCH", "/channels/*/messages/*"),
    "opening a thread": ("POST", "/channels/*/threads"),
    "opening a DM": ("POST", "/users/@me/channels"),
}


@pytest.mark.parametrize("status", [403, 404, 429, 503])
@pytest.mark.parametrize("call", CALLS)
async def test_a_game_goes_on_whichever_call_fails(club, call, status):
    failures = []

    async def despite_the_fault(entry):
        club.env.inject_error(*CALLS[call], status=status, times=100)
        await entry
        failures.append(100 - club.env.backend.faults.pop()["times"])
        await club.wait(HOUR)

    await despite_the_fault(
        club.ann.type("game new", opponent=club.bob.member, side="free", position=at_war())
    )
    await despite_the_fault(club.bob.press(club.latest("Accept", club.lobby), "Accept"))
    await despite_the_fault(attack(club))

    assert 0 < sum(failures) < 30, "A refused request must not be tried in a loop."
    assert told(club, "attacks Osgiliath") == 1
    assert any("Combat card" in words(dm) for dm in club.ann.dms) or told(club, "could not DM you") == 1
    assert not club.rows("SELECT * FROM outbox")
    assert "Combat card" in words(await club.ann.play())


@pytest.mark.parametrize("status", [403, 404, 429, 503])
@pytest.mark.parametrize(("path", "moves"), [("/interactions/*", 1), ("/webhooks/*", 2)])
async def test_a_move_counts_exactly_if_its_press_was_acknowledged(club, faults, path, moves, status):
    await club.begin(position=at_war())
    club.env.inject_error("*", path, status=status, times=None)
    await club.bob.member.slash(club.place, "diplomacy", nation="isengard", die="muster")
    club.env.backend.faults.clear()
    assert club.moves == moves
    assert told(club, "Isengard") == moves - 1
    assert "Waiting for" in words(await (club.bob if moves == 2 else club.ann).play())
    assert club.env.errors or faults
    faults.clear()


async def test_after_an_hour_of_errors_all_is_said_and_discord_was_not_hammered(club):
    await club.begin(position=at_war())
    club.env.inject_error("*", "/channels/*", status=500, times=None)
    await attack(club)
    before = len(club.env.http_requests)
    for _ in range(HOUR // 120):
        await club.wait(120)
    assert 0 < len(club.env.http_requests) - before <= 25
    club.env.backend.faults.clear()
    await club.wait(600)
    assert told(club, "attacks Osgiliath") == 1
    assert sum("Combat card" in words(dm) for dm in club.ann.dms) == 1
    assert not club.rows("SELECT * FROM outbox")


async def test_a_bot_that_is_removed_and_invited_back_catches_up_at_once(club):
    await club.begin(position=at_war())
    await attack(club)
    backend = club.env.backend
    backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
    club.env.inject_error("*", f"/channels/{club.place.id}/*", status=403, code=50001, times=None)
    panel = await club.ann.choose(club.ann.dms[-1], "none")
    await club.ann.press(panel, "Confirm")
    for _ in range(12):
        await club.wait(6 * HOUR)
    assert sum("cannot post" in dm.content for dm in club.bob.dms) == 1
    assert not told(club, "play no Combat card")

    backend.faults.clear()
    guild = serializers.guild_create_payload(backend, backend.get_guild(club.guild.id))
    del guild["unavailable"]  # That is how Discord tells a server that is new to the bot.
    backend.emit("GUILD_CREATE", guild)
    await club.wait(30)
    assert told(club, "play no Combat card") == 1
    assert club.rows("SELECT status, trouble FROM tables") == [("live", "")]
