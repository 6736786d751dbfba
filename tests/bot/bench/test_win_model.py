from itertools import islice
from math import exp
from pathlib import Path
from random import Random

import pytest

from bot.bench.release_match import OldRelease, share
from bot.bench.win_model import RecordedGame, fit


def made_up_games(count):
    rng, games = Random(0), []
    for _ in range(count):
        lead, harm = rng.gauss(0, 1), rng.gauss(0, 1)
        won = rng.random() < 1 / (1 + exp(-1.5 * lead + harm))
        games.append(RecordedGame([{"lead": lead, "harm": harm}], won))
    return games


def test_the_fit_finds_a_true_weight_and_allows_no_negative_one():
    model = fit(made_up_games(2000))
    assert model["weights"]["lead"] == pytest.approx(1.25, abs=0.15)
    assert model["weights"]["harm"] == 0
    assert model["held_out"]["positions"] == 2000
    assert model["held_out"]["log_loss"] < model["held_out"]["log_loss_of_a_constant"] - 0.08


def test_a_quarter_is_forecast_by_a_fit_that_has_not_seen_it():
    # Only the first quarter follows `lead`, so a fit to the others learns nothing that helps there.
    games = [
        RecordedGame([{"lead": (n % 4 == 0) * (1 if n % 8 < 4 else -1), "other": n % 3}], n % 8 < 4)
        for n in range(240)
    ]
    model = fit(games)
    assert model["weights"]["lead"] > 2
    assert model["held_out"]["log_loss_by_quarter"][0] == pytest.approx(0.693, abs=0.01)


def test_a_share_has_its_wilson_interval():
    assert share(81, 263) == "81 of 263, 30.8% (25.5% to 36.6%)"


def test_another_checkout_answers_in_step():
    old = OldRelease(Path(__file__).parents[3])
    try:
        seats = {answered.seat for answered in islice(old.play("key", "free", "easy"), 12)}
    finally:
        old.close()
    assert seats == {"free", "shadow"}
