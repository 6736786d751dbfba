"""Looking up cards, prices and saved steps does not depend on what else has been imported."""

import subprocess
import sys
from pathlib import Path

import pytest

import rules
from rules.wotr.computer import army_prices, card_prices, ring_prices, team_prices
from rules.wotr.computer.prices import PRICES


def printed_by_a_new_interpreter(program):
    root = Path(rules.__file__).parent.parent
    done = subprocess.run([sys.executable, "-c", program], cwd=root, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.mark.parametrize(
    "program",
    [
        "from rules.wotr.cards.on_table import rule_of; print(rule_of('axe-and-bow').absorbs_damage)",
        "from rules.wotr.cards.playing import event_of; print(event_of('axe-and-bow').table.absorbs_damage)",
    ],
)
def test_a_card_can_be_looked_up_after_importing_one_module(program):
    assert printed_by_a_new_interpreter(program) == "1"


def test_the_steps_of_every_card_can_be_read_from_a_save_before_any_card_is_looked_up():
    count_steps = "import rules; print(len(rules.load('wotr')._saves.steps))"
    with_the_cards = f"import rules.wotr.cards.events; {count_steps}"
    assert printed_by_a_new_interpreter(count_steps) == printed_by_a_new_interpreter(with_the_cards)


def test_no_step_is_on_two_of_the_computers_price_lists():
    lists = (army_prices, card_prices, ring_prices, team_prices)
    assert len(PRICES) == sum(len(module.PRICES) for module in lists)
