"""The outbox's queues. Order holds for each destination, and none holds up another."""

import discord

from bot.leagues.messages.league_pages import LeaguePages
from bot.leagues.service import LeagueService
from bot.leagues.store import LeagueJobStore
from bot.outbox.games import GameSender
from bot.outbox.notices import NoticeSender
from bot.play.keyed_worker import KeyedWorker
from bot.store.records import MessageDestination


class OutboxSender:
    def __init__(
        self,
        client: discord.Client,
        league_service: LeagueService,
        league_pages: LeaguePages,
        *,
        only_latest_map: bool = False,
    ) -> None:
        self._table_service = league_service.table_service
        self._games = GameSender(client, league_service, only_latest_map=only_latest_map)
        self._notices = NoticeSender(client, league_service, league_pages)
        # A game's messages are queued by their destination, and notices by the id of their channel.
        queues: KeyedWorker[MessageDestination | int] = KeyedWorker(
            "Delivery of the outbox", self._deliver_next
        )
        self.deliver, self.stop = queues.call, queues.stop

    async def sweep(self) -> None:
        """Picks up the messages that a restart or a failure left behind."""
        async with self._table_service.database.transaction() as store:
            due = await store.due_destinations(now := self._table_service.clock())
            if due:
                # On a full disk this fails, before anything is sent that could not be ticked off.
                await store.save_setting("swept_at", repr(now))
        for destination in due:
            self.deliver(destination)

    async def deliver_notices(self) -> None:
        async with self._table_service.database.transaction() as store:
            due = await LeagueJobStore(store).channels_due(self._table_service.clock())
        for channel_id in due:
            self.deliver(channel_id)

    async def _deliver_next(self, queue: MessageDestination | int) -> bool:
        """True if the queue is to be looked at again."""
        if isinstance(queue, int):
            return await self._notices.deliver_next(queue)
        return await self._games.deliver_next(queue)
