"""The rules of every game, free of Discord, storage, clocks and pictures. See docs/library.md."""

from functools import cache
from importlib import import_module
from typing import Any

from rules.kernel import Answer, Chance, Event, Form, Game, Menu, Outcome, Prompt, Refused, Result, Seeded

__all__ = [
    "GAMES",
    "Answer",
    "Chance",
    "Event",
    "Form",
    "Game",
    "Menu",
    "Outcome",
    "Prompt",
    "Refused",
    "Result",
    "Seeded",
    "load",
]

GAMES: tuple[str, ...] = ("wotr", "confrontation", "arnor", "skirmish")


@cache
def load(name: str) -> Game[Any, Any]:
    """The game with this id, one of `GAMES`."""
    if name not in GAMES:
        raise Refused(f"There is no game called {name!r}. The games are: {', '.join(GAMES)}.")
    game: Game[Any, Any] = import_module(f"rules.{name}.game").GAME
    return game
