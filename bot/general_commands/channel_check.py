"""Tries in a channel all that a game needs of Discord, and takes away what it posted."""

from collections.abc import AsyncIterator, Awaitable, Mapping
from contextlib import asynccontextmanager
from io import BytesIO
from typing import NamedTuple

import aiohttp
import discord
from PIL import Image

from bot.leagues.commands.ping_targets import mention_trouble
from bot.messages import text
from bot.messages.controls import RED, UnsentMessage
from bot.messages.discord_errors import is_transient
from rules.kernel.words import counted, listed

_FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
_TEST = "Red Arrow is checking this channel. This message goes in a moment."
_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "create_public_threads": "Create Public Threads",
    "read_message_history": "Read Message History",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
}
_CLOSED_DMS = (
    "Your DMs are closed to me. To open them, turn on Direct Messages in this server’s Privacy Settings. "
    "Each player chooses that, and **Play** offers every secret choice too."
)
_REMEDIES = {
    50007: _CLOSED_DMS,
    50278: _CLOSED_DMS,
    160006: "This server has as many active threads as Discord allows. Close some.",
    200000: "AutoMod blocked the message. Exempt my role in Server Settings, under AutoMod.",
    200001: "AutoMod blocked the thread’s name. Exempt my role in Server Settings, under AutoMod.",
    400001: "Discord has limited uploads in this server, and only its support can lift that.",
}


class CheckResult(NamedTuple):
    what: str
    passed: bool | None
    """None if it was not tried."""
    remark: str = ""


class _CheckFailed(Exception):
    """Says how to mend it."""


class ChannelCheck:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction, self._client = interaction, interaction.client
        self._findings: list[CheckResult] = []
        self._posted: list[discord.Message] = []
        self._thread_id: int | None = None

    async def run(self, roles: Mapping[str, int], *, closed: str | None) -> list[CheckResult]:
        """`roles` are the league's, by whom they stand for. `closed` says why a thread is shut to the bot."""
        try:
            if post := await self._try_posting(closed):
                await self._try_thread(post)
                await self._try_upload(post.channel.id)
                await self._try_edit(post)
            else:
                self._skip("A thread, an upload and an edit", "Not tried, since I cannot post.")
            await self._try_dm()
            for whose, role_id in roles.items():
                await self._try_mention(whose, role_id, post)
            if not roles:
                self._skip("Mentioning the league roles", "There are none. `/league roles` names them.")
        finally:
            await self._tidy_up()
        return self._findings

    async def _try_posting(self, closed: str | None) -> discord.Message | None:
        in_thread = isinstance(self._interaction.channel, discord.Thread)
        async with self._trying("Posting"):
            self._need("view_channel", "send_messages_in_threads" if in_thread else "send_messages")
            if closed:
                raise _CheckFailed(closed)
            return await self._send(self._interaction.channel_id or 0, UnsentMessage(_TEST))
        return None

    async def _try_thread(self, post: discord.Message) -> None:
        if not isinstance(self._interaction.channel, discord.TextChannel):
            self._skip("A thread", "There can be none here, so a game is played right here.")
            return
        async with self._trying("A thread"):
            self._need("create_public_threads", "send_messages_in_threads", "read_message_history")
            thread = await self._client.http.start_thread_with_message(
                post.channel.id, post.id, name="Red Arrow check", auto_archive_duration=60
            )
            self._thread_id = int(thread["id"])
            await self._send(self._thread_id, UnsentMessage(_TEST))
        # Games do without it, and trying would leave a second empty thread behind.
        if not self._interaction.app_permissions.create_private_threads:
            self._skip(
                "A team’s private thread", "`/game confer` needs Create Private Threads. Games do not."
            )

    async def _try_upload(self, channel_id: int) -> None:
        async with self._trying("An upload"):
            self._need("attach_files", "embed_links")
            Image.new("RGB", (64, 64), f"#{RED:06x}").save(picture := BytesIO(), "JPEG")
            embed = discord.Embed().set_image(url="attachment://check.jpg")
            attachment = "check.jpg", picture.getvalue(), "A red square"
            await self._send(channel_id, UnsentMessage(_TEST, [embed], attachments=[attachment]))

    async def _try_edit(self, post: discord.Message) -> None:
        async with self._trying("An edit"):
            await post.edit(content=f"{_TEST} It has been edited.")

    async def _try_dm(self) -> None:
        async with self._trying("A DM to you"):
            channel = await self._client.create_dm(self._interaction.user)
            await self._send(
                channel.id, UnsentMessage("Red Arrow is checking that it can reach you.", silent=True)
            )

    async def _try_mention(self, whose: str, role_id: int, post: discord.Message | None) -> None:
        what, guild = f"Mentioning the {whose}", self._interaction.guild
        if post is None or guild is None:
            self._skip(what, "Not tried, since I cannot post.")
            return
        async with self._trying(what):
            if (role := guild.get_role(role_id)) is None:
                raise _CheckFailed("Their role has been deleted. Name another with `/league roles`.")
            if trouble := mention_trouble(role, self._interaction.app_permissions):
                raise _CheckFailed(text.safe(trouble))
            only = discord.AllowedMentions(everyone=False, users=False, roles=[role])
            self._posted.append(
                await post.channel.send(f"{role.mention} {_TEST}", allowed_mentions=only, silent=True)
            )

    async def _tidy_up(self) -> None:
        """A thread's own post goes before the thread is closed, since a closed one cannot be changed."""
        left = sum([not await _is_done(message.delete()) for message in reversed(self._posted)])
        remains, remark = [counted(left, "test message")] if left else [], ""
        if self._thread_id:
            http, thread = self._client.http, f"<#{self._thread_id}>"
            may_delete = self._interaction.app_permissions.manage_threads
            if not (may_delete and await _is_done(http.delete_channel(self._thread_id))):
                if await _is_done(http.edit_channel(self._thread_id, archived=True)):
                    remark = (
                        f"{thread} is empty and closed. Deleting it takes Manage Threads, which games do not."
                    )
                else:
                    remains.append(thread)
        if remains:
            remark = f"I could not remove {listed(remains)}. A moderator can."
        if self._posted:
            self._findings.append(CheckResult("Tidying up", not remains, remark))

    async def _send(self, channel_id: int, message: UnsentMessage) -> discord.Message:
        self._posted.append(await self._client.get_partial_messageable(channel_id).send(**message.to_send()))
        return self._posted[-1]

    def _need(self, *permissions: str) -> None:
        """Asked first, since Discord's refusal would not say which is missing."""
        mine = self._interaction.app_permissions
        if missing := [_NAMES[name] for name in permissions if not getattr(mine, name)]:
            raise _CheckFailed(f"Give my role {listed(missing)} here: Edit Channel, then Permissions.")

    def _skip(self, what: str, why: str) -> None:
        self._findings.append(CheckResult(what, None, why))

    @asynccontextmanager
    async def _trying(self, what: str) -> AsyncIterator[None]:
        try:
            yield
        except (_CheckFailed, *_FAILURES) as error:
            self._findings.append(CheckResult(what, False, _remedy(error)))
        else:
            self._findings.append(CheckResult(what, True))


async def _is_done(removal: Awaitable[object]) -> bool:
    try:
        await removal
    except _FAILURES as error:
        return isinstance(error, discord.NotFound)
    return True


def _remedy(error: Exception) -> str:
    if isinstance(error, _CheckFailed):
        return str(error)
    if not isinstance(error, discord.HTTPException) or is_transient(error):
        return "Discord is busy or out of reach. Try again in a few minutes."
    return _REMEDIES.get(error.code) or (
        f"Discord said “{text.safe(text.clip(error.text, 150))}” (error {error.code}). "
        "Look at my role’s permissions here, and whether I am timed out."
    )
