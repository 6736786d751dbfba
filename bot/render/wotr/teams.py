"""What a game for three or four adds to the pictures: who leads, and who controls a mixed Army."""

from functools import lru_cache

from PIL import Image

from bot.render.pen import Pen, Sprite, length, put, write
from bot.render.wotr.markers import SIDE_TEXT
from map_assets.colours import CREAM, GOLD, INK, MUTED, NIGHT, RULE
from rules.kernel.words import counted
from rules.wotr.components.board import NAME
from rules.wotr.components.pieces import Side
from rules.wotr.components.seats import SEAT_NAME, SIDE_OF
from rules.wotr.view import View

_CROWN = ((-7, 5), (-8, -5), (-3.5, -1), (0, -7), (3.5, -1), (8, -5), (7, 5))
_ROW, _EDGE = 38, 10


def _crown(pen: Pen, x: float, y: float, colour: str, zoom: float = 1) -> None:
    pen.polygon([(x + dx * zoom, y + dy * zoom) for dx, dy in _CROWN], colour)


@lru_cache(maxsize=32)
def controller(seat: str, initial: bool, zoom: float) -> Sprite:
    """Gold and crowned, so that it is not taken for the Character of the same name."""
    name = SEAT_NAME[seat][0] if initial else SEAT_NAME[seat]
    width = 32 + length(name, "number", 15)
    pen = Pen(width + 2, 24)
    pen.box((1, 1, width + 1, 23), GOLD, INK, 1.3, 5)
    _crown(pen, 14, 12.5, INK)
    pen.text(26, 11.5, name, "number", 15, INK, "lm")
    return pen.done(zoom)


@lru_cache(maxsize=1)
def _leaders_crown() -> Sprite:
    pen = Pen(22, 18)
    _crown(pen, 11, 10, GOLD, 1.25)
    return pen.done()


def leads(view: View, side: Side) -> str:
    """Empty for a side with one player."""
    team = view.players[side]
    return f"{SEAT_NAME[team.leader]} leads" if len(team.seats) > 1 else ""


def hands(view: View, side: Side) -> str:
    """The size of each teammate's hand: "3 + 4 cards"."""
    hands = [view.seats[seat].hand for seat in view.players[side].seats]
    sizes = [hand.character + hand.strategy for hand in hands]
    return counted(sizes[0], "card") if len(sizes) == 1 else f"{' + '.join(map(str, sizes))} cards"


def in_words(view: View) -> list[str]:
    sentences = [f"{leads(view, side)}." for side in view.players if leads(view, side)]
    mixed = [(region, seat) for team in view.players.values() for region, seat in team.mixed.items()]
    return sentences + [
        f"{SEAT_NAME[seat]} controls the mixed Army in {NAME[region]}." for region, seat in mixed
    ]


def with_seats(strip: Image.Image, view: View) -> Image.Image:
    """The strip, with a row that crowns the Leading Players and boxes those whom play waits for."""
    if len(view.seats) < 3:
        return strip
    image = Image.new("RGB", (strip.width, strip.height + _ROW), NIGHT)
    image.paste(strip)
    image.paste(RULE, (_EDGE, strip.height - 1, strip.width - _EDGE, strip.height))
    pitch, y = (strip.width - 2 * _EDGE) / len(view.seats), strip.height + _ROW / 2
    for number, seat in enumerate(view.seats):
        side, name, middle = SIDE_OF[seat], SEAT_NAME[seat], _EDGE + pitch * (number + 0.5)
        is_leader = bool(leads(view, side)) and view.players[side].leader == seat
        if seat in view.waiting:
            put(image, _box(round(pitch) - 4), middle, y)
        left = middle - (length(name, "text", 19) + 24 * is_leader) / 2
        if is_leader:
            put(image, _leaders_crown(), left + 10, y - 1)
        colour = CREAM if seat in view.waiting else SIDE_TEXT[side] if not view.result else MUTED
        write(image, left + 24 * is_leader, y, name, 19, colour)
    return image


@lru_cache(maxsize=2)
def _box(width: int) -> Sprite:
    pen = Pen(width, _ROW - 6)
    pen.box((1, 1, width - 1, _ROW - 7), None, CREAM, 2, 7)
    return pen.done()
