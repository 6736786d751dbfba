"""A file beside the database that is kept fresh only while the gateway is connected."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from bot.store.database_file import beside

log = logging.getLogger(__name__)

BEAT_SECONDS = 10
_STALE_SECONDS = 60


def _pulse(database: Path) -> Path:
    return beside(database, ".connected")


def is_connected(database: Path) -> bool:
    try:
        return abs(time.time() - _pulse(database).stat().st_mtime) < _STALE_SECONDS
    except OSError:
        return False


async def beat(database: Path, has_gateway: Callable[[], bool]) -> None:
    """It runs on the event loop, so a loop that is stuck shows as ill health too."""
    pulse = _pulse(database)
    try:
        while True:
            try:
                if has_gateway():
                    pulse.touch()
                else:
                    pulse.unlink(missing_ok=True)
            except OSError as error:
                log.warning("Cannot write %s: %s", pulse, error)
            await asyncio.sleep(BEAT_SECONDS)
    finally:
        with suppress(OSError):
            pulse.unlink()
