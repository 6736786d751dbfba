"""Putting a backup in the database's place."""

import shutil
import sqlite3
from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from bot.hosting import backups
from bot.hosting.check import describe
from bot.leagues.service import LeagueService
from bot.leagues.store.records import LeagueNotice, NoticeKind, SeasonStatus
from bot.play import repair
from bot.play.moderation import new_epoch
from bot.play.service import TableService
from bot.settings import HostError
from bot.store import Database, database_file, maintenance
from bot.store.damage import DamagedGame
from bot.store.maintenance import PostLocation
from bot.store.records import OPEN

_NEWS = "The host restored a backup, so any moves made after it are lost. Play goes on from here."
_SEASON_NEWS = (
    "the host restored a backup, so any sign-ups, moves and results after it are lost. "
    "Games that began after it are opened again when they are due, under new numbers. "
    "An organiser can enter a lost result with /results add."
)
_TOURNAMENT_NEWS = " A round that began after it is paired again, and the same results give the same pairs."
_LOST_GAME = "Game {} is lost: the host has gone back to a backup from before it began."
_LOST_SEASON = "A season that was announced here is lost: the host has gone back to an earlier backup."


class RestoreResult(NamedTuple):
    open_games: int
    replaced: Path | None
    """Where the database that was there has been kept."""
    faults: dict[int, str]
    """What is wrong with each damaged game, by its number."""


async def restore_backup(backup: Path, database: Path, now: datetime) -> RestoreResult:
    """The database is replaced in one step, once the backup is ready to be served."""
    if not backups.is_compressed(backup):
        database_file.examine(backup)
    database = database.resolve()
    if backup.resolve() == database:
        raise HostError(f"{backup} is the database itself. Name a backup of it.")
    try:
        with (
            database_file.exclusive_lock(database),
            backups.temporary_folder(database.parent) as folder,
        ):
            ready = backups.working_copy(backup, folder)
            open_games, faults = await _prepare_to_serve(
                ready, maintenance.read_used_ids(database), now.timestamp()
            )
            replaced = _keep_copy(database, now) if database.exists() else None
            # SQLite would play the old file's log into the new one.
            for ending in ("-wal", "-shm"):
                database_file.companion_path(database, ending).unlink(missing_ok=True)
            ready.replace(database)
    except (OSError, sqlite3.Error) as error:
        raise HostError(f"Cannot restore {database}: {error}.") from error
    return RestoreResult(open_games, replaced, faults)


async def _prepare_to_serve(
    path: Path, used: maintenance.IssuedIds | None, now: float
) -> tuple[int, dict[int, str]]:
    """Returns how many games are open, and what is wrong with any that are damaged."""
    database = Database(path)
    await database.open()
    try:
        async with database.transaction() as store:
            lost_games, lost_seasons = await maintenance.skip_used_ids(store, used, now)
            ids = await maintenance.table_ids(store, *OPEN)
            seasons = await maintenance.open_seasons(store)
        table_service = TableService(database, lambda: now)
        await _tell_channels(LeagueService(table_service), seasons, lost_games, lost_seasons)
        faults = {
            table_id: fault for table_id in ids if (fault := await _restart_game(table_service, table_id))
        }
    finally:
        await database.close()
    return len(ids), faults


async def _restart_game(table_service: TableService, table_id: int) -> str | None:
    """Give a game a new dice key and new buttons, since its players have seen what came after the backup."""
    try:
        async with table_service.transaction(table_id) as txn:
            await new_epoch(txn, _NEWS)
            await repair.pause_if_stuck(txn)
            if await repair.is_stuck(txn):
                return "it is damaged, and is paused. Cannot read its position."
            if parts := sorted(unreadable.part for unreadable in txn.store.unreadable_parts):
                return f"it is damaged. Cannot read {'; '.join(parts)}."
    except DamagedGame as damage:
        return describe(damage)
    return None


async def _tell_channels(
    league_service: LeagueService,
    seasons: Sequence[PostLocation],
    lost_games: Sequence[PostLocation],
    lost_seasons: Sequence[PostLocation],
) -> None:
    for place in seasons:
        async with league_service.transaction(place.guild_id) as league_txn:
            season = await league_txn.season(place.id)
            await league_txn.post_news(
                season, _SEASON_NEWS + _TOURNAMENT_NEWS * season.settings.is_tournament
            )
            await league_txn.league_store.mark_overview_unknown(season)
            if season.stage is SeasonStatus.SIGN_UP:
                await league_txn.post_page(season, NoticeKind.SIGN_UP)
            await league_txn.mark_changed(season)
    for news, places in ((_LOST_GAME, lost_games), (_LOST_SEASON, lost_seasons)):
        for place in places:
            async with league_service.transaction(place.guild_id) as league_txn:
                await league_txn.post(
                    LeagueNotice(
                        guild_id=place.guild_id, channel_id=place.channel_id, text=news.format(place.id)
                    )
                )


def _keep_copy(database: Path, now: datetime) -> Path:
    """Copy the present database byte for byte, since it may be damaged or from a newer release."""
    while (kept := database_file.companion_path(database, f".replaced-{now:{backups.STAMP}}")).exists():
        now += timedelta(seconds=1)
    for ending in ("", "-wal"):
        if (source := database_file.companion_path(database, ending)).exists():
            shutil.copy2(source, database_file.companion_path(kept, ending))
    return kept
