"""The demo's server: two players, the places that each can look at, and what is new to them there."""

import asyncio
from typing import Any, NamedTuple

from simcord import ChannelHandle, Env, MemberActor, UserHandle

import rules
from bot.app import RedArrow
from bot.games import GAMES
from bot.store.records import DAY, Table

_PLAYERS = ("Éowyn", "Gothmog")
_HOST_SIDE = "free"


class DemoChannel(NamedTuple):
    """A channel as one player sees it."""

    viewer: MemberActor | UserHandle
    channel: ChannelHandle

    @property
    def id(self) -> str:
        return f"{self.viewer.id}-{self.channel.id}"


class DemoServer:
    def __init__(self, env: Env, bot: RedArrow) -> None:
        self._env, self._bot, self._database = env, bot, bot.database
        self._computer = UserHandle(env, env.backend.edit_bot_profile("Red Arrow"))
        self._users = [env.create_user(name) for name in _PLAYERS]
        # The owner may run leagues, and act as a moderator.
        guild = env.create_guild("The Prancing Pony", owner=self._users[0])
        self._lobby = guild.create_text_channel("lobby")
        self._members = {user.id: guild.add_member(user) for user in self._users}
        self._read_to: dict[str, int] = {}
        self.room = DemoChannel(self._members[self._users[0].id], self._lobby)
        self._game = self._lobby

    def enter(self, room: DemoChannel) -> None:
        self.room = room
        if room.channel.is_thread:
            self._game = room.channel

    async def start_game(self, game: str, *, against_computer: bool) -> DemoChannel:
        """As people would. The room is the game's thread as whoever is first to play, or else the lobby."""
        host, guest = self._members.values()
        threads = len(self._lobby.threads)
        opponent = self._computer if against_computer else guest
        side = {"side": _HOST_SIDE} if _HOST_SIDE in rules.load(game).seat_names else {}
        await host.slash(self._lobby, "game new", game=game, opponent=opponent, **side)
        if not against_computer and (invitation := self._lobby.history(viewer=guest)[-1]).components:
            await guest.click(invitation, label="Accept")
        if len(self._lobby.threads) == threads:
            return DemoChannel(host, self._lobby)
        thread = self._lobby.threads[-1]
        async with self._database.transaction() as store:
            [table] = await store.tables_in(thread.id)
        for member in (host, guest):
            self._mark_read(DemoChannel(member, self._lobby))
        awaited = [player.user_id for player in table.awaited]
        return DemoChannel(guest if guest.id in awaited and host.id not in awaited else host, thread)

    async def skip_a_day(self) -> None:
        """The bot's timers ring once at the end, since SimCord would take minutes over all their rounds."""
        timers = self._bot.sweep, self._bot.leagues.sweep
        for timer in timers:
            timer.cancel()
        await self._env.settle()
        await self._env.advance_time(DAY)
        # SimCord waits only for the tasks that it takes to be the bot's.
        with self._env._bot_scope():
            rounds = [asyncio.create_task(timer()) for timer in timers]
        await self._env.settle()
        await asyncio.gather(*rounds)

    def rooms(self) -> dict[str, DemoChannel]:
        return {room.id: room for user in self._users for room in self._rooms_of(user)}

    async def sidebar(self) -> dict[str, Any]:
        """All that the page shows beside the channel. Asking for it counts as reading the open room."""
        self._mark_read(self.room)
        async with self._database.transaction() as store:
            # In a DM or the lobby, the game that was last looked at stands for them all.
            table = next(iter(await store.tables_in(self._game.id)), None)
        return {
            "room": self.room.id,
            "players": [self._player(user, table) for user in self._users],
            "games": {id: rules.load(id).title for id in GAMES},
        }

    def _rooms_of(self, user: UserHandle) -> list[DemoChannel]:
        member = self._members[user.id]
        threads = [DemoChannel(member, thread) for thread in reversed(self._lobby.threads)]
        return [*threads, DemoChannel(user, user.dm_channel), DemoChannel(member, self._lobby)]

    def _player(self, user: UserHandle, table: Table | None) -> dict[str, Any]:
        player = table.player(user.id) if table else None
        card = {
            "name": user.name,
            "game_room": f"{user.id}-{self._game.id}",
            "rooms": [self._link(room) for room in self._rooms_of(user)],
        }
        if not (table and player and player.seat):
            return card | {"side": "Watching", "has_to": None, "is_asked_by_dm": False}
        key = f":{table.id}:{player.seat}:{player.prompt_number}:"
        dms = self._env.backend.messages.get(user.dm_channel.id, {}).values()
        return card | {
            "side": rules.load(table.game).seat_names[player.seat],
            "has_to": None if player.waiting_for is None else player.waiting_for or "play",
            "is_asked_by_dm": any(key in str(message.components) for message in dms),
        }

    def _link(self, room: DemoChannel) -> dict[str, Any]:
        is_dm = isinstance(room.viewer, UserHandle)
        messages = self._env.backend.messages.get(room.channel.id, {}).values()
        unread = [message for message in messages if message.id > self._read_to.get(room.id, 0)]
        return {
            "id": room.id,
            "kind": "dm" if is_dm else "thread" if room.channel.is_thread else "channel",
            "name": "Direct messages" if is_dm else room.channel.name,
            "unread": sum(is_dm or room.viewer.id in message.ping_user_ids for message in unread),
        }

    def _mark_read(self, room: DemoChannel) -> None:
        self._read_to[room.id] = max(self._env.backend.messages.get(room.channel.id, {}), default=0)
