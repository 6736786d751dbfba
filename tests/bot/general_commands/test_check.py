"""/check tries what a game needs, says how to mend what fails, and tidies up."""

import discord
import pytest

from bot.app import PERMISSIONS
from tests.bot.club import words


@pytest.fixture
async def boss(club):
    role = club.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    boss = club.person("Boss", roles=[role])
    await club.env.settle()
    return boss


async def grant(club, **changes):
    """Those of the invite link, with changes. SimCord wants Manage Channels to close one's own thread."""
    mine = discord.Permissions(PERMISSIONS)
    mine.update(**{"manage_channels": True} | changes)
    for role, permissions in (
        ("TestBot", mine),
        ("@everyone", discord.Permissions(use_application_commands=True)),
    ):
        role_id = club.guild.id if role == "@everyone" else club.guild.roles[role].id
        club.env.backend.edit_role(club.guild.id, role_id, {"permissions": permissions.value})
    both = discord.Permissions(manage_guild=True, view_channel=True, send_messages=True)
    club.env.backend.edit_role(club.guild.id, club.guild.roles["Managers"].id, {"permissions": both.value})
    await club.env.settle()


async def failures(boss, where=None):
    report = words(await boss.type("check", where or boss.club.lobby))
    failed = [line for line in report.splitlines() if line.startswith("❌")]
    assert report.strip().startswith("Something needs mending" if failed else "This channel is ready")
    return "\n".join(failed)


async def test_all_passes_and_nothing_is_left(club, boss):
    role = club.guild.create_role("Referees", mentionable=True)
    await boss.type("league roles", referees=role)
    report = words(await boss.type("check"))

    tried = (
        "Posting",
        "A thread",
        "An upload",
        "An edit",
        "A DM to you",
        "Mentioning the referees",
        "Tidying up",
    )
    assert [line for line in report.splitlines() if "**" in line] == [f"✅ **{what}.**" for what in tried]
    assert any(f"<@&{role.id}>" in body["content"] for body in club.sent(club.lobby))
    assert len(club.sent(boss.user.dm_channel)) == 1
    assert (club.public(club.lobby), club.lobby.threads, boss.dms) == ([], [], [])


async def test_a_thread_that_it_may_not_delete_is_emptied_and_closed(club, boss):
    await grant(club)
    assert "is empty and closed" in words(await boss.type("check"))

    [thread] = club.lobby.threads
    assert club.public(thread) == []
    assert (await club.env.bot.fetch_channel(thread.id)).archived


@pytest.mark.parametrize(
    ("permission", "told"),
    [
        ("send_messages", "**Posting.** Give my role Send Messages here"),
        ("create_public_threads", "**A thread.** Give my role Create Public Threads here"),
        ("send_messages_in_threads", "**A thread.** Give my role Send Messages in Threads here"),
        ("attach_files", "**An upload.** Give my role Attach Files here"),
        ("embed_links", "**An upload.** Give my role Embed Links here"),
    ],
)
async def test_a_missing_permission_is_named(club, boss, permission, told):
    await grant(club, **{permission: False})
    [failure] = (await failures(boss)).splitlines()

    assert told in failure
    assert club.public(club.lobby) == []


@pytest.mark.parametrize(
    ("method", "path", "status", "code", "told"),
    [
        ("POST", "/channels/{dm}/messages", 403, 50007, "**A DM to you.** Your DMs are closed"),
        ("POST", "/channels/{lobby}/messages", 400, 200000, "**Posting.** AutoMod blocked"),
        ("POST", "/channels/*/threads", 400, 160006, "**A thread.** This server has as many active threads"),
        ("PATCH", "/channels/{lobby}/messages/*", 503, 0, "**An edit.** Discord is busy"),
        ("PATCH", "/channels/{lobby}/messages/*", 403, 12345, "(error 12345)"),
        ("DELETE", "/channels/{lobby}/messages/*", 403, 50013, "I could not remove 2 test messages"),
    ],
)
async def test_what_discord_refuses_is_explained(club, boss, method, path, status, code, told):
    path = path.format(dm=boss.user.dm_channel.id, lobby=club.lobby.id)
    club.env.inject_error(method, path, status=status, code=code, times=None)
    [failure] = (await failures(boss)).splitlines()

    assert told in failure


async def test_a_role_that_cannot_be_mentioned_or_is_gone_is_named(club, boss):
    quiet, gone = club.guild.create_role("Quiet"), club.guild.create_role("Gone", mentionable=True)
    await boss.type("league roles", organisers=quiet, referees=gone)
    club.env.backend.delete_role(club.guild.id, gone.id)
    await grant(club)
    organisers, referees = (await failures(boss)).splitlines()

    assert "“Quiet”" in organisers
    assert "allow anyone to mention it" in organisers
    assert "Their role has been deleted" in referees


async def test_in_a_games_thread_it_starts_no_other_and_leaves_the_game_alone(game, boss):
    thread, before = game.place, [message.id for message in game.public()]

    assert await failures(boss, thread) == ""
    assert [message.id for message in game.public(thread)] == before
    assert len(game.lobby.threads) == 1


async def test_it_is_for_managers_even_where_a_server_offers_it_to_all(club):
    club.env.backend.commands[None]["check", 1]["default_member_permissions"] = None

    assert "Only someone with Manage Server" in words(await club.ann.type("check"))
    assert club.sent(club.lobby) == []


async def test_a_server_is_checked_at_most_three_times_a_minute(club, boss):
    for _ in range(3):
        assert await failures(boss) == ""
    assert "3 times a minute" in words(await boss.type("check"))
    await club.wait(61)
    assert await failures(boss) == ""
