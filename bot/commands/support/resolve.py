"""Which game a command means, and the suggestions shown while it is typed."""

from collections.abc import Awaitable, Callable, Container, Coroutine
from typing import Any

import discord
from discord import app_commands

from bot.messages import channel_access, text
from bot.messages.controls import OPTIONS_IN_A_SELECT
from bot.play import lobby, names
from bot.play.service import TableService
from bot.store import Transaction
from bot.store.follows import FollowStore
from bot.store.records import OPEN, Player, Table
from rules import Refused
from rules.kernel.words import listed

TABLE_HELP = "Which game, if not this thread’s or your only one"
RULED_TABLE_HELP = "The game’s number, if you are not in its thread"
Name = app_commands.Range[str, 1, 100]
Number = app_commands.Range[int, 1, 10**9]
Suggester = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]

_FINISHED_SUGGESTED = 10
_LISTED_IN_A_REFUSAL = 10


async def find_table(
    table_service: TableService,
    interaction: discord.Interaction,
    named: str | None,
    *,
    finished: bool = False,
    among: Container[str] = (),
) -> Table:
    """The one named, else this thread's, else the caller's only one. `finished` looks among those too.

    Of several, those of the games `among` are preferred.
    """
    user_id = interaction.user.id
    if named:
        return await _named_table(table_service, interaction, named)
    async with table_service.database.reading() as store:
        here = await store.tables_in(interaction.channel_id or 0)
    own_here = [table for table in here if table.player(user_id) and table.status in OPEN]
    # An ordinary channel is shared, so another's game there, or an old one, is only the last resort.
    is_shared = any(table.thread_id == table.channel_id for table in here)
    found = own_here or ([] if is_shared else here)
    if not found:
        own = await table_service.tables_of(user_id, finished=_FINISHED_SUGGESTED if finished else 0)
        found = ([table for table in own if table.status not in OPEN] if finished else own) or own or here
    if not found:
        raise Refused("You have no game going. Start one with /new.")
    found = [table for table in found if interaction.channel_id in table.team_threads.values()] or found
    found = [table for table in found if table.game in among] or found
    if len(found) > 1:
        titles = "\n".join(f"• {text.title(table)}" for table in found[:_LISTED_IN_A_REFUSAL])
        raise Refused(
            f"Which game do you mean? Add the “table” option, or type this in its thread.\n{titles}"
        )
    return found[0]


async def _named_table(table_service: TableService, interaction: discord.Interaction, named: str) -> Table:
    number = named.strip().removeprefix("#")
    if not (number.isascii() and number.isdigit() and len(number) < 10):
        number = names.resolve(named, await _own_tables(table_service, interaction), "game of yours")
    return await visible_table(table_service, interaction, int(number))


async def visible_table(table_service: TableService, interaction: discord.Interaction, number: int) -> Table:
    """Raises Refused unless the caller plays in it, or can see its channel."""
    user_id = interaction.user.id
    async with table_service.database.reading() as store:
        table = await store.table(number)
        is_followed = interaction.guild_id is None and number in await FollowStore(store).of_user(user_id)
    # A DM says nothing of a server's permissions, so Discord is asked, but only for a digest's reader.
    may_ask = is_followed or (interaction.guild_id is None and interaction.message is not None)
    if table and (
        table.player(user_id)
        or rights_at(interaction, table).view_channel
        or (may_ask and await channel_access.can_watch(interaction.client, table, user_id))
    ):
        return table
    raise Refused(f"There is no game {number} that you can see.")


def rights_at(interaction: discord.Interaction, table: Table) -> discord.Permissions:
    """What the caller may do where the game is played, which need not be where they are typing."""
    guild, user = interaction.guild, interaction.user
    if guild is None or guild.id != table.guild_id or not isinstance(user, discord.Member):
        return discord.Permissions.none()
    if interaction.channel_id in (table.channel_id, table.thread_id):
        return interaction.permissions | discord.Permissions(view_channel=True)
    channel = guild.get_channel_or_thread(table.channel_id)
    if isinstance(channel, discord.Thread):
        channel = None if channel.is_private() else channel.parent
    return channel.permissions_for(user) if channel else discord.Permissions.none()


def is_manager(interaction: discord.Interaction) -> bool:
    return interaction.permissions.manage_guild or interaction.permissions.administrator


async def table_to_rule_on(store: Transaction, interaction: discord.Interaction, number: int | None) -> Table:
    """The game that a moderator means: the one numbered, or this thread's, but never simply their own."""
    if number is None:
        here = await store.tables_in(interaction.channel_id or 0)
        if len(here) != 1:
            raise Refused("Which game do you mean? Add its number as “table”, or type this in its thread.")
        return here[0]
    table = await store.table(number)
    if table is None or table.guild_id != interaction.guild_id:
        raise Refused(f"This server has no game {number}.")
    return table


def seated(table: Table, user: discord.User, seat: str | None = None) -> Player:
    """The user's place in the game. Naming a bot means the computer, which may have several seats."""
    theirs = table.players_of(user.id) or [p for p in table.players if p.computer and user.bot]
    if not theirs:
        raise Refused(f"{user.display_name} is not playing in game {table.id}.")
    fitting = [player for player in theirs if seat in (None, player.seat)]
    if not fitting or len({table.team_id(player) for player in fitting}) > 1:
        seats = listed([text.seat_name(table, player.seat) for player in theirs if player.seat])
        raise Refused(
            f"{theirs[0].name} plays {seats or 'no seat yet'}. Say which you mean, with “seat” in /mod."
        )
    return min(fitting, key=lambda player: player.waiting_for is None)


async def _own_tables(table_service: TableService, interaction: discord.Interaction) -> names.Names:
    tables = await table_service.tables_of(interaction.user.id, finished=_FINISHED_SUGGESTED)
    return {str(t.id): [text.title(t) + ("" if t.status in OPEN else f" ({t.status})")] for t in tables}


def autocomplete_from(offer: Callable[[discord.Interaction], Awaitable[names.Names]]) -> Suggester:
    """Autocomplete from the names on offer. It cannot show a refusal, so it then suggests nothing."""

    async def suggest(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            known = await offer(interaction)
        except Refused:
            return []
        ids = names.suggest(typed, known)[:OPTIONS_IN_A_SELECT]
        return [app_commands.Choice(name=text.clip(known[id][0], 100), value=id[:100]) for id in ids]

    return suggest


def table_suggester(table_service: TableService) -> Suggester:
    return autocomplete_from(lambda interaction: _own_tables(table_service, interaction))


def person(interaction: discord.Interaction, user: discord.User | discord.Member) -> lobby.DiscordPerson:
    """The bot's own user stands for the computer."""
    if user == interaction.client.user:
        return lobby.COMPUTER
    if user.bot:
        raise Refused("Another bot cannot play. Name a person, or me for the computer.")
    return lobby.DiscordPerson(user.id, user.display_name, user.name)


def place(interaction: discord.Interaction) -> tuple[int, int]:
    """This server and channel, if a game can be posted there."""
    if interaction.guild_id is None or interaction.channel_id is None:
        raise Refused("Games are played in a server. Use this command in one of its channels.")
    mine = interaction.app_permissions
    needs = {
        "View Channel": mine.view_channel,
        "Embed Links": mine.embed_links,
        "Attach Files": mine.attach_files,
    }
    if isinstance(interaction.channel, discord.Thread):
        needs["Send Messages in Threads"] = mine.send_messages_in_threads
    else:
        needs["Send Messages"] = mine.send_messages
    if missing := [name for name, granted in needs.items() if not granted]:
        raise Refused(
            f"I cannot run a game here without {', '.join(missing)}. Ask a moderator, or try another channel."
        )
    return interaction.guild_id, interaction.channel_id


async def reachable_place(interaction: discord.Interaction) -> tuple[int, int]:
    """As `place`, where it may be a thread: permissions do not say whether one is closed to the bot."""
    found = place(interaction)
    if why := await why_thread_is_closed(interaction):
        raise Refused(f"I cannot run a game here. {why}")
    return found


async def why_thread_is_closed(interaction: discord.Interaction) -> str | None:
    thread = interaction.channel
    if not isinstance(thread, discord.Thread):
        return None
    if thread.locked:
        return "This thread is locked. Ask a moderator to unlock it, or try another channel."
    if thread.is_private():
        try:
            await interaction.client.http.get_channel(thread.id)
        except discord.Forbidden:
            return "I am not in this private thread. Mention me in it, which adds me, and try again."
    return None
