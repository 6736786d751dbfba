"""The computer player, and a greedy one to measure it against."""

from rules.wotr.computer import army_prices, card_prices, ring_prices
from rules.wotr.computer.baseline import greedy

__all__ = ["army_prices", "card_prices", "greedy", "ring_prices"]
