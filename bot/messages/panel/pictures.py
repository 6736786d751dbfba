"""Chooses the pictures that go with the panel. Each is drawn from the seat's view, and never the state."""

from collections.abc import Sequence

from bot import render
from bot.messages.boards import add_board, drawn
from bot.messages.controls import Message
from bot.messages.panel.places import chosen_places
from bot.play.moves import PlayerContext


async def add_pictures(
    message: Message, context: PlayerContext, page: int, pins: Sequence[render.Pin] = ()
) -> None:
    """Add the seat's board if the rules ask for it, or else the numbered choices, or the move to confirm."""
    table, preview = context.table, context.preview
    if preview is None or not (pins or preview.pictured is not None or (preview.given and preview.complete)):
        return
    view = preview.game.view(preview.foreseen, preview.seat)
    if preview.pictured is not None:
        await add_board(message, table, view, preview.events if preview.given else context.news, pins)
        return
    chosen = chosen_places(table.game, preview)
    if pins:
        picture = await drawn(table, render.choice, view, preview.events, pins, chosen[-1:])
    else:
        picture = await drawn(table, render.move, view, preview.events, chosen)
    if picture:
        # In the question's embed, it stays next to the controls however long the news is.
        message.attach(picture)
        message.embeds[-1].set_image(url=f"attachment://{picture.filename}")
