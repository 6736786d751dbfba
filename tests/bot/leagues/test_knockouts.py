"""Knockout matches that nobody wins."""

from tests.bot.club import words
from tests.bot.leagues.seasons import ask, open_games, open_season, overview, said


async def test_double_forfeits_put_both_out_until_one_is_corrected(club, boss):
    await open_season(club, boss, [club.ann, club.bob, club.cat], format="knockout")
    no_show = {"winner": "Bob", "loser": "Cat", "outcome": "double forfeit", "season": "Spring"}
    for _ in range(2):
        await ask(boss, "results add", reason="No show", **no_show)

    assert not open_games(club)
    assert "Bob 0–0 Cat (both are out)\n**Final**\n**Ann** has a bye" in words(overview(club))
    assert "Ann is the champion" in said(club)

    await ask(boss, "results correct", result=1, winner="Cat", reason="Cat did come")
    assert [game.names for game in open_games(club)] == [["Ann", "Cat"], ["Cat", "Ann"]]
    assert "You are out" in await ask(club.bob, "league me")
