"""Movement, with the quarrels and the terror that it brings (section 4, SK-7.2, SK-10.1, SK-10.2)."""

import math
from collections.abc import Iterable, Sequence
from itertools import combinations, product

from rules.kernel.words import listed, thrown
from rules.skirmish import dice_tables
from rules.skirmish.combat.morale import flee_again
from rules.skirmish.distances import TOLERANCE, Spot, is_within, points, toward
from rules.skirmish.figures import ENT, SAURON, SIDES
from rules.skirmish.position import (
    character_of,
    contacts,
    controlled_trees,
    gap,
    slots,
    standing,
    trees_of,
)
from rules.skirmish.state import ADVANCE, BURN, CHARGE, HERD, JOIN, MOVE, Order, Piece, Skirmish
from rules.skirmish.turn_changes import TurnChanges, the_dead
from rules.skirmish.words import called, name, verb

STEPS = 24
QUARREL_REACH, TERROR_REACH = 4, 6
MOVING = (MOVE, ADVANCE, CHARGE, JOIN, BURN)
_STEPS_IN_A_STROKE = 4


class _March:
    """One piece on its way."""

    def __init__(self, table: Skirmish, piece: Piece, order: Order, steps: int) -> None:
        self.piece, self.order, self.trail = piece, order, [piece.at]
        self._quarry, self._point = table.piece(order.target), points(table.size).get(order.target)
        self.rate = piece.stats.charge if order.verb == CHARGE else piece.stats.move
        self._pace = self.rate / steps

    def next_spot(self) -> Spot:
        at, quarry = self.piece.at, self._quarry
        if quarry is None:
            return toward(at, self._point or at, self._pace)
        if self.order.verb == BURN and is_within(gap(self.piece, quarry), 0):
            return at
        return toward(at, quarry.at, self._pace)


def _may_meet(
    pairs: Iterable[tuple[Piece, Piece]], marches: Sequence[_March], reach: float
) -> list[tuple[Piece, Piece, float]]:
    """The pairs whose gap could shrink to `reach` this turn, each with how far apart its centres are then.

    Measuring only these at each step makes a turn much quicker.
    """
    rates = {march.piece.id: march.rate for march in marches}
    limits = [(one, other, one.radius + other.radius + reach + 2 * TOLERANCE) for one, other in pairs]
    return [
        (one, other, limit)
        for one, other, limit in limits
        if math.dist(one.at, other.at) <= limit + rates.get(one.id, 0) + rates.get(other.id, 0)
    ]


def move(turn: TurnChanges, steps: int = STEPS) -> None:
    """Routing pieces flee, and then the rest move together in 24 small steps (SK-4.1).

    A piece stops for the turn when it touches any enemy (SK-4.2). Only the computer's trials use fewer steps.
    """
    table = turn.table
    flee_again(turn)
    _leave_units(turn)
    pieces = standing(table)
    movers = [(piece, order) for piece in pieces if (order := turn.order(piece.id)).verb in MOVING]
    movers += _herded_trees(turn)
    marches = going = [_March(table, piece, order, steps) for piece, order in movers]
    west, sauron = ([piece for piece in pieces if piece.side == side] for side in SIDES)
    foes = _may_meet(product(west, sauron), marches, 0)
    orcs = [piece for piece in table.force(SAURON) if piece.tribe]
    rivals = _may_meet(
        [(a, b) for a, b in combinations(orcs, 2) if a.tribe != b.tribe], marches, QUARREL_REACH
    )
    has_ents = bool(table.of_kind(ENT))
    for step in range(1, steps + 1):
        for march, spot in [(march, march.next_spot()) for march in going]:
            march.piece.at = spot
            if step % _STEPS_IN_A_STROKE == 0:
                march.trail.append(spot)
        for one, other, limit in foes:
            if math.dist(one.at, other.at) <= limit and is_within(gap(one, other), 0):
                going = [march for march in going if march.piece is not one and march.piece is not other]
                foes = [pair for pair in foes if pair[0] is not one or pair[1] is not other]
        close = [(one, other) for one, other, limit in rivals if math.dist(one.at, other.at) <= limit]
        if (close or table.wary) and (stopped := _check_quarrels(turn, close)):
            going = [march for march in going if march.piece not in stopped]
        if has_ents:
            _check_terror(turn)
        if not going:
            break
    for march in marches:
        if len(trail := dict.fromkeys([*march.trail, march.piece.at])) > 1:
            turn.mark(CHARGE if march.order.verb == CHARGE else MOVE, march.piece, *trail)
    _note_charges(turn)
    _join_units(turn)


def _leave_units(turn: TurnChanges) -> None:
    """An attached character with a movement order of his own leaves his unit first (SK-3.3)."""
    for unit in standing(turn.table):
        if (
            turn.order(character_of(unit.id)).verb in MOVING
            and (lone := turn.detach(unit))
            and lone.character
        ):
            turn.say("leave", f"{unit.id}’s {called(lone.character)} sets out alone as {lone.id}.")


def _herded_trees(turn: TurnChanges) -> list[tuple[Piece, Order]]:
    """The trees that Ents have ordered to move.

    Each obeys the lowest-numbered Ent that orders it (SK-10.1).
    """
    herded: dict[str, Order] = {}
    for ent in turn.table.of_kind(ENT):
        order = turn.order(trees_of(ent.id))
        for tree in order.trees if order.verb == HERD else ():
            herded.setdefault(tree, order)
    return [(piece, herded[piece.id]) for piece in turn.table.pieces if piece.id in herded]


def _check_quarrels(turn: TurnChanges, rivals: Sequence[tuple[Piece, Piece]]) -> list[Piece]:
    """Orcs of rival tribes throw a die on coming within 4″, and on a 1 they stop to fight (SK-7.1).

    A pair throws again only after it has been further apart (SK-7.2). Returns the units that stop.
    """
    table, stopped = turn.table, []
    close = [(one, other) for one, other in rivals if is_within(gap(one, other), QUARREL_REACH)]
    table.wary = tuple([(one.id, other.id) for one, other in close if (one.id, other.id) in table.wary])
    for one, other in close:
        if one.routed or other.routed or (one.id, other.id) in table.wary:
            continue
        table.wary += ((one.id, other.id),)
        [die] = turn.roll(1)
        fights = dice_tables.is_quarrel(die)
        turn.note("SK-7.1", f"{one.id} meets {other.id}: {die}. They {'quarrel' if fights else 'carry on'}.")
        if fights:
            stopped += [one, other]
            turn.orders.pop(one.id, None)
            turn.orders.pop(other.id, None)
            turn.quarrels.append((one, other))
            turn.say("quarrel", f"{name(one)} and {name(other)} stop to quarrel.", pieces=[one.id, other.id])
    return stopped


def _check_terror(turn: TurnChanges) -> None:
    """Note Sauron's troops that are within 6″ of an Ent or a controlled tree, to throw later (SK-10.2)."""
    table = turn.table
    for source in (*table.of_kind(ENT), *controlled_trees(table)):
        for unit in table.force(SAURON):
            if (
                unit.is_unit
                and not unit.routed
                and math.dist(unit.at, source.at) < TERROR_REACH + unit.radius
            ):
                for slot, spot in enumerate(slots(unit)):
                    if is_within(math.dist(spot, source.at), TERROR_REACH):
                        turn.terrified.setdefault(unit.id, set()).add(slot)


def _note_charges(turn: TurnChanges) -> None:
    """A piece has charged if it had a Charge order and ends in contact with any enemy (SK-4.3)."""
    charges = []
    for piece in standing(turn.table):
        if turn.order(piece.id).verb == CHARGE and (enemies := contacts(turn.table, piece)):
            turn.charged |= {piece.id, character_of(piece.id)} if piece.attached else {piece.id}
            charges.append(f"{piece.id} into {listed([enemy.id for enemy in enemies])}")
    if charges:
        turn.say("charge", f"Charges: {'; '.join(charges)}.")


def _join_units(turn: TurnChanges) -> None:
    """A character ordered to Join attaches to his unit if he touches it and it has no character (SK-3.3)."""
    for lone in standing(turn.table):
        order = turn.order(lone.id)
        unit = turn.table.piece(order.target) if order.verb == JOIN else None
        if unit and not unit.character and is_within(gap(lone, unit), 0):
            turn.attach(lone, unit)
            turn.say("join", f"{verb(lone, 'join')} {name(unit)}.")


def terrify(turn: TurnChanges) -> None:
    """Each figure that came too near an Ent or its trees throws a die to survive (SK-10.2)."""
    for unit in turn.table.force(SAURON):
        if dice := turn.roll(len(turn.terrified.get(unit.id, ()))):
            deaths = sum(not dice_tables.survives_terror(unit.kind, die) for die in dice)
            lives_on = f"living on 1-{dice_tables.TERROR_SURVIVED[unit.kind]}"
            turn.note("SK-10.2", f"{name(unit)}, terror, {lives_on}: {thrown(dice)}. {deaths} dead.")
            turn.say("terror", f"Terror of the Ents falls on {unit.id}. {the_dead(turn.kill(unit, deaths))}")
