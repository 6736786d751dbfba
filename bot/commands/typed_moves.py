"""Typed moves: each game's shortcuts, and /act, which answers the open question of any game."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

import discord
from discord import app_commands

import rules
from bot import games
from bot.commands.support.builder import CommandParameter, build, ranged
from bot.commands.support.replies import answering, show_panel
from bot.commands.support.resolve import TABLE_HELP, Name, Suggester, find_table, table_suggester
from bot.games.entry import CommandOption, Shortcut, Typed
from bot.games.suggestions import by_value, suggestions
from bot.games.typed_moves import ACT, interpret
from bot.messages.controls import OPTIONS_IN_A_SELECT
from bot.play import moves, queries
from bot.play.service import TableService
from bot.store.records import Table
from bot.workers import SUGGESTING
from rules import Refused

_LONGEST_VALUE = 300


def add_typed_moves(tree: app_commands.CommandTree[Any], table_service: TableService) -> None:
    by_name: dict[str, dict[str, Shortcut]] = {}
    for game, entry in games.GAMES.items():
        for shortcut in (*entry.shortcuts, ACT):
            by_name.setdefault(shortcut.name, {})[game] = shortcut
    for versions in by_name.values():
        tree.add_command(_TypedCommand(table_service, versions).command())


class _TypedCommand:
    """One command, which means whatever the game at hand takes it to mean."""

    def __init__(self, table_service: TableService, versions: Mapping[str, Shortcut]) -> None:
        self._table_service, self._versions = table_service, versions

    def command(self) -> app_commands.Command[Any, ..., None]:
        first, *_ = shortcuts = list(self._versions.values())
        options: dict[str, list[CommandOption]] = {}
        for option in (option for shortcut in shortcuts for option in shortcut.options):
            options.setdefault(option.name, []).append(option)
        parameters = [
            CommandParameter(
                name,
                alike[0].help,
                ranged(str, (1, _LONGEST_VALUE)),
                required=sum(option.required for option in alike) == len(shortcuts),
                suggest=self._suggester(name),
            )
            for name, alike in options.items()
        ]
        table = CommandParameter("table", TABLE_HELP, Name, suggest=table_suggester(self._table_service))
        return build(first.name, first.help, [*parameters, table], self._play)

    async def _find(self, interaction: discord.Interaction, named: str | None) -> tuple[Table, Shortcut]:
        table = await find_table(self._table_service, interaction, named, among=self._versions)
        if table.game not in self._versions:
            raise Refused(f"That command is not for {rules.load(table.game).title}. Press Play, or use /act.")
        return table, self._versions[table.game]

    async def _play(self, interaction: discord.Interaction, given: dict[str, Any]) -> None:
        async with answering(interaction):
            table, shortcut = await self._find(interaction, given.pop("table", None))
            typed, user_id = _filled(given), interaction.user.id
            _check_options(table, shortcut, typed)
            if shortcut is ACT and not typed:
                context = await moves.open_panel(self._table_service, table.id, user_id)
            else:
                context = await moves.command(
                    self._table_service,
                    table.id,
                    user_id,
                    lambda current: interpret(shortcut, current, by_value(shortcut, current, typed)),
                    by_dm=interaction.guild_id is None,
                )
            await show_panel(interaction, context)

    def _suggester(self, name: str) -> Suggester:
        async def suggest(interaction: discord.Interaction, begun: str) -> list[app_commands.Choice[str]]:
            typed, user_id = _filled(dict(iter(interaction.namespace))), interaction.user.id
            try:
                table, shortcut = await self._find(interaction, typed.pop("table", None))
                context = await queries.player_context(self._table_service, table.id, user_id)
            except Refused:
                return []
            found = suggestions(shortcut, context, typed, name, begun[:_LONGEST_VALUE])
            shown = await SUGGESTING.run(lambda: list(islice(found, OPTIONS_IN_A_SELECT)), owner=user_id)
            return [app_commands.Choice(name=label, value=value) for value, label in shown]

        return suggest


def _filled(given: Mapping[str, Any]) -> dict[str, str]:
    texts = {name: value.strip()[:_LONGEST_VALUE] for name, value in given.items() if isinstance(value, str)}
    return {name: value for name, value in texts.items() if value}


def _check_options(table: Table, shortcut: Shortcut, typed: Typed) -> None:
    """Discord's command has every game's options, so it cannot check them for this game."""
    own = [option.name for option in shortcut.options]
    usage = f"In {rules.load(table.game).title}, /{shortcut.name}"
    if foreign := [name for name in typed if name not in own]:
        raise Refused(f"{usage} has no “{foreign[0]}”. It takes: {', '.join(own)}.")
    if missing := [
        option.name for option in shortcut.options if option.required and option.name not in typed
    ]:
        raise Refused(f"{usage} needs “{missing[0]}”.")
