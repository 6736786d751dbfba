"""How a game ends, and what it scores (CF-7)."""

from rules.confrontation.components.board import (
    ENEMY,
    FELLOWSHIP,
    MORDOR,
    OBJECT,
    SAURON,
    SHIRE,
    SIDES,
    SUBJECT,
    Side,
)
from rules.confrontation.components.characters import CHARACTERS, TILES
from rules.confrontation.position import face_of, pieces_at
from rules.confrontation.state import State
from rules.kernel import Result

LAST_TURN = 200
SHIRE_FALLS_TO = 3

RING_DESTROYED, RING_TAKEN, SHIRE_TAKEN = "ring-destroyed", "ringbearer-defeated", "shire-taken"
WITCH_KING_ARRIVES, NO_MOVE, TURN_LIMIT = "witch-king", "no-move", "turn-limit"

_REASONS = {
    RING_DESTROYED: "the Ringbearer has entered Mordor",
    RING_TAKEN: "the Ringbearer is defeated",
    SHIRE_TAKEN: "three of his characters are in the Shire",
    WITCH_KING_ARRIVES: "the Witch King has entered the Shire",
}


def wins_in(state: State, character: str, region: str) -> bool:
    """Whether this character wins alone, by entering this region (CF-7.1, CF-8.12)."""
    if region == MORDOR:
        return CHARACTERS[character].tile == state.ringbearer
    return region == SHIRE and character == "variant-witch-king"


def winner(state: State) -> Result | None:
    """The wins that can be read from the board."""
    ringbearer, invaders = face_of(state, state.ringbearer), pieces_at(state, SAURON, SHIRE)
    if ringbearer in pieces_at(state, FELLOWSHIP, MORDOR):
        return Result((FELLOWSHIP,), RING_DESTROYED)
    if ringbearer in state.players[FELLOWSHIP].defeated:
        return Result((SAURON,), RING_TAKEN)
    if "variant-witch-king" in invaders:
        return Result((SAURON,), WITCH_KING_ARRIVES)
    return Result((SAURON,), SHIRE_TAKEN) if len(invaders) >= SHIRE_FALLS_TO else None


def points(state: State, result: Result) -> dict[Side, int]:
    """The winner scores a point for each character left, and the loser nothing (CF-7.6).

    A side that has not yet set up counts all nine.
    """
    standing = {side: len(TILES[side]) - len(state.players[side].defeated) for side in SIDES}
    return {side: standing[side] if side in result.winners else 0 for side in SIDES}


def ending(result: Result) -> str:
    if not result.winners:
        return f"The game is a draw, undecided after {LAST_TURN} turns."
    side = result.winners[0]
    reason = f"{OBJECT[ENEMY[side]]} has no legal move" if result.how == NO_MOVE else _REASONS.get(result.how)
    return f"{SUBJECT[side]} wins: {reason}." if reason else f"{SUBJECT[side]} wins."
