"""Runs the parts of `redarrow bench`, and names their figures."""

from collections.abc import Collection
from math import ceil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bot import render
from bot.bench import load, long_games, map_and_rules, samples, stalls, table
from bot.bench.game_copies import clone_games
from bot.bench.process import Figures, in_own_process, in_this_process
from bot.bench.stalls import scaled
from bot.leagues.csv.sheets import MOST_ROWS

_MOVES_A_ROUND = 20
_SHORTEST_LONG_GAME = 10
_ROUNDS_A_GAME = 7

_CASES = {
    "line_breaks": "a comment of line breaks",
    "blank_lines": "a file of blank lines",
    "huge_tier": "a huge imported tier",
    "season_start": "a full season's start",
    "swiss_round": "a full Swiss's pairing",
    "standings": "a crowd at its standings",
    "odds": "crowded /odds",
    "hard_games": "games against the hard computer",
    "forget": "/forget me",
    "import": "the largest import",
    "ladder": "its ladder and export",
}

TITLES = {
    "yardstick_ms": "The yardstick: sum(i*i for i in range(5_000_000)) (ms)",
    "turns_per_yardstick": "Game turns of random play in one yardstick",
    "frame_floor_ms": "The floor: copying and encoding one map (ms)",
    "warm_frame_ratio": "A warm frame, in floors",
    "new_frame_ratio": "The first frame of a new position, in floors",
    "frame_bytes": "The largest frame (bytes)",
    "move_ms": "Confirm alone, until its map is handed over (ms)",
    "move_over_floor": "Confirm alone, in floors",
    "action_ms": "A whole action, from Play to its map (ms)",
    "action_over_floor": "A whole action, in floors",
    "requests_per_move": "Requests to Discord for a move, beside replies",
    "most_requests": "The most for one move",
    "live_games": "Live games",
    "long_games": "Long games among them",
    "long_game_moves": "Moves in each of those",
    "database_mb": "Their database (MB)",
    "move_cost_ratio": f"A Confirm among them, over one among {load.FEW}",
    "start_ms": "Starting, with the first sweep (ms)",
    "start_few_ms": f"The same with {load.FEW} games (ms)",
    "file_check_ms": "Looking for damage before serving (ms)",
    "burst_presses": "Moves confirmed in one burst",
    "slowest_ack_ms": "The slowest acknowledgement (wall ms)",
    "longest_stall_ms": "The event loop's longest stall (wall ms)",
    "burst_seconds": "Until every map was posted (wall s)",
    "peak_mb": "The most memory in use (MB)",
    "scale": "The size of the cases below, where 1 is the stated limits",
    **{f"wait_{name}": f"Slowest autocomplete: {case} (yardsticks)" for name, case in _CASES.items()},
    "worst_wait_yardsticks": "The slowest of those",
    **{f"press_{name}": f"Slowest Play: {case} (yardsticks)" for name, case in _CASES.items()},
    "worst_press_yardsticks": "The slowest of those",
    "normal_reply_ratio": "The normal computer's reply among the hard games, over one without",
    "hard_games_thinking": "Hard games still waiting for their move after that",
    "stalls_peak_mb": "The most memory in all but the last two (MB)",
    "import_peak_mb": "The most memory in the largest import (MB)",
    "finished_bytes_per_move": "A finished long game (bytes a move)",
    "play_moves": "Moves in the long run of play",
    "play_peak_mb": "The most memory in it (MB)",
    "actions_pressed": "War of the Ring actions made through the panel, beside passes",
    "presses_per_action": "Presses for the median action, with Play and Confirm",
    "mean_presses_per_action": "The mean",
    **{f"presses_per_{kind}_action": f"The median for {words}" for kind, words in table.KINDS.items()},
    "all_presses_per_person_per_turn": "All of one person's presses in a turn, battles included",
    "turns_against_computer": "Turns played against the computer",
    "posts_per_turn": "Messages left in the thread, for each of those turns",
    "pings_per_turn_against_computer": "Mentions and DMs that notified, for each",
    "dms_per_turn_against_computer": "DMs, silent ones included, for each",
    "turns_between_people": "Turns played between two people",
    "posts_beyond_handoffs_per_turn": "Messages left beyond one a hand-off, for each of those turns",
    "games_for_handoffs": "Games of the computer against itself, for each figure below",
    **{
        f"handoffs_per_turn_with_{name}": f"Hand-offs a turn with {words}"
        for name, (_, words) in table.ORDERS.items()
    },
}


def measure(rounds: int, games: int, scale: float, wanted: Collection[str]) -> Figures:
    """`wanted` names the parts to run: "load", "stalls", "import", "play" and "table"."""
    long_moves = scaled(long_games.MOVES, scale, _SHORTEST_LONG_GAME)
    if "load" in wanted:
        figures = map_and_rules.rules(rounds) | in_this_process(_with_pictures, rounds, games, long_moves)
    else:
        figures = {"yardstick_ms": round(1000 * median(map_and_rules.yardstick() for _ in range(rounds)), 1)}
    figures["scale"], yardstick = scale, figures["yardstick_ms"] / 1000
    with TemporaryDirectory(prefix="redarrow-bench-") as folder:
        if "stalls" in wanted:
            database = Path(folder, "stalls.db")
            figures |= in_this_process(long_games.finished_game, database, long_moves)
            clone_games(database, scaled(stalls.FORGOTTEN_GAMES, scale), person=long_games.VETERAN)
            figures |= in_own_process(stalls.requests, database, scale, yardstick)
        if "import" in wanted:
            (ladder := Path(folder, "ladder.zip")).write_bytes(
                samples.largest_ladder(scaled(MOST_ROWS, scale))
            )
            figures |= in_own_process(stalls.largest_import, Path(folder, "import.db"), ladder, yardstick)
        if "play" in wanted:
            moves = scaled(long_games.PLAY_MOVES, scale)
            figures |= in_own_process(long_games.long_play, Path(folder, "play.db"), moves)
        if "table" in wanted:
            each, turns = ceil(rounds / _ROUNDS_A_GAME), scaled(table.MOST_TURNS, scale, 1)
            figures |= in_this_process(table.measure, Path(folder, "table.db"), each, turns)
            figures |= table.handoffs(ceil(rounds / 2), turns)
    for kind in ("wait", "press"):
        if waits := [figure for key, figure in figures.items() if key.startswith(f"{kind}_")]:
            figures[f"worst_{kind}_yardsticks"] = max(waits)
    return figures


async def _with_pictures(rounds: int, games: int, long_moves: int) -> Figures:
    """All drawing is on the thread that the bot draws on, so that memory is used as it is in the bot."""
    floor = await render.off_loop(map_and_rules.floor_timer)
    frames = await render.off_loop(map_and_rules.frames, rounds, floor)
    positions, moves = map_and_rules.positions(rounds + 1), rounds * _MOVES_A_ROUND
    return frames | await load.measure(positions, floor, games=games, moves=moves, long_moves=long_moves)
