"""Commands that only look: /log, /hand and /help."""

from typing import Any

import discord
from discord import app_commands

import rules
from bot import games, render, workers
from bot.commands.maps import add_map_command
from bot.commands.support.replies import answering, show
from bot.commands.support.resolve import (
    TABLE_HELP,
    Name,
    Number,
    find_table,
    table_suggester,
)
from bot.messages import pages
from bot.messages.boards import add_board, drawn
from bot.messages.controls import GREY, UnsentMessage
from bot.play import queries
from bot.play.service import TableService
from rules import Refused
from rules.kernel.words import listed

HELP = """\
**Start.** `/new` posts an invitation to {games}. Once it is accepted, the game gets a thread. Name me as \
`opponent` to play the computer.

**Play.** Press **Play** under the latest map. A private panel asks one question at a time, and offers only \
what is legal. **Back** works until you **Confirm**, and nobody sees a move before then. Secret choices \
also come by DM.

**Or type.** {shortcuts} `/act` answers whatever is being asked. A complete command is played at once; \
the panel asks for anything that it leaves open.

**Look.** `/map`, with a button for each theatre, or `/map region:`. \
`/hand`. `/lookup` for a card, character or region. \
`/rule` by id or by words. `/log` for the history.{tools}

**Think.** `/why` says why something is not on offer. `/odds` gives the chances, and \
`/hint` the computer’s move.

**Wait less.** `/orders` answers in advance. `/reminders` and `/away` say when I may nudge you.

**Put it right.** `/undo` asks to take your last move back. Moderators have `/mod`, and \
`/check` finds what I lack in a channel.

**Compete.** `/ladder`, `/profile` and `/league me` show ratings and the games that you owe. Organisers \
start with `/league new`, and `/dispute call` calls a referee.

**Your games.** `/game list`, `status`, `resign`, `cancel`, `here` (move a game to this channel) and \
`export` (a finished game’s files). Outside a game’s thread, add `table:` to say which."""


async def hand_of(table_service: TableService, table_id: int, user_id: int) -> list[UnsentMessage]:
    seen = await queries.look(table_service, table_id, user_id, must_play=True)
    messages = pages.digest(seen.table, seen.game.hand(seen.view), "You hold nothing.")
    if games.GAMES[seen.table.game].private_board:
        await add_board(messages[0], seen.table, seen.view, seen.events)
    if cards := await drawn(seen.table, render.hand, seen.view):
        if messages[0].attachments:
            messages[0].show(cards)
            # The picture comes before the text, which on a phone is several screens long.
            messages[0].embeds.insert(0, messages[0].embeds.pop())
        else:
            messages[0].attach(cards)
    return messages


async def facts_of(
    table_service: TableService, table_id: int, user_id: int, only: str = ""
) -> list[UnsentMessage]:
    seen = await queries.look(table_service, table_id, user_id)
    return pages.look_up(seen.table, seen.game.look_up(seen.view), only)


async def log_of(
    table_service: TableService,
    table_id: int,
    user_id: int,
    *,
    move: int | None = None,
    page: int | None = None,
) -> UnsentMessage:
    history = await queries.history(table_service, table_id, user_id)
    return await workers.BRIEF.run(lambda: pages.log(history, move=move, page=page), owner=user_id)


def add_info_commands(tree: app_commands.CommandTree[Any], table_service: TableService) -> None:
    tables = table_suggester(table_service)

    add_map_command(tree, table_service)

    @tree.command(name="log", description="Page through what has happened in a game")
    @app_commands.describe(move="Open at this move. The latest, unless you say", table=TABLE_HELP)
    @app_commands.autocomplete(table=tables)
    async def show_log(
        interaction: discord.Interaction, move: Number | None = None, table: Name | None = None
    ) -> None:
        async with answering(interaction, heavy=True):
            found = await find_table(table_service, interaction, table)
            await show(interaction, await log_of(table_service, found.id, interaction.user.id, move=move))

    @tree.command(description="Your cards, with their texts. Only you see them")
    @app_commands.describe(table=TABLE_HELP)
    @app_commands.autocomplete(table=tables)
    async def hand(interaction: discord.Interaction, table: Name | None = None) -> None:
        async with answering(interaction):
            found = await find_table(table_service, interaction, table)
            await show(interaction, *await hand_of(table_service, found.id, interaction.user.id))

    @tree.command(name="help", description="How to play here")
    async def show_help(interaction: discord.Interaction) -> None:
        async with answering(interaction):
            try:
                entry = games.GAMES[(await find_table(table_service, interaction, None)).game]
            except Refused:
                entry = next(iter(games.GAMES.values()))
            shortcuts = " ".join(f"`/{shortcut.name}`" for shortcut in entry.shortcuts) + "."
            titles = listed([rules.load(game).title for game in games.GAMES], "or")
            tools = "".join(f" `/{group.name}` {group.summary}." for group in games.tool_groups())
            description = HELP.format(shortcuts=shortcuts, games=titles, tools=tools)
            embed = discord.Embed(title="Red Arrow", description=description, colour=GREY)
            await show(interaction, UnsentMessage(embeds=[embed]))
