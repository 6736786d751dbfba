"""Commands that look after a database. All but `restore` work while the bot serves it."""

import asyncio
import json
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.filesize import decimal
from rich.progress import track

from bot import settings
from bot.cli.options import AsJson, DatabasePath
from bot.hosting import backups
from bot.hosting.health import is_connected
from bot.settings import HostError
from bot.store import database_file
from rules.kernel.words import counted


def status(database: DatabasePath = None, as_json: AsJson = False) -> None:
    """Show the games, the messages waiting to be sent, and the last backup."""
    path = database or settings.database()
    totals, connected = database_file.count_games(path), is_connected(path)
    last = max(backups.BackupFolder(path, settings.backup_folder(path)).all(), default=None)
    if as_json:
        figures = {
            "database": str(path),
            "connected": connected,
            "games": totals.games,
            "outbox": {"waiting": totals.waiting, "failing": totals.failing},
            "last_backup": last and {"path": str(last.path), "made_at": last.made_at.isoformat()},
        }
        typer.echo(json.dumps(figures, indent=2))
        return
    games = [
        f"{game}: " + ", ".join(f"{count:,} {status}" for status, count in counts.items())
        for game, counts in totals.games.items()
    ]
    rows = {
        "Database": [f"{path} ({decimal(path.stat().st_size)})"],
        "Discord": ["connected" if connected else "not connected"],
        "Games": games or ["none"],
        "Outbox": [f"{totals.waiting:,} waiting, of which {totals.failing:,} failed at least once"],
        "Last backup": [f"{last.made_at:%Y-%m-%d %H:%M} UTC, {last.path}" if last else "none"],
    }
    for title, lines in rows.items():
        for number, line in enumerate(lines):
            typer.echo(f"{'' if number else title:<13}{line}")


def health(database: DatabasePath = None) -> None:
    """Succeed only if the bot that serves this database is connected to Discord."""
    if not is_connected(database or settings.database()):
        raise HostError("Not connected to Discord.")
    typer.echo("Connected to Discord.")


def backup(
    file: Annotated[
        Path | None, typer.Argument(help="A new file or a folder. Default: the folder of scheduled backups.")
    ] = None,
    database: DatabasePath = None,
    compress: Annotated[bool, typer.Option("--compress", help="Use gzip, as scheduled backups do.")] = False,
) -> None:
    """Copy the database. Play goes on meanwhile."""
    path = database or settings.database()
    if file is None or file.is_dir():
        folder = file or settings.backup_folder(path)
        file = backups.BackupFolder(path, folder).make(backups.MANUAL, datetime.now(UTC), compress=compress)
    else:
        backups.write(path, file, compress=compress)
    typer.echo(f"Backed up to {file}")


def restore(
    file: Annotated[Path, typer.Argument(help="The backup. It is not changed.")],
    database: DatabasePath = None,
) -> None:
    """Replace the database with a backup. Stop the bot first."""
    from bot.hosting.restore import restore_backup

    path = database or settings.database()
    open_games, replaced, faults = asyncio.run(restore_backup(file, path, datetime.now(UTC)))
    typer.echo(f"Restored {path}, with {counted(open_games, 'unfinished game')}.")
    if replaced:
        typer.echo(f"The database that was there is kept as {replaced}")
    _list_faults(faults)
    typer.echo("Start the bot. It tells each game and season, and gives each game fresh dice and buttons.")


def _list_faults(faults: Mapping[int, str]) -> None:
    for table_id, fault in faults.items():
        typer.echo(f"Game {table_id}: {fault}")
    if faults:
        typer.echo("`redarrow mend NUMBER` mends a damaged game, and with --end ends it.")


def check(
    database: DatabasePath = None,
    answers: Annotated[int, typer.Option(min=1, max=100_000, help="How far to play on in each game.")] = 100,
) -> None:
    """Name every damaged game, and play on at random from a copy of each live one. Do it before upgrading."""
    from bot.hosting.check import check_games

    progress = partial(track, description="Checking", console=Console(stderr=True), transient=True)
    games, faults, stuck = asyncio.run(check_games(database or settings.database(), answers, progress))
    _list_faults(faults)
    if stuck:
        raise HostError(f"This release cannot carry on {stuck} of {counted(games, 'live game')}.")
    if faults:
        raise HostError(f"There is damage in {counted(len(faults), 'game')}, but every live game can go on.")
    typer.echo(f"The database is sound, and this release can carry on its {counted(games, 'live game')}.")


def mend(
    game: Annotated[int, typer.Argument(min=1, max=10**9, help="The number of a game that `check` names.")],
    database: DatabasePath = None,
    end: Annotated[bool, typer.Option("--end", help="End the game with no result instead.")] = False,
) -> None:
    """Take a damaged game back to its last good position. Play goes on meanwhile."""
    from bot.hosting.mend import mend_game

    path = database or settings.database()
    database_backups = backups.BackupFolder(path, settings.backup_folder(path))
    done, kept = asyncio.run(mend_game(database_backups, game, datetime.now(UTC), end=end))
    typer.echo(f"{done}\nThe database as it was is kept as {kept}")
