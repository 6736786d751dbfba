"""The computer's whole price list: what each kind of step is worth to it."""

from rules.wotr.computer import army_prices, card_prices, ring_prices, team_prices
from rules.wotr.computer.mind import Prices

PRICES: Prices = {**army_prices.PRICES, **card_prices.PRICES, **ring_prices.PRICES, **team_prices.PRICES}
