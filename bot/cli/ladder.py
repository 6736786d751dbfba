"""`redarrow ladder`: the community's files, from the command line."""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Annotated, TypeVar
from zipfile import ZipFile

import typer

from bot import settings
from bot.bench.ladder import measure
from bot.cli.options import DatabasePath
from bot.leagues import import_export
from bot.leagues.csv import archive, sheets, unpacking
from bot.leagues.csv.timestamps import DateOrder
from bot.leagues.imports.plan import ImportMode
from bot.leagues.imports.preview import ImportPreview
from bot.leagues.service import CommandAuthor, LeagueService
from bot.leagues.store import LeagueJobStore
from bot.play.service import TableService
from bot.store import Database
from bot.store.database_file import LATEST_VERSION, examine
from rules import Refused
from rules.kernel.words import counted
from rules.league.results import SECOND

T = TypeVar("T")

app = typer.Typer(help="Rate, import and export the community ladder’s CSV files.", no_args_is_help=True)

Dates = Annotated[DateOrder | None, typer.Option(help="How to read a date such as 01/02/2026.")]
Server = Annotated[
    int | None, typer.Option(min=1, max=2**63 - 1, help="The Discord server’s id, unless there is only one.")
]


@app.command()
def ratings(
    file: Annotated[Path, typer.Argument(help="A gameReports.csv, or a zip that has one.")],
    inits: Annotated[Path | None, typer.Option(help="Starting ratings, as in playerStatsInits.csv.")] = None,
    dates: Dates = None,
    rest: Annotated[
        bool, typer.Option("--rest", help="Leave out games that a merge has left with one player.")
    ] = False,
) -> None:
    """Rate a file of results with no database, and print CSV like playerStatsTotals.csv."""
    with _file_errors():
        files = _load(file) + [(sheets.INITS, data) for _, data in _load(inits)]
        read = archive.read(files, dates)
        errors = read.errors + read.errors_for_new_rows(read.reports, round(time.time() * SECOND))
        if read.left_out and not rest:
            errors += [*read.left_out[: archive.MOST_ERRORS], "Add --rest to rate the rest."]
        _report_problems(read.notes + read.left_out * rest, errors)
        if sheets.REPORTS not in read.kinds:
            raise Refused(
                f"{file.name} has no results: it holds {', '.join(read.kinds)}, not {sheets.REPORTS}."
            )
        typer.echo(sheets.write(sheets.TOTALS, archive.totals_rows(read.careers())), nl=False)


@app.command(name="import")
def import_files(
    files: Annotated[
        list[Path], typer.Argument(help="Any of the six CSV files, or a zip or folder of them.")
    ],
    server: Server = None,
    database: DatabasePath = None,
    dates: Dates = None,
    preview: Annotated[bool, typer.Option("--preview", help="Only show what would change.")] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask before importing.")] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="Take the files as the truth about all that was imported.")
    ] = False,
    add_all: Annotated[
        bool, typer.Option("--add-all", help="Also add the rows that may be games here already.")
    ] = False,
) -> None:
    """Show what the files would add to a server’s ladder, and then add it, all or nothing."""
    if replace and add_all:
        raise Refused("Give --replace or --add-all, not both.")
    mode = ImportMode.REPLACE if replace else ImportMode.ADD_ALL if add_all else ImportMode.ADD
    with _file_errors():
        read = archive.read([part for file in files for part in _load(file)], dates)
        if read.errors:
            _report_problems(read.notes, read.errors)
        found = _with_league_service(
            database, server, lambda league_service, id: import_export.preview(league_service, id, read, mode)
        )
        _show(found)
        if preview or not found.changes:
            return
        if not yes and not typer.confirm("Import the rest?" if found.leaves_rows_out else "Import?"):
            raise Refused("Nothing was imported.")
        source, host = ", ".join(file.name for file in files), CommandAuthor(None, "The host")
        changes = _with_league_service(
            database,
            server,
            lambda league_service, id: import_export.run_import(league_service, id, read, host, source, mode),
        )
        typer.echo(f"Imported {changes or 'nothing'}.")


def _show(preview: ImportPreview) -> None:
    listed = ["\n  ".join([f"{listing.heading}:", *listing.lines]) for listing in preview.listings]
    others = [f"With --{mode}: {changes}." for mode, changes in preview.other_modes.items()]
    _report_problems(listed + preview.notes, preview.errors and preview.errors + others)
    typer.echo(f"To import: {preview.changes or 'nothing'}. Results already here: {preview.known_reports:,}.")
    for line in others:
        typer.echo(line)


@app.command()
def export(
    output: Annotated[Path, typer.Argument(help="A .zip, one of the six files by its name, or a folder.")],
    server: Server = None,
    database: DatabasePath = None,
) -> None:
    """Write a server’s ladder as the community’s six CSV files."""
    with _file_errors():
        kind = next((kind for kind in sheets.COLUMNS if kind.lower() == output.name.lower()), None)
        if output.suffix.lower() == ".csv" and kind is None:
            raise Refused(f"A single file must be called one of: {', '.join(sheets.COLUMNS)}.")
        if not (database or settings.database()).exists():
            raise Refused(f"There is no database at {database or settings.database()}.")
        data, draws = _with_league_service(
            database,
            server,
            lambda league_service, id: import_export.export(league_service, id, kind),
            must_know=True,
        )
        with ZipFile(BytesIO(data)) as files:
            if kind:
                output.write_bytes(files.read(kind))
            elif output.suffix.lower() == ".zip":
                output.write_bytes(data)
            else:
                files.extractall(output)
        left_out = f", without {counted(draws, 'drawn game')}: the files have no draws." * bool(draws)
        typer.echo(f"Wrote {output}{left_out}")


@app.command()
def bench() -> None:
    """Measure how the cost of recomputing a ladder grows, and how long it holds the bot up."""
    for what, figure in asyncio.run(measure()).items():
        typer.echo(f"{what}: {figure:.1f}")


@contextmanager
def _file_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refused(f"Cannot use {error.filename}: {error.strerror}.") from error


def _load(path: Path | None) -> list[tuple[str, bytes]]:
    if path is None:
        return []
    if str(path) == "-":
        return [("standard input", sys.stdin.buffer.read(unpacking.MOST_BYTES + 1))]
    if path.is_dir():
        inside = sorted(file for file in path.iterdir() if file.suffix.lower() == ".csv" and file.is_file())
        if not 0 < len(inside) <= len(sheets.COLUMNS):
            raise Refused(f"{path} has {len(inside)} CSV files, and a ladder has from one to six.")
        return [part for file in inside for part in _load(file)]
    unpacking.check_size(path.name, path.stat().st_size)
    with path.open("rb") as file:
        return [(path.name, file.read(unpacking.MOST_BYTES + 1))]


def _report_problems(notes: Sequence[str], errors: Sequence[str]) -> None:
    for note in notes:
        typer.echo(note, err=True)
    if errors:
        raise Refused("\n".join(errors))


def _with_league_service(
    path: Path | None,
    server: int | None,
    work: Callable[[LeagueService, int], Awaitable[T]],
    must_know: bool = False,
) -> T:
    path = path or settings.database()
    # Only `run` upgrades: it takes the lock, and makes a backup first.
    if path.exists() and 0 < examine(path) < LATEST_VERSION:
        raise Refused(f"{path} is from an earlier release. Start the bot once, to back it up and upgrade it.")

    async def run() -> T:
        database = Database(path)
        await database.open()
        try:
            async with database.transaction() as store:
                known = await LeagueJobStore(store).guilds()
            if (server is None and len(known) != 1) or (must_know and server and server not in known):
                listed = ", ".join(map(str, known)) or "none yet"
                raise Refused(f"Give a Discord server’s id with --server. This database has: {listed}.")
            return await work(LeagueService(TableService(database, time.time)), server or known[0])
        finally:
            await database.close()

    return asyncio.run(run())
