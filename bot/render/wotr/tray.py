"""An expansion's Elven Rings and special dice, which lie on the open sea."""

from functools import lru_cache

from PIL import Image

from bot.render.pen import Pen, Sprite, mix, put, write
from bot.render.wotr import markers
from bot.render.wotr.dice import ShownDie
from map_assets.colours import BRASS, CREAM, FLAME, HEADING, MUTED, NIGHT, RULE
from rules.wotr.components import rulesets
from rules.wotr.components.pieces import DIE_KINDS, SIDE_NAME, Side
from rules.wotr.state import DieStatus, SpecialDie
from rules.wotr.view import View

WIDTH, _HALF = 318, 100
_STATUS = {
    DieStatus.UNROLLED: "to roll",
    DieStatus.ROLLED: "rolled",
    DieStatus.ASIDE: "aside",
    DieStatus.UNUSED: "kept",
    DieStatus.USED: "used",
    DieStatus.HUNTING: "in Box",
    DieStatus.REMOVED: "lost",
}


def draw(view: View) -> Sprite | None:
    kinds = rulesets.dice(view.ruleset)
    return _tray(view.named_rings, kinds, view.special_dice) if view.named_rings or kinds else None


@lru_cache(maxsize=8)
def _tray(
    rings: tuple[tuple[str, Side | None], ...], kinds: tuple[str, ...], dice: tuple[SpecialDie, ...]
) -> Sprite:
    pen = Pen(WIDTH, 2 * _HALF, 2)
    pen.box((1, 1, WIDTH - 1, 2 * _HALF - 1), NIGHT, BRASS, 2, 12)
    pen.line([(12, _HALF - 1), (WIDTH - 12, _HALF - 1)], RULE, 1.5)
    tray = pen.done()
    for number, (ring, holder) in enumerate(rings):
        x = WIDTH * (number + 0.5) / len(rings)
        put(tray, markers.elven_ring(ring, 42, is_gone=holder is None), x, 30)
        write(tray, x, 64, ring.title(), 21, HEADING if holder else MUTED, "title", "centre")
        colour = markers.SIDE_TEXT[holder] if holder else MUTED
        write(tray, x, 84, SIDE_NAME[holder] if holder else "gone", 15, colour, align="centre")
    by_kind = {die.kind: die for die in dice}
    for number, kind in enumerate(kinds):
        _special_die(tray, 3 + (WIDTH - 12) * (number + 0.5) / len(kinds), kind, by_kind.get(kind))
    return tray


def _special_die(tray: Image.Image, x: float, kind: str, die: SpecialDie | None) -> None:
    """One that is not in this turn's pool leaves an empty place."""
    is_gone = die is None or die.status == DieStatus.REMOVED
    if die and not is_gone and die.status != DieStatus.ASIDE:
        put(tray, ShownDie.of(die).sprite(44), x, _HALF + 32)
    else:
        pen = Pen(44, 44)
        pen.box((2, 2, 42, 42), mix(markers.KIND_COLOUR[kind], NIGHT, 0.85 if is_gone else 0.5), RULE, 1.5, 7)
        for lean in (-11, 11) if die and is_gone else ():
            pen.line([(22 - lean, 11), (22 + lean, 33)], FLAME, 3)
        put(tray, pen.done(), x, _HALF + 32)
    write(tray, x, _HALF + 66, DIE_KINDS[kind].name, 15, MUTED if is_gone else CREAM, align="centre")
    if die:
        write(tray, x, _HALF + 84, _STATUS[die.status], 14, MUTED, align="centre")
