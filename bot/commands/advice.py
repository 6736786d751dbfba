"""Commands that help with the next move: /why, /odds, /hint and /orders."""

from functools import lru_cache
from random import Random
from typing import Any

import discord
from discord import app_commands

import rules
from bot import games, workers
from bot.commands.support.replies import answering, show
from bot.commands.support.resolve import TABLE_HELP, Name, autocomplete_from, find_table, table_suggester
from bot.games.entry import Entry
from bot.messages import orders as order_pages
from bot.messages import pages
from bot.messages.hints import hint_page
from bot.play import hints, moves, names, orders, queries
from bot.play.moves import PlayerContext
from bot.play.service import TableService
from bot.store.records import Table
from rules import Game, Menu, Refused
from rules.kernel import Page

_MOST_EXPLAINED = 30


def _why_candidates(entry: Entry, context: PlayerContext) -> tuple[Menu, names.Names]:
    """The open menu, and all that might have been on it."""
    if context.preview is None:
        raise Refused(moves.why_no_question(context.table))
    menu = context.preview.prompt
    if not isinstance(menu, Menu):
        raise Refused("You are not choosing from a list just now. Press Play: the panel says what is needed.")
    known = entry.why_candidates(context, menu) if entry.why_candidates else entry.places
    return menu, names.with_nicknames(known, context.game.nicknames)


def _why(entry: Entry, context: PlayerContext, what: str | None) -> Page:
    menu, known = _why_candidates(entry, context)

    def reason(id: str) -> str:
        if menu.option((id,)):
            return "This is on offer."
        return (menu.excuse and menu.excuse(id)) or "This is not one of the choices now."

    if what:
        if not known:
            raise Refused(f"There is nothing to explain about this question: {menu.text}")
        known = names.without_namesakes(what, known, context.game.nicknames)
        ids = names.candidates(what, known)[:_MOST_EXPLAINED] or [names.resolve(what, known, "choice")]
    else:
        ids = [id for id in known if not menu.option((id,))]
    if len(ids) > _MOST_EXPLAINED:
        raise Refused(f"{menu.text} Say which choice you miss, with “what”.")
    alike: dict[str, list[str]] = {}
    for id in ids:
        alike.setdefault(reason(id), []).append(known[id][0])
    lines = [f"• {'; '.join(missed)}: {because}" for because, missed in alike.items()] or [
        "Nothing is left out."
    ]
    return Page("why", "Why not?", "\n".join([menu.text, "", *lines]))


@lru_cache(maxsize=64)
def _all_odds(game: Game[Any, Any], saved: bytes, seat: str) -> list[Page]:
    """A crowded board takes a second or two, and people ask again with another “about”."""
    return list(game.all_odds(game.loads(saved), seat))


@lru_cache(maxsize=16)
def _spectators_odds(game: Game[Any, Any], saved: bytes) -> list[Page]:
    """Every seat's. They are worked out with every secret dealt afresh, so that none can show through."""
    state = game.redeal(game.loads(saved), None, Random(0))
    risks: dict[Page, list[str]] = {}
    for seat in game.seats(state):
        for page in game.all_odds(state, seat):
            risks.setdefault(page, []).append(seat)
    return [
        Page(f"{seats[0]}/{page.id}", f"{game.seat_names[seats[0]]}: {page.title}", page.text)
        if len(seats) == 1
        else page
        for page, seats in risks.items()
    ]


async def _odds_for(table_service: TableService, table: Table, user_id: int) -> list[Page]:
    async with table_service.reading(table.id) as txn:
        if not table.move:
            raise Refused(moves.why_no_question(table))
        game, player, saved = txn.game, txn.table.player(user_id), txn.game.dumps(await txn.state())
    if player and player.seat:
        return await workers.LONG.run(_all_odds, game, saved, player.seat)
    return await workers.LONG.run(_spectators_odds, game, saved)


def add_advice_commands(tree: app_commands.CommandTree[Any], table_service: TableService) -> None:
    tables = table_suggester(table_service)

    async def game_and_context(
        interaction: discord.Interaction, named: str | None
    ) -> tuple[Entry, PlayerContext]:
        table = await find_table(table_service, interaction, named)
        return games.GAMES[table.game], await queries.player_context(
            table_service, table.id, interaction.user.id
        )

    async def missing(interaction: discord.Interaction) -> names.Names:
        menu, known = _why_candidates(*await game_and_context(interaction, interaction.namespace.table))
        return {id: name for id, name in known.items() if not menu.option((id,))}

    @tree.command(description="Why something is not on offer now")
    @app_commands.describe(
        what="The action, card or place that you miss. Leave it out for all", table=TABLE_HELP
    )
    @app_commands.autocomplete(what=autocomplete_from(missing), table=tables)
    async def why(
        interaction: discord.Interaction, what: Name | None = None, table: Name | None = None
    ) -> None:
        async with answering(interaction):
            entry, context = await game_and_context(interaction, table)
            await show(interaction, *pages.digest(context.table, [_why(entry, context, what)]))

    @tree.command(description="The exact chances of each attack or other risk that you could run now")
    @app_commands.describe(about="Only those that name this, such as a region", table=TABLE_HELP)
    @app_commands.autocomplete(table=tables)
    async def odds(
        interaction: discord.Interaction, about: Name | None = None, table: Name | None = None
    ) -> None:
        async with answering(interaction, heavy=True):
            meant = await find_table(table_service, interaction, table)
            found = await _odds_for(table_service, meant, interaction.user.id)
            if not found:
                raise Refused("There is no risk that you could run just now, so there are no odds to give.")
            if about:
                titles = names.with_nicknames(
                    {page.id: [page.title] for page in found}, rules.load(meant.game).nicknames
                )
                wanted = names.suggest(about, titles) or [names.resolve(about, titles, "risk")]
                found = [page for page in found if page.id in wanted]
            await show(interaction, *pages.digest(meant, found))

    @tree.command(description="The computer’s best moves in your seat, and why. Not in rated games")
    @app_commands.describe(table=TABLE_HELP)
    @app_commands.autocomplete(table=tables)
    async def hint(interaction: discord.Interaction, table: Name | None = None) -> None:
        async with answering(interaction, heavy=True):
            found = await find_table(table_service, interaction, table)
            await show(
                interaction, hint_page(*await hints.hints(table_service, found.id, interaction.user.id))
            )

    @tree.command(name="orders", description="Answer in advance, so that nobody waits for you")
    @app_commands.describe(table=TABLE_HELP)
    @app_commands.autocomplete(table=tables)
    async def standing_orders(interaction: discord.Interaction, table: Name | None = None) -> None:
        async with answering(interaction):
            found = await find_table(table_service, interaction, table)
            await show(
                interaction,
                order_pages.page(await orders.review(table_service, found.id, interaction.user.id)),
            )
