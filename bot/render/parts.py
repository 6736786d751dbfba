"""Lets a board draw only the part of itself that a close-up needs."""

from typing import NamedTuple

from PIL import Image

from bot.render.pen import Box, Sprite
from map_assets.geometry import Point

_OVERHANG = 60
"""How far a place's flag, name or marker may stand over its border."""


class FrameCrop(NamedTuple):
    """An image of part of a frame, which is drawn on in the whole frame's coordinates."""

    image: Image.Image
    box: Box

    def shows(self, bounds: Box) -> bool:
        """Whether anything that is drawn for a place with these bounds could be seen."""
        left, top, right, bottom = bounds
        return self.box.overlaps(
            Box(left - _OVERHANG, top - _OVERHANG, right + _OVERHANG, bottom + _OVERHANG)
        )

    def shifted(self, x: float, y: float) -> Point:
        return x - self.box.left, y - self.box.top

    def paste(self, sprite: Sprite, corner: Point) -> None:
        x, y = self.shifted(*corner)
        self.image.paste(sprite, (round(x), round(y)), sprite)

    def put(self, sprite: Sprite, x: float, y: float) -> None:
        """Paste a sprite by its centre."""
        self.paste(sprite, (round(x - sprite.width / 2), round(y - sprite.height / 2)))
