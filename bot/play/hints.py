"""The moves that the computer recommends to a person, and taking one as a draft."""

import hashlib
from random import Random
from typing import NamedTuple

from bot import workers
from bot.play import dice, moves
from bot.play.computer import think
from bot.play.drafts import presses
from bot.play.drafts.preview import DraftPreview
from bot.play.moves import DraftEdit, PlayerContext
from bot.play.service import TableService
from rules import Refused
from rules.kernel.computer import MOST_HINTS

_STALE = "The game has moved on since that hint, so nothing changed. Use /hint for a fresh one."


class HintedMove(NamedTuple):
    move: DraftPreview
    reason: str
    summary: str

    @property
    def id(self) -> str:
        """A button has no room for the answers, so it names them by this."""
        return hashlib.sha256(repr(self.move.answers).encode()).hexdigest()[:12]


def _hinted_moves(start: DraftPreview, rng: Random) -> list[HintedMove]:
    found: dict[str, HintedMove] = {}
    for hint in start.game.hints(start.state, start.seat, rng)[:MOST_HINTS]:
        hinted = HintedMove(think(start.replayed(hint.answers), rng), hint.reason, hint.summary)
        found.setdefault(hinted.id, hinted)
    return list(found.values())


def _question(context: PlayerContext, at_move: int | None) -> DraftPreview:
    """Raises Refused if there is to be no hint for it."""
    table = context.table
    if table.rated or table.event:
        raise Refused("There are no hints in a rated game, or in a competition.")
    if at_move not in (None, table.move):
        raise Refused(_STALE)
    if context.start is None:
        raise Refused(moves.why_no_question(table))
    return context.start


async def hints(
    table_service: TableService, table_id: int, user_id: int, at_move: int | None = None
) -> tuple[PlayerContext, list[HintedMove]]:
    """The best moves in this person's seat, which are the same until the next move is made."""
    async with table_service.reading(table_id) as txn:
        context = await moves.context_of(txn, txn.player(user_id))
        start = _question(context, at_move)
        # A hint has its own random numbers, or it would give away the computer opponent's choices.
        rng = await dice.computer_rng(txn, f"A hint for {start.seat}")
    return context, await workers.BRIEF.run(_hinted_moves, start, rng, owner=user_id)


async def take(
    table_service: TableService, table_id: int, user_id: int, at_move: int, hint_id: str
) -> PlayerContext:
    """Make a hint the person's draft. It waits for Confirm, and Back restores the draft that it replaced."""
    _, found = await hints(table_service, table_id, user_id, at_move)
    hinted = next((each for each in found if each.id == hint_id), None)
    if hinted is None:
        raise Refused(_STALE)

    def as_draft(context: PlayerContext) -> DraftEdit:
        return presses.replace_with(context, _question(context, at_move).replayed(hinted.move.answers))

    return await moves.command(table_service, table_id, user_id, as_draft)
