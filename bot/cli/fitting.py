"""Commands that fit the models which ship as data. They need numpy, which playing does not."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
import typer

from bot.settings import HostError

T = TypeVar("T")
Seed = Annotated[str, typer.Option(help="The same seed gives the same model.")]
Output = Annotated[Path, typer.Option("--output", "-o", dir_okay=False, help="The file to write.")]


def refit(
    games: Annotated[int, typer.Option(min=4, max=100_000, help="How many games to play.")] = 3500,
    seed: Seed = "rhovanion",
    output: Output = Path("win-model.json"),
    race_table: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Also solve the race table, and write it here.")
    ] = None,
) -> None:
    """Fit War of the Ring's win model to self-play, and test it on games that it has not seen."""
    with _fitting_into(output):
        from bot.bench import race_table as race
        from bot.bench import win_model

        if race_table:
            race_table.write_bytes(race.solve())
        model = win_model.fit([win_model.record(*game) for game in _shown(win_model.self_play(seed, games))])
        output.write_text(as_json({"seed": seed, **model}))
        typer.echo(json.dumps({name: model[name] for name in ("held_out", "calibration")}, indent=1))


def refit_raid(
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many games each side plays.")] = 2000,
    seed: Seed = "fit",
    output: Output = Path("raid-networks.json"),
    afresh: Annotated[bool, typer.Option("--afresh", help="Start from random weights.")] = False,
) -> None:
    """Train further the networks by which the skirmish computer judges the Raid."""
    with _fitting_into(output):
        from bot.bench.raid_model import train
        from rules.skirmish.figures import SIDES

        networks = {side: train(side, seed, games, _shown(range(games)), afresh=afresh) for side in SIDES}
        output.write_text(as_json(networks))


def as_json(model: Any) -> str:
    """With each list of numbers on one line."""
    text = json.dumps(msgspec.to_builtins(model), indent=1)
    return re.sub(r"\[[-\d.,e\s]+\]", lambda numbers: "".join(numbers[0].split()), text) + "\n"


@contextmanager
def _fitting_into(output: Path) -> Iterator[None]:
    if not find_spec("numpy"):
        raise HostError("Fitting needs numpy. Install it with: pip install -e '.[dev]'")
    try:
        # Appending tries the path before the long wait, and spoils no file that is there.
        output.open("a").close()
        yield
    except OSError as error:
        raise HostError(f"Cannot write {error.filename or output}: {error.strerror or error}.") from error
    typer.echo(f"Wrote {output}")


def _shown(games: Sequence[T]) -> Iterable[T]:
    from rich.console import Console
    from rich.progress import track

    return track(games, "Playing", console=Console(stderr=True))
