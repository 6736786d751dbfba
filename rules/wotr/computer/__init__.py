"""The computer player, and a greedy one to measure it against. See docs/computer.md."""

# Importing the three price lists registers them with the Mind.
from rules.wotr.computer import army_prices, card_prices, ring_prices
from rules.wotr.computer.baseline import greedy

__all__ = ["army_prices", "card_prices", "greedy", "ring_prices"]
