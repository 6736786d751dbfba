"""Fitting the models that ship as data. The docs have the figures of the long runs."""

import json
from importlib.resources import files

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from bot.bench.network import NetworkFit
from rules import Seeded
from rules.kernel.network import Layers, Network
from rules.skirmish.computer import raid_judgement
from rules.skirmish.computer.outlook import Outlook, risk
from rules.skirmish.game import GAME as SKIRMISH
from rules.wotr.computer.win_model import WinModel
from tests.bot.hosting.hosts import redarrow


def fitted(curve, rising=None):
    rng = np.random.default_rng(0)
    fit, inputs = NetworkFit.afresh(2, 16, [0], rng), rng.uniform(-1, 1, (200, 2))
    for _ in range(600):
        fit.learn(inputs, lambda outputs: outputs - curve(*inputs.T)[:, None], rate=0.01, decay=0)
        if rising:
            fit.keep_rising(np.array(rising))
    return Network(fit.layers())


def test_a_fitted_network_follows_a_curve_in_plain_python():
    network = fitted(lambda x, y: abs(x) - y)
    for x, y in ((-0.8, 0.5), (0.1, -0.5), (0.7, 0)):
        assert network.outputs([x, y]) == pytest.approx([abs(x) - y], abs=0.05)


def test_an_input_that_is_kept_rising_never_lowers_the_output_whatever_the_data_say():
    network = fitted(lambda x, y: abs(x) - y, rising=[True, False])
    along = [network.outputs([x / 10, 0])[0] for x in range(-10, 11)]
    assert min(np.diff(along)) > -1e-9 and along[-1] > along[0] + 0.2
    assert network.outputs([0, -0.5])[0] - network.outputs([0, 0.5])[0] > 0.7


def test_refit_writes_a_win_model_with_the_inputs_of_the_shipped_one(tmp_path):
    output = tmp_path / "model.json"
    assert redarrow("refit", "--games", 4, "-o", output).exit_code == 0
    shipped = json.loads((files("rules.wotr") / "data" / "win-model.json").read_bytes())
    assert list(msgspec.json.decode(output.read_bytes(), type=WinModel).scales) == list(shipped["scales"])
    assert json.loads(output.read_bytes())["held_out"]["normal"]["games"] == 4


def test_refit_raid_writes_networks_that_have_learnt_from_their_games(tmp_path):
    output, table = tmp_path / "networks.json", SKIRMISH.start({}, Seeded(b"")).state.table
    assert redarrow("refit-raid", "--games", 1, "--afresh", "-o", output).exit_code == 0
    networks = msgspec.json.decode(output.read_bytes(), type=dict[str, Layers])
    assert list(networks) == ["west", "sauron"]
    for side, layers in networks.items():
        # An untrained network gives every table with no losses the same chance.
        judge, outlook = raid_judgement.judge(Network(layers)), Outlook(table, side, {}, None)
        assert 0 < risk(outlook, judge) != risk(outlook._replace(table=replace(table, turn=7)), judge)


@pytest.mark.parametrize("command", ["refit", "refit-raid"])
def test_a_path_that_cannot_be_written_is_refused_before_any_game_is_played(tmp_path, command):
    result = redarrow(command, "-o", tmp_path / "missing" / "model.json")
    assert result.exit_code == 1 and "Cannot write" in result.stderr and "Playing" not in result.stderr
