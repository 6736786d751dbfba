"""Benchmarks. Each is a ratio of CPU times taken in turn in one run, so it carries between machines."""

from collections.abc import Callable
from io import BytesIO
from itertools import islice
from statistics import median
from time import process_time
from typing import Any

from PIL import Image

import rules
from bot import render, simulation
from bot.render.frames import encode

_GAME = "wotr"
_GAMES_A_ROUND = 4
_NEW_FRAMES_A_ROUND = 10
_SERIES = simulation.Series(_GAME, "bench")

TITLES = {
    "frame_floor_ms": "Copying and encoding one map (ms): the floor",
    "warm_frame_ratio": "A warm frame, in floors",
    "new_frame_ratio": "The first frame of a new position, in floors",
    "frame_bytes": "The largest frame (bytes)",
    "yardstick_ms": "sum(i*i for i in range(5_000_000)) (ms): the yardstick",
    "turns_per_yardstick": "Game turns of random play in one yardstick",
}


def measure(rounds: int) -> dict[str, float]:
    return _frames(rounds) | _rules(rounds)


def _cpu(work: Callable[..., object], *arguments: Any) -> float:
    start = process_time()
    work(*arguments)
    return process_time() - start


def _frames(rounds: int) -> dict[str, float]:
    """Positions from the middle of a random game on, each drawn for the first time and then again."""
    game = rules.load(_GAME)
    played = [each.outcome for each in _SERIES.answers(0) if each.outcome.events]
    moves = [(game.view(outcome.state, None), outcome.events) for outcome in played[len(played) // 2 :]]
    picture = Image.open(BytesIO(render.draw(_GAME, *moves[0]))).convert("RGB")
    floor, first, warm, sizes = [], [], [], []
    for view, events in islice(moves, 1, 1 + rounds * _NEW_FRAMES_A_ROUND):
        floor.append(_cpu(lambda: encode(picture.copy())))
        first.append(_cpu(render.draw, _GAME, view, events))
        warm.append(_cpu(render.draw, _GAME, view, events))
        sizes.append(len(render.draw(_GAME, view, events)))
    return {
        "frame_floor_ms": round(1000 * median(floor), 1),
        "warm_frame_ratio": round(median(warm) / median(floor), 2),
        "new_frame_ratio": round(median(first) / median(floor), 2),
        "frame_bytes": max(sizes),
    }


def _rules(rounds: int) -> dict[str, float]:
    turns, playing, yardsticks = 0, 0.0, []
    for round_number in range(rounds):
        yardsticks.append(_cpu(lambda: sum(i * i for i in range(5_000_000))))
        start = process_time()
        for number in range(_GAMES_A_ROUND):
            turns += _SERIES.play(round_number * _GAMES_A_ROUND + number).turns
        playing += process_time() - start
    return {
        "yardstick_ms": round(1000 * median(yardsticks), 1),
        "turns_per_yardstick": round(turns / playing * median(yardsticks), 1),
    }
