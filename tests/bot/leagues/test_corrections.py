"""A correction changes only what is asked, tells both players, and reaches the game that it is about."""

import pytest

from tests.bot.club import words
from tests.bot.leagues.seasons import (
    DAY,
    ask,
    ladder,
    open_games,
    open_season,
    resign,
    said,
    table,
    thread_of,
)


def pings(club, channel):
    return [club.pings(person, channel) for person in (club.ann, club.bob)]


async def correct(boss, result=1, **change):
    return await ask(boss, "results correct", result=result, reason="On appeal", **change)


@pytest.mark.parametrize("outcome", ["forfeit", "double forfeit"])
async def test_a_forfeit_with_a_new_winner_is_still_a_forfeit(club, boss, outcome):
    await open_season(club, boss, [club.ann, club.bob], rated=True)
    await ask(boss, "results add", winner="Ann", loser="Bob", outcome=outcome, season="Spring", reason="Gone")
    before = pings(club, club.lobby)

    assert "corrected: Bob beat Ann by forfeit." in await correct(boss, winner="Bob")

    assert pings(club, club.lobby) == [count + 1 for count in before]
    assert table(await ask(club.cat, "league standings")) == [("Bob", "1"), ("Ann", "0")]
    assert await ladder(club) == {}
    await correct(boss, outcome="void")
    assert "Say how it ended" in await correct(boss, winner="Bob")


async def test_a_result_entered_by_hand_keeps_all_that_is_not_corrected(club, boss):
    await ask(
        club.ann, "results report", opponent=club.bob.member, side="free", outcome="won", victory="Ring"
    )
    await club.bob.press(club.latest("Confirm", club.lobby), "Confirm")
    office = club.guild.create_text_channel("office")
    before = pings(club, club.lobby)

    reply = await boss.type("results correct", office, result=1, winner="Bob", reason="Mistyped")

    assert "corrected: Bob beat Ann (Ring). It was: Ann beat Bob (Ring)." in reply.content
    assert pings(club, club.lobby) == [count + 1 for count in before]
    assert "**Bob beat Ann (Ring)**, in a game played elsewhere" in said(club)
    assert await ladder(club) == {"Ann": "500", "Bob": "500"}
    assert "corrected: Bob beat Ann (Ring), rated." in await correct(boss, rated=True)
    assert await ladder(club) == {"Ann": "492", "Bob": "508"}
    assert "changes nothing" in await correct(boss, winner="Bob")


async def test_two_games_on_the_same_sides_are_two_reports_and_one_game_is_one(club):
    async def report(person, opponent, **claim):
        return await ask(person, "results report", opponent=opponent.member, rated=True, **claim)

    ann, bob = club.ann, club.bob
    assert "Reported" in await report(ann, bob, side="free", outcome="won", victory="Military")
    assert "Reported" in await report(ann, bob, side="free", outcome="lost", victory="Ring")
    assert "as result 1" in await report(bob, ann, side="shadow", outcome="lost", victory="Military")

    waiting = await bob.type("league me", club.lobby)
    for number in (1, 2):
        await bob.press(waiting, f"Confirm {number}")
    assert "**Free Peoples 499**: won 1, lost 1" in await ask(ann, "profile")


async def test_a_corrected_game_agrees_with_its_thread_its_status_and_the_ladder(club, boss):
    for id in (1, 2, 3):
        await club.begin(rated=True)
        await resign(club.bob, id)
    thread = thread_of(club, 2)
    before = pings(club, thread)

    async def status():
        return words(await club.cat.type("game status", thread))

    await correct(boss, 2, winner="Bob")
    assert pings(club, thread) == [count + 1 for count in before]
    assert "Bob was awarded the game against Ann, as corrected by Boss." in await status()
    assert "Ann, as Free Peoples: 516 → 499.\nBob, as Shadow: 484 → 501." in club.public(thread)[-1].content
    assert "**Free Peoples 515**" in await ask(club.ann, "profile")

    await correct(boss, 2, rated=False)
    assert "Unrated." in await status() and "Bob was awarded" in await status()
    await correct(boss, 2, rated=True, outcome="void")
    assert "Ann v Bob is void" in await status()
    assert "A void game moves no rating" in club.public(thread)[-1].content
    assert "**Free Peoples 531**" in await ask(club.ann, "profile")


async def test_a_second_award_is_said_once_and_rated_afresh(club, boss):
    await club.begin(rated=True)
    await boss.type("dispute award", winner=club.ann.member, reason="Conduct")
    before = pings(club, club.place)

    await boss.type("dispute award", winner=club.bob.member, reason="On appeal")

    assert pings(club, club.place) == [count + 1 for count in before]
    assert said(club, club.place).count("Boss awarded the game to Bob.") == 1
    assert "Ann, as Free Peoples: 500 → 484.\nBob, as Shadow: 500 → 516." in club.public()[-1].content
    assert await ladder(club) == {"Bob": "508", "Ann": "492"}

    await boss.type("dispute rewind", move=1, reason="Play it out")
    assert "Result 1 is taken back" in said(club, club.place)


async def test_a_corrected_game_of_a_match_is_scored_again(club, boss):
    await club.begin(game="confrontation", match=True, side="fellowship")
    await resign(club.bob, 1)

    await correct(boss, winner="Bob")

    assert "The first game of the match now counts as Ann 0, Bob 9." in said(club, thread_of(club, 1))
    assert len(open_games(club)) == 1


async def test_a_replay_that_could_not_be_played_is_refused_with_what_would_happen(club, boss):
    await open_season(club, boss, [club.ann, club.bob, club.cat], format="single round robin")
    games = {frozenset(game.names): game.id for game in open_games(club)}
    await resign(club.ann, games[frozenset(("Ann", "Bob"))])
    await resign(club.ann, games[frozenset(("Ann", "Cat"))])
    await ask(club.bob, "forget me", confirm=True)

    reply = await correct(boss, outcome="replay")
    assert "A former player has left Spring, and would forfeit a replay at once" in reply
    assert "A former player beat Ann by resignation" in await ask(club.ann, "results list")

    assert "to be played again" in await correct(boss, 2, outcome="replay")
    await resign(club.cat, open_games(club)[0].id)
    await correct(boss, 2, rated=True)
    await ask(boss, "league set", season="Spring", ends="1")
    await club.wait(2 * DAY)
    assert "has ended, so that game would not be played again" in await correct(boss, outcome="replay")


async def test_a_season_that_reopens_does_not_wait_for_a_forgotten_player(club, boss):
    await open_season(club, boss, [club.ann, club.bob], format="single round robin")
    await resign(club.ann, 1)
    await ask(club.bob, "forget me", confirm=True)

    await ask(boss, "dispute rewind", table=1, move=1, reason="On appeal")

    assert not open_games(club)
    assert "Ann is the champion" in said(club)


async def test_a_correction_and_a_dispute_keep_no_forgotten_name(club, boss):
    await club.begin(rated=True)
    await resign(club.bob, 1)
    await correct(boss, winner="Bob")
    await ask(club.bob, "dispute call", reason="Even so")

    await ask(club.bob, "forget me", confirm=True)
    await club.wait(DAY)

    assert "A former player was awarded the game" in await ask(club.ann, "game status", table="1")
    assert "A former player has waited 1 day" in said(club)
    assert "Bob" not in str([club.rows(f"SELECT * FROM {name}") for name in ("tables", "notes", "disputes")])
