"""Each nation's points and dice, large enough for a phone."""

from PIL import Image

from bot.render.arnor import panel
from bot.render.arnor.layout import LIVERIES
from bot.render.close_ups import StatusStrip
from bot.render.pen import put, write
from bot.render.wotr.markers import die
from map_assets.colours import MUTED, NIGHT, SLATE
from rules.arnor import reference
from rules.arnor.position import army_points
from rules.arnor.realm import ANGMAR, NATIONS
from rules.arnor.view import View
from rules.wotr.components.pieces import FREE, SHADOW

_ROW, _PLATE, _DIE = 62, 290, 46


def draw(view: View, width: int) -> StatusStrip:
    game, image = view.campaign, Image.new("RGB", (width, 2 * _ROW + 10), NIGHT)
    for number, (id, nation) in enumerate(NATIONS.items()):
        left, top, treasury = 8 + number % 2 * (width // 2), 9 + number // 2 * _ROW, game.nations.get(id)
        image.paste(LIVERIES[id].marker if treasury else SLATE, (left, top, left + _PLATE, top + 54))
        points, colour = (f"{army_points(game, id):,}", "white") if treasury else ("fallen", MUTED)
        write(image, left + 10, top + 27, nation.name, 34, colour, "number")
        write(image, left + _PLATE - 10, top + 27, points, 34, colour, "number", "right")
        faces = treasury.dice if treasury else ()
        pitch = min(_DIE + 3, (width // 2 - _PLATE - 20) // max(len(faces), 1))
        for place, face in enumerate(faces):
            sprite = die(face, SHADOW if id == ANGMAR else FREE, pitch - 3)
            put(image, sprite, left + _PLATE + 6 + (place + 0.5) * pitch, top + 27)
    return StatusStrip(image, f"{reference.headline(view)}. {panel.status(view)}.")
