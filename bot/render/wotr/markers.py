"""The pieces. The Free Peoples' are light and round, and Shadow's dark and angular."""

import math
from functools import cache, lru_cache

from bot.render.pen import Pen, Sprite, chamfered, length, mix, placed, star
from bot.render.symbols import chip, sword
from map_assets.colours import (
    BLUE,
    CREAM,
    GOLD,
    INK,
    LIVERIES,
    MUTED,
    NIGHT,
    PALE_BLUE,
    PALE_RED,
    RED,
    STONE,
    WINE,
)
from rules.wotr.components import pieces
from rules.wotr.components.pieces import CHARACTERS, FREE, NATIONS, SHADOW, Side

Counts = tuple[int, int, int]
"""Regulars, Elites, and Leaders or Nazgûl."""

SIDE_COLOUR = {FREE: BLUE, SHADOW: RED}
SIDE_TEXT = {FREE: PALE_BLUE, SHADOW: PALE_RED}
PIP_COLOURS = {FREE: ("#6a5c48", "#b0700a", BLUE), SHADOW: ("#cfc6b8", GOLD, PALE_RED)}

_SHORT_NAMES = {
    pieces.GANDALF_GREY: "Gandalf",
    pieces.GANDALF_WHITE: "Gandalf",
    pieces.WITCH_KING: "Witch-king",
    pieces.MOUTH: "Mouth",
}
_BANNER = ((-11, -16), (15, -16), (8, -7), (15, 2), (-11, 2))
_HALF_HELM = ((0, -18), (9, -13), (13, -4), (13, 16), (5, 12), (5, 3), (9, -1), (2, -1), (2, 9))
_HELM = (*_HALF_HELM, *((-x, y) for x, y in reversed(_HALF_HELM)))


def short_name(character: str) -> str:
    return _SHORT_NAMES.get(character, CHARACTERS[character].name)


def pip(pen: Pen, kind: int, x: float, y: float, colour: str, radius: float) -> None:
    """A dot, a diamond or a star, for each place in `Counts`."""
    if kind == 0:
        pen.disc(x, y, radius * 0.8, colour)
    else:
        pen.polygon(star(x, y, radius * 1.3, 2, 0.75) if kind == 1 else star(x, y, radius * 1.25), colour)


def emblem(pen: Pen, x: float, y: float, radius: float, nation: str) -> None:
    livery = LIVERIES[nation]
    if NATIONS[nation].side == SHADOW:
        pen.polygon(chamfered((x - radius, y - radius, x + radius, y + radius), radius * 0.35), livery.marker)
    else:
        pen.disc(x, y, radius, livery.marker)
    pen.text(x, y, livery.letter, "number", radius * (1.5 if len(livery.letter) == 1 else 1.25), livery.ink)


def _alliance(pen: Pen, x: float, y: float, nations: tuple[str, ...]) -> None:
    """A wheel of the Nations' colours."""
    share = 360 / len(nations)
    for number, nation in enumerate(nations):
        arc = [placed([(0, -10)], x, y, 1, share * (number + step / 8))[0] for step in range(9)]
        pen.polygon([(x, y), *arc], LIVERIES[nation].marker, CREAM, 0.6)


@lru_cache(maxsize=1024)
def badge(
    nations: tuple[str, ...], counts: Counts, rim: str | None = None, walled: bool = False, zoom: float = 1
) -> Sprite:
    """One Nation's figures in a region, or the total of several Nations'. A garrison has battlements."""
    side = NATIONS[nations[0]].side
    shown = [(kind, str(count)) for kind, count in enumerate(counts) if count]
    width = 31 + sum(10 + 10 * len(digits) for _, digits in shown)
    top = 4 if walled else 0
    pen = Pen(width, top + 28)
    if walled:
        teeth = width // 14
        for tooth in range(teeth):
            left = tooth * (width - 9) / (teeth - 1)
            pen.box((left + 0.3, 0.3, left + 8.3, 7), rim or STONE, INK, 1)
        pen.box((0.3, 4.5, width - 0.7, top + 27.3), rim or STONE, INK, 1)
    elif rim and side == SHADOW:
        pen.polygon(chamfered((0.4, 0.4, width - 0.7, 27.3), 6), rim, INK, 0.7)
    elif rim:
        pen.box((0, 0, width - 0.3, 27.7), rim, INK, 0.7, 14)
    edge = 2.7 if rim or walled else 1.3
    body = edge, top + edge, width - edge - 0.3, top + 27.7 - edge
    if side == SHADOW:
        pen.polygon(chamfered(body, 5), NIGHT)
    else:
        pen.box(body, CREAM, INK, 1 if rim or walled else 1.5, 12)
    y = top + 14
    if len(nations) == 1:
        emblem(pen, 14.3, y - 0.2, 10, nations[0])
    else:
        _alliance(pen, 14.3, y, nations)
    x = 26
    for kind, digits in shown:
        pen.text(x, y, digits, "number", 18, "white" if side == SHADOW else INK, "lm")
        x += 10 * len(digits) + 10
        pip(pen, kind, x - 4.8, y + 0.5, PIP_COLOURS[side][kind], 3.7)
    return pen.done(zoom)


def character(id: str, initials: bool = False, zoom: float = 1) -> Sprite:
    name = short_name(id)
    if initials:
        return plate(name[:2], CHARACTERS[id].side, zoom)
    return plate("White Gandalf" if id == pieces.GANDALF_WHITE else name, CHARACTERS[id].side, zoom)


def plate(words: str, side: Side, zoom: float = 1) -> Sprite:
    return chip(words, WINE if side == SHADOW else BLUE, side == SHADOW, zoom)


@lru_cache(maxsize=128)
def fellowship(number: int, hidden: bool, worded: bool = True, zoom: float = 1) -> Sprite:
    """The Ring, around the Progress. Revealed, it turns red and spiked."""
    word = "Hidden" if hidden else "Revealed"
    width = 38 + length(word, "number", 15) if worded else 28
    pen = Pen(width, 28)
    if worded:
        pen.box((14, 2.5, width - 1, 25.5), GOLD if hidden else RED, INK, 1.5, 11)
        pen.text(30, 13.7, word, "number", 15, INK if hidden else "white", "lm")
    if hidden:
        pen.disc(14, 14, 13.7, INK)
        pen.disc(14, 14, 12.3, None, GOLD, 3.2)
    else:
        pen.polygon(star(14, 14, 13.7, 12, 0.82), RED, INK, 0.8)
        pen.disc(14, 14, 10.3, INK, GOLD, 2)
    pen.text(14, 14, str(number), "number", 15 if number < 10 else 13, "white")
    return pen.done(zoom)


@cache
def standing(nation: str, active: bool) -> Sprite:
    """A Nation's counter on the Political Track: hollow while it is passive."""
    pen = Pen(32, 32)
    if active:
        emblem(pen, 16, 16, 15, nation)
    else:
        pen.disc(16, 16, 15, NIGHT, MUTED, 2)
        pen.text(16, 16, LIVERIES[nation].letter, "number", 19, MUTED)
    return pen.done()


def mount_doom(pen: Pen, x: float, y: float) -> None:
    """A volcano, 40 wide, standing on (x, y)."""
    pen.polygon(
        placed(((-5, -24), (-9, -36), (-2, -31), (0, -42), (3, -31), (9, -37), (5, -24)), x, y), GOLD, RED
    )
    pen.polygon(placed(((-20, 0), (-11, -11), (-6, -25), (6, -25), (11, -11), (20, 0)), x, y), "#4a3632", INK)
    pen.polygon(
        placed(((-6, -25), (6, -25), (6, -15), (2, -19), (0, -9), (-3, -19), (-7, -16)), x, y), "#f0622e"
    )


@lru_cache(maxsize=128)
def die(face: str | None, side: Side, size: int) -> Sprite:
    """An Action die. With no face, it has yet to be rolled."""
    pen, colour = Pen(56, 56), SIDE_COLOUR[side]
    shell = mix(colour, NIGHT, 0 if face else 0.7)
    pen.box(
        (1, 1, 55, 55), shell, mix(colour, "#ffffff", 0.35 if face else 0), 1.5, 10 if side == FREE else 4
    )

    def banner(x: float, y: float, zoom: float) -> None:
        pen.line(placed(((-11, -17), (-11, 17)), x, y, zoom), CREAM, 3 * zoom)
        pen.polygon(placed(_BANNER, x, y, zoom), CREAM)

    match face:
        case pieces.ARMY:
            banner(28, 28, 1)
        case pieces.MUSTER:
            pen.polygon(placed(_HELM, 28, 28), CREAM)
        case pieces.MUSTER_ARMY:
            banner(19, 22, 0.72)
            pen.polygon(placed(_HELM, 38, 35, 0.75), CREAM)
        case pieces.CHARACTER:
            sword(pen, 28, 28, 1, 45, CREAM)
        case pieces.EVENT:
            pen.box((16, 11, 40, 45), None, CREAM, 3, 4)
            pen.polygon(star(28, 28, 9, 2, 0.7), CREAM)
        case pieces.WILL:
            pen.polygon(star(28, 28, 20, 8, 0.42), CREAM)
        case pieces.EYE:
            turns = [(math.cos(step * math.pi / 8), math.sin(step * math.pi / 8)) for step in range(16)]
            pen.polygon([(28 + 20 * cos, 28 + 12 * sin * abs(sin) ** 0.6) for cos, sin in turns], GOLD)
            pen.polygon(star(28, 28, 12, 2, 0.33), NIGHT)
        case _:
            pen.text(28, 28, "?", "number", 28, mix(colour, "#ffffff", 0.3))
    return pen.done(size / 56)
