"""What is written on the 96 cards. What they do is in cards/ and battle/effects.py."""

import json
import tomllib
from functools import cache
from importlib.resources import files

import msgspec

from rules.wotr.components.pieces import FACE_NAME, Side

CHARACTER_DECK, STRATEGY_DECK = "character", "strategy"
DECKS = (CHARACTER_DECK, STRATEGY_DECK)


class CombatHalf(msgspec.Struct, frozen=True):
    title: str
    initiative: tuple[int, ...]
    text: str
    needs: str = ""


class Card(msgspec.Struct, frozen=True):
    id: str
    title: str
    side: Side
    deck: str
    number: int
    icon: str
    combat: str
    text: str
    needs: str = ""
    seat: str | None = None
    """In a team of two, the only seat that may play the Event (MULTI-8)."""


_DATA = files("rules.wotr") / "data"
_TEXTS = tomllib.loads((_DATA / "card-texts.toml").read_text(encoding="utf-8"))


def _event_text(card: str) -> dict[str, str]:
    entry: dict[str, str] = _TEXTS["events"][card]
    return _event_text(entry["like"]) if "like" in entry else entry


COMBAT = msgspec.convert(_TEXTS["combat"], dict[str, CombatHalf])
CARDS = {
    facts["id"]: msgspec.convert(facts | _event_text(facts["id"]), Card)
    for facts in json.loads((_DATA / "cards.json").read_bytes())
}


def of_deck(cards: tuple[str, ...], deck: str) -> tuple[str, ...]:
    return tuple([card for card in cards if CARDS[card].deck == deck])


@cache
def all_cards(side: Side) -> tuple[str, ...]:
    return tuple(sorted(id for id, card in CARDS.items() if card.side == side))


def _with_requirement(half: Card | CombatHalf) -> str:
    return f"Only if {half.needs}. {half.text}" if half.needs else half.text


@cache
def combat_text(card: str) -> str:
    half = COMBAT[CARDS[card].combat]
    return f"{half.title} (initiative {' and '.join(map(str, half.initiative))}): {_with_requirement(half)}"


@cache
def card_text(card: str) -> str:
    """Both halves, as they are shown wherever the card is held, offered or played."""
    event = CARDS[card]
    return f"Event ({FACE_NAME[event.icon]}): {_with_requirement(event)}\nCombat, {combat_text(card)}"


@cache
def battle_text(card: str) -> str:
    """Both halves, as they are shown in a battle: the Combat half first."""
    event = CARDS[card]
    return f"{combat_text(card)}\nEvent, {event.title} ({FACE_NAME[event.icon]}): {_with_requirement(event)}"
