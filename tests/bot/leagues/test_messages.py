"""Counts and titles in what the leagues say."""

from tests.bot.leagues.seasons import ask, open_season, resign


async def test_a_title_keeps_one_article_and_one_game_is_singular(club, boss):
    assert "Nobody is on the Confrontation ladder" in await ask(club.ann, "ladder", game="confrontation")
    await open_season(club, boss, [club.ann, club.bob], game="confrontation", half_at=1, full_at=3)
    assert "projection rises at 1 game ·" in await ask(club.ann, "league standings")
    await resign(club.bob, 1)

    assert (
        (await ask(club.ann, "ladder", game="confrontation")).strip().startswith("The Confrontation ladder")
    )
    profile = await ask(club.ann, "profile", game="confrontation")
    assert "after 1 game. Inactive: 3 more games would make them active." in profile
