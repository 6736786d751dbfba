"""Commands and presses on their way to the bot, and its replies to them."""

from dataclasses import dataclass, field

import discord

from tests.wire.payloads import DM, EPHEMERAL, LOADING, snowflake
from tests.wire.server import Refusal

COMMAND, PRESS, AUTOCOMPLETE = 2, 3, 4
_MESSAGE, _THINKING, _UPDATE, _SUGGESTIONS = 4, 5, 7, 8
_IN_A_DM = discord.Permissions(attach_files=True, embed_links=True, mention_everyone=True)


@dataclass
class Interaction:
    id: str
    kind: int
    channel: dict
    original: dict | None
    """The message that was pressed, or the reply once there is one."""
    is_acknowledged: bool = False
    answers: list = field(default_factory=list)


class Interactions:
    def __init__(self, server):
        self._server, self.by_token = server, {}

    async def send(self, who, channel, kind, data, message=None):
        server, id, in_guild = self._server, snowflake(), channel["type"] != DM
        payload = {
            "id": id, "application_id": server.me["id"], "type": kind, "data": data, "token": f"t{id}",
            "version": 1, "channel": channel, "channel_id": channel["id"], "locale": "en-US",
            "entitlements": [], "attachment_size_limit": 10 << 20, "context": 0 if in_guild else 1,
            "authorizing_integration_owners": {"0": server.guild_id if in_guild else "0"},
            # Assumed: a thread reports its parent's permissions, whether or not the bot is a member.
            "app_permissions": str((server.granted if in_guild else _IN_A_DM).value),
        }  # fmt: skip
        if in_guild:
            rights = discord.Permissions(view_channel=True, send_messages=True, send_messages_in_threads=True)
            rights.manage_guild = who is server.ann
            payload["member"] = server.member(who) | {"permissions": str(rights.value)}
            payload["guild"] = {"id": server.guild_id, "locale": "en-US", "features": []}
            payload |= {"guild_id": server.guild_id, "guild_locale": "en-US"}
        else:
            payload["user"] = who
        if message:
            payload["message"] = message
        asked = self.by_token[payload["token"]] = Interaction(id, kind, channel, message)
        session = server.gateway.session if in_guild else server.gateway.sessions[0]
        await session.dispatch("INTERACTION_CREATE", payload)
        return asked

    def acknowledge(self, token, body, files):
        """Discord allows three seconds. That is not enforced, so that a busy machine fails no test."""
        asked, kind, data = self.by_token[token], body["type"], body.get("data") or {}
        if asked.is_acknowledged:
            raise Refusal(400, 40060, "Interaction has already been acknowledged.")
        asked.is_acknowledged, answer = True, {"interaction": {"id": asked.id, "type": asked.kind}}
        if kind in (_MESSAGE, _THINKING):
            asked.original = self._server.new_message(
                asked.channel, data, files, LOADING * (kind == _THINKING)
            )
            answer["interaction"] |= {
                "response_message_id": asked.original["id"],
                "response_message_loading": kind == _THINKING,
                "response_message_ephemeral": bool(asked.original["flags"] & EPHEMERAL),
            }
        elif kind == _UPDATE:
            self._server.edit(asked.original["id"], data, files)
        if kind in (_MESSAGE, _UPDATE):
            answer["resource"] = {"type": kind, "message": asked.original}
            asked.answers.append(asked.original)
        elif kind == _SUGGESTIONS:
            asked.answers.append(data)
        return answer

    def edit(self, token, body, files):
        asked = self._acknowledged(token)
        asked.answers.append(self._server.edit(asked.original["id"], body, files))
        return asked.answers[-1]

    def follow_up(self, token, body, files):
        asked = self._acknowledged(token)
        if (
            asked.original["flags"] & LOADING
        ):  # It fills in a deferred reply. Assumed so in an archived thread.
            asked.answers.append(self._server.fill(asked.original, body, files))
        else:
            asked.answers.append(self._server.new_message(asked.channel, body, files))
        return asked.answers[-1]

    def _acknowledged(self, token):
        if not self.by_token[token].is_acknowledged:
            raise Refusal(404, 10015, "Unknown Webhook")
        return self.by_token[token]
