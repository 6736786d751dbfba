"""Chooses the pictures that go with the panel. Each is drawn from the seat's view, and never the state."""

from collections.abc import Sequence

from bot import render
from bot.messages.boards import add_board, drawn
from bot.messages.controls import UnsentMessage
from bot.messages.panel.places import chosen_places
from bot.play.moves import PlayerContext
from rules import Form, Menu


async def add_pictures(
    message: UnsentMessage, context: PlayerContext, page: int, pins: Sequence[render.NumberedPin] = ()
) -> None:
    await _add_map(message, context, pins)
    await _add_cards(message, context)


async def _add_map(
    message: UnsentMessage, context: PlayerContext, pins: Sequence[render.NumberedPin]
) -> None:
    """Add the seat's board if the rules ask for it, or else the numbered choices, or the move to confirm."""
    table, preview = context.table, context.preview
    if preview is None or not (pins or preview.pictured is not None or (preview.given and preview.complete)):
        return
    view = preview.view
    if preview.pictured is not None:
        events = preview.events if preview.given else context.news
        if not pins:
            await add_board(message, table, view, events)
        elif board := await drawn(table, render.whole, view, events, pins):
            message.attach(board)
        return
    chosen = chosen_places(table.game, preview)
    if pins:
        picture = await drawn(table, render.choice, view, preview.events, pins, chosen[-1:])
    elif chosen or any(event.facts for event in preview.events):
        picture = await drawn(table, render.move, view, preview.events, chosen)
    else:
        return
    if picture:
        # In the question's embed, it stays next to the controls however long the news is.
        _put_in(message, -1, picture)


async def _add_cards(message: UnsentMessage, context: PlayerContext) -> None:
    """Add the cards to choose from, or else those that the seat's move has just drawn."""
    table, preview, seat = context.table, context.preview, context.player.seat
    # Only a question that is built from a seat's secrets can offer its cards.
    if preview and isinstance(prompt := preview.prompt, Menu | Form) and prompt.secret:
        ids = [choice.id for choice in (prompt.options if isinstance(prompt, Menu) else prompt.items)]
        view = preview.view
        if picture := await drawn(table, render.cards_offered, view, prompt.topic, ids):
            _put_in(message, -1, picture)
            return
    has_private_news = context.moved and any(event.audience for event in context.news)
    if has_private_news and (picture := await drawn(table, render.cards_drawn, seat, context.news)):
        _put_in(message, 0, picture)


def _put_in(message: UnsentMessage, embed: int, picture: render.Picture) -> None:
    """Show the picture in that embed, unless it has one already."""
    if not message.embeds[embed].image.url:
        message.put_in(embed, picture)
