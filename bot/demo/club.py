"""The demo's server: two players, the places that each can look at, and what is new to them there."""

from typing import Any, NamedTuple

from simcord import ChannelHandle, Env, MemberActor, UserHandle

import rules
from bot.store import Database

_PLAYERS = ("Éowyn", "Gothmog")


class Room(NamedTuple):
    """A channel as one player sees it."""

    viewer: MemberActor | UserHandle
    channel: ChannelHandle

    @property
    def id(self) -> str:
        return f"{self.viewer.id}-{self.channel.id}"


class Club:
    def __init__(self, env: Env, database: Database) -> None:
        self._env, self._database = env, database
        guild = env.create_guild("The Prancing Pony")
        self._lobby = guild.create_text_channel("lobby")
        self._users = [env.create_user(name) for name in _PLAYERS]
        self._members = {user.id: guild.add_member(user) for user in self._users}
        self._read_to: dict[str, int] = {}
        self.room = Room(self._members[self._users[0].id], self._lobby)

    async def start_game(self) -> None:
        """As two people would, and then go to the thread as whoever is first to play."""
        host, guest = self._members.values()
        await host.slash(self._lobby, "game new", opponent=guest, side="free")
        await guest.click(self._lobby.history()[-1], label="Accept")
        async with self._database.transaction() as store:
            [table] = await store.tables_of(host.id)
        for member in self._members.values():
            self._mark_read(Room(member, self._lobby))
        self.room = Room(self._members[table.awaited[0].user_id or host.id], self._lobby.threads[0])

    def rooms(self) -> dict[str, Room]:
        return {room.id: room for user in self._users for room in self._rooms_of(user)}

    async def sidebar(self) -> dict[str, Any]:
        """All that the page shows beside the channel. Asking for it counts as reading the open room."""
        self._mark_read(self.room)
        return {"room": self.room.id, "players": [await self._player(user) for user in self._users]}

    def _rooms_of(self, user: UserHandle) -> list[Room]:
        member = self._members[user.id]
        threads = [Room(member, thread) for thread in reversed(self._lobby.threads)]
        return [*threads, Room(user, user.dm_channel), Room(member, self._lobby)]

    async def _player(self, user: UserHandle) -> dict[str, Any]:
        async with self._database.transaction() as store:
            tables = await store.tables_of(user.id, finished=1)
        # In a DM or the lobby, the newest game stands for them all.
        table = next((table for table in tables if table.thread_id == self.room.channel.id), None)
        table = table or next((table for table in tables if table.thread_id), None)
        player = table.player(user.id) if table else None
        return {
            "name": user.name,
            "side": rules.load(table.game).seat_names[player.seat]
            if table and player and player.seat
            else "",
            "has_to": player.waiting_for if player else None,
            "game_room": f"{user.id}-{table.thread_id if table else self._lobby.id}",
            "rooms": [self._link(room) for room in self._rooms_of(user)],
        }

    def _link(self, room: Room) -> dict[str, Any]:
        is_dm = isinstance(room.viewer, UserHandle)
        messages = self._env.backend.messages.get(room.channel.id, {}).values()
        unread = [message for message in messages if message.id > self._read_to.get(room.id, 0)]
        return {
            "id": room.id,
            "kind": "dm" if is_dm else "thread" if room.channel.is_thread else "channel",
            "name": "Direct messages" if is_dm else room.channel.name,
            "unread": sum(is_dm or room.viewer.id in message.ping_user_ids for message in unread),
        }

    def _mark_read(self, room: Room) -> None:
        self._read_to[room.id] = max(self._env.backend.messages.get(room.channel.id, {}), default=0)
