"""The pieces, to scale, and the tags that name them."""

import math
from collections import Counter
from collections.abc import Sequence

from bot.render.pen import Box, Colour, Pen, faded, length, mix, placed, star
from bot.render.skirmish.surface import GRASS, TableSurface
from map_assets.colours import BLUE, CREAM, GOLD, INK, NIGHT, RED, WINE
from map_assets.geometry import Point
from rules.skirmish.distances import SLOTS
from rules.skirmish.figures import DRAGON, ENT, HERO, SAURON, TREE, WEST, WHITE_HAND
from rules.skirmish.position import ENTWOOD_REACH, controlled_trees
from rules.skirmish.state import Mark, Piece, Skirmish
from rules.skirmish.turn_changes import GONE, LOSS

SIDE_COLOUR = {WEST: BLUE, SAURON: RED, "": WINE}
_MAGIC, _LEAF, _BARK = "#d9c2ff", "#3d6b35", "#6b4a26"
_TAG_SIZE, _TAG_HEIGHT = 43, 50
_SHAPES: dict[str, Sequence[Point]] = {
    "archer": ((0, -1.15), (1.1, 0.85), (-1.1, 0.85)),
    "orc-archer": ((0, -1.15), (1.1, 0.85), (-1.1, 0.85)),
    "man-at-arms": ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    "knight": ((0, -1.25), (1.1, 0), (0, 1.25), (-1.1, 0)),
}
_HALF_A_DRAGON = (
    (0, -1.3),
    (0.22, -0.95),
    (0.13, -0.5),
    (0.75, -0.95),
    (1.6, -0.35),
    (1.15, -0.25),
    (0.95, 0.2),
    (0.6, 0),
    (0.22, 0.4),
    (0, 1.5),
)
_DRAGON = (*_HALF_A_DRAGON, *((-x, y) for x, y in reversed(_HALF_A_DRAGON)))


def figure(pen: Pen, id: str, x: float, y: float, radius: float, fill: Colour = CREAM) -> None:
    """Each kind of troops has its own shape."""
    if id in _SHAPES:
        pen.polygon(placed(_SHAPES[id], x, y, radius), fill)
    else:
        pen.disc(x, y, radius * (0.7 if id == "orc" else 1), fill)


def leader(pen: Pen, kind: str, x: float, y: float, radius: float) -> None:
    pen.polygon(star(x, y, radius, 5 if kind == HERO else 4), GOLD if kind == HERO else _MAGIC, INK, 2)


def _graves(cloth: TableSurface, table: Skirmish) -> list[tuple[Mark, Point]]:
    """Where pieces were lost last turn. One that fled is shown at the edge."""
    gone = [(mark, *mark.line[0]) for mark in table.marks if mark.kind == GONE and mark.piece[0] != "T"]
    return [(mark, cloth.pixel((x, min(max(y, 0.8), cloth.size[1] - 0.8)))) for mark, x, y in gone]


def _pixel(cloth: TableSurface, piece: Piece) -> Point:
    """The dragon may land on a figure that overhangs the edge, and is then shown at the edge."""
    x, y = (min(max(at, 0), side) for at, side in zip(piece.at, cloth.size, strict=True))
    return cloth.pixel((x, y))


def draw(pen: Pen, cloth: TableSurface, table: Skirmish, pieces: Sequence[Piece]) -> None:
    for mark, at in _graves(cloth, table):
        for colour, stroke in ((CREAM, 13), (SIDE_COLOUR[mark.side], 7)):
            for degrees in (45, -45):
                pen.line(placed(((-30, 0), (30, 0)), *at, 1, degrees), colour, stroke)
    controlled = controlled_trees(table)
    for piece in sorted(pieces, key=lambda p: (p.kind == DRAGON, p.kind != TREE, -p.radius, -p.count)):
        (x, y), inch = _pixel(cloth, piece), cloth.inch
        if piece.kind == TREE:
            pen.polygon(
                star(x, y, ENTWOOD_REACH * inch, 11, 0.84),
                faded(_LEAF, 215),
                GOLD if piece in controlled else INK,
                3,
            )
            pen.polygon(star(x, y, inch, 7, 0.7), faded("#79a457", 170))
        elif piece.kind == DRAGON:
            pen.disc(x, y, inch, faded(GOLD, 200), INK, 2)
            pen.polygon(placed(_DRAGON, x, y, 30), WINE, GOLD, 2)
        elif piece.is_unit:
            _unit(pen, piece, x, y, inch)
        else:
            pen.disc(x, y, piece.radius * inch + 5, SIDE_COLOUR[piece.side], CREAM, 2)
        if piece.kind == ENT:
            pen.polygon(star(x, y, 0.5 * inch + 12, 6, 0.4), _BARK, CREAM, 2)
        elif piece.character:
            leader(pen, piece.character.stats.kind, x, y, 0.62 * inch if piece.is_unit else 0.5 * inch + 12)


def _unit(pen: Pen, unit: Piece, x: float, y: float, inch: float) -> None:
    colour = SIDE_COLOUR[unit.side]
    rim = {WHITE_HAND: "#ffffff", "": INK}.get(unit.tribe, "#ffb02e")
    fill = mix(colour, GRASS, 0.55) if unit.routed else faded(colour, 235)
    pen.disc(x, y, unit.radius * inch, fill, rim, 4 if unit.tribe else 2)
    for slot, (dx, dy) in enumerate(SLOTS[: unit.started]):
        at = x + dx * inch, y - dy * inch
        if slot < unit.count:
            figure(pen, unit.figure, *at, 0.3 * inch)
        else:
            pen.disc(*at, 0.16 * inch, faded(NIGHT, 130))


def tag(pen: Pen, cloth: TableSurface, table: Skirmish, pieces: Sequence[Piece]) -> None:
    """Name each piece, and the place where each one was lost, with the figures that it lost last turn."""
    losses: Counter[str] = Counter()
    for mark in table.marks:
        losses[mark.piece] += mark.count * (mark.kind == LOSS)
    named = [
        (p.id, p.side, _pixel(cloth, p), p.radius * cloth.inch, "routs" * bool(p.routed)) for p in pieces
    ]
    named += [(mark.piece, mark.side, at, 18, "lost") for mark, at in _graves(cloth, table)]
    discs = [Box.around(at, *[2 * max(radius, 22)] * 2) for _, _, at, radius, _ in named]
    tags: list[Box] = []
    for id, side, at, radius, note in named:
        if id[0] == "T":
            pen.text(*at, id, "number", 36, CREAM)
            continue
        words = id.capitalize()
        note = " ".join(filter(None, [f"−{losses[id]}" if losses[id] and note != "lost" else "", note]))
        width, note_width = (length(text, "number", _TAG_SIZE) + 16 if text else 0 for text in (words, note))
        box = _clear_spot(cloth, at, max(radius, 22), width + note_width, discs, tags)
        tags.append(box)
        pen.line([_rim(at, box.centre, radius), box.centre], NIGHT, 3)
        pen.box(box, NIGHT, CREAM, 2, 8)
        pen.box((box.left, box.top, box.left + width, box.bottom), SIDE_COLOUR[side], CREAM, 2, 8)
        pen.text(box.left + width / 2, box.centre[1], words, "number", _TAG_SIZE, "white")
        pen.text(box.right - note_width / 2, box.centre[1], note, "number", _TAG_SIZE, GOLD)


def _rim(centre: Point, toward: Point, radius: float) -> Point:
    share = 0.85 * radius / math.dist(centre, toward)
    return centre[0] + (toward[0] - centre[0]) * share, centre[1] + (toward[1] - centre[1]) * share


def _clear_spot(
    cloth: TableSurface, at: Point, radius: float, width: float, discs: Sequence[Box], tags: Sequence[Box]
) -> Box:
    """The nearest place round a piece where its tag hides least."""

    def covered(box: Box, other: Box) -> float:
        across = min(box.right, other.right) - max(box.left, other.left)
        return max(across, 0) * max(min(box.bottom, other.bottom) - max(box.top, other.top), 0)

    def cost(box: Box) -> float:
        outside = width * _TAG_HEIGHT - covered(box, cloth.box)
        hidden = sum(covered(box, disc) for disc in near) + 8 * sum(covered(box, other) for other in tags)
        return hidden + 8 * outside + 5 * math.dist(box.centre, at)

    near = [disc for disc in discs if math.dist(disc.centre, at) < 420]
    turns = [(math.sin(step * math.pi / 8), -math.cos(step * math.pi / 8)) for step in range(16)]
    spots = (
        (at[0] + dx * (radius + reach + width / 2), at[1] + dy * (radius + reach + _TAG_HEIGHT / 2))
        for reach in (2, 40, 90)
        for dx, dy in turns
    )
    return min((Box.around(spot, width, _TAG_HEIGHT) for spot in spots), key=cost)
