"""Lays out close-ups of several places as one picture. Nothing is scaled, since cropping is far cheaper."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from PIL import Image, ImageOps

from bot.render.pen import Box
from map_assets.colours import NIGHT

_GUTTER = 8
_MOST_WASTE = 1.35
"""A shared tile may be this much larger than the two that it replaces."""
# These are shares of the sheet's width.
_MARGIN = 0.03
_NARROWEST, _LOWEST_ROW, _LOWEST_SHEET, _TALLEST_TILE = 0.32, 0.28, 0.58, 0.9


class GridPicture(NamedTuple):
    box: Box
    """The part of the frame that it shows."""
    corner: tuple[int, int]


class PictureGrid(NamedTuple):
    size: tuple[int, int]
    tiles: Sequence[GridPicture]

    def drawn(self, cut: Callable[[Box], Image.Image], below: Sequence[Image.Image] = ()) -> Image.Image:
        if len(self.tiles) == 1 and not below:
            return cut(self.tiles[0].box)
        width, top = self.size
        below = [
            ImageOps.contain(part, (width, part.height)) if part.width > width else part for part in below
        ]
        image = Image.new("RGB", (width, top + sum(part.height for part in below)), NIGHT)
        for box, corner in self.tiles:
            image.paste(cut(box), corner)
        for part in below:
            image.paste(part, ((width - part.width) // 2, top), part if part.mode == "RGBA" else None)
            top += part.height
        return image


def lay_out(wanted: Sequence[Box], area: Box, width: int) -> PictureGrid:
    """Show each box whole, in rows of tiles. Boxes that lie close together share a tile."""
    width = min(width, int(area.width))
    margin = _MARGIN * width
    padded = [Box(b.left - margin, b.top - margin, b.right + margin, b.bottom + margin) for b in wanted]
    rows = _rows(_clusters([_within(box, area) for box in padded], width), width)
    lowest = max(_LOWEST_ROW, _LOWEST_SHEET / max(len(rows), 1)) * width
    tiles, top = [], 0
    for row in rows:
        height, left = round(min(max(lowest, *(box.height for box in row)), area.height)), 0
        spare = (width - _breadth(row, width)) / len(row)
        for box in row:
            across = width - left if box is row[-1] else round(_breadth([box], width) + spare)
            tiles.append(GridPicture(window(box, across, height, area), (left, top)))
            left += across + _GUTTER
        top += height + _GUTTER
    return PictureGrid((width, max(top - _GUTTER, 0)), tiles)


def window(around: Box, width: int, height: int, area: Box) -> Box:
    """A box of this size, as near to centred on another as the area allows."""
    x, y = around.centre
    left = round(min(max(x - width / 2, area.left), area.right - width))
    top = round(min(max(y - height / 2, area.top), area.bottom - height))
    return Box(left, top, left + width, top + height)


def spanning(boxes: Iterable[Box]) -> Box:
    return Box.bounding(corner for box in boxes for corner in (box[:2], box[2:]))


def _within(box: Box, area: Box) -> Box:
    return Box(*map(max, box[:2], area[:2]), *map(min, box[2:], area[2:]))


def _clusters(boxes: Sequence[Box], width: int) -> list[Box]:
    def fits(box: Box) -> bool:
        return box.width <= width and box.height <= _TALLEST_TILE * width

    def room(box: Box) -> float:
        return max(box.width, _NARROWEST * width) * max(box.height, _LOWEST_ROW * width)

    if boxes and fits(everything := spanning(boxes)):
        return [everything]
    clusters: list[Box] = []
    for box in boxes:
        for number, cluster in enumerate(clusters):
            if fits(both := cluster.joined(box)) and room(both) <= _MOST_WASTE * (room(cluster) + room(box)):
                clusters[number] = both
                break
        else:
            clusters.append(box)
    return clusters


def _breadth(row: Sequence[Box], width: int) -> float:
    return sum(max(box.width, _NARROWEST * width) for box in row) + _GUTTER * (len(row) - 1)


def _rows(clusters: Sequence[Box], width: int) -> list[list[Box]]:
    rows: list[list[Box]] = []
    for box in clusters:
        if row := next((row for row in rows if _breadth([*row, box], width) <= width), None):
            row.append(box)
        else:
            rows.append([box])
    return [sorted(row) for row in rows]
