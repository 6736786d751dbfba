"""The whole bot, with few games and with very many."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from statistics import fmean, median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from typing import NamedTuple

from bot import render
from bot.bench.game_copies import clone_games
from bot.bench.long_games import begin_long_game
from bot.bench.players import ControlPress, RandomPlayers
from bot.bench.process import peak_mb
from bot.store import database_file

FEW = 100
_ORIGINAL_MOVES = 4
_LATENCY = 0.05
_BURST_SECONDS = 1
_TICK = 0.002


class MoveCost(NamedTuple):
    seconds: float
    """Of Confirm alone."""
    drafting: float
    """Of Play, and the presses that led to Confirm."""
    requests: int


async def measure(
    positions: Sequence[str], floor: Callable[[], float], *, games: int, moves: int, long_moves: int
) -> dict[str, float]:
    """`floor` takes the CPU time of copying and encoding one map."""
    few = min(FEW, games)
    with TemporaryDirectory(prefix="redarrow-bench-") as folder:
        original, small, large = (Path(folder, name) for name in ("original.db", "small.db", "large.db"))
        short = positions[: few - 1]
        await _begin_games(original, short, long_moves)
        database_file.copy(original, small)
        clone_games(small, few)
        database_file.copy(small, large)
        # The moves are made in the games that both have. More long ones would only fill the disk.
        clone_games(large, games, originals=len(short))
        start = process_time()
        database_file.examine(large)
        figures = {"live_games": games, "file_check_ms": _ms(process_time() - start)}
        figures["database_mb"] = round(large.stat().st_size / 1e6, 1)
        figures |= {"long_games": few // (len(short) + 1), "long_game_moves": long_moves}
        async with _started(small) as (quiet, quiet_start), _started(large) as (busy, busy_start):
            figures |= {"start_few_ms": _ms(quiet_start), "start_ms": _ms(busy_start)}
            figures |= await _moves(quiet, busy, few, moves, floor)
            figures |= await _burst(busy, few)
    return figures | peak_mb("peak_mb")


def _ms(seconds: float) -> float:
    return round(1000 * seconds, 1)


async def _begin_games(database: Path, positions: Sequence[str], long_moves: int) -> None:
    async with RandomPlayers.of(database) as players:
        for number, position in enumerate(positions):
            table_id = await players.begin(100 + 2 * number, 101 + 2 * number, position=position)
            for move in range(_ORIGINAL_MOVES):
                await _move(players, table_id, move)
        await begin_long_game(players, long_moves)


@asynccontextmanager
async def _started(database: Path) -> AsyncIterator[tuple[RandomPlayers, float]]:
    """A running bot, and the CPU time that its start and first sweep took."""
    start = process_time()
    async with RandomPlayers.of(database) as players:
        await asyncio.sleep(0.5)
        await players.settle()
        yield players, process_time() - start


async def _move(players: RandomPlayers, table_id: int, seed: int) -> MoveCost | None:
    """One random move, from the press of Play until it is saved and its messages are sent."""
    begun = process_time()
    if not (confirm := await players.prepare(table_id, Random(seed))):
        return None
    await players.settle()
    start, requests = process_time(), players.discord.requests
    await players.press(confirm)
    await players.settle()
    return MoveCost(process_time() - start, start - begun, players.discord.requests - requests)


async def _moves(
    quiet: RandomPlayers, busy: RandomPlayers, tables: int, moves: int, floor: Callable[[], float]
) -> dict[str, float]:
    """Both bots make the same moves. They take turns to go first, as the second finds its sprites drawn."""
    costs: dict[RandomPlayers, list[MoveCost]] = {quiet: [], busy: []}
    first: list[MoveCost] = []
    floors = []
    for number in range(moves):
        for place, players in enumerate((quiet, busy) if number % 2 else (busy, quiet)):
            if cost := await _move(players, 1 + number // 2 % tables, number):
                costs[players].append(cost)
                first += [cost] * (place == 0)
        floors.append(await render.off_loop(floor))
    few, many = (sum(cost.seconds for cost in costs[players]) for players in (quiet, busy))
    confirm, drafting = fmean(cost.seconds for cost in first), fmean(cost.drafting for cost in first)
    return {
        "move_ms": _ms(confirm),
        "move_over_floor": round(confirm / median(floors), 2),
        "action_ms": _ms(drafting + confirm),
        "action_over_floor": round((drafting + confirm) / median(floors), 2),
        "move_cost_ratio": round(many / few, 2),
        "requests_per_move": round(fmean(cost.requests for cost in costs[busy]), 2),
        "most_requests": max(cost.requests for cost in costs[busy]),
    }


async def _burst(players: RandomPlayers, tables: int) -> dict[str, float]:
    """Spread over a second, so that the later presses find the bot drawing for the earlier ones."""
    ready = [press for id in range(1, tables + 1) if (press := await players.prepare(id, Random(id)))]
    await players.settle()
    players.discord.latency = _LATENCY
    start, stall = perf_counter(), 0.0
    ticking: asyncio.Handle

    async def wait_for_acknowledgement(number: int, press: ControlPress) -> float:
        due = start + _BURST_SECONDS * number / len(ready)
        await asyncio.sleep(due - perf_counter())
        return ((await players.press(press)).acknowledged_at or 0) - due

    def tick(due: float) -> None:
        nonlocal stall, ticking
        now = perf_counter()
        stall = max(stall, now - due)
        ticking = asyncio.get_running_loop().call_later(_TICK, tick, now + _TICK)

    ticking = asyncio.get_running_loop().call_soon(tick, start)
    waits = await asyncio.gather(*(wait_for_acknowledgement(*each) for each in enumerate(ready)))
    await players.settle()
    ticking.cancel()
    return {
        "burst_presses": len(ready),
        "slowest_ack_ms": _ms(max(waits)),
        "longest_stall_ms": _ms(stall),
        "burst_seconds": round(perf_counter() - start, 2),
    }
