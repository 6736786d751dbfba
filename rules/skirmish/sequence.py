"""The turn from start to finish (SK-3.1), and victory (section 11)."""

from rules.kernel.words import capital
from rules.skirmish import dragon, melee, morale, movement, shooting
from rules.skirmish.figures import ENEMY, SIDES
from rules.skirmish.orders import carried_over, commanded
from rules.skirmish.position import holds_centre, loss
from rules.skirmish.state import Game, Order, Sheet, Skirmish, Verdict
from rules.skirmish.turn import Turn
from rules.skirmish.words import short, side_name, spelt

BREAKING_POINT, CENTRE_PRIZE = 60, 20
BROKEN, NIGHTFALL = "broken", "nightfall"

_PHASES = (
    movement.move,
    movement.terrify,
    dragon.act,
    shooting.shoot,
    morale.face_charges,
    melee.fight,
    morale.rally,
)


def begin_turn(game: Game, written: dict[str, Order]) -> None:
    table = game.table
    table.turn += 1
    table.throws += ((),)
    game.cause = f"Skirmish turn {table.turn} of {table.last_turn} begins"
    dragon.throw_mood(game)
    table.sheets = {side: Sheet(orders=carried_over(table, side, written)) for side in SIDES}
    table.standing_orders = {id: order for side in SIDES for id, order in table.sheets[side].orders.items()}


def play_turn(game: Game) -> None:
    table = game.table
    game.cause = f"Skirmish turn {table.turn}: the orders"
    for side in SIDES:
        orders = table.sheets[side].orders
        lines = [
            f"{short(table, id)} {_lower(spelt(table, orders[id]))}"
            for id in commanded(table, side)
            if id in orders
        ]
        text = f"{capital(side_name(table, side))}: {'; '.join(lines) or 'all hold'}."
        game.tell("orders", text, reveals_to=table.others(side), side=side)
    game.cause = f"Skirmish turn {table.turn}: what came of them"
    written = resolve(game)
    if table.verdict:
        table.sheets, table.mood = {side: Sheet() for side in SIDES}, None
    else:
        begin_turn(game, written)


def resolve(game: Game) -> dict[str, Order]:
    """Play out the turn from movement to the victory check (phases 3 to 10 of SK-3.1).

    Returns the orders, under the ids that their pieces have now.
    """
    table, turn = game.table, Turn(game)
    table.marks = ()
    for phase in _PHASES:
        phase(turn)
    game.tell(
        "losses", f"Losses: {score(table)}.", detail="Look up has every throw." * bool(table.throws[-1])
    )
    table.verdict = _verdict(game)
    return turn.written


def score(table: Skirmish) -> str:
    return ", ".join(f"{side_name(table, side)} {loss(table, side)}%" for side in SIDES)


def _lower(order: str) -> str:
    return order if order[1].isdigit() else order[0].lower() + order[1:]


def _verdict(game: Game) -> Verdict | None:
    """The game ends when a side's loss reaches 60 (SK-11.2), or after the last turn (SK-11.3).

    After the last turn, a side that alone holds the centre adds 20 to the other's loss. The lower loss wins,
    and equal losses are a draw (SK-11.4).
    """
    table = game.table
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
            game.tell("centre", f"{text} counts as {losses[other]}.", side=holders[0])
    winner = None if len(set(losses.values())) == 1 else min(SIDES, key=losses.__getitem__)
    return Verdict(winner, how, losses)
