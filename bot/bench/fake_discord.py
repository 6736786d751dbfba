"""A stand-in for Discord, under the real discord.py client. It keeps only messages' ids, and counts.

SimCord would do as well, but its own work and memory would swamp what is being measured.
"""

import asyncio
import json
import re
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import count
from time import perf_counter
from types import SimpleNamespace
from typing import Any, NamedTuple

import discord
from discord.http import Route
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

Json = dict[str, Any]

BOT, GUILD, LOBBY = 1, 2, 3
_COMMAND, _PRESS, _AUTOCOMPLETE = 2, 3, 4
_DEFERRALS = (5, 6)
_OPTION_TYPES = {str: 3, int: 4, bool: 5}
_USER, _ATTACHMENT = 6, 11
_UNKNOWN_MESSAGE = 10008
_REPLY_TIMEOUT = 600
_EVERYTHING = str(discord.Permissions.all().value)


def _user(id: int) -> Json:
    return {"id": str(id), "username": f"Player {id}", "discriminator": "0", "avatar": None}


def _command(name: str, options: list[Json]) -> Json:
    *groups, last = name.split()
    data: Json = {"name": last, "type": 1, "options": options}
    for word in reversed(groups):
        data = {"name": word, "type": 1, "options": [data]}
    return data | {"id": str(BOT)}


class FakeAttachment(NamedTuple):
    name: str
    data: bytes


@dataclass
class FakeUser:
    """As a command's option."""

    id: int


@dataclass
class FakeInteraction:
    """One interaction, and what the bot has made of it."""

    acknowledged_at: float | None = None
    reply: "asyncio.Future[Json]" = field(default_factory=asyncio.Future)


class FakeDiscord:
    def __init__(self) -> None:
        self.latency = 0.0
        """Seconds that each request takes."""
        self.requests = 0
        """How many there have been, beside replies to interactions."""
        self.on_message: Callable[[int, Json], None] = lambda channel_id, body: None
        self.messages = defaultdict[int, set[int]](set)
        """For each channel, the ids of those that were posted and not deleted."""
        self.dms = Counter[int]()
        self.pings = Counter[int]()
        """For each person, the new messages that notified them: mentions and DMs, unless silent."""
        self._recipients: dict[int, int] = {}
        self._deleted: set[int] = set()
        self._ids = count(discord.utils.time_snowflake(discord.utils.utcnow()))
        self._exchanges: dict[str, FakeInteraction] = {}
        self._files: dict[str, bytes] = {}
        self._client: discord.Client

    @asynccontextmanager
    async def serving(self, client: discord.Client) -> AsyncIterator[None]:
        http: Any = client.http
        self._client, http.request, http.get_from_cdn = client, self._request, self._download
        async with client:
            await client.login("no token")
            yield

    async def _request(self, route: Route, *_: Any, **parts: Any) -> Any:
        form = parts.get("form") or parts.get("multipart")
        body = json.loads(form[0]["value"]) if form else parts.get("json") or parts.get("payload")
        await asyncio.sleep(self.latency)
        return self.answer(route.method, route.url.removeprefix(Route.BASE), body or {})

    async def _download(self, url: str) -> bytes:
        return self._files.pop(url)

    def answer(self, method: str, path: str, body: Json) -> Any:
        id = str(next(self._ids))
        if reply := re.match(r"/(interactions|webhooks)/\d+/(\w+)", path):
            self._note_reply(reply[2], body, is_first=reply[1] == "interactions")
            return {"interaction": {"id": id}} if reply[1] == "interactions" else self._message(id, body)
        self.requests += 1
        if path == "/users/@me":
            return _user(BOT)
        if path == "/oauth2/applications/@me":
            flags = dict.fromkeys(
                ("bot_public", "bot_require_code_grant", "description", "verify_key", "icon")
            )
            return flags | {"id": str(BOT), "name": "Red Arrow", "owner": _user(BOT)}
        if path.endswith("/commands"):
            return []
        if path == "/users/@me/channels":
            self._recipients[int(id)] = int(body["recipient_id"])
            return {"id": id, "type": 1, "recipients": [_user(body["recipient_id"])]}
        if method == "GET" and (read := re.fullmatch(r"/channels/(\d+)", path)):
            newest = max(self.messages[int(read[1])], default=None)
            return {"id": read[1], "last_message_id": newest and str(newest)}
        if method == "GET" and (read := re.fullmatch(r"/channels/(\d+)/messages", path)):
            return [{"id": str(newest)} for newest in sorted(self.messages[int(read[1])])[-1:]]
        if method == "POST" and (posted := re.fullmatch(r"/channels/(\d+)/messages", path)):
            self.on_message(int(posted[1]), body)
            self._note_post(int(posted[1]), int(id), body)
        elif old := re.fullmatch(r"/channels/(\d+)/messages/(\d+)", path):
            id = old[2]
            if int(id) in self._deleted:
                response: Any = SimpleNamespace(status=404, reason="Not Found")
                raise discord.NotFound(response, {"code": _UNKNOWN_MESSAGE, "message": "Unknown Message"})
            if method == "DELETE":
                self.messages[int(old[1])].discard(int(id))
                self._deleted.add(int(id))
        return self._message(id, body)

    def _note_post(self, channel_id: int, id: int, body: Json) -> None:
        self.messages[channel_id].add(id)
        allowed = map(int, body.get("allowed_mentions", {}).get("users", ()))
        notified = [user_id for user_id in allowed if f"<@{user_id}>" in (body.get("content") or "")]
        if recipient := self._recipients.get(channel_id):
            self.dms[recipient] += 1
            notified = [recipient]
        if not body.get("flags", 0) & discord.MessageFlags.suppress_notifications.flag:
            self.pings.update(notified)

    @staticmethod
    def _message(id: str, body: Json) -> Json:
        """Discord sends back what it was sent, and the client then spends time on reading it."""
        sent = {name: body.get(name) or [] for name in ("embeds", "components")}
        return sent | {"id": id, "channel_id": str(LOBBY), "type": 0, "content": body.get("content") or ""}

    def _note_reply(self, token: str, body: Json, *, is_first: bool) -> None:
        if exchange := self._exchanges.get(token):
            exchange.acknowledged_at = exchange.acknowledged_at or perf_counter()
            if not (is_first and body["type"] in _DEFERRALS):
                self._exchanges.pop(token).reply.set_result(body.get("data", body))

    async def press(self, user_id: int, custom_id: str, values: list[str] | None = None) -> FakeInteraction:
        chosen: Json = {"component_type": 2} if values is None else {"component_type": 3, "values": values}
        return await self._interact(user_id, _PRESS, {"custom_id": custom_id} | chosen)

    async def command(
        self, user_id: int, name: str, /, **options: str | int | FakeAttachment | FakeUser
    ) -> FakeInteraction:
        given: list[Json] = []
        attachments, users = {}, {}
        for key, value in options.items():
            if isinstance(value, FakeAttachment):
                id = str(next(self._ids))
                self._files[id] = value.data
                place = {"id": id, "url": id, "proxy_url": id}
                attachments[id] = place | {"filename": value.name, "size": len(value.data)}
                given.append({"name": key, "type": _ATTACHMENT, "value": id})
            elif isinstance(value, FakeUser):
                users[str(value.id)] = _user(value.id)
                given.append({"name": key, "type": _USER, "value": str(value.id)})
            else:
                given.append({"name": key, "type": _OPTION_TYPES[type(value)], "value": value})
        data = _command(name, given) | {"resolved": {"attachments": attachments, "users": users}}
        return await self._interact(user_id, _COMMAND, data)

    async def suggestions(self, user_id: int, name: str, option: str, typed: str = "") -> list[str]:
        focused = {"name": option, "type": _OPTION_TYPES[str], "value": typed, "focused": True}
        exchange = await self._interact(user_id, _AUTOCOMPLETE, _command(name, [focused]))
        return [choice["value"] for choice in exchange.reply.result()["choices"]]

    async def _interact(self, user_id: int, kind: int, data: Json) -> FakeInteraction:
        """Returns once the bot has replied."""
        id = str(next(self._ids))
        exchange = self._exchanges[id] = FakeInteraction()
        payload: Any = {
            "id": id,
            "token": id,
            "type": kind,
            "data": data,
            "version": 1,
            "application_id": str(BOT),
            "guild_id": str(GUILD),
            "channel": {"id": str(LOBBY), "type": 0, "name": "lobby", "position": 0},
            "member": {"user": _user(user_id), "roles": [], "flags": 0, "permissions": _EVERYTHING},
            "app_permissions": _EVERYTHING,
            "attachment_size_limit": 10 * 2**20,
        }
        # Replies go by way of an adapter, which the bot's task inherits from this one.
        adapter: Any = AsyncWebhookAdapter()  # type: ignore[no-untyped-call]
        adapter.request = self._request
        before = async_context.set(adapter)
        self._client._connection.parse_interaction_create(payload)
        async_context.reset(before)
        await asyncio.wait_for(exchange.reply, _REPLY_TIMEOUT)
        return exchange
