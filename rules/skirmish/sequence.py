"""The turn from start to finish (SK-3.1), and victory (section 11)."""

from rules.kernel.words import capital
from rules.skirmish import movement
from rules.skirmish.combat import dragon, melee, morale, shooting
from rules.skirmish.figures import ENEMY, SIDES
from rules.skirmish.orders.legal_orders import carried_over, commanded
from rules.skirmish.position import holds_centre, loss
from rules.skirmish.state import Order, OrderSheet, Skirmish, SkirmishResult, State
from rules.skirmish.turn_changes import TurnChanges
from rules.skirmish.words import short, side_name, spelt

BREAKING_POINT, CENTRE_PRIZE = 60, 20
BROKEN, NIGHTFALL = "broken", "nightfall"


def begin_turn(state: State, written: dict[str, Order]) -> None:
    table = state.table
    table.turn += 1
    table.throws += ((),)
    state.cause = f"Skirmish turn {table.turn} of {table.last_turn} begins"
    dragon.throw_mood(state)
    table.sheets = {side: OrderSheet(orders=carried_over(table, side, written)) for side in SIDES}
    table.standing_orders = {id: order for side in SIDES for id, order in table.sheets[side].orders.items()}


def play_turn(state: State) -> None:
    table = state.table
    state.cause = f"Skirmish turn {table.turn}: the orders"
    for side in SIDES:
        orders = table.sheets[side].orders
        lines = [
            f"{short(table, id)} {_lower(spelt(table, orders[id]))}"
            for id in commanded(table, side)
            if id in orders
        ]
        text = f"{capital(side_name(table, side))}: {'; '.join(lines) or 'all hold'}."
        state.tell("orders", text, reveals_to=table.others(side), side=side)
    state.cause = f"Skirmish turn {table.turn}: what came of them"
    written = resolve(state)
    if table.verdict:
        table.sheets, table.mood = {side: OrderSheet() for side in SIDES}, None
    else:
        begin_turn(state, written)


def resolve(state: State) -> dict[str, Order]:
    """Play out the turn from movement to the victory check (phases 3 to 10 of SK-3.1).

    Returns the orders, under the ids that their pieces have now.
    """
    turn = TurnChanges(state)
    move_and_shoot(turn)
    fight_and_score(turn)
    return turn.written


def move_and_shoot(turn: TurnChanges) -> None:
    """Phases 3 to 6 of SK-3.1."""
    turn.table.marks = ()
    movement.move(turn)
    movement.terrify(turn)
    dragon.act(turn)
    shooting.shoot(turn)


def fight_and_score(turn: TurnChanges) -> None:
    """Phases 7 to 10 of SK-3.1."""
    state, table = turn.state, turn.table
    morale.face_charges(turn)
    melee.fight(turn)
    morale.rally(turn)
    state.tell(
        "losses", f"Losses: {score(table)}.", detail="Look up has every throw." * bool(table.throws[-1])
    )
    table.verdict = _verdict(state)


def score(table: Skirmish) -> str:
    return ", ".join(f"{side_name(table, side)} {loss(table, side)}%" for side in SIDES)


def _lower(order: str) -> str:
    return order if order[1].isdigit() else order[0].lower() + order[1:]


def _verdict(state: State) -> SkirmishResult | None:
    """The game ends when a side's loss reaches 60 (SK-11.2), or after the last turn (SK-11.3).

    After the last turn, a side that alone holds the centre adds 20 to the other's loss. The lower loss wins,
    and equal losses are a draw (SK-11.4).
    """
    table = state.table
    losses, how = {side: loss(table, side) for side in SIDES}, BROKEN
    if max(losses.values()) < BREAKING_POINT:
        if table.turn < table.last_turn:
            return None
        holders, how = [side for side in SIDES if holds_centre(table, side)], NIGHTFALL
        if len(holders) == 1:
            other = ENEMY[holders[0]]
            losses[other] += CENTRE_PRIZE
            text = (
                f"Only {side_name(table, holders[0])} holds the centre, "
                f"so the loss of {side_name(table, other)}"
            )
            state.tell("centre", f"{text} counts as {losses[other]}.", side=holders[0])
    winner = None if len(set(losses.values())) == 1 else min(SIDES, key=losses.__getitem__)
    return SkirmishResult(winner, how, losses)
