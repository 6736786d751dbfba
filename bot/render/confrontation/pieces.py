"""Pieces and cards. The Fellowship's are light and round, and Sauron's dark and angular."""

import math
from functools import cache, lru_cache

from bot.render.pen import Colour, Pen, Sprite, chamfered, fitting, mix, placed, star
from map_assets.colours import (
    BLUE,
    BRASS,
    CREAM,
    FLAME,
    GOLD,
    INK,
    MUTED,
    NIGHT,
    PALE_BLUE,
    PALE_RED,
    RED,
    RULE,
)
from rules.confrontation.components.board import FELLOWSHIP, SAURON, Side
from rules.confrontation.components.cards import CLOAK, COMBAT, EYE, SACRIFICE
from rules.confrontation.components.characters import CHARACTERS

SIDE_COLOUR = {FELLOWSHIP: BLUE, SAURON: RED}
SIDE_TEXT = {FELLOWSHIP: PALE_BLUE, SAURON: PALE_RED}
PLATE = 204, 46

_GROUND = {FELLOWSHIP: CREAM, SAURON: NIGHT}
_LETTERS = {FELLOWSHIP: INK, SAURON: CREAM}
_CARD_COLOURS: dict[str, tuple[Colour, Colour, Colour]] = {
    FELLOWSHIP: (BRASS, CREAM, INK),
    SAURON: (RED, "#4a1a18", CREAM),
    "played": (CREAM, GOLD, INK),
    "discarded": (mix(RULE, NIGHT, 0.4), NIGHT, mix(MUTED, NIGHT, 0.55)),
}
"""Edge, ground and letters."""
_SHORT_NAMES = {"mouth-of-sauron": "Mouth", CLOAK: "Cloak", SACRIFICE: "Sacrifice", EYE: "Eye"}


def short_name(character: str) -> str:
    return _SHORT_NAMES.get(character, CHARACTERS[character].name)


def _slab(
    pen: Pen, side: Side, box: tuple[float, float, float, float], fill: Colour, round_by: float
) -> None:
    if side == FELLOWSHIP:
        pen.box(box, fill, radius=round_by)
    else:
        pen.polygon(chamfered(box, round_by * 0.45), fill)


def _inset(width: float, height: float, by: float) -> tuple[float, float, float, float]:
    return by, by, width - by, height - by


@cache
def back(side: Side) -> Sprite:
    """Every hidden piece of a side looks exactly like this (CF-2.4)."""
    width, height, x, y = 62, 76, 31, 38
    pen = Pen(width, height)
    rings = (INK, CREAM, BLUE) if side == FELLOWSHIP else (INK, RED, NIGHT)
    for colour, by in zip(rings, (1, 2.5, 6), strict=True):
        _slab(pen, side, _inset(width, height, by), colour, 24 - by)
    if side == FELLOWSHIP:
        pen.polygon(placed(star(0, 0, 17, 4, 0.3), x, y, 1, 45), PALE_BLUE)
        pen.polygon([(a, y + (b - y) * 1.25) for a, b in star(x, y, 21, 4, 0.25)], CREAM)
    else:
        pen.polygon(star(x, y, 23, 14, 0.66), mix(RED, NIGHT, 0.35))
        for reach, lid, colour in ((22, 12.5, FLAME), (16, 9, GOLD)):
            turn = (step * math.pi / 16 for step in range(32))
            pen.polygon(
                [(x + reach * math.cos(t), y + lid * math.sin(t) * abs(math.sin(t)) ** 0.7) for t in turn],
                colour,
            )
        pen.polygon([(x, y - 11), (x + 3.4, y), (x, y + 11), (x - 3.4, y)], NIGHT)
    return pen.done()


def _badge(pen: Pen, side: Side, x: float, y: float, strength: int) -> None:
    _slab(pen, side, (x - 17, y - 17, x + 17, y + 17), SIDE_COLOUR[side], 17)
    pen.text(x, y, str(strength).replace("-", "−"), "number", 27 if strength >= 0 else 23, "white")


@lru_cache(maxsize=64)
def badge(character: str) -> Sprite:
    pen = Pen(36, 36)
    _badge(pen, CHARACTERS[character].side, 18, 18, CHARACTERS[character].strength)
    return pen.done()


@lru_cache(maxsize=256)
def plate(character: str, strength: int, is_revealed: bool, has_ring: bool, zoom: float = 1) -> Sprite:
    """A piece that the viewer can name. A gold rim means that the opponent can too."""
    (width, height), side = PLATE, CHARACTERS[character].side
    pen = Pen(width, height)
    rings = (
        ((INK, 0.5), (GOLD, 1.7), (_GROUND[side], 5.5)) if is_revealed else ((INK, 1), (_GROUND[side], 2.6))
    )
    for colour, by in rings:
        _slab(pen, side, _inset(width, height, by), colour, height / 2 - by)
    _badge(pen, side, 24, height / 2, strength)
    name = short_name(character)
    pen.text(47, height / 2 - 1, name, "text", fitting(name, "text", 28, width - 56), _LETTERS[side], "lm")
    if has_ring:
        pen.disc(width - 27, height / 2, 14, None, "#8a5a08", 7)
        pen.disc(width - 27, height / 2, 12.7, None, GOLD, 4.4)
    return pen.done(zoom)


@cache
def card(side: Side, id: str, state: str) -> Sprite:
    """`state` is "held", "played" in this battle, or "discarded"."""
    face = COMBAT[side][id]
    width, height = 50 if face.value else 106, 52
    pen = Pen(width, height)
    edge, ground, letters = _CARD_COLOURS[side if state == "held" else state]
    _slab(pen, side, _inset(width, height, 0), edge, 11)
    _slab(pen, side, _inset(width, height, 2), ground, 9)
    words = _SHORT_NAMES.get(id, face.name)
    pen.text(
        width / 2,
        height / 2 - 1,
        words,
        "number" if face.value else "text",
        34 if face.value else 24,
        letters,
    )
    if state == "discarded":
        pen.line([(7, height - 9), (width - 7, 9)], letters, 2)
    return pen.done()
