"""Who may touch a game or a season: tried with every command that can name one."""

import re

import discord
import pytest
from discord import AppCommandOptionType as Option
from discord import app_commands

from bot import render
from bot.leagues.service import LeagueService
from rules import Refused
from tests.bot.club import Club, words
from tests.bot.leagues.seasons import ask, open_season, thread_of

PUBLIC = {"game status", "map", "log", "lookup", "league standings", "odds", "replay", "watch"}
"""What a spectator may use. A new command must refuse them, or be added here."""
_STORED = ("tables", "players", "moves", "notes", "seasons", "entrants", "reports", "disputes", "audit_log")


def with_rights(club, name, **permissions):
    role = club.guild.create_role(f"{name}’s", permissions=discord.Permissions(**permissions))
    return club.person(name, roles=[role])


def naming(club, *options):
    """Each command with one of these options, and values that aim it at game 1 or season 1."""

    texts = {"winner": club.ann.user.mention, "loser": club.bob.user.mention, "player": club.ann.user.mention}

    def value(parameter):
        if parameter.name == "season":
            return "#1"
        if parameter.choices:
            return parameter.choices[0].value
        if parameter.type is Option.user:
            return (club.bob if parameter.name == "replacement" else club.ann).member
        return texts.get(parameter.name, "1") if parameter.type is Option.string else 1

    for command in club.env.bot.tree.walk_commands():
        if isinstance(command, app_commands.Command) and any(map(command.get_parameter, options)):
            given = [p for p in command.parameters if p.required or p.name in options]
            yield command.qualified_name, {parameter.display_name: value(parameter) for parameter in given}


async def try_everything(club, person, *options):
    """The replies by command, once it is known that none changed anything or showed a card."""
    pages = [await player.type("hand", club.lobby, table="1") for player in (club.ann, club.bob)]
    cards = [line[4:] for page in pages for line in words(page).splitlines() if line.startswith("### ")]
    assert cards
    before, replies = [club.rows(f"SELECT * FROM {table}") for table in _STORED], {}
    for command, values in naming(person.club, *options):
        reply = await person.type(command, person.club.lobby, **values)
        suggested = []
        for parameter in find(club, command).parameters:
            if parameter.autocomplete:
                aimed = {name: values[name] for name in options if name in values and name != parameter.name}
                suggested += await person.suggestions(command, parameter.display_name, **aimed)
        replies[command] = reply
        assert [club.rows(f"SELECT * FROM {table}") for table in _STORED] == before, command
        assert not any(card in words(reply) for card in cards), command
        # /lookup suggests from all the game's cards, which gives nothing away.
        assert command == "lookup" or not any(card in str(suggested) for card in cards), command
    return replies


def find(club, name):
    return next(command for command in club.env.bot.tree.walk_commands() if command.qualified_name == name)


def is_refusal(reply):
    return not (reply.embeds or reply.attachments or reply.components)


@pytest.fixture
async def season(club, boss):
    """Game 1 is in it, and both players hold cards."""
    await open_season(club, boss, [club.ann, club.bob], format="single round robin", rated=True)
    return club


async def test_an_administrator_of_another_server_reaches_no_game_or_season(season):
    other = Club(season.env, season.database)
    rival = with_rights(other, "Rival", administrator=True)
    await open_season(other, rival, [], "Theirs", start=False)

    replies = await try_everything(season, rival, "table", "season")

    assert {"hand", "mod award", "dispute hand", "league end", "results add"} < set(replies)
    for command, reply in replies.items():
        assert is_refusal(reply), command
        assert re.search("no game 1|No season is called|in no open season", reply.content), command
        assert "Spring" not in reply.content, command


async def test_a_spectator_may_only_look(season, monkeypatch):
    monkeypatch.setattr(render, "whole", lambda *_: render.Picture("map.jpg", b"blank", "A blank map"))

    replies = await try_everything(season, season.cat, "table", "season")

    assert {command for command, reply in replies.items() if not is_refusal(reply)} == PUBLIC


async def test_a_referee_reaches_no_friendly_game(club, boss):
    role = club.guild.create_role("Referees")
    await ask(boss, "league roles", referees=role)
    referee = club.person("Dan", roles=[role])
    hidden = {club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    hidden |= {
        who: discord.PermissionOverwrite(view_channel=True)
        for who in (club.ann.member, club.bob.member, club.guild.roles["TestBot"])
    }
    den = club.guild.create_text_channel("den", overwrites=hidden)
    await club.ann.type("game new", den, opponent=club.bob.member)
    await club.bob.press(club.latest("Accept", den), "Accept")

    replies = await try_everything(club, referee, "table")

    for command, reply in replies.items():
        assert is_refusal(reply) and "Bob" not in reply.content, command
    assert replies["dispute record"].content == replies["dispute hand"].content == replies["log"].content

    await club.begin()
    look = {"table": 2, "player": club.ann.member, "reason": "Curious"}
    for person in (referee, boss):
        assert "Game 2 is a friendly game" in await ask(person, "dispute hand", **look)


@pytest.mark.parametrize("rated", [True, False])
async def test_a_moderator_cannot_take_a_seat_to_read_its_hand(club, rated):
    dan = with_rights(club, "Dan", manage_threads=True)
    await club.begin(rated=rated)

    reply = await dan.type("mod substitute", player=club.bob.member, replacement=dan.member)

    assert "cannot give a seat to yourself" in reply.content
    assert "not playing" in (await dan.type("hand")).content
    assert club.rows("SELECT rated FROM tables") == [(rated,)]


async def test_a_player_cannot_take_a_dispute_to_another_servers_referees(season):
    elsewhere = season.env.create_guild("elsewhere")
    ann = elsewhere.add_member(season.ann.user)

    reply = await ann.slash(elsewhere.create_text_channel("hall"), "dispute call", table="1", reason="Help")

    assert reply.response.content == "This server has no game 1."
    assert "paused" not in words(await season.ann.type("game status", thread_of(season, 1)))


async def test_a_league_transaction_opens_only_its_own_servers_games(season):
    async with LeagueService(season.env.bot.table_service).transaction(season.guild.id + 1) as league_txn:
        with pytest.raises(Refused, match="This server has no game 1"):
            await league_txn.table_transaction(1)
