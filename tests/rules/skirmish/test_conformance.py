from rules.skirmish.figures import DRAGON, SIDES
from rules.skirmish.game import GAME
from rules.skirmish.orders import legal_orders
from rules.skirmish.setup import forces
from rules.skirmish.turn_changes import place_in_line
from tests.conformance.suite import Conformance


def check_table(table):
    assert table.pieces == sorted(table.pieces, key=place_in_line)
    assert len({piece.id for piece in table.pieces}) == len(table.pieces)
    for piece in table.pieces:
        assert 0 < piece.count <= piece.started
        overhang = 1.501 if piece.kind == DRAGON else 0.001  # It lands on a figure, not on a centre.
        assert all(-overhang < at < side + overhang for at, side in zip(piece.at, table.size, strict=True))
        assert not (piece.routed and piece.character)
    for side in SIDES:
        sheet = table.sheets[side]
        assert sum(piece.cost for piece in table.force(side)) <= table.commands[side].cost
        assert set(sheet.orders) <= set(legal_orders.commanded(table, side))
        assert not any(legal_orders.objection(table, id, order) for id, order in sheet.orders.items())
        assert forces.left_to_spend(table, side, sheet.force) >= 0
        taken = [point for recruit in sheet.force for point in (recruit.point, *recruit.trees)]
        assert len(set(taken)) == len(taken)


class TestSkirmish(Conformance):
    game = GAME
    setups = (
        {},
        {"scenario": "pelennor"},
        {"budget": 400, "dragon": True},
        {"budget": 8, "sauron_budget": 90},
    )
    games = 2

    def check(self, state):
        check_table(state.table)

    def check_answer(self, before, outcome):
        if before.table.turn and outcome.state.table.turn == before.table.turn and not outcome.state.result:
            assert outcome.state.table.pieces == before.table.pieces
