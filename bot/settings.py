"""The host's settings: from the environment, or else from a .env file."""

import os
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


def _setting(name: str) -> str | None:
    if value := os.environ.get(name, "").strip():
        return value
    try:
        # Notepad starts a file with a byte order mark, which would become part of the first name.
        return (dotenv_values(env_file(), encoding="utf-8-sig").get(name) or "").strip() or None
    except (OSError, UnicodeError) as error:
        raise HostError(f"Could not read {env_file()}, which should be UTF-8 text: {error}") from error
