"""Plays War of the Ring's computer against that of an older checkout, and prints its share of the wins.

    python -m bot.bench.release_match PATH --level hard --games 300 --seed fresh

The old computer runs in a subprocess, on its own copy of the game, which gets the same answers and dice.
"""

import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from math import sqrt
from pathlib import Path
from random import Random
from time import process_time
from typing import Annotated, Any, NamedTuple

import typer

import rules
from bot.bench.map_and_rules import yardstick
from rules import Answer
from rules.kernel import HARD

_OLD_PLAYER = """
import json, random, sys
import rules

game = rules.load("wotr")
for line in sys.stdin:
    kind, *details = json.loads(line)
    if kind == "start":
        chance, rng = rules.Seeded(details[0].encode()), random.Random(details[0])
        state = game.start({}, chance).state
    elif kind == "apply":
        state = game.apply(state, details[0], details[1], chance).state
    else:
        reply = game.computer(state, details[0], rng) if kind == "ask" else game.result(state).winners
        print(json.dumps([chance.counter, reply]), flush=True)
"""


_LATER_QUESTIONS = frozenset(("casualties-first",))
"""Release 0.1.0 does not ask these, so it cannot follow a game in which one comes up."""


class VoidGame(Exception):
    """The game has reached a question that the old checkout lacks."""


class PlayedAnswer(NamedTuple):
    seat: str
    answer: Answer
    seconds: float
    """The CPU time that this checkout's computer took, or 0 for the old one's answer."""
    after: Any


class OldRelease:
    def __init__(self, checkout: Path) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-B", "-c", _OLD_PLAYER],
            cwd=checkout,
            env=os.environ | {"PYTHONPATH": str(checkout.resolve())},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def close(self) -> None:
        self._process.communicate()

    def play(self, key: str, side: str, level: str) -> Iterator[PlayedAnswer]:
        """One game, with this checkout's computer on `side`."""
        game, chance, rng = rules.load("wotr"), rules.Seeded(key.encode()), Random(key)
        state = game.start({}, chance).state
        self._send("start", key)
        while waiting := game.waiting(state):
            seat, start = waiting[0], process_time()
            topic = game.question(state, seat).topic
            if topic in _LATER_QUESTIONS:
                raise VoidGame
            # Release 0.1.0 asks for casualties between the throws of Return to Valinor, not after them all.
            draws = None if topic == "casualties" else chance.counter
            answer = game.computer(state, seat, rng, level) if seat == side else self._ask(draws, "ask", seat)
            seconds = (process_time() - start) * (seat == side)
            self._send("apply", seat, answer)
            state = game.apply(state, seat, answer, chance).state
            yield PlayedAnswer(seat, answer, seconds, state)
        if self._ask(chance.counter, "result") != state.result.winners:
            raise RuntimeError(f"The two checkouts disagree on who won the game {key!r}.")

    def _send(self, *message: object) -> None:
        print(json.dumps(message), file=self._process.stdin, flush=True)

    def _ask(self, draws: int | None, *message: str) -> Answer:
        """`draws` is how much chance the old game must have used, if that is known."""
        self._send(*message)
        assert self._process.stdout
        line = self._process.stdout.readline()
        if not line or draws not in (None, json.loads(line)[0]):
            raise RuntimeError("The old checkout has stopped, or its game has drifted from this one.")
        return tuple(json.loads(line)[1])


def _whole_game(old: OldRelease, key: str, side: str, level: str) -> list[PlayedAnswer]:
    try:
        return list(old.play(key, side, level))
    except VoidGame:
        typer.echo(f"The game {key} is void, and is played again with other dice.", err=True)
        return _whole_game(old, key + "+", side, level)


def share(wins: int, games: int) -> str:
    """With its 95% Wilson interval."""
    z = 1.96
    middle = (wins + z * z / 2) / (games + z * z)
    half = z * sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return f"{wins} of {games}, {wins / games:.1%} ({middle - half:.1%} to {middle + half:.1%})"


def main(
    checkout: Annotated[Path, typer.Argument(exists=True, file_okay=False, help="The older checkout.")],
    level: str = HARD,
    games: Annotated[int, typer.Option(min=2, help="Sides change after every game.")] = 300,
    seed: str = "0",
) -> None:
    if not (checkout / "rules" / "wotr").is_dir():
        raise typer.BadParameter(f"{checkout} is not a checkout of Red Arrow.")
    old, played, won, seconds = OldRelease(checkout), Counter[str](), Counter[str](), list[float]()
    try:
        for number in range(games):
            side = ("free", "shadow")[number % 2]
            answers = _whole_game(old, f"{seed}/{number}", side, level)
            seconds += [answered.seconds for answered in answers]
            last = answers[-1].after
            result = last.result
            played[side] += 1
            won[side] += side in result.winners
            verb = "won" if side in result.winners else "lost"
            typer.echo(f"{number + 1}: {verb} as {side}, {result.how}, turn {last.turn}", err=True)
    finally:
        old.close()
    for side in played:
        typer.echo(f"As {side}: {share(won[side], played[side])}")
    typer.echo(f"In all: {share(won.total(), games)}")
    typer.echo(f"CPU: {sum(seconds) / games:.2f} s a game")
    typer.echo(f"Slowest answer: {max(seconds):.2f} s, or {max(seconds) / yardstick():.1f} yardsticks")


if __name__ == "__main__":
    typer.run(main)
