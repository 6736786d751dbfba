"""What a board may add so that it reads on a phone. The defaults need nothing but a `Board`."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from PIL import Image

from bot.render.frames import CLOSE_UP, Board, Frame
from bot.render.pen import Box
from map_assets.geometry import Point
from rules import Event

_WIDEST_OVERVIEW = 1000


class CloseUpSource(NamedTuple):
    """A position, of which any part can be had."""

    action: Sequence[str]
    """The places where the events happened, the most important first."""
    cut: Callable[[Box], Image.Image]

    @classmethod
    def of(cls, frame: Frame) -> "CloseUpSource":
        return cls(frame.action, frame.cut)


class StatusStrip(NamedTuple):
    image: Image.Image
    alt: str


class NamedMapArea(NamedTuple):
    name: str
    box: Box


class PlaceLabel(NamedTuple):
    """How a place is listed among choices."""

    name: str
    order: tuple[int, ...] = ()
    """The lowest comes first, and equals stay in the rules' order."""
    group: str = ""
    """Its list, when there are too many places for one."""
    note: str = ""
    """Goes before the option's own note."""
    contents: str = ""
    """Stands in for a note, if the option has none."""


class CloseUps:
    """A board offers a subclass as its attribute `close_ups`."""

    width = CLOSE_UP[0]
    """How much of the frame can be read across a phone's screen."""

    def __init__(self, board: Board) -> None:
        self.board = board

    def scene(self, view: Any, events: Sequence[Event], marked: Sequence[str]) -> CloseUpSource:
        """Override it to draw only the parts that are cut, and to pick out the `marked` places."""
        return CloseUpSource.of(self.board.compose(view, events))

    def focus(self, view: Any, place: str) -> Box:
        """What a close-up of the place must not cut off."""
        return self.board.places[place]

    def strip(self, view: Any) -> StatusStrip | None:
        """The score and the like, `width` wide, for under a post's close-ups."""
        return None

    def theatres(self) -> Mapping[str, NamedMapArea]:
        """The buttons of /map, by id. A board that is too wide for a phone is quartered."""
        area = self.board.area
        if area.width < 1.5 * self.width:
            return {}
        width, height = round(area.width * 0.56), round(area.height * 0.56)
        return {
            f"{row}-{column}".lower(): NamedMapArea(
                f"{row}-{column}", Box(left, top, left + width, top + height)
            )
            for row, top in (("North", area.top), ("South", area.bottom - height))
            for column, left in (("west", area.left), ("east", area.right - width))
        }

    def places_in(self, view: Any, topic: str, option_id: str) -> Sequence[str]:
        """The places that an option is about. It is numbered for the last, and with none it has no number."""
        return ()

    def listing(self, view: Any, topic: str, place: str) -> PlaceLabel:
        return PlaceLabel(place)

    def pin_spot(self, view: Any, place: str) -> Point:
        """Where the place's number stands in a close-up."""
        return self.board.places[place].centre

    def overview(
        self, view: Any, scene: CloseUpSource, places: Sequence[str]
    ) -> tuple[Image.Image, list[Point]]:
        """The whole area made small, for choices that lie far apart, and where their numbers stand on it."""
        area = self.board.area
        factor = math.ceil(area.width / _WIDEST_OVERVIEW)
        spots = (self.pin_spot(view, place) for place in places)
        return scene.cut(area).reduce(factor), [
            ((x - area.left) / factor, (y - area.top) / factor) for x, y in spots
        ]

    def places_named(self, option_id: str) -> list[str]:
        """The parts of an id that are places, as in “orc:moria”."""
        return [part for part in re.split("[:>]", option_id) if part in self.board.places]


def close_ups_of(board: Board) -> CloseUps:
    return getattr(board, "close_ups", None) or CloseUps(board)
