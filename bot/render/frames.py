"""What a board hands back, and how it becomes pictures."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from typing import Any, NamedTuple, Protocol

from PIL import Image

from bot.render.pen import Box, Sprite
from rules import Event

CLOSE_UP = 720, 540
ALT_LIMIT = 1024
BYTE_LIMIT = 1_000_000


class Picture(NamedTuple):
    filename: str
    data: bytes
    alt: str


class Frame(NamedTuple):
    image: Image.Image
    alt: str
    action: Sequence[str]
    """The places where the events happened, the most important first."""

    def cut(self, box: Box) -> Image.Image:
        """A part of the image, for a close-up. A subclass can keep the edge from cutting its labels."""
        return self.image.crop(box)


class Board(Protocol):
    """One game's drawing. It may also have `close_ups`: see `CloseUps`."""

    @property
    def area(self) -> Box:
        """The part of the frame that close-ups are cut from."""

    @property
    def places(self) -> Mapping[str, Box]:
        """All that can have a close-up."""

    def base(self) -> Image.Image:
        """All that never changes. Cached, and slow the first time."""

    def compose(self, view: Any, events: Sequence[Event]) -> Frame: ...

    def describe(self, view: Any, places: Sequence[str]) -> str:
        """Alt text for a close-up that shows these places, the most important first."""

    def inset(self, view: Any, place: str) -> Sprite | None:
        """A card for the edge of a close-up, spelling out what the place had no room for."""


def encode(image: Image.Image) -> bytes:
    """A JPEG under BYTE_LIMIT. Only a board that is hatched almost all over needs a lower quality."""
    for quality in (85, 78, 65):
        file = BytesIO()
        # Without chroma subsampling, small red and blue markers stay sharp.
        image.save(file, "JPEG", quality=quality, subsampling=0)
        if file.tell() < BYTE_LIMIT:
            break
    return file.getvalue()


def picture(filename: str, image: Image.Image, alt: str) -> Picture:
    return Picture(filename, encode(image), _clipped(alt))


def quick_picture(filename: str, image: Image.Image, alt: str) -> Picture:
    """Chroma subsampling nearly halves the work, and does not show in a picture that nobody enlarges."""
    file = BytesIO()
    image.save(file, "JPEG", quality=85, subsampling=2)
    return Picture(filename, file.getvalue(), _clipped(alt))


def _clipped(alt: str) -> str:
    return alt[: ALT_LIMIT - 1].rpartition(" ")[0] + "…" if len(alt) > ALT_LIMIT else alt


def cut_out(
    board: Board, view: Any, image: Image.Image | Frame, places: Sequence[str]
) -> tuple[Image.Image, str]:
    """An unscaled crop around the first place and as many of the others as fit, with its alt text."""
    width, height = CLOSE_UP
    inset = board.inset(view, places[0])
    clear_height = height - (inset.height if inset else 0)
    wanted = board.places[places[0]]
    for place in places[1:]:
        both = wanted.joined(board.places[place])
        if both.width <= width and both.height <= clear_height:
            wanted = both
    (x, y), area = wanted.centre, board.area
    left = round(min(max(x - width / 2, area.left), area.right - width))
    top = round(min(max(y - clear_height / 2, area.top), area.bottom - height))
    window = Box(left, top, left + width, top + height)
    crop = image.cut(window) if isinstance(image, Frame) else image.crop(window)
    if inset:
        is_low = wanted.bottom > top + clear_height
        crop.paste(inset, ((width - inset.width) // 2, 0 if is_low else clear_height), inset)
    shown = [place for place in (*places, *board.places) if window.holds(*board.places[place].centre)]
    return crop, board.describe(view, list(dict.fromkeys((places[0], *shown))))
