"""A season's game options, clock and tier names: set by an organiser, seen by players, kept in results."""

import json
from dataclasses import replace

import pytest

from bot import games
from bot.games.entry import Setting
from tests.bot.club import labels, selects, words
from tests.bot.invitations import bid
from tests.bot.leagues.seasons import (
    ask,
    change,
    new_season,
    open_games,
    open_season,
    resign,
    said,
    sign_up_post,
    start,
    thread_of,
)


async def fill(person, panel, button, **values):
    form = await person.member.click(panel, label=button)
    return person._reply(await person.member.submit_modal(form, values))


def stored(club, column, table="tables"):
    return [json.loads(value) for (value,) in club.rows(f"SELECT {column} FROM {table} ORDER BY id")]


def on_offer(panel):
    return [option["label"] for select in selects(panel) for option in select["options"]] + labels(panel)


async def test_a_handicap_is_shown_before_joining_is_played_with_and_is_recorded(club, boss):
    await new_season(boss, tokens="2")
    assert "Action Tokens for Free Peoples: 2." in sign_up_post(club)

    await start(club, boss, club.ann, club.bob)
    assert stored(club, "options") == [{"tokens": 2, "tokens_for": "free"}] * 2
    await resign(club.ann, 1)
    free, shadow = open_games(club)[0].names
    await ask(
        boss, "results add", winner=free, loser=shadow, outcome="resignation", season="Spring", reason="Live"
    )

    assert [details["action_tokens"] for details in stored(club, "details", "reports")] == [2, 2]
    assert (await ask(club.cat, "results list")).count("Action Tokens for Free Peoples: 2.") == 2


async def test_every_game_of_a_season_can_be_bid_for_and_a_player_may_win_one_side_twice(club, boss):
    await open_season(club, boss, [club.ann, club.bob], bid=True)
    assert {game.names[0] for game in open_games(club)} == {"Ann", "Bob"}
    assert "with a bid for sides" in await ask(club.ann, "league me")

    for game in open_games(club):
        for name, offer in [("Bob", "Give 0 to play Shadow")] * (game.names[0] == "Bob") + [
            ("Ann", "Give 3 to play Shadow")
        ]:
            person = {"Ann": club.ann, "Bob": club.bob}[name]
            panel = await person.press(club.latest("Play", thread_of(club, game.id)), "Play")
            await person.press(await person.pick(panel, offer), "Confirm")
        panel = await club.bob.press(club.latest("Play", thread_of(club, game.id)), "Play")
        await club.bob.press(await club.bob.press(panel, "No: let Ann play Shadow"), "Confirm")
        await resign(club.bob, game.id)

    assert "Ann is the champion" in said(club)
    assert club.rows("SELECT winner, leg FROM reports ORDER BY leg") == [(1, 1), (1, 2)]
    assert [details["action_tokens"] for details in stored(club, "details", "reports")] == [3, 3]


async def test_a_swiss_with_bids_scores_the_winner_whichever_side_they_bought(club, boss):
    people = {"Ann": club.ann, "Bob": club.bob, "Cat": club.cat, "Dan": club.person("Dan")}
    await open_season(club, boss, people.values(), format="swiss", rounds=2, bid=True)
    met = []
    for _ in range(2):
        for game in open_games(club):
            first, second = (people[name] for name in game.names)
            await bid(first, club.latest("Play", thread_of(club, game.id)), "Give 3 to play Shadow")
            panel = await second.press(club.latest("Play", thread_of(club, game.id)), "Play")
            await second.press(await second.press(panel, f"No: let {game.names[0]} play Shadow"), "Confirm")
            await resign(people[max(game.names)], game.id)
            met.append(sorted(game.names))

    assert sorted(met[2:]) == [["Ann", "Bob"], ["Cat", "Dan"]]
    assert "Ann is the champion" in said(club)
    assert [details["action_tokens"] for details in stored(club, "details", "reports")] == [3] * 4


async def test_a_decider_is_bid_for_in_place_of_the_handicap_and_keeps_the_other_options(club, boss):
    await change(boss, await new_season(boss, format="knockout", tokens="2"), "Ask before re-rolls", "Yes")
    await start(club, boss, club.ann, club.bob)
    for loser in (club.ann, club.bob):
        await resign(loser, open_games(club)[0].id)

    assert club.rows("SELECT status FROM tables WHERE id = 3") == [("bidding",)]
    assert stored(club, "options")[1:] == [
        {"tokens": 2, "tokens_for": "free", "ask_rerolls": True},
        {"ask_rerolls": True},
    ]


async def test_the_panel_leaves_out_what_a_season_cannot_use(club, boss):
    arnor = await boss.type("league new", club.lobby, name="North", game="arnor")

    assert on_offer(arnor) == ["Battles", "Turns", "Days", "Clock"]
    assert "Position" not in on_offer(await new_season(boss))


async def test_an_option_that_a_game_gains_is_in_the_panel_by_itself(club, boss, monkeypatch):
    entry = games.GAMES["confrontation"]

    def terms(request):
        usual = entry.terms(request)
        return usual._replace(public=(*usual.public, *["In fog."] * ("thick_fog" in request.settings)))

    settings = (*entry.settings, Setting("thick_fog", "Play in fog", bool))
    monkeypatch.setitem(games.GAMES, "confrontation", replace(entry, terms=terms, settings=settings))

    await change(boss, await new_season(boss, game="confrontation"), "Thick fog", "Yes")

    assert "In fog." in sign_up_post(club)


async def test_an_option_that_clashes_gives_way_and_those_who_have_joined_are_told(club, boss):
    panel = await change(boss, await new_season(boss, game="skirmish"), "Scenario", "Custom forces")
    panel = await fill(boss, panel, "Budget", budget="40")
    assert "Budgets: the West 40" in sign_up_post(club)
    assert "since you joined" not in said(club)

    await club.ann.press(club.latest("Join", club.lobby), "Join")
    await club.restart()
    panel = await change(boss, panel, "Scenario", "The Pelennor Fields")

    assert panel.content == "Saved. Scenario: The Pelennor Fields. Budget: 150."
    assert (
        f"<@{club.ann.id}> Spring: changed by Boss since you joined. Scenario: The Pelennor Fields."
        in said(club)
    )


async def test_tiers_are_named_and_the_clock_is_the_organisers_own(club, boss):
    panel = await new_season(boss, tier_names="Valar, *Maiar*", format="single round robin")
    panel = await fill(boss, panel, "Clock", bank="48", increment="0", cap="48")
    assert "48 hours each, plus 0 a go, up to 48" in sign_up_post(club)
    assert r"Valar, \*Maiar\*" in sign_up_post(club)

    await start(club, boss, club.ann, club.bob, club.cat, club.person("Dan"))

    assert [game.event for game in open_games(club)] == ["Spring, Valar, round 1", "Spring, *Maiar*, round 1"]
    assert stored(club, "clock") == [{"bank": 48, "increment": 0, "cap": 48, "claim": False}] * 2
    assert "are fixed" in words(await boss.press(panel, "Clock"))
    await fill(boss, await boss.type("league options", club.lobby), "Tier names", names="Gold, Silver")
    assert "Spring · Gold" in await ask(club.ann, "league standings")


async def test_what_will_not_do_is_refused_with_its_cause_and_changes_nothing(club, boss):
    for options, cause in [
        ({"tokens": "2", "bid": True}, "not both"),
        ({"game": "skirmish", "bid": True}, "has no “bid”"),
        ({"tiers": 3, "tier_names": "A, B"}, "2 names, for 3 tiers"),
        ({"tier_names": "A, a"}, "the same name"),
        ({"tier_names": "A" * 25 + ", B"}, "at most 24 characters"),
    ]:
        assert cause in words(await new_season(boss, **options))
    panel = await new_season(boss, game="confrontation", rated=True)
    before = stored(club, "settings", "seasons")

    assert "whole number from 1 to" in words(
        await fill(boss, panel, "Clock", bank="²", increment="1", cap="9")
    )
    assert "less than the bank" in words(await fill(boss, panel, "Clock", bank="10", increment="1", cap="9"))
    assert "a rated season cannot" in words(await change(boss, panel, "Match", "Yes"))
    assert "Only an organiser" in await ask(club.ann, "league options")
    [role] = [role for role in club.env.bot.guilds[0].roles if role.name == "Managers"]
    club.env.backend.remove_member_role(club.guild.id, boss.id, role.id)
    await club.env.settle()
    assert "Only an organiser" in words(await boss.press(panel, "Clock"))
    assert stored(club, "settings", "seasons") == before


@pytest.fixture
async def match(club, boss):
    panel = await new_season(boss, game="confrontation", format="single round robin")
    await change(boss, await change(boss, panel, "Match", "Yes"), "Characters", "Variant")
    await start(club, boss, club.ann, club.bob)
    await resign(club.ann, 1)


async def test_a_match_is_one_result_by_its_total_and_follows_a_ruling_on_its_first_game(club, boss, match):
    assert [options["characters"] for options in stored(club, "options")] == ["variant"] * 2
    assert club.rows("SELECT * FROM reports") == []
    assert "[game 2]" in await ask(club.ann, "league me")

    await resign(club.bob, 2)
    assert club.rows("SELECT ending, leg, table_id FROM reports") == [("draw", 1, 2)]
    assert "Characters: variant." in await ask(club.cat, "results list")

    await ask(boss, "mod award", table=1, winner=club.ann.member)
    assert "Ann is the champion" in said(club)
    assert club.rows("SELECT ending, leg, table_id FROM reports") == [("victory", 1, 2)]


async def test_a_player_who_withdraws_forfeits_the_whole_match(club, match):
    await club.bob.press(await club.bob.type("league withdraw", club.lobby), "Withdraw")

    assert open_games(club) == []
    assert "Ann is the champion" in said(club)
