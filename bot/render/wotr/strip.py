"""The points, the dice and the Fellowship, large enough for a phone."""

from functools import cache

from PIL import Image

from bot.render.close_ups import StatusStrip
from bot.render.pen import Pen, Sprite, length, put, write
from bot.render.wotr import dice, markers, teams, words
from map_assets.colours import BRASS, CREAM, FLAME, GOLD, MUTED, NIGHT, RULE
from rules.wotr.components.pieces import CORRUPTION_TO_LOSE, FREE, POINTS_TO_WIN, SHADOW, SIDE_NAME, SIDES
from rules.wotr.state import ACTION_PHASE, VICTORY_PHASE
from rules.wotr.view import View

_EDGE, _ROW, _DIE, _DICE_LEFT = 10, 40, 33, 240


def draw(view: View, width: int) -> StatusStrip:
    image = Image.new("RGB", (width, (3 + bool(view.named_rings)) * _ROW + 10), NIGHT)
    image.paste(BRASS, (0, 0, width, 3))
    for row, side in enumerate(SIDES):
        player, y, colour = view.players[side], 6 + _ROW * (row + 0.5), markers.SIDE_TEXT[side]
        write(image, _EDGE, y, SIDE_NAME[side], 22, colour)
        write(image, 170, y, str(player.victory_points), 28, colour, "number", "right")
        write(image, 172, y + 2, f"/{POINTS_TO_WIN[side]} VP", 19, MUTED)
        unused = dice.unused(view, side)
        pitch = min(_DIE + 3, (width - _DICE_LEFT - 4) // max(len(unused), 1))
        for number, die in enumerate(unused):
            put(image, die.sprite(pitch - 3), _DICE_LEFT + (number + 0.5) * pitch, y)
        if not unused:
            is_rolled = view.phase in (ACTION_PHASE, VICTORY_PHASE)
            special = sum(bool(die.kind) for die in dice.unrolled(view, side))
            pool = f"{player.pool} dice" + f", and {special} special" * bool(special)
            write(image, _DICE_LEFT + 10, y, "No dice left" if is_rolled else pool, 20, MUTED)
    image.paste(RULE, (_EDGE, 2 * _ROW + 8, width - _EDGE, 2 * _ROW + 9))
    _fellowship(image, view, 9 + 2.5 * _ROW)
    if view.named_rings:
        _guide_and_rings(image, view, 7 + 3.5 * _ROW)
    return StatusStrip(teams.with_seats(image, view), words.score(view))


def _guide_and_rings(image: Image.Image, view: View, y: float) -> None:
    """Each Elven Ring that is still in the game stands on its holder's plate."""
    write(image, _EDGE, y, "Guide", 21, MUTED)
    guide = markers.plate_name(view.fellowship.guide, markers.shown_versions(view))
    write(image, _EDGE + 62, y, guide, 21, CREAM)
    x = image.width - _EDGE + 8.0
    for ring, holder in reversed(view.named_rings):
        if holder:
            plate = markers.plate(ring.title(), holder, 1.25)
            x -= plate.width + 34
            put(image, markers.elven_ring(ring, 28), x + 12, y - 1)
            put(image, plate, x + 26 + plate.width / 2, y)


@cache
def _ring() -> Sprite:
    pen = Pen(24, 24)
    pen.disc(12, 12, 11, None, GOLD, 4)
    return pen.done()


def _fellowship(image: Image.Image, view: View, y: float) -> None:
    ring = view.fellowship
    is_in_mordor = ring.mordor_step is not None
    hunters, moves = view.players[SHADOW].hunting, view.players[FREE].hunting
    facts = (
        ("Hidden" if ring.hidden else "Revealed", "", GOLD if ring.hidden else FLAME),
        ("Mordor ", str(ring.mordor_step), CREAM)
        if is_in_mordor
        else ("Progress ", str(ring.progress), CREAM),
        ("Corruption ", f"{ring.corruption}/{CORRUPTION_TO_LOSE}", CREAM),
        ("Hunt ", f"{hunters}+{moves}" if moves else str(hunters), CREAM),
    )
    widths = [length(title, "text", 21) + length(value, "number", 24) for title, value, _ in facts]
    put(image, _ring(), _EDGE + 11, y)
    x = _EDGE + 29.0
    gap = (image.width - x - _EDGE - sum(widths)) / (len(facts) - 1)
    for (title, value, colour), width in zip(facts, widths, strict=True):
        write(image, x, y, title, 21, MUTED if value else colour)
        if value:
            write(image, x + width, y - 1, value, 24, colour, "number", "right")
        x += width + gap
