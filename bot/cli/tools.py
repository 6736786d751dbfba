"""Commands that work on a position or a record, with no database."""

from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Annotated, Any

import typer

import rules
from bot.cli.options import GameId
from bot.settings import HostError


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

    game = rules.load(game_id)
    view = game.view(_state(game, position), None)
    if region is None:
        _save(render.draw(game_id, view), output)
    else:
        names = {id: GAMES[game_id].places.get(id, [id]) for id in render.places(game_id)}
        _save(render.close_up(game_id, view, resolve(region, names, "region")).data, output)
    typer.echo(f"Wrote {output}")


def verify(
    record: Annotated[Path, typer.Argument(help="The file that a finished game posted.")],
    strict: Annotated[
        bool,
        typer.Option("--strict", help="Also fail if the moves do not replay under this release's rules."),
    ] = False,
) -> None:
    """Recompute every throw and draw of a finished game from its published secrets, and check its ending."""
    from bot.play import game_record

    verdict = game_record.verify(_read_record(record))
    for line in (verdict.summary, *verdict.faults, *verdict.doubts):
        typer.echo(line)
    if verdict.faults or (strict and verdict.doubts):
        raise typer.Exit(1)


def replay(
    record: Annotated[Path, typer.Argument(help="The file that a finished game posted.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", dir_okay=False, help="The file to write: .gif or .webp.")
    ] = Path("replay.gif"),
) -> None:
    """Write an animation of a finished game, as /game export does."""
    from rich.console import Console
    from rich.progress import track

    from bot.play import game_record
    from bot.play.move_history import moves_that_stand
    from bot.render import animation
    from bot.store.name_tags import readable

    kind = output.suffix.lower()
    if kind not in (".gif", ".webp"):
        raise HostError(f"Cannot write {output}: its name must end in .gif or .webp.")
    if not output.parent.is_dir():
        raise HostError(f"Cannot write {output}: there is no such folder.")
    read = game_record.read_record(_read_record(record))
    game = rules.load(read.game)
    outcomes = game_record.replayed(game, read)
    standing = (outcomes[move.number - 1] for move in moves_that_stand(read.moves))
    moves = [animation.AnimatedMove(game.dumps(outcome.state), outcome.events) for outcome in standing]
    progress = partial(track, description="Drawing", console=Console(stderr=True))
    data = animation.animate(game.id, moves, readable(read.ending), track=progress)
    try:
        output.write_bytes(data if kind == ".gif" else animation.as_webp(data))
    except OSError as error:
        raise HostError(f"Cannot write {output}: {error.strerror or error}.") from error
    typer.echo(f"Wrote {output}")


def _read_record(path: Path) -> bytes:
    from bot.play.game_record import LARGEST_RECORD

    try:
        with path.open("rb") as file:
            return file.read(LARGEST_RECORD + 1)
    except OSError as error:
        raise HostError(f"Cannot read {path}: {error.strerror or error}.") from error


def _state(game: rules.Game[Any, Any], position: str | None) -> Any:
    if position is None:
        return game.start({}, rules.Seeded(b"render")).state
    if not hasattr(game, "from_position"):
        raise HostError(f"{game.title} has no notation for positions.")
    return game.from_position(position)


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
