"""A silhouette for each kind of figure. Shapes are drawn in a circle of radius 1, facing right."""

from collections.abc import Callable

from bot.render.pen import Colour, Pen, placed, star
from map_assets.colours import CREAM, GOLD, NIGHT, WINE
from map_assets.geometry import Point

MAGIC = "#e2d0ff"
_ORC_SKIN, _BARK, _LEAF = "#d3e58c", "#e0b77d", "#8fd16a"
_HALF_A_DRAGON = (
    *((0, -0.9), (0.15, -0.62), (0.08, -0.34), (0.42, -0.68), (0.98, -0.2)),
    *((0.7, -0.16), (0.58, 0.14), (0.36, 0), (0.14, 0.26), (0, 0.92)),
)


class _FigurePainter:
    """Draws one figure, in its own colour unless told otherwise."""

    def __init__(self, pen: Pen, at: Point, radius: float, colour: Colour) -> None:
        self._pen, self._at, self._radius, self._colour = pen, at, radius, colour

    def shape(self, *points: Point, colour: Colour | None = None, is_edged: bool = False) -> None:
        outline = placed(points, *self._at, self._radius)
        self._pen.polygon(outline, colour or self._colour, NIGHT if is_edged else None, self._radius / 20)

    def stroke(self, width: float, *points: Point, colour: Colour | None = None) -> None:
        self._pen.line(placed(points, *self._at, self._radius), colour or self._colour, width * self._radius)

    def spot(
        self, x: float, y: float, r: float, colour: Colour | None = None, is_edged: bool = False
    ) -> None:
        [at] = placed([(x, y)], *self._at, self._radius)
        edge = NIGHT if is_edged else None
        self._pen.disc(*at, r * self._radius, colour or self._colour, edge, self._radius / 20)


def _man(brush: _FigurePainter, x: float = 0) -> None:
    brush.spot(x, -0.54, 0.18)
    brush.shape((x - 0.22, -0.33), (x + 0.22, -0.33), (x + 0.18, 0.18), (x - 0.18, 0.18))
    brush.stroke(0.17, (x - 0.26, 0.68), (x - 0.09, 0.1), (x + 0.09, 0.1), (x + 0.26, 0.68))


def _orc(brush: _FigurePainter, x: float = -0.08) -> None:
    brush.shape((x - 0.42, -0.72), (x, -0.52), (x + 0.46, -0.72), (x + 0.2, -0.32), (x - 0.16, -0.32))
    brush.spot(x + 0.02, -0.42, 0.22)
    brush.spot(x - 0.05, 0.04, 0.31)
    brush.stroke(0.18, (x - 0.36, 0.66), (x - 0.3, 0.34), (x, 0.15), (x + 0.26, 0.36), (x + 0.24, 0.66))
    for eye in (-0.07, 0.12):
        brush.spot(x + eye, -0.44, 0.05, NIGHT)


def _bow(brush: _FigurePainter) -> None:
    brush.stroke(0.12, (-0.1, -0.18), (0.55, -0.12))
    brush.stroke(0.04, (0.26, -0.76), (0.26, 0.52), colour=CREAM)
    arc = (0.24, -0.78), (0.48, -0.56), (0.61, -0.28), (0.61, 0.02), (0.48, 0.3), (0.24, 0.54)
    brush.stroke(0.11, *arc, colour=CREAM)
    brush.shape((0.64, -0.25), (0.92, -0.12), (0.64, 0.01), colour=CREAM)


def _scimitar(brush: _FigurePainter) -> None:
    brush.stroke(0.14, (0.1, -0.05), (0.5, 0.14))
    brush.shape((0.42, 0.24), (0.52, -0.2), (0.46, -0.66), (0.76, -0.3), (0.72, 0), colour=CREAM)


def _round_shield(brush: _FigurePainter) -> None:
    brush.spot(-0.34, 0.05, 0.33, CREAM, is_edged=True)
    brush.spot(-0.34, 0.05, 0.09, NIGHT)


def _sword(brush: _FigurePainter) -> None:
    brush.stroke(0.13, (0.12, -0.24), (0.48, 0.08))
    brush.shape((0.41, 0.18), (0.41, -0.6), (0.48, -0.78), (0.55, -0.6), (0.55, 0.18))
    brush.stroke(0.09, (0.3, -0.1), (0.68, -0.1))


def _horse(brush: _FigurePainter) -> None:
    back = (-0.58, -0.06), (0.18, -0.08), (0.42, -0.48), (0.48, -0.62), (0.56, -0.48), (0.86, -0.2)
    brush.shape(*back, (0.76, -0.08), (0.55, -0.18), (0.42, 0.3), (-0.56, 0.32), (-0.66, 0.1))
    brush.stroke(0.13, (-0.45, 0.2), (-0.6, 0.64))
    brush.stroke(0.13, (0.22, 0.2), (0.26, 0.66))
    brush.stroke(0.11, (0.34, 0.16), (0.66, 0.26), (0.62, 0.5))
    brush.stroke(0.1, (-0.55, 0), (-0.78, -0.02), (-0.86, 0.28))
    brush.shape((-0.28, -0.44), (0, -0.44), (0.04, 0), (-0.32, 0))
    brush.spot(-0.13, -0.58, 0.15)


def _spearman(brush: _FigurePainter) -> None:
    _man(brush, -0.05)
    brush.stroke(0.12, (0.1, -0.24), (0.42, 0))
    brush.stroke(0.08, (0.42, 0.66), (0.42, -0.5))
    brush.shape((0.42, -0.9), (0.55, -0.54), (0.42, -0.42), (0.29, -0.54))
    _round_shield(brush)


def _archer(brush: _FigurePainter) -> None:
    _man(brush, -0.24)
    _bow(brush)


def _man_at_arms(brush: _FigurePainter) -> None:
    _man(brush)
    brush.shape((-0.2, -0.76), (0.2, -0.76), (0.2, -0.36), (-0.2, -0.36))
    brush.stroke(0.07, (-0.08, -0.57), (0.2, -0.57), colour=NIGHT)
    _sword(brush)
    brush.shape((-0.68, -0.3), (0.02, -0.3), (0, 0.2), (-0.33, 0.56), (-0.66, 0.2), is_edged=True)
    brush.stroke(0.09, (-0.33, -0.3), (-0.33, 0.52), colour=NIGHT)
    brush.stroke(0.09, (-0.66, -0.02), (0, -0.02), colour=NIGHT)


def _knight(brush: _FigurePainter) -> None:
    _horse(brush)
    brush.stroke(0.07, (0.04, -0.05), (0.26, -0.92))


def _unshielded_orc(brush: _FigurePainter) -> None:
    _orc(brush)
    _scimitar(brush)


def _shield_orc(brush: _FigurePainter) -> None:
    _unshielded_orc(brush)
    _round_shield(brush)


def _orc_archer(brush: _FigurePainter) -> None:
    _orc(brush, -0.26)
    _bow(brush)


def _hero(brush: _FigurePainter) -> None:
    brush.shape((-0.1, -0.36), (-0.72, 0.3), (-0.3, 0.42))
    _man(brush)
    _sword(brush)


def _wizard(brush: _FigurePainter) -> None:
    brush.shape((-0.48, -0.4), (-0.26, -0.5), (-0.14, -0.94), (0.08, -0.5), (0.28, -0.4))
    brush.spot(-0.1, -0.3, 0.15)
    brush.shape((-0.26, -0.2), (0.4, -0.04), (0.14, 0.14), (0.24, 0.66), (-0.5, 0.66))
    brush.stroke(0.09, (0.46, 0.66), (0.46, -0.5))
    brush.spot(0.46, -0.54, 0.14, GOLD)


def _mounted_wizard(brush: _FigurePainter) -> None:
    _horse(brush)
    brush.shape((-0.44, -0.58), (-0.15, -1), (0.16, -0.58))


def _ent(brush: _FigurePainter) -> None:
    brush.shape(*star(0, -0.5, 0.42, 9, 0.75), colour=_LEAF)
    brush.shape((-0.2, -0.5), (0.2, -0.5), (0.2, 0.2), (-0.2, 0.2))
    brush.stroke(0.2, (-0.3, 0.68), (-0.1, 0.1), (0.1, 0.1), (0.3, 0.68))
    for side in (-1, 1):
        brush.stroke(0.13, (0, -0.1), (0.5 * side, 0.04), (0.68 * side, -0.26))
        brush.spot(0.68 * side, -0.3, 0.15, _LEAF)
        brush.spot(0.09 * side, -0.32, 0.05, NIGHT)


def _dragon(brush: _FigurePainter) -> None:
    brush.shape(*_HALF_A_DRAGON, *((-x, y) for x, y in reversed(_HALF_A_DRAGON)))


_FIGURES: dict[str, tuple[Callable[[_FigurePainter], None], Colour]] = {
    "orc": (_unshielded_orc, _ORC_SKIN),
    "orc-archer": (_orc_archer, _ORC_SKIN),
    "shield-orc": (_shield_orc, _ORC_SKIN),
    "archer": (_archer, CREAM),
    "spearman": (_spearman, CREAM),
    "man-at-arms": (_man_at_arms, CREAM),
    "knight": (_knight, CREAM),
    "hero": (_hero, GOLD),
    "anti-hero": (_hero, GOLD),
    "wizard": (_wizard, MAGIC),
    "mounted-wizard": (_mounted_wizard, MAGIC),
    "ent": (_ent, _BARK),
    "dragon": (_dragon, WINE),
}


def draw_figure(pen: Pen, id: str, at: Point, radius: float) -> None:
    draw, colour = _FIGURES[id]
    draw(_FigurePainter(pen, at, radius, colour))
