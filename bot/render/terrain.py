"""Paints a geometry as parchment: land, nations, woods, seas, rivers and mountains. No words."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bot.render.pen import Box, Pen, mix, placed
from map_assets.colours import BORDER, INK, NIGHT, PAPER, SEA, NationColours
from map_assets.geometry import Line, MapGeometry, MapPlace, Point

RIDGE = "#54432f"
_SCALE = 2
_WASHES = {"forest": ("#a9b97e", 0.25), "marsh": ("#a8bba4", 0.24), "waste": ("#cdb68c", 0.24)}
_TREE = ((-6, 4), (-2.5, -1), (-4, -1), (0, -9), (4, -1), (2.5, -1), (6, 4))


def paint(
    geometry: MapGeometry,
    nations: Mapping[NationColours, Sequence[str]],
    keep_clear: Callable[[str], Sequence[Box]],
    dark_peaks: Box | None = None,
) -> Image.Image:
    """`nations` lists each nation's regions, and `keep_clear` gives the parts of a region to leave bare."""
    rng = Random(3019)
    pen = Pen(*geometry.size, _SCALE, PAPER)
    for place in geometry.regions.values():
        wash, share = _WASHES.get(place.terrain or "", ("#d9c596", 0))
        pen.polygon(place.outline, mix(PAPER, wash, share + rng.random() * 0.1))
    for livery, regions in nations.items():
        _tint(pen, livery, [geometry.regions[region].outline for region in regions])
    for region, place in geometry.regions.items():
        if place.terrain:
            _scatter(pen, place, keep_clear(region), rng)
    _seas(pen, geometry)
    _lines(pen, geometry)
    _mountains(pen, geometry.ridges, dark_peaks, rng)
    image = pen.done()
    _age(image, rng)
    return image


def peak(pen: Pen, x: float, y: float, size: float, dark: bool = False) -> None:
    half, top = size * 0.76, (x + size * 0.05, y - size)
    spine = [(x + half * 0.1, y), (x + half * 0.25, y - size * 0.35), (x - half * 0.05, y - size * 0.6)]
    pen.polygon([(x - half, y), top, (x + half, y)], "#9a8672" if dark else "#e3d3b0")
    pen.polygon([top, (x + half, y), *spine], "#3b2c28" if dark else "#6b5842")
    pen.line([(x - half, y), top, (x + half, y)], INK, 1.2)


def along(line: Sequence[Point], step: float) -> Iterator[Point]:
    """Evenly spaced points on a line."""
    due = step / 2
    for a, b in pairwise(line):
        span = math.dist(a, b)
        while due < span:
            yield a[0] + (b[0] - a[0]) * due / span, a[1] + (b[1] - a[1]) * due / span
            due += step
        due -= span


def _mask(size: tuple[int, int], rings: Iterable[Line]) -> Image.Image:
    mask = Image.new("L", size)
    for ring in rings:
        ImageDraw.Draw(mask).polygon([(x * _SCALE, y * _SCALE) for x, y in ring], 255, 255)
    return mask


def _softened(mask: Image.Image, radius: float) -> Image.Image:
    small = mask.reduce(4).filter(ImageFilter.GaussianBlur(radius * _SCALE / 4))
    return small.resize(mask.size, Image.Resampling.BILINEAR)


def _tint(pen: Pen, livery: NationColours, rings: Sequence[Line]) -> None:
    """The marker colour glows inward from a nation's edge."""
    whole = _mask(pen.image.size, rings)
    left, top, right, bottom = whole.getbbox() or (0, 0, 0, 0)
    width, height = whole.size
    box = max(left - 60, 0), max(top - 60, 0), min(right + 60, width), min(bottom + 60, height)
    mask = whole.crop(box)
    glow = _softened(mask, 7).point(lambda v: min(255, round((255 - v) * 1.15)))
    pen.image.paste(mix(livery.land, PAPER, 0.22), box, mask)
    pen.image.paste(livery.marker, box, ImageChops.multiply(mask, glow))


def _scatter(pen: Pen, place: MapPlace, keep_clear: Sequence[Box], rng: Random) -> None:
    left, top, right, bottom = map(int, Box.bounding(place.outline))
    inside = Image.new("1", (right - left, bottom - top))
    ring = placed(place.outline, -left, -top)
    ImageDraw.Draw(inside).polygon(ring, 1)
    ImageDraw.Draw(inside).line(ring + ring[:1], 0, 26)
    spacing = 16 if place.terrain == "forest" else 33
    spots: list[Point] = []
    for _ in range(260):
        x, y = rng.randrange(left, right), rng.randrange(top, bottom)
        is_bare = inside.getpixel((x - left, y - top)) and not any(box.holds(x, y, 10) for box in keep_clear)
        if is_bare and all(math.dist((x, y), spot) > spacing for spot in spots):
            spots.append((x, y))
    for spot in sorted(spots, key=lambda spot: spot[1]):
        _ground_mark(pen, place.terrain, *spot)


def _ground_mark(pen: Pen, terrain: str | None, x: float, y: float) -> None:
    if terrain == "forest":
        pen.line([(x, y + 4), (x, y + 8)], (70, 70, 40, 110), 1.2)
        pen.polygon(placed(_TREE, x, y), (62, 98, 52, 88))
    elif terrain == "hills":
        pen.line(
            [(x + t, y - 5 * math.cos(t / 6.4) ** 2) for t in range(-10, 11, 2)], (100, 76, 44, 100), 1.3
        )
    elif terrain == "marsh":
        for t in (-1, 0, 1):
            pen.line([(x + 2 * t, y), (x + 4 * t, y - 6)], (60, 96, 90, 120), 1)
        pen.line([(x - 7, y + 1), (x + 7, y + 1)], (60, 96, 90, 120), 1)
    else:
        for dx, dy in ((0, 0), (6, 3), (-4, 5)):
            pen.disc(x + dx, y + dy, 1, (100, 76, 44, 95))


def _seas(pen: Pen, geometry: MapGeometry) -> None:
    water = _mask(pen.image.size, (water.outline for water in geometry.waters))
    shallows = _softened(water, 22).point(lambda v: min(255, (255 - v) * 2))
    ripples = _softened(water, 14).point(lambda v: 46 * (168 < v < 176 or 213 < v < 219 or 243 < v < 246))
    pen.image.paste(SEA, mask=water)
    pen.image.paste("#c3d6c9", mask=ImageChops.multiply(water, shallows))
    pen.image.paste("#35606a", mask=ImageChops.multiply(water, ripples))


def _lines(pen: Pen, geometry: MapGeometry) -> None:
    for place in geometry.regions.values():
        pen.line(place.outline + place.outline[:1], BORDER, 1.5)
    for river in geometry.rivers:
        is_great = river.name == "Anduin"
        pen.line(river.line, "#3f6c80", 5.5 if is_great else 4)
        pen.line(river.line, "#8fbccb", 3 if is_great else 1.8)
    for water in geometry.waters:
        for shore in pairwise(water.outline + water.outline[:1]):
            pen.line(shore, "#3d4038", 2)


def _mountains(pen: Pen, ridges: Sequence[Line], dark: Box | None, rng: Random) -> None:
    peaks = []
    for ridge in ridges:
        pen.line(ridge, (70, 52, 34, 60), 19)
        pen.line(ridge, RIDGE, 8)
        steps = list(along(ridge, 13))
        for i, (x, y) in enumerate(steps):
            before, after = steps[max(i - 1, 0)], steps[min(i + 1, len(steps) - 1)]
            # Unstaggered, a range that runs north to south looks like a zip.
            stagger = (-1) ** i * 5 * abs(after[1] - before[1]) / (math.dist(before, after) or 1)
            peaks.append((y + rng.uniform(5, 9), x + stagger + rng.uniform(-2, 2), rng.uniform(13, 20)))
    for y, x, size in sorted(peaks):
        peak(pen, x, y, size, dark is not None and dark.holds(x, y))


def _age(image: Image.Image, rng: Random) -> None:
    """Mottling and a darker rim. Pixel grain would bloat every upload."""
    width, height = image.size
    for columns, depth in ((14, 13), (60, 8), (220, 5)):
        rows = columns * height // width
        noise = Image.frombytes("L", (columns, rows), rng.randbytes(columns * rows))
        stain = noise.resize(image.size, Image.Resampling.BICUBIC).point(
            [v * depth // 255 for v in range(256)]
        )
        image.paste("#8a6a3a", mask=stain)
    rim = Image.new("L", (width // 10, height // 10), 70)
    rim.paste(0, (2, 2, rim.width - 2, rim.height - 2))
    rim = rim.filter(ImageFilter.GaussianBlur(4)).resize(image.size, Image.Resampling.BICUBIC)
    image.paste("#5a4020", mask=rim)
    ImageDraw.Draw(image).rectangle((0, 0, width - 1, height - 1), outline=NIGHT, width=3)
