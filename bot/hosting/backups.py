"""Copies of the database, made while it is being served, and thinned out afterwards."""

import asyncio
import gzip
import logging
import os
import re
import shutil
import zlib
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from time import time
from typing import NamedTuple

from bot.settings import HostError
from bot.store import UnusableDatabase, database_file
from bot.store.records import DAY

log = logging.getLogger(__name__)

SCHEDULED = "scheduled"
MANUAL = "manual"
BEFORE_MENDING = "before-mending"
STAMP = "%Y%m%d-%H%M%S"
_UNFINISHED = ".redarrow-unfinished-"
_GZIP, _GZIP_MAGIC = ".gz", b"\x1f\x8b"
_CHECK_EVERY = 600
"""Seconds between checks of whether a backup is due, and so between tries after a failure."""


class BackupFile(NamedTuple):
    made_at: datetime
    kind: str
    path: Path


def temporary_folder(parent: Path) -> "TemporaryDirectory[str]":
    """A private folder for a copy of the database. Those left by a killed process are cleared a day later."""
    try:
        for left in parent.glob(f"{_UNFINISHED}*"):
            with suppress(OSError):
                if time() - left.stat().st_mtime > DAY:
                    shutil.rmtree(left)
        return TemporaryDirectory(prefix=_UNFINISHED, dir=parent)
    except OSError as error:
        raise HostError(f"Cannot write in {parent}: {error.strerror or error}.") from error


def write(database: Path, target: Path, *, compress: bool = False) -> None:
    """The target appears whole and sound, or not at all. A name that ends in .gz is compressed anyway."""
    try:
        if target.exists():
            raise HostError(f"{target} exists already. Choose another name.")
        with temporary_folder(target.parent) as folder:
            unfinished = Path(folder, "backup")
            database_file.copy(database, unfinished)
            if compress or target.suffix.lower() == _GZIP:
                unfinished = _compressed(unfinished)
            unfinished.rename(target)
    except OSError as error:
        raise HostError(f"Cannot write the backup {target}: {error.strerror or error}.") from error


def _compressed(plain: Path) -> Path:
    packed = plain.with_suffix(_GZIP)
    packed.touch(0o600)
    with plain.open("rb") as source, packed.open("wb") as file:
        with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file) as sink:
            shutil.copyfileobj(source, sink)
        file.flush()
        os.fsync(file)
    return packed


def is_compressed(backup: Path) -> bool:
    """Judged by the file's contents, since it may have been renamed."""
    with suppress(OSError), backup.open("rb") as file:
        return file.read(len(_GZIP_MAGIC)) == _GZIP_MAGIC
    return False


def working_copy(source: Path, folder: str) -> Path:
    """Make a checked SQLite file in this folder, from a database or a plain or compressed backup."""
    copy = Path(folder, "copy.db")
    if not is_compressed(source):
        write(source, copy)
        return copy
    try:
        copy.touch(0o600)
        with gzip.open(source) as packed, copy.open("wb") as file:
            shutil.copyfileobj(packed, file)
            file.flush()
            os.fsync(file)
        if not database_file.examine(copy):
            raise UnusableDatabase(f"Cannot use the database {source}: it is empty.")
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise UnusableDatabase(f"Cannot use the database {source}: it is damaged ({error}).") from error
    except UnusableDatabase as error:
        raise UnusableDatabase(str(error).replace(str(copy), str(source))) from error
    except OSError as error:
        raise HostError(f"Cannot unpack {source}: {error.strerror or error}.") from error
    return copy


@dataclass(frozen=True)
class BackupFolder:
    """One database's backups. Other files in their folder are left alone."""

    database: Path
    folder: Path

    def all(self) -> list[BackupFile]:
        """The oldest first."""
        pattern = re.compile(rf"{re.escape(self.database.stem)}-(\d{{8}}-\d{{6}})-([a-z0-9-]+)\.db(\.gz)?")
        found = []
        for path in self.folder.glob("*.db*"):
            if match := pattern.fullmatch(path.name):
                with suppress(ValueError):
                    found.append(
                        BackupFile(datetime.strptime(match[1], STAMP).replace(tzinfo=UTC), match[2], path)
                    )
        return sorted(found)

    def make(self, kind: str, now: datetime, keep: int | None = None, *, compress: bool = False) -> Path:
        """Older ones of this kind are deleted down to `keep`, once the new one is safe."""
        ending = f"{kind}.db{_GZIP * compress}"
        while (target := self.folder / f"{self.database.stem}-{now:{STAMP}}-{ending}").exists():
            now += timedelta(seconds=1)
        # The database is opened first, so that a mistyped path does not create a folder.
        with database_file.reading(self.database), suppress(OSError):
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
        write(self.database, target)
        if keep:
            older = [backup for backup in self.all() if backup.kind == kind and backup.path != target]
            for backup in older[::-1][keep - 1 :]:
                backup.path.unlink(missing_ok=True)
        return target

    def make_if_due(self, now: datetime, every: timedelta, keep: int) -> Path | None:
        """The files themselves are the schedule, so that restarts neither hasten nor delay it."""
        if any(backup.kind == SCHEDULED and abs(now - backup.made_at) < every for backup in self.all()):
            return None
        return self.make(SCHEDULED, now, keep, compress=True)

    async def on_schedule(self, every: timedelta, keep: int) -> None:
        while True:
            try:
                if made := await asyncio.to_thread(self.make_if_due, datetime.now(UTC), every, keep):
                    log.info("Backed up to %s", made)
            except (HostError, UnusableDatabase, OSError) as error:
                log.error("The backup failed, and will be tried again. %s", error)
            await asyncio.sleep(_CHECK_EVERY)
