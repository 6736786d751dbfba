"""/forget me, and the limit on one person's pace."""

import json

from tests.bot.club import words
from tests.bot.positions import at_war


async def test_forgetting_explains_itself_before_it_does_anything(club):
    await club.begin()
    assert "You leave 1 unfinished game" in (await club.bob.type("forget me")).content
    assert club.rows("SELECT status FROM tables") == [("live",)]


async def test_a_forgotten_person_is_nowhere_in_the_file_and_the_others_keep_their_wins(club):
    await club.begin(rated=True)
    await club.bob.press(await club.bob.type("game resign"), "Resign")
    await club.begin(rated=True)
    await club.begin(position=at_war())
    await club.bob.type("pass", skip="event")
    await club.bob.type("undo")
    await club.ann.press(club.latest("Allow"), "Allow")
    await club.bob.type("away", days=2)
    await club.bob.type("game new", club.lobby)
    await club.cat.type("game new", club.lobby, opponent=club.bob.member)
    await club.wait(60)

    assert "Done" in (await club.bob.type("forget me", confirm=True)).content
    await club.wait(60)

    assert club.rows("SELECT status FROM tables") == [("over",)] * 3 + [("cancelled",)] * 2
    assert "A former player resigned. Ann wins." in "".join(map(words, club.public()))
    assert club.rows("SELECT count(*) FROM reports WHERE rated") == [(2,)]
    assert "A former player" in words(await club.ann.type("game status", table="1"))
    assert "game 1" not in words(await club.bob.type("game list", club.lobby)).lower()
    assert "<@-" not in json.dumps([request.json for request in club.env.http_requests])
    await club.env.bot.database.close()
    stored = club.database.read_bytes()
    assert club.ann.id.to_bytes(8) in stored
    assert not any(trace in stored for trace in (b"Bob", b"%d" % club.bob.id, club.bob.id.to_bytes(8)))


async def test_a_game_for_three_goes_on_without_a_forgotten_person(club):
    guests = {"opponent": club.ann.member, "opponent2": club.cat.member}
    await club.bob.type("game new", game="arnor", players=3, side="arthedain", **guests)
    for guest in (club.ann, club.cat):
        await guest.press(club.latest("Accept", club.lobby), "Accept")
    await club.bob.type("forget me", confirm=True)
    assert club.rows("SELECT status FROM tables") == [("live",)]
    assert "not playing" in (await club.bob.play()).content
    for person in (club.ann, club.cat):
        await person.type("game cancel")
    assert club.rows("SELECT status FROM tables") == [("cancelled",)]
    assert not club.rows("SELECT * FROM outbox")
    assert "<@-" not in json.dumps([request.json for request in club.env.http_requests])


async def test_one_persons_flood_is_refused_at_once_and_for_a_minute_only(club):
    await club.restart(per_minute=3)
    replies = [words(await club.ann.type("game list")) for _ in range(4)]
    assert ["more than 3 commands and presses" in reply for reply in replies] == [False] * 3 + [True]
    assert "the limit" not in words(await club.bob.type("game list"))
    await club.wait(60)
    assert "the limit" not in words(await club.ann.type("game list"))
