"""Whether the sentence that ends a game's record fits the position that its moves lead to."""

import glob
import re
from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import Any

from rules import Game
from rules.kernel.words import listed

_RULING = re.compile(r" awarded the game to | declared the game drawn|, as corrected by ")
"""A ruling may also replace the result of a game that was played out."""
_CALLED_OFF = re.compile(r"\bcancel(led)? the game|was abandoned| has withdrawn from | no longer needs ")
_FORGOTTEN = "A former player"
_LONGEST = 2000


def _says(ending: str, sentence: str, players: Mapping[str, str]) -> bool:
    """Release 0.1.0 replaced a forgotten player's name wherever it stood, even if it was "Shadow"."""
    if _FORGOTTEN not in players.values():
        return ending == sentence
    return fnmatchcase(sentence, glob.escape(ending).replace(_FORGOTTEN, "*"))


def is_by_the_rules(game: Game[Any, Any], state: Any, ending: str, players: Mapping[str, str]) -> bool:
    result = game.result(state)
    return result is not None and _says(ending, game.ending(result), players)


def objection(game: Game[Any, Any], state: Any, ending: str, players: Mapping[str, str]) -> str | None:
    """Why the game cannot have ended so. `players` has the name in each seat."""
    if len(ending) > _LONGEST:
        return "The record's ending is longer than any that the bot writes."
    if is_by_the_rules(game, state, ending, players) or _RULING.search(ending):
        return None
    if result := game.result(state):
        return f"The record ends “{ending}”, but its moves end “{game.ending(result)}”"
    if not ending or _CALLED_OFF.search(ending):
        return None
    sides = {seat: name for seat, name in players.items() if seat in game.seats(state)}
    for seat, name in sides.items():
        team = game.teams(state)[game.team_of(state, seat)]
        others = [other for other_seat, other in sides.items() if other_seat not in team]
        winners = f"{listed(others)} {'wins' if len(others) == 1 else 'win'}."
        ways = ("resigned", "ran out of time") if seat in game.waiting(state) else ("resigned",)
        if any(_says(ending, f"{name} {way}. {winners}", players) for way in ways):
            return None
    return f"The record ends “{ending}”, which does not follow from its moves and its players."
