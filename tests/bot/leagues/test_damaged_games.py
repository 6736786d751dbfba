"""A game whose own row cannot be read holds up no other game's result, and no season."""

import sqlite3
from contextlib import closing

import pytest

from tests.bot.leagues.seasons import DAY, ask, open_games, open_season, resign, said, table

FINISH = (
    "UPDATE tables SET status = 'over', due_at = NULL WHERE id = 1;"
    """INSERT INTO results (table_id, winners, how, ended_at) VALUES (1, '["free"]', 'resignation', 0);"""
)
DAMAGED_TABLE = "UPDATE tables SET seats = '[' WHERE id = 1"


def execute(club, sql):
    with closing(sqlite3.connect(club.database)) as connection:
        connection.executescript(sql)


@pytest.mark.parametrize("damage", [DAMAGED_TABLE, "UPDATE results SET winners = '['"])
async def test_a_season_goes_on_once_the_lost_result_is_entered(club, boss, faults, damage):
    await open_season(club, boss, [club.ann, club.bob], rated=True, at_once=1)
    execute(club, FINISH + damage)
    await club.wait(1)
    assert len(faults) == 1 and "could not be recorded" in faults.pop()
    assert "could not be recorded" in said(club) + said(club, club.place)
    assert "You still owe 2 games" in await ask(club.ann, "league me")

    await ask(boss, "results add", winner="Ann", loser="Bob", outcome="award", season="Spring", reason="Lost")
    [second] = open_games(club)
    await resign(club.bob, second.id)

    assert table(await ask(club.cat, "league standings")) == [("Ann", "2"), ("Bob", "0")]
    assert "Ann is the champion" in said(club)


async def test_a_player_can_withdraw_and_other_disputes_are_still_reminded_of(club, boss):
    await open_season(club, boss, [club.ann, club.bob, club.cat], rated=True)
    for game in open_games(club)[:2]:
        await ask(getattr(club, game.names[0].lower()), "dispute call", table=str(game.id), reason="A slip")
    leaver = open_games(club)[0].names[0]
    execute(club, DAMAGED_TABLE)

    await club.wait(DAY + 60)
    assert "has waited 1 day for a referee in game 2" in said(club)
    assert "has withdrawn" in await ask(boss, "league withdraw", player=leaver, reason="Gone")
    assert not club.rows("SELECT 1 FROM season_games WHERE table_id = 1")
