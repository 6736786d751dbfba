"""One game can reach the ladder by several ways. It counts once, and for those who played it."""

from tests.bot.club import labels, words
from tests.bot.leagues.sample import results
from tests.bot.leagues.seasons import (
    DAY,
    ask,
    ladder,
    open_games,
    open_season,
    resign,
    said,
    thread_of,
)
from tests.bot.leagues.uploads import load, preview_of

ONE_GAME = {"Ann": "508", "Bob": "492"}
WON = {"side": "free", "outcome": "won", "victory": "Ring", "rated": True}


def site_report(club, days_ago=0, names="Ann,Bob"):
    return results(f"{int(club.env.now().timestamp()) - days_ago * DAY - 3601},{names},Free")


async def report(club):
    return await ask(club.ann, "results report", opponent=club.bob.member, **WON)


async def play(club):
    await club.begin(rated=True)
    await resign(club.bob, 1)


async def merge(boss, player, into):
    return await ask(boss, "results merge", player=player, into=into, reason="One person")


async def test_a_report_cannot_be_confirmed_or_made_once_its_game_is_imported(club, boss):
    await report(club)
    post = club.latest("Confirm", club.lobby)
    await load(boss, site_report(club))

    assert "already, as imported result 2" in words(await club.bob.press(post, "Confirm"))
    await club.bob.press(post, "Reject")
    assert "already, as imported result 2" in await report(club)
    assert await ladder(club) == ONE_GAME

    await club.wait(8 * DAY)
    assert "Reported" in await report(club)


async def test_a_game_reported_on_the_site_days_before_it_is_reported_here_is_not_imported(club, boss):
    await report(club)
    await club.bob.press(club.latest("Confirm", club.lobby), "Confirm")

    assert labels(await preview_of(boss, site_report(club, days_ago=3))) == ["Add them as new games"]
    assert labels(await preview_of(boss, site_report(club, days_ago=8))) == ["Import"]


async def test_the_sites_report_of_a_game_that_a_referee_has_overruled_is_not_imported(club, boss):
    await play(club)
    await ask(boss, "dispute award", table=1, winner=club.bob.member, reason="On appeal")

    assert labels(await preview_of(boss, site_report(club))) == ["Add them as new games"]
    # It cannot have been reported days before it ended.
    assert labels(await preview_of(boss, site_report(club, days_ago=3))) == ["Import"]


async def test_entering_a_game_that_was_played_here_gives_a_warning(club, boss):
    await play(club)

    await report(club)
    assert "Result 1 has the same sides and winner" in words(club.latest("Confirm", club.lobby))
    entry = {"winner": "Ann", "loser": "Bob", "outcome": "resignation", "reason": "By post"}
    assert "may be the same game: 3 and 1." in await ask(boss, "results add", side="free", **entry)
    assert "same game" not in await ask(boss, "results add", side="shadow", **entry)


async def test_linking_ladder_names_points_out_a_game_that_then_counts_twice(club, boss):
    await play(club)
    files = site_report(club, names="Hama,Ioreth")
    await load(boss, files)

    assert "same game" not in await merge(boss, "Hama", "Ann")
    assert "may be the same game: 1 and 2." in await merge(boss, "Ioreth", "Bob")

    await ask(boss, "results correct", result=2, outcome="void", reason="Twice")
    assert await ladder(club) == ONE_GAME
    assert not labels(await preview_of(boss, files))


async def test_a_game_stays_with_the_player_into_whom_an_account_was_merged(club, boss):
    old, new = f"<@{club.ann.id}>", f"<@{club.cat.id}>"
    await club.begin(rated=True)
    assert "is playing rated game 1" in await merge(boss, old, new)
    await resign(club.bob, 1)
    await merge(boss, old, new)

    await ask(boss, "dispute award", table=1, winner=club.bob.member, reason="On appeal")

    assert await ladder(club) == {"Bob": "508", "Cat": "492"}


async def test_a_void_game_between_two_names_of_one_player_is_never_rated(club, boss):
    await play(club)
    await ask(boss, "results correct", result=1, outcome="void", reason="One person")
    await merge(boss, "Bob", "Ann")

    revived = {"result": 1, "winner": "Ann", "outcome": "resignation", "reason": "A slip"}
    assert "stays void" in await ask(boss, "results correct", **revived)
    await ask(boss, "dispute award", table=1, winner=club.ann.member, reason="A slip")
    assert "result 1 stays void" in said(club, thread_of(club, 1))
    assert await ladder(club) == {}


async def test_a_seasons_game_that_was_played_elsewhere_is_not_rated_again_by_an_award(club, boss):
    await open_season(club, boss, [club.ann, club.bob], rated=True, format="single round robin")
    await ask(club.ann, "results report", opponent=club.bob.member, season="Spring", **WON)
    await club.bob.press(club.latest("Confirm", club.lobby), "Confirm")

    ruling = {"table": 1, "winner": club.ann.member}
    assert "friendly game" in await ask(boss, "dispute award", reason="She won", **ruling)
    assert "Done" in await ask(boss, "mod award", **ruling)
    assert await ladder(club) == ONE_GAME


async def test_a_game_that_is_reopened_beside_its_replay_says_that_it_is_out_of_the_season(club, boss):
    await open_season(club, boss, [club.ann, club.bob], format="single round robin")
    await resign(club.bob, 1)
    await ask(boss, "results correct", result=1, outcome="replay", reason="A slip")

    await ask(boss, "dispute rewind", table=1, move=1, reason="To see")

    assert "This game does not count in Spring" in said(club, thread_of(club, 1))
    assert [game.event for game in open_games(club)] == ["", "Spring, round 1"]


async def test_the_sides_of_a_decider_are_not_guessed(club, boss):
    await open_season(club, boss, [club.ann, club.bob], rated=True, format="knockout")
    for loser in (club.ann, club.bob):
        await resign(loser, open_games(club)[0].id)
    entry = {"winner": "Bob", "loser": "Ann", "season": "Spring", "reason": "Played by post"}

    assert "Say which side" in await ask(boss, "results add", outcome="resignation", **entry)
    assert "Added" in await ask(boss, "results add", outcome="forfeit", **entry)


async def test_no_break_spaces_make_no_new_game_or_player_and_stay_in_a_comment(club, boss):
    header = "timestamp,winner_name,loser_name,side,victory,match,comment"
    row = "2025-02-15 06:14:30 UTC,Hama of Rohan,B,Free,Ring,Rated,Bravo !"
    await load(boss, {"gameReports.csv": header + "\n" + row.replace(" ", "\xa0")})

    assert "nothing new" in words(await preview_of(boss, {"gameReports.csv": f"{header}\n{row}"}))
    assert club.rows("SELECT json_extract(details, '$.comment') FROM reports") == [("Bravo\xa0!",)]
