"""/lookup and /rule, which can be used with or without a game."""

from typing import Any

import discord
from discord import app_commands

from bot.commands.finding import TABLE_HELP, Name, find_table, suggesting, table_suggester
from bot.commands.looking import facts_of
from bot.commands.replies import answering, show
from bot.games import GAMES, reference
from bot.games.reference import AtHand
from bot.messages import reading
from bot.play import looking, names
from bot.play.hall import Hall
from rules import Refused

_RULES_SHOWN, _RULES_NAMED = 4, 20


async def _at_hand(hall: Hall, interaction: discord.Interaction, named: str | None) -> list[AtHand]:
    """The game that is meant. Where that is not clear, every game, with the caller's own first."""
    try:
        table = await find_table(hall, interaction, named)
    except Refused:
        if named:
            raise
        own = [table.game for table in await hall.tables_of(interaction.user.id)]
        return [AtHand(game) for game in dict.fromkeys([*own, *GAMES])]
    view = (await looking.look(hall, table.id, interaction.user.id)).view if table.move else None
    return reference.with_inner(table.game, view)


def add_reference_commands(tree: app_commands.CommandTree[Any], hall: Hall) -> None:
    async def topics(interaction: discord.Interaction) -> names.Names:
        """By name rather than by id, since two games may use one id."""
        at_hand = await _at_hand(hall, interaction, interaction.namespace.table)
        return {known[0]: known for one in at_hand for known in GAMES[one.game].topics.values()}

    async def rule_texts(interaction: discord.Interaction) -> names.Names:
        games = [one.game for one in await _at_hand(hall, interaction, None)]
        return {id: [f"{id} {rule}"] for id, rule in reference.rule_texts([*games, *GAMES]).items()}

    @tree.command(description="Look up a card, a character or a region")
    @app_commands.describe(name="What to look up. Leave it out for the game’s public facts", table=TABLE_HELP)
    @app_commands.autocomplete(name=suggesting(topics), table=table_suggester(hall))
    async def lookup(
        interaction: discord.Interaction, name: Name | None = None, table: Name | None = None
    ) -> None:
        async with answering(interaction):
            if name is None:
                ours = await find_table(hall, interaction, table)
                await show(interaction, *await facts_of(hall, ours.id, interaction.user.id))
                return
            page, title = reference.look_up(name, await _at_hand(hall, interaction, table))
            await show(interaction, reading.pages([page], title))

    @tree.command(description="Find a rule by its id or by words")
    @app_commands.describe(query="An id such as MOVE-1, or words such as “retreat siege”")
    @app_commands.autocomplete(query=suggesting(rule_texts))
    async def rule(interaction: discord.Interaction, query: Name) -> None:
        async with answering(interaction):
            games = [one.game for one in await _at_hand(hall, interaction, None)]
            found = reference.find_rules(query, games)
            more = [page.id for page in found[_RULES_SHOWN:]]
            also = f"Also: {', '.join(more[:_RULES_NAMED])}{'…' * (len(more) > _RULES_NAMED)}" if more else ""
            await show(interaction, reading.pages(found[:_RULES_SHOWN], also))
