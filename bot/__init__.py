"""The Discord bot: everything that stores, draws or sends."""

from importlib import import_module
from types import ModuleType


def __getattr__(name: str) -> ModuleType:
    """`bot.app` and `bot.render` load on first use, so that neither pays for the other's imports."""
    if name in ("app", "render"):
        return import_module(f"bot.{name}")
    raise AttributeError(f"module 'bot' has no attribute {name!r}")
