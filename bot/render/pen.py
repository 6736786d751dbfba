"""Smooth shapes and lettering, which everything else is drawn with."""

import math
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal, NamedTuple

from PIL import Image, ImageColor, ImageDraw, ImageFont

from map_assets.geometry import Point

Colour = str | tuple[int, ...]
Sprite = Image.Image
"""Sprites are cached and shared, so nothing may draw on one."""
Face = Literal["place", "title", "italic", "number", "text"]

_FONT_FILES: dict[Face, str] = {
    "place": "Vollkorn-SemiBold.ttf",
    "title": "Vollkorn-Bold.ttf",
    "italic": "Vollkorn-MediumItalic.ttf",
    "number": "Lato-Black.ttf",
    "text": "Lato-Bold.ttf",
}


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> "Box":
        x, y = centre
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @classmethod
    def bounding(cls, points: Iterable[Point]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def holds(self, x: float, y: float, margin: float = 0) -> bool:
        return self.left - margin < x < self.right + margin and self.top - margin < y < self.bottom + margin

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def joined(self, other: "Box") -> "Box":
        return Box.bounding((self[:2], self[2:], other[:2], other[2:]))


@lru_cache(maxsize=128)
def font(face: Face, size: int) -> ImageFont.FreeTypeFont:
    # The basic engine is in every build of Pillow, so words take the same room on every machine.
    return ImageFont.truetype(_font_path(face), size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _font_path(face: Face) -> str:
    return str(files("map_assets").joinpath("fonts", _FONT_FILES[face]))


class Pen:
    """Draws in final-size coordinates on an oversampled image, since Pillow does not smooth shapes."""

    def __init__(
        self, width: float, height: float, scale: int = 3, ground: Colour | Image.Image | None = None
    ) -> None:
        self.scale = scale
        size = math.ceil(width) * scale, math.ceil(height) * scale
        if isinstance(ground, Image.Image):
            self.image = ground.resize(size, Image.Resampling.NEAREST)
        else:
            self.image = Image.new("RGB", size, ground) if ground else Image.new("RGBA", size)
        self._draw = ImageDraw.Draw(self.image, "RGBA")

    def line(self, points: Sequence[Point], fill: Colour, width: float) -> None:
        self._draw.line(self._scaled(points), fill, round(width * self.scale), "curve")

    def polygon(
        self, points: Sequence[Point], fill: Colour, edge: Colour | None = None, width: float = 1.2
    ) -> None:
        self._draw.polygon(self._scaled(points), fill)
        if edge:
            self.line([*points, *points[:2]], edge, width)

    def disc(
        self,
        x: float,
        y: float,
        r: float,
        fill: Colour | None,
        edge: Colour | None = None,
        width: float = 1.2,
    ) -> None:
        corners = self._scaled([(x - r, y - r), (x + r, y + r)])
        self._draw.ellipse(corners, fill, edge, round(width * self.scale))

    def box(
        self,
        box: tuple[float, float, float, float],
        fill: Colour | None,
        edge: Colour | None = None,
        width: float = 1.2,
        radius: float = 0,
    ) -> None:
        corners = self._scaled([box[:2], box[2:]])
        self._draw.rounded_rectangle(corners, radius * self.scale, fill, edge, round(width * self.scale))

    def text(
        self, x: float, y: float, words: str, face: Face, size: float, fill: Colour, anchor: str = "mm"
    ) -> None:
        self._draw.text(
            (x * self.scale, y * self.scale), words, fill, font(face, round(size * self.scale)), anchor
        )

    def done(self, zoom: float = 1) -> Sprite:
        if zoom == 1:
            return self.image.reduce(self.scale)
        width, height = (round(side * zoom / self.scale) for side in self.image.size)
        return self.image.resize((width, height), Image.Resampling.LANCZOS)

    def _scaled(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self.scale, y * self.scale) for x, y in points]


def put(image: Image.Image, sprite: Sprite, x: float, y: float) -> None:
    """Paste a sprite by its centre."""
    image.paste(sprite, (round(x - sprite.width / 2), round(y - sprite.height / 2)), sprite)


@lru_cache(maxsize=2048)
def length(words: str, face: Face, size: int) -> float:
    return font(face, size).getlength(words)


@lru_cache(maxsize=768)
def _lettering(words: str, face: Face, size: int) -> Image.Image:
    mask = Image.new("L", (math.ceil(length(words, face, size)) + 4, 2 * round(size * 0.75)))
    ImageDraw.Draw(mask).text((2, mask.height / 2), words, 255, font(face, size), "lm")
    return mask


def write(
    image: Image.Image,
    x: float,
    y: float,
    words: str,
    size: int,
    colour: Colour,
    face: Face = "text",
    align: Literal["left", "centre", "right"] = "left",
) -> None:
    """One line of cached lettering, centred on `y`."""
    mask = _lettering(words, face, size)
    left = x - {"left": 2, "centre": mask.width / 2, "right": mask.width - 2}[align]
    image.paste(colour, (round(left), round(y - mask.height / 2)), mask)


def fitting(words: str, face: Face, largest: int, width: float) -> int:
    """The largest size at which the words fit on one line."""
    return next((size for size in range(largest, 12, -1) if length(words, face, size) <= width), 12)


def shortened(words: str, face: Face, size: int, width: float) -> str:
    while length(words, face, size) > width and len(words) > 1:
        words = words[:-2].rstrip() + "…"
    return words


@lru_cache(maxsize=256)
def wrapped(words: str, face: Face, size: int, width: float, most: int) -> tuple[str, ...]:
    """At most `most` lines. If the words need more, the last ends in an ellipsis."""
    lines: list[str] = []
    for word in words.split():
        if lines and length(f"{lines[-1]} {word}", face, size) <= width:
            lines[-1] += f" {word}"
        elif len(lines) < most:
            lines.append(word)
        else:
            lines[-1] += "…"
            break
    return tuple(shortened(line, face, size, width) for line in lines)


def mix(one: str, other: str, share: float) -> tuple[int, ...]:
    pairs = zip(ImageColor.getrgb(one), ImageColor.getrgb(other), strict=True)
    return tuple(round(a * (1 - share) + b * share) for a, b in pairs)


def faded(colour: str, alpha: int) -> tuple[int, ...]:
    return (*ImageColor.getrgb(colour), alpha)


def star(x: float, y: float, r: float, points: int = 5, inner: float = 0.45) -> list[Point]:
    spokes = ((r * inner if i % 2 else r, i * math.pi / points) for i in range(2 * points))
    return [(x + reach * math.sin(angle), y - reach * math.cos(angle)) for reach, angle in spokes]


def chamfered(box: tuple[float, float, float, float], cut: float) -> list[Point]:
    x0, y0, x1, y1 = box
    upper = [(x0, y0 + cut), (x0 + cut, y0), (x1 - cut, y0), (x1, y0 + cut)]
    return [*upper, (x1, y1 - cut), (x1 - cut, y1), (x0 + cut, y1), (x0, y1 - cut)]


def placed(shape: Iterable[Point], x: float, y: float, zoom: float = 1, degrees: float = 0) -> list[Point]:
    """A shape drawn around the origin, enlarged, turned clockwise and moved to (x, y)."""
    cos, sin = zoom * math.cos(math.radians(degrees)), zoom * math.sin(math.radians(degrees))
    return [(x + a * cos - b * sin, y + a * sin + b * cos) for a, b in shape]
