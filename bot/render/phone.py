"""The pictures that can be read at a phone's width: of a move, of a choice of places, and of a theatre."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from PIL import Image

from bot.render.close_ups import CloseUps, CloseUpSource
from bot.render.pen import Box
from bot.render.pins import NumberedPin, draw_named, draw_pin
from bot.render.sheets import GridPicture, PictureGrid, lay_out, spanning, window

Drawn = tuple[Image.Image, str]
"""An image and its alt text."""

# A choice gets one crop up to this much wider than usual, and failing that tiles up to this tall.
_WIDEST_CHOICE, _TALLEST_CHOICE = 1.5, 1.0
_MOST_TILES_OF_A_CHOICE, _MOST_PLACES_IN_TILES = 4, 8
_MOST_INSETS = 2


def of_action(close_ups: CloseUps, view: Any, scene: CloseUpSource, *, with_strip: bool) -> Drawn | None:
    """Every place of the scene's action. None if there is nothing to show."""
    board, places = close_ups.board, scene.action
    strip = close_ups.strip(view) if with_strip else None
    if not places:
        return strip
    sheet = lay_out(_wanted(close_ups, view, places), board.area, close_ups.width)
    insets = [inset for place in places if (inset := board.inset(view, place))][:_MOST_INSETS]
    image = sheet.drawn(scene.cut, [*insets, strip.image] if strip else insets)
    return image, " ".join([board.describe(view, places), *([strip.alt] if strip else [])])


def of_choice(
    close_ups: CloseUps, view: Any, scene: CloseUpSource, pins: Sequence[NumberedPin], also: Sequence[str]
) -> Drawn:
    """The numbered places, with those in `also` beside them: closely if they allow it, or else from afar."""
    places = [pin.place for pin in pins]
    sheet = _choice_sheet(close_ups, view, [*also, *places])
    if sheet is None:
        image, spots = close_ups.overview(view, scene, places)
        draw_named(image, pins, spots)
        return image, f"The whole map, small. {listed(pins)}"

    def cut(box: Box) -> Image.Image:
        part = scene.cut(box)
        pin_up(part, close_ups, view, pins, box, sheet.size[0])
        return part

    return sheet.drawn(cut), f"{listed(pins)} {close_ups.board.describe(view, [*also, *places])}"


def of_theatre(close_ups: CloseUps, view: Any, scene: CloseUpSource, theatre_id: str) -> Drawn:
    board, (name, box) = close_ups.board, close_ups.theatres()[theatre_id]
    shown = [place for place, bounds in board.places.items() if box.holds(*bounds.centre)]
    shown.sort(key=lambda place: abs(complex(*board.places[place].centre) - complex(*box.centre)))
    return scene.cut(box), f"{name}. {board.describe(view, shown)}"


def pin_up(
    image: Image.Image, close_ups: CloseUps, view: Any, pins: Sequence[NumberedPin], box: Box, width: int
) -> None:
    """Number the places on an image of this part of the frame. `width` is that of the finished picture."""
    for pin in pins:
        x, y = close_ups.pin_spot(view, pin.place)
        if box.holds(x, y):
            draw_pin(image, pin.number, (x - box.left, y - box.top), 3 * round(width / 100))


def listed(pins: Sequence[NumberedPin]) -> str:
    return f"Numbered choices: {'; '.join(f'{pin.number}, {pin.name}' for pin in pins)}."


def _wanted(close_ups: CloseUps, view: Any, places: Sequence[str]) -> list[Box]:
    """Neighbours that are listed together, as the ends of a journey are, get one box for the arrow's sake."""
    bounds, boxes = close_ups.board.places, [close_ups.focus(view, place) for place in places]
    for number, (one, other) in enumerate(pairwise(places)):
        both = close_ups.focus(view, one).joined(boxes[number + 1])
        if bounds[one].overlaps(bounds[other]) and max(both.width, both.height) < 0.9 * close_ups.width:
            boxes[number + 1] = both
    return [box for box, after in pairwise(boxes) if box.joined(after) != after] + boxes[-1:]


def _choice_sheet(close_ups: CloseUps, view: Any, places: Sequence[str]) -> PictureGrid | None:
    area, usual = close_ups.board.area, close_ups.width
    spread = Box.bounding(close_ups.board.places[place].centre for place in places)
    if len(places) > _MOST_PLACES_IN_TILES and max(spread.width, spread.height) > _WIDEST_CHOICE * usual:
        return None
    wanted = [close_ups.focus(view, place) for place in places]
    span = spanning(wanted)
    if max(span.width, span.height) <= _WIDEST_CHOICE * usual:
        width = round(min(max(span.width + 30, span.height, usual), area.width))
        height = round(min(max(span.height + 50, usual / 2), area.height))
        return PictureGrid((width, height), [GridPicture(window(span, width, height, area), (0, 0))])
    sheet = lay_out(wanted, area, usual)
    is_small = len(sheet.tiles) <= _MOST_TILES_OF_A_CHOICE and sheet.size[1] <= _TALLEST_CHOICE * usual
    return sheet if is_small else None
