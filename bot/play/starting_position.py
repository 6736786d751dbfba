"""Games that begin from a saved state instead of the rules' set-up.

The state travels in the table's options, so the game's record holds it and still replays.
"""

from collections.abc import Mapping
from typing import Any

from rules import Chance, Event, Game, Outcome, Refused
from rules.kernel.errors import UnreadableSave

_OPTION = "saved state"


def options_for(game: Game[Any, Any], state: Any) -> dict[str, Any]:
    return {_OPTION: game.dumps(state).decode()}


def check_options(game: Game[Any, Any], options: Mapping[str, Any]) -> None:
    """Raise Refused if `start` would."""
    if _OPTION in options:
        _saved_state(game, options)
    else:
        game.check_options(options)


def start(game: Game[Any, Any], options: Mapping[str, Any], chance: Chance) -> Outcome[Any]:
    if _OPTION not in options:
        return game.start(options, chance)
    state = _saved_state(game, options)
    told = Event("set-up", f"Play begins in turn {game.turn(state)}, from a saved position.", "Setting up")
    return Outcome(state, (told,), False)


def _saved_state(game: Game[Any, Any], options: Mapping[str, Any]) -> Any:
    try:
        state = game.loads(str(options[_OPTION]).encode())
    except UnreadableSave:
        raise Refused("The position that the game starts from cannot be read.") from None
    if game.result(state):
        raise Refused("The game was over at that point. Go back a move to play on.")
    return state
