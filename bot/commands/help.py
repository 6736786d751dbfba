"""/help: a game in one screen, and then the commands."""

from functools import cache
from importlib.resources import files
from typing import Any

import discord
from discord import app_commands

import rules
from bot import games
from bot.commands.support.replies import answering, show
from bot.commands.support.resolve import find_table
from bot.messages import emoji
from bot.messages.controls import GREY, ControlId, ControlKind, UnsentMessage, button, entry, select
from bot.play.service import TableService
from rules import Refused
from rules.kernel.words import listed

HELP = """\
**Learn.** `/tutorial` teaches by playing. In an unrated game, `/coach name` shows a friend your hand.

**Start.** `/new` posts an invitation to {games}. Once it is accepted, the game gets a thread. Name me as \
`opponent`, or give a `level`, to play the computer. In a team, `/game confer` opens a private thread.

**Play.** Press **Play** under the latest map. A private panel asks one question at a time, and offers only \
what is legal. **Back** works until you **Confirm**, and nobody sees a move before then. Secret choices \
also come by DM.

**Or type.** {shortcuts} `/act` answers whatever is being asked. A complete command is played at once; \
the panel asks for anything that it leaves open.

**Look.** `/map`, with a button for each theatre, or `/map region:`. \
`/hand`. `/lookup` for a card, character or region. \
`/rule` for a question or a rule’s id. `/log` for the history.{tools}

**Think.** `/why` says why something is not on offer. `/odds` gives the chances, and \
`/hint` the best moves, with reasons.

**Watch and study.** `/watch` lists live games to follow. `/replay` steps through any game, and can \
play on from any move.

**Wait less.** `/orders` answers in advance. `/reminders` and `/away` say when I may nudge you.

**Put it right.** `/undo` asks to take your last move back. Moderators have `/mod`, and \
`/check` finds what I lack in a channel.

**Compete.** `/ladder`, `/profile` and `/league me` show ratings and the games that you owe. Organisers \
start with `/league new`, and `/dispute call` calls a referee.

**Your games.** `/game list`, `status`, `resign`, `cancel`, `level`, `here` (move it to this channel) and \
`export` (a finished game’s files and animation). Outside a game’s thread, add `table:` to say which."""
_NEXT_STEPS = "`/tutorial` teaches it, `/new` starts a game, and `/rule` answers a question."
_COMMANDS_PAGE = "commands"


@cache
def _in_one_screen(game_id: str) -> str | None:
    page = files("bot.games").joinpath(f"data/help/{game_id}.md")
    return page.read_text(encoding="utf-8").strip() if page.is_file() else None


def help_page(game_id: str, choice: str = "") -> UnsentMessage:
    """The game in one screen, unless the choice is another game, a further page or the commands."""
    game_id = next((id for id in (choice, game_id) if id in games.GAMES), next(iter(games.GAMES)))
    control, summary = ControlId(ControlKind.HELP, 0, game_id), _in_one_screen(game_id)
    further = games.GAMES[game_id].help_pages
    if choice in further:
        title = further[choice]
        description = emoji.with_dice(_in_one_screen(choice) or "", rules.load(game_id).seat_names)
        buttons = [button("The game in brief", control._replace(argument=game_id))]
    elif summary and choice != _COMMANDS_PAGE:
        title, description = (
            rules.load(game_id).title,
            f"{emoji.with_dice(summary, rules.load(game_id).seat_names)}\n\n{_NEXT_STEPS}",
        )
        buttons = [button("Commands", control._replace(argument=_COMMANDS_PAGE), discord.ButtonStyle.primary)]
        buttons += [button(name, control._replace(argument=id)) for id, name in further.items()]
    else:
        title, description = "Red Arrow", _commands(game_id)
        buttons = [button("The game in brief", control._replace(argument=game_id))] if summary else []
    buttons.append(button("Tutorial", ControlId(ControlKind.LESSON, 0, argument="contents")))
    others = [entry(rules.load(id).title, id) for id in games.GAMES if id != game_id]
    embed = discord.Embed(title=title, description=description, colour=GREY)
    return UnsentMessage(embeds=[embed], rows=[buttons, [select("Another game", control, others)]])


def _commands(game_id: str) -> str:
    shortcuts = " ".join(f"`/{shortcut.name}`" for shortcut in games.GAMES[game_id].shortcuts) + "."
    titles = listed([rules.load(game).title for game in games.GAMES], "or")
    tools = "".join(f" `/{group.name}` {group.summary}." for group in games.tool_groups())
    return HELP.format(shortcuts=shortcuts, games=titles, tools=tools)


def add_help(tree: app_commands.CommandTree[Any], table_service: TableService) -> None:
    @tree.command(name="help", description="The game in one screen, and how to play it here")
    async def show_help(interaction: discord.Interaction) -> None:
        async with answering(interaction):
            try:
                game_id = (await find_table(table_service, interaction, None)).game
            except Refused:
                game_id = next(iter(games.GAMES))
            await show(interaction, help_page(game_id))
