"""What a run of events shows on the map. A view holds no history, so this is the only source of it."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from bot.render.wotr.layout import MORDOR_TRACK, PLACES
from rules import Event
from rules.wotr.view import View

_MOST_JOURNEYS = 10
"""Enough for every Nazgûl to fly."""


class MoveArrow(NamedTuple):
    source: str
    destination: str
    is_attack: bool


class LastMove(NamedTuple):
    caption: str
    """What was done first with the last die, other than the journeys."""
    journeys: tuple[MoveArrow, ...]
    places: tuple[str, ...]
    """Where things happened, the latest first."""


def tell(view: View, events: Sequence[Event]) -> LastMove:
    deeds, journeys, places = list[Event](), list[MoveArrow](), list[str]()
    in_mordor = view.fellowship.mordor_step is not None
    for event in events:
        if not event.is_for(view.seat):
            continue
        source, destination, region = map(event.facts.get, ("source", "destination", "region"))
        deeds = [event] if event.kind == "action" else [*deeds, event]
        if in_mordor and "fellowship" in event.facts:
            places.append(MORDOR_TRACK)
        elif source in PLACES and destination in PLACES:
            places += [source, destination]
            if source != destination or event.kind == "attack":
                journeys.append(MoveArrow(source, destination, event.kind == "attack"))
        elif region in PLACES:
            places.append(region)
    if battle := view.battle:
        journeys.append(MoveArrow(battle.origin, battle.site, True))
        places += [battle.origin, battle.site] if events else []
    attacks = {journey[:2] for journey in journeys if journey.is_attack}
    # An advance after a battle runs along the attack's own arrow.
    shown = [
        journey for journey in dict.fromkeys(journeys) if journey.is_attack or journey[:2] not in attacks
    ]
    return LastMove(_caption(deeds), tuple(shown[-_MOST_JOURNEYS:]), tuple(dict.fromkeys(reversed(places))))


def _caption(deeds: Sequence[Event]) -> str:
    """The spending of a die is news only if nothing came of it."""
    done = [event for event in deeds if event.kind != "action"] or deeds
    # A move that is taken back names people, whose letters the font may lack.
    if not done or done[0].kind in ("move", "attack", "rewound"):
        return ""
    return " ".join(event.text for event in takewhile(lambda event: event.kind == done[0].kind, done))
