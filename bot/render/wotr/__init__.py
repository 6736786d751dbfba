"""The War of the Ring board."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from PIL import Image

from bot.render import arrows, symbols
from bot.render.frames import CLOSE_UP, Board, Frame
from bot.render.pen import Box, Sprite, placed, put
from bot.render.wotr import markers, panel, sea, words
from bot.render.wotr.base import base, settlement
from bot.render.wotr.figures import Arrangement, arrange, crowd_in, roster
from bot.render.wotr.last_move import LastMove, MoveArrow, tell
from bot.render.wotr.layout import (
    HEIGHT,
    MORDOR_BOX,
    MORDOR_STEPS,
    MORDOR_TRACK,
    PLACES,
    WIDTH,
    lettered,
    room,
)
from map_assets.colours import CREAM, FLAME, GOLD, RED
from map_assets.geometry import Line
from rules import Event
from rules.wotr.components.board import NEIGHBOURS, OWNER, REGIONS
from rules.wotr.components.pieces import ENEMY, FREE, SHADOW
from rules.wotr.view import View


class _MiddleEarth:
    area = Box(0, 0, WIDTH, HEIGHT)
    places: Mapping[str, Box] = {id: Box.bounding(place.outline) for id, place in PLACES.items()} | {
        MORDOR_TRACK: MORDOR_BOX
    }

    def base(self) -> Image.Image:
        return base()

    def compose(self, view: View, events: Sequence[Event]) -> Frame:
        image, story = base().copy(), tell(view, events)
        arranged = _arrange_all(view, story)
        _settlements(image, view)
        for journey in story.journeys:
            _journey(image, journey, arranged)
        for arrangement in arranged.values():
            for sprite, corner in arrangement.markers:
                image.paste(sprite, corner, sprite)
        if (step := view.fellowship.mordor_step) is not None:
            put(image, markers.fellowship(step, view.fellowship.hidden, False, 1.4), *MORDOR_STEPS[step])
        sea.fill(image, view)
        panel.fill(image, view, story)
        return Frame(image, words.overview(view, story), story.places)

    def describe(self, view: View, places: Sequence[str]) -> str:
        return words.close_up(view, places)

    def inset(self, view: View, place: str) -> Sprite | None:
        crowd = crowd_in(view, place)
        is_terse = (crowd.free or crowd.shadow) and arrange(place, crowd).style.initials
        return roster(place, crowd, CLOSE_UP[0]) if is_terse else None


def _arrange_all(view: View, story: LastMove) -> dict[str, Arrangement]:
    occupied = {*view.figures[FREE], *view.figures[SHADOW]}
    if view.fellowship.mordor_step is None:
        occupied.add(view.fellowship.region)
    fighting = (view.battle.origin, view.battle.site) if view.battle else ()
    left = {journey.source for journey in story.journeys if not journey.is_attack}
    changed = {*story.places} - left | {journey.destination for journey in story.journeys}
    arranged = {}
    for region in sorted(occupied):
        crowd = crowd_in(view, region)
        if region in fighting:
            crowd = crowd._replace(rim=FLAME)
        elif region in changed:
            crowd = crowd._replace(rim=GOLD)
        arranged[region] = arrange(region, crowd)
    return arranged


def _settlements(image: Image.Image, view: View) -> None:
    regions = sorted({*view.captured, *view.sieges})
    # All the ground comes first, since a flag may stand over a neighbour's border.
    for region in regions:
        outline, holder = PLACES[region].outline, ENEMY[OWNER[region]]
        if region in view.captured:
            colour, hatch = markers.SIDE_COLOUR[holder], 1 if holder == SHADOW else -1
            stripes, corner = symbols.region_mark(outline, colour, hatch, lettered(region)[:1])
            image.paste(stripes, corner, stripes)
        if region in view.sieges:
            rim, corner = symbols.region_mark(outline, RED, 0, ())
            image.paste(rim, corner, rim)
    for region in regions:
        spot, feature = PLACES[region].glyph, REGIONS[region].feature
        assert spot and feature
        (x, y), holder, keep = spot, ENEMY[OWNER[region]], settlement(region)
        if region in view.sieges:
            put(image, symbols.blaze(), x, y)
        if region in view.captured:
            keep = symbols.glyph(feature, "#4a3c3a" if holder == SHADOW else CREAM)
            flag = symbols.flag(markers.SIDE_COLOUR[holder], holder == SHADOW)
            put(image, flag, x + 9, max(y - keep.height / 2 - 2, 16))
        put(image, keep, x, y)


def _journey(image: Image.Image, journey: MoveArrow, arranged: Mapping[str, Arrangement]) -> None:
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
        put(image, symbols.crossed_swords(), *spot)
    elif journey.destination in NEIGHBOURS[journey.source]:
        ends = source.army[0], destination.army[0]
        degrees, spot = arrows.crossing(source.outline, destination.outline, *ends, avoid)
        put(image, arrows.arrow(degrees, colour), *spot)
        if journey.is_attack:
            put(image, symbols.crossed_swords(), *placed([(-18, 0)], *spot, 1, degrees)[0])
    else:
        arrows.draw_trail(image, _trail(journey.source, journey.destination, avoid), colour)


@lru_cache(maxsize=128)
def _trail(source: str, destination: str, avoid: tuple[Box, ...]) -> Line:
    """It starts and ends inside the two regions, and leaves every name on the way readable."""
    start = room(source, "nothing").gap(20, avoid, PLACES[destination].label)
    end = room(destination, "nothing").gap(30, avoid, start)
    names = [box for region in PLACES for box in lettered(region)]
    return arrows.trail(start, end, (WIDTH / 2, HEIGHT / 2), names)


BOARD: Board = _MiddleEarth()
