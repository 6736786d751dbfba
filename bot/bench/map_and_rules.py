"""The map and the rules, each by itself."""

from collections.abc import Callable, Iterator
from io import BytesIO
from itertools import count, islice
from statistics import median
from time import process_time
from typing import Any

from PIL import Image

from bot import render
from bot.bench.simulation import SimulatedGames
from bot.render.frames import encode
from rules import Outcome

SERIES = SimulatedGames("wotr", "bench")
_GAMES_A_ROUND = 2
_FRAMES_A_ROUND = 10
_MID_GAME = 400
"""Answers into a game of random play."""


def _cpu(work: Callable[..., object], *arguments: Any) -> float:
    start = process_time()
    work(*arguments)
    return process_time() - start


def _from_mid_game(number: int) -> Iterator[Outcome[Any]]:
    return (answered.outcome for answered in islice(SERIES.answers(number), _MID_GAME, None))


def positions(how_many: int) -> list[str]:
    """One line of WPN from the middle of each of so many games."""
    game: Any = SERIES.game
    lines = (
        next(filter(None, (game.to_position(each.state) for each in _from_mid_game(number))), None)
        for number in count()
    )
    return list(islice(filter(None, lines), how_many))


def floor_timer() -> Callable[[], float]:
    """Takes the CPU time of copying and encoding one map."""
    view = SERIES.game.view(next(SERIES.answers(0)).outcome.state, None)
    picture = Image.open(BytesIO(render.draw(SERIES.game_id, view))).convert("RGB")
    return lambda: _cpu(lambda: encode(picture.copy()))


def frames(rounds: int, floor: Callable[[], float]) -> dict[str, float]:
    """Successive positions, each drawn for the first time and then again."""
    moves = (outcome for number in count() for outcome in _from_mid_game(number) if outcome.events)
    floors, first, warm, sizes = [], [], [], []
    for state, events, _ in islice(moves, rounds * _FRAMES_A_ROUND):
        scene = SERIES.game_id, SERIES.game.view(state, None), events
        floors.append(floor())
        first.append(_cpu(render.draw, *scene))
        warm.append(_cpu(render.draw, *scene))
        sizes.append(len(render.draw(*scene)))
    return {
        "frame_floor_ms": round(1000 * median(floors), 1),
        "warm_frame_ratio": round(median(warm) / median(floors), 2),
        "new_frame_ratio": round(median(first) / median(floors), 2),
        "frame_bytes": max(sizes),
    }


def yardstick() -> float:
    """In seconds of CPU."""
    return _cpu(lambda: sum(i * i for i in range(5_000_000)))


def rules(rounds: int) -> dict[str, float]:
    turns, playing, yardsticks = 0, 0.0, []
    for round_number in range(rounds):
        yardsticks.append(yardstick())
        start = process_time()
        for number in range(_GAMES_A_ROUND):
            turns += SERIES.play(round_number * _GAMES_A_ROUND + number).turns
        playing += process_time() - start
    return {
        "yardstick_ms": round(1000 * median(yardsticks), 1),
        "turns_per_yardstick": round(turns / playing * median(yardsticks), 1),
    }
