"""What a run of events shows on the map. A view holds no history, so this is the only source of it."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.render.wotr.layout import MORDOR_TRACK, PLACES
from rules import Event
from rules.wotr.view import View

_MOST_JOURNEYS = 10
"""Enough for every Nazgûl to fly."""

_LASTING = ("mordor", "capture", "siege")
"""The kinds of event that are the news even if another die was used since, the greatest first."""
_NEWS = (
    "corruption", "companions-left", "reveal", "fellowship-moved", "progress", "hide", "remove", "withdraw",
    "card", "recruit", "swap", "hits", "politics", "pass",
)  # fmt: skip
_NEVER_NEWS = ("move", "attack", "rewound", "commit", "battle-choice", "battle-end", "hunt-box", "result")
"""Arrows and the panel show some of these. A move that is taken back names people, in any alphabet."""


class MoveArrow(NamedTuple):
    source: str
    destination: str
    is_attack: bool


class LastMove(NamedTuple):
    caption: str
    """What mattered most, other than the journeys."""
    journeys: tuple[MoveArrow, ...]
    places: tuple[str, ...]
    """Where things happened, the latest first."""


def tell(view: View, events: Sequence[Event]) -> LastMove:
    journeys, places = list[MoveArrow](), list[str]()
    seen = [event for event in events if event.is_for(view.seat)]
    in_mordor = view.fellowship.mordor_step is not None
    for event in seen:
        source, destination, region = map(event.facts.get, ("source", "destination", "region"))
        if in_mordor and "fellowship" in event.facts:
            places.append(MORDOR_TRACK)
        elif source in PLACES and destination in PLACES:
            places += [source, destination]
            if source != destination or event.kind == "attack":
                journeys.append(MoveArrow(source, destination, event.kind == "attack"))
        elif region in PLACES:
            places.append(region)
        elif "fellowship" in event.facts:
            places.append(view.fellowship.region)
    if battle := view.battle:
        journeys.append(MoveArrow(battle.origin, battle.site, True))
        places += [battle.origin, battle.site] if events else []
    attacks = {journey[:2] for journey in journeys if journey.is_attack}
    # An advance after a battle runs along the attack's own arrow.
    shown = [
        journey for journey in dict.fromkeys(journeys) if journey.is_attack or journey[:2] not in attacks
    ]
    return LastMove(_caption(seen), tuple(shown[-_MOST_JOURNEYS:]), tuple(dict.fromkeys(reversed(places))))


def _caption(events: Sequence[Event]) -> str:
    """The spending of a die is news only if nothing came of it."""
    start = max((number for number, event in enumerate(events) if event.kind == "action"), default=0)
    deeds = events[start:]
    for kinds, among in ((_LASTING, events), (_NEWS, deeds)):
        for kind in kinds:
            if texts := [event.text for event in among if event.kind == kind]:
                return " ".join(texts[-1:] if kind in _LASTING else texts)
    done = [event for event in deeds if event.kind != "action"] or deeds
    return "" if not done or done[0].kind in _NEVER_NEWS else done[0].text
