"""The turn and each nation's dice and points, over land that is out of play, and the key beneath the map."""

from functools import cache

from PIL import Image, ImageDraw

from bot.render.arnor import markers
from bot.render.arnor.layout import LIVERIES, WIDTH
from bot.render.pen import Box, Pen, Sprite, length, put, shortened, write
from bot.render.symbols import crossed_swords
from bot.render.wotr.markers import die
from map_assets.colours import BRASS, CREAM, GOLD, HEADING, MUTED, NIGHT
from rules.arnor.position import army_points, dice_pool
from rules.arnor.realm import ANGMAR, ARTHEDAIN, NATIONS, SEAT_NAME
from rules.arnor.view import View
from rules.wotr.components.pieces import FREE, SHADOW

BOX = Box(1240, 656, WIDTH - 14, 1312)
KEY_HEIGHT = 72
_NATION_HEIGHT, _DIE = 128, 56


def status(view: View) -> str:
    game = view.campaign
    if game.result:
        winners = game.result.winners
        is_alone = len(winners) == 1 and winners[0] in NATIONS
        return f"{SEAT_NAME[winners[0]]} wins" if is_alone else "Victory for the kingdoms"
    if game.battles:
        return "A battle is to be settled"
    return f"{NATIONS[game.go].name}’s go" if game.go else "Plague"


def fill(image: Image.Image, view: View) -> None:
    game, draw = view.campaign, ImageDraw.Draw(image)
    draw.rounded_rectangle(BOX, 12, NIGHT, BRASS, 3)
    left, right = BOX.left + 20, BOX.right - 20
    write(image, left, BOX.top + 44, f"Turn {game.turn} of {game.last_turn}", 54, CREAM, "title")
    write(image, left, BOX.top + 100, shortened(status(view), "text", 36, right - left), 36, HEADING)
    for number, (id, nation) in enumerate(NATIONS.items()):
        top, treasury = BOX.top + 134 + number * _NATION_HEIGHT, game.nations.get(id)
        rim = GOLD if id == game.go and not game.result else None
        draw.rounded_rectangle(
            (left - 8, top, right + 8, top + 52), 8, LIVERIES[id].marker if treasury else None, rim, 4
        )
        ally = " (allied)" * (game.seats[id] in game.alliance and treasury is not None)
        write(image, left + 4, top + 26, nation.name + ally, 38, "white" if treasury else MUTED, "number")
        points = f"{army_points(game, id):,}" if treasury else "fallen"
        write(image, right - 4, top + 26, points, 38, "white" if treasury else MUTED, "number", "right")
        if treasury is None:
            continue
        for place, face in enumerate(treasury.dice):
            put(
                image,
                die(face, SHADOW if id == ANGMAR else FREE, _DIE),
                left + _DIE / 2 + place * (_DIE + 4),
                top + 89,
            )
        write(image, right, top + 74, f"{treasury.reinforcements:,} reserve", 30, CREAM, align="right")
        write(image, right, top + 106, f"next roll {dice_pool(game, id)}", 28, MUTED, align="right")


@cache
def key() -> Image.Image:
    image, x, y = Image.new("RGB", (WIDTH, KEY_HEIGHT), NIGHT), 20.0, KEY_HEIGHT / 2
    for sprite, words in (
        (_icon(markers.INFANTRY), "up to 500"),
        (_icon(markers.CAVALRY), ""),
        (_icon(markers.TROLL), "up to 1,000"),
        (_icon(markers.SHIELD), "character"),
        (markers.badge(markers.ArmyMarker(ARTHEDAIN, (500,), (), True), 0.8), "inside"),
        (markers.keep(True, ARTHEDAIN), "city"),
        (markers.keep(False, ARTHEDAIN), "fortress"),
        (crossed_swords(), "battle"),
    ):
        put(image, sprite, x + sprite.width / 2, y)
        if words:
            write(image, x + sprite.width + 10, y, words, 34, CREAM)
        x += sprite.width + (length(words, "text", 34) + 58 if words else 0)
    return image


def _icon(kind: str) -> Sprite:
    pen = Pen(markers.ICON_WIDTH[kind] + 2, 32)
    markers.icon(pen, kind, markers.ICON_WIDTH[kind] / 2 + 1, 17)
    return pen.done(1.5)
