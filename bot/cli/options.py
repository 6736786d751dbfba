"""What several commands take."""

from pathlib import Path
from typing import Annotated

import typer

import rules

GameId = Annotated[str, typer.Argument(metavar="GAME", help=f"One of: {', '.join(rules.GAMES)}.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")]
DatabasePath = Annotated[
    Path | None,
    typer.Option(dir_okay=False, help="The SQLite file. Default: REDARROW_DATABASE, or in your data folder."),
]
