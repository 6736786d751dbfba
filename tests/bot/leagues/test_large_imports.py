"""`redarrow bench` measures how long others wait. These check the causes, and that an import is atomic."""

import asyncio
import time
from contextlib import asynccontextmanager

import pytest

from bot.leagues import members
from bot.leagues.csv import archive, lines, sheets
from bot.leagues.imports import plan, writer
from bot.leagues.imports.plan import ImportMode
from bot.leagues.service import CommandAuthor
from bot.leagues.store.imports import ImportStore
from rules import Refused
from tests.bot.leagues.ladder_host import exported, import_files, member_called, open_league_service, rows
from tests.bot.leagues.sample import EXPORT, HEADER, REPORTS, many_reports, zipped

MANY = {"gameReports.csv": many_reports(60, 12)}
MOVED = {"gameReports.csv": many_reports(50, 12).replace(",Dale,5,", ",Dale,6,").replace(",p3,", ",q3,")}
COUNTS = (
    "SELECT (SELECT count(*) FROM reports), (SELECT count(*) FROM members), (SELECT count(*) FROM imports)"
)


@pytest.fixture
async def league_service(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "ROWS_AT_A_TIME", 10)
    async with open_league_service(tmp_path / "games.db") as league_service:
        yield league_service


def after_each_part(monkeypatch, action):
    """Run the action whenever a transaction of an import has ended."""
    step = writer.ImportWriter._step

    @asynccontextmanager
    async def watched(writer):
        async with step(writer) as opened:
            yield opened
        await action()

    monkeypatch.setattr(writer.ImportWriter, "_step", watched)


async def seen(league_service):
    async with league_service.reading(1) as league_txn:
        listed = (
            await league_txn.league_store.latest_reports(None, 100),
            await league_txn.league_store.all_members(),
        )
    return await exported(league_service, 1), listed


async def test_between_its_transactions_an_import_shows_nothing_or_everything(league_service, monkeypatch):
    views = []

    async def look():
        views.append(await seen(league_service))

    after_each_part(monkeypatch, look)
    for files in (EXPORT, MANY, MOVED):
        before, views[:] = await seen(league_service), []
        await import_files(league_service, 1, files, ImportMode.REPLACE)
        assert views[:-1] == [before] * (len(views) - 1) and views[-1] == await seen(league_service) != before
    assert len(views) > 8
    await import_files(league_service, 2, MOVED)
    assert (await exported(league_service, 1))["gameReports.csv"] == (await exported(league_service, 2))[
        "gameReports.csv"
    ]
    assert await rows(league_service, "SELECT count(*) FROM reports") == [(100,)]


@pytest.mark.parametrize("parts", [1, 4, 8])
async def test_an_import_that_is_cut_short_changes_nothing_and_is_tidied_away(
    league_service, monkeypatch, parts
):
    await import_files(league_service, 1, EXPORT)
    before, counts, left = (
        await seen(league_service),
        await rows(league_service, COUNTS),
        iter(range(parts - 1, -1, -1)),
    )

    async def stop():
        if not next(left):
            raise asyncio.CancelledError

    with monkeypatch.context() as patch, pytest.raises(asyncio.CancelledError):
        after_each_part(patch, stop)
        await import_files(league_service, 1, MANY, ImportMode.REPLACE)
    await writer.delete_leftovers(league_service)
    assert await seen(league_service) == before and await rows(league_service, COUNTS) != counts
    league_service.table_service.clock = lambda: time.time() + 3601
    await writer.delete_leftovers(league_service)
    assert await rows(league_service, COUNTS) == counts
    assert "60 new results" in await import_files(league_service, 1, MANY, ImportMode.REPLACE)


async def test_of_two_imports_at_once_only_the_later_counts(league_service, monkeypatch):
    async def overtake():
        monkeypatch.undo()
        await import_files(league_service, 1, MANY)

    after_each_part(monkeypatch, overtake)
    with pytest.raises(Refused, match="another import began"):
        await import_files(league_service, 1, MANY)
    assert await rows(league_service, COUNTS) == [(60, 12, 0)]


async def test_an_import_starts_again_if_players_are_merged_meanwhile(league_service, monkeypatch):
    await import_files(league_service, 1, {"players.csv": "name,country\np1,\nother,\n"})

    async def merge():
        async with league_service.transaction(1) as league_txn:
            alias, member = [await member_called(league_txn, key) for key in ("p1", "other")]
            if alias != member:
                await members.merge(league_txn, alias, member, CommandAuthor(None, "The host"), "")

    after_each_part(monkeypatch, merge)
    await import_files(league_service, 1, MANY)
    assert (await exported(league_service, 1))["gameReports.csv"].count(",other,") == MANY[
        "gameReports.csv"
    ].count(",p1,")
    assert await rows(league_service, COUNTS) == [(60, 13, 0)]


async def test_long_comments_are_written_a_few_at_a_time(league_service, monkeypatch):
    sizes, stage = [], ImportStore.stage_results
    monkeypatch.setattr(
        ImportStore, "stage_results", lambda *given: sizes.append(len(given[-1])) or stage(*given)
    )
    await import_files(
        league_service, 1, {"a.csv": many_reports(10, 5).replace(",5,,", f",5,{'x' * 120_000},")}
    )
    assert len(sizes) == 2 and max(sizes) < 650_000


@pytest.mark.parametrize(
    ("limit", "most"), [("MOST_RESULTS", 63), ("MOST_DETAILS", 8000), ("MOST_NAMES", 14)]
)
async def test_imports_cannot_add_up_to_more_than_a_ladders_limits(league_service, monkeypatch, limit, most):
    await import_files(league_service, 1, EXPORT)
    monkeypatch.setattr(plan, limit, most)
    with pytest.raises(Refused, match="The ladder would have more than"):
        await import_files(league_service, 1, MANY)


def read(text):
    return archive.read([("a.csv", text.encode())])


ACCENTS = "a" + "\u0301\u0316" * 30_000


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEADER + "\n" * 1_000_000, "more than 200,000 empty rows"),
        ("\n" * 1_000_001, "more than 1,000,000 lines"),
        (HEADER + "," * 400_000, "line 2: the row is longer than 300,000 characters"),
        (HEADER + '"\n",' * 100_000, "line 2: the row is longer than 300,000 characters"),
        ("name,country\n" + "".join(f"p{n},\n" for n in range(20_001)), "more than 20,000"),
        (REPORTS.replace("éowyn", ACCENTS), "a name of 1 to 100 characters"),
        (REPORTS.replace("Rated", ACCENTS), "at most 1,000 characters"),
        (REPORTS.replace(",12,", f",{ACCENTS},"), "at most 40 characters"),
        (REPORTS.replace("2026-02-03", ACCENTS), "is not a date"),
    ],
    ids=lambda _: "",
)
def test_what_would_take_long_to_read_is_refused(text, cause):
    assert cause in read(text).errors[0]


@pytest.mark.parametrize("run", ["\n", "\t", "\n'", '\n"', ";", "\n "])
@pytest.mark.parametrize("end", ["x-", "=1"])
def test_a_comment_with_thousands_of_breaks_is_exported_and_read_back(run, end):
    comment = f"a{run * 40_000}{end}"
    row = ("2026-01-01", "a", "b", "Free", "Concession", "Rated", *[""] * 13, comment, "")
    [report] = read(sheets.write(sheets.REPORTS, [row]).decode()).reports
    assert report.details.comment == comment


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_file_reads_the_same_wherever_its_blocks_end(monkeypatch, encoding):
    text = REPORTS.replace(",gg,", ', "good\n, ""long"" ,\ngame" ,')
    expected = read(text).reports
    assert expected[-1].details.comment == 'good\n, "long" ,\ngame'
    for size in (1, 2, 3, 7):
        monkeypatch.setattr(lines, "_BLOCK", size)
        assert archive.read([("a.csv", text.replace("\n", "\r\r\n").encode(encoding))]).reports == expected


def test_damage_deep_in_a_zip_is_named():
    data = bytearray(zipped({"gameReports.csv": many_reports(2000, 50)}))
    data[data.index(b"PK\x01\x02") + 16] ^= 1  # Its checksum, which is compared at the end.
    assert "a.zip is a damaged zip: Bad CRC" in archive.read([("a.zip", bytes(data))]).errors[-1]
