"""How the computer plays Lords of Middle-earth and its Council of Rivendell. See docs/lome.md."""

from rules.wotr.computer.lome import card_prices, character_prices, dice_prices, hunt_prices, set_up_prices
from rules.wotr.computer.lome.reasons import BY_TOPIC, REASONS
from rules.wotr.computer.mind import Prices

__all__ = ["BY_TOPIC", "ORDERS", "PRICES", "PRICE_LISTS", "REASONS", "SET_UP"]

PRICE_LISTS = [one.PRICES for one in (card_prices, character_prices, dice_prices, hunt_prices, set_up_prices)]
PRICES: Prices = {kind: price for prices in PRICE_LISTS for kind, price in prices.items()}
ORDERS = ("vilya:after-moves", "nenya:if-harmful")
SET_UP = frozenset(("version", "versions", "start-outside"))
