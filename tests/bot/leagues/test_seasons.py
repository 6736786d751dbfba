import csv
import io
from collections import Counter

from tests.bot.club import Person, labels, words
from tests.bot.leagues.seasons import (
    DAY,
    HOUR,
    ask,
    open_games,
    open_season,
    overview,
    resign,
    said,
    table,
    thread_of,
)


async def play_out(club, people, winner_of):
    """Every game that opens is resigned by its loser."""
    while games := open_games(club):
        [loser] = set(games[0].names) - {winner_of(games[0].names)}
        await resign(people[loser], games[0].id)


def by_name(*people):
    return {person.name: person for person in people}


async def test_eight_players_from_sign_up_to_champion(club, boss):
    """The name that comes first in the alphabet wins, unless something else happens."""
    more = [Person(club, name) for name in ("Dan", "Eve", "Fay", "Gus", "Hal")]
    people = by_name(club.ann, club.bob, club.cat, *more)
    options = {"format": "single round robin", "rated": True, "at_once": 1, "clock": "fast", "closes": "3"}
    await open_season(club, boss, people.values(), start=False, **options)
    assert "8 of 64 places taken" in words(club.latest("Join", club.lobby))

    await club.wait(3 * DAY)
    first_round = open_games(club)
    assert [game.names for game in first_round] == [
        ["Ann", "Hal"],
        ["Bob", "Gus"],
        ["Fay", "Cat"],
        ["Dan", "Eve"],
    ]
    owed = await ask(club.ann, "league me")
    assert "You still owe 7 games" in owed and "Hal, you as Free Peoples: [game 1]" in owed

    # Ann never moves, is warned, and loses on time. The rest of the round is settled just before.
    await club.wait(23 * HOUR)
    assert f"<@{club.ann.id}>" in club.public(thread_of(club, 1))[-1].content
    for game in first_round[1:]:
        await resign(people[max(game.names)], game.id)
    await club.wait(HOUR)
    assert "Hal beat Ann on time (result 4)" in said(club)
    assert max(Counter(name for game in open_games(club) for name in game.names).values()) == 1

    # Two days of downtime cost nobody a game, and nothing is opened or recorded twice.
    before = open_games(club)
    await club.go_down(2 * DAY)
    assert open_games(club) == before
    assert club.rows("SELECT count(*) FROM reports") == [(4,)]

    await people["Hal"].press(await people["Hal"].type("league withdraw", club.lobby), "Withdraw")
    assert all("Hal" not in game.names for game in open_games(club))

    assert "Only an organiser" in await ask(
        club.bob, "results correct", result=1, winner="Gus", reason="Mine"
    )
    await ask(boss, "results correct", result=1, winner="Gus", reason="Resigned the wrong game")
    assert "Gus was awarded the game against Bob. It was: Bob beat Gus by resignation. By Boss" in said(club)

    await play_out(club, people, min)
    board = overview(club)
    # Bob and Cat have five wins each, and Bob won their game. Hal keeps one win, and is listed last.
    final = [
        ("Ann", "6"),
        ("Bob", "5"),
        ("Cat", "5"),
        ("Dan", "4"),
        ("Eve", "3"),
        ("Fay", "2"),
        ("Gus", "2"),
        ("Hal", "1"),
    ]
    assert table(words(board)) == final
    board = await club.cat.press(board, "Standings")
    assert [file.filename for file in board.attachments] == ["standings.jpg", "cross-table.jpg"]
    assert said(club).count("Ann is the champion") == 1 and club.pings(club.ann, club.lobby) >= 1
    grid = words(await club.cat.press(board, "Cross-table"))
    assert "1 Ann        ×  1  1  1  1  1  1  0" in grid

    export = await boss.type("results export", club.lobby, file="gameReports.csv")
    rows = list(csv.DictReader(io.StringIO((await export.attachments[0].read()).decode())))
    assert len(rows) == 21 + 1
    assert {(row["victory"], row["match"], row["league"], row["turns"]) for row in rows} == {
        ("Concession", "Rated", "GeneralLeague", "1")
    }
    assert table(await ask(club.ann, "ladder"))[0][0] == "Ann"


async def test_a_knockout_has_a_bye_and_a_decider_with_a_bid(club, boss):
    people = by_name(club.ann, club.bob, club.cat)
    await open_season(club, boss, people.values(), format="knockout")
    assert [game.names for game in open_games(club)] == [["Bob", "Cat"], ["Cat", "Bob"]]
    assert "**Ann** has a bye" in words(overview(club))
    assert "not yet known" in await ask(club.ann, "league me")
    await resign(club.bob, 1)
    await resign(club.cat, 2)
    assert open_games(club) == [(3, "Spring, semi-final, decider", ["Bob", "Cat"])]

    thread = thread_of(club, 3)
    bids = await club.bob.press(club.public(thread)[-1], "Play")
    await club.bob.press(await club.bob.pick(bids, "Give 2 to play Shadow"), "Confirm")
    offer = await club.cat.press(club.public(thread)[-1], "Play")
    await club.cat.press(await club.cat.press(offer, labels(offer)[0]), "Confirm")
    assert club.rows("SELECT name FROM players WHERE table_id = 3 AND seat = 'shadow'") == [("Bob",)]
    await resign(club.bob, 3)
    assert "Bob 1–2 **Cat**" in words(overview(club))
    assert "You are out" in await ask(club.bob, "league me")

    # The decider is overturned, so Cat's games in the final give way to Bob's.
    await ask(boss, "results correct", result=3, winner="Bob", reason="Appeal upheld")
    assert [game.names for game in open_games(club)] == [["Ann", "Bob"], ["Bob", "Ann"]]
    await play_out(club, people, max)
    assert "Bob is the champion" in said(club)
    assert [file.filename for file in overview(club).attachments] == ["bracket.jpg"]
    export = await boss.type("results export", club.lobby, file="gameReports.csv")
    decider = list(csv.DictReader(io.StringIO((await export.attachments[0].read()).decode())))[2]
    assert (decider["side"], decider["competition"], decider["action_tokens"]) == (
        "Shadow",
        "Tournament",
        "2",
    )


async def test_tiers_promote_and_relegate_into_the_next_season(club, boss):
    people = by_name(club.ann, club.bob, club.cat, Person(club, "Dan"))
    await open_season(club, boss, people.values(), tiers=2, format="single round robin")
    assert [game.event for game in open_games(club)] == [
        "Spring, Elven tier, round 1",
        "Spring, Dwarf tier, round 1",
    ]
    await play_out(club, people, max)
    assert "Bob is the champion! Promoted: Dan. Relegated: Ann." in said(club)

    await open_season(club, boss, people.values(), "Summer", tiers=2, start=False)
    assert "Elven tier, so far:** Bob, Dan" in words(club.latest("Join", club.lobby))
    await ask(boss, "league place", player="Dan", tier=2)
    await ask(boss, "league start")
    assert {frozenset(game.names) for game in open_games(club)} == {
        frozenset(("Ann", "Bob")),
        frozenset(("Cat", "Dan")),
    }

    # A correction reaches a season that has ended.
    await ask(boss, "results correct", result=1, winner="Ann", reason="Late appeal")
    assert "the standings have changed. 🏆 Ann is the champion!" in said(club)


async def test_the_waiting_list_moves_up_and_sign_up_closes_on_its_date(club, boss):
    dan = Person(club, "Dan")
    await open_season(club, boss, [club.ann, club.bob], places=2, closes="2026-01-04", start=False)
    post = club.latest("Join", club.lobby)
    assert "number 1 on the waiting list" in words(await club.cat.press(post, "Join"))
    assert "already signed up" in words(await club.cat.press(post, "Join"))
    await dan.press(post, "Join")
    await club.ann.press(post, "Leave")
    assert club.pings(club.cat, club.lobby) == 1 and club.pings(dan, club.lobby) == 0
    await ask(club.cat, "league me", at_once=1)

    await club.wait(3 * DAY)
    assert not open_games(club)
    await club.wait(DAY)
    assert [game.names for game in open_games(club)] == [["Bob", "Cat"]]
    assert f"<@{dan.id}> Spring: no place came free" in said(club)
    await ask(club.cat, "league me", at_once=2)
    assert [game.names for game in open_games(club)] == [["Bob", "Cat"], ["Cat", "Bob"]]


async def test_any_two_seat_game_with_draws_and_projected_points_to_a_last_day(club, boss):
    options = {"game": "confrontation", "half_at": 1, "full_at": 3, "ends": "5", "closes": "1", "rated": True}
    await open_season(
        club, boss, [club.ann, club.bob, club.cat], at_once=1, clock="slow", timeouts="claim", **options
    )
    [game] = open_games(club)
    await ask(boss, "dispute award", table=game.id, draw=True, reason="Dead position")
    assert "A draw moves no rating" in said(club, thread_of(club, game.id))
    text = await ask(club.ann, "league standings")
    assert table(text) == [("Bob", "1.4"), ("Cat", "1.4"), ("Ann", "0.0")]
    assert "½ + 0.1×1 + ½×(½÷1)×3 · won 0, drew 1, lost 0 · projection rises at 3 games" in text
    assert {points for _, points in table(await ask(club.ann, "ladder", game="confrontation"))} == {"500"}
    assert "Nobody is on" in await ask(club.ann, "ladder")

    await club.wait(4 * DAY)
    [stalled] = (await club.ann.type("league standings", club.lobby)).embeds[0].fields
    assert "[Game 2]" in stalled.value and "has waited 4 days" in stalled.value
    await club.wait(2 * DAY)
    assert "Bob is the champion" in said(club)
    [friendly] = open_games(club)
    assert friendly.event == ""
    await resign(club.ann, friendly.id)
    assert table(await ask(club.ann, "league standings")) == table(text)


async def test_forfeits_voids_replays_and_a_withdrawal_that_voids(club, boss):
    await open_season(
        club, boss, [club.ann, club.bob, club.cat], format="single round robin", withdrawals="void"
    )

    async def standings():
        return dict(table(await ask(club.ann, "league standings")))

    settle = {"reason": "No show", "season": "Spring"}
    await ask(boss, "results add", winner="Cat", loser="Ann", outcome="forfeit", **settle)
    await ask(boss, "results add", winner="Bob", loser="Cat", outcome="double forfeit", **settle)
    assert "no game left" in await ask(
        boss, "results add", winner="Bob", loser="Cat", outcome="draw", **settle
    )
    assert [set(game.names) for game in open_games(club)] == [{"Ann", "Bob"}]
    assert await standings() == {"Cat": "1", "Ann": "0", "Bob": "0"}
    assert "Nobody is on" in await ask(club.ann, "ladder")

    await ask(boss, "results correct", result=2, outcome="replay", reason="Both were ill")
    assert [set(game.names) for game in open_games(club)] == [{"Ann", "Bob"}, {"Bob", "Cat"}]
    assert "Only an organiser" in await ask(club.cat, "league withdraw", player="Ann")
    await ask(boss, "league withdraw", player="Ann", reason="Vanished")
    assert await standings() == {"Bob": "0", "Cat": "0"}
    await ask(boss, "league reinstate", player="Ann", reason="Came back")
    assert await standings() == {"Cat": "1", "Ann": "0", "Bob": "0"}
    assert len(open_games(club)) == 2

    await boss.press(await boss.type("league end", club.lobby), "End it as it stands")
    assert "Cat is the champion" in said(club)
    history = await ask(club.bob, "results history")
    assert all(entry in history for entry in ("Boss · Vanished", "Boss · Both were ill", "Ended Spring"))


async def test_bad_settings_are_refused_by_name_and_an_empty_season_is_called_off(club, boss):
    for options, cause in [
        ({"closes": "01/02/2026"}, "the day or the month first"),
        ({"closes": "2025-12-01"}, "already have closed"),
        ({"closes": "99999"}, "1000 days"),
        ({"ends": "2026-01-02"}, "after its sign-up"),
        ({"format": "knockout", "tiers": 2}, "no tiers"),
        ({"half_at": 30}, "full"),
    ]:
        assert cause in await ask(boss, "league new", name="Spring", **options)
    await open_season(club, boss, [club.ann], "@everyone **Cup**", start=False)
    assert "at least two" in await ask(boss, "league start")
    for time, read in {"17:00": "17:00", "18.00": "18:00", "19h00": "19:00", "0.00": "00:00"}.items():
        assert f"closes 2026-01-31 {read}" in await ask(boss, "league set", closes=f"2026-01-31 {time}")
    assert "closes 2026-02-01 00:00" in await ask(boss, "league set", closes="2026-01-31")
    assert "sign-up closes 2026-01-03" in await ask(boss, "league set", closes="2")
    await club.wait(2 * DAY)
    assert "@\u200beveryone \\*\\*Cup\\*\\*: called off" in said(club)


async def test_news_waits_out_an_outage_and_a_restart(club, boss):
    await open_season(club, boss, [club.ann, club.bob])
    path = f"/channels/{club.lobby.id}/messages"
    club.env.inject_error("POST", path, status=503, code=0, times=1)
    await resign(club.bob, 1)
    assert "Ann beat Bob" not in said(club)
    await club.go_down(HOUR)
    assert said(club).count("Ann beat Bob") == 1
    board = overview(club)
    assert table(words(board)) == [("Ann", "1"), ("Bob", "0")]


async def test_standings_go_out_as_text_where_pictures_are_refused(club, boss):
    await open_season(club, boss, [club.ann, club.bob])
    before = overview(club)
    path = f"/channels/{club.lobby.id}/messages/{before.id}"
    club.env.inject_error("PATCH", path, status=403, code=50013, times=1)
    await ask(boss, "results add", winner="Bob", loser="Ann", outcome="forfeit", season="Spring", reason="So")
    board = overview(club)
    assert table(words(board)) == [("Bob", "1"), ("Ann", "0")] and not board.attachments
    assert board.id == before.id
