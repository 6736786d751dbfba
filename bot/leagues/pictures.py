"""Standings, cross-tables, brackets and rating charts, sized to be read on a phone."""

import math
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from anyascii import anyascii
from PIL import Image, ImageDraw

from bot.render import _drawing
from bot.render.frames import Picture, picture
from bot.render.pen import Colour, Face, Pen, font, length, mix, put, shortened, write
from bot.store.name_tags import readable
from map_assets.colours import CREAM, GOLD, HEADING, MUTED, NIGHT, PALE_BLUE, PALE_RED, RED, RULE, SLATE

WIDTH = 720
_MARGIN = 20
_TOP = 112
_ROW = 50
_MATCH_LINE, _MATCH_PITCH, _CAPTION = 42, 120, 36
_COLUMN_GAP, _COLUMN_STEP = 24, 72
_GREEN, _PALE_GREEN = "#3f8f54", "#8fd6a0"
_SIDE_COLOURS = PALE_BLUE, PALE_RED


class PictureHeading(NamedTuple):
    title: str
    subtitle: str
    alt: str


class PictureRow(NamedTuple):
    rank: int
    name: str
    cells: Sequence[str]
    moves: int = 0
    """-1 in a promotion or qualifying place, and 1 in a relegation place."""
    is_faint: bool = False
    is_champion: bool = False


class CrosstableCell(NamedTuple):
    words: str
    lead: int
    """Above 0 if the row's player is ahead, and below if behind."""


class BracketEntrant(NamedTuple):
    seed: str
    name: str
    score: str
    has_won: bool = False
    has_lost: bool = False


class BracketColumn(NamedTuple):
    title: str
    matches: Sequence[Sequence[BracketEntrant]]


class RatingCurve(NamedTuple):
    name: str
    ratings: Sequence[int]


@lru_cache(maxsize=4096)
def _has_glyph(letter: str, face: Face) -> bool:
    shapes = font(face, 16)
    return letter == " " or bytes(shapes.getmask(letter)) != bytes(shapes.getmask("\uffff"))


def _drawable(words: str, face: Face) -> str:
    """The words without symbols that the font lacks, such as emoji. Empty if it lacks their letters too."""
    letters = unicodedata.normalize("NFKC", readable(words)[:120])
    lacking = {letter for letter in letters if not _has_glyph(letter, face)}
    kept = " ".join("".join(letter for letter in letters if letter not in lacking).split())
    is_remnant = any(map(str.isalnum, lacking)) or (lacking and not any(map(str.isalpha, kept)))
    return "" if is_remnant else kept


def first_drawable(name: str, *others: str) -> str:
    """The name or, if the font cannot show it, the first of a person's other names that it can."""
    return next((each for each in (name, *others) if _drawable(each, "text")), name)


def _fitted(words: str, size: int, width: float, face: Face = "text") -> str:
    """The words cut to this width, and spelled in Latin letters if the font cannot draw them."""
    return shortened(_drawable(words, face) or _drawable(anyascii(words[:120]), face), face, size, width)


def _blank_image(heading: PictureHeading, width: int, height: int) -> Image.Image:
    image = Image.new("RGB", (width, _TOP + height + _MARGIN), NIGHT)
    room = width - 2 * _MARGIN
    write(image, _MARGIN, 42, _fitted(heading.title, 42, room, "title"), 42, HEADING, "title")
    write(image, _MARGIN, 84, _fitted(heading.subtitle, 26, room), 26, MUTED)
    return image


def table(
    filename: str, heading: PictureHeading, columns: Sequence[str], rows: Sequence[PictureRow]
) -> Picture:
    """The last column is the one that decides the order."""
    with _drawing:
        image = _blank_image(heading, WIDTH, _ROW * (len(rows) + 1))
        edges, right = [], float(WIDTH - _MARGIN)
        for place in reversed(range(len(columns))):
            edges.append(right)
            widest = max((length(row.cells[place], "number", 30) for row in rows), default=0)
            right -= max(widest, length(columns[place], "text", 24)) + 22
        edges.reverse()
        for edge, title in zip(edges, columns, strict=True):
            write(image, edge, _TOP + _ROW / 2, title, 24, MUTED, align="right")
        indent = _MARGIN + 26 + max((length(str(row.rank), "number", 26) for row in rows), default=0)
        for number, row in enumerate(rows, 1):
            top = _TOP + number * _ROW
            middle, ink = top + _ROW / 2, MUTED if row.is_faint else CREAM
            if number % 2:
                image.paste(SLATE, (0, top, WIDTH, top + _ROW))
            if row.moves:
                put(image, _arrow(row.moves), _MARGIN + 4, middle)
            write(image, indent, middle, str(row.rank), 26, MUTED, "number", "right")
            name = _fitted(row.name, 30, right - indent - 16)
            write(image, indent + 16, middle, name, 30, GOLD if row.is_champion else ink)
            for edge, words in zip(edges[:-1], row.cells, strict=False):
                write(image, edge, middle, words, 28, ink, align="right")
            write(
                image, edges[-1], middle, row.cells[-1], 30, ink if row.is_faint else GOLD, "number", "right"
            )
    return picture(filename, image, heading.alt)


def small_tables(heading: PictureHeading, tables: Sequence[tuple[str, Sequence[PictureRow]]]) -> Picture:
    """Titled tables, two abreast, each with only its last column."""
    width = (WIDTH - 2 * _MARGIN - _COLUMN_GAP) // 2
    height = _ROW * (1 + max(len(rows) for _, rows in tables)) + 10
    with _drawing:
        image = _blank_image(heading, WIDTH, height * math.ceil(len(tables) / 2))
        for number, (title, rows) in enumerate(tables):
            left, top = _MARGIN + number % 2 * (width + _COLUMN_GAP), _TOP + number // 2 * height
            write(image, left, top + _ROW / 2, _fitted(title, 28, width), 28, HEADING)
            for place, row in enumerate(rows, 1):
                y = top + place * _ROW
                middle, ink = y + _ROW / 2, MUTED if row.is_faint else CREAM
                image.paste(SLATE, (left, y + 2, left + width, y + _ROW - 2))
                if row.moves:
                    put(image, _arrow(row.moves), left + 18, middle)
                name = _fitted(row.name, 30, width - 56 - length(row.cells[-1], "number", 30))
                write(image, left + 36, middle, name, 30, GOLD if row.is_champion else ink)
                write(image, left + width - 10, middle, row.cells[-1], 30, GOLD, "number", "right")
    return picture("standings.jpg", image, heading.alt)


def _arrow(down: int) -> Image.Image:
    pen = Pen(22, 22)
    pen.polygon(
        [(1, 11 - 8 * down), (21, 11 - 8 * down), (11, 11 + 9 * down)], PALE_RED if down > 0 else _PALE_GREEN
    )
    return pen.done()


def cross_table(
    heading: PictureHeading,
    names: Sequence[tuple[int, str]],
    ranks: Sequence[int],
    cells: Sequence[Sequence[CrosstableCell | None]],
) -> Picture:
    """A row for each ranked name and a column for each rank. None is a player against themself."""
    side = min(72, max(44, 480 // len(ranks)))
    width = max(WIDTH, 220 + side * len(ranks))
    left, height = width - _MARGIN - side * len(ranks), min(side, 56)
    with _drawing:
        image = _blank_image(heading, width, 40 + height * len(names))
        for column, rank in enumerate(ranks):
            write(image, left + (column + 0.5) * side, _TOP + 18, str(rank), 22, MUTED, "number", "centre")
        indent = _MARGIN + length(str(names[-1][0]), "number", 24)
        for number, ((rank, name), row) in enumerate(zip(names, cells, strict=True)):
            top = _TOP + 40 + number * height
            write(image, indent, top + height / 2, str(rank), 24, MUTED, "number", "right")
            write(image, indent + 12, top + height / 2, _fitted(name, 28, left - indent - 20), 28, CREAM)
            for column, cell in enumerate(row):
                x = left + column * side
                if cell is None:
                    ImageDraw.Draw(image).line((x + 8, top + 8, x + side - 8, top + height - 8), RULE, 3)
                    continue
                ground: Colour = SLATE
                if cell.words:
                    ground = mix(NIGHT, _GREEN if cell.lead > 0 else RED, 0.75) if cell.lead else RULE
                image.paste(ground, (x + 2, top + 2, x + side - 2, top + height - 2))
                size = 28 if side > 54 else 22
                write(image, x + side / 2, top + height / 2, cell.words, size, CREAM, "number", "centre")
    return picture("cross-table.jpg", image, heading.alt)


def bracket(filename: str, heading: PictureHeading, bands: Sequence[Sequence[BracketColumn]]) -> Picture:
    """Each band is up to four rounds side by side, and lies below the one before."""
    heights = [_MATCH_PITCH * len(band[0].matches) + _CAPTION // 2 for band in bands]
    with _drawing:
        image = _blank_image(heading, WIDTH, sum(heights))
        for number, band in enumerate(bands):
            _draw_band(image, band, _TOP + _CAPTION // 2 + sum(heights[:number]))
    return picture(filename, image, heading.alt)


def _draw_band(image: Image.Image, band: Sequence[BracketColumn], top: int) -> None:
    """From the third round on, a match fits between the two that feed it. So four rounds fit a phone."""
    draw, room = ImageDraw.Draw(image), WIDTH - 2 * _MARGIN
    width = (room - _COLUMN_GAP - _COLUMN_STEP * (len(band) - 2)) // 2 if len(band) > 1 else room
    lefts = [_MARGIN, *(_MARGIN + width + _COLUMN_GAP + _COLUMN_STEP * n for n in range(len(band) - 1))]
    height = _MATCH_PITCH * len(band[0].matches)
    middles = [[top + (n + 0.5) * height / len(c.matches) for n in range(len(c.matches))] for c in band]
    for number, (column, left) in enumerate(zip(band, lefts, strict=True)):
        right = left + width
        write(image, left, middles[number][0] - _MATCH_LINE - _CAPTION / 2, column.title, 24, HEADING)
        for place, (sides, middle) in enumerate(zip(column.matches, middles[number], strict=True)):
            if number + 1 < len(band):
                # The line runs on under the next match, which is drawn later.
                following = middles[number + 1]
                meets = following[place * len(following) // len(column.matches)]
                bend = right + (_COLUMN_STEP if number else _COLUMN_GAP) / 2
                draw.line(
                    [(right, middle), (bend, middle), (bend, meets), (bend + _COLUMN_GAP / 2, meets)],
                    MUTED,
                    2,
                )
            _draw_match(image, sides, left, right, middle)


def _draw_match(
    image: Image.Image, sides: Sequence[BracketEntrant], left: int, right: int, middle: float
) -> None:
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((left, middle - _MATCH_LINE, right, middle + _MATCH_LINE), 8, SLATE, RULE, 2)
    draw.line((left, middle, right, middle), RULE, 2)
    indent = left + 16 + max(length(side.seed, "number", 22) for side in sides)
    for y, side in zip((middle - _MATCH_LINE / 2, middle + _MATCH_LINE / 2), sides, strict=True):
        ink = GOLD if side.has_won else MUTED if side.has_lost else CREAM
        room = right - indent - 16 - length(side.score, "number", 30)
        write(image, left + 8, y, side.seed, 22, MUTED, "number")
        write(image, indent, y, _fitted(side.name, 30, room), 30, ink)
        write(image, right - 8, y, side.score, 30, ink, "number", "right")


def chart(heading: PictureHeading, curves: Sequence[RatingCurve], dates: tuple[str, str]) -> Picture:
    """Both ratings, game by game. The second line has square marks, so colour is not the only sign."""
    height = 400
    left = 84
    right = WIDTH - _MARGIN - 8
    top = 60
    bottom = 356
    low, high = (pick(rating for curve in curves for rating in curve.ratings) for pick in (min, max))
    step = next(step for step in (10, 20, 50, 100, 200, 500, 1000, 10**4, 10**6) if high - low <= 5 * step)
    low, high = step * math.floor((low - 1) / step), step * math.ceil((high + 1) / step)
    levels = range(low, high + 1, step)

    def y_of(rating: int) -> float:
        return bottom - (bottom - top) * (rating - low) / (high - low)

    pen = Pen(WIDTH, height, ground=NIGHT)
    for level in levels:
        pen.line([(left, y_of(level)), (right, y_of(level))], SLATE, 2)
    keys = _MARGIN + 10, WIDTH / 2 + 10
    for side, (curve, colour) in enumerate(zip(curves, _SIDE_COLOURS, strict=True)):
        last = len(curve.ratings) - 1
        shown = sorted({*range(0, last, max(1, last // 300)), last})
        points = [(left + (right - left) * n / max(last, 1), y_of(curve.ratings[n])) for n in shown]
        pen.line(points, colour, 4 if last < 100 else 2.5)
        for x, y in [*(points if last <= 30 else points[-1:]), (keys[side], 22)]:
            if side:
                pen.box((x - 6, y - 6, x + 6, y + 6), colour)
            else:
                pen.disc(x, y, 8, colour)
    with _drawing:
        image = _blank_image(heading, WIDTH, height - _MARGIN)
        image.paste(pen.done(), (0, _TOP))
        for x, curve, colour in zip(keys, curves, _SIDE_COLOURS, strict=True):
            write(image, x + 18, _TOP + 22, f"{curve.name} {curve.ratings[-1]}", 28, colour)
        for level in levels:
            write(image, left - 14, _TOP + y_of(level), str(level), 24, MUTED, "number", "right")
        write(image, left, _TOP + bottom + 24, dates[0], 24, MUTED)
        write(image, right, _TOP + bottom + 24, dates[1], 24, MUTED, align="right")
    return picture("ratings.jpg", image, heading.alt)
