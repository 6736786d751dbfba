"""Chooses the pictures that go with the panel."""

from bot.messages.boards import add_board
from bot.messages.controls import (
    Message,
)
from bot.play.moves import PlayerContext


async def add_pictures(message: Message, context: PlayerContext, page: int) -> None:
    """Add the seat's own picture of the board, if the question needs one."""
    preview = context.preview
    if preview and (state := preview.pictured) is not None:
        view, events = preview.game.view(state, preview.seat), () if preview.given else context.news
        await add_board(message, context.table, view, events)
