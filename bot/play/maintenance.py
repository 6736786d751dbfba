"""Background care of stored games: finished ones are compacted, and damaged ones are paused."""

from bot import workers
from bot.play import repair
from bot.play.keyed_worker import KeyedWorker
from bot.play.service import TableService
from bot.store import compaction


class BackgroundMaintenance:
    def __init__(self, table_service: TableService) -> None:
        self._table_service = table_service
        self._compacting: KeyedWorker[None] = KeyedWorker("Compacting finished games", self._compact)
        self._pausing = KeyedWorker("Pausing a damaged game", self._pause)
        table_service.on_damage = self._pausing.call

    async def sweep(self) -> None:
        self._compacting.call(None)

    async def stop(self) -> None:
        await self._compacting.stop()
        await self._pausing.stop()

    async def _compact(self, _: None) -> bool:
        return await compaction.compact_next(self._table_service.database, workers.BRIEF.run)

    async def _pause(self, table_id: int) -> None:
        async with self._table_service.transaction(table_id) as txn:
            await repair.pause_if_stuck(txn)
