"""The `redarrow` command. Each command imports what it needs, so that none waits for discord.py in vain."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import track
from rich.table import Table

import rules
from bot import settings, simulation
from bot.settings import HostError

# Tracebacks must not show local variables: one of them is the token.
app = typer.Typer(
    help="A Discord referee for Middle-earth war games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

GameId = Annotated[str, typer.Argument(metavar="GAME", help=f"One of: {', '.join(rules.GAMES)}.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")]
Database = Annotated[
    Path | None,
    typer.Option(dir_okay=False, help="The SQLite file. Default: REDARROW_DATABASE, or in your data folder."),
]
Port = Annotated[
    int, typer.Option(min=0, max=65535, help="The demo's port on 127.0.0.1. 0 picks a free one.")
]
Browser = Annotated[bool, typer.Option(help="Open the demo in your browser.")]

_BENCHMARKS = {
    "frame_floor_ms": "Copying and encoding one map (ms): the floor",
    "warm_frame_ratio": "A warm frame, in floors",
    "new_frame_ratio": "The first frame of a new position, in floors",
    "frame_bytes": "The largest frame (bytes)",
    "yardstick_ms": "sum(i*i for i in range(5_000_000)) (ms): the yardstick",
    "turns_per_yardstick": "Game turns of random play in one yardstick",
}


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except (HostError, rules.Refused) as error:
        typer.secho(str(error), err=True, fg="red")
        raise typer.Exit(1) from error


@app.command()
def run(database: Database = None) -> None:
    """Run the bot on Discord, with DISCORD_TOKEN from the environment or a .env file."""
    import discord

    from bot import serving

    with _plain_errors():
        token = serving.checked_token()
        discord.utils.setup_logging()
        serving.until_stopped(serving.serve(token, database or settings.database(), typer.echo))


@app.command()
def demo(port: Port = 0, browser: Browser = True) -> None:
    """Play on a simulated Discord in your browser. It needs no token, and keeps nothing."""
    with _plain_errors():
        if not find_spec("simcord"):
            raise HostError('The demo is an extra. Install Red Arrow again as "redarrow[demo]".')
        from bot import serving
        from bot.demo import host

        serving.until_stopped(host(port, browser, typer.echo))


@app.command(hidden=True)
def start(database: Database = None, port: Port = 0, browser: Browser = True) -> None:
    """What deploy/start does: `run` if there is a token, and otherwise `demo`."""
    with _plain_errors():
        has_token = settings.token() is not None
    if has_token:
        run(database)
    else:
        typer.echo("DISCORD_TOKEN is not set, so this is the demo.")
        demo(port, browser)


@app.command()
def simulate(
    game_id: GameId,
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many games to play.")] = 100,
    seed: Annotated[str, typer.Option(help="The same seed plays the same games.")] = "0",
    as_json: AsJson = False,
) -> None:
    """Play seeded games between random players, and report how they went."""
    with _plain_errors():
        game = rules.load(game_id)
    numbers = track(range(games), f"Playing {game.title}", console=Console(stderr=True))
    figures = simulation.summary(game, [simulation.play(game, f"{seed}/{number}") for number in numbers])
    if as_json:
        typer.echo(json.dumps({"game": game_id, "seed": seed} | figures, indent=2))
        return
    wins = Table("Side", "Wins", "Share", "By kind")
    for seat, won in figures["wins"].items():
        kinds = ", ".join(f"{kind} {count}" for kind, count in figures["wins_by_kind"][seat].items())
        wins.add_row(game.seat_names[seat], str(won), f"{won / games:.0%}", kinds)
    lengths = Table("In a game", "Least", "Median", "Mean", "Most")
    for key, title in (("turns", "Turns"), ("hand_offs", "Hand-offs"), ("answers", "Answers")):
        lengths.add_row(title, *(f"{value:g}" for value in figures[key].values()))
    Console().print(wins, lengths)


@app.command()
def render(
    game_id: GameId = "wotr",
    output: Annotated[
        Path, typer.Option("--output", "-o", dir_okay=False, help="The file to write: .jpg, .png or .webp.")
    ] = Path("board.jpg"),
    position: Annotated[str | None, typer.Option(help="A line of WPN. Default: the opening board.")] = None,
    region: Annotated[str | None, typer.Option(help="Draw a close-up of this region.")] = None,
) -> None:
    """Write a board to a file, as a spectator sees it."""
    from bot import render
    from bot.games import GAMES
    from bot.play.names import resolve

    with _plain_errors():
        game = rules.load(game_id)
        view = game.view(_state(game, position), None)
        if region is None:
            _save(render.draw(game_id, view), output)
        else:
            names = {id: GAMES[game_id].places.get(id, [id]) for id in render.places(game_id)}
            _save(render.close_up(game_id, view, resolve(region, names, "region")).data, output)
    typer.echo(f"Wrote {output}")


@app.command()
def bench(
    rounds: Annotated[int, typer.Option(min=1, max=100, help="More rounds give steadier figures.")] = 7,
    as_json: AsJson = False,
) -> None:
    """Measure the cost of drawing a map and the speed of the rules."""
    from bot.bench import measure

    with Console(stderr=True).status("Measuring"):
        figures = measure(rounds)
    if as_json:
        typer.echo(json.dumps(figures, indent=2))
        return
    table = Table("CPU time, measured in this run", "Figure")
    for key, value in figures.items():
        table.add_row(_BENCHMARKS[key], f"{value:,}")
    Console().print(table)


def _state(game: rules.Game[Any, Any], position: str | None) -> Any:
    if position is None:
        return game.start({}, rules.Seeded(b"render")).state
    if not hasattr(game, "from_position"):
        raise HostError(f"{game.title} has no notation for positions.")
    return game.from_position(position.strip())


def _save(jpeg: bytes, path: Path) -> None:
    from PIL import Image

    kind = path.suffix.lower()
    if kind not in (".jpg", ".jpeg", ".png", ".webp"):
        raise HostError(f"Cannot write {path}: its name must end in .jpg, .png or .webp.")
    try:
        if kind in (".jpg", ".jpeg"):
            path.write_bytes(jpeg)
        else:
            Image.open(BytesIO(jpeg)).save(path)
    except OSError as error:
        raise HostError(f"Cannot write {path}: {error.strerror or error}.") from error
