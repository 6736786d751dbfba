"""The Fall of Arnor map. While a battle is fought as a skirmish, its table is shown instead."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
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
from bot.render.close_ups import CloseUps, CloseUpSource, NamedMapArea, PlaceLabel, StatusStrip
from bot.render.frames import Board, Frame
from bot.render.parts import FrameCrop
from bot.render.pen import Box, Sprite, mix, placed, write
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

_THEATRES = {
    "arthedain": NamedMapArea("Arthedain", Box(130, 0, 1130, 780)),
    "angmar": NamedMapArea("Angmar and Rhudaur", Box(660, 0, 1660, 780)),
    "cardolan": NamedMapArea("Cardolan", Box(110, 540, 1260, HEIGHT)),
}


class _ArnorBoard:
    area = Box(0, 0, WIDTH, HEIGHT)
    places: Mapping[str, Box] = {id: Box.bounding(place.outline) for id, place in PLACES.items()}

    def __init__(self) -> None:
        self.close_ups = _CloseUps(self)

    def base(self) -> Image.Image:
        return _base()

    def compose(self, view: View, events: Sequence[Event]) -> Frame:
        image, game = self.base().copy(), view.campaign
        action = _action(events)
        _paint(FrameCrop(image, self.area), game, events)
        held = [id for id in PLACES if markers.stacks_in(game, id)]
        panel.fill(image, view)
        alt = f"{reference.headline(view)}. {panel.status(view)}. {_listing(game, [*action, *held])}"
        return Frame(image, alt, action)

    def describe(self, view: View, places: Sequence[str]) -> str:
        return _listing(view.campaign, places)

    def inset(self, view: View, place: str) -> Sprite | None:
        return None


class _CloseUps(CloseUps):
    width = 940

    def scene(self, view: View, events: Sequence[Event], marked: Sequence[str]) -> CloseUpSource:
        def cut(box: Box) -> Image.Image:
            image = _base().crop(box)
            _paint(FrameCrop(image, box), view.campaign, events)
            return image

        return CloseUpSource(_action(events), cut)

    def focus(self, view: View, place: str) -> Box:
        boxes = [*_taken(view.campaign, place), Box.around(self.pin_spot(view, place), 60, 60)]
        return spanning(boxes)

    def strip(self, view: View) -> StatusStrip:
        return strip.draw(view, self.width)

    def theatres(self) -> Mapping[str, NamedMapArea]:
        return _THEATRES

    def places_in(self, view: View, topic: str, option_id: str) -> Sequence[str]:
        if topic == "plague":
            return _region_of(view, option_id)
        if topic != "go":
            return self.places_named(option_id)
        # Other options of a go name nations, two of which share their ids with regions.
        action, _, what = option_id.partition(":")
        if action == MARCH:
            return _region_of(view, what)
        return [what] if action == MUSTER else []

    def listing(self, view: View, topic: str, place: str) -> PlaceLabel:
        game = view.campaign
        has_army = any(army.region == place for army in game.armies)
        return PlaceLabel(NAME[place], (not (place in STRONGHOLDS and besiegers(game, place)), not has_army))

    def pin_spot(self, view: View, place: str) -> Point:
        return _pin_spot(place, tuple(_taken(view.campaign, place)))


def _region_of(view: View, army_id: str) -> list[str]:
    return [army.region for army in view.campaign.armies if str(army.id) == army_id]


@lru_cache(maxsize=256)
def _pin_spot(region: str, taken: tuple[Box, ...]) -> Point:
    return pins.spot_beside(taken, PLACES[region].outline, 30)


def _action(events: Sequence[Event]) -> list[str]:
    return list(
        dict.fromkeys(e.facts[k] for e in reversed(events) for k in ("region", "source") if k in e.facts)
    )


def _paint(part: FrameCrop, game: State, events: Sequence[Event]) -> None:
    shown = [region for region in PLACES if part.shows(BOARD.places[region])]
    for region, nation in game.control.items():
        if region in shown:
            _tint(part, region, nation)
    for region in shown:
        _name(part, game, region)
    fought = {event.facts["region"] for event in events if event.kind == "victory"}
    swords = {id: _beside_name(id) for id in sorted(fought | {battle.region for battle in game.battles})}
    for event in events:
        if event.kind == "march":
            ends = event.facts["source"], event.facts["region"]
            taken = (
                box for id in ends for box in (*_taken(game, id), *([swords[id]] if id in swords else []))
            )
            _arrow(part, *ends, event.facts["attacks"], tuple(taken))
    for region in shown:
        if stacks := markers.stacks_in(game, region):
            for badge, corner in markers.arrange(region, stacks):
                part.paste(badge, corner)
    for box in swords.values():
        part.put(_larger(symbols.crossed_swords()), *box.centre)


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


@lru_cache(maxsize=len(PLACES))
def _tinted(region: str, nation: str) -> tuple[Sprite, Image.Image, Point]:
    """Multiplied, so that the land's borders, woods and rivers show through. With its mask and its corner."""
    left, top, right, bottom = map(int, Box.bounding(PLACES[region].outline))
    mask = Image.new("1", (right - left, bottom - top))
    ImageDraw.Draw(mask).polygon(placed(PLACES[region].outline, -left, -top), 1)
    wash = Image.new("RGB", mask.size, mix(LIVERIES[nation].land, "#ffffff", 0.22))
    tinted = ImageChops.multiply(_base().crop((left, top, right, bottom)), wash)
    # The rim is kept here, so it need not take memory in its own cache too.
    rim, _ = symbols.region_mark.__wrapped__(PLACES[region].outline, LIVERIES[nation].marker, 0, ())
    tinted.paste(rim, (0, 0), rim)
    return tinted, mask, (left, top)


def _tint(part: FrameCrop, region: str, nation: str) -> None:
    tinted, mask, corner = _tinted(region, nation)
    x, y = part.shifted(*corner)
    part.image.paste(tinted, (round(x), round(y)), mask)


def _name(part: FrameCrop, game: State, region: str) -> None:
    place = PLACES[region]
    if place.glyph:
        is_contested = any(battle.region == region and battle.kind == FIELD for battle in game.battles)
        if besiegers(game, region) and not is_contested:
            part.paste(*symbols.region_mark(place.outline, RED, 1, lettered(region)[:1]))
            part.put(_larger(symbols.blaze(), 1.15), *place.glyph)
        part.put(markers.keep(is_city(game, region), game.holders.get(region)), *place.glyph)
    if region in KEEP_NAMES:
        write(
            part.image,
            *part.shifted(*KEEP_NAMES[region]),
            STRONGHOLDS[region],
            KEEP_NAME_SIZE,
            INK,
            "italic",
            "centre",
        )
    for number, line in enumerate(place.label_lines):
        y = place.label[1] + (number - (len(place.label_lines) - 1) / 2) * NAME_SIZE
        write(part.image, *part.shifted(place.label[0], y), line, NAME_SIZE, INK, "title", "centre")


def _beside_name(region: str) -> Box:
    name = lettered(region)[0]
    return Box.around((name.right + 30, max(name.centre[1], 30)), 90, 90)


def _larger(sprite: Sprite, zoom: float = 1.5) -> Sprite:
    return sprite.resize((round(sprite.width * zoom), round(sprite.height * zoom)), Image.Resampling.LANCZOS)


def _arrow(part: FrameCrop, source: str, destination: str, is_attack: bool, taken: tuple[Box, ...]) -> None:
    ends = PLACES[source].army[0], PLACES[destination].army[0]
    degrees, spot = arrows.crossing(PLACES[source].outline, PLACES[destination].outline, *ends, taken)
    part.put(_larger(arrows.arrow(degrees, FLAME if is_attack else GOLD)), *spot)


def _listing(game: State, regions: Sequence[str]) -> str:
    return " ".join(
        f"{NAME[id]}: {' '.join(reference.region_facts(game, id))}" for id in dict.fromkeys(regions)
    )


BOARD: Board = _ArnorBoard()


def showing(view: View, place: str | None) -> tuple[Board, Any]:
    """A close-up of a region shows the map even during a skirmish."""
    return skirmish.showing(view.skirmish, None) if view.skirmish and place is None else (BOARD, view)
