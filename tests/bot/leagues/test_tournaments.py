"""A Swiss, and groups that lead to a knockout, from sign-up to champion."""

import re
from collections import Counter
from itertools import combinations

import pytest

from bot.leagues import pictures
from bot.render import Picture
from tests.bot.club import Person, labels, words
from tests.bot.leagues.seasons import DAY, HOUR, ask, open_games, open_season, overview, resign, said, table


@pytest.fixture(autouse=True)
def blank_pictures(monkeypatch):
    """Each result would draw one. test_overview.py has the real ones."""
    for name in ("table", "small_tables", "cross_table", "bracket"):
        monkeypatch.setattr(pictures, name, lambda *_, name=name: Picture(f"{name}.jpg", b"blank", "Blank"))


def field(club, size):
    return {f"P{n:02}": Person(club, f"P{n:02}") for n in range(1, size + 1)}


async def enter(boss, winner, loser, outcome="resignation", **options):
    reply = await ask(
        boss,
        "results add",
        winner=winner,
        loser=loser,
        outcome=outcome,
        season="Spring",
        reason="So",
        **options,
    )
    return int(re.search(r"\(result (\d+)\)", reply)[1])


async def favourites_win(boss, games):
    return [await enter(boss, min(game.names), max(game.names)) for game in games]


def pairs(games):
    return {frozenset(game.names) for game in games}


async def test_a_swiss_of_33_with_forfeits_a_withdrawal_a_late_entry_a_correction_and_a_restart(club, boss):
    people = field(club, 34)
    late = people.pop("P34")
    await open_season(club, boss, people.values(), format="swiss", game="confrontation", rounds=3)
    rounds = [open_games(club)]
    assert len(rounds[0]) == 16 and rounds[0][0][1:] == ("Spring, round 1", ["P01", "P17"])
    assert "round 1 of 3 is paired, and lasts 21 days. P33 has the bye" in said(club)
    assert "from round 2" in words(await late.press(overview(club), "Join late"))

    await resign(people["P17"], rounds[0][0].id)
    await enter(boss, "P02", "P18", "forfeit")
    await enter(boss, "P03", "P19", "double forfeit")
    await people["P20"].press(await people["P20"].type("league withdraw", club.lobby), "Withdraw")
    fifth, *_ = await favourites_win(boss, open_games(club))
    rounds.append(open_games(club))
    winners = {f"P{n:02}" for n in (1, 2, *range(4, 17), 33)}
    assert all(len(pair & winners) != 1 for pair in pairs(rounds[1]))
    assert {"P20", "P34"} & set().union(*pairs(rounds[1])) == {"P34"}

    # The second round has been paired, so it stands. The third goes by the corrected scores.
    reply = await ask(boss, "results correct", result=fifth, winner="P21", reason="Wrong way round")
    assert "The rounds that have been paired stay as they are" in reply
    await club.go_down(2 * DAY)
    assert open_games(club) == rounds[1]
    for _ in range(2):
        await favourites_win(boss, rounds[-1])
        rounds.append(open_games(club))

    games = [game for round in rounds for game in round]
    assert [len(round) for round in rounds] == [16, 16, 16, 0] and len(pairs(games)) == 48
    byes = re.findall(r"(P\d\d) has the bye", said(club))
    assert len(set(byes)) == 3
    firsts = Counter(game.names[0] for game in games)
    assert all(1 <= firsts[name] <= 2 for name in people if name != "P20" and name not in byes)
    standings = await ask(boss, "league standings")
    unbeaten = [name for name, points in table(standings) if points == "3"]
    tie_breaks = [int(buchholz) for buchholz in re.findall(r"tie-break (\d+)", standings)[: len(unbeaten)]]
    assert {"P01", "P02"} < set(unbeaten) and tie_breaks == sorted(tie_breaks, reverse=True)
    assert said(club).count(f"{unbeaten[0]} is the champion! The tie-break decided it.") == 1


async def test_16_in_groups_and_a_knockout_with_forfeits_a_withdrawal_a_correction_and_a_restart(club, boss):
    people = field(club, 16)
    await open_season(club, boss, people.values(), format="groups", game="confrontation", at_once=1)
    games = open_games(club)
    assert len(games) == 8 and games[0].event == "Spring, Group A, round 1"
    assert "**Group A:** P01 0, P08 0, P09 0, P16 0" in words(overview(club))

    # The later rounds are entered first, which saves opening their games.
    for group in ((1, 8, 9, 16), (2, 7, 10, 15), (3, 11, 14), (4, 5, 12, 13)):
        for pair in combinations((f"P{n:02}" for n in group), 2):
            if frozenset(pair) not in pairs(games):
                await (enter(boss, *pair, "double forfeit") if pair == ("P09", "P16") else enter(boss, *pair))
    await ask(boss, "league withdraw", player="P06", reason="Vanished")
    await enter(boss, "P01", "P16", "forfeit")
    eighth = await enter(boss, "P08", "P09")
    await favourites_win(boss, open_games(club))
    assert "the knockout is drawn: P01, P02, P03, P04, " in said(club) and club.pings(
        people["P11"], club.lobby
    )
    quarters = open_games(club)
    assert {game.event for game in quarters} == {"Spring, quarter-final, game 1"}
    assert set().union(*pairs(quarters)) == {"P01", "P02", "P03", "P04", "P05", "P07", "P08", "P11"}
    assert "You did not reach the knockout" in await ask(people["P09"], "league me")

    await resign(people[max(quarters[0].names)], quarters[0].id)
    await ask(boss, "results correct", result=eighth, winner="P09", reason="Appeal upheld")
    await club.go_down(DAY)
    question = "P09 would be in and P08 would be out. An organiser must decide"
    assert (
        said(club).count(question) == 1
        and question in words(overview(club))
        and question in boss.dms[-1].content
    )
    assert open_games(club)[:3] == quarters[1:]
    assert "Only an organiser" in await ask(people["P09"], "league bracket", decision="redraw", reason="Mine")
    await ask(boss, "league bracket", decision="redraw", reason="P09 earned it")
    assert {"P08", "P09"} & set().union(*pairs(open_games(club))) == {"P09"}
    assert "must decide" not in words(overview(club))

    while games := open_games(club):
        await favourites_win(boss, games)
    assert said(club).count("P01 is the champion") == 1
    assert re.search(r"\*\*Final\*\*\n\*\*P01\*\* 2–0 P0", words(overview(club)))
    groups = await people["P01"].press(overview(club), "Standings")
    assert table(words(groups)) == [("P01", "3"), ("P09", "1"), ("P08", "1"), ("P16", "0")]


async def test_a_deadline_pairs_the_next_round_and_the_last_asks_an_organiser(club, boss):
    people = field(club, 4)
    await open_season(
        club, boss, people.values(), format="swiss", round_days=2, game="confrontation", clock="slow"
    )
    slow, quick = open_games(club)
    await favourites_win(boss, [quick])
    await club.go_down(5 * DAY)
    await club.wait(DAY + HOUR)
    assert "<@{}> <@{}> Spring: round 1 ends within 24".format(*(people[n].id for n in slow.names)) in said(
        club
    )
    await ask(boss, "league set", round_ends="1")
    await club.wait(DAY - HOUR / 2)
    assert open_games(club) == [slow]
    await club.wait(HOUR)
    assert "The deadline passed with 1 game unfinished" in said(club)
    assert "P01 v P03, from an earlier round" in words(overview(club))

    await favourites_win(boss, open_games(club)[1:])
    await club.sweep_after(2 * DAY)
    assert "the last deadline has passed with 1 game unfinished" in boss.dms[-1].content
    assert "an organiser must decide" in words(overview(club))
    await ask(boss, "dispute award", table=slow.id, draw=True, reason="Out of time")
    assert "is the champion" in said(club)

    await ask(boss, "league set", season="Spring", rounds=3)
    assert {game.event for game in open_games(club)} == {"Spring, round 3"}
    assert "3 rounds have been paired" in await ask(boss, "league set", rounds=2)


async def test_a_swiss_leads_to_double_elimination_whose_draw_follows_until_it_begins(club, boss):
    options = {
        "format": "swiss",
        "rounds": 1,
        "knockout": 2,
        "elimination": "double",
        "game": "confrontation",
    }
    await open_season(club, boss, field(club, 4).values(), **options)
    assert "a Swiss of 1 round, then a double-elimination knockout of the best 2" in words(
        club.public(club.lobby)[0]
    )
    first, second = await favourites_win(boss, open_games(club))
    assert pairs(open_games(club)) == {frozenset(("P01", "P02"))}

    await ask(boss, "results correct", result=second, outcome="replay", reason="Wrong rules")
    assert [game.event for game in open_games(club)] == ["Spring, round 1"] and "is put off" in said(club)
    await enter(boss, "P04", "P02")
    assert pairs(open_games(club)) == {frozenset(("P01", "P04"))}

    await favourites_win(boss, open_games(club))
    await ask(boss, "results correct", result=first, winner="P03", reason="Too late")
    assert "stays as it was drawn" in await ask(
        boss, "league bracket", decision="keep", reason="It has begun"
    )
    assert "nothing to decide" in await ask(
        boss, "league bracket", decision="keep", reason="So", season="Spring"
    )
    for event in ("grand final", "second grand final"):
        assert [game.event for game in open_games(club)] == [f"Spring, {event}, game {n}" for n in (1, 2)]
        await enter(boss, "P04", "P01")
        await enter(boss, "P04", "P01")
    assert "P04 is the champion" in said(club)


async def test_a_swiss_ends_early_when_too_few_are_left(club, boss):
    await open_season(club, boss, field(club, 4).values(), format="swiss", rounds=9, game="confrontation")
    assert "round 1 of 3" in said(club) and "Join late" in labels(overview(club))
    await favourites_win(boss, open_games(club)[:1])
    await ask(boss, "league withdraw", player="P02", results="void", reason="Gone")
    assert "Their results stand" in said(club)
    for name in ("P04", "P03"):
        await ask(boss, "league withdraw", player=name, reason="Gone")
    assert "the Swiss ends after 2 rounds. Too few players" in said(club) and "P01 is the champion" in said(
        club
    )
    assert "Join late" not in labels(overview(club)) + labels(club.public(club.lobby)[0])


async def test_options_that_do_not_fit_the_format_are_refused_by_name(club, boss):
    for options, cause in [
        ({"rounds": 3}, "for a Swiss"),
        ({"format": "swiss", "groups": 2}, "Groups play round robins"),
        ({"format": "swiss", "tiers": 2}, "A Swiss has none"),
        ({"format": "swiss", "withdrawals": "void"}, "results stand"),
        ({"format": "swiss", "scoring": "projected"}, "plain points"),
        ({"format": "swiss", "places": 4, "rounds": 4}, "3 rounds at most"),
        ({"format": "knockout", "knockout": 4}, "use “places”"),
        ({"elimination": "double"}, "for a knockout"),
        ({"groups": 4, "knockout": 2}, "at least 4"),
        ({"groups": 4, "places": 6}, "at least 8 places"),
        ({"knockout": 8, "places": 6}, "as many places"),
    ]:
        assert cause in await ask(boss, "league new", name="Spring", **options)
    await open_season(club, boss, [], start=False)
    for options, cause in [
        ({"groups": 2}, "Groups lead to a knockout"),
        ({"knockout": 2}, "opened as a league"),
        ({"round_ends": "3"}, "no Swiss round"),
    ]:
        assert cause in await ask(boss, "league set", **options)
