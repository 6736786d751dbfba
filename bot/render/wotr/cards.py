"""The Event cards as pictures. Each shows one half in full, and names the other."""

from collections.abc import Sequence
from functools import cache, lru_cache

from bot.render.card_sheet import EMBLEM, CardFace, PackedImage, draw_card, sheet
from bot.render.frames import Picture, picture
from bot.render.pen import Pen, Sprite
from bot.render.symbols import sword
from bot.render.wotr import markers
from map_assets.colours import CREAM, GOLD, INK, WINE
from rules import Event
from rules.wotr.components.card_catalog import CARDS, CHARACTER_DECK, COMBAT, STRATEGY_DECK
from rules.wotr.components.pieces import FACE_NAME, FREE, SHADOW
from rules.wotr.components.seats import SEAT_NAME
from rules.wotr.view import View

_COLOURS = {
    (FREE, CHARACTER_DECK): "#1f5a45",
    (FREE, STRATEGY_DECK): "#1d3f70",
    (SHADOW, CHARACTER_DECK): WINE,
    (SHADOW, STRATEGY_DECK): "#6e2a16",
}


def hand(view: View) -> Picture | None:
    return _sheet("Your hand", view.hand, view.unplayable, False, _teammate_of(view))


def _teammate_of(view: View) -> str | None:
    seats = view.players[view.side].seats if view.side else ()
    return next((seat for seat in seats if seat != view.seat), None)


def offered(view: View, topic: str, ids: Sequence[str]) -> Picture | None:
    if topic == "combat-card" and view.side:
        own = view.hand + view.players[view.side].table
        return _sheet("Your Combat cards", tuple(id for id in ids if id in own), (), True)
    if topic == "their-card":
        return _sheet("Your opponent's hand", tuple(ids), (), False)
    own = tuple(id for id in ids if id in view.hand)
    return _sheet("Cards to choose from", own, view.unplayable, False, _teammate_of(view))


def drawn(events: Sequence[Event]) -> Picture | None:
    cards = tuple(event.facts["card"] for event in events if event.kind == "drew")
    received = tuple(event.facts["card"] for event in events if event.kind == "received")
    return _sheet("You received" if received else "You drew", cards + received, (), False)


@lru_cache(maxsize=3)
def _sheet(
    title: str,
    cards: tuple[str, ...],
    unplayable: tuple[str, ...],
    in_battle: bool,
    teammate: str | None = None,
) -> Picture | None:
    if not cards:
        return None
    theirs = [id for id in cards if teammate and CARDS[id].seat == teammate]
    image = sheet(
        [_combat_half(id) if in_battle else _event_half(id, id in unplayable, id in theirs) for id in cards]
    )
    described = (_in_words(id, id in unplayable, in_battle) for id in cards)
    return picture("cards.jpg", image, f"{title}: {'; '.join(described)}.")


def _in_words(id: str, is_unplayable: bool, in_battle: bool) -> str:
    card, combat = CARDS[id], COMBAT[CARDS[id].combat].title
    if in_battle:
        return f"{combat}, which gives up {card.title}"
    return f"{card.title} ({FACE_NAME[card.icon]}{', not playable now' * is_unplayable}), with {combat}"


@lru_cache(maxsize=128)
def _event_half(id: str, is_unplayable: bool, is_teammates: bool = False) -> PackedImage:
    card = CARDS[id]
    condition = card.needs and f"{'Not now: only' if is_unplayable else 'Only'} if {card.needs}."
    if is_teammates and card.seat:
        condition = f"For {SEAT_NAME[card.seat]} only{f', if {card.needs}' if card.needs else ''}."
    face = CardFace(
        card.title,
        _COLOURS[card.side, card.deck],
        card.text,
        condition,
        is_unplayable,
        f"{card.deck.title()} card. In combat:",
        COMBAT[card.combat].title,
    )
    return draw_card(face, markers.die(card.icon, card.side, EMBLEM))


@lru_cache(maxsize=96)
def _combat_half(id: str) -> PackedImage:
    card, half = CARDS[id], COMBAT[CARDS[id].combat]
    face = CardFace(
        half.title,
        _COLOURS[card.side, card.deck],
        half.text,
        half.needs and f"Only if {half.needs}.",
        foot_label=f"Initiative {' and '.join(map(str, half.initiative))}. Gives up the Event:",
        foot=card.title,
    )
    return draw_card(face, _swords())


@cache
def _swords() -> Sprite:
    pen = Pen(EMBLEM, EMBLEM)
    pen.disc(EMBLEM / 2, EMBLEM / 2, EMBLEM / 2 - 1, INK, GOLD, 2)
    for degrees in (-42, 42):
        sword(pen, EMBLEM / 2, EMBLEM / 2, 0.85, degrees, CREAM)
    return pen.done()
