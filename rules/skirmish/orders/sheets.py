"""The steps that change what a side is writing. Only SubmitSheet tells anyone anything (SK-3.2)."""

from typing import Any

from msgspec.structs import replace

from rules.kernel.words import capital
from rules.skirmish.figures import ENEMY, SIDES, Side
from rules.skirmish.sequence import begin_turn, play_turn
from rules.skirmish.setup.scenarios import deploy
from rules.skirmish.state import CHANGING, HOLD, SUBMITTED, WRITING, Do, Order, Recruit, State
from rules.skirmish.words import side_name, title


def _change(state: State, side: Side, **changes: Any) -> None:
    state.table.sheets[side] = replace(
        state.table.sheets[side], **{"open_at": (), "is_touched": True} | changes
    )


class OpenSheetMenu(Do, tag="Open"):
    side: Side
    path: tuple[str, ...]

    def run(self, state: State) -> None:
        _change(state, self.side, open_at=self.path)


class WriteOrder(Do, tag="Write"):
    side: Side
    id: str
    order: Order

    def run(self, state: State) -> None:
        orders = state.table.sheets[self.side].orders | {self.id: self.order}
        _change(state, self.side, orders={id: order for id, order in orders.items() if order.verb != HOLD})


class SetForce(Do, tag="Enlist"):
    side: Side
    force: tuple[Recruit, ...]

    def run(self, state: State) -> None:
        _change(state, self.side, force=self.force)


class ReopenSheet(Do, tag="Reopen"):
    side: Side

    def run(self, state: State) -> None:
        _change(state, self.side, status=CHANGING)


class SubmitSheet(Do, tag="Submit"):
    side: Side

    def run(self, state: State) -> None:
        table = state.table
        is_news = table.sheets[self.side].status == WRITING
        _change(state, self.side, status=SUBMITTED)
        if table.sheets[ENEMY[self.side]].status == SUBMITTED:
            (play_turn if table.turn else _take_the_field)(state)
        elif is_news:
            state.cause = f"Skirmish turn {table.turn}" if table.turn else "Deployment"
            what = "orders" if table.turn else "force"
            state.tell(
                "submitted", f"{capital(side_name(table, self.side))} has sealed its {what}.", side=self.side
            )


def _take_the_field(state: State) -> None:
    table = state.table
    deploy(table, {side: table.sheets[side].force for side in SIDES})
    state.cause = "Deployment"
    for side in SIDES:
        text = f"{capital(side_name(table, side))} fields {'; '.join(map(title, table.force(side)))}."
        state.tell("deployed", text, reveals_to=table.others(side), side=side)
    begin_turn(state, {})
