"""The open sea, where the cards on the table lie. Its name and the compass give way to them."""

from functools import lru_cache

from PIL import Image

from bot.render.pen import Pen, Sprite, chamfered, put, shortened, write
from bot.render.symbols import compass
from bot.render.wotr import tray
from bot.render.wotr.markers import SIDE_COLOUR
from map_assets.colours import CREAM, INK, NIGHT, SEA_INK
from rules.wotr.components.card_catalog import CARDS
from rules.wotr.components.pieces import FREE, SIDES, Side
from rules.wotr.view import View

_LEFT, _WIDTH, _TOP, _BOTTOM, _PITCH = 20, 318, 830, 1344, 36


def fill(image: Image.Image, view: View) -> None:
    cards = [_card(id, side) for side in SIDES for id in view.players[side].table]
    highest = _TOP
    if pieces := tray.draw(view):
        put(image, pieces, _LEFT + _WIDTH / 2, _TOP - 30 + pieces.height / 2)
        highest += pieces.height + 6
    pitch = min(_PITCH, (_BOTTOM - highest) / max(len(cards), 1))
    top = _BOTTOM - pitch * len(cards)
    for number, card in enumerate(cards):
        put(image, card, _LEFT + _WIDTH / 2, top + pitch * (number + 0.5))
    if cards:
        write(image, _LEFT + 2, top - 16, "On the table", 24, "#1f383c", "title")
    if top > highest + 100:
        write(image, 190, highest + 30, "The Great Sea", 36, SEA_INK, "italic", "centre")
    if top > highest + 300:
        put(image, compass(), 190, highest + 180)


@lru_cache(maxsize=32)
def _card(id: str, side: Side) -> Sprite:
    pen = Pen(_WIDTH, 33)
    if side == FREE:
        pen.box((1, 1, _WIDTH - 1, 32), CREAM, INK, 1.5, 12)
    else:
        pen.polygon(chamfered((1, 1, _WIDTH - 1, 32), 6), NIGHT)
    pen.box((12, 7, 26, 26), SIDE_COLOUR[side], INK if side == FREE else CREAM, 1, 2)
    title = shortened(CARDS[id].title, "text", 19, _WIDTH - 46)
    pen.text(35, 16.5, title, "text", 19, INK if side == FREE else CREAM, "lm")
    return pen.done()
