"""The stand-in's gateway: sessions that can be resumed, and the ways in which connecting can fail."""

import itertools
import json
import zlib
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.wire.payloads import snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 7, 9, 10, 11
OPEN, UNAVAILABLE, HANG_UP, NO_HELLO, NO_READY = "open", "503", "hang up", "no Hello", "no Ready"
BAD_TOKEN = 4004


class Link:
    """One websocket."""

    def __init__(self, request, socket):
        self._request, self.socket = request, socket
        self.is_dead = False
        """It passes nothing either way, though it may look open."""
        self._zip = zlib.compressobj() if request.query.get("compress") == "zlib-stream" else None

    async def send(self, op, data=None, **more):
        if self.is_dead:
            return
        text = json.dumps({"op": op, "d": data, "s": None, "t": None} | more)
        with suppress(ConnectionError):
            if self._zip:
                await self.socket.send_bytes(
                    self._zip.compress(text.encode()) + self._zip.flush(zlib.Z_SYNC_FLUSH)
                )
            else:
                await self.socket.send_str(text)

    def drop(self):
        self.is_dead = True
        if self._request.transport:
            self._request.transport.abort()


class Session:
    def __init__(self, link):
        self.id, self.link, self._events = snowflake(), link, []

    async def dispatch(self, name, data):
        self._events.append((name, json.loads(json.dumps(data))))
        if self.link:
            await self.link.send(DISPATCH, data, s=len(self._events), t=name)

    async def resume(self, link, seen):
        while seen < len(self._events):
            name, data = self._events[seen]
            await link.send(DISPATCH, data, s=(seen := seen + 1), t=name)
        self.link = link
        await self.dispatch("RESUMED", {})


class Gateway:
    def __init__(self, server):
        self._server = server
        self.shards, self.sessions = 1, {}
        self.logins_left, self.seconds_to_reset = 1000, 4 * 3600
        self.connections, self.identifies, self.resumes, self.close_codes = 0, [], [], []
        self.meet()

    def meet(self, *first, then=OPEN):
        """What the next connections meet. A number is the close code with which to answer the bot."""
        self._fates = itertools.chain(first, itertools.repeat(then))

    def describe(self):
        limit = {"total": 1000, "remaining": self.logins_left, "max_concurrency": 1}
        limit["reset_after"] = int(self.seconds_to_reset * 1000)
        return {
            "url": f"ws://{self._server.origin}/gateway",
            "shards": self.shards,
            "session_start_limit": limit,
        }

    @property
    def guild_shard(self):
        return (int(self._server.guild_id) >> 22) % self.shards

    @property
    def session(self):
        """The one that carries the server's events. DMs go to shard 0."""
        return self.sessions[self.guild_shard]

    @property
    def is_connected(self):
        links = [session.link for session in self.sessions.values()]
        return len(links) == self.shards and all(link and not link.is_dead for link in links)

    async def announce(self, name, data):
        if self.guild_shard in self.sessions:  # The bot may post before it has a session.
            await self.session.dispatch(name, data)

    async def handle(self, request):
        self.connections += 1
        if (fate := next(self._fates)) == UNAVAILABLE:
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        link = Link(request, socket)
        if fate == HANG_UP:
            await socket.close(code=1001)
        elif fate != NO_HELLO:
            await link.send(HELLO, {"heartbeat_interval": 41250})
        async for frame in socket:
            if frame.type is WSMsgType.TEXT and not link.is_dead:
                await self._answer(link, json.loads(frame.data), fate, request.path)
        for session in self.sessions.values():
            if session.link is link:
                session.link = None
        self.close_codes.append(socket.close_code)
        return socket

    async def _answer(self, link, said, fate, path):
        op, data = said["op"], said["d"]
        if op == HEARTBEAT:
            await link.send(ACK)
            return
        if op == IDENTIFY:
            self.identifies.append(data)
            self.logins_left -= 1
        if data["token"] != self._server.token:
            await link.socket.close(code=BAD_TOKEN)
        elif isinstance(fate, int):
            await link.socket.close(code=fate)
        elif fate == NO_READY:
            return
        elif op == IDENTIFY:
            await self._begin(link, data["shard"])
        elif session := next((s for s in self.sessions.values() if s.id == data["session_id"]), None):
            await session.resume(link, data["seq"])
            self.resumes.append(path)
        else:
            await link.send(INVALID_SESSION, False)

    async def _begin(self, link, shard):
        server, session, has_guild = self._server, Session(link), shard[0] == self.guild_shard
        ready = {
            "v": 10, "user": server.me, "guilds": [{"id": server.guild_id, "unavailable": True}] * has_guild,
            "session_id": session.id, "resume_gateway_url": f"ws://{server.origin}/resume", "shard": shard,
            "application": {"id": server.me["id"], "flags": 0},
        }  # fmt: skip
        await session.dispatch("READY", ready)
        if has_guild:
            await session.dispatch("GUILD_CREATE", server.guild())
        self.sessions[shard[0]] = session
