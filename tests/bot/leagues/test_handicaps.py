"""Dwarven Rings in Discord: given, bid for, spent from the panel, and recorded."""

import csv

import pytest

import rules
from tests.bot.club import labels, selects, words
from tests.bot.invitations import begin, bid
from tests.bot.leagues.seasons import (
    ask,
    change,
    new_season,
    open_games,
    resign,
    sign_up_post,
    start,
    thread_of,
)
from tests.bot.leagues.uploads import exported

WOTR = rules.load("wotr")


def rings(club):
    return {side: player.dwarven_rings for side, player in WOTR.view(club.state(), None).players.items()}


def bidders(club, post):
    return sorted((club.ann, club.bob), key=lambda person: f"<@{person.id}>" not in post.content)


@pytest.mark.parametrize(
    ("side", "name", "other"), [("shadow", "Shadow", "free"), ("free", "Free Peoples", "shadow")]
)
async def test_d1_the_first_bidder_names_a_side_and_the_other_side_gets_the_last_bid(club, side, name, other):
    await begin(club, bid_rings=True)
    first, second = bidders(club, club.post)

    await bid(first, club.post, f"Give 1 to play {name}")
    assert len(selects(await second.play())) == 1
    await bid(second, club.post, f"Give 2 to play {name}")
    await bid(first, club.post, f"Give 4 to play {name}")
    await second.press(
        await second.press(await second.play(), f"No: let {first.name} play {name}"), "Confirm"
    )

    assert dict(club.rows("SELECT seat, user_id FROM players")) == {side: first.id, other: second.id}
    assert rings(club) == {side: 0, other: 4}


async def test_a_ring_is_spent_from_the_first_go_with_no_further_ping_and_is_exported(club, boss):
    await begin(club, side="free", dwarven_rings=3)
    assert "Dwarven Rings: Free Peoples 3" in words(club.post)
    await club.ann.press(await club.ann.play(), "Confirm: Leave it as it is")
    await club.bob.press(await club.bob.choose(await club.bob.play(), "1"), "Confirm")
    pings = club.pings(club.ann), club.pings(club.bob)

    panel = await club.ann.press(await club.ann.play(), "Use a Dwarven Ring (3 left)")
    panel = await club.ann.choose(panel, WOTR.view(club.state(), None).players["free"].dice[0])
    panel = await club.ann.press(panel, "Confirm")

    assert "Use a Dwarven Ring (2 left)" in labels(panel)
    assert "spend a Dwarven Ring (2 left)" in words(club.post)
    assert (club.pings(club.ann), club.pings(club.bob)) == pings
    await resign(club.bob, 1)
    [row] = csv.DictReader((await exported(boss))["gameReports.csv"].splitlines())
    assert (row["dwarven_rings"], row["action_tokens"]) == ("3", "0")


async def test_a_game_has_one_kind_of_handicap(club):
    for options in (
        {"dwarven_rings": 2, "tokens": "2"},
        {"dwarven_rings": 2, "bid": True},
        {"bid_rings": True, "bid": True},
        {"bid_rings": True, "tokens": "2"},
    ):
        assert "not both" in await ask(club.ann, "new wotr", **options)
    assert club.rows("SELECT * FROM tables") == []


async def test_a_season_gives_them_to_either_side(club, boss):
    panel = await change(boss, await new_season(boss, tokens="2"), "Handicap for", "Shadow")
    panel = await change(boss, panel, "Dwarven Rings", "3")
    assert panel.content == "Saved. Action Tokens: None. Dwarven Rings: 3."
    assert "Dwarven Rings for Shadow: 3." in sign_up_post(club)

    await start(club, boss, club.ann, club.bob)

    assert rings(club) == {"free": 0, "shadow": 3}


async def test_a_season_bids_them_with_its_first_bidder_drawn_by_lot(club, boss):
    await change(boss, await new_season(boss, format="single round robin"), "Bid Dwarven Rings", "Yes")
    await start(club, boss, club.ann, club.bob)
    [game] = open_games(club)
    post = club.latest("Play", thread_of(club, game.id))

    await bid(bidders(club, post)[0], post, "Give 20 to play Shadow")

    assert club.rows("SELECT among FROM draws WHERE move = 0") == [('["0","1"]',)]
    assert rings(club) == {"free": 20, "shadow": 0}


async def test_shadow_keeps_its_roll_with_one_press_in_the_panel_that_rolled_it(club):
    await begin(club, side="free", dwarven_rings=1, tokens_for="shadow")
    await club.ann.press(await club.ann.play(), "Confirm: Leave it as it is")
    pings = club.pings(club.bob)

    panel = await club.bob.press(await club.bob.choose(await club.bob.play(), "1"), "Confirm")
    await club.bob.press(panel, "Confirm: Keep my dice")

    assert WOTR.waiting(club.state()) == ("free",)
    assert (club.pings(club.bob), rings(club)["shadow"]) == (pings, 1)
