import re
from random import Random

import discord
import pytest
from simcord import UserHandle

import rules
from bot.leagues import scheduler
from bot.leagues.csv import archive, reports, sheets
from rules.league.results import GameEnding
from rules.wotr.components.board import WORTH
from tests.bot.club import Club, Person, labels, words
from tests.bot.leagues.sample import EXPORT, REPORTS, many_reports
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
from tests.bot.leagues.uploads import exported, load
from tests.bot.positions import at_war


async def test_the_worked_sequence_records_itself_and_follows_a_void(club, boss):
    for id, (side, loser) in enumerate([("free", club.bob), ("free", club.ann), ("shadow", club.bob)], 1):
        await club.begin(rated=True, side=side)
        await resign(loser, id)
    assert "Ann, as Free Peoples: 516 → 499.\nBob, as Shadow: 484 → 501." in said(club, thread_of(club, 2))
    await club.restart()
    assert table(await ask(club.cat, "ladder")) == [("Ann", "507.5"), ("Bob", "492.5")]
    profile = await club.cat.type("profile", club.lobby, player="ann")
    assert "**Free Peoples 499**: won 1, lost 1\n**Shadow 516**: won 1, lost 0" in words(profile)
    assert "Bob: won 2, lost 1" in words(profile) and "Shadow went from 500 to 516" in words(profile)
    assert "As Free Peoples: won 0, lost 1" in await ask(club.bob, "profile", against="Ann")

    await ask(boss, "results correct", result=1, outcome="void", reason="A test game")
    assert (await exported(boss))["playerStatsTotals.csv"].splitlines()[1:] == [
        "ann,484,516,2",
        "bob,484,516,2",
    ]


async def test_a_game_is_unrated_unless_asked_and_practice_and_the_computer_never_count(club):
    computer = UserHandle(club.env, club.env.backend.bot_user)
    assert "cannot be rated" in await ask(club.ann, "game new", rated=True, opponent=computer)
    assert "cannot be rated" in await ask(club.ann, "game new", rated=True, position=at_war())
    await club.begin()
    assert "Unrated" in said(club)
    await resign(club.bob, 1)
    await club.begin(position=at_war())
    await resign(club.bob, 2)
    await ask(club.ann, "game new", opponent=computer, side="free")
    await resign(club.ann, 3)
    assert table(await ask(club.ann, "ladder")) == [("Ann", "500"), ("Bob", "500")]
    assert "after 1 game" in await ask(club.ann, "profile")


def test_every_capture_that_scores_has_the_communitys_name():
    details = reports.of_game({"captured": tuple(WORTH), "corruption": 0}, GameEnding.VICTORY)
    assert len(details.strongholds) == sum(worth > 0 for worth in WORTH.values()) == 22


@pytest.mark.parametrize("seed", ["1", "2", "3"])
def test_a_game_played_to_its_end_makes_a_report_that_passes_the_communitys_checks(seed):
    game, chance, rng = rules.load("wotr"), rules.Seeded(seed.encode()), Random(seed)
    state = game.start({}, chance).state
    while not (result := game.result(state)):
        seat = game.waiting(state)[0]
        state = game.apply(state, seat, game.prompts(state)[seat].sample(rng), chance).state
    details = reports.of_game(game.report(state), GameEnding.VICTORY)
    assert details.victory == ("Military" if result.how == "military" else "Ring")
    assert (details.turns, details.corruption) == (game.turn(state), state.fellowship.corruption)
    assert details.initial_eyes is not None
    written = reports.ReportRow(
        0,
        ("a", "b"),
        game.seats(state).index(*result.winners),
        GameEnding.VICTORY,
        True,
        reports.packed(details),
        2,
    )
    read = archive.read([("a.csv", sheets.write(sheets.REPORTS, [reports.write(written)]))])
    assert (read.errors, read.reports) == ([], [written])


async def test_a_game_played_elsewhere_counts_once_the_opponent_confirms(club, boss):
    await open_season(club, boss, [club.ann, club.bob], rated=True)
    claim = {"opponent": club.bob.member, "side": "shadow", "outcome": "won", "season": "Spring"}
    assert "Say how it was won" in await ask(club.ann, "results report", **claim)
    await ask(club.ann, "results report", victory="Military", **claim)
    assert "already reported" in await ask(club.ann, "results report", victory="Ring", **claim)
    post = club.latest("Confirm", club.lobby)
    assert club.pings(club.bob, club.lobby) >= 1
    assert "Only the other player" in words(await club.ann.press(post, "Confirm"))
    assert "Only a player in that game" in words(await club.cat.press(post, "Reject"))
    assert "Nobody is on" in await ask(club.ann, "ladder")

    private = await club.bob.type("league me", club.lobby)
    await club.bob.press(post, "Confirm")
    assert "already recorded" in words(await club.bob.press(private, "Confirm 1"))
    assert table(words(overview(club))) == [("Ann", "1"), ("Bob", "0")]
    assert [game.names for game in open_games(club)] == [["Ann", "Bob"]]
    assert "already played with those sides" in await ask(club.ann, "results report", victory="Ring", **claim)

    casual = {"opponent": club.cat.member, "side": "free", "outcome": "they-resigned", "rated": True}
    await ask(club.ann, "results report", **casual)
    await club.cat.press(club.latest("Confirm", club.lobby), "Reject")
    await ask(club.ann, "results report", **casual)
    await club.wait(15 * DAY)
    assert "lapsed after 14 days" in words(
        await club.cat.press(club.latest("Confirm", club.lobby), "Confirm")
    )
    assert "Cat" not in await ask(club.ann, "ladder")


async def test_an_import_is_previewed_and_survives_links_corrections_and_repeats(club, boss):
    bad = await load(boss, EXPORT | {"gameReports.csv": REPORTS.replace("Unrated", "Friendly")})
    assert "Nothing was imported" in bad and "line 5: match is “Friendly”" in bad
    assert (
        await load(boss, EXPORT)
        == "Imported 4 new results, 3 new players, 1 starting rating, 3 league places."
    )

    # Three games between one pair carry the league's tag, and only two count.
    assert table(await ask(club.ann, "league standings")) == [("Éowyn", "2.2"), ("B", "0.2"), ("C", "0.0")]

    await ask(boss, "results merge", player=club.ann.user.mention, into="ÉOWYN", reason="Her ladder name")
    assert "**Free Peoples 499**" in await ask(club.ann, "profile")
    assert "played each other" in await ask(boss, "results merge", player="b", into="éowyn", reason="Same")
    await ask(boss, "results merge", player="b", into="c", reason="An old name")
    await ask(boss, "results correct", result=1, winner="c", victory="Military", reason="Misreported")
    await ask(boss, "results correct", result=2, outcome="void", reason="Entered twice")
    after = await exported(boss)
    assert after["playerStatsTotals.csv"].splitlines()[1:] == ["c,599,497,33", "éowyn,483,521,3"]
    again = await load(boss, EXPORT)
    assert "nothing new to import" in again and "which stand (lines 2, 3)" in again
    assert "nothing new to import" in await load(boss, after)
    assert await exported(boss) == after


async def test_a_name_on_the_ladder_is_not_taken_by_a_namesake(club, boss):
    await load(
        boss, {"playerStatsInits.csv": "player_name,rating_free,rating_shadow,game_count\nAnn,900,900,50\n"}
    )
    await club.begin(rated=True)
    await resign(club.bob, 1)
    assert table(await ask(club.ann, "ladder")) == [("Ann", "900"), ("Ann (2)", "508"), ("Bob", "492")]


ORGANISING = {
    "league new": {"name": "Mine"},
    "league start": {},
    "league set": {"places": 9},
    "league place": {"player": "Ann", "tier": 1},
    "league reinstate": {"player": "Ann", "reason": "x"},
    "league end": {},
    "results add": {"winner": "Ann", "loser": "Bob", "outcome": "draw", "reason": "x"},
    "results correct": {"result": 1, "reason": "x"},
    "results merge": {"player": "Ann", "into": "Bob", "reason": "x"},
    "results import": {"file": ("gameReports.csv", REPORTS.encode())},
    "results export": {},
}


async def test_organisers_are_checked_on_every_command_and_press(club, boss):
    await open_season(club, boss, [club.ann, club.bob], start=False)
    for command, options in ORGANISING.items():
        assert "Only an organiser" in await ask(club.cat, command, **options), command

    role = club.guild.create_role("Stewards")
    assert "everyone on the server" in await ask(boss, "league roles", organisers=club.guild.default_role)
    await ask(boss, "league roles", organisers=role)
    club.env.backend.add_member_role(club.guild.id, club.cat.id, role.id)
    assert "Only someone with Manage Server" in await ask(club.cat, "league roles", clear=True)
    ending = await club.cat.type("league end", club.lobby)
    preview = await club.cat.type("results import", club.lobby, **ORGANISING["results import"])
    club.env.backend.remove_member_role(club.guild.id, club.cat.id, role.id)
    assert "Only an organiser" in words(await club.cat.press(ending, "Call it off"))
    assert "Only an organiser" in words(await club.cat.press(preview, "Import"))
    assert club.rows("SELECT stage, (SELECT count(*) FROM reports) FROM seasons") == [("sign-up", 0)]


async def test_one_server_never_sees_or_changes_anothers(club, boss):
    await open_season(club, boss, [club.ann, club.bob], rated=True)
    await resign(club.bob, 1)
    other = Club(club.env, club.database)
    rival = Person(other, "Rival")
    role = other.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    club.env.backend.add_member_role(other.guild.id, rival.id, role.id)
    await open_season(other, rival, [], "Theirs", start=False)

    assert "Nobody is on" in await ask(rival, "ladder")
    assert "No player on this server" in await ask(rival, "profile", player="Ann")
    assert "No season is called" in await ask(rival, "league end", season="Spring")
    assert "Spring" not in await ask(rival, "league standings", season="#1")
    assert "no confirmed result 1" in await ask(
        rival, "results correct", result=1, outcome="void", reason="x"
    )
    assert "no game 2" in await ask(rival, "dispute award", table=2, draw=True, reason="x")
    assert "Nothing yet" in await ask(rival, "results list")
    assert "Spring" not in await ask(rival, "results history")
    assert [c["name"] for c in await rival.suggestions("league end", "season")] == ["Theirs (sign-up)"]
    assert await rival.suggestions("profile", "player") == []
    assert all(len(text.splitlines()) == 1 for text in (await exported(rival)).values())


async def test_a_dispute_stops_the_clock_and_a_referee_rules_in_the_open(club, boss):
    role = club.guild.create_role("Referees", mentionable=True)
    for referee in (club.ann, club.cat):
        club.env.backend.add_member_role(club.guild.id, referee.id, role.id)
    await ask(boss, "league roles", referees=role)
    await open_season(club, boss, [club.ann, club.bob], format="single round robin", rated=True, clock="fast")
    thread = thread_of(club, 1)

    async def rule(person, command, **options):
        return await person.type(f"dispute {command}", thread, **options)

    assert "not playing" in words(await rule(club.cat, "call", reason="Nosy"))
    await rule(club.bob, "call", reason="A card looks wrong")
    assert club.sent(club.lobby)[-1]["allowed_mentions"]["roles"] == [role.id]
    await club.wait(5 * DAY)
    assert len(open_games(club)) == 1

    look = {"player": club.bob.member, "reason": "Checking the card"}
    assert "Only a referee" in words(await rule(club.bob, "hand", **look))
    assert "another referee" in words(await rule(club.ann, "hand", **look))
    assert "another referee" in words(await rule(club.ann, "award", winner=club.ann.member, reason="Mine"))
    assert "looked at" not in said(club, thread)
    hand = await rule(club.cat, "hand", **look)
    card = hand.embeds[0].description.splitlines()[0].removeprefix("### ")
    assert card in words(await club.bob.type("hand", thread))
    assert "Cat, as referee, looked at Bob’s hand: Checking the card" in said(club, thread)
    record = (await (await rule(club.cat, "record")).attachments[0].read()).decode()
    assert "Move 1" in record and "called a referee" in record and card not in record

    await rule(club.cat, "extend", player=club.ann.member, hours=48, reason="Time lost")
    await rule(club.cat, "resume")
    await club.wait(2 * DAY)
    await rule(club.cat, "award", winner=club.bob.member, reason="Conduct")
    assert "Bob is the champion" in said(club)

    await rule(club.cat, "rewind", move=1, reason="On appeal")
    assert [game.id for game in open_games(club)] == [1]
    assert "Nobody is on" in await ask(club.ann, "ladder")
    await resign(club.bob, 1)
    assert "Ann is the champion" in said(club)
    await rule(club.cat, "award", draw=True, reason="A second appeal")
    assert table(await ask(club.ann, "league standings")) == [("Ann", "½"), ("Bob", "½")]


async def test_a_forgotten_player_leaves_others_ratings_alone_and_is_not_imported_again(club, boss):
    await open_season(club, boss, [club.ann, club.bob], format="single round robin", rated=True)
    await club.wait(12)
    await resign(club.bob, 1)
    await ask(boss, "results correct", result=1, outcome="timeout", reason="He was late")
    files = await exported(boss)
    await ask(club.bob, "forget me", confirm=True)
    assert table(await ask(club.ann, "ladder")) == [("Ann", "508"), ("A former player", "492")]
    assert "Bob" not in await ask(club.ann, "results history") + str(club.rows("SELECT * FROM members"))
    assert "nothing new" in await load(boss, {"gameReports.csv": files["gameReports.csv"]})
    resaved = re.sub(r":[\d.]+ UTC", "", files["gameReports.csv"])
    assert "nothing new" in await load(boss, {"gameReports.csv": resaved})


@pytest.mark.parametrize("command", ["league standings", "ladder"])
async def test_two_hundred_players_with_awkward_names_fit_a_page_at_a_time(club, boss, command):
    """The club's fixture holds every message to Discord's limits."""
    long = "*_" * 45
    places = "".join(f"GeneralLeague,Tier1,2023,{long}{n}\n" for n in range(200))
    files = {"gameReports.csv": many_reports(2500, 200).replace(",p", f",{long}")}
    await load(boss, files | {"leaguePlayers.csv": "league,tier,year,player_name\n" + places})
    page, count = await club.ann.type(command, club.lobby), 0
    while True:
        count += len(table(page.embeds[0].description))
        if "Next" not in labels(page):
            break
        page = await club.ann.press(page, "Next")
    assert count == 200
    if command != "ladder":
        assert "193 194" in words(await club.ann.press(page, "Cross-table"))


async def test_a_game_that_cannot_be_recorded_holds_up_no_other(club, monkeypatch, faults):
    with monkeypatch.context() as patch:
        patch.setattr(scheduler, "_rating_news", lambda *_: 1 / 0)
        await club.begin(rated=True)
        await resign(club.ann, 1)
        await club.begin()
        await resign(club.ann, 2)

    assert club.rows("SELECT table_id FROM reports") == [(2,)]
    assert "/results add" in said(club, thread_of(club, 1))
    assert "ZeroDivisionError" in faults.pop()
