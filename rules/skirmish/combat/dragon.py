"""The dragon (section 9)."""

import math
from functools import partial

from rules.skirmish import dice_tables
from rules.skirmish.combat.fire import Harms, fell_trees, remove_dead, scorch
from rules.skirmish.combat.morale import FLIGHT, put_to_test
from rules.skirmish.dice_tables import PRE_MELEE
from rules.skirmish.distances import FLAME_LENGTH, Spot, aim_point, heading, is_under_flame, is_within, toward
from rules.skirmish.figures import DRAGON, ENEMY, FIGURES, WEST
from rules.skirmish.position import is_sheltered, piece_of, slots, spot_of
from rules.skirmish.state import FLAME, FLY, SWOOP, Order, Piece, Skirmish, State
from rules.skirmish.turn_changes import TurnChanges, the_dead
from rules.skirmish.words import name, short, side_name, signed, verb

RUN, WINGS = FIGURES[DRAGON].move, FIGURES[DRAGON].charge
STAND_OFF = 7


def throw_mood(state: State) -> None:
    """Throw for the side that the dragon attacks this turn (SK-9.1).

    If one side's arrows turned it, it attacks the other with no throw (SK-9.7). It will not attack a side
    whose fireball has just hit it (SK-9.8).
    """
    table = state.table
    turned_by, driven_by = table.turned_by, table.driven_by
    table.mood, table.turned_by, table.driven_by = None, (), ()
    if not table.piece(DRAGON):
        return
    if len(turned_by) == 1:
        table.mood, why = ENEMY[turned_by[0]], "Turned by arrows"
    else:
        [die] = state.roll(1)
        table.mood, why = dice_tables.mood(die), f"On a {die}"
    if table.mood in driven_by:
        table.mood, why = None, f"{why} but driven off by fire"
    text = f"{why}, the dragon stands undecided."
    if table.mood:
        attacked, other = side_name(table, table.mood), side_name(table, ENEMY[table.mood])
        text = f"{why}, the dragon attacks {attacked}, so {other} gives its order."
    table.throws = (*table.throws[:-1], (f"{text} (SK-9.1)",))
    state.tell("mood", text, attacks=table.mood or "")


def default_order(table: Skirmish, dragon: Piece) -> Order:
    """By default the dragon flames the nearest piece that it is attacking, or flies toward it (SK-9.2)."""
    assert table.mood
    nearest = min(table.force(table.mood), key=lambda piece: round(math.dist(dragon.at, piece.at), 6))
    return Order(
        FLAME if is_within(math.dist(dragon.at, nearest.at), RUN + FLAME_LENGTH) else FLY, nearest.id
    )


def act(turn: TurnChanges) -> None:
    """The dragon carries out its order to flame, swoop or fly, after everyone has moved (SK-9.2)."""
    table, order = turn.table, turn.order(DRAGON)
    dragon, target, goal = table.piece(DRAGON), piece_of(table, order.target), spot_of(table, order.target)
    if dragon is None or goal is None:
        return
    is_near = is_within(math.dist(dragon.at, goal), WINGS)
    if order.verb == FLAME and target:
        flame(turn, dragon, target, RUN, breaths=1)
    elif order.verb == SWOOP and target and is_near:
        _swoop(turn, dragon, target, on_character=order.target != target.id)
    else:
        turn.shift(dragon, toward(dragon.at, goal, WINGS, STAND_OFF if target else 0), FLY)
        turn.say("dragon", f"The dragon flies toward {short(table, order.target)}.")


def flame(turn: TurnChanges, dragon: Piece, target: Piece, pace: int, breaths: int) -> None:
    """The dragon closes on its target and breathes if it is then in reach (SK-9.4).

    The target then tests its morale (SK-9.6). An enraged dragon breathes twice (SK-9.7).
    """
    centre = target.at
    turn.shift(dragon, toward(dragon.at, centre, pace, STAND_OFF), FLY)
    if not is_within(math.dist(dragon.at, centre), FLAME_LENGTH):
        turn.say("dragon", f"The dragon makes for {name(target)}, but is too far off to breathe.")
        return
    for _ in range(breaths):
        _breathe(turn, dragon, target, centre)
    put_to_test(turn, [target], PRE_MELEE)
    fell_trees(turn)


def _breathe(turn: TurnChanges, dragon: Piece, target: Piece, centre: Spot) -> None:
    [die] = turn.roll(1)
    shift = dice_tables.windage(die)
    if shift is None:
        turn.note("SK-9.3", f"Windage: {die}. A misfire.")
        turn.say("dragon", f"The dragon breathes at {name(target)}, and misfires.")
        return
    turn.note("SK-9.4", f"Windage: {die}. The aim is {signed(shift)}″ to the dragon’s right.")
    (x, y), (dx, dy) = dragon.at, heading(dragon.at, aim_point(dragon.at, centre, shift))
    turn.mark(FLAME, dragon, dragon.at, (x + dx * FLAME_LENGTH, y + dy * FLAME_LENGTH))
    harms: Harms = {}
    scorch(turn, harms, partial(is_under_flame, tip=dragon.at, direction=(dx, dy)), DRAGON)
    turn.say("dragon", f"The dragon breathes at {name(target)}. {the_dead(remove_dead(turn, harms))}")


def _swoop(turn: TurnChanges, dragon: Piece, target: Piece, *, on_character: bool) -> None:
    """The dragon lands on one figure, which is crushed unless it throws 5 or 6 and runs (SK-9.5).

    A unit that it swoops on then tests its morale (SK-9.6).
    """
    table = turn.table
    if on_character and not target.attached:
        return
    victim = short(table, turn.order(DRAGON).target) if on_character else name(target)
    turn.shift(dragon, target.at if on_character else slots(target)[-1], FLY)
    text = f"The dragon swoops on {victim}."
    if is_sheltered(table, target):
        turn.say("dragon", f"{text} In the Entwood it cannot be harmed.")
        return
    [die] = turn.roll(1)
    turn.note(
        "SK-9.5", f"{victim}, saved on 5-6: {die}. {'Saved' if dice_tables.is_saved(die) else 'Crushed'}."
    )
    if dice_tables.is_saved(die):
        runner = (turn.detach(target) if on_character else None) or target
        _run(turn, runner)
        turn.say("dragon", f"{text} {verb(runner, 'run')} for it.")
    else:
        turn.say(
            "dragon", f"{text} {the_dead(turn.kill(target, int(not on_character), character=on_character))}"
        )
    put_to_test(turn, [] if on_character else [target], PRE_MELEE)


def _run(turn: TurnChanges, piece: Piece) -> None:
    x, y = piece.at
    home = (x, 0.0 if piece.side == WEST else float(turn.table.size[1]))
    turn.shift(piece, toward((x, y), home, 2 * piece.stats.move), FLIGHT)
    turn.orders.pop(piece.id, None)
    turn.charged = {id for id in turn.charged if piece_of(turn.table, id) is not piece}
