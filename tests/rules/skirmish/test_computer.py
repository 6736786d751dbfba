"""A few seeded games. docs/skirmish.md has the figures of long runs."""

import os
from random import Random

import pytest

from rules import Seeded
from rules.kernel.state import Run
from rules.skirmish.combat.melee import fight
from rules.skirmish.computer import passer
from rules.skirmish.computer.melee_forecast import forecast
from rules.skirmish.computer.outlook import Outlook, risk
from rules.skirmish.computer.raid_judgement import judge, shipped_network
from rules.skirmish.figures import ENEMY, SIDES
from rules.skirmish.game import GAME
from rules.skirmish.turn_changes import TurnChanges


def wins(game, seat, opponent, options, games):
    """How many of these games the computer wins in this seat. With no opponent given, it is random."""
    won = 0
    for number in range(games):
        chance, rng = Seeded(b"strength %d" % number), Random(number)
        state = game.start(options, chance).state
        while waiting := game.waiting(state):
            player = game.computer if waiting[0] == seat else opponent
            answer = (
                player(state, waiting[0], rng) if player else game.question(state, waiting[0]).sample(rng)
            )
            state = game.apply(state, waiting[0], answer, chance).state
        won += seat in game.result(state).winners
    return won


@pytest.mark.parametrize("seat", ["west", "sauron"])
def test_it_beats_random_play_and_a_player_who_only_passes(seat):
    # Three games can show only a majority. A long run is held to the promised share.
    games = int(os.environ.get("REDARROW_GAMES", 3))
    assert wins(GAME, seat, None, {}, games) >= (0.9 if games >= 100 else 0.6) * games
    assert wins(GAME, seat, passer, {"budget": 60, "dragon": True}, 1) == 1


def test_its_orders_do_not_depend_on_the_enemys():
    state = GAME.start({"scenario": "pelennor"}, Seeded(b"")).state
    orders = []
    for world in (state, GAME.redeal(state, "west", Random(1))):
        while "west" in GAME.waiting(world):
            world = GAME.apply(world, "west", GAME.computer(world, "west", Random(0)), Seeded(b"")).state
        orders.append(world.table.sheets["west"].orders)
    assert orders[0] == orders[1] != {}


@pytest.mark.parametrize("level", GAME.levels)
@pytest.mark.parametrize("seat", ["west", "sauron"])
def test_it_varies_its_orders_and_finishes_them_whatever_lot_it_draws_next(seat, level):
    start, sheets, rng = GAME.start({}, Seeded(b"")).state, set(), Random(0)
    for _ in range(12):
        state, answers = start, 0
        while seat in GAME.waiting(state):
            answer = GAME.computer(state, seat, Random(rng.random()), level=level)
            state, answers = GAME.apply(state, seat, answer, Seeded(b"")).state, answers + 1
            assert answers <= 16
        sheets.add(frozenset(state.table.sheets[seat].orders.items()))
    assert len(sheets) > 2


def test_its_forecast_of_a_melee_agrees_with_the_dice():
    state = GAME.start({}, Seeded(b"")).state.clone()
    state.table.piece("W2").at, state.table.piece("S3").at = (40, 17), (40, 20.5)
    expected, lost, games = forecast(state.table, set()), dict.fromkeys(SIDES, 0.0), 400
    for number in range(games):
        after = state.clone()
        with after.running(Run(Seeded(b"%d" % number))):
            fight(TurnChanges(after))
        for side in SIDES:
            # Here a unit that routs is gone before it can rally.
            left = sum(piece.cost for piece in after.table.force(side) if not piece.routed)
            lost[side] += 100 * (1 - left / after.table.commands[side].cost) / games
    assert lost == pytest.approx({side: expected.mean_loss(side) for side in SIDES}, abs=1.5)


@pytest.mark.parametrize("side", SIDES)
def test_in_the_raid_it_knows_that_a_lost_unit_and_a_rout_are_bad_for_their_side(side):
    def chance_of_losing(harmed=None, *, routs=False):
        table = GAME.start({}, Seeded(b"")).state.table.clone()
        if routs:
            table.force(harmed)[0].routed, table.force(harmed)[0].character = 1, None
        elif harmed:
            table.pieces.remove(table.force(harmed)[2])
        return risk(Outlook(table, side, {}, None), judge(shipped_network(side)))

    for routs in (False, True):
        assert (
            chance_of_losing(side, routs=routs)
            > chance_of_losing()
            > chance_of_losing(ENEMY[side], routs=routs)
        )


def test_a_hint_does_not_say_that_a_target_out_of_range_is_within_reach():
    # The two sides' archers start more than 24 inches from any enemy.
    reasons = [hint.reason for hint in GAME.hints(GAME.start({}, Seeded(b"")).state, "sauron", Random(0))]
    assert "is out of range of S2, but may come closer" in reasons[0]
    assert not any("within reach" in reason for reason in reasons)
