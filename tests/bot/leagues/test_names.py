"""People's names: typed, changed, shown in messages and drawn in pictures."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

from bot.leagues import pictures, player_index
from tests.bot.leagues.nicknames import rename
from tests.bot.leagues.seasons import ask, open_games, open_season, resign, said, table
from tests.bot.positions import at_war


async def add_result(boss, winner, loser):
    winner, loser = (who if isinstance(who, str) else who.user.mention for who in (winner, loser))
    options = {"side": "free", "outcome": "resignation", "rated": True, "reason": "Played at the club"}
    return await ask(boss, "results add", winner=winner, loser=loser, **options)


async def suggested(person, typed):
    return await person.member.autocomplete(person.club.lobby, "profile", "player", typed)


async def test_a_name_is_found_however_it_is_typed(club, boss):
    await add_result(boss, club.person("sean_1", nick="Seán O'Hara"), club.ann)
    for typed in ("Seán O’Hara", "sean ohara", "O’Hara", "sean o'harra", "@sean_1"):
        assert "Seán O'Hara · War of the Ring" in await ask(club.ann, "profile", player=typed)
    assert "Seán O'Hara beat Ann" in await ask(club.ann, "results list", player="o’hara")
    assert [choice["name"] for choice in await suggested(club.ann, "o’h")] == ["Seán O'Hara"]
    assert "Seán O'Hara beat Ann" in await add_result(boss, "SEAN O’HARA", "ann")


async def test_a_name_is_never_a_guess_between_two_people(club, boss):
    await add_result(boss, club.person("Zoë"), club.person("Zoé"))
    await add_result(boss, club.person("Johanna"), club.ann)
    assert re.search("could be Zo[éë] or Zo[éë]", await ask(club.ann, "profile", player="zoe"))
    assert "Zoë ·" in await ask(club.ann, "profile", player="zoë")
    for typed in ("Johann", "Joanna"):
        assert "Do you mean Johanna?" in await add_result(boss, typed, "Ann")
    assert club.rows("SELECT count(*) FROM reports") == [(2,)]


async def test_a_name_that_has_changed_hands_is_asked_about_and_each_suggestion_is_accepted(club, boss):
    await add_result(boss, club.ann, club.cat)
    await rename(club.ann, "Zed")
    await rename(club.bob, "Ann")
    await rename(club.cat, "Zed")
    await add_result(boss, club.bob, club.ann)
    assert "could be Ann (2) or Zed (ann)" in await ask(club.cat, "profile", player="Ann")
    shown = {"Ann (2)": "Ann (2)", "Zed (ann)": "Zed", "Zed (2) (cat)": "Zed (2)"}
    choices = await suggested(club.ann, "")
    assert [choice["name"] for choice in choices] == list(shown)
    for choice in choices:
        assert (await ask(club.ann, "profile", player=choice["value"])).startswith(
            shown[choice["name"]] + " ·"
        )


async def test_a_name_is_found_among_hundreds(club, boss):
    await add_result(boss, club.person("O'Hara"), club.ann)
    with closing(sqlite3.connect(club.database)) as connection, connection:
        connection.execute(
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 500) INSERT INTO members "
            f"(guild_id, key, name, country) SELECT {club.guild.id}, 'hara ' || i, 'Hara ' || i, '' FROM n",
        )
    await club.restart()
    assert "O'Hara ·" in await ask(club.ann, "profile", player="oharra")
    assert "Hara 499 has no games" in await ask(club.ann, "profile", player="hara-499")
    assert "or someone else" in await ask(club.ann, "profile", player="hara")


async def test_a_huge_ladder_suggests_plain_matches_until_its_names_are_indexed(club, boss, monkeypatch):
    monkeypatch.setattr(player_index, "_BRIEF_MEMBERS", 1)
    await add_result(boss, club.person("Éowyn"), club.person("Owen"))
    await club.restart()

    async def suggested(typed):
        return [choice["name"] for choice in await club.ann.suggestions("profile", "player", typed)]

    assert await suggested("owen") == ["Owen"]
    assert "Éowyn" in await suggested("eowyn")


async def test_a_new_nickname_shows_in_games_ladders_seasons_and_the_log(club, boss):
    await open_season(club, boss, [club.ann, club.bob], rated=True)
    first, second = open_games(club)
    await resign(club.bob, first.id)
    await ask(boss, "results correct", result=1, rated=False, reason="Bob asked")
    await club.begin(position=at_war())
    await rename(club.bob, "Robert")
    await rename(boss, "Chief")
    await club.bob.type("pass", skip="event")

    shown = [await ask(club.ann, "game status", table=str(id)) for id in (first.id, second.id, 3)]
    shown += [await ask(club.ann, command) for command in ("game list", "league standings", "results list")]
    shown += [await ask(club.ann, "log", table=str(first.id)), club.place.name]
    assert all("Robert" in text and "Bob" not in text.replace("Bob asked", "") for text in shown), shown
    assert "Robert resigned. Ann wins." in shown[0]
    history = await ask(boss, "results history")
    assert "Ann beat Robert" in history and "Chief · Bob asked" in history and "Boss" not in history


async def test_a_nickname_holds_only_on_its_own_server(club):
    await club.begin(rated=True)
    await resign(club.bob, 1)
    elsewhere = club.env.create_guild()
    table_service = elsewhere.create_text_channel("hall")
    there = elsewhere.add_member(club.bob.user, nick="Robert")
    await club.env.settle()
    await there.slash(table_service, "game new")
    await rename(club.bob, "Bobby")
    await club.bob.type("game list")
    await club.bob.user.slash("game list")
    assert club.rows("SELECT name FROM players WHERE user_id = ?", club.bob.id) == [("Bobby",), ("Robert",)]
    assert table(await ask(club.ann, "ladder")) == [("Ann", "508"), ("Bobby", "492")]


@pytest.mark.parametrize(
    ("name", "plain"),
    [
        ("Bob\u202e\u2066\x07 x", "Bob x"),
        ("- Bob", r"\- Bob"),
        ("-", r"\-"),
        ("1. Bob", r"1\. Bob"),
        ("\u200e# Bob", r"\# Bob"),
        ("@everyone :skull:", "@\u200beveryone \\:skull:"),
        ("<@1> ||x|| [a](b)", r"\<@1> \|\|x\|\| \[a](b)"),
    ],
)
async def test_a_name_stays_plain_text(club, boss, name, plain):
    await rename(club.bob, name)
    await open_season(club, boss, [club.ann, club.bob], rated=True, format="single round robin")
    await ask(club.bob, "away", days=1)
    await resign(club.bob, 1)
    replies = [await ask(club.ann, command) for command in ("ladder", "league standings")]
    await suggested(club.ann, "")
    assert all(plain in reply for reply in replies), replies
    assert f"\n{plain} is away for 1 day." in said(club, club.place)
    assert f"\n{plain} resigned." in said(club, club.place)
    sent = json.dumps([request.json for request in club.env.http_requests], ensure_ascii=False)
    assert not re.search("[\u200e\u202e\u2066\ufff9-\ufffb]|\\\\u0007", sent)


@pytest.mark.parametrize("format", ["single round robin", "knockout"])
async def test_pictures_show_the_username_where_they_cannot_show_the_name(club, boss, monkeypatch, format):
    written, write = set(), pictures.write
    monkeypatch.setattr(
        pictures, "write", lambda *given, **more: (written.add(given[3]), write(*given, **more))
    )
    nicknames = {
        "wei": "张伟",
        "jun": "김민준",
        "amal": "أمل",
        "sara": "שרה",
        "takeshi": "たけし 2",
        "o": "Оля 🎲",
    }
    people = [club.person(username, nick=nickname) for username, nickname in nicknames.items()]
    await open_season(club, boss, people, "春 2026", rated=True, format=format)
    for game in open_games(club):
        await resign(people[list(nicknames.values()).index(game.names[0])], game.id)
    for command in ("league standings", "ladder"):
        written.clear()
        reply = await ask(people[0], command)
        for nickname, drawn in zip(
            nicknames.values(), [*(f"@{name}" for name in list(nicknames)[:5]), "Оля"], strict=True
        ):
            assert (nickname in reply) == (drawn in written)
        assert "@takeshi" in written
    written.clear()
    assert "たけし 2" in await ask(people[4], "profile", player="@takeshi")
    assert "张伟" in await ask(people[4], "profile", player="Zhang Wei")
    await ask(people[4], "league standings")
    assert {"@takeshi", "Chun 2026"} <= written
