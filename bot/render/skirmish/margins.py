"""Above the table, the turn and the losses. Below it, the key and who is who."""

from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw

from bot.render.pen import Pen, Sprite, length, shortened, write
from bot.render.skirmish import marks
from bot.render.skirmish.pieces import SIDE_COLOUR, icon, leader, tether
from bot.render.skirmish.surface import GRASS, MARGIN, WIDTH
from map_assets.colours import BLUE, CREAM, HEADING, INK, MUTED, PALE_BLUE, PALE_RED, SLATE
from rules.kernel.words import capital
from rules.skirmish.combat.morale import FLIGHT
from rules.skirmish.figures import DRAGON, HERO, SAURON, SIDES, WEST, WIZARD
from rules.skirmish.position import loss
from rules.skirmish.sequence import BREAKING_POINT
from rules.skirmish.state import CHARGE, MOVE, SHOOT, Piece, Skirmish
from rules.skirmish.words import make_up, side_name

_TEXT = {WEST: PALE_BLUE, SAURON: PALE_RED}
_KEY_HEIGHT, _ROW, _SIZE, _ICON = 56, 48, 40, 22
_BAR_LEFT, _BAR_WIDTH = 1130, 310


def status(table: Skirmish) -> str:
    if table.verdict:
        return f"{capital(side_name(table, table.verdict.winner))} wins" if table.verdict.winner else "A draw"
    return f"Turn {table.turn} of {table.last_turn}" if table.turn else "Deployment"


def header(image: Image.Image, table: Skirmish, *, is_private: bool) -> None:
    write(image, MARGIN, 44, status(table) + " · your eyes only" * is_private, 54, CREAM, "title")
    mood = f"The dragon attacks {side_name(table, table.mood)}" if table.mood else "The dragon is undecided"
    words = mood if table.piece(DRAGON) and table.turn and not table.verdict else table.title
    write(image, MARGIN, 102, shortened(words, "text", 36, 840), 36, HEADING)
    draw = ImageDraw.Draw(image)
    for side, y in ((SAURON, 42), (WEST, 96)):
        write(image, _BAR_LEFT - 14, y, capital(side_name(table, side)), 38, _TEXT[side], "number", "right")
        if not table.turn:
            write(image, _BAR_LEFT, y, f"budget {table.commands[side].budget}", 38, MUTED)
            continue
        lost = loss(table, side)
        draw.rectangle((_BAR_LEFT, y - 16, _BAR_LEFT + _BAR_WIDTH, y + 16), SLATE, MUTED)
        if lost:
            right = _BAR_LEFT + _BAR_WIDTH * min(lost / BREAKING_POINT, 1)
            draw.rectangle((_BAR_LEFT, y - 16, right, y + 16), SIDE_COLOUR[side], MUTED)
        write(image, _BAR_LEFT + _BAR_WIDTH - 8, y, f"ends at {BREAKING_POINT}", 24, CREAM, align="right")
        write(image, WIDTH - MARGIN + 10, y, f"−{lost}%" if lost else "0%", 42, CREAM, "number", "right")


def footer_height(pieces: Sequence[Piece]) -> int:
    return _KEY_HEIGHT + 28 + _ROW * max(sum(piece.side == side for piece in pieces) for side in SIDES)


def footer(image: Image.Image, top: int, pieces: Sequence[Piece]) -> None:
    image.paste(_key(), (MARGIN, top))
    for column, side in enumerate(SIDES):
        left, force = MARGIN + column * (WIDTH // 2 - 60), [piece for piece in pieces if piece.side == side]
        for row, piece in enumerate(force):
            y = top + _KEY_HEIGHT + 12 + _ROW * (row + 0.5)
            image.paste(icon(piece.figure, side, piece.tribe, _ICON), (left, round(y - _ICON)))
            write(image, left + 2 * _ICON + 8, y, piece.id, _SIZE, _TEXT[side], "number")
            words = make_up(piece).replace(
                "mounted wizard with magic", "wizard" if piece.is_unit else "mounted wizard, magic"
            )
            words = shortened(words + ", routing" * bool(piece.routed), "text", _SIZE, 590 + 80 * column)
            write(image, left + 2 * _ICON + 92, y, words, _SIZE, MUTED if piece.routed else CREAM)


@cache
def _key() -> Sprite:
    pen, y = Pen(WIDTH - 2 * MARGIN, _KEY_HEIGHT, 2, GRASS), _KEY_HEIGHT / 2
    x = 14.0

    def say(words: str, after: float) -> float:
        pen.text(x + after, y, words, "text", 31, INK, "lm")
        return x + after + length(words, "text", 31) + 24

    for kind, words in ((MOVE, "move"), (CHARGE, "charge"), (FLIGHT, "flight"), (SHOOT, "arrows")):
        marks.trail(pen, kind, [(x, y), (x + 52, y)], BLUE)
        x = say(words, 60)
    marks.burst(pen, (x + 18, y), 14)
    x = say("fire", 44)
    for kind in (HERO, WIZARD):
        leader(pen, kind, x + 16, y, 19)
        x = say(kind, 40)
    tether(pen, (x, y), (x + 36, y), BLUE)
    say("where it stands", 52)
    return pen.done()
