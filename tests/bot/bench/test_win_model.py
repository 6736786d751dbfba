from itertools import islice
from math import exp
from pathlib import Path
from random import Random

import msgspec
import pytest

from bot.bench.release_match import OldRelease, share
from bot.bench.win_model import RecordedGame, fit
from rules.kernel.network import Network
from rules.wotr.computer.win_model import WinModel


def log_odds(fitted, **facts):
    model = msgspec.convert(fitted, WinModel)
    inputs = [(facts[name] - mean) / spread for name, (mean, spread) in model.scales.items()]
    return Network(model.layers).outputs(inputs)[0]


def made_up_games(count):
    rng, games = Random(0), []
    for _ in range(count):
        lead, harm = rng.gauss(0, 1), rng.gauss(0, 1)
        won = rng.random() < 1 / (1 + exp(-1.5 * lead + harm))
        games.append(RecordedGame("normal", [{"lead": lead, "harm": harm}], [0], won))
    return games


def test_the_fit_finds_a_true_weight_and_allows_no_negative_one():
    model = fit(made_up_games(8000))
    slope = (log_odds(model, lead=1, harm=0) - log_odds(model, lead=-1, harm=0)) / 2
    assert slope == pytest.approx(1.25, abs=0.15)
    assert log_odds(model, lead=0, harm=1) - log_odds(model, lead=0, harm=-1) == pytest.approx(0, abs=0.02)
    held_out = model["held_out"]["all"]
    assert held_out["positions"] == 8000
    assert held_out["log_loss"] < held_out["log_loss_of_a_constant"] - 0.08


def test_a_quarter_is_forecast_by_a_fit_that_has_not_seen_it():
    # Only the first quarter follows `lead`, so a fit to the others learns nothing that helps there.
    games = []
    for n in range(8000):
        facts = {"lead": (n % 4 == 0) * (1 if n % 8 < 4 else -1), "other": n % 3}
        games.append(RecordedGame("normal" if n % 4 else "hard", [facts], [0], n % 8 < 4))
    model = fit(games)
    assert log_odds(model, lead=1, other=1) > 2
    assert model["held_out"]["hard"]["log_loss"] == pytest.approx(0.693, abs=0.03)


def test_a_share_has_its_wilson_interval():
    assert share(81, 263) == "81 of 263, 30.8% (25.5% to 36.6%)"


def test_another_checkout_answers_in_step():
    old = OldRelease(Path(__file__).parents[3])
    try:
        seats = {answered.seat for answered in islice(old.play("key", "free", "easy"), 12)}
    finally:
        old.close()
    assert seats == {"free", "shadow"}
