"""Whether any game is damaged, and whether this release can carry on every live one."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from random import Random
from time import time
from typing import NamedTuple

from bot import render
from bot.hosting import backups
from bot.play.repair import damaged_parts
from bot.play.service import TableService
from bot.store import Database, database_file
from bot.store.damage import DamagedGame
from bot.store.maintenance import table_ids
from bot.store.records import TableStatus
from rules import Seeded


class CheckReport(NamedTuple):
    games: int
    """How many are live."""
    faults: dict[int, str]
    """By game number."""
    stuck: int
    """How many live games cannot go on."""


async def check_games(
    path: Path, answers: int, progress: Callable[[Sequence[int]], Iterable[int]] = iter
) -> CheckReport:
    """Upgrade a copy, read all of every game, and in each live one give so many random answers."""
    if not backups.is_compressed(path):
        database_file.examine(path)
    with backups.temporary_folder(path.parent) as folder:
        database = Database(backups.working_copy(path, folder))
        faults = {}
        stuck = 0
        await database.open()
        try:
            table_service = TableService(database, time)
            async with database.reading() as store:
                every = await table_ids(store)
                live = set(await table_ids(store, TableStatus.LIVE))
            for table_id in progress(every):
                try:
                    async with table_service.reading(table_id) as txn:
                        if parts := await damaged_parts(txn):
                            faults[table_id] = f"it is damaged. Cannot read {'; '.join(parts)}."
                    if table_id in live:
                        await _play_on(table_service, table_id, answers)
                except Exception as error:
                    stuck += table_id in live
                    faults.setdefault(table_id, describe(error))
        finally:
            await database.close()
    return CheckReport(len(live), faults, stuck)


def describe(error: Exception) -> str:
    if isinstance(error, DamagedGame):
        return f"it is damaged. Cannot read {error.part}."
    return f"{type(error).__name__}: {error}"


async def _play_on(table_service: TableService, table_id: int, answers: int) -> None:
    async with table_service.transaction(table_id) as txn:
        game = txn.game
        state = await txn.state()
        events = await txn.store.events(table_id, txn.table.move, txn.table.move)
    for seat in (None, *game.seats(state)):
        view = game.view(state, seat)
        game.headline(view)
        game.look_up(view)
    render.draw(game.id, game.view(state, None), events)
    # Not the game's own key: a check must tell the host nothing of the dice to come.
    rng, chance = Random(table_id), Seeded(b"check")
    for _ in range(answers):
        if waiting := game.waiting(state):
            seat = rng.choice(waiting)
            state = game.apply(state, seat, game.prompts(state)[seat].sample(rng), chance).state
    game.loads(game.dumps(state))
