"""How much disk a long game takes, while it is played and once it has been compacted.

python -m bot.bench.disk
"""

import asyncio
import json
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import time

import rules
from bot import workers
from bot.hosting import backups
from bot.play import commit, computer, endings
from bot.play.drafts.preview import DraftPreview
from bot.play.service import TableService, TableTransaction
from bot.store import Database, compaction
from bot.store.records import Player, Table, TableStatus

LONG_GAME = 636


async def play_game(database: Database, game_id: str, most_moves: int, **options: int) -> int:
    """Seeded random moves, saved as a person's are, with every post taken as sent. Returns the table's id."""
    game, rng = rules.load(game_id), Random(1)
    seats = game.seats(game.start(options, rules.Seeded(b"seats")).state)
    players = [
        Player(place=place, user_id=10 + place, name=f"Player {10 + place}", seat=seat, acceptance=str(place))
        for place, seat in enumerate(seats)
    ]
    table = Table(
        game=game_id, seats=seats, options=options, guild_id=2, channel_id=3, thread_id=4, players=players
    )
    async with database.transaction() as store:
        txn = TableTransaction(store, table, time())
        await commit.open_table(txn)
        await store._rows("UPDATE epochs SET secret = zeroblob(32) WHERE table_id = ?", table.id)
        await commit.begin(txn)
        while table.awaited and table.move < most_moves:
            mover = table.awaited[0]
            start = DraftPreview.of(game, await txn.state(), mover.seat or "")
            await commit.play(txn, mover, computer.think(start, rng, at_random=True).answers)
            await store._rows("DELETE FROM outbox")
        await store.save_table(table)
    return table.id


async def finish(database: Database, table_id: int) -> int:
    """Resign the game if it is still going, and return its number of moves."""
    async with TableService(database, time).transaction(table_id) as txn:
        while txn.table.status is TableStatus.LIVE:
            await endings.give_up(txn, txn.table.awaited[0], "A player resigned.", endings.RESIGNATION)
        await txn.store._rows("DELETE FROM outbox")
    return txn.table.move


async def compact(database: Database) -> None:
    while await compaction.compact_next(database, workers.BRIEF.run):
        pass


async def measure(moves: int = LONG_GAME) -> dict[str, float]:
    """The growth of the file, and of a scheduled backup, over those of an empty database."""
    with TemporaryDirectory(prefix="redarrow-bench-") as folder:
        path, backup = Path(folder, "games.db"), Path(folder, "backup.db.gz")
        database = Database(path)

        async def sizes() -> tuple[int, int]:
            await database.close()
            backup.unlink(missing_ok=True)
            backups.write(path, backup)
            found = path.stat().st_size, backup.stat().st_size
            await database.open()
            return found

        await database.open()
        try:
            empty = await sizes()
            table_id = await play_game(database, "wotr", moves)
            live = await sizes()
            moves = await finish(database, table_id)
            await compact(database)
            finished = await sizes()
        finally:
            await database.close()
    figures: dict[str, float] = {"long_game_moves": moves}
    for stage, found in (("live", live), ("finished", finished)):
        for kind, size, base in zip(("", "backup_"), found, empty, strict=True):
            figures[f"{stage}_{kind}kb_per_move"] = round((size - base) / moves / 1000, 2)
    return figures


if __name__ == "__main__":
    print(json.dumps(asyncio.run(measure()), indent=2))
