"""Slash commands whose options come from the registry of games, and so cannot be spelt out in a signature."""

import inspect
import keyword
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, NamedTuple

import discord
from discord import app_commands

from bot.commands.support.resolve import Suggester

Handler = Callable[[discord.Interaction, dict[str, Any]], Awaitable[None]]


class CommandParameter(NamedTuple):
    name: str
    help: str
    annotation: Any = str
    required: bool = False
    choices: Mapping[str, str] = {}
    """Each value with its label."""
    suggest: Suggester | None = None


def ranged(kind: type, span: tuple[int, int] | None) -> Any:
    limited: Any = app_commands.Range
    return limited[kind, *span] if span else kind


def build(
    name: str, help: str, parameters: Sequence[CommandParameter], handler: Handler
) -> app_commands.Command[Any, ..., None]:
    """The handler gets the options that were given, by name."""
    by_argument = {
        parameter.name + "_" * keyword.iskeyword(parameter.name): parameter
        for parameter in sorted(parameters, key=lambda parameter: not parameter.required)
    }

    async def callback(interaction: discord.Interaction, **arguments: Any) -> None:
        given = {by_argument[key].name: value for key, value in arguments.items() if value is not None}
        await handler(interaction, given)

    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    vars(callback)["__signature__"] = inspect.Signature(
        [inspect.Parameter("interaction", kind)]
        + [
            inspect.Parameter(
                key, kind, annotation=p.annotation, default=inspect.Parameter.empty if p.required else None
            )
            for key, p in by_argument.items()
        ]
    )
    for key, parameter in by_argument.items():
        app_commands.rename(**{key: parameter.name})(callback)
        app_commands.describe(**{key: parameter.help})(callback)
        if parameter.choices:
            choices = [app_commands.Choice(name=label, value=id) for id, label in parameter.choices.items()]
            app_commands.choices(**{key: choices})(callback)
        if parameter.suggest:
            app_commands.autocomplete(**{key: parameter.suggest})(callback)
    return app_commands.Command(name=name, description=help, callback=callback)
