"""The Confrontation's board. It is drawn large enough to read on a phone, so a move needs no close-up."""

from collections.abc import Mapping, Sequence

from PIL import Image

from bot.render import arrows, pins, symbols
from bot.render.close_ups import CloseUps, PlaceLabel
from bot.render.confrontation import margins, pieces
from bot.render.confrontation.base import base, lettered, name_box, write_names
from bot.render.confrontation.layout import CENTRES, COLUMNS, MAP, OUTLINES, ROOM, TUNNEL_LINE, WIDTH
from bot.render.frames import Board, Frame
from bot.render.pen import Box, Sprite, put
from bot.render.terrain import along
from map_assets.colours import CREAM, FLAME, GOLD, RED
from map_assets.geometry import Point
from rules import Event
from rules.confrontation.components.board import ADJACENT, REGIONS, SIDES
from rules.confrontation.components.characters import CHARACTERS
from rules.confrontation.reference import pieces_in
from rules.confrontation.view import View

_COLOURS = {"move": GOLD, "tunnel": GOLD, "attack": FLAME, "retreat": CREAM}
_MOST_ARROWS = 4

Placed = list[tuple[Sprite, Box]]


class _ConfrontationBoard:
    area = MAP
    places: Mapping[str, Box] = {region: Box.bounding(outline) for region, outline in OUTLINES.items()}

    def __init__(self) -> None:
        self.close_ups = _CloseUps(self)

    def base(self) -> Image.Image:
        return base()

    def compose(self, view: View, events: Sequence[Event]) -> Frame:
        image = base().copy()
        journeys = [event for event in events if event.kind in _COLOURS and event.is_for(None)][
            -_MOST_ARROWS:
        ]
        placed = {region: _arrange(view, region) for region in REGIONS}
        if view.summoned_from:
            _rim(image, view.summoned_from, GOLD)
        if view.battle:
            _rim(image, view.battle.region, RED)
            name = name_box(view.battle.region)
            put(image, symbols.crossed_swords(), name.right + 20, name.centre[1])
        for event in journeys:
            _journey(image, event, placed)
        write_names(image)
        for sprite, box in (entry for entries in placed.values() for entry in entries):
            put(image, sprite, *box.centre)
        margins.fill(image, view)
        if view.seat:
            image = margins.with_abilities(image, view, view.seat)
        return Frame(image, f"{margins.status(view)}. {self.describe(view, list(REGIONS))}".strip(), ())

    def describe(self, view: View, places: Sequence[str]) -> str:
        held = {region: pieces_in(view, region) for region in places}
        named = [region for region in places if held[region]] or places[:1]
        return " ".join(f"{REGIONS[region].name}, {held[region] or 'empty'}." for region in named)

    def inset(self, view: View, place: str) -> Sprite | None:
        return None


class _CloseUps(CloseUps):
    width = WIDTH

    def places_in(self, view: View, topic: str, option_id: str) -> Sequence[str]:
        return self.places_named(option_id)

    def listing(self, view: View, topic: str, place: str) -> PlaceLabel:
        is_attack = any(place in view.players[side].pieces for side in SIDES if side != view.seat)
        return PlaceLabel(REGIONS[place].name, (not is_attack, list(REGIONS).index(place)))

    def pin_spot(self, view: View, place: str) -> Point:
        taken = [lettered(place), *(box for _, box in _arrange(view, place))]
        return pins.spot_beside(taken, OUTLINES[place], 28)


def _rim(image: Image.Image, region: str, colour: str) -> None:
    rim, corner = symbols.region_mark(OUTLINES[region], colour, 0, ())
    image.paste(rim, corner, rim)


def _arrange(view: View, region: str) -> Placed:
    """Rows of name plates, with the backs beside or between them. Everything shrinks if it must."""
    groups = [(side, group) for side in SIDES if (group := view.players[side].pieces.get(region))]
    named = [id for _, group in groups for id in group.named]
    backs = [pieces.back(side) for side, group in groups for _ in range(group.backs)]
    columns = COLUMNS[region]
    lines = -(-len(named) // columns)
    zoom = min(1, ROOM[region] / (pieces.PLATE[1] * max(lines, 1)))
    if named and backs:
        zoom = min(zoom, 0.88 if columns == 1 else 1)
        backs = [back.resize((42, 52), Image.Resampling.LANCZOS) for back in backs]
        columns, zoom = 1, min(zoom, ROOM[region] / (pieces.PLATE[1] * len(named)))
    plates = [_plate(view, id, zoom) for id in named]
    rows = [plates[start : start + columns] for start in range(0, len(plates), columns)]

    x, y = CENTRES[region]
    block = max((sum(plate.width + 4 for plate in row) for row in rows), default=0)
    left = x - (block + sum(back.width + 6 for back in backs)) / 2
    placed = []
    for number, row in enumerate(rows):
        for place, plate in enumerate(row):
            across = left + block / 2 + (place - (len(row) - 1) / 2) * (plate.width + 4)
            placed.append(
                (plate, Box.around((across, y + (number - (len(rows) - 1) / 2) * plate.height), *plate.size))
            )
    for place, back in enumerate(backs):
        placed.append((back, Box.around((left + block + (place + 0.5) * (back.width + 6), y), *back.size)))
    return placed


def _plate(view: View, id: str, zoom: float) -> Sprite:
    character, battle = CHARACTERS[id], view.battle
    is_fighting = battle and battle.fighters[character.side].character == id
    strength = battle.strengths[character.side] if battle and is_fighting else character.strength
    return pieces.plate(id, strength, id in view.revealed, character.tile == view.ringbearer, zoom)


def _journey(image: Image.Image, event: Event, placed: Mapping[str, Placed]) -> None:
    source, destination, colour = event.facts["source"], event.facts["destination"], _COLOURS[event.kind]
    avoid = tuple(
        box for region in REGIONS for box in (name_box(region), *(box for _, box in placed[region]))
    )
    if event.kind == "tunnel" or event.facts.get("by_tunnel"):
        arrows.draw_trail(image, (*along(TUNNEL_LINE, 17), TUNNEL_LINE[-1]), colour)
    elif destination in ADJACENT[source]:
        ends = CENTRES[source], CENTRES[destination]
        degrees, spot = arrows.crossing(OUTLINES[source], OUTLINES[destination], *ends, avoid)
        put(image, arrows.arrow(degrees, colour), *spot)
    else:
        (x, y), is_down = CENTRES[destination], CENTRES[destination][1] > CENTRES[source][1]
        end = (x + 92, y - 62) if is_down else (x, y + 52)
        arrows.draw_trail(image, arrows.trail(CENTRES[source], end, MAP.centre, avoid), colour)


BOARD: Board = _ConfrontationBoard()
