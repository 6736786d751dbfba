"""A season whose posts do not reach its players forfeits nobody, and an organiser hears of it."""

import pytest

from tests.bot.leagues.seasons import DAY, HOUR, ask, open_games, open_season, said
from tests.bot.mishaps import hide, move_the_date, refuse_posts

LAST_DAY = "the season ends in 24 hours"


@pytest.fixture
async def season(club, boss):
    """Ann and Bob have two rated games open, on a clock of 24 hours."""
    await open_season(club, boss, [club.ann, club.bob], rated=True, clock="fast")
    return club


@pytest.fixture
async def dated(club, boss):
    """It ends in two days, before any clock can run out."""
    await open_season(club, boss, [club.ann, club.bob], closes="1", ends="1", clock="slow")
    return club


def stage(club):
    return club.rows("SELECT stage FROM seasons")[0][0]


async def test_a_jump_of_the_date_forfeits_nobody(season):
    move_the_date(season, 25 * HOUR)
    await season.env.advance_time(90)
    await season.sweep_after(7 * HOUR)

    assert not season.rows("SELECT * FROM results")


async def test_a_deleted_channel_stops_the_season_until_its_organiser_moves_it(season, boss):
    study = season.guild.create_text_channel("study")
    season.env.backend.delete_channel(season.lobby.id)
    await season.wait(0)
    [alert] = boss.dms
    assert "Spring: I cannot post" in alert.content and "/league set here:True" in alert.content
    for _ in range(2):
        await season.wait(DAY)
    assert len(boss.dms) == 1 and not season.rows("SELECT * FROM results")

    await boss.type("league set", study, here=True)
    assert len(study.threads) == len(open_games(season)) == 2
    await season.wait(DAY)
    assert season.rows("SELECT DISTINCT how FROM results") == [("timeout",)]


async def test_an_organiser_hears_of_a_player_who_cannot_see_their_game(season, boss):
    for person in (season.ann, season.bob):
        await hide(season, season.lobby, person)
    await season.wait(2 * DAY)

    assert "cannot see the channel of game" in boss.dms[-1].content
    assert not season.rows("SELECT * FROM results")


async def test_the_owner_hears_if_the_organisers_dms_are_closed(club, boss):
    await open_season(club, boss, [club.ann, club.bob], start=False)
    club.env.backend.get_guild(club.guild.id).owner_id = club.cat.id
    await club.restart()
    refuse_posts(club, boss.user.dm_channel, status=403, code=50007)
    refuse_posts(club, club.lobby, status=403, code=50001)
    await ask(boss, "league set", places=8)

    assert "Spring: I cannot post in its channel" in club.cat.dms[-1].content


async def test_a_season_ends_on_its_date_a_day_after_its_players_are_warned(dated):
    await dated.wait(2 * DAY - 60)
    assert f"<@{dated.ann.id}> <@{dated.bob.id}> Spring: {LAST_DAY}" in said(dated)
    assert stage(dated) == "running"

    await dated.wait(60)
    assert stage(dated) == "finished"


async def test_downtime_over_a_seasons_last_day_is_given_back(dated):
    await dated.go_down(5 * DAY)
    assert said(dated).count(LAST_DAY) == 1
    await dated.wait(20 * HOUR)
    await dated.go_down(DAY)
    await dated.wait(3 * HOUR)
    assert stage(dated) == "running"

    await dated.wait(HOUR)
    assert stage(dated) == "finished"


async def test_a_season_does_not_end_while_its_warning_cannot_be_posted(dated):
    refuse_posts(dated, dated.lobby, status=403, code=50001)
    await dated.wait(2 * DAY + HOUR)
    assert stage(dated) == "running"

    dated.env.backend.faults.clear()
    await dated.sweep_after(HOUR)
    assert LAST_DAY in said(dated) and stage(dated) == "running"
    await dated.wait(DAY)
    assert stage(dated) == "finished"
