"""The Fall of Arnor map. While a battle is fought as a skirmish, its table is shown instead."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from PIL import Image, ImageChops, ImageDraw

from bot.render import arrows, pins, skirmish, symbols
from bot.render.arnor import markers, panel, strip
from bot.render.arnor.layout import (
    HEIGHT,
    KEEP_NAME_SIZE,
    KEEP_NAMES,
    LIVERIES,
    NAME_SIZE,
    PLACES,
    WIDTH,
    land,
    lettered,
)
from bot.render.close_ups import CloseUps, Listing, Strip
from bot.render.frames import Board, Frame
from bot.render.pen import Box, Sprite, mix, placed, put, write
from bot.render.sheets import spanning
from map_assets.colours import FLAME, GOLD, INK, RED
from map_assets.geometry import Point
from rules import Event
from rules.arnor import reference
from rules.arnor.position import besiegers, is_city
from rules.arnor.realm import NAME, STRONGHOLDS
from rules.arnor.state import FIELD, State
from rules.arnor.turn.action_menu import MARCH
from rules.arnor.view import View
from rules.wotr.components.pieces import MUSTER


class _Arnor:
    area = Box(0, 0, WIDTH, HEIGHT)
    places: Mapping[str, Box] = {id: Box.bounding(place.outline) for id, place in PLACES.items()}

    def __init__(self) -> None:
        self.close_ups = _CloseUps(self)

    def base(self) -> Image.Image:
        return _base()

    def compose(self, view: View, events: Sequence[Event]) -> Frame:
        image, game = self.base().copy(), view.campaign
        action = list(
            dict.fromkeys(e.facts[k] for e in reversed(events) for k in ("region", "source") if k in e.facts)
        )
        for region, nation in game.control.items():
            _tint(image, region, nation)
        arranged = {
            id: markers.arrange(id, stacks) for id in PLACES if (stacks := markers.stacks_in(game, id))
        }
        for region in PLACES:
            _name(image, game, region)
        fought = {event.facts["region"] for event in events if event.kind == "victory"}
        swords = {id: _beside_name(id) for id in sorted(fought | {battle.region for battle in game.battles})}
        taken = {id: [*lettered(id), *([swords[id]] if id in swords else [])] for id in PLACES}
        for region, badges in arranged.items():
            taken[region] += [Box(x, y, x + badge.width, y + badge.height) for badge, (x, y) in badges]
        for event in events:
            if event.kind == "march":
                _arrow(image, event.facts["source"], event.facts["region"], event.facts["attacks"], taken)
        for badge, corner in (marker for badges in arranged.values() for marker in badges):
            image.paste(badge, corner, badge)
        for box in swords.values():
            put(image, _larger(symbols.crossed_swords()), *box.centre)
        panel.fill(image, view)
        alt = f"{reference.headline(view)}. {panel.status(view)}. {_listing(game, [*action, *arranged])}"
        return Frame(image, alt, action)

    def describe(self, view: View, places: Sequence[str]) -> str:
        return _listing(view.campaign, places)

    def inset(self, view: View, place: str) -> Sprite | None:
        return None


class _CloseUps(CloseUps):
    width = 1080

    def focus(self, view: View, place: str) -> Box:
        boxes = [*_taken(view.campaign, place), Box.around(self.pin_spot(view, place), 60, 60)]
        return spanning(boxes)

    def strip(self, view: View) -> Strip:
        return strip.draw(view, self.width)

    def places_in(self, view: View, topic: str, option_id: str) -> Sequence[str]:
        if topic != "go":
            return self.places_named(option_id)
        # Other options of a go name nations, two of which share their ids with regions.
        action, _, what = option_id.partition(":")
        if action == MARCH:
            return [army.region for army in view.campaign.armies if str(army.id) == what]
        return [what] if action == MUSTER else []

    def listing(self, view: View, topic: str, place: str) -> Listing:
        game = view.campaign
        has_army = any(army.region == place for army in game.armies)
        return Listing(NAME[place], (not (place in STRONGHOLDS and besiegers(game, place)), not has_army))

    def pin_spot(self, view: View, place: str) -> Point:
        return pins.spot_beside(_taken(view.campaign, place), PLACES[place].outline, 30)


def _taken(game: State, region: str) -> list[Box]:
    stacks = markers.stacks_in(game, region)
    badges = markers.arrange(region, stacks) if stacks else []
    return [*lettered(region), *(Box(x, y, x + badge.width, y + badge.height) for badge, (x, y) in badges)]


@cache
def _base() -> Image.Image:
    image = Image.new("RGB", (WIDTH, HEIGHT + panel.KEY_HEIGHT))
    image.paste(land())
    image.paste(panel.key(), (0, HEIGHT))
    return image


@cache
def _mask(region: str) -> tuple[Image.Image, tuple[int, int, int, int]]:
    left, top, right, bottom = map(int, Box.bounding(PLACES[region].outline))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).polygon(placed(PLACES[region].outline, -left, -top), 255)
    return mask, (left, top, right, bottom)


def _tint(image: Image.Image, region: str, nation: str) -> None:
    """Multiplied, so that the land's borders, woods and rivers show through."""
    mask, box = _mask(region)
    wash = Image.new("RGB", mask.size, mix(LIVERIES[nation].land, "#ffffff", 0.22))
    image.paste(ImageChops.multiply(image.crop(box), wash), box, mask)
    rim, corner = symbols.region_mark(PLACES[region].outline, LIVERIES[nation].marker, 0, ())
    image.paste(rim, corner, rim)


def _name(image: Image.Image, game: State, region: str) -> None:
    place = PLACES[region]
    if place.glyph:
        is_contested = any(battle.region == region and battle.kind == FIELD for battle in game.battles)
        if besiegers(game, region) and not is_contested:
            stripes, corner = symbols.region_mark(place.outline, RED, 1, lettered(region)[:1])
            image.paste(stripes, corner, stripes)
            put(image, _larger(symbols.blaze(), 1.15), *place.glyph)
        put(image, markers.keep(is_city(game, region), game.holders.get(region)), *place.glyph)
    if region in KEEP_NAMES:
        write(image, *KEEP_NAMES[region], STRONGHOLDS[region], KEEP_NAME_SIZE, INK, "italic", "centre")
    for number, line in enumerate(place.label_lines):
        y = place.label[1] + (number - (len(place.label_lines) - 1) / 2) * NAME_SIZE
        write(image, place.label[0], y, line, NAME_SIZE, INK, "title", "centre")


def _beside_name(region: str) -> Box:
    name = lettered(region)[0]
    return Box.around((name.right + 30, max(name.centre[1], 30)), 90, 90)


def _larger(sprite: Sprite, zoom: float = 1.5) -> Sprite:
    return sprite.resize((round(sprite.width * zoom), round(sprite.height * zoom)), Image.Resampling.LANCZOS)


def _arrow(
    image: Image.Image, source: str, destination: str, is_attack: bool, taken: Mapping[str, Sequence[Box]]
) -> None:
    ends = PLACES[source].army[0], PLACES[destination].army[0]
    degrees, spot = arrows.crossing(
        PLACES[source].outline, PLACES[destination].outline, *ends, (*taken[source], *taken[destination])
    )
    put(image, _larger(arrows.arrow(degrees, FLAME if is_attack else GOLD)), *spot)


def _listing(game: State, regions: Sequence[str]) -> str:
    return " ".join(
        f"{NAME[id]}: {' '.join(reference.region_facts(game, id))}" for id in dict.fromkeys(regions)
    )


BOARD: Board = _Arnor()


def showing(view: View, place: str | None) -> tuple[Board, Any]:
    """A close-up of a region shows the map even during a skirmish."""
    return skirmish.showing(view.skirmish, None) if view.skirmish and place is None else (BOARD, view)
