"""The combat cards as pictures."""

from collections.abc import Sequence
from functools import cache, lru_cache

from PIL import Image

from bot.render.confrontation.pieces import SIDE_COLOUR
from bot.render.frames import Picture, picture
from bot.render.pen import Pen, Sprite, mix, placed, put, star, wrapped
from map_assets.colours import CARD, CREAM, GOLD, INK, NIGHT
from rules import Event
from rules.confrontation.components.board import FELLOWSHIP, Side
from rules.confrontation.components.cards import CLOAK, COMBAT, EYE, MAGIC, RETREAT, SACRIFICE
from rules.confrontation.view import View
from rules.confrontation.words import card_names

WIDTH, HEIGHT, _GAP, _ABREAST = 150, 204, 8, 5
_LID = tuple((x, 24 * (1 - (x / 44) ** 2)) for x in range(-44, 45, 4))
_SIGNS = {
    MAGIC: star(0, 0, 42, 8, 0.4),
    SACRIFICE: (
        (0, 44), (7, 32), (7, -14), (22, -14), (22, -22), (4, -22), (4, -42),
        (-4, -42), (-4, -22), (-22, -22), (-22, -14), (-7, -14), (-7, 32),
    ),
    CLOAK: (
        (0, -44), (14, -32), (16, -16), (27, -4), (36, 40), (10, 42), (0, -2),
        (-10, 42), (-36, 40), (-27, -4), (-16, -16), (-14, -32),
    ),
    RETREAT: ((-42, 0), (-8, -32), (-8, -13), (40, -13), (40, 13), (-8, 13), (-8, 32)),
    EYE: (*_LID, *((-x, -y) for x, y in _LID)),
}  # fmt: skip


def hand(view: View) -> Picture | None:
    return _sheet("Your combat cards", view.seat, view.players[view.seat].hand) if view.seat else None


def offered(view: View, topic: str, ids: Sequence[str]) -> Picture | None:
    if view.seat is None or topic != "card":
        return None
    return _sheet("Cards to choose from", view.seat, tuple(id for id in ids if id in COMBAT[view.seat]))


def drawn(events: Sequence[Event]) -> None:
    """No card is ever drawn in this game."""


@lru_cache(maxsize=3)
def _sheet(title: str, side: Side, cards: tuple[str, ...]) -> Picture | None:
    if not cards:
        return None
    rows = -(-len(cards) // _ABREAST)
    image = Image.new("RGB", (_GAP + (WIDTH + _GAP) * _ABREAST, _GAP + (HEIGHT + _GAP) * rows), NIGHT)
    for row in range(rows):
        shown = cards[row * _ABREAST :][:_ABREAST]
        for place, id in enumerate(shown):
            x = image.width / 2 + (WIDTH + _GAP) * (place - (len(shown) - 1) / 2)
            put(image, card(side, id), x, _GAP + (HEIGHT + _GAP) * row + HEIGHT / 2)
    return picture("cards.jpg", image, f"{title}: {card_names(side, cards)}.")


@cache
def card(side: Side, id: str) -> Sprite:
    face, colour, x = COMBAT[side][id], SIDE_COLOUR[side], WIDTH / 2
    ground, ink, sign = (CARD, INK, colour) if side == FELLOWSHIP else ("#3a1715", CREAM, GOLD)
    pen = Pen(WIDTH, HEIGHT, 2)
    pen.box((0, 0, WIDTH - 0.5, HEIGHT - 0.5), ground, colour, 5, 16 if side == FELLOWSHIP else 6)
    if face.value:
        pen.polygon(star(x, HEIGHT / 2, 66, 12, 0.86), mix(ground, colour, 0.22))
        pen.text(x, HEIGHT / 2 - 2, face.name, "number", 104, ink)
        return pen.done()
    pen.polygon(placed(_SIGNS[id], x, 72), sign)
    if id == EYE:
        pen.polygon(star(x, 72, 23, 2, 0.3), ground)
    lines = wrapped(face.name, "title", 29, WIDTH - 18, 2)
    for number, line in enumerate(lines):
        pen.text(x, 160 + 30 * (number - (len(lines) - 1) / 2), line, "title", 29, ink)
    return pen.done()
