"""What an organiser sees and chooses when a file differs from the last."""

import asyncio
import sqlite3
from contextlib import closing
from importlib.resources import files as package_files

import pytest

from tests.bot.club import labels, words
from tests.bot.leagues.ladder_host import exported as exported_from
from tests.bot.leagues.ladder_host import import_files, ladder, member_called, open_league_service
from tests.bot.leagues.sample import EXPORT, SHORT, results
from tests.bot.leagues.seasons import ask, open_season, resign, table
from tests.bot.leagues.uploads import exported, load, preview_of

FIRST = "2026-01-01 00:20:11.25 UTC,Hama,Ioreth,Free"
SECOND = "2026-02-01 10:00:07 UTC,Beregond,Ioreth,Free"
THIRD = "2026-03-01 10:00:09 UTC,Hama,Beregond,Shadow"
TRUTH = "Take the file as the truth"


def places(*rows):
    return {
        "leaguePlayers.csv": "".join(["league,tier,year,player_name\n", *(f"TTSLeague,{r}\n" for r in rows)])
    }


def totals(files):
    return sorted(files["playerStatsTotals.csv"].splitlines()[1:])


def test_players_are_active_or_inactive_and_the_first_releases_true_and_false_are_read(host):
    header = "name,display_name,country,is_active\n"
    for active, inactive in (("Active", "Inactive"), ("true", "false")):
        text = f"{header}hama,Hama,Norway,{active}\nioreth,Ioreth,,{inactive}\n"
        assert host.load({"players.csv": text}, "-y").exit_code == 0
        assert host.export()["players.csv"] == f"{header}hama,Hama,Norway,Inactive\nioreth,Ioreth,,Inactive\n"
    assert "one of Inactive, Active" in host.load({"players.csv": f"{header}a,A,,Asleep\n"}).stderr


def with_erebor(side, strongholds):
    row = f'2026-02-15 06:14:30.5 UTC,Hama,Ioreth,{side},Military,Rated,FateOfErebor,6,"{strongholds}"'
    return {"gameReports.csv": f"{SHORT},expansions,corruption,strongholds\n{row}\n"}


def test_fate_of_erebor_scores_erebor_for_the_free_peoples_except_in_the_first_releases_files(host, rate):
    assert "hama,516,500,1" in rate(with_erebor("Free", "Erebor,DolGuldur")["gameReports.csv"]).stdout
    old = with_erebor("Shadow", "Erebor,Lorien,Rivendell,HelmsDeep,DolAmroth")
    assert "8 Shadow points and 2 Free points make no victory" in host.load(old, "-y").stderr
    players = {"players.csv": "name,display_name,country,is_active\nhama,Hama,,false\n"}
    assert "Imported 1 new result" in host.load(old | players, "-y").stdout
    assert "Results already here: 1." in host.load(host.export(), "-y").stdout


@pytest.mark.parametrize("time", ["2025-12-31 23:00:00 UTC", "2025-06-01 12:00:00 UTC", "2026-04-01"])
def test_a_report_whose_time_was_edited_counts_once(host, time):
    host.load(results(FIRST), "-y")
    edited = results(f"{time},Hama,Ioreth,Free")
    again = host.load(edited, "-y")
    assert "Result 1, 2026-01-01 00:20: Hama (Free) beat Ioreth. Line 2 may be this game" in again.stderr
    assert "With --replace: 1 changed result.\nWith --add-all: 1 new result." in again.stdout
    assert totals(host.export()) == ["hama,516,500,1", "ioreth,500,484,1"]

    assert "Imported 1 changed result." in host.load(edited, "-y", "--replace").stdout
    assert time in host.export()["gameReports.csv"]
    host.load(results(FIRST), "-y", "--add-all")
    assert totals(host.export())[0] == "hama,531,500,2"


def test_a_rematch_arrives_beside_an_edit_and_a_new_game_beside_a_deletion(host):
    host.load(results(FIRST, SECOND, THIRD), "-y")
    later = ("2026-04-01 09:00:01 UTC,Hama,Ioreth,Free", "2026-04-02 09:00:01 UTC,Beregond,Anborn,Free")
    loaded = host.load(results("2025-12-20 08:00:00 UTC,Hama,Ioreth,Free", THIRD, *later), "-y")
    assert "Imported 2 new results, 1 new player." in loaded.stdout


def test_a_file_for_each_month_only_adds(host):
    host.load(results(FIRST, SECOND), "-y")
    month = results("2026-03-05 18:00,Hama,Ioreth,Free", "2026-03-06 18:00,Ioreth,Beregond,Free")
    assert "Imported 2 new results." in host.load(month, "-y").stdout


async def test_the_preview_shows_what_the_file_lacks_and_the_file_can_be_taken_as_the_truth(club, boss):
    await club.begin(rated=True)
    await resign(club.bob, 1)
    await load(boss, results(FIRST, SECOND, THIRD))
    await ask(boss, "results correct", result=4, outcome="void", reason="Entered twice")
    preview = await preview_of(boss, results(SECOND, THIRD))
    assert "lacks 1 result that came from an earlier import" in words(preview)
    assert "Result 2, 2026-01-01" in words(preview) and "Hama (Free) beat Ioreth." in words(preview)
    assert labels(preview) == [TRUTH]
    assert words(await boss.press(preview, TRUTH)) == "Imported 1 removed result."
    means = dict(table(await ask(club.ann, "ladder")))
    assert means == {"Ann": "508", "Beregond": "508", "Bob": "492", "Ioreth": "492"}
    assert club.rows("SELECT id FROM reports ORDER BY id") == [(1,), (3,), (4,)]


async def test_a_player_renamed_on_the_site_keeps_their_record_and_their_account(club, boss):
    await load(boss, results(FIRST, SECOND))
    await ask(boss, "results merge", player=club.ann.user.mention, into="Hama", reason="Her ladder name")
    preview = await preview_of(
        boss, results(*(row.replace("Hama", "Háma") for row in (FIRST, SECOND, THIRD)))
    )
    assert "have been renamed: hama to háma" in words(preview)
    assert words(await boss.press(preview, "Import")) == "Imported 1 new result, 1 updated player."
    assert "after 2 games" in await ask(club.ann, "profile")


async def test_a_game_played_here_and_then_reported_on_the_site_counts_once(club, boss):
    await club.begin(rated=True)
    await club.wait(12)
    await resign(club.bob, 1)
    [(at,)] = club.rows("SELECT at FROM reports")
    await club.wait(7200)
    preview = await preview_of(boss, results(f"{at // 10**6 + 3600},Ann,Bob,Free"))
    assert "nothing new" in words(preview) and "1 row may repeat a game from this server" in words(preview)
    assert labels(preview) == ["Add them as new games"]


async def test_the_rest_is_offered_when_someone_plays_himself_or_is_in_two_tiers(club, boss):
    merged = results(FIRST, SECOND.replace("Beregond", "Ioreth"))
    preview = await preview_of(
        boss, merged | places("Tier1,2026,Hama", "Tier1,2026,Ioreth", "Tier2,2026,Ioreth")
    )
    assert "line 3: “ioreth” is both the winner and the loser" in words(preview)
    assert "line 4: “ioreth” is in two tiers of TTSLeague 2026" in words(preview)
    done = await boss.press(preview, "Import the rest")
    assert words(done) == "Imported 1 new result, 2 new players, 1 league place."


def test_the_command_line_offers_the_rest_too(host, rate):
    merged = results(FIRST, SECOND.replace("Beregond", "Ioreth"))
    declined = host.load(merged, input="n\n")
    assert "Import the rest?" in declined.stdout and declined.exit_code == 1
    assert "Imported 1 new result" in host.load(merged, input="y\n").stdout
    assert "Add --rest" in rate(merged["gameReports.csv"]).stderr
    assert "hama,516,500,1" in rate(merged["gameReports.csv"], "--rest").stdout


def test_the_future_is_an_error(host, rate):
    files = results(FIRST, "2162-01-01 10:00:00 UTC,Hama,Ioreth,Free")
    for result in (host.load(files, "-y"), rate(files["gameReports.csv"])):
        assert result.exit_code == 1 and "line 3: 2162-01-01 10:00:00 UTC is in the future" in result.stderr
    assert (
        "TTSLeague 2162 is more than a year in the future" in host.load(places("Tier1,2162,a"), "-y").stderr
    )


def test_a_tier_holds_256_however_many_imports_fill_it(host):
    names = [f"Tier1,2026,p{number}" for number in range(257)]
    assert "would have 257 players, and the limit is 256" in host.load(places(*names), "-y").stderr
    assert host.load(places(*names[:256]), "-y").exit_code == 0
    full = host.load(places(*names[1:]), "-y")
    assert "would have 257 players" in full.stderr and "With --replace: " in full.stderr
    assert host.load(places(*names[1:]), "-y", "--replace").exit_code == 0


@pytest.mark.parametrize("has_played", [True, False])
async def test_an_export_does_not_bring_back_someone_forgotten_since(club, boss, has_played):
    await open_season(club, boss, [club.ann, club.bob], rated=True, withdrawals="void")
    if has_played:
        await resign(club.bob, 1)
    files = await exported(boss)
    await ask(club.bob, "forget me", confirm=True)
    for some in (files, *({name: text} for name, text in files.items())):
        preview = await preview_of(boss, some)
        assert "nothing new" in words(preview) and "Import" not in labels(preview)
    assert TRUTH not in labels(await preview_of(boss, files))

    assert await load(boss, results("2026-01-01 10:00:01 UTC,Bob,Ann,Free")) == "Imported 1 new result."
    assert "bob" not in str(await exported(boss)).lower()


async def test_someone_forgotten_with_no_hash_of_their_name_is_known_by_their_games(tmp_path):
    async with open_league_service(tmp_path / "games.db") as league_service:
        await import_files(league_service, 1, EXPORT)
        async with league_service.transaction(1) as league_txn:
            member = await member_called(league_txn, "b")
            member.user_id, member.key, member.name = -1, "former player 1.1", "A former player"
            await league_txn.league_store.save_member(member)
        before = await exported_from(league_service, 1)
        assert not await import_files(league_service, 1, EXPORT)
        assert await exported_from(league_service, 1) == before


async def test_results_that_schema_2_imported_are_told_from_those_entered_here(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.db")) as connection:
        for script in ("001_tables.sql", "002_leagues.sql"):
            connection.executescript(package_files("bot.store").joinpath("migrations", script).read_text())
        connection.executescript("""
            PRAGMA user_version = 2;
            INSERT INTO servers (guild_id) VALUES (7);
            INSERT INTO members VALUES (1, 7, NULL, 'hama', 'Hama', '', NULL),
                (2, 7, NULL, 'ioreth', 'I', '', NULL);
            INSERT INTO reports SELECT value, 7, 'wotr', 1767226811250000 + (value - 1) * 3e12, 1, 2, 0,
                'resignation', 1, '{}', NULL, NULL, 0, NULL FROM json_each('[1, 2, 3, 4]');
            INSERT INTO deeds VALUES (1, 7, 0, 1, 'Boss', 'Imported a.csv: 2 new results.', ''),
                (2, 7, 0, 1, 'Boss', 'Added: Hama beat I by resignation (result 3).', '');
            INSERT INTO pinboard VALUES ('confirm', 4, 0, 1, 1);
        """)
    async with open_league_service(tmp_path / "games.db"):
        (tmp_path / "new.csv").write_text(
            results("2025-12-31 23:00:00 UTC,Hama,Ioreth,Free")["gameReports.csv"]
        )
    result = await asyncio.to_thread(
        ladder, "import", tmp_path / "new.csv", "--database", tmp_path / "games.db"
    )
    assert "To import: nothing." in result.stdout
    assert "With --replace: 1 changed result, 1 removed result." in result.stdout
