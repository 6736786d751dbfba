"""The War of the Ring board."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from PIL import Image

from bot.render import arrows, pins, symbols
from bot.render.close_ups import CloseUps, CloseUpSource, NamedMapArea, PlaceLabel, StatusStrip
from bot.render.frames import CLOSE_UP, Board, Frame
from bot.render.parts import FrameCrop
from bot.render.pen import Box, Sprite, placed
from bot.render.sheets import spanning
from bot.render.wotr import choices, markers, overview, panel, sea, strip, words
from bot.render.wotr.base import base, settlement
from bot.render.wotr.figures import FigureArrangement, RegionFigures, arrange, crowd_in, roster
from bot.render.wotr.last_move import LastMove, MoveArrow, tell
from bot.render.wotr.layout import (
    HEIGHT,
    MORDOR_BOX,
    MORDOR_STEPS,
    MORDOR_TRACK,
    PHONE_WIDTH,
    PLACES,
    WIDTH,
    lettered,
    room,
)
from bot.render.wotr.theatres import THEATRES
from map_assets.colours import CREAM, FLAME, GOLD, RED
from map_assets.geometry import Line, Point
from rules import Event
from rules.wotr.components.board import NEIGHBOURS, OWNER, REGIONS
from rules.wotr.components.pieces import ENEMY, FREE, SHADOW
from rules.wotr.view import View

_BOUNDS = {id: Box.bounding(place.outline) for id, place in PLACES.items()}


class _WotrBoard:
    area = Box(0, 0, WIDTH, HEIGHT)
    places: Mapping[str, Box] = _BOUNDS | {MORDOR_TRACK: MORDOR_BOX}

    def __init__(self) -> None:
        self.close_ups = _CloseUps(self)

    def base(self) -> Image.Image:
        return base()

    def compose(self, view: View, events: Sequence[Event]) -> Frame:
        image, story = base().copy(), tell(view, events)
        _paint(FrameCrop(image, self.area), view, story)
        sea.fill(image, view)
        panel.fill(image, view, story)
        return Frame(image, words.overview(view, story), story.places)

    def describe(self, view: View, places: Sequence[str]) -> str:
        return words.close_up(view, places)

    def inset(self, view: View, place: str) -> Sprite | None:
        crowd = crowd_in(view, place)
        is_terse = (crowd.free or crowd.shadow) and arrange(place, crowd).style.initials
        return roster(place, crowd, CLOSE_UP[0]) if is_terse else None


class _CloseUps(CloseUps):
    width = PHONE_WIDTH

    def scene(self, view: View, events: Sequence[Event], marked: Sequence[str]) -> CloseUpSource:
        story = tell(view, events)

        def cut(box: Box) -> Image.Image:
            image = base().crop(box)
            _paint(FrameCrop(image, box), view, story._replace(places=(*story.places, *marked)))
            return image

        return CloseUpSource(story.places, cut)

    def focus(self, view: View, place: str) -> Box:
        return MORDOR_BOX if place == MORDOR_TRACK else _focus(place, crowd_in(view, place))

    def strip(self, view: View) -> StatusStrip:
        return strip.draw(view, self.width)

    def theatres(self) -> Mapping[str, NamedMapArea]:
        return THEATRES

    def places_in(self, view: View, topic: str, option_id: str) -> Sequence[str]:
        return self.places_named(option_id)

    def listing(self, view: View, topic: str, place: str) -> PlaceLabel:
        return choices.listing(view, topic, place)

    def pin_spot(self, view: View, place: str) -> Point:
        return _pin_spot(place, _taken(place, crowd_in(view, place)))

    def overview(
        self, view: View, scene: CloseUpSource, places: Sequence[str]
    ) -> tuple[Image.Image, list[Point]]:
        return overview.draw(view), [overview.spot(place) for place in places]


def _paint(part: FrameCrop, view: View, story: LastMove) -> None:
    ends = {region for journey in story.journeys for region in journey[:2]}
    arranged = _arrange_all(view, story, lambda region: region in ends or part.shows(_BOUNDS[region]))
    _settlements(part, view)
    for journey in story.journeys:
        _journey(part, journey, arranged)
    for arrangement in arranged.values():
        for sprite, corner in arrangement.markers:
            part.paste(sprite, corner)
    if (step := view.fellowship.mordor_step) is not None:
        part.put(markers.fellowship(step, view.fellowship.hidden, False, 1.4), *MORDOR_STEPS[step])


def _taken(region: str, crowd: RegionFigures) -> tuple[Box, ...]:
    return (*lettered(region), *(() if crowd == RegionFigures() else arrange(region, crowd).boxes))


@lru_cache(maxsize=512)
def _focus(region: str, crowd: RegionFigures) -> Box:
    boxes = (*_taken(region, crowd), Box.around(PLACES[region].army[0], 90, 60))
    left, top, right, bottom = spanning(boxes)
    return Box(left - 20, top - 14, right + 20, bottom + 14)


@lru_cache(maxsize=512)
def _pin_spot(region: str, taken: tuple[Box, ...]) -> Point:
    return pins.spot_beside(taken, PLACES[region].outline, 21)


def _arrange_all(
    view: View, story: LastMove, is_wanted: Callable[[str], bool]
) -> dict[str, FigureArrangement]:
    occupied = {*view.figures[FREE], *view.figures[SHADOW]}
    if view.fellowship.mordor_step is None:
        occupied.add(view.fellowship.region)
    fighting = (view.battle.origin, view.battle.site) if view.battle else ()
    left = {journey.source for journey in story.journeys if not journey.is_attack}
    changed = {*story.places} - left | {journey.destination for journey in story.journeys}
    arranged = {}
    for region in sorted(filter(is_wanted, occupied)):
        crowd = crowd_in(view, region)
        if region in fighting:
            crowd = crowd._replace(rim=FLAME)
        elif region in changed:
            crowd = crowd._replace(rim=GOLD)
        arranged[region] = arrange(region, crowd)
    return arranged


def _settlements(part: FrameCrop, view: View) -> None:
    regions = sorted(region for region in {*view.captured, *view.sieges} if part.shows(_BOUNDS[region]))
    # All the ground comes first, since a flag may stand over a neighbour's border.
    for region in regions:
        outline, holder = PLACES[region].outline, ENEMY[OWNER[region]]
        if region in view.captured:
            colour, hatch = markers.SIDE_COLOUR[holder], 1 if holder == SHADOW else -1
            part.paste(*symbols.region_mark(outline, colour, hatch, lettered(region)[:1]))
        if region in view.sieges:
            part.paste(*symbols.region_mark(outline, RED, 0, ()))
    for region in regions:
        spot, feature = PLACES[region].glyph, REGIONS[region].feature
        assert spot and feature
        (x, y), holder, keep = spot, ENEMY[OWNER[region]], settlement(region)
        if region in view.sieges:
            part.put(symbols.blaze(), x, y)
        if region in view.captured:
            keep = symbols.glyph(feature, "#4a3c3a" if holder == SHADOW else CREAM)
            flag = symbols.flag(markers.SIDE_COLOUR[holder], holder == SHADOW)
            part.put(flag, x + 9, max(y - keep.height / 2 - 2, 16))
        part.put(keep, x, y)


def _journey(part: FrameCrop, journey: MoveArrow, arranged: Mapping[str, FigureArrangement]) -> None:
    source, destination = PLACES[journey.source], PLACES[journey.destination]
    colour = FLAME if journey.is_attack else GOLD
    avoid = tuple(
        box
        for region in journey[:2]
        for box in (*lettered(region), *(arranged[region].boxes if region in arranged else ()))
    )
    if source is destination:
        x, y = source.glyph or source.label
        spots = [(x + dx, y + dy) for dy in (-4, -24, -44) for dx in (46, -46)]
        spot = min(spots, key=lambda at: sum(box.holds(at[0], at[1], 14) for box in avoid) + 9 * (at[1] < 18))
        part.put(symbols.crossed_swords(), *spot)
    elif journey.destination in NEIGHBOURS[journey.source]:
        ends = source.army[0], destination.army[0]
        degrees, spot = arrows.crossing(source.outline, destination.outline, *ends, avoid)
        part.put(arrows.arrow(degrees, colour), *spot)
        if journey.is_attack:
            part.put(symbols.crossed_swords(), *placed([(-18, 0)], *spot, 1, degrees)[0])
    else:
        dots = _trail(journey.source, journey.destination, avoid)
        arrows.draw_trail(part.image, tuple(part.shifted(*dot) for dot in dots), colour)


@lru_cache(maxsize=128)
def _trail(source: str, destination: str, avoid: tuple[Box, ...]) -> Line:
    """It starts and ends inside the two regions, and leaves every name on the way readable."""
    start = room(source, "nothing").gap(20, avoid, PLACES[destination].label)
    end = room(destination, "nothing").gap(30, avoid, start)
    names = [box for region in PLACES for box in lettered(region)]
    return arrows.trail(start, end, (WIDTH / 2, HEIGHT / 2), names)


BOARD: Board = _WotrBoard()
