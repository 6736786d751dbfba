"""A team's private thread, in which teammates confer. The bot reads nothing there, and tells no card."""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

import discord

from bot.messages import channel_access, text
from bot.messages.controls import UnsentMessage, play_buttons
from bot.messages.discord_errors import is_transient
from bot.messages.threads import A_WEEK_IN_MINUTES
from bot.play.service import TableService
from bot.store.records import OutboxMessage, Player, Table, TableStatus
from rules import Refused
from rules.kernel.words import listed

_BY_DM = "Until then, confer by DM."
_locks = WeakValueDictionary[int, asyncio.Lock]()
"""By table, so that teammates who ask at once get one thread."""


async def thread_for(client: discord.Client, table_service: TableService, table_id: int, user_id: int) -> int:
    """The thread of this person's team, which is made if there is none."""
    async with _locks.setdefault(table_id, asyncio.Lock()):
        async with table_service.reading(table_id) as txn:
            table, player = txn.table, txn.player(user_id)
        if table.status is not TableStatus.LIVE:
            raise Refused(f"Game {table.id} is not being played. {table.ending}".strip())
        team = table.team_id(player)
        if team is None or len(_people(table, team)) < 2:
            raise Refused(
                f"No other person is on your side in game {table.id}, so there is nobody to confer with."
            )
        if thread_id := table.team_threads.get(team):
            with suppress(discord.NotFound, discord.Forbidden):
                thread = await client.fetch_channel(thread_id)
                if isinstance(thread, discord.Thread) and not thread.locked:
                    # It may have been archived, or the caller may have left it.
                    await thread.edit(archived=False)
                    await thread.add_user(discord.Object(user_id))
                    return thread_id
        return await _make(client, table_service, table, team)


async def follow_substitution(
    client: discord.Client, table_service: TableService, row: OutboxMessage
) -> None:
    """If Discord will not take the leaver out of the thread, the team is given another."""
    team = row.text
    async with _locks.setdefault(row.table_id, asyncio.Lock()):
        async with table_service.reading(row.table_id) as txn:
            table = txn.table
        thread_id = table.team_threads.get(team)
        if thread_id and not await _swap_members(client, table, team, row.about):
            await _replace(client, table_service, table, team)
        async with table_service.database.transaction() as store:
            await store.remove_outbox_message(row)


async def _swap_members(client: discord.Client, table: Table, team: str, leaver: int | None) -> bool:
    if leaver is not None and leaver < 0:
        return False  # They asked to be forgotten, so their id is not known.
    thread_id, people = table.team_threads[team], _people(table, team)
    try:
        await client.http.edit_channel(thread_id, archived=False)
        if leaver is not None and leaver not in people:
            with suppress(discord.NotFound):
                await client.http.remove_user_from_thread(thread_id, leaver)
        await _welcome(client, table, team, thread_id)
    except discord.HTTPException as error:
        if is_transient(error):
            raise
        return False
    return True


async def _replace(client: discord.Client, table_service: TableService, table: Table, team: str) -> None:
    old = client.get_partial_messageable(table.team_threads[team])
    news = "The team has changed, and whoever left may still read this thread, so do not confer here."
    try:
        if len(_people(table, team)) < 2:
            raise Refused("")
        news += f" The team’s thread is <#{await _make(client, table_service, table, team)}>."
    except Refused as refusal:
        news = f"{news} {text.safe(refusal.reason)}".strip()
        await _save(table_service, table, team, None)
    with suppress(discord.HTTPException):
        await old.send(**UnsentMessage(news).to_send())
        await client.http.edit_channel(old.id, archived=True)


async def _make(client: discord.Client, table_service: TableService, table: Table, team: str) -> int:
    name = f"{text.title(table).partition(': ')[0]}: {text.seat_name(table, team)} only"
    try:
        channel = await _text_channel(client, table)
        thread = await channel.create_thread(
            name=text.clip(name, 100), auto_archive_duration=A_WEEK_IN_MINUTES
        )
        await _welcome(client, table, team, thread.id)
        # From here on, mentioning an opponent in the thread does not let them in.
        await thread.edit(invitable=False)
    except discord.HTTPException as error:
        if is_transient(error):
            raise
        raise Refused(
            "Discord would not let me make a private thread for you. I need Create Private Threads and Send "
            "Messages in Threads in the game’s channel, and you both need to see it. "
            f"Ask a moderator. {_BY_DM}"
        ) from None
    await _save(table_service, table, team, thread.id)
    return thread.id


async def _text_channel(client: discord.Client, table: Table) -> discord.TextChannel:
    """The game's channel, or the one above it if that is a thread."""
    channel = client.get_channel(table.channel_id) or await client.fetch_channel(table.channel_id)
    if isinstance(channel, discord.Thread):
        channel = channel.parent or await client.fetch_channel(channel.parent_id)
    if not isinstance(channel, discord.TextChannel) or channel.is_news():
        raise Refused(
            f"Only a text channel can have private threads. /game here moves the game to one. {_BY_DM}"
        )
    return channel


async def _welcome(client: discord.Client, table: Table, team: str, thread_id: int) -> None:
    people = _people(table, team)
    for user_id in people:
        await client.http.add_user_to_thread(thread_id, user_id)
    names = listed([text.who(table, player, mentioned=True) for player in people.values()])
    lines = [
        f"This thread is for {names}. Say what you like here: I show neither of you the other’s cards.",
        text.small(f"Moderators can read any private thread. [Go to the game]({text.link(table)})"),
    ]
    if readers := await _opponents_who_can_read(client, table, team, thread_id):
        lines.insert(1, f"⚠️ {listed(readers)} can read it too, as a moderator of this server.")
    message = UnsentMessage("\n".join(lines), rows=[play_buttons(table.id)], pings=list(people))
    await client.get_partial_messageable(thread_id).send(**message.to_send())


async def _opponents_who_can_read(
    client: discord.Client, table: Table, team: str, thread_id: int
) -> list[str]:
    guild, readers = await channel_access.guild_of(client, table.guild_id), []
    for other in table.teams.keys() - {team}:
        for user_id, player in _people(table, other).items():
            member = await channel_access.member_of(guild, user_id)
            if member and await channel_access.can_read(member, thread_id):
                readers.append(text.who(table, player))
    return readers


def _people(table: Table, team: str) -> dict[int, Player]:
    """By their user's id."""
    return {p.user_id: p for p in table.players if p.user_id and p.is_present and table.team_id(p) == team}


async def _save(table_service: TableService, table: Table, team: str, thread_id: int | None) -> None:
    async with table_service.transaction(table.id) as txn:
        threads = txn.table.team_threads | {team: thread_id}
        txn.table.team_threads = {team: id for team, id in threads.items() if id}
