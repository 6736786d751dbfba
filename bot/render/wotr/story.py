"""What a run of events shows on the map. A view holds no history, so this is the only source of it."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.render.wotr.layout import MORDOR_TRACK, PLACES
from rules import Event
from rules.wotr.view import View

_MOST_JOURNEYS = 10
"""Enough for every Nazgûl to fly."""


class Journey(NamedTuple):
    source: str
    destination: str
    is_attack: bool


class Story(NamedTuple):
    caption: str
    """What the last die was used for."""
    journeys: tuple[Journey, ...]
    places: tuple[str, ...]
    """Where things happened, the latest first."""


def tell(view: View, events: Sequence[Event]) -> Story:
    caption, journeys, places = "", list[Journey](), list[str]()
    in_mordor = view.fellowship.mordor_step is not None
    for event in events:
        if not event.is_for(view.seat):
            continue
        source, destination, region = map(event.facts.get, ("source", "destination", "region"))
        if event.kind == "action":
            caption = event.text
        if in_mordor and "fellowship" in event.facts:
            places.append(MORDOR_TRACK)
        elif source in PLACES and destination in PLACES:
            places += [source, destination]
            if source != destination or event.kind == "attack":
                journeys.append(Journey(source, destination, event.kind == "attack"))
        elif region in PLACES:
            places.append(region)
    if battle := view.battle:
        journeys.append(Journey(battle.origin, battle.site, True))
        places += [battle.origin, battle.site] if events else []
    attacks = {journey[:2] for journey in journeys if journey.is_attack}
    # An advance after a battle runs along the attack's own arrow.
    shown = [
        journey for journey in dict.fromkeys(journeys) if journey.is_attack or journey[:2] not in attacks
    ]
    return Story(caption, tuple(shown[-_MOST_JOURNEYS:]), tuple(dict.fromkeys(reversed(places))))
