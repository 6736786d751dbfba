"""A file beside the database that is kept fresh only while the gateway is connected."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from bot.store.database_file import companion_path

log = logging.getLogger(__name__)

BEAT_SECONDS = 10
_STALE_SECONDS = 60


def _heartbeat_file(database: Path) -> Path:
    return companion_path(database, ".connected")


def is_connected(database: Path) -> bool:
    try:
        return abs(time.time() - _heartbeat_file(database).stat().st_mtime) < _STALE_SECONDS
    except OSError:
        return False


async def keep_heartbeat(database: Path, has_gateway: Callable[[], bool]) -> None:
    """It runs on the event loop, so a loop that is stuck shows as ill health too."""
    heartbeat = _heartbeat_file(database)
    try:
        while True:
            try:
                if has_gateway():
                    heartbeat.touch()
                else:
                    heartbeat.unlink(missing_ok=True)
            except OSError as error:
                log.warning("Cannot write %s: %s", heartbeat, error)
            await asyncio.sleep(BEAT_SECONDS)
    finally:
        with suppress(OSError):
            heartbeat.unlink()
