import csv
import io
import sqlite3
from contextlib import closing

import pytest

from bot.leagues.csv import timestamps, unpacking
from rules import Refused
from tests.bot.leagues.ladder_host import ladder
from tests.bot.leagues.sample import EXPORT, HEADER, REPORTS, TOTALS, zipped

ROWS = list(csv.reader(io.StringIO(REPORTS)))


def saved(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


def dated(*times):
    return saved([ROWS[0], *([time, *row[1:]] for time, row in zip(times, ROWS[1:], strict=True))])


def first_row(**changes):
    return saved([ROWS[0], [changes.get(column, cell) for column, cell in zip(*ROWS[:2], strict=True)]])


@pytest.mark.parametrize(
    "content",
    [
        REPORTS,
        REPORTS.encode("utf-8-sig"),
        REPORTS.encode("utf-16"),
        REPORTS.encode("utf-16-le"),
        REPORTS.replace("\n", "\r\n").encode("cp1252"),
        REPORTS.replace("\n", "\r"),
        REPORTS.replace("é", "E\u0301", 2),
        REPORTS.upper(),
        "sep=;\n" + saved(ROWS, delimiter=";"),
        saved(ROWS, delimiter="\t"),
        saved(ROWS, quoting=csv.QUOTE_ALL).replace('","', '" , "'),
        saved([f" {cell}\u00a0" for cell in row] for row in ROWS),
        saved([["Our “ladder”, 2026"], [], ROWS[0], [""] * 21, *ROWS[1:3], [], ROWS[0], *ROWS[3:]]),
        saved([[title.replace("_", " ").title() for title in ROWS[0]], *ROWS[1:]]),
        saved(["", *row[::-1], ""] for row in ROWS),
        saved([ROWS[0], ROWS[3], ROWS[1], ROWS[4], ROWS[2]]),
        saved(row[:6] for row in ROWS),
        REPORTS.replace(",12,7,", ",12.0,7E+00,").replace("true", "WAHR"),
        dated("05/01/2026 06:14", "03/02/2026 18:00", "15/02/2026 09:30", "01/03/2026 21:45"),
        dated("1/5/26 6:14 AM", "2/3/26 6:00 PM", "2/15/26 9:30 AM", "3/1/26 9:45 PM"),
        zipped({"export/gameReports.csv": REPORTS, "__MACOSX/._gameReports.csv": "x"}),
    ],
    ids=lambda _: "",
)
def test_a_file_as_people_save_it_gives_the_worked_ratings(rate, content):
    result = rate(content)
    assert (result.exit_code, result.stdout) == (0, TOTALS)


@pytest.mark.parametrize(
    "spelling",
    [
        *("2026-02-15T18:14:30Z", "2026-02-15 19:14:30+01:00", "2026/2/15 13:14:30 GMT-5", "1771179270"),
        *("15.02.2026 18:14:30", "Feb 15, 2026 6:14:30 PM", "Sun, 15 February 2026 18:14:30 +0000"),
        *("15-Feb-26 18:14:30", "46068,7600694444"),
    ],
)
def test_other_spellings_of_a_time(spelling):
    assert timestamps.write(timestamps.read(spelling)) == "2026-02-15 18:14:30 UTC"


@pytest.mark.parametrize(
    "spelling",
    ["2026-02-30", "2026-02-15 25:00", "2026-02-15 18:14 CET", "2026-02-15 18:14+99", "soon", "15 Feb"],
)
def test_a_time_is_never_guessed(spelling):
    with pytest.raises(Refused, match="not a date"):
        timestamps.read(spelling)


def test_ambiguous_dates_need_an_option(rate):
    content = dated("05/01/2026", "03/02/2026", "04/02/2026", "01/03/2026")
    assert "line 2: “05/01/2026” could have the day or the month first" in rate(content).stderr
    assert rate(content, "--dates", "day-first").stdout == TOTALS
    assert "éowyn,501,516,4" in rate(content, "--dates", "month-first").stdout


def test_a_short_date_with_dashes_is_not_taken_to_end_with_its_year(rate):
    content = dated("15-01-26", "13-02-26", "15-02-26", "14-03-26")
    assert "line 2: “15-01-26” could have the year first or last" in rate(content).stderr
    assert rate(content, "--dates", "day-first").stdout == TOTALS


def test_games_at_one_time_keep_the_files_order_and_say_so(rate):
    result = rate(dated(*["2026-01-05"] * 4))
    assert result.stdout == TOTALS
    assert "several games at the same time (lines 2 and 3 and 4 and 5)" in result.stderr


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (first_row(corruption="12"), "line 2: the result is Free, Ring, but corruption 12, Mordor step 5"),
        (
            first_row(
                side="Shadow",
                victory="Military",
                mordor="",
                strongholds="Lorien,Erebor,Rivendell,HelmsDeep,Dale",
            ),
            "9 Shadow points and 0 Free points make no victory",
        ),
        (first_row(loser_name=" ÉOWYN"), "both the winner and the loser"),
        (first_row(side="Evil"), "side is “Evil”, and must be one of Free, Shadow"),
        (first_row(competition=""), "league must be named when"),
        (first_row(league="SuperLeague", expansions="LoME"), "needs WoME"),
        (first_row(treebeard="false"), "treebeard must be"),
        (first_row(strongholds="IronHills"), "only with FateOfErebor"),
        (first_row(turns="0"), "turns is “0”"),
        (first_row(turns="1.000"), "turns is “1.000”"),
        (first_row(mordor="6"), "from 0 to 5"),
        (first_row(initial_eyes="8"), "from 0 to 7"),
        (first_row(interest_rating="11"), "from 1 to 10"),
        (REPORTS.replace(",gg,", ',"gg,'), "line 5: a quotation mark"),
        (REPORTS.replace(",gg,", ",good,long,game"), "line 5: there are more cells"),
        (HEADER.replace(",match", ""), "the header lacks match"),
        ("a,b\n1,2\n", "no header of a ladder file"),
        ("", "is empty"),
        (EXPORT["players.csv"], "has no results"),
        (TOTALS, "could hold starting ratings or final ones"),
        (zipped(EXPORT)[:300], "damaged zip"),
        (zipped({"[Content_Types].xml": ""}), "reports.csv is a spreadsheet. Save it as CSV first.\n"),
    ],
    ids=lambda _: "",
)
def test_a_bad_file_gets_its_cause(rate, content, cause):
    result = rate(content)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr


def test_sizes_are_refused_before_anything_is_read(rate, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(unpacking.MOST_BYTES + 1)
    assert "larger than 25 MB" in ladder("ratings", tmp_path / "huge.csv").stderr
    bomb = zipped({"gameReports.csv": "\n" * (unpacking.MOST_UNPACKED + 1)})
    assert rate(bomb).stderr == "reports.csv unpacks to more than 50 MB, the limit.\n"


def test_starting_ratings_come_from_an_option_without_a_spreadsheets_sum(rate, tmp_path):
    rows = "player_name;rating_free;rating_shadow;game_count\nB;500;620;1.009\nTotal;500;620;1.009\n"
    (tmp_path / "start.csv").write_text(rows)
    result = rate(first_row(), "--inits", tmp_path / "start.csv")
    assert result.stdout.splitlines()[1:] == ["b,500,599,1010", "éowyn,521,500,1"]


def without_activity(files):
    """It depends on today's date."""
    return files | {"players.csv": files["players.csv"].replace("Active", "Inactive")}


def test_all_six_files_go_in_and_come_out_the_same_and_only_once(host):
    preview = host.load(EXPORT, "--preview")
    assert "4 new results, 3 new players, 1 starting rating, 3 league places" in preview.stdout
    assert "reproduce playerStatsTotals.csv for all its 3 players" in preview.stderr
    empty = host.dump()
    assert host.load(EXPORT, input="n\n").exit_code == 1
    assert (
        host.load(
            EXPORT | {"leaguePlayers.csv": "league,tier,year,player_name\nTTSLeague,Tier4,2026,b\n"}, "-y"
        ).exit_code
        == 1
    )
    assert host.dump() == empty

    assert host.load(EXPORT, input="y\n").exit_code == 0
    assert without_activity(host.export()) == EXPORT
    full = host.dump()
    resaved = dated("05/01/2026 06:14", "03/02/2026 18:00", "15/02/2026 09:30", "01/03/2026 21:45")
    for files in (EXPORT, host.export(), {"gameReports.csv": resaved}):
        assert "To import: nothing. Results already here: 4." in host.load(files, "-y").stdout
    assert host.dump() == full


def games(*rows):
    return {"gameReports.csv": saved([ROWS[0][:6], *([*row, "Concession", "Rated"] for row in rows)])}


@pytest.mark.parametrize("other", [("b", "a", "Free"), ("b", "a", "Shadow")])
def test_a_second_game_on_one_date_is_not_taken_for_the_first(host, other):
    known, new = ("2026-01-05", "a", "b", "Free"), ("2026-01-05", *other)
    host.load(games(known), "-y")
    assert "differs" not in host.load(games(new, known), "-y").stderr
    exported = list(csv.reader(io.StringIO(host.export()["gameReports.csv"])))
    assert [tuple(row[1:4]) for row in exported[1:]] == [known[1:], other]


@pytest.mark.parametrize("times", [("2026-01-05 18:00:12", "2026-01-05"), ("2026-01-05", "2026-01-05 18:00")])
def test_a_result_is_known_without_its_time_of_day(host, times):
    first, again = ((time, "a", "b", "Free") for time in times)
    host.load(games(first), "-y")
    result = host.load(games(again), "-y")
    assert "To import: nothing. Results already here: 1." in result.stdout
    assert "by their date alone (lines 2)" in result.stderr
    assert "To import: 1 new result. Results already here: 1." in host.load(games(again, again), "-y").stdout


def test_an_import_makes_a_private_database_and_upgrades_none(host, tmp_path):
    host.load(EXPORT, "-y")
    assert (tmp_path / "games.db").stat().st_mode & 0o777 == 0o600
    with closing(sqlite3.connect(tmp_path / "games.db")) as connection:
        connection.execute("PRAGMA user_version = 1")
    assert "Start the bot once" in host.load(EXPORT, "-y").stderr


def test_the_files_can_come_one_by_one_in_any_order(host):
    notes = [host.load({name: EXPORT[name]}, "-y").stderr for name in reversed(EXPORT)]
    assert "3 of its 3 players differ" in notes[2]
    assert without_activity(host.export()) == EXPORT


@pytest.mark.parametrize(
    ("name", "comment"),
    [*((name, "=cmd()") for name in ["=1+1", "+a", "-a", "@a", "'=a", "a;=b"]), ("a", "gg\n=1+1")],
)
def test_exported_text_is_never_a_formula_and_comes_back_as_it_was(host, name, comment):
    host.load({"gameReports.csv": first_row(winner_name=name, comment=comment)}, "-y")
    files = host.export()
    for text in files.values():
        for delimiter in ",;":
            cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
            assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    assert "To import: nothing" in host.load(files, "-y").stdout
