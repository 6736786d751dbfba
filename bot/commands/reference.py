"""/lookup and /rule, which can be used with or without a game."""

from collections.abc import Collection, Sequence
from itertools import accumulate
from typing import Any

import discord
from discord import app_commands

from bot.commands.info import facts_of
from bot.commands.support.replies import answering, show
from bot.commands.support.resolve import TABLE_HELP, Name, autocomplete_from, find_table, table_suggester
from bot.games import GAMES, reference
from bot.games.reference import GameInView
from bot.games.rule_search import WORDS
from bot.messages import pages, text
from bot.messages.controls import OPTIONS_IN_A_SELECT, ControlId, ControlKind, UnsentMessage, entry, select
from bot.play import names, queries
from bot.play.service import TableService
from rules import Refused
from rules.kernel import Page

_RULES_SHOWN, _RULES_NAMED = 4, 10
_A_SCREEN = 700
"""Characters. Rules after the best are shown whole only while all fit on a phone."""


def rules_found(query: str, game_ids: Sequence[str], left_out: Collection[str] = ()) -> UnsentMessage:
    """The best answers in full, and the next best in a list. A section is listed further."""
    found, is_section = reference.find_rules(query, game_ids, left_out), reference.is_rule_id(query)
    lengths = accumulate(len(page.text) for page in found[:_RULES_SHOWN])
    shown = found[: max(1, sum(is_section or length <= _A_SCREEN for length in lengths))]
    footnotes = [note for mark, note in WORDS.footnotes.items() if any(mark in page.text for page in shown)]
    message = pages.pages(shown, " ".join(footnotes))
    if more := found[len(shown) :][: OPTIONS_IN_A_SELECT if is_section else _RULES_NAMED]:
        entries = [entry(_label(page), page.id, page.text) for page in more]
        name = "More of this section" if is_section else "Next best matches"
        message.rows = [[select(name, ControlId(ControlKind.RULE, 0), entries)]]
    return message


def _label(rule: Page) -> str:
    return f"{rule.id} · {WORDS.headings[rule.id]}" if rule.id in WORDS.headings else rule.title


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


async def _rulebooks_meant(
    table_service: TableService, interaction: discord.Interaction
) -> tuple[list[str], set[str]]:
    """The games, and the rules that their options leave out."""
    at_hand = await _games_meant(table_service, interaction, None)
    return [one.game for one in at_hand], {id for one in at_hand for id in one.left_out}


def add_reference_commands(tree: app_commands.CommandTree[Any], table_service: TableService) -> None:
    async def topics(interaction: discord.Interaction) -> names.Names:
        """By name rather than by id, since two games may use one id."""
        at_hand = await _games_meant(table_service, interaction, interaction.namespace.table)
        return {known[0]: known for one in at_hand for known in one.topics.values()}

    async def suggest_rules(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        """The rules whose ids begin so. Or else the question itself, for all its answers, and then each."""
        games, left_out = await _rulebooks_meant(table_service, interaction)
        texts, begun = reference.rule_texts([*games, *GAMES]), names.plain(typed)
        ids = [id for id in texts if names.plain(id).startswith(begun) and id not in left_out]
        labels = {} if ids else {typed[:100]: f"Ask: {typed}"}
        for id in ids or reference.by_words(typed, games, left_out):
            labels[id] = f"{id} {WORDS.headings.get(id, texts[id])}"
        shown = list(labels.items())[:OPTIONS_IN_A_SELECT]
        return [app_commands.Choice(name=text.clip(label, 100), value=value) for value, label in shown]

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

    @tree.command(description="Ask about the rules in plain words, or find a rule by its id")
    @app_commands.describe(query="A question such as “how do I win”, or an id such as MOVE-1")
    @app_commands.autocomplete(query=suggest_rules)
    async def rule(interaction: discord.Interaction, query: Name) -> None:
        async with answering(interaction):
            await show(interaction, rules_found(query, *await _rulebooks_meant(table_service, interaction)))
