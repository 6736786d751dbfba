"""The demo's server: five people, the places that each can look at, and what is new to them there."""

from typing import Any, NamedTuple

import discord
from simcord import ChannelHandle, Env, MemberActor, UserHandle

import rules
from bot.app import RedArrow
from bot.commands.new_game import OPPONENTS
from bot.demo import clock
from bot.games import GAMES
from bot.games.entry import GameRequest
from bot.store.records import Table

PLAYERS = ("Éowyn", "Gothmog", "Faramir", "Shagrat")
_REFEREE = "Elrond"
_CLOCK = "fast"
_HOST_SIDE = "free"


class ViewerAndChannel(NamedTuple):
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
        self._users = [env.create_user(name) for name in (*PLAYERS, _REFEREE)]
        # The owner may run leagues, and act as a moderator.
        guild = env.create_guild("The Prancing Pony", owner=self._users[0])
        self._lobby = guild.create_text_channel("lobby")
        self._referees = guild.create_role(
            "Referee", permissions=discord.Permissions(manage_threads=True), mentionable=True
        )
        self._players = [guild.add_member(user) for user in self._users[:-1]]
        self._referee = guild.add_member(self._users[-1], roles=[self._referees])
        self._members = {member.id: member for member in (*self._players, self._referee)}
        self._news, self._news_at = "", 0
        self._read_to: dict[str, int] = {}
        self.room = ViewerAndChannel(self._members[self._users[0].id], self._lobby)
        self._game = self._lobby

    def enter(self, room: ViewerAndChannel) -> None:
        self.room = room
        if room.channel.is_thread and not self._is_private(room.channel):
            self._game = room.channel

    async def name_referee(self) -> None:
        await self._players[0].slash(self._lobby, "league roles", referees=self._referees)

    async def start_game(
        self, game: str, *, people: int, rated: bool = False, lome: bool = False
    ) -> ViewerAndChannel:
        """As people would, or against the computer if there is only one.

        The room is the game's thread as whoever is first to play, or else the lobby.
        """
        host, *guests = players = self._players[:people]
        threads = len(self._lobby.threads)
        options: dict[str, Any] = {"opponent": self._computer}
        options.update(zip(OPPONENTS, guests, strict=False))
        if _HOST_SIDE in GAMES[game].terms(GameRequest(opponents=len(guests))).seats:
            options["side"] = _HOST_SIDE
        if rated:
            options |= {"rated": True, "clock": _CLOCK}
        if lome and game == "wotr":
            options |= {"lome": True, "council": True}
        await host.slash(self._lobby, f"new {game}", **options)
        for guest in guests:
            if (invitation := self._lobby.history(viewer=guest)[-1]).components:
                await guest.click(invitation, label="Accept")
        if len(self._lobby.threads) == threads:
            return ViewerAndChannel(host, self._lobby)
        thread = self._lobby.threads[-1]
        async with self._database.transaction() as store:
            [table] = await store.tables_in(thread.id)
        for member in players:
            self._mark_read(ViewerAndChannel(member, self._lobby))
        awaited = [player.user_id for player in table.awaited]
        return ViewerAndChannel(next((member for member in players if member.id in awaited), host), thread)

    async def skip_a_day(self) -> None:
        self._news = await clock.skip_a_day(self._env, self._bot)
        self._news_at = len(self._env.backend.interactions)

    def rooms(self) -> dict[str, ViewerAndChannel]:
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
            "is_paused": bool(table and table.paused),
            # It stands until someone next presses or types anything.
            "news": self._news if self._news_at == len(self._env.backend.interactions) else "",
        }

    def _rooms_of(self, user: UserHandle) -> list[ViewerAndChannel]:
        member = self._members[user.id]
        threads = [
            ViewerAndChannel(member, thread)
            for thread in reversed(self._lobby.threads)
            if not self._is_private(thread) or user.id in self._env.backend.channels[thread.id].thread_members
        ]
        return [*threads, ViewerAndChannel(user, user.dm_channel), ViewerAndChannel(member, self._lobby)]

    def _is_private(self, thread: ChannelHandle) -> bool:
        return bool(self._env.backend.channels[thread.id].type == discord.ChannelType.private_thread.value)

    def _player(self, user: UserHandle, table: Table | None) -> dict[str, Any]:
        player = table.player(user.id) if table else None
        card = {
            "name": user.name,
            "game_room": f"{user.id}-{self._game.id}",
            "rooms": [self._link(room) for room in self._rooms_of(user)],
        }
        if not (table and player and player.seat):
            side = "Referee" if user.id == self._referee.id else "Watching"
            return card | {"side": side, "has_to": None, "is_asked_by_dm": False}
        key = f":{table.id}:{player.seat}:{player.prompt_number}:"
        dms = self._env.backend.messages.get(user.dm_channel.id, {}).values()
        return card | {
            "side": rules.load(table.game).seat_names[player.seat],
            "has_to": None if player.waiting_for is None else player.waiting_for or "play",
            "is_asked_by_dm": any(key in str(message.components) for message in dms),
        }

    def _link(self, room: ViewerAndChannel) -> dict[str, Any]:
        is_dm = isinstance(room.viewer, UserHandle)
        messages = self._env.backend.messages.get(room.channel.id, {}).values()
        unread = [message for message in messages if message.id > self._read_to.get(room.id, 0)]
        role = self._referees.id if room.viewer.id == self._referee.id else None
        return {
            "id": room.id,
            "kind": "dm" if is_dm else "thread" if room.channel.is_thread else "channel",
            "name": "Direct messages" if is_dm else room.channel.name,
            "unread": sum(
                is_dm or room.viewer.id in message.ping_user_ids or role in message.ping_role_ids
                for message in unread
            ),
        }

    def _mark_read(self, room: ViewerAndChannel) -> None:
        self._read_to[room.id] = max(self._env.backend.messages.get(room.channel.id, {}), default=0)
