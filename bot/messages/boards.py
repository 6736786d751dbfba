"""Pictures for messages, drawn off the event loop. A message goes out even if its picture fails."""

import logging
from collections.abc import Callable, Sequence
from typing import Any

from bot import render
from bot.messages.controls import UnsentMessage
from bot.store.database import in_background
from bot.store.records import Table
from rules import Event

log = logging.getLogger(__name__)

_BACKGROUND = 0
"""In place of a table's id."""


def _owner(table: Table) -> int:
    """All posts take one turn between them, or a press would wait for every map of a round that opens."""
    return _BACKGROUND if in_background.get() else table.id


async def pictures(table: Table, view: Any, events: Sequence[Event]) -> list[render.Picture]:
    """The whole board, and close-ups of the action."""
    try:
        return await render.off_loop(render.pictures, table.game, view, events, owner=_owner(table))
    except Exception:
        log.exception("Game %d could not be drawn", table.id)
        return []


async def add_board(message: UnsentMessage, table: Table, view: Any, events: Sequence[Event] = ()) -> None:
    """Put the whole board above the message's embeds."""
    if picture := await drawn(table, render.whole, view, events):
        message.attach(picture)


async def drawn(
    table: Table, drawing: Callable[..., render.Picture | None], *arguments: Any
) -> render.Picture | None:
    """Call one of `render`'s functions for this game. Tables take turns, however fast one is pressed."""
    try:
        return await render.off_loop(drawing, table.game, *arguments, owner=_owner(table))
    except Exception:
        log.exception("Game %d could not be drawn", table.id)
        return None
