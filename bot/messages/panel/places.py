"""Orders and numbers the options of a menu that are places, to match the pins in its picture."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import structs

from bot import render
from bot.messages.controls import OPTIONS_IN_A_SELECT
from bot.play.drafts.preview import DraftPreview
from bot.render.close_ups import CloseUps, PlaceLabel
from rules import Menu, Refused
from rules.kernel import Option

log = logging.getLogger(__name__)


class PlaceChoices(NamedTuple):
    options: Sequence[Option]
    pins: Mapping[str, render.NumberedPin] = {}
    """By option id. Options in one place share its pin."""

    def pins_of(self, shown: Iterable[Option]) -> list[render.NumberedPin]:
        return sorted({self.pins[option.id] for option in shown if option.id in self.pins})


def place_choices(game_id: str, preview: DraftPreview, menu: Menu, options: Sequence[Option]) -> PlaceChoices:
    """Ids never change, and a board that fails leaves the menu as the rules gave it."""
    try:
        close_ups, view = _close_ups(game_id, preview)
        places = {o.id: found[-1] for o in options if (found := close_ups.places_in(view, menu.topic, o.id))}
        listings = {place: close_ups.listing(view, menu.topic, place) for place in set(places.values())}
    except Refused:  # The game has no board.
        return PlaceChoices(options)
    except Exception:
        log.exception("The places of %r could not be listed", menu.topic)
        return PlaceChoices(options)
    if not places:
        return PlaceChoices(options)
    options = [_noted(o, listings[places[o.id]]) if o.id in places else o for o in options]
    groups = list(dict.fromkeys(option.group for option in options))
    # Beside Confirm, the picture is of the move so far, so there is nothing for numbers to match.
    is_pinned = len(listings) > 1 and not (
        preview.given and preview.finish() and chosen_places(game_id, preview)
    )
    first_seen = {place: number for number, place in enumerate(dict.fromkeys(places.values()))}
    ranked = sorted(
        (option for option in options if option.id in places),
        key=lambda o: (groups.index(o.group), listings[places[o.id]].order, first_seen[places[o.id]]),
    )
    numbers = {place: n for n, place in enumerate(dict.fromkeys(places[o.id] for o in ranked), 1)}
    ranked.sort(key=lambda option: (groups.index(option.group), numbers[places[option.id]]))
    is_long = len(ranked) > OPTIONS_IN_A_SELECT and not any(option.group for option in ranked)
    if is_long:
        ranked = [structs.replace(option, group=listings[places[option.id]].group) for option in ranked]
    pins = {
        id: render.NumberedPin(
            numbers[at], at, listings[at].name, is_long and listings[at].group != ranked[0].group
        )
        for id, at in places.items()
        if is_pinned
    }
    numbered = (structs.replace(o, label=f"{pins[o.id].number} · {o.label}") if pins else o for o in ranked)
    return PlaceChoices([next(numbered) if option.id in places else option for option in options], pins)


def chosen_places(game_id: str, preview: DraftPreview) -> list[str]:
    """The places that the draft's answers have named, in order."""
    try:
        close_ups, view = _close_ups(game_id, preview)
    except Refused:
        return []
    return [
        place
        for given in preview.given
        if isinstance(given.prompt, Menu)
        for place in close_ups.places_in(view, given.prompt.topic, given.answer[0])
    ]


def _close_ups(game_id: str, preview: DraftPreview) -> tuple[CloseUps, Any]:
    return render.close_ups_for(game_id, preview.view)


def _noted(option: Option, listing: PlaceLabel) -> Option:
    note = " · ".join(filter(None, [listing.note, option.note or listing.contents]))
    return structs.replace(option, note=note)
