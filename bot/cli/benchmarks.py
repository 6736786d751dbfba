"""Commands that play or time games, and print figures."""

import json
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from enum import StrEnum
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import track
from rich.table import Table

from bot.bench import simulation
from bot.bench.simulation import WITH_ORDERS, SimulatedGame, SimulatedGames
from bot.cli.options import AsJson, GameId
from bot.settings import HostError
from rules.kernel import NORMAL

_PLAY = {
    "draws": "Draws",
    "turns": "Turns in all",
    "median_turns": "Turns in the median game",
    "answers": "Answers in all",
    "answers_by_orders": "Answers by standing orders",
    "handoffs": "Hand-offs in all",
    "handoffs_per_turn": "Hand-offs a turn",
    "computer_p99_ms": "CPU for 99 of 100 computer answers (ms)",
    "computer_max_ms": "CPU for the slowest computer answer (ms)",
}


def simulate(
    game_id: GameId,
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many games to play.")] = 100,
    seed: Annotated[str, typer.Option(help="The same seed plays the same games.")] = "0",
    players: Annotated[
        str | None,
        typer.Option(
            help="One for each seat, such as computer,random, or one for all. Random, unless you say. "
            "A level's name, as in hard,normal, is the computer at that level. "
            "Some games also have greedy or passer. "
            "For standing orders, add any of +orders, +presets and +queue to a name."
        ),
    ] = None,
    level: Annotated[
        str | None,
        typer.Option(help="The level of the player “computer”, which then plays unless you name others."),
    ] = None,
    orders: Annotated[bool, typer.Option("--orders", help="Every player sets standing orders.")] = False,
    alternate: Annotated[bool, typer.Option("--alternate", help="Change sides after every game.")] = False,
    option: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A start option of the game. Repeatable.")
    ] = None,
    jobs: Annotated[int, typer.Option(min=1, max=64, help="How many processes play at once.")] = 1,
    as_json: AsJson = False,
) -> None:
    """Play seeded games, and report how they went."""
    if players is None:
        players = simulation.COMPUTER if level else simulation.RANDOM
    names = [name.strip().lower() for name in players.split(",")]
    if orders:
        names = [name.removesuffix(WITH_ORDERS) + WITH_ORDERS for name in names]
    series = SimulatedGames(game_id, seed, names, _start_options(option or ()), alternate, level or NORMAL)
    seating = series.seating(0)
    playing = f"Playing {series.game.title}"
    records = list(track(_played(series, games, jobs), playing, games, console=Console(stderr=True)))
    figures = simulation.summary(records)
    if as_json:
        typer.echo(
            json.dumps(
                {"game": game_id, "seed": seed, "players": names, "level": series.level} | figures, indent=2
            )
        )
        return
    wins = Table("Winner", "Wins", "Share", "95% interval", "By kind")
    for seat, won in figures["wins"].items():
        kinds = ", ".join(f"{kind} {count}" for kind, count in figures["wins_by_kind"][seat].items())
        side = series.game.seat_names[seat] + ("" if alternate else f" ({seating[seat]})")
        wins.add_row(side, *_share(won, games), kinds)
    if alternate:
        wins.add_section()
        for name, won in figures["wins_by_player"].items():
            wins.add_row(name, *_share(won, games))
    Console().print(wins, _table(f"In {games:,} {'game' if games == 1 else 'games'}", _PLAY, figures))


def _share(won: int, games: int) -> tuple[str, str, str]:
    low, high = simulation.wilson_interval(won, games)
    return str(won), f"{won / games:.1%}", f"{100 * low:.0f}–{high:.0%}"


def _start_options(pairs: Sequence[str]) -> dict[str, Any]:
    options = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise HostError(f"Write an option as NAME=VALUE, not as {pair!r}.")
        try:
            options[name] = json.loads(value)
        except ValueError:
            options[name] = value
    return options


def _played(series: SimulatedGames, games: int, jobs: int) -> Iterator[SimulatedGame]:
    if jobs == 1:
        yield from map(series.play, range(games))
    else:
        with ProcessPoolExecutor(jobs) as pool:
            yield from pool.map(series.play, range(games), chunksize=1 + games // 1000)


class BenchmarkName(StrEnum):
    LOAD = "load"
    STALLS = "stalls"
    IMPORT = "import"
    PLAY = "play"
    TABLE = "table"


_LIVE_GAMES = 10_000


def bench(
    rounds: Annotated[int, typer.Option(min=1, max=100, help="More rounds give steadier figures.")] = 7,
    games: Annotated[
        int, typer.Option(min=2, max=100_000, help="How many live games to hold.")
    ] = _LIVE_GAMES,
    only: Annotated[list[BenchmarkName] | None, typer.Option(help="Run just this part. Repeatable.")] = None,
    scale: Annotated[
        float | None,
        typer.Option(
            min=0.0001,
            max=1,
            help="The size of the heavy cases, where 1 is the stated limits. "
            f"Unless you say, it is --games over {_LIVE_GAMES:,}.",
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Measure the rules, the map, the bot under load, and presses and posts. It takes about 15 minutes."""
    from bot.bench.suite import TITLES, measure

    with Console(stderr=True).status("Measuring"):
        figures = measure(rounds, games, scale or min(1, games / _LIVE_GAMES), only or list(BenchmarkName))
    if as_json:
        typer.echo(json.dumps(figures, indent=2))
    else:
        Console().print(_table("Measured in this run", TITLES, figures))


def _table(heading: str, titles: Mapping[str, str], figures: Mapping[str, Any]) -> Table:
    table = Table(heading)
    table.add_column("Figure", justify="right")
    for key, title in titles.items():
        if key in figures:
            table.add_row(title, f"{figures[key]:,}")
    return table
