"""The Event halves of the 96 cards: a module for each deck, over a shared vocabulary."""

from rules.wotr import table
from rules.wotr.cards import free_character, free_strategy, shadow_character, shadow_strategy
from rules.wotr.cards.vocabulary import EVENTS

for _deck in (free_character, free_strategy, shadow_character, shadow_strategy):
    EVENTS.update(_deck.DECK)
table.RULES.update({card: event.table for card, event in EVENTS.items() if event.table})
