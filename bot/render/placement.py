"""Fits markers into a region, in rows, clear of its border, its name and its mountains."""

import math
import re
from collections.abc import Sequence
from functools import reduce
from operator import and_

from PIL import Image, ImageDraw

from bot.render.pen import Box, placed
from map_assets.geometry import Line, Point

Size = tuple[int, int]
Corner = tuple[int, int]
_ROW_WIDTHS = (0, 130, 190, 400)
"""Limits to try, from a single column to the region's whole width."""


class MarkerArea:
    """The part of a region where markers may stand."""

    def __init__(self, outline: Line, taken: Sequence[Box], ridges: Sequence[Line], anchor: Point) -> None:
        self._anchor = anchor
        self._left, self._top, right, bottom = map(int, Box.bounding(outline))
        self._width = right - self._left + 1
        mask = Image.new("L", (self._width, bottom - self._top + 1), ord("0"))
        draw = ImageDraw.Draw(mask)
        ring = placed(outline, -self._left, -self._top)
        draw.polygon(ring, ord("1"))
        draw.line(ring + ring[:2], ord("0"), 5, "curve")
        for ridge in ridges:
            draw.line(placed(ridge, -self._left, -self._top), ord("0"), 16)
        for box in taken:
            draw.rectangle(placed((box[:2], box[2:]), -self._left, -self._top), ord("0"))
        digits = mask.tobytes()
        self._lines = [int(digits[at : at + self._width], 2) for at in range(0, len(digits), self._width)]
        self._stretches: dict[int, list[list[tuple[int, int]]]] = {}

    def pack(self, groups: Sequence[Sequence[Size]]) -> list[Corner] | None:
        """The top left corner of each marker, in reading order near the anchor, or None if they cannot fit.

        Each group starts a new row.
        """
        sizes = [size for group in groups for size in group]
        pitch = max(height for _, height in sizes)
        stretches = self._free_stretches(pitch)
        widest = max((end - start for row in stretches for start, end in row), default=0)
        if widest < max(width for width, _ in sizes):
            return None
        # Limits that no row can reach all give the same result.
        longest = min(widest, max(sum(width for width, _ in group) for group in groups))
        limits = list(dict.fromkeys(min(limit, longest) for limit in _ROW_WIDTHS)) if sizes[1:] else [0]
        x, y = self._anchor

        def straggle(corners: list[Corner]) -> float:
            return sum(
                4 * (left + width / 2 - x) ** 2 + (top + height / 2 - y) ** 2
                for (left, top), (width, height) in zip(corners, sizes, strict=True)
            )

        def drop(top: int) -> float:
            return abs(self._top + top + pitch / 2 - y)

        least, best = math.inf, None
        for top in sorted((top for top, row in enumerate(stretches) if row), key=drop):
            if drop(top) ** 2 > least:  # The first row alone is now too far away.
                break
            for limit in limits:
                if (corners := self._flow(groups, top, pitch, limit)) and straggle(corners) < least:
                    least, best = straggle(corners), corners
        return best

    def gap(self, side: int, avoid: Sequence[Box], toward: Point) -> Point:
        """The centre of a square that hides little, near the anchor and on the side that faces `toward`."""
        spots = [
            (x, self._top + top + side / 2)
            for top, stretches in enumerate(self._free_stretches(side))
            if top % 6 == 0
            for start, end in stretches
            for x in range(start + side // 2, end - side // 2, 6)
        ]

        def cost(spot: Point) -> float:
            hidden = sum(box.holds(*spot, side / 2) for box in avoid)
            return 1000 * hidden + math.dist(spot, toward) + math.dist(spot, self._anchor)

        return min(spots, key=cost, default=self._anchor)

    def _flow(
        self, groups: Sequence[Sequence[Size]], top: int, pitch: int, limit: int
    ) -> list[Corner] | None:
        stretches = self._free_stretches(pitch)
        corners: list[Corner] = []
        for group in groups:
            waiting = list(group)
            while waiting:
                if top >= len(stretches):
                    return None
                before = len(corners)
                for start, end in stretches[top]:
                    used, row = 0, list[Size]()
                    while waiting and used + waiting[0][0] <= (
                        min(limit, end - start) if row else end - start
                    ):
                        used += waiting[0][0]
                        row.append(waiting.pop(0))
                    left = min(max(round(self._anchor[0] - used / 2), start), end - used)
                    for width, height in row:
                        corners.append((left, self._top + top + (pitch - height) // 2))
                        left += width
                if not corners:
                    return None
                top += pitch if len(corners) > before else 2
        return corners

    def _free_stretches(self, height: int) -> list[list[tuple[int, int]]]:
        """For a row of this height at each distance from the top, where it is free from side to side."""
        if height not in self._stretches:
            bands = (
                reduce(and_, self._lines[top : top + height]) for top in range(len(self._lines) - height)
            )
            self._stretches[height] = [
                [
                    (self._left + run.start(), self._left + run.end())
                    for run in re.finditer("1{16,}", f"{band:0{self._width}b}")
                ]
                for band in bands
            ]
        return self._stretches[height]
