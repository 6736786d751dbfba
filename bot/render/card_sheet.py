"""Cards of our own design, and a sheet of them that can be read on a phone."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.render.pen import Colour, Face, Pen, Sprite, font, length, mix, put
from map_assets.colours import BRASS, CARD, CREAM, HEADING, INK, NIGHT, RED, SLATE

WIDTH, HEIGHT, _GAP = 388, 324, 8
"""Two abreast make 800 pixels, which is twice a phone's width."""
EMBLEM = 52
_BAND, _FOOT, _MARGIN, _LEADING = 72, 64, 15, 1.13
TEXT_ROOM = WIDTH - 2 * _MARGIN, HEIGHT - _BAND - _FOOT - 12

_Word = tuple[str, Colour]


class CardFace(NamedTuple):
    title: str
    colour: str
    text: str
    condition: str = ""
    """A sentence that stands before the text, in another colour."""
    is_unmet: bool = False
    foot_label: str = ""
    foot: str = ""


class PackedImage(NamedTuple):
    """A drawn card, at about a thirtieth of its size in memory, so that a whole deck can be cached."""

    size: tuple[int, int]
    palette: bytes
    pixels: bytes

    @classmethod
    def of(cls, image: Image.Image) -> "PackedImage":
        few = image.quantize(96, Image.Quantize.FASTOCTREE)
        return cls(few.size, bytes(few.getpalette() or ()), zlib.compress(few.tobytes(), 1))

    def unpacked(self) -> Image.Image:
        image = Image.frombytes("P", self.size, zlib.decompress(self.pixels))
        image.putpalette(self.palette)
        return image


def sheet(cards: Sequence[PackedImage]) -> Image.Image:
    """Two abreast, or three where there are so many that Discord would shrink a taller picture."""
    columns = 1 if len(cards) == 1 else 2 if len(cards) <= 8 else 3
    rows = -(-len(cards) // columns)
    image = Image.new("RGB", (_GAP + (WIDTH + _GAP) * columns, _GAP + (HEIGHT + _GAP) * rows), NIGHT)
    for number, card in enumerate(cards):
        row, column = divmod(number, columns)
        image.paste(card.unpacked(), (_GAP + (WIDTH + _GAP) * column, _GAP + (HEIGHT + _GAP) * row))
    return image


def draw_card(face: CardFace, emblem: Sprite) -> PackedImage:
    image = _blank(face.colour).unpacked().convert("RGB")
    put(image, emblem, 12 + EMBLEM / 2, _BAND / 2 + 1)
    right, foot = WIDTH - _MARGIN, HEIGHT - _FOOT
    _letter(image, (EMBLEM + 22, 6, right, _BAND - 2), [(face.title, CREAM)], "title", 32)
    body = [(face.condition, RED if face.is_unmet else "#7a4a12"), (face.text, INK)]
    _letter(image, (_MARGIN, _BAND + 7, right, _BAND + 7 + TEXT_ROOM[1]), body, "text", 28)
    _letter(image, (_MARGIN, foot + 4, right, foot + 28), [(face.foot_label, "#c9bda3")], "text", 20)
    _letter(image, (_MARGIN, foot + 27, right, HEIGHT - 6), [(face.foot, HEADING)], "title", 28)
    return PackedImage.of(image)


@lru_cache(maxsize=8)
def _blank(colour: str) -> PackedImage:
    pen = Pen(WIDTH, HEIGHT, 2, NIGHT)
    pen.box((0, 0, WIDTH, HEIGHT), SLATE, radius=16)
    pen.box((0, 0, WIDTH, _BAND + 20), colour, radius=16)
    pen.box((0, _BAND, WIDTH, HEIGHT - _FOOT), CARD)
    pen.line([(0, _BAND), (WIDTH, _BAND)], BRASS, 3)
    pen.box((0, 0, WIDTH - 0.5, HEIGHT - 0.5), None, mix(colour, CREAM, 0.25), 3, 16)
    return PackedImage.of(pen.done())


def _letter(
    image: Image.Image,
    box: tuple[int, int, int, int],
    sentences: Sequence[tuple[str, Colour]],
    face: Face,
    largest: int,
) -> None:
    """Fill a box with words, as large as will fit. They would crowd the map's out of `write`'s cache."""
    left, top, right, bottom = box
    words = [(word, colour) for sentence, colour in sentences for word in sentence.split()]
    size, lines = fitted(words, face, largest, right - left, bottom - top)
    leading = size * _LEADING
    draw, y = ImageDraw.Draw(image), (top + bottom - leading * (len(lines) - 1)) / 2
    for line in lines:
        x = float(left)
        for colour, run in groupby(line, key=lambda word: word[1]):
            text = " ".join(word for word, _ in run) + " "
            draw.text((round(x), round(y)), text, colour, font(face, size), "lm")
            x += font(face, size).getlength(text) if colour != line[-1][1] else 0
        y += leading


def fitted(
    words: Sequence[_Word], face: Face, largest: int, width: int, height: int
) -> tuple[int, list[list[_Word]]]:
    """The largest size at which the words fit, and their lines. Each size costs a font's memory."""
    for size in range(largest, 11, -2):
        lines = _lines(words, face, size, width)
        if len(lines) * size * _LEADING <= height:
            break
    return size, lines


def _lines(words: Sequence[_Word], face: Face, size: int, width: int) -> list[list[_Word]]:
    """Widths are scaled from one size, so a word is measured once however many sizes are tried."""
    lines: list[list[_Word]] = []
    x = 0.0
    for word in words:
        span = length(word[0], face, 100) * size / 100
        if not lines or x + span > width:
            lines.append([])
            x = 0
        lines[-1].append(word)
        x += span + size * 0.26
    return lines
