"""The Events of all four decks and of the expansions, by card id.

The decks are written in terms of the rules, so the modules that they import cannot import this one at the
top. Those modules look a card up with `vocabulary.event_of` or `on_table.rule_of`.
"""

from collections.abc import Mapping

from rules.wotr.cards import free_character, free_strategy, shadow_character, shadow_strategy
from rules.wotr.cards.on_table import TableRule
from rules.wotr.cards.vocabulary import EventCard
from rules.wotr.expansions import EXPANSIONS

EVENTS: Mapping[str, EventCard] = {
    **free_character.DECK,
    **free_strategy.DECK,
    **shadow_character.DECK,
    **shadow_strategy.DECK,
    **{card: event for expansion in EXPANSIONS.values() for card, event in expansion.events.items()},
}
TABLE_RULES: Mapping[str, TableRule] = {card: event.table for card, event in EVENTS.items() if event.table}
"""What each card that is played on the table does while it lies there."""
