"""Loads and saves tables, each a game with its players. Every change is made in a `TableTransaction`."""

from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import msgspec

import rules
from bot.play.drafts.panel_shortcuts import PanelShortcuts
from bot.store import Database, Transaction
from bot.store.damage import DamagedGame
from bot.store.records import (
    SIDE_QUEUE,
    LogNote,
    MessageDestination,
    MessageKind,
    OutboxMessage,
    Player,
    Table,
    TableStatus,
)
from rules import Game, Refused
from rules.kernel.errors import UnreadableSave

DAMAGE_ADVICE = (
    "The host can mend it with “redarrow mend”, or a moderator with /mod rewind and /mod resume. "
    "/game cancel and /game resign still work."
)


def player_of(table: Table, user_id: int) -> Player:
    player = table.player(user_id)
    if player is None:
        raise Refused(f"You are not playing in game {table.id}. You can watch, and look things up.")
    return player


@lru_cache(maxsize=32)
def _loaded(game: Game[Any, Any], snapshot: bytes) -> Any:
    """A state never changes and keeps its prompts, so the presses of one move can share it."""
    return game.loads(snapshot)


@dataclass
class TableTransaction:
    store: Transaction
    table: Table
    now: float
    addressed: set[MessageDestination] = field(default_factory=set)
    for_computer: set[int] = field(default_factory=set)
    """The tables at which the computer is to play, once the transaction is saved."""
    has_result: bool = False
    panel_shortcuts: Mapping[str, PanelShortcuts] = field(default_factory=dict)

    @property
    def game(self) -> Game[Any, Any]:
        return rules.load(self.table.game)

    async def state(self, move: int | None = None) -> Any:
        if not self.table.move:
            raise Refused(f"Game {self.table.id} has not begun, so there is no position.")
        table, number = self.table, move or self.table.move
        try:
            return _loaded(self.game, await self.store.snapshot(table.id, number))
        except (DamagedGame, UnreadableSave) as error:
            is_stuck = number == table.move and table.status is TableStatus.LIVE
            advice = DAMAGE_ADVICE if is_stuck else "/log shows what was played."
            raise DamagedGame(table.id, f"the position after move {number}", advice) from error

    def player(self, user_id: int) -> Player:
        return player_of(self.table, user_id)

    async def enqueue(
        self,
        kind: MessageKind,
        *,
        to: Player | None = None,
        about: Player | None = None,
        pings: Iterable[Player] = (),
        text: str = "",
    ) -> OutboxMessage:
        """Put a row in the outbox: for the thread, or for one player's DMs."""
        subject = to or about
        row = OutboxMessage(
            table_id=self.table.id,
            user_id=to.user_id if to else None,
            kind=kind,
            first_move=self.table.move,
            move=self.table.move,
            text=text,
            about=about.user_id if about else None,
            prompt_number=subject.prompt_number if subject else None,
            pings=tuple(player.user_id for player in pings if player.user_id and player.is_present),
        )
        if to is None or to.is_present:
            await self.store.add_outbox_message(row)
            await self.deliver_soon(row.destination)
        return row

    async def enqueue_aside(self, kind: MessageKind, text: str, *, about: Player | None = None) -> None:
        """Put a row in the queue that is neither the thread's nor any player's."""
        table = self.table
        row = OutboxMessage(
            table_id=table.id,
            user_id=SIDE_QUEUE,
            kind=kind,
            first_move=table.move,
            move=table.move,
            text=text,
            about=about.user_id if about else None,
        )
        await self.store.add_outbox_message(row)
        await self.deliver_soon(row.destination)

    async def note(self, text: str, *, pings: Iterable[Player] = ()) -> None:
        """Announce plain text in the thread, and keep it in the game's log."""
        table = self.table
        await self.store.add_note(LogNote(table_id=table.id, move=table.move, text=text, made_at=self.now))
        await self.enqueue(MessageKind.NOTE, pings=pings, text=text)

    def for_table(self, table: Table) -> "TableTransaction":
        """The same transaction, for another table. The caller must save that table."""
        return TableTransaction(self.store, table, self.now, self.addressed, self.for_computer)

    def call_computer(self) -> None:
        if self.table.computer_to_play:
            self.for_computer.add(self.table.id)

    async def deliver_soon(self, destination: MessageDestination) -> None:
        """Have whatever waits for this destination tried once the transaction is saved."""
        await self.store.deliver_soon(destination)
        self.addressed.add(destination)


class TableService:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self.database = database
        self.clock = clock
        self.on_outbox: Callable[[MessageDestination], None] = lambda _: None
        """Called after a commit, for each destination that has something new."""
        self.on_computer: Callable[[int], None] = lambda _: None
        """Called after a commit, with each table that waits for the computer."""
        self.on_result: Callable[[], None] = lambda: None
        """Called after a commit that ended or reopened a game."""
        self.on_damage: Callable[[int], None] = lambda _: None
        """Called with a table at which a transaction has failed, because a position could not be read."""
        self.catch_up: Callable[[], Awaitable[None]] | None = None
        """Gives back any time for which the bot was asleep or cut off."""
        self.panel_shortcuts: Mapping[str, PanelShortcuts] = {}
        """By the game's id."""
        self._held_back = Counter[MessageDestination]()

    @contextmanager
    def holding_back(self, destination: MessageDestination) -> Iterator[None]:
        """Its outbox rows wait meanwhile. This is kept only in memory, so a crash releases them."""
        self._held_back[destination] += 1
        try:
            yield
        finally:
            self._held_back -= Counter([destination])
            self.on_outbox(destination)

    def is_held_back(self, destination: MessageDestination) -> bool:
        return destination in self._held_back

    @asynccontextmanager
    async def store_transaction(self) -> AsyncIterator[Transaction]:
        """For any change that depends on the time: downtime is credited to the clocks first."""
        if self.catch_up:
            await self.catch_up()
        async with self.database.transaction() as store:
            yield store

    @asynccontextmanager
    async def transaction(self, table_id: int) -> AsyncIterator[TableTransaction]:
        """Changes to the transaction's table are saved on leaving. An exception undoes everything."""
        async with self.store_transaction() as store:
            txn = await self._load(store, table_id)
            table = txn.table
            before = msgspec.json.encode(table)
            with self._noticing_damage():
                yield txn
            if msgspec.json.encode(table) != before:
                await store.save_table(table)
        self.announce(txn)

    @asynccontextmanager
    async def reading(self, table_id: int, *, at_length: bool = False) -> AsyncIterator[TableTransaction]:
        """A transaction that saves nothing, and waits for no move: see `Database.reading`."""
        async with self.database.reading(at_length=at_length) as store:
            txn = await self._load(store, table_id)
            with self._noticing_damage():
                yield txn

    @contextmanager
    def _noticing_damage(self) -> Iterator[None]:
        try:
            yield
        except DamagedGame as damage:
            self.on_damage(damage.table_id)
            raise

    async def _load(self, store: Transaction, table_id: int) -> TableTransaction:
        table = await store.table(table_id)
        if table is None:
            raise Refused(f"There is no game {table_id}.")
        return TableTransaction(store, table, self.clock(), panel_shortcuts=self.panel_shortcuts)

    def announce(self, txn: TableTransaction) -> None:
        for destination in txn.addressed:
            self.on_outbox(destination)
        for table_id in txn.for_computer:
            self.on_computer(table_id)
        if txn.has_result:
            self.on_result()

    async def tables_of(self, user_id: int, *, finished: int = 0) -> list[Table]:
        """A person's open tables, those that wait for them first, then up to `finished` ended ones."""
        async with self.database.reading() as store:
            tables = await store.tables_of(user_id, finished=finished)
        return sorted(tables, key=lambda table: not table.waits_for(user_id))
