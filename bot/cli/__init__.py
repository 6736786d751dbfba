"""The `redarrow` command. Each command imports what it needs, so that none waits for discord.py in vain."""

from collections.abc import Callable
from typing import Any

import typer
from typer.core import TyperGroup

from bot.cli import benchmarks, fitting, ladder, maintenance, run, tools
from bot.settings import HostError
from bot.store import UnusableDatabase
from rules import Refused


class _ErrorReportingGroup(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except (HostError, Refused, UnusableDatabase) as error:
            typer.secho(str(error), err=True, fg="red")
            raise typer.Exit(1) from error


# Tracebacks must not show local variables: one of them is the token.
app = typer.Typer(
    cls=_ErrorReportingGroup,
    help="A Discord referee for Middle-earth war games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

_PANELS: dict[str, list[Callable[..., None]]] = {
    "Running": [run.run, run.demo],
    "Looking after a database": [
        maintenance.status,
        maintenance.health,
        maintenance.backup,
        maintenance.restore,
        maintenance.check,
        maintenance.mend,
    ],
    "Tools": [
        tools.render,
        tools.verify,
        tools.replay,
        fitting.refit,
        fitting.refit_raid,
        benchmarks.simulate,
        benchmarks.bench,
    ],
}
for panel, commands in _PANELS.items():
    for command in commands:
        app.command(rich_help_panel=panel)(command)
app.command(hidden=True)(run.start)
app.add_typer(ladder.app, name="ladder", rich_help_panel="Tools")
