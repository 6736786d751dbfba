"""What is written on the cards. What they do is in cards/ and battle/effects.py."""

import json
import tomllib
from functools import cache

import msgspec

from rules.wotr.components import expansion_data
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
    """Empty, like `combat`, for a card that is never in a deck."""
    combat: str
    text: str
    needs: str = ""
    seat: str | None = None
    """In a team of two, the only seat that may play the Event (MULTI-8)."""
    expansion: str = ""


COMBAT: dict[str, CombatHalf] = {}
CARDS: dict[str, Card] = {}
"""The cards of the base game and of every expansion. `rulesets` says which are in a game."""


def _load(folder: str) -> None:
    texts = tomllib.loads(expansion_data.read(folder, "card-texts.toml"))
    COMBAT.update(msgspec.convert(texts["combat"], dict[str, CombatHalf]))
    for facts in json.loads(expansion_data.read(folder, "cards.json")):
        text = texts["events"][facts["id"]]
        text = texts["events"][text["like"]] if "like" in text else text
        CARDS[facts["id"]] = msgspec.convert(facts | text | {"expansion": folder}, Card)


for _folder in (expansion_data.BASE_GAME, *expansion_data.FOLDERS):
    _load(_folder)


def of_deck(cards: tuple[str, ...], deck: str) -> tuple[str, ...]:
    return tuple([card for card in cards if CARDS[card].deck == deck])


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
    if not event.combat:
        return event.text
    return f"Event ({FACE_NAME[event.icon]}): {_with_requirement(event)}\nCombat, {combat_text(card)}"


@cache
def battle_text(card: str) -> str:
    """Both halves, as they are shown in a battle: the Combat half first."""
    event = CARDS[card]
    return f"{combat_text(card)}\nEvent, {event.title} ({FACE_NAME[event.icon]}): {_with_requirement(event)}"
