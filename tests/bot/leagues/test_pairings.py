"""What a season's start posts."""

from tests.bot.club import labels, words
from tests.bot.leagues.seasons import open_games, open_season, said, thread_of


async def test_a_season_starts_with_one_post_of_pairings_for_each_tier(club, boss):
    dan = club.person("Dan")
    await open_season(club, boss, [club.ann, club.bob, club.cat, dan], game="confrontation", tiers=2)

    lists = [post for post in club.public(club.lobby) if "latest pairings" in words(post)]
    assert len(lists) == 2 and len(club.public(club.lobby)) == 4
    assert "seal" not in said(club) and "My games" in labels(lists[0])
    for game in open_games(club):
        thread = thread_of(club, game.id)
        assert sum(f"/{thread.id}): {' v '.join(game.names)}" in words(post) for post in lists) == 1
        assert "Dice seal" in club.public(thread)[0].content
