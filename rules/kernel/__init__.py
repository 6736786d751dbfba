"""Steps, prompts, events, chance and saves. Nothing here knows any game."""

from rules.kernel.chance import Chance, Seeded
from rules.kernel.computer import EASY, HARD, LEVELS, NORMAL, Hint
from rules.kernel.errors import Refused, RulesError, UnreadableSave
from rules.kernel.events import Event
from rules.kernel.game import Game, Outcome, Page, Preview
from rules.kernel.order_book import Offer, Order, OrderBook, Preset, Reply
from rules.kernel.prompts import Answer, Field, Form, Item, Menu, Option, Prompt
from rules.kernel.state import DEADLINE, Result, Seat, State, Step
from rules.kernel.steps import Ask, AskOne, AskTogether, Because, Do, Marker, UnwindTo

__all__ = [
    "DEADLINE",
    "EASY",
    "HARD",
    "LEVELS",
    "NORMAL",
    "Answer",
    "Ask",
    "AskOne",
    "AskTogether",
    "Because",
    "Chance",
    "Do",
    "Event",
    "Field",
    "Form",
    "Game",
    "Hint",
    "Item",
    "Marker",
    "Menu",
    "Offer",
    "Option",
    "Order",
    "OrderBook",
    "Outcome",
    "Page",
    "Preset",
    "Preview",
    "Prompt",
    "Refused",
    "Reply",
    "Result",
    "RulesError",
    "Seat",
    "Seeded",
    "State",
    "Step",
    "UnreadableSave",
    "UnwindTo",
]
