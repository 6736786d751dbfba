"""Looking at a table, which changes nothing in its game."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.play import coaches
from bot.play.moves import PlayerContext, context_of
from bot.play.service import TableService
from bot.store.records import LogNote, Player, StoredMove, Table
from rules import Event, Game, Refused

UNSEALED = "unsealed"
"""The kind of event that only marks a reveal, and is not worth reading."""


class TableView(NamedTuple):
    table: Table
    game: Game[Any, Any]
    view: Any
    events: Sequence[Event]
    """The public events of the last move."""


async def look(
    table_service: TableService,
    table_id: int,
    user_id: int | None,
    *,
    move: int | None = None,
) -> TableView:
    """As this person's seat sees it, or as a spectator: now, or after an earlier move."""
    async with table_service.reading(table_id) as txn:
        table = txn.table
        player = table.player(user_id)
        if move and table.move and move > table.move:
            raise Refused(f"Game {table.id} has only reached move {table.move}.")
        number = move or table.move
        view = txn.game.view(await txn.state(number), player.seat if player else None)
        events = await txn.store.events(table.id, number, number)
    return TableView(table, txn.game, view, [event for event in events if event.is_for(None)])


async def own_or_coached_view(
    table_service: TableService, table_id: int, user_id: int
) -> tuple[TableView, Player | None]:
    """For My hand, where alone a coach sees more than a spectator. Also the player coached, if any."""
    async with table_service.reading(table_id) as txn:
        table, coached = txn.table, await coaches.coached_by(txn, user_id)
        view = txn.game.view(await txn.state(), (coached or txn.player(user_id)).seat)
        events = await txn.store.events(table.id, table.move, table.move)
    return TableView(table, txn.game, view, [event for event in events if event.is_for(None)]), coached


class TableHistory(NamedTuple):
    table: Table
    seat: str | None
    moves: Sequence[StoredMove]
    notes: Sequence[LogNote]

    def told(self) -> list[tuple[int, list[Event]]]:
        """Each move's number, with what the seat was told of it and what was done to the game after it."""
        told = {
            move.number: [
                event for event in move.events if event.is_for(self.seat) and event.kind != UNSEALED
            ]
            for move in self.moves
        }
        for note in self.notes:
            told.setdefault(note.move, []).append(Event("note", note.text, "Outside the rules"))
        return sorted((number, events) for number, events in told.items() if events)


async def history(table_service: TableService, table_id: int, user_id: int) -> TableHistory:
    async with table_service.reading(table_id, at_length=True) as txn:
        player = txn.table.player(user_id)
        moves, notes = await txn.store.moves(table_id), await txn.store.notes(table_id)
    return TableHistory(txn.table, player.seat if player else None, moves, notes)


async def player_context(table_service: TableService, table_id: int, user_id: int) -> PlayerContext:
    async with table_service.reading(table_id) as txn:
        return await context_of(txn, txn.player(user_id))
