"""The pieces. The Free Peoples' are light and round, and Shadow's dark and angular."""

import math
from functools import cache, lru_cache

from bot.render.pen import Pen, Sprite, chamfered, length, mix, placed, star
from bot.render.symbols import chip, sword
from map_assets.colours import (
    BLUE,
    CREAM,
    FLAME,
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
from rules.wotr.characters.versions import among, figure_of
from rules.wotr.components import pieces
from rules.wotr.components.pieces import CHARACTERS, FREE, NATIONS, SHADOW, Side
from rules.wotr.view import View

Counts = tuple[int, int, int]
"""Regulars, Elites, and Leaders or Nazgûl."""

SIDE_COLOUR = {FREE: BLUE, SHADOW: RED}
SIDE_TEXT = {FREE: PALE_BLUE, SHADOW: PALE_RED}
PIP_COLOURS = {FREE: ("#6a5c48", "#b0700a", BLUE), SHADOW: ("#cfc6b8", GOLD, PALE_RED)}
KIND_COLOUR = {
    "vilya": "#0f7fa8",
    "nenya": "#737f8c",
    "narya": "#c4561a",
    "balrog": "#3d1410",
    "gothmog": "#5f2a78",
}
"""The colour of each special die."""
_GEMS = {"vilya": "#3d9bf0", "nenya": "#ffffff", "narya": FLAME}

_SHORT_NAMES = {
    pieces.GANDALF_GREY: "Gandalf",
    pieces.GANDALF_WHITE: "Gandalf",
    pieces.WITCH_KING: "Witch-king",
    pieces.MOUTH: "Mouth",
    "balrog": "Balrog",
}
_PLATE_NAMES = {
    pieces.GANDALF_WHITE: "White Gandalf",
    "gandalf-keeper": "Keeper Gandalf",
    "strider-dunadan": "Dúnadan",
    "boromir-captain": "Captain Boromir",
    "legolas-prince": "Prince Legolas",
    "gimli-lord": "Lord Gimli",
    "meriadoc-shire": "Shire Merry",
    "peregrin-shire": "Shire Pippin",
    "balrog-active": "Active Balrog",
    "witch-king-chief": "Nazgûl Chief",
    "mouth-numenorean": "Númenórean",
}
_INITIALS = {"galadriel": "Gl"}
"""Where the first two letters are another's."""
_FLAMES = (
    (0, -22), (7, -9), (12, -14), (16, 0), (15, 10), (8, 18), (-8, 18), (-15, 10), (-16, -2), (-11, -11),
    (-7, -5), (-5, -14),
)  # fmt: skip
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


def shown_versions(view: View) -> tuple[str, ...]:
    """The second versions that everyone knows of. No picture shows a secret one, even to its owner."""
    return tuple(id for id in view.versions if figure_of(id) not in view.unrevealed)


def plate_name(id: str, versions: tuple[str, ...] = ()) -> str:
    return _PLATE_NAMES.get(among(versions, id)) or short_name(id)


def character(id: str, initials: bool = False, zoom: float = 1, versions: tuple[str, ...] = ()) -> Sprite:
    """A second version has a name of its own, and a gold edge."""
    words = _INITIALS.get(id, short_name(id)[:2])
    edge = CREAM if among(versions, id) == id else GOLD
    return plate(words if initials else plate_name(id, versions), CHARACTERS[id].side, zoom, edge)


def plate(words: str, side: Side, zoom: float = 1, edge: str = CREAM) -> Sprite:
    return chip(words, WINE if side == SHADOW else BLUE, side == SHADOW, zoom, edge)


@lru_cache(maxsize=16)
def elven_ring(ring: str, size: int, is_gone: bool = False) -> Sprite:
    """A band with its stone. Nenya's band is silver."""
    pen, fade = Pen(size, size), 0.75 * is_gone
    unit, band = size / 48, mix("#d5dbe2" if ring == "nenya" else GOLD, NIGHT, fade)
    pen.disc(24 * unit, 30 * unit, 17 * unit, None, INK, 7 * unit)
    pen.disc(24 * unit, 30 * unit, 16 * unit, None, band, 5 * unit)
    stone = placed(((-6, -9), (6, -9), (11, -3), (0, 10), (-11, -3)), 24 * unit, 11 * unit, unit)
    pen.polygon(stone, mix(_GEMS[ring], NIGHT, fade), INK, 1.2 * unit)
    pen.line(placed(((-10, -3), (10, -3)), 24 * unit, 11 * unit, unit), mix(_GEMS[ring], INK, 0.4), unit)
    return pen.done()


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


@lru_cache(maxsize=192)
def die(face: str | None, side: Side, size: int, kind: str = "", starred: bool = False) -> Sprite:
    """An Action die. With no face, it has yet to be rolled. A special die has a gold edge."""
    pen, colour = Pen(56, 56), KIND_COLOUR[kind] if kind else SIDE_COLOUR[side]
    shell = mix(colour, NIGHT, 0 if face else 0.7)
    edge = GOLD if kind else mix(colour, "#ffffff", 0.35 if face else 0)
    pen.box((1, 1, 55, 55), shell, edge, 3 if kind else 1.5, 10 if side == FREE else 4)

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
        case pieces.CARD_DRAW:
            pen.box((13, 10, 33, 39), None, CREAM, 2.5, 3)
            pen.box((22, 17, 44, 47), CREAM, shell, 2, 4)
            pen.line([(33, 25), (33, 39)], shell, 3.5)
            pen.line([(26, 32), (40, 32)], shell, 3.5)
        case "use-balrog":
            pen.polygon(placed(_FLAMES, 28, 30), "#f0622e")
            pen.polygon(placed(_FLAMES, 28, 37, 0.55), GOLD)
        case pieces.WILL:
            pen.polygon(star(28, 28, 20, 8, 0.42), CREAM)
        case pieces.EYE:
            turns = [(math.cos(step * math.pi / 8), math.sin(step * math.pi / 8)) for step in range(16)]
            pen.polygon([(28 + 20 * cos, 28 + 12 * sin * abs(sin) ** 0.6) for cos, sin in turns], GOLD)
            pen.polygon(star(28, 28, 12, 2, 0.33), NIGHT)
        case _:
            pen.text(28, 28, "?", "number", 28, mix(colour, "#ffffff", 0.3))
    if starred:
        pen.polygon(star(44, 44, 11.5), "white", NIGHT, 1.5)
    return pen.done(size / 56)
