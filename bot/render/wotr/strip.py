"""The points, the dice and the Fellowship, large enough for a phone."""

from PIL import Image

from bot.render.close_ups import Strip
from bot.render.pen import length, put, write
from bot.render.wotr import markers, words
from map_assets.colours import BRASS, CREAM, FLAME, GOLD, MUTED, NIGHT, RULE
from rules.wotr.components.pieces import CORRUPTION_TO_LOSE, FREE, POINTS_TO_WIN, SHADOW, SIDE_NAME, SIDES
from rules.wotr.state import ACTION_PHASE, VICTORY_PHASE
from rules.wotr.view import View

_EDGE, _ROW, _DIE, _DICE_LEFT = 14, 46, 38, 296


def draw(view: View, width: int) -> Strip:
    image = Image.new("RGB", (width, 3 * _ROW + 10), NIGHT)
    image.paste(BRASS, (0, 0, width, 3))
    for row, side in enumerate(SIDES):
        player, y, colour = view.players[side], 6 + _ROW * (row + 0.5), markers.SIDE_TEXT[side]
        write(image, _EDGE, y, SIDE_NAME[side], 25, colour)
        write(image, 204, y, str(player.victory_points), 32, colour, "number", "right")
        write(image, 208, y + 2, f"/{POINTS_TO_WIN[side]} VP", 22, MUTED)
        for number, face in enumerate(player.dice):
            put(image, markers.die(face, side, _DIE), _DICE_LEFT + _DIE / 2 + number * (_DIE + 3), y)
        if not player.dice:
            is_rolled = view.phase in (ACTION_PHASE, VICTORY_PHASE)
            write(image, _DICE_LEFT, y, "No dice left" if is_rolled else f"{player.pool} dice", 22, MUTED)
    image.paste(RULE, (_EDGE, 2 * _ROW + 8, width - _EDGE, 2 * _ROW + 9))
    _fellowship(image, view, 9 + 2.5 * _ROW)
    return Strip(image, words.score(view))


def _fellowship(image: Image.Image, view: View, y: float) -> None:
    ring = view.fellowship
    is_in_mordor = ring.mordor_step is not None
    hunters, moves = view.players[SHADOW].hunting, view.players[FREE].hunting
    facts = (
        (f"Fellowship {'hidden' if ring.hidden else 'revealed'}", "", GOLD if ring.hidden else FLAME),
        ("Mordor ", str(ring.mordor_step), CREAM)
        if is_in_mordor
        else ("Progress ", str(ring.progress), CREAM),
        ("Corruption ", f"{ring.corruption}/{CORRUPTION_TO_LOSE}", CREAM),
        ("Hunt ", f"{hunters}+{moves}" if moves else str(hunters), CREAM),
    )
    widths = [length(title, "text", 23) + length(value, "number", 27) for title, value, _ in facts]
    x, gap = float(_EDGE), (image.width - 2 * _EDGE - sum(widths)) / (len(facts) - 1)
    for (title, value, colour), width in zip(facts, widths, strict=True):
        write(image, x, y, title, 23, MUTED if value else colour)
        if value:
            write(image, x + width, y - 1, value, 27, colour, "number", "right")
        x += width + gap
