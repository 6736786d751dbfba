"""Looking at a table, which changes nothing in its game."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.play.hall import Hall
from bot.store.records import OPEN, Table
from rules import Event, Game, Refused


class Seen(NamedTuple):
    table: Table
    game: Game[Any, Any]
    view: Any
    events: Sequence[Event]
    """The public events of the last move."""


async def look(hall: Hall, table_id: int, user_id: int | None, *, must_play: bool = False) -> Seen:
    """As this person's seat sees it, or as a spectator."""
    async with hall.visit(table_id) as visit:
        table = visit.table
        player = visit.player(user_id or 0) if must_play else table.player(user_id)
        view = visit.game.view(await visit.state(), player.seat if player else None)
        events = await visit.store.events(table.id, table.move, table.move)
    return Seen(table, visit.game, view, [event for event in events if event.is_for(None)])


async def snapshots(hall: Hall, table_id: int) -> list[bytes]:
    """Every saved state, secrets and all, and so only once the game has ended."""
    async with hall.visit(table_id) as visit:
        if visit.table.status in OPEN:
            raise Refused(
                f"Game {table_id} has not ended, and a position shows every hand. Export it afterwards."
            )
        if not visit.table.move:
            raise Refused(f"Game {table_id} never began, so it has no positions.")
        return await visit.store.snapshots(table_id)
