"""A stand-in for Discord on loopback: its HTTP routes, and failures that a test can put in their way."""

import base64
import inspect
import json
import re
import time
import zlib
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from aiohttp import web

from tests.wire import limits, payloads
from tests.wire.interactions import Interactions
from tests.wire.launcher import HOST
from tests.wire.server import Refusal, Server

POSTING = r"POST /channels/\d+/messages"


class Request(NamedTuple):
    method: str
    path: str
    json: Any
    files: dict
    """Each a name and its bytes, by its place in the form."""

    @property
    def route(self):
        return f"{self.method} {self.path}"


@dataclass
class Failure:
    route: str
    """A pattern."""
    refusal: Refusal | None
    """With None, the connection is cut."""
    times: int = 1
    only_uploads: bool = False
    after_doing: bool = False
    """The request takes effect, and only its answer is lost."""
    met: int = 0

    def meets(self, request):
        is_meant = re.fullmatch(self.route, request.route) and (request.files or not self.only_uploads)
        return self.met < self.times and is_meant


class StandIn(Server):
    def __init__(self):
        super().__init__()
        self.interactions = Interactions(self)
        self.requests, self.failures, self.commands, self.syncs = [], [], [], 0
        self.port, self.emoji = 0, []

    @asynccontextmanager
    async def listening(self):
        """On the same port each time, so that it can go away and come back."""
        app = web.Application(client_max_size=25 << 20)
        app.router.add_get("/{name:gateway|resume}", self.gateway.handle)
        app.router.add_get("/cdn/{id}", self._download)
        app.router.add_route("*", "/api/v10{path:.*}", self._handle)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
        await runner.setup()
        try:
            await web.TCPSite(runner, HOST, self.port).start()
            self.port = runner.addresses[0][1]
            self.origin = f"{HOST}:{self.port}"
            yield self
        finally:
            await runner.cleanup()

    def fail(self, route, refusal=None, **how):
        self.failures.append(Failure(route, refusal, **how))
        return self.failures[-1]

    async def _download(self, request):
        return web.Response(body=self.uploads[request.match_info["id"]])

    async def _handle(self, raw):
        self.requests.append(request := await _read(raw))
        try:
            needs_token = not request.path.startswith(("/interactions/", "/webhooks/"))
            if needs_token and raw.headers.get("Authorization") != f"Bot {self.token}":
                raise Refusal(401, 0, "401: Unauthorized")
            if faults := list(limits.faults(request)):
                self.faults += [f"{request.route}: {fault}" for fault in faults]
                raise Refusal(400, 50035, "Invalid Form Body")
            if failure := next((failure for failure in self.failures if failure.meets(request)), None):
                failure.met += 1
                if failure.after_doing:
                    await self._serve(request)
                if failure.refusal is None:
                    raw.transport.abort()
                raise failure.refusal or Refusal(500)
            answer = await self._serve(request)
        except Refusal as refusal:
            wait = {"Retry-After": 1, "X-RateLimit-Scope": "shared"} if refusal.status == 429 else {}
            return _response(refusal.body, refusal.status, wait)
        if answer is None:
            return web.Response(status=204)
        rate = {"Limit": 5, "Remaining": 4, "Reset": time.time() + 1, "Reset-After": 1}
        rate["Bucket"] = zlib.crc32(re.sub(r"\d+", "", request.route).encode())
        return _response(answer, 200, {f"X-RateLimit-{name}": value for name, value in rate.items()})

    async def _serve(self, request):
        body, sent, replies = request.json, (request.json, request.files), self.interactions
        routes = {
            r"GET /users/@me": lambda: self.me,
            r"GET /oauth2/applications/@me": lambda: payloads.application(self.me, self.ann),
            r"GET /gateway/bot": self.gateway.describe,
            r"GET /applications/\d+/commands": lambda: self.commands,
            r"PUT /applications/\d+/commands": lambda: self._sync(body),
            r"GET /applications/\d+/emojis": lambda: {"items": self.emoji},
            r"POST /applications/\d+/emojis": lambda: self._add_emoji(body),
            r"POST /users/@me/channels": lambda: self.dm(self.users[str(body["recipient_id"])]),
            r"GET /guilds/\d+/members/(\d+)": lambda id: self.member(self.users[id]),
            r"GET /channels/(\d+)": self.reachable,
            r"PATCH /channels/(\d+)": lambda id: self.edit_thread(id, body),
            r"GET /channels/(\d+)/messages": self.newest,
            r"POST /channels/(\d+)/messages": lambda id: self.post(id, *sent),
            r"PATCH /channels/\d+/messages/(\d+)": lambda id: self.edit(id, *sent),
            r"DELETE /channels/\d+/messages/(\d+)": self.delete,
            r"POST /channels/(\d+)(?:/messages/(\d+))?/threads": lambda *ids: self.start_thread(*ids, body),
            r"POST /interactions/\d+/(\w+)/callback": lambda token: replies.acknowledge(token, *sent),
            r"PATCH /webhooks/\d+/(\w+)/messages/@original": lambda token: replies.edit(token, *sent),
            r"POST /webhooks/\d+/(\w+)": lambda token: replies.follow_up(token, *sent),
        }
        for pattern, serve in routes.items():
            if match := re.fullmatch(pattern, request.route):
                answer = serve(*match.groups())
                return await answer if inspect.isawaitable(answer) else answer
        self.faults.append(f"{request.route}: the stand-in has no such route")
        raise Refusal(404, 0, "404: Not Found")

    def _sync(self, commands):
        self.syncs += 1
        self.commands = [payloads.command(command, self.me["id"]) for command in commands]
        return self.commands

    def _add_emoji(self, body):
        header, _, data = body["image"].partition(",")
        is_picture = header == "data:image/png;base64" and len(base64.b64decode(data)) <= 256 * 1024
        is_new = all(emoji["name"] != body["name"] for emoji in self.emoji)
        if not (is_picture and is_new and re.fullmatch(r"\w{2,32}", body["name"], re.ASCII)):
            self.faults.append(f"the emoji {body['name']} has a bad picture, or a bad or repeated name")
            raise Refusal(400, 50035, "Invalid Form Body")
        flags = {"require_colons": True, "managed": False, "animated": False, "available": True}
        self.emoji.append(
            flags | {"id": payloads.snowflake(), "name": body["name"], "roles": [], "user": self.me}
        )
        return self.emoji[-1]


async def _read(raw):
    body, files = None, {}
    if raw.content_type == "multipart/form-data":
        async for part in await raw.multipart():
            data = bytes(await part.read())
            if part.name == "payload_json":
                body = json.loads(data)
            else:
                files[re.fullmatch(r"files\[(\d+)\]", part.name)[1]] = part.filename, data
    elif raw.can_read_body:
        body = await raw.json()
    return Request(raw.method, raw.match_info["path"], body, files)


def _response(body, status, headers):
    # discord.py wants exactly this content type, and takes a 429 with no Via for a ban by Cloudflare.
    headers = {name: str(value) for name, value in headers.items()}
    headers |= {"Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)
