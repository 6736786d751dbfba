"""/forget me."""

from typing import Any

import discord
from discord import app_commands

from bot.commands.replies import answering, show
from bot.leagues import forgetting
from bot.play.forgetting import leave_all
from bot.play.hall import Hall
from bot.store.forgetting import anonymise
from rules.kernel.words import counted

_WARNING = """**This cannot be undone.** On every server that I am in:
- You leave {games}, which counts as resigning, and any season that you have entered.
- Your Discord id, your name and your settings are deleted.
- Your past games stay, as those of “{former}”, since others’ ratings rest on them.
- You cannot claim them back later.

Messages already posted are Discord’s, and stay. The host’s backups keep your data until they are deleted.
To go ahead, use `/forget me confirm:True`."""
_DONE = "Done: I no longer have your id, your name or your settings. If you play again, you start afresh."


def add_forget(tree: app_commands.CommandTree[Any], hall: Hall) -> None:
    group = app_commands.Group(name="forget", description="Delete your data")

    @group.command(description="Leave all your games, and delete what the bot knows of you")
    @app_commands.describe(confirm="Leave this out to read first what would happen")
    async def me(interaction: discord.Interaction, confirm: bool = False) -> None:
        async with answering(interaction):
            if confirm:
                await _forget(hall, interaction.user.id)
                await show(interaction, _DONE)
            else:
                games = counted(len(await hall.tables_of(interaction.user.id)), "unfinished game")
                await show(interaction, _WARNING.format(games=games, former=forgetting.FORMER))

    tree.add_command(group)


async def _forget(hall: Hall, user_id: int) -> None:
    async with hall.database.transaction() as store:
        alias = await anonymise(store, user_id, forgetting.FORMER)
        visits = await leave_all(store, alias, hall.clock())
        await forgetting.forget(store, user_id, alias, hall.clock())
    for visit in visits:
        hall.announce(visit)
