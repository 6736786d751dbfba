"""Background care of stored games: finished ones are compacted, and damaged ones are paused."""

from bot import workers
from bot.play import mending
from bot.play.hall import Hall
from bot.play.rounds import Rounds
from bot.store import compaction


class Housekeeping:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._compacting: Rounds[None] = Rounds("Compacting finished games", self._compact)
        self._pausing = Rounds("Pausing a damaged game", self._pause)
        hall.on_damage = self._pausing.call

    async def sweep(self) -> None:
        self._compacting.call(None)

    async def stop(self) -> None:
        await self._compacting.stop()
        await self._pausing.stop()

    async def _compact(self, _: None) -> bool:
        return await compaction.compact_next(self._hall.database, workers.BRIEF.run)

    async def _pause(self, table_id: int) -> None:
        async with self._hall.visit(table_id) as visit:
            await mending.pause_if_stuck(visit)
