"""A season's one overview post."""

import io

from PIL import Image

from bot.leagues.overview import CHECK_SECONDS
from tests.bot.club import labels, words
from tests.bot.leagues.seasons import (
    DAY,
    ask,
    open_games,
    open_season,
    overview,
    resign,
    said,
    table,
    thread_of,
)


def edits(club, post):
    return sum(r.method == "PATCH" and r.path.endswith(f"/{post.id}") for r in club.env.http_requests)


async def test_one_post_has_every_tier_and_links_to_each_game(club, boss):
    await open_season(
        club, boss, [club.ann, club.bob, club.cat, club.person("Dan")], game="confrontation", tiers=2
    )
    post = overview(club)
    assert len(club.public(club.lobby)) == 3 and "seal" not in said(club) and "My games" in labels(post)
    assert "**Elven tier:** Ann 0, Bob 0\n**Dwarf tier:** Cat 0, Dan 0" in words(post)
    for game in open_games(club):
        thread = thread_of(club, game.id)
        assert f"/{thread.id}): {' v '.join(game.names)}" in words(post)
        assert "Dice seal" in club.public(thread)[0].content

    await resign(club.ann, 1)
    assert overview(club).id == post.id and "Bob 1, Ann 0" in words(overview(club))
    assert "[Game 1]" not in words(overview(club)) and f"/{post.id})" in club.public(club.lobby)[-1].content
    await boss.press(await boss.type("league end", club.lobby), "Call it off")
    assert "Called off" in words(overview(club)) and not overview(club).attachments


async def test_it_is_edited_only_for_a_change_and_outlives_restarts_and_deletion(club, boss):
    await open_season(
        club, boss, [club.ann, club.bob], format="single round robin", clock="slow", timeouts="claim"
    )
    post = overview(club)
    before = edits(club, post)
    await club.wait(CHECK_SECONDS)
    await club.go_down(DAY)
    await ask(club.ann, "league me", at_once=3)
    assert overview(club).id == post.id and edits(club, post) == before

    await club.wait(3 * DAY)
    assert "### Stalled\n[Game 1]" in words(overview(club)) and "3 days for Ann" in words(overview(club))
    assert edits(club, post) == before + 1
    await ask(club.bob, "dispute call", table="1", reason="She is stalling")
    await club.wait(CHECK_SECONDS)
    assert "Stalled" not in words(overview(club)) and "Ann v Bob, paused" in words(overview(club))

    club.env.backend.delete_message(club.lobby.id, post.id)
    await club.wait(CHECK_SECONDS)
    assert overview(club).id != post.id and table(words(overview(club))) == [("Ann", "0"), ("Bob", "0")]


async def test_a_large_bracket_keeps_to_a_phones_width_and_lists_its_games_by_the_page(club, boss):
    people = [club.person(f"Player number {n}") for n in range(18)]
    await open_season(club, boss, people, format="knockout", elimination="double", game="confrontation")
    post = overview(club)
    assert [file.filename for file in post.attachments] == ["bracket.jpg", "lower-bracket.jpg"]
    assert words(post).count("[Game ") == 8 and "and 8 more" in words(post)
    assert words(await club.ann.press(post, "All games")).count("[Game ") == 16

    page, seen = await club.ann.press(post, "Bracket"), []
    while True:
        assert Image.open(io.BytesIO(await page.attachments[0].read())).width == 720
        seen.append(words(page))
        if "Next" not in labels(page):
            break
        page = await club.ann.press(page, "Next")
    assert len(seen) == 5 and "**Upper round 2**" in seen[2] and "**Lower round 1**" not in seen[2]
