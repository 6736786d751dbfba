"""Each mishap gets a clear private answer, and leaves the game intact and playable."""

import asyncio
import sqlite3
import subprocess
import sys

import discord
import pytest

import rules
from bot import render
from bot.app import PERMISSIONS
from bot.games.skirmish import referee
from bot.messages import posts
from bot.play import moves
from bot.play.drafts import presses
from bot.store import Database, UnusableDatabase
from tests.bot.club import words
from tests.bot.mishaps import refuse_posts
from tests.bot.positions import at_war

WOTR = rules.load("wotr")


async def ready_to_confirm(club):
    return await club.bob.choose(await club.bob.play(), "muster:diplomacy>isengard")


async def make_a_move(club):
    reply = await club.bob.type("diplomacy", club.lobby, nation="isengard", die="muster")
    assert "Your move is saved" in words(reply)


def allow(club, **permissions):
    granted = discord.Permissions(PERMISSIONS)
    granted.update(**permissions)
    backend, guild = club.env.backend, club.guild
    backend.edit_role(guild.id, guild.roles["TestBot"].id, {"permissions": granted.value})
    everyone = discord.Permissions(backend.get_guild(guild.id).roles[guild.id].permissions)
    everyone.update(**permissions)
    backend.edit_role(guild.id, guild.id, {"permissions": everyone.value})


async def test_someone_elses_button(game):
    assert "not playing" in (await game.cat.play()).content
    assert "not playing" in (await game.cat.press(game.post, "My hand")).content
    assert "Waiting for Bob (Shadow)" in words(await game.ann.play())
    assert "not your go" in (await game.ann.type("pass")).content

    # No client shows another player's panel, so this press is made behind Discord's back.
    key = (await moves.open_panel(game.env.bot.table_service, 1, game.bob.id)).key
    with pytest.raises(rules.Refused, match="another player"):
        await moves.press(game.env.bot.table_service, key, game.ann.id, presses.choose("muster:diplomacy"))
    assert game.moves == 1


async def test_a_second_press_and_an_old_button_change_nothing(game):
    old = await game.bob.play()
    panel = await ready_to_confirm(game)
    twin = await game.bob.play()
    await game.bob.press(panel, "Confirm")

    again = await game.bob.press(twin, "Confirm")
    assert "out of date" in again.content
    assert "Waiting for Ann" in words(again)
    await game.ann.type("diplomacy", nation="elves", die="muster")
    current = await game.bob.choose(old, "muster:diplomacy>isengard")
    assert "out of date" in current.content
    assert "Your move:" not in words(current)
    assert game.moves == 3


async def test_many_presses_at_once_make_one_move(game):
    await ready_to_confirm(game)
    table_service = game.env.bot.table_service
    table_service.on_outbox = lambda _: None
    key = (await moves.open_panel(table_service, 1, game.bob.id)).key

    answers = await asyncio.gather(
        *(moves.press(table_service, key, game.bob.id, presses.confirm) for _ in range(50))
    )

    assert sum(answer.moved for answer in answers) == 1
    assert game.moves == 2


async def test_an_illegal_move_names_the_rule_and_keeps_the_draft(game):
    panel = await ready_to_confirm(game)
    refusal = await game.bob.type("move", **{"from": "nurn", "to": "the shire"})

    assert "(MOVE-1)" in refusal.content
    assert "Gorgoroth" in refusal.content
    await game.bob.press(panel, "Confirm")
    assert game.moves == 2


async def test_closed_dms_become_a_ping_and_the_pick_is_made_in_the_thread(game):
    refuse_posts(game, game.ann.user.dm_channel, status=403, code=50007)
    await game.bob.type("attack", **{"from": "north ithilien", "to": "osgiliath", "die": "army"})
    await game.bob.type("act", answer="confirm")
    await game.bob.type("act", answer="none")

    assert "could not DM you" in game.post.content
    assert game.pings(game.ann) == 2
    assert "Combat card" in words(await game.ann.play())
    assert len(game.sent(game.ann.user.dm_channel)) == 1


async def test_a_missing_permission_is_named_before_a_game_is_opened(club):
    allow(club, attach_files=False)

    assert "without Attach Files" in (await club.ann.type("game new")).content
    assert not club.rows("SELECT * FROM tables")


async def test_without_threads_a_game_stays_in_the_channel(club):
    allow(club, create_public_threads=False)
    await club.begin(position=at_war())
    await make_a_move(club)

    assert not club.lobby.threads
    assert "Isengard" in club.post.content


async def test_without_pictures_the_text_still_goes_out(game):
    refuse_posts(game, game.place, status=403, code=50013, times=1)
    await make_a_move(game)

    assert "Isengard" in game.post.content
    assert "Attach Files and Embed Links" in game.post.content


async def test_refused_posts_wait_until_the_permission_is_back(game):
    refuse_posts(game, game.place, status=403, code=50001)
    await make_a_move(game)
    tries = len(game.sent(game.place))
    assert "cannot post" in game.bob.dms[-1].content
    await game.restart()
    assert len(game.sent(game.place)) == tries

    game.env.backend.faults.clear()
    assert "cannot post" in (await game.ann.play()).content
    assert "Isengard" in game.post.content
    assert "cannot post" not in (await game.ann.play()).content


async def test_after_an_outage_all_the_text_goes_out_with_only_the_latest_map(game):
    await game.begin(position=at_war())
    down, up = game.lobby.threads
    refuse_posts(game, down, status=503)
    await game.bob.type("diplomacy", down, nation="isengard", die="muster")
    await game.ann.type("diplomacy", down, nation="elves", die="muster")
    await game.bob.type("diplomacy", up, nation="isengard", die="muster")
    assert (len(game.public(down)), len(game.public(up))) == (1, 2)

    game.env.backend.faults.clear()
    await game.wait(600)

    _, first, second = game.public(down)
    assert "Isengard" in first.content
    assert not first.attachments
    assert f"<@{game.ann.id}>" not in first.content
    assert "Elves" in second.content
    assert second.attachments
    assert not game.rows("SELECT * FROM outbox")


async def test_an_archived_thread_is_posted_in_and_its_buttons_answer(game):
    panel = await ready_to_confirm(game)
    game.env.backend.get_channel(game.place.id).thread_metadata.archived = True
    game.env.inject_error("PATCH", "/webhooks/*", status=400, code=50083)

    reply = await game.bob.press(panel, "Confirm")

    assert reply.ephemeral
    assert "Your move is saved" in words(reply)
    assert "Isengard" in game.post.content


@pytest.mark.parametrize("loss", ["deleted", "locked"])
async def test_a_lost_thread_is_made_again(game, loss):
    lost = game.place
    if loss == "deleted":
        game.env.backend.delete_channel(lost.id)
    else:
        refuse_posts(game, lost, status=403, code=160005)
    await make_a_move(game)

    assert game.place.id not in (lost.id, game.lobby.id)
    assert "lost its thread" in game.public()[0].content
    assert "Isengard" in game.post.content
    assert "Waiting" not in words(await game.ann.play())


async def test_a_game_can_be_moved(game):
    study = game.guild.create_text_channel("study")
    assert "not playing" in (await game.cat.type("game here", study, table="1")).content
    await game.ann.type("game here", study)
    await make_a_move(game)

    assert "Isengard" in game.latest("Play", study).content
    assert len(game.public()) == 1


async def test_a_fault_in_the_rules_changes_nothing(game, monkeypatch, faults):
    panel = await ready_to_confirm(game)
    before = game.rows("SELECT * FROM epochs"), game.state()

    def broken(state, seat, answer, chance):
        chance.roll(2)
        raise KeyError("a secret")

    with monkeypatch.context() as patch:
        patch.setattr(WOTR, "apply", broken)
        apology = await game.bob.press(panel, "Confirm")

    assert apology.ephemeral
    assert "The game is intact" in apology.content
    assert "a secret" not in apology.content
    assert "KeyError" in faults.pop()
    assert (game.rows("SELECT * FROM epochs"), game.state()) == before
    await game.bob.press(panel, "Confirm")
    assert game.moves == 2


async def test_a_fault_in_drawing_costs_only_the_picture(game, monkeypatch, faults):
    monkeypatch.setattr(render, "pictures", lambda *_: 1 / 0)
    await make_a_move(game)

    assert "Isengard" in game.post.content
    assert "ZeroDivisionError" in faults.pop()


async def test_a_restart_keeps_drafts_controls_and_unsent_posts(game):
    panel = await ready_to_confirm(game)
    await game.restart()
    game.env.bot.table_service.on_outbox = lambda _: None
    await game.bob.press(panel, "Confirm")
    assert len(game.public()) == 1

    await game.restart()

    assert "Isengard" in game.post.content
    assert game.pings(game.ann) == 2


async def test_only_the_latest_map_is_kept_on_request(game):
    await game.restart(only_latest_map=True)
    await make_a_move(game)

    assert [bool(message.attachments) for message in game.public()] == [False, True]


async def test_a_newer_or_damaged_database_is_refused_untouched(tmp_path):
    newer, damaged = tmp_path / "newer.db", tmp_path / "damaged.db"
    sqlite3.connect(newer).execute("PRAGMA user_version = 999").connection.close()
    damaged.write_bytes(b"not a database" * 100)

    for path, reason in ((newer, "newer release"), (damaged, "not a database")):
        before = path.read_bytes()
        with pytest.raises(UnusableDatabase, match=reason):
            await Database(path).open()
        assert path.read_bytes() == before


def test_an_unclosed_database_does_not_hold_up_the_exit(tmp_path):
    program = "import asyncio, sys, bot.store as s; kept = s.Database(sys.argv[1]); asyncio.run(kept.open())"

    assert subprocess.run([sys.executable, "-c", program, tmp_path / "games.db"], timeout=60).returncode == 0


async def test_a_game_moved_into_anothers_thread_takes_none_of_its_commands(game):
    thread = game.place
    await game.cat.type("game new", game.lobby, opponent=game.bot_user, side="free")
    await game.cat.type("game here", thread, table="2")

    assert "Your move is saved" in words(await game.bob.type("pass", thread, skip="event"))


async def test_a_command_that_fails_unforeseen_is_still_answered(club, monkeypatch, faults):
    monkeypatch.setattr(referee.reference, "card", lambda: 1 / 0)

    assert "went wrong" in (await club.ann.type("referee card")).content
    assert len(club.env.errors) == 1
    assert "ZeroDivisionError" in faults.pop()


async def test_an_invitation_is_brought_up_to_date_after_an_outage(club):
    await club.ann.type("game new", side="free")
    invitation = club.latest("Accept")
    club.env.inject_error("PATCH", f"/channels/{club.lobby.id}/messages/{invitation.id}", status=503, times=1)
    await club.ann.type("game cancel")
    await club.wait(60)

    assert "withdrew" in club.public()[0].content


async def test_a_post_that_cannot_be_worded_still_pings_and_holds_up_no_other(game, monkeypatch, faults):
    with monkeypatch.context() as patch:
        patch.setattr(posts, "add_position", lambda *_: 1 / 0)
        await make_a_move(game)

    assert "ZeroDivisionError" in faults.pop()
    assert game.pings(game.ann) == 2
    assert "could not be posted" in game.post.content
