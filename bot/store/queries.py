"""Reading and writing records, inside a transaction."""

import asyncio
import sqlite3
import zlib
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, TypeVar

import aiosqlite
import msgspec

from bot.store.damage import UNREADABLE, BlankedData, DamagedGame
from bot.store.move_log import MoveLog, unthreaded
from bot.store.records import (
    OPEN,
    DiceEpoch,
    LogNote,
    MessageDestination,
    MessageKind,
    OutboxMessage,
    Player,
    ReminderSettings,
    StoredDraw,
    StoredMove,
    Table,
)
from rules import Refused

R = TypeVar("R", bound=msgspec.Struct)

_JSON_COLUMNS = frozenset(
    (
        "acceptances",
        "among",
        "answers",
        "auction",
        "clock",
        "details",
        "draft",
        "drawn",
        "events",
        "match",
        "open_post",
        "options",
        "orders",
        "pings",
        "seats",
        "settings",
        "team_threads",
        "teams",
        "terms",
        "undo",
    )
)
_IS_OPEN = f"status IN ({', '.join(repr(status.value) for status in OPEN)})"


def _columns(record: msgspec.Struct, *, without: Sequence[str] = ()) -> dict[str, Any]:
    return {
        name: msgspec.json.encode(value).decode() if name in _JSON_COLUMNS and value is not None else value
        for name, value in msgspec.structs.asdict(record).items()
        if name not in without
    }


def _record(kind: type[R], row: sqlite3.Row) -> R:
    values = {
        name: msgspec.json.decode(value) if name in _JSON_COLUMNS and value is not None else value
        for name, value in dict(row).items()
    }
    return msgspec.convert(values, kind, strict=False)


class Transaction(MoveLog):
    def __init__(self, connection: aiosqlite.Connection) -> None:
        super().__init__(connection)
        self._blanked: dict[int, set[str]] = {}
        """By table: the damaged parts that saving it will overwrite."""

    async def _insert(self, table: str, columns: dict[str, Any], verb: str = "INSERT") -> int:
        sql = f"{verb} INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        return unthreaded(self._connection).execute(sql, tuple(columns.values())).lastrowid or 0

    async def _update(self, table: str, id: int, columns: dict[str, Any]) -> None:
        assignments = ", ".join(f"{name} = ?" for name in columns)
        self._few_rows(f"UPDATE {table} SET {assignments} WHERE id = ?", *columns.values(), id)

    def _record_with_defaults(self, kind: type[R], row: sqlite3.Row, table_id: int) -> R:
        """A damaged JSON column is read as its default, so that a bad draft, say, does not stop the game."""
        with suppress(*UNREADABLE):
            return _record(kind, row)
        values = dict(row)
        try:
            for field in msgspec.structs.fields(kind):
                if field.name in _JSON_COLUMNS and values.get(field.name) is not None:
                    try:
                        values[field.name] = msgspec.json.decode(values[field.name], type=field.type)
                    except UNREADABLE:
                        del values[field.name]
                        part = f"{'a player’s' if kind is Player else 'its'} {field.name}"
                        self.unreadable_parts.add(BlankedData(table_id, part))
                        if kind in (Table, Player):
                            self._blanked.setdefault(table_id, set()).add(part)
            return msgspec.convert(values, kind, strict=False)
        except UNREADABLE as error:
            raise DamagedGame(table_id, f"its {kind.__name__.lower()} record") from error

    # Tables

    async def add_table(self, table: Table) -> None:
        table.id = await self._insert("tables", _columns(table, without=("id", "players")))
        await self._save_players(table)

    async def save_table(self, table: Table) -> None:
        await self._update("tables", table.id, _columns(table, without=("id", "players")))
        await self._save_players(table)
        if blanked := self._blanked.pop(table.id, None):
            await self._announce_blanks(table, sorted(blanked))

    async def _announce_blanks(self, table: Table, parts: Sequence[str]) -> None:
        """Nobody is to go on relying on an order or a clock that is gone."""
        text = f"Part of this game was damaged, and has been cleared: {', '.join(parts)}."
        pings = tuple(player.user_id for player in table.players if player.user_id and player.is_present)
        move = table.move
        await self.add_outbox_message(
            OutboxMessage(
                table_id=table.id, kind=MessageKind.NOTE, first_move=move, move=move, text=text, pings=pings
            )
        )

    async def _save_players(self, table: Table) -> None:
        for player in table.players:
            await self._insert("players", {"table_id": table.id, **_columns(player)}, "REPLACE")

    async def table(self, id: int) -> Table | None:
        """Raises Refused for a game that is damaged, or that a restore has lost."""
        for table in self._with_players(self._few_rows("SELECT * FROM tables WHERE id = ?", id)):
            return table
        if await self._rows("SELECT 1 FROM tables WHERE id = ?", id):
            advice = f"The host can end it with “redarrow mend {id} --end”."
            raise DamagedGame(id, "the record of its terms and players", advice)
        # No table is ever deleted, so only a restore leaves a gap in the numbers.
        sql = "SELECT 1 FROM sqlite_sequence WHERE name = 'tables' AND ? BETWEEN 1 AND seq"
        if await self._rows(sql, id):
            raise Refused(
                f"The host restored a backup, and game {id} is not in it. Games that began after that "
                "backup are lost, and their numbers are not used again. /game list shows the games you have."
            )
        return None

    async def tables_of(self, user_id: int, *, finished: int = 0) -> list[Table]:
        """All of a person's open tables, then so many of the others. Newest first."""
        theirs = "id IN (SELECT table_id FROM players WHERE user_id = ?)"
        tables = await self._tables(f"{theirs} AND {_IS_OPEN}", user_id)
        if finished:
            tables += await self._tables(f"{theirs} AND NOT {_IS_OPEN} AND move > 0", user_id, most=finished)
        return tables

    async def tables_in(self, thread_id: int) -> list[Table]:
        """The open tables that are posted there or, with none, the last one that was."""
        tables = await self._tables(f"thread_id = ? AND {_IS_OPEN}", thread_id)
        return tables or await self._tables("thread_id = ? AND move > 0", thread_id, most=1)

    async def live_tables(self, guild_id: int, season_id: int = 0) -> list[Table]:
        """A server's, or only those of one of its seasons. Newest first."""
        in_season = "id IN (SELECT table_id FROM season_games WHERE season_id = ?)"
        condition = f"guild_id = ? AND status = 'live' AND (? = 0 OR {in_season})"
        return await self._tables(condition, guild_id, season_id, season_id)

    async def tables_followed_by(self, user_id: int) -> list[Table]:
        return await self._tables("id IN (SELECT table_id FROM follows WHERE user_id = ?)", user_id)

    async def _tables(self, condition: str, *values: Any, most: int = -1) -> list[Table]:
        rows = await self._rows(
            f"SELECT * FROM tables WHERE {condition} ORDER BY id DESC LIMIT ?", *values, most
        )
        tables = []
        for row in rows:
            tables += self._with_players([row])
            await asyncio.sleep(0)  # Someone may have hundreds of games.
        return tables

    def _with_players(self, rows: Sequence[sqlite3.Row]) -> list[Table]:
        tables = []
        for row in rows:
            with suppress(DamagedGame):  # It would hide its players' other games.
                table = self._record_with_defaults(Table, row, row["id"])
                sql = "SELECT * FROM players WHERE table_id = ? ORDER BY place"
                table.players = [
                    self._record_with_defaults(Player, each, table.id)
                    for each in self._few_rows(sql, table.id)
                ]
                tables.append(table)
        return tables

    # Time

    async def due_tables(self, now: float) -> list[int]:
        return [row[0] for row in await self._rows("SELECT id FROM tables WHERE due_at <= ?", now)]

    async def computers_to_play(self) -> list[int]:
        sql = "SELECT DISTINCT table_id FROM players WHERE computer AND waiting_for IS NOT NULL"
        return [row[0] for row in await self._rows(sql)]

    async def reminder_settings(self, user_id: int) -> ReminderSettings:
        rows = self._few_rows("SELECT * FROM reminder_settings WHERE user_id = ?", user_id)
        return _record(ReminderSettings, rows[0]) if rows else ReminderSettings(user_id=user_id)

    async def save_reminder_settings(self, reminder_settings: ReminderSettings) -> None:
        await self._insert("reminder_settings", _columns(reminder_settings), "REPLACE")

    # Moves and results

    async def add_move(self, move: StoredMove) -> None:
        await self._insert("moves", _columns(move) | {"snapshot": zlib.compress(move.snapshot)})

    async def add_note(self, note: LogNote) -> None:
        await self._insert("notes", _columns(note))

    async def notes(self, table_id: int) -> list[LogNote]:
        rows = await self._rows("SELECT * FROM notes WHERE table_id = ? ORDER BY rowid", table_id)
        return [_record(LogNote, row) for row in rows]

    async def add_result(self, table_id: int, winners: Sequence[str], how: str, at: float) -> None:
        encoded = msgspec.json.encode(winners).decode()
        await self._insert("results", {"table_id": table_id, "winners": encoded, "how": how, "ended_at": at})

    # Chance

    async def add_epoch(self, epoch: DiceEpoch) -> None:
        await self._insert("epochs", _columns(epoch))

    async def epochs(self, table_id: int) -> list[DiceEpoch]:
        rows = self._few_rows("SELECT * FROM epochs WHERE table_id = ? ORDER BY number", table_id)
        return [self._record_with_defaults(DiceEpoch, row, table_id) for row in rows]

    async def add_draws(self, epoch: DiceEpoch, draws: Sequence[StoredDraw]) -> None:
        self._few_rows(
            "UPDATE epochs SET acceptances = ?, counter = max(counter, ?) WHERE table_id = ? AND number = ?",
            *(_columns(epoch)["acceptances"], epoch.counter, epoch.table_id, epoch.number),
        )
        for draw in draws:
            await self._insert("draws", _columns(draw))

    # The outbox

    async def add_outbox_message(self, row: OutboxMessage) -> None:
        row.id = await self._insert("outbox", _columns(row, without=("id",)))

    async def save_outbox_message(self, row: OutboxMessage) -> None:
        await self._update("outbox", row.id, _columns(row, without=("id",)))

    async def remove_outbox_message(self, row: OutboxMessage) -> None:
        self._few_rows("DELETE FROM outbox WHERE id = ?", row.id)

    async def next_outbox_message(self, destination: MessageDestination) -> OutboxMessage | None:
        sql = "SELECT * FROM outbox WHERE table_id = ? AND user_id IS ? ORDER BY id LIMIT 1"
        return next((_record(OutboxMessage, row) for row in self._few_rows(sql, *destination)), None)

    async def outbox_messages(self, destination: MessageDestination) -> list[OutboxMessage]:
        sql = "SELECT * FROM outbox WHERE table_id = ? AND user_id IS ? ORDER BY id"
        return [_record(OutboxMessage, row) for row in self._few_rows(sql, *destination)]

    async def held_outbox_message(self, table_id: int) -> OutboxMessage | None:
        rows = self._few_rows("SELECT * FROM outbox WHERE table_id = ? AND held", table_id)
        return _record(OutboxMessage, rows[0]) if rows else None

    async def is_followed_by(self, row: OutboxMessage, *kinds: MessageKind) -> bool:
        sql = "SELECT kind FROM outbox WHERE table_id = ? AND user_id IS ? AND id > ?"
        return any(row[0] in kinds for row in self._few_rows(sql, *row.destination, row.id))

    async def due_destinations(self, now: float) -> list[MessageDestination]:
        sql = "SELECT table_id, user_id FROM outbox GROUP BY table_id, user_id HAVING max(not_before) <= ?"
        return [MessageDestination(*row) for row in await self._rows(sql, now)]

    async def deliver_soon(self, destination: MessageDestination) -> None:
        """End the wait that follows a failed delivery, or that is for the computer."""
        waiting = "table_id = ? AND user_id IS ? AND (not_before OR held)"
        self._few_rows(f"UPDATE outbox SET not_before = 0, held = 0 WHERE {waiting}", *destination)

    async def deliver_soon_in_guild(self, guild_id: int) -> None:
        of_guild = "(SELECT guild_id FROM tables WHERE id = table_id) = ?"
        await self._rows(f"UPDATE outbox SET not_before = 0 WHERE not_before AND {of_guild}", guild_id)

    # DM channels and the bot's own settings

    async def dm_channel(self, user_id: int) -> int | None:
        rows = self._few_rows("SELECT channel_id FROM dm_channels WHERE user_id = ?", user_id)
        return int(rows[0][0]) if rows else None

    async def save_dm_channel(self, user_id: int, channel_id: int) -> None:
        await self._insert("dm_channels", {"user_id": user_id, "channel_id": channel_id}, "REPLACE")

    async def forget_dm_channel(self, user_id: int) -> None:
        await self._rows("DELETE FROM dm_channels WHERE user_id = ?", user_id)

    async def setting(self, name: str) -> str | None:
        rows = await self._rows("SELECT value FROM settings WHERE name = ?", name)
        return str(rows[0][0]) if rows else None

    async def save_setting(self, name: str, value: str) -> None:
        await self._insert("settings", {"name": name, "value": value}, "REPLACE")
