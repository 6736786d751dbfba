"""Before an upgrade: whether this release can carry on every live game."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from random import Random
from time import time
from typing import NamedTuple

from bot import render
from bot.hosting import backups
from bot.play.hall import Hall
from bot.store import Database, files
from bot.store.records import Status
from bot.store.upkeep import table_ids
from rules import Seeded


class Report(NamedTuple):
    games: int
    faults: dict[int, str]
    """By game number."""


async def check(
    path: Path, answers: int, progress: Callable[[Sequence[int]], Iterable[int]] = iter
) -> Report:
    """Upgrade a copy, and in each of its live games give so many random answers."""
    files.examine(path)
    with backups.workshop(path.parent) as folder:
        backups.write(path, Path(folder, "copy.db"))
        database, faults = Database(Path(folder, "copy.db")), {}
        await database.open()
        try:
            async with database.transaction() as store:
                live = await table_ids(store, Status.LIVE)
            for table_id in progress(live):
                try:
                    await _play_on(Hall(database, time), table_id, answers)
                except Exception as error:
                    faults[table_id] = f"{type(error).__name__}: {error}"
        finally:
            await database.close()
    return Report(len(live), faults)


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
