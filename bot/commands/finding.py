"""Which game a command means, and the suggestions shown while it is typed."""

import logging
from collections.abc import Awaitable, Callable, Container, Coroutine
from typing import Any

import discord
from discord import app_commands

from bot.messages import text
from bot.messages.parts import OPTIONS_IN_A_SELECT
from bot.play import lobby, names
from bot.play.hall import Hall
from bot.store.records import OPEN, Table
from rules import Refused

log = logging.getLogger(__name__)

TABLE_HELP = "Which game, if not this thread’s or your only one"
Name = app_commands.Range[str, 1, 100]
Suggester = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]

_FINISHED_SUGGESTED = 10
_LISTED_IN_A_REFUSAL = 10


async def find_table(
    hall: Hall,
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
        return await _named_table(hall, interaction, named)
    async with hall.database.transaction() as store:
        here = await store.tables_in(interaction.channel_id or 0)
    own_here = [table for table in here if table.player(user_id)]
    # An ordinary channel is shared, so another's game there, or an old one, is only the last resort.
    is_shared = any(table.thread_id == table.channel_id for table in here)
    found = [table for table in own_here if table.status in OPEN] if is_shared else here
    if not found:
        own = await hall.tables_of(user_id, finished=_FINISHED_SUGGESTED if finished else 0)
        found = ([table for table in own if table.status not in OPEN] if finished else own) or own or here
    if not found:
        raise Refused("You have no game going. Start one with /game new.")
    found = [table for table in found if table.game in among] or found
    if len(found) > 1:
        titles = "\n".join(f"• {text.title(table)}" for table in found[:_LISTED_IN_A_REFUSAL])
        raise Refused(
            f"Which game do you mean? Add the “table” option, or type this in its thread.\n{titles}"
        )
    return found[0]


async def _named_table(hall: Hall, interaction: discord.Interaction, named: str) -> Table:
    number = named.strip().removeprefix("#")
    if not (number.isascii() and number.isdigit() and len(number) < 10):
        number = names.resolve(named, await _own_tables(hall, interaction), "game of yours")
    async with hall.database.transaction() as store:
        table = await store.table(int(number))
    if table is None or not (table.player(interaction.user.id) or _may_watch(interaction, table)):
        raise Refused(f"There is no game {number} that you can see.")
    return table


def _may_watch(interaction: discord.Interaction, table: Table) -> bool:
    """Those who can read a game's channel may look at the game."""
    guild, user = interaction.guild, interaction.user
    if guild is None or guild.id != table.guild_id or not isinstance(user, discord.Member):
        return False
    channel = guild.get_channel(table.channel_id)
    is_here = interaction.channel_id in (table.channel_id, table.thread_id)
    return is_here or bool(channel and channel.permissions_for(user).view_channel)


async def _own_tables(hall: Hall, interaction: discord.Interaction) -> names.Names:
    tables = await hall.tables_of(interaction.user.id, finished=_FINISHED_SUGGESTED)
    return {str(t.id): [text.title(t) + ("" if t.status in OPEN else f" ({t.status})")] for t in tables}


def suggesting(offer: Callable[[discord.Interaction], Awaitable[names.Names]]) -> Suggester:
    """Autocomplete from the names on offer. It cannot show a refusal, so it then suggests nothing."""

    async def suggest(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            known = await offer(interaction)
        except Refused:
            return []
        ids = names.suggest(typed, known)[:OPTIONS_IN_A_SELECT]
        return [app_commands.Choice(name=text.clip(known[id][0], 100), value=id[:100]) for id in ids]

    return suggest


def table_suggester(hall: Hall) -> Suggester:
    return suggesting(lambda interaction: _own_tables(hall, interaction))


def person(interaction: discord.Interaction, user: discord.User | discord.Member) -> lobby.Person:
    """The bot's own user stands for the computer."""
    if user == interaction.client.user:
        return lobby.COMPUTER
    if user.bot:
        raise Refused("Another bot cannot play. Name a person, or me for the computer.")
    return lobby.Person(user.id, user.display_name)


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
