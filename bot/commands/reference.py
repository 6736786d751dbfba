"""/lookup and /rule, which can be used with or without a game."""

from typing import Any

import discord
from discord import app_commands

from bot.commands.info import facts_of
from bot.commands.support.replies import answering, show
from bot.commands.support.resolve import TABLE_HELP, Name, autocomplete_from, find_table, table_suggester
from bot.games import GAMES, reference
from bot.games.reference import GameInView
from bot.messages import pages
from bot.play import names, queries
from bot.play.service import TableService
from rules import Refused

_RULES_SHOWN, _RULES_NAMED = 4, 20


async def _games_meant(
    table_service: TableService, interaction: discord.Interaction, named: str | None
) -> list[GameInView]:
    """The game that is meant. Where that is not clear, every game, with the caller's own first."""
    try:
        table = await find_table(table_service, interaction, named)
    except Refused:
        if named:
            raise
        own = [table.game for table in await table_service.tables_of(interaction.user.id)]
        return [GameInView(game) for game in dict.fromkeys([*own, *GAMES])]
    view = (await queries.look(table_service, table.id, interaction.user.id)).view if table.move else None
    return reference.with_inner(table.game, view)


def add_reference_commands(tree: app_commands.CommandTree[Any], table_service: TableService) -> None:
    async def topics(interaction: discord.Interaction) -> names.Names:
        """By name rather than by id, since two games may use one id."""
        at_hand = await _games_meant(table_service, interaction, interaction.namespace.table)
        return {known[0]: known for one in at_hand for known in GAMES[one.game].topics.values()}

    async def rule_texts(interaction: discord.Interaction) -> names.Names:
        games = [one.game for one in await _games_meant(table_service, interaction, None)]
        return {id: [f"{id} {rule}"] for id, rule in reference.rule_texts([*games, *GAMES]).items()}

    @tree.command(description="Look up a card, a character or a region")
    @app_commands.describe(name="What to look up. Leave it out for the game’s public facts", table=TABLE_HELP)
    @app_commands.autocomplete(name=autocomplete_from(topics), table=table_suggester(table_service))
    async def lookup(
        interaction: discord.Interaction, name: Name | None = None, table: Name | None = None
    ) -> None:
        async with answering(interaction):
            if name is None:
                found = await find_table(table_service, interaction, table)
                await show(interaction, *await facts_of(table_service, found.id, interaction.user.id))
                return
            page, title = reference.look_up(name, await _games_meant(table_service, interaction, table))
            await show(interaction, pages.pages([page], title))

    @tree.command(description="Find a rule by its id or by words")
    @app_commands.describe(query="An id such as MOVE-1, or words such as “retreat siege”")
    @app_commands.autocomplete(query=autocomplete_from(rule_texts))
    async def rule(interaction: discord.Interaction, query: Name) -> None:
        async with answering(interaction):
            games = [one.game for one in await _games_meant(table_service, interaction, None)]
            found = reference.find_rules(query, games)
            more = [page.id for page in found[_RULES_SHOWN:]]
            also = f"Also: {', '.join(more[:_RULES_NAMED])}{'…' * (len(more) > _RULES_NAMED)}" if more else ""
            await show(interaction, pages.pages(found[:_RULES_SHOWN], also))
