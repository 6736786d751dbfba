"""The private panel: one question at a time, the move so far, and Confirm."""

import logging
from collections.abc import Sequence
from typing import Any

import discord

from bot import workers
from bot.messages import bidding, orders, text
from bot.messages.controls import (
    GREEN,
    GREY,
    UnsentMessage,
    lookup_buttons,
)
from bot.messages.panel.frame import ORDERS_ROOM, ask, orders_button
from bot.messages.panel.pictures import add_pictures
from bot.messages.posts import without_ending
from bot.messages.text import safe
from bot.play.moves import PlayerContext
from bot.render import NumberedPin
from bot.store.records import TableStatus
from rules import Answer, Form, Game

__all__ = ["illustrated_panel"]

log = logging.getLogger(__name__)

_ALL_EMBEDS, _NEWS = 5900, 1200


async def illustrated_panel(
    context: PlayerContext, *, page: int = 0, by_dm: bool = False, with_pictures: bool = True
) -> UnsentMessage:
    """With the odds, and the seat's own picture if the question needs one. Never call it in a transaction."""
    preview = context.preview
    odds = (
        await workers.BRIEF.run(_odds, context.game, preview.seat, given, owner=context.player.user_id)
        if preview and (given := _at_stake(context))
        else []
    )
    message, pins = _panel(context, odds, page, by_dm)
    if with_pictures:
        await add_pictures(message, context, page, pins)
    return message


def _at_stake(context: PlayerContext) -> list[tuple[Any, Answer]]:
    """The answers of a complete move, or what an open form shows, each with the state that it answers."""
    preview = context.preview
    if preview and isinstance(preview.prompt, Form):
        return [] if preview.prompt.objection(context.picks) else [(preview.state, context.picks)]
    complete = preview and preview.complete
    return [(given.state, given.answer) for given in complete.given] if complete else []


def _odds(game: Game[Any, Any], seat: str, answers: Sequence[tuple[Any, Answer]]) -> list[str]:
    try:
        return list(
            dict.fromkeys(filter(None, (game.odds(state, seat, answer) for state, answer in answers)))
        )
    except Exception:
        log.exception("The odds could not be worked out")
        return []


def _panel(
    context: PlayerContext, odds: Sequence[str], page: int, by_dm: bool
) -> tuple[UnsentMessage, list[NumberedPin]]:
    """The message, and the places that it numbers. In DMs it also links back to the thread."""
    table, preview = context.table, context.preview
    if table.status is TableStatus.BIDDING:
        return bidding.panel(table, context.player), []
    heading = text.heading(table)
    if context.player.seat:
        heading += f" · you play {text.seat_name(table, context.player.seat)}"
    if by_dm:
        heading += f" · [go to the game]({text.link(table)})"
    lines = [heading]
    if table.trouble:
        lines.append(f"⚠️ {table.trouble}")
    if context.notice:
        lines.append(f"⚠️ {text.clip(safe(context.notice), 1200)}")
    message = UnsentMessage("\n".join(lines))
    pins = []

    if preview is None:
        waiting = "\n\n".join(filter(None, [text.status_line(table), _orders(context)]))
        message.embeds = [discord.Embed(description=waiting, colour=GREY)]
        message.rows = (
            [*orders.timely(context), [*lookup_buttons(table.id), *orders_button(context)]]
            if table.move
            else []
        )
    else:
        pins = ask(message, context, preview, odds, page).pins
    room = min(_NEWS, _ALL_EMBEDS - sum(map(len, message.embeds)) - 30)
    if news := _news(context, by_dm, room):
        message.embeds.insert(0, news)
    return message, pins


def _news(context: PlayerContext, by_dm: bool, room: int) -> discord.Embed | None:
    if context.preview and context.preview.given and not context.has_come_back:
        return None
    table, is_drafting = context.table, context.preview and context.preview.given
    news = without_ending(table, context.news)
    if not (context.moved or by_dm or table.trouble or is_drafting):
        news = [event for event in news if event.audience]  # The rest is in the post just above.
    lines = text.told(news)
    if len("\n".join(lines)) > room:
        lines = text.told(news, emoji=False)
    story = text.latest(lines, room, "… (`/log` has the rest)")
    if context.moved:
        return discord.Embed(title="Your move is saved", description=story or None, colour=GREEN)
    title = "What has happened" if by_dm else "Since you last looked"
    return discord.Embed(title=title, description=story, colour=GREY) if story else None


def _orders(context: PlayerContext) -> str:
    standing = orders.standing(context.player.orders, ORDERS_ROOM)
    return standing and "\n".join(["Your standing orders:", standing, *orders.warnings(context)])
