"""The host's settings: from the environment, or else from a .env file."""

import os
from datetime import timedelta
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path


class HostError(Exception):
    """Something that the person running the program has to put right. The message says what."""


def env_file() -> Path:
    return Path(os.environ.get("REDARROW_ENV_FILE") or ".env")


def token() -> str | None:
    return _setting("DISCORD_TOKEN")


def database() -> Path:
    chosen = _setting("REDARROW_DATABASE")
    return (
        Path(chosen).expanduser() if chosen else user_data_path("redarrow", appauthor=False) / "redarrow.db"
    )


def backup_folder(database: Path) -> Path:
    chosen = _setting("REDARROW_BACKUPS")
    return Path(chosen).expanduser() if chosen else database.parent / "backups"


def backup_interval() -> timedelta:
    """Zero means no scheduled backups."""
    return timedelta(hours=_number("REDARROW_BACKUP_HOURS", 12, range(24 * 365 + 1)))


def backups_kept() -> int:
    return _number("REDARROW_BACKUPS_KEPT", 14, range(1, 1001))


def presses_a_minute() -> int:
    return _number("REDARROW_PRESSES_A_MINUTE", 120, range(10, 10_001))


def emoji() -> bool:
    words = _setting("REDARROW_EMOJI") or "off"
    if words.lower() not in ("on", "off"):
        raise HostError(f"REDARROW_EMOJI must be on or off, not {words!r}.")
    return words.lower() == "on"


def _number(name: str, default: int, allowed: range) -> int:
    words = _setting(name) or str(default)
    if not (words.isdecimal() and len(words) < 10 and int(words) in allowed):
        raise HostError(f"{name} must be a whole number from {allowed[0]} to {allowed[-1]}, not {words!r}.")
    return int(words)


def _setting(name: str) -> str | None:
    if value := os.environ.get(name, "").strip():
        return value
    try:
        # Notepad starts a file with a byte order mark, which would become part of the first name.
        return (dotenv_values(env_file(), encoding="utf-8-sig").get(name) or "").strip() or None
    except (OSError, UnicodeError) as error:
        raise HostError(f"Could not read {env_file()}, which should be UTF-8 text: {error}") from error
