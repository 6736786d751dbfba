"""Benchmarks. Costs are ratios of CPU times taken in turn in one run, so they carry between machines."""

import asyncio
import logging
from typing import TextIO

from bot import render
from bot.bench import load, parts
from bot.settings import HostError

_MOVES_A_ROUND = 20

TITLES = {
    "yardstick_ms": "The yardstick: sum(i*i for i in range(5_000_000)) (ms)",
    "turns_per_yardstick": "Game turns of random play in one yardstick",
    "frame_floor_ms": "The floor: copying and encoding one map (ms)",
    "warm_frame_ratio": "A warm frame, in floors",
    "new_frame_ratio": "The first frame of a new position, in floors",
    "frame_bytes": "The largest frame (bytes)",
    "move_ms": "A whole move (ms)",
    "move_over_floor": "A whole move, in floors",
    "requests_per_move": "Requests to Discord for a move, beside replies",
    "most_requests": "The most for one move",
    "live_games": "Live games",
    "database_mb": "Their database (MB)",
    "move_cost_ratio": f"A move among them, over a move among {load.FEW}",
    "start_ms": "Starting, with the first sweep (ms)",
    "start_few_ms": f"The same with {load.FEW} games (ms)",
    "file_check_ms": "Looking for damage before serving (ms)",
    "burst_presses": "Moves confirmed in one burst",
    "slowest_ack_ms": "The slowest acknowledgement (wall ms)",
    "longest_stall_ms": "The event loop's longest stall (wall ms)",
    "burst_seconds": "Until every map was posted (wall s)",
    "peak_mb": "The most memory in use (MB)",
}


class _Faults(logging.StreamHandler[TextIO]):
    """The bot carries on after a fault, and a move whose picture failed would look cheap."""

    seen = 0

    def emit(self, record: logging.LogRecord) -> None:
        self.seen += 1
        super().emit(record)


def measure(rounds: int, games: int) -> dict[str, float]:
    faults = _Faults()
    faults.setLevel(logging.ERROR)
    logging.root.addHandler(faults)
    try:
        figures = parts.rules(rounds) | asyncio.run(_with_pictures(rounds, games))
    finally:
        logging.root.removeHandler(faults)
    if faults.seen:
        raise HostError(f"The bot logged {faults.seen} faults, above, so its figures would mean nothing.")
    return figures


async def _with_pictures(rounds: int, games: int) -> dict[str, float]:
    """All drawing is on the thread that the bot draws on, so that memory is used as it is in the bot."""
    floor = await render.off_loop(parts.floor_timer)
    frames = await render.off_loop(parts.frames, rounds, floor)
    positions = parts.positions(rounds + 1)
    return frames | await load.measure(positions, floor, games=games, moves=rounds * _MOVES_A_ROUND)
