"""Pictures of a game, drawn from a view. The same view and events always give the same bytes.

These functions may be called from any thread, and `off_loop` keeps them off the event loop.
"""

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from io import BytesIO
from threading import Lock
from types import ModuleType
from typing import Any, TypeVar

from PIL import Image

from bot import workers
from bot.render import icons, phone
from bot.render.close_ups import CloseUps, CloseUpSource, close_ups_of
from bot.render.frames import Board, Frame, Picture, cut_out, encode, picture, quick_picture
from bot.render.pen import Box
from bot.render.pins import NumberedPin
from rules import Event, Refused

__all__ = [
    "NumberedPin",
    "Picture",
    "action",
    "bare_board",
    "battle",
    "battles",
    "cards_drawn",
    "cards_offered",
    "choice",
    "close_up",
    "close_ups_for",
    "draw",
    "hand",
    "icon",
    "icon_for_label",
    "icon_names",
    "icons_in",
    "move",
    "off_loop",
    "pictures",
    "places",
    "theatre",
    "warm",
    "whole",
]

_BOARDS = {
    "wotr": "bot.render.wotr",
    "confrontation": "bot.render.confrontation",
    "arnor": "bot.render.arnor",
    "skirmish": "bot.render.skirmish",
}
"""Each module has a `BOARD`. One whose layout depends on the view also has `showing`: see `_showing`.

A package may also hold the modules `battle`, `cards` and `icons`, which docs/adding-a-game.md describes.
"""

# Fonts are shared, and a base must be built only once. Encoding, which is most of the work, needs no lock.
_drawing = Lock()

T = TypeVar("T")


async def off_loop(drawing: Callable[..., T], *arguments: Any, owner: int | None = None) -> T:
    """Draw on the one thread kept for it. More threads would each hold a frame's memory, and gain little."""
    return await workers.DRAWING.run(drawing, *arguments, owner=owner)


def draw(game_id: str, view: Any, events: Sequence[Event] = ()) -> bytes:
    """The whole board as a JPEG. The events, if any, are shown as the last move."""
    return encode(_compose(*_showing(game_id, view), events).image)


def whole(game_id: str, view: Any, events: Sequence[Event] = (), pins: Sequence[NumberedPin] = ()) -> Picture:
    board, view = _showing(game_id, view)
    frame = _compose(board, view, events)
    if pins:
        with _drawing:
            everything = Box(0, 0, *frame.image.size)
            phone.pin_up(frame.image, close_ups_of(board), view, pins, everything, frame.image.width)
        frame = frame._replace(alt=f"{phone.listed(pins)} {frame.alt}")
    return _whole(frame)


def pictures(game_id: str, view: Any, events: Sequence[Event]) -> list[Picture]:
    """The whole board, then close-ups of every place that the events touched, over the board's strip."""
    board, view = _showing(game_id, view)
    frame = _compose(board, view, events)
    with _drawing:
        drawn = phone.of_action(close_ups_of(board), view, CloseUpSource.of(frame), with_strip=True)
    return [_whole(frame), *([quick_picture("close-up.jpg", *drawn)] if drawn else [])]


def action(game_id: str, view: Any, events: Sequence[Event]) -> Picture | None:
    """The close-ups of `pictures` alone. None if the events touched no place."""
    close_ups, view = close_ups_for(game_id, view)
    with _drawing:
        scene = close_ups.scene(view, events, ())
        drawn = phone.of_action(close_ups, view, scene, with_strip=True) if scene.action else None
    return quick_picture("close-up.jpg", *drawn) if drawn else None


def bare_board(game_id: str, view: Any, events: Sequence[Event]) -> Image.Image:
    """The board without its margins and panels."""
    close_ups, view = close_ups_for(game_id, view)
    with _drawing:
        return close_ups.scene(view, events, ()).cut(close_ups.board.area)


def move(game_id: str, view: Any, events: Sequence[Event], chosen: Sequence[str]) -> Picture | None:
    """Close-ups of a move that is yet to be confirmed, and of the places chosen for it. None with neither."""
    close_ups, view = close_ups_for(game_id, view)
    with _drawing:
        scene = close_ups.scene(view, events, chosen)
        scene = scene._replace(action=list(dict.fromkeys((*scene.action, *chosen))))
        drawn = phone.of_action(close_ups, view, scene, with_strip=False)
    return quick_picture("move.jpg", *drawn) if drawn else None


def choice(
    game_id: str, view: Any, events: Sequence[Event], pins: Sequence[NumberedPin], chosen: Sequence[str]
) -> Picture:
    """The numbered places of a menu, with those that are already chosen, such as where an Army sets out."""
    close_ups, view = close_ups_for(game_id, view)
    with _drawing:
        drawn = phone.of_choice(close_ups, view, close_ups.scene(view, events, chosen), pins, chosen)
    return quick_picture("choices.jpg", *drawn)


def theatre(game_id: str, view: Any, events: Sequence[Event], theatre_id: str) -> Picture:
    """Raises Refused unless the board has this theatre."""
    close_ups, view = close_ups_for(game_id, view)
    if theatre_id not in close_ups.theatres():
        raise Refused("The board no longer has that part. Use `/map` again.")
    with _drawing:
        drawn = phone.of_theatre(close_ups, view, close_ups.scene(view, events, ()), theatre_id)
    return picture("close-up.jpg", *drawn)


def close_ups_for(game_id: str, view: Any) -> tuple[CloseUps, Any]:
    """Those of the board that is showing, and the view that they take."""
    board, view = _showing(game_id, view)
    return close_ups_of(board), view


def close_up(game_id: str, view: Any, place_id: str) -> Picture:
    """Raises Refused unless the place is one of `places`."""
    if place_id not in places(game_id):
        raise Refused(f"There is no place called {place_id!r} on this board.")
    board, view = _showing(game_id, view, place_id)
    return _close_up(board, view, _compose(board, view, ()), [place_id])


def places(game_id: str) -> tuple[str, ...]:
    """The ids of all that can have a close-up."""
    return tuple(_module(game_id).BOARD.places)


def battles(game_id: str, events: Sequence[Event]) -> list[range]:
    """Where each battle that begins in these events lies among them. A game may draw none."""
    module = _optional(game_id, "battle")
    return list(module.spans(events)) if module else []


def battle(game_id: str, view: Any, events: Sequence[Event]) -> Picture | None:
    """The last battle that begins in these events, as far as they tell it. Private events are ignored."""
    public = [event for event in events if event.is_for(None)]
    if not (spans := battles(game_id, public)):
        return None
    return _optional_picture(game_id, "battle", "draw", view, public[spans[-1].start : spans[-1].stop])


def hand(game_id: str, view: Any) -> Picture | None:
    """The cards that the view's seat holds."""
    return _optional_picture(game_id, "cards", "hand", view)


def cards_offered(game_id: str, view: Any, topic: str, ids: Sequence[str]) -> Picture | None:
    """Those of a question's choices that are the seat's cards."""
    return _optional_picture(game_id, "cards", "offered", view, topic, ids)


def cards_drawn(game_id: str, seat: str, events: Sequence[Event]) -> Picture | None:
    """The cards that these events give to the seat."""
    return _optional_picture(game_id, "cards", "drawn", [event for event in events if event.is_for(seat)])


def icon_names() -> list[str]:
    return [name for module in _icon_sets() for name in module.ICONS]


def icon(name: str) -> bytes:
    """One of `icon_names`, as a PNG."""
    file = BytesIO()
    with _drawing:
        next(module.ICONS[name] for module in _icon_sets() if name in module.ICONS)().save(file, "PNG")
    return file.getvalue()


def icons_in(event: Event) -> list[icons.IconsForWords]:
    """The words of the event's text that have icons, in the order in which they stand."""
    return [use for module in _icon_sets() for use in module.in_event(event)]


def icon_for_label(seat: str, label: str) -> str | None:
    """The icon for a button or a choice that this seat is shown."""
    return next(filter(None, (module.for_label(seat, label) for module in _icon_sets())), None)


def warm(game_id: str) -> None:
    """Do the few seconds of drawing that the first picture would otherwise wait for."""
    with _drawing:
        _module(game_id).BOARD.base()


def _module(game_id: str) -> ModuleType:
    if game_id not in _BOARDS:
        raise Refused(f"There is no board for {game_id!r}. The boards are: {', '.join(_BOARDS)}.")
    return import_module(_BOARDS[game_id])


@cache
def _optional(game_id: str, name: str) -> ModuleType | None:
    """A module of the board's package, if it is a package and has one."""
    is_package = game_id in _BOARDS and hasattr(_module(game_id), "__path__")
    return import_module(path) if is_package and find_spec(path := f"{_BOARDS[game_id]}.{name}") else None


def _optional_picture(game_id: str, name: str, function: str, *arguments: Any) -> Picture | None:
    module = _optional(game_id, name)
    with _drawing:
        return getattr(module, function)(*arguments) if module else None


def _icon_sets() -> list[ModuleType]:
    return [icons, *filter(None, (_optional(game_id, "icons") for game_id in _BOARDS))]


def _showing(game_id: str, view: Any, place_id: str | None = None) -> tuple[Board, Any]:
    """The board and the view to draw, for the whole picture or for a close-up of this place."""
    module = _module(game_id)
    return module.showing(view, place_id) if hasattr(module, "showing") else (module.BOARD, view)


def _compose(board: Board, view: Any, events: Sequence[Event]) -> Frame:
    with _drawing:
        return board.compose(view, events)


def _whole(frame: Frame) -> Picture:
    return picture("map.jpg", frame.image, frame.alt)


def _close_up(board: Board, view: Any, frame: Frame, wanted: Sequence[str]) -> Picture:
    with _drawing:
        crop, alt = cut_out(board, view, frame, wanted)
    return picture("close-up.jpg", crop, alt)
