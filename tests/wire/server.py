"""The stand-in's one server: its people, channels and messages, and what the bot may do with them.

Where Discord's documentation is silent, the guess is marked "Assumed".
"""

import re

import discord

from bot.app import PERMISSIONS
from tests.wire import payloads
from tests.wire.gateway import Gateway
from tests.wire.payloads import DM, EPHEMERAL, FORUM, LOADING, PUBLIC_THREAD, TEXT, VOICE, snowflake, stamp

TOKEN = "wire.not-a-real.token"


class Refusal(Exception):
    def __init__(self, status, code=0, message="Refused", **more):
        self.status, self.body = status, {"code": code, "message": message, **more}


class Server:
    def __init__(self):
        self.token, self.origin, self.gateway = TOKEN, None, Gateway(self)
        self.me, self.guild_id = payloads.user("Red Arrow", bot=True), snowflake()
        self.ann, self.bob = payloads.user("ann"), payloads.user("bob")
        """Ann has Manage Server."""
        self.users = {who["id"]: who for who in (self.me, self.ann, self.bob)}
        self.bot_role, self.referees = payloads.role("Red Arrow"), payloads.role("Referees")
        self.granted = discord.Permissions(PERMISSIONS)
        """What the invite link asks for. The bot has no more than this."""
        self.channels, self.messages, self.uploads, self._nonces = {}, {}, {}, {}
        self.closed_dms, self.not_joined = set(), set()
        self.faults = []
        """What the bot should never have asked."""
        self.lobby = self.channel(TEXT, "lobby")
        self.forum = self.channel(FORUM, "forum", available_tags=[])
        self.voice = self.channel(VOICE, "voice", bitrate=64000, user_limit=0, rtc_region=None)

    def channel(self, kind, name, **more):
        made = payloads.channel(self.guild_id, kind, name, **more)
        return self.channels.setdefault(made["id"], made)

    def thread(self, parent, name, kind=PUBLIC_THREAD, **more):
        return self.channel(kind, name, parent_id=parent["id"], owner_id=self.me["id"], **more)

    def dm(self, who):
        made = {"id": snowflake(), "type": DM, "last_message_id": None, "recipients": [who], "flags": 0}
        old = next((c for c in self.channels.values() if c.get("recipients") == [who]), None)
        return old or self.channels.setdefault(made["id"], made)

    def member(self, who):
        return payloads.member(who, [self.bot_role] * (who is self.me))

    def guild(self):
        reading = discord.Permissions(view_channel=True, read_message_history=True)
        everyone = payloads.role("@everyone", self.guild_id) | {"permissions": str(reading.value)}
        own_role = self.bot_role | {"permissions": str(self.granted.value)}
        threads = [
            c for c in self.channels.values() if "thread_metadata" in c and c["id"] not in self.not_joined
        ]
        return payloads.guild(
            self.guild_id,
            self.ann,
            members=[self.member(self.me)],
            roles=[everyone, own_role, self.referees],
            channels=[channel for channel in self.channels.values() if "position" in channel],
            threads=[thread for thread in threads if not thread["thread_metadata"]["archived"]],
        )

    def attachment(self, name, data):
        id = snowflake()
        self.uploads[id], url = data, f"http://{self.origin}/cdn/{id}"
        return {"id": id, "filename": name, "size": len(data), "url": url, "proxy_url": url}

    def is_dm(self, message):
        return self.channels[message["channel_id"]]["type"] == DM

    def posts(self, channel=None, after="0", label=None):
        """What everyone there can read. With no channel, all that is not in a DM."""
        return [
            message
            for message in self.messages.values()
            if int(message["id"]) > int(after)
            and not message["flags"] & EPHEMERAL
            and (message["channel_id"] == channel["id"] if channel else not self.is_dm(message))
            and (label is None or payloads.labelled(message, label))
        ]

    def maps(self, channel=None, after="0"):
        return [message for message in self.posts(channel, after, "Play") if message["attachments"]]

    def newest(self, channel_id):
        """The bot only ever asks for one message."""
        self._need(read_message_history=True)
        return self.posts(self.reachable(channel_id))[-1:]

    def reachable(self, id):
        if id not in self.channels:
            raise Refusal(404, 10003, "Unknown Channel")
        if id in self.not_joined:
            raise Refusal(403, 50001, "Missing Access")
        return self.channels[id]

    def _need(self, **permissions):
        if missing := [
            name for name, needed in permissions.items() if needed and not getattr(self.granted, name)
        ]:
            self.faults.append(f"the invite link lacks {missing}")
            raise Refusal(403, 50013, "Missing Permissions")

    async def post(self, channel_id, body, files):
        channel = self.reachable(channel_id)
        thread = channel.get("thread_metadata")
        if channel["type"] == FORUM:
            raise Refusal(400, 50008, "Cannot send messages in a non-text channel")
        if channel["type"] != DM:
            self._need(view_channel=True, send_messages=not thread, send_messages_in_threads=thread)
            self._need(attach_files=files, embed_links=body.get("embeds"))
        elif channel["recipients"][0]["id"] in self.closed_dms:
            raise Refusal(403, 50007, "Cannot send messages to this user")
        if thread and thread["locked"]:
            raise Refusal(403, 160005, "Thread is locked")
        if thread and thread["archived"]:
            await self.set_thread(channel, archived=False)
        if not (body.get("enforce_nonce") and body.get("nonce") in self._nonces):
            self._nonces[body.get("nonce")] = self.new_message(channel, body, files)
        return self._nonces[body.get("nonce")]

    def new_message(self, channel, body, files, flags=0):
        message = payloads.message(channel["id"], self.me, flags | (body.get("flags") or 0))
        self.messages[message["id"]] = self.fill(message, body, files)
        if not message["flags"] & EPHEMERAL:  # Assumed: a private reply does not count.
            channel["last_message_id"] = message["id"]
        allowed = body.get("allowed_mentions") or {"parse": ["users", "roles"]}

        def pinged(kind, pattern):
            named = set(re.findall(pattern, message["content"]))
            return named if kind in allowed.get("parse", ()) else named & set(map(str, allowed.get(kind, ())))

        message["mentions"] = [self.users[id] for id in pinged("users", r"<@(\d+)>")]
        if self.granted.mention_everyone or self.referees["mentionable"]:
            message["mention_roles"] = list(pinged("roles", r"<@&(\d+)>"))
        return message

    def fill(self, message, body, files):
        for key, empty in (("content", ""), ("embeds", []), ("components", [])):
            if key in body:
                message[key] = body[key] or empty
        if "attachments" in body:
            message["attachments"] = [self.attachment(name, data) for name, data in files.values()]
        message["flags"] &= ~LOADING if body.keys() & {"content", "embeds"} else -1
        return message

    def _changeable(self, message_id):
        if message_id not in self.messages:
            raise Refusal(404, 10008, "Unknown Message")
        message = self.messages[message_id]
        if self.channels[message["channel_id"]].get("thread_metadata", {}).get("archived"):
            raise Refusal(400, 50083, "Thread is archived")
        return message

    def edit(self, message_id, body, files):
        message = self._changeable(message_id)
        message["edited_timestamp"] = stamp()
        return self.fill(message, body, files)

    def delete(self, message_id):
        del self.messages[self._changeable(message_id)["id"]]

    async def start_thread(self, parent_id, message_id, body):
        parent = self.reachable(parent_id)
        if parent["type"] == FORUM and not message_id and "message" not in body:
            raise Refusal(400, 50035, "Invalid Form Body")
        if parent["type"] != TEXT:
            raise Refusal(400, 50024, "Cannot execute action on this channel type")
        if message_id in self.channels:
            raise Refusal(400, 160004, "A thread has already been created for this message")
        self._need(create_public_threads=True)
        thread = self.thread(parent, body["name"], id=message_id or snowflake())
        await self.gateway.announce("THREAD_CREATE", thread | {"newly_created": True})
        return thread

    async def edit_thread(self, thread_id, body):
        """A thread's maker may archive it. All else takes Manage Threads."""
        self._need(manage_threads=body.keys() - {"archived"})
        return await self.set_thread(self.reachable(thread_id), **body)

    async def set_thread(self, thread, **changes):
        thread["thread_metadata"].update(changes, archive_timestamp=stamp())
        await self.gateway.announce("THREAD_UPDATE", thread)
        return thread
