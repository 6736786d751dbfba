"""Whether any game is damaged, and whether this release can carry on every live one."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from random import Random
from time import time
from typing import NamedTuple

from bot import render
from bot.hosting import backups
from bot.play.hall import Hall
from bot.play.mending import damaged_parts
from bot.store import Database, files
from bot.store.damage import DamagedGame
from bot.store.records import Status
from bot.store.upkeep import table_ids
from rules import Seeded


class Report(NamedTuple):
    games: int
    """How many are live."""
    faults: dict[int, str]
    """By game number."""
    stuck: int
    """How many live games cannot go on."""


async def check(
    path: Path, answers: int, progress: Callable[[Sequence[int]], Iterable[int]] = iter
) -> Report:
    """Upgrade a copy, read all of every game, and in each live one give so many random answers."""
    if not backups.is_compressed(path):
        files.examine(path)
    with backups.workshop(path.parent) as folder:
        database, faults, stuck = Database(backups.working_copy(path, folder)), {}, 0
        await database.open()
        try:
            hall = Hall(database, time)
            async with database.reading() as store:
                every, live = await table_ids(store), set(await table_ids(store, Status.LIVE))
            for table_id in progress(every):
                try:
                    async with hall.reading(table_id) as visit:
                        if parts := await damaged_parts(visit):
                            faults[table_id] = f"it is damaged. Cannot read {'; '.join(parts)}."
                    if table_id in live:
                        await _play_on(hall, table_id, answers)
                except Exception as error:
                    stuck += table_id in live
                    faults.setdefault(table_id, describe(error))
        finally:
            await database.close()
    return Report(len(live), faults, stuck)


def describe(error: Exception) -> str:
    if isinstance(error, DamagedGame):
        return f"it is damaged. Cannot read {error.part}."
    return f"{type(error).__name__}: {error}"


async def _play_on(hall: Hall, table_id: int, answers: int) -> None:
    async with hall.visit(table_id) as visit:
        game, state = visit.game, await visit.state()
        events = await visit.store.events(table_id, visit.table.move, visit.table.move)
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
