"""A coach sees one player's hand, the table knows it, and nothing else is given away."""

import random
import sqlite3
import zlib
from contextlib import closing

import discord
import pytest

import rules
from bot import render
from bot.play import coaches
from tests.bot.club import words

ANNS_CARD, BOBS_CARD = "Athelas", "Orc Patrol"
BLANK = render.Picture("map.jpg", b"blank", "A blank map")


@pytest.fixture(autouse=True)
def no_card_pictures(monkeypatch):
    monkeypatch.setattr(render, "hand", lambda *scene: None)


@pytest.fixture
def mod(club):
    role = club.guild.create_role("Mods", permissions=discord.Permissions(manage_guild=True))
    return club.person("Mod", roles=[role])


async def name(player, coach):
    return (await player.type("coach name", coach=coach.member)).content


async def hand(person):
    return words(await person.press(person.club.post, "My hand"))


def execute(club, sql, *values):
    with closing(sqlite3.connect(club.database)) as connection, connection:
        connection.execute(sql, values)


async def test_a_coach_sees_the_hand_until_dismissed_and_the_table_is_told(game):
    ann, bob, cat = game.ann, game.bob, game.cat
    assert "not playing" in await hand(cat)
    pings = game.pings(bob)
    await name(ann, cat)
    assert "Ann has named Cat as coach" in game.public()[-1].content
    assert (game.pings(bob), game.pings(cat)) == (pings + 1, 1)
    assert f"<@{cat.id}> coaches Ann" in words(await bob.type("game status"))

    await game.restart()
    seen = await hand(cat)
    assert ANNS_CARD in seen and BOBS_CARD not in seen and BOBS_CARD in await hand(bob)
    assert "not playing" in words(await cat.press(game.post, "Play"))
    assert "neither have a coach" in (await bob.type("coach dismiss")).content

    await ann.type("coach dismiss")
    assert "Ann no longer has a coach" in game.public()[-1].content
    assert "not playing" in await hand(cat)


async def test_a_coach_never_gets_the_other_side_even_after_stepping_down(game, mod):
    ann, bob, cat = game.ann, game.bob, game.cat
    assert "Bob is in this game" in await name(ann, bob)
    assert "Ann is in this game" in await name(ann, ann)
    assert "has to be a person" in (await ann.type("coach name", coach=game.bot_user)).content
    await name(ann, cat)
    for _ in ("while coaching", "afterwards"):
        assert "has coached another player" in await name(bob, cat)
        swap = await mod.type("mod substitute", player=bob.member, replacement=cat.member)
        assert "has coached another player" in swap.content
        await cat.type("coach dismiss")
    assert "not playing" in await hand(cat)


async def test_a_coach_must_be_able_to_see_the_game(club):
    hidden = {club.cat.member: discord.PermissionOverwrite(view_channel=False)}
    club.lobby = club.guild.create_text_channel("den", overwrites=hidden)
    await club.begin()
    assert "Cat cannot see the channel" in await name(club.ann, club.cat)


async def test_a_substitute_does_not_inherit_the_coach(game, mod):
    await name(game.ann, game.cat)
    await mod.type("mod substitute", player=game.ann.member, replacement=game.person("Dan").member)
    assert "not playing" in await hand(game.cat)


@pytest.mark.parametrize(
    ("change", "why"), [("rated = 1", "is rated"), ("event = 'the Cup'", "part of the Cup")]
)
async def test_a_game_that_counts_has_no_coach(game, change, why):
    await name(game.ann, game.cat)
    execute(game, f"UPDATE tables SET {change}")
    assert "not playing" in await hand(game.cat)
    assert why in await name(game.bob, game.person("Dan"))


async def test_there_is_no_coach_before_the_game_who_could_then_accept_it(club):
    await club.ann.type("game new", side="free")
    assert "once it has begun" in await name(club.ann, club.cat)


async def test_coaches_come_one_at_a_time_and_are_pinged_once(game, monkeypatch):
    monkeypatch.setattr(coaches, "MOST_COACHES", 1)
    ann, dan = game.ann, game.person("Dan")
    await name(ann, game.cat)
    assert "have a coach already" in await name(ann, dan)
    await ann.type("coach dismiss")
    assert "the limit" in await name(ann, dan)
    assert "can see your hand" in await name(ann, game.cat)
    assert game.pings(game.cat) == 1


async def test_a_coach_who_is_forgotten_leaves_no_trace(game):
    await name(game.ann, game.cat)
    await game.cat.type("forget me", confirm=True)
    assert not game.rows("SELECT * FROM coaches")
    assert "Ann has named A former player" in words(await game.bob.type("log"))


@pytest.mark.parametrize(("game_id", "side"), [("wotr", "free"), ("confrontation", "fellowship")])
async def test_redealing_what_the_player_cannot_see_changes_nothing_for_the_coach(
    club, monkeypatch, game_id, side
):
    drawn = []
    monkeypatch.setattr(render, "whole", lambda game, view, events: drawn.append(view) or BLANK)
    await club.begin(game=game_id, side=side)
    await name(club.ann, club.cat)
    game, state = rules.load(game_id), club.state()

    async def seen_after(dealt):
        execute(club, "UPDATE moves SET snapshot = ?", zlib.compress(game.dumps(dealt)))
        drawn.clear()
        return [words(await club.cat.type(command)) for command in ("hand", "lookup", "log", "map")], [*drawn]

    before, redealt = await seen_after(state), game.redeal(state, side, random.Random(1))
    assert game.dumps(redealt) != game.dumps(state)
    assert await seen_after(redealt) == before
    assert await seen_after(game.redeal(state, None, random.Random(1))) != before
