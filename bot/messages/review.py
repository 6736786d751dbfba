"""A finished game's review: its graph, and its turning points with a button for each."""

import discord

from bot import render
from bot.messages import text
from bot.messages.controls import GREY, UnsentMessage, in_rows
from bot.messages.replay import open_button
from bot.play.review import GameReview, TurningPoint
from bot.render import chance_graph
from bot.store.records import Table

_ESTIMATE = (
    "These are the computer’s estimates, from the board and not the hands. "
    "Luck means that dice or draws made most of the swing. Each point’s button opens the replay there."
)


async def add_review(message: UnsentMessage, table: Table, review: GameReview) -> None:
    points = list(enumerate(review.turning_points, 1))
    marked = [point.place for _, point in points]
    graph = await render.off_loop(chance_graph.draw, review.sides, review.chances, review.turns, marked)
    embed = message.show(graph)
    embed.title, embed.colour = "Review", GREY
    lines = [_turning_point(table, review, number, point) for number, point in points]
    words = discord.Embed(title="Turning points", description="\n\n".join(lines) or "None.", colour=GREY)
    message.embeds.append(words.set_footer(text=_ESTIMATE))
    buttons = [open_button(table.id, point.move, f"Point {number}") for number, point in points]
    message.rows = in_rows([*buttons, open_button(table.id)])


def _turning_point(table: Table, review: GameReview, number: int, point: TurningPoint) -> str:
    before, after = review.chances[point.place - 1 : point.place + 1]
    gainer, before, after = (0, before, after) if after > before else (1, 1 - before, 1 - after)
    chooser = f" by {text.seat_name(table, point.seat)}" if point.seat else ""
    cause = "Luck" if point.is_luck else f"Choice{chooser}"
    return (
        f"**{number} · Turn {review.turns[point.place - 1]} · {cause}**\n"
        f"{text.clip(text.safe(point.words), 200)}.\n"
        f"{review.sides[gainer]}: {before:.0%} → {after:.0%}"
    )
