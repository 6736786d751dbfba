"""Rules of thumb: a sound order for any one piece."""

import math
from functools import cache

from rules.skirmish import dice_tables
from rules.skirmish.combat.dragon import RUN, WINGS, default_order
from rules.skirmish.combat.shooting import RANGE
from rules.skirmish.distances import FLAME_LENGTH, Spot, nearest_point, points, toward
from rules.skirmish.figures import DRAGON, ENEMY, ENT, FIGURES, HERO, WIZARD, Side
from rules.skirmish.movement import QUARREL_REACH, TERROR_REACH
from rules.skirmish.orders import legal_orders
from rules.skirmish.position import (
    centre,
    character_of,
    contacts,
    controlled_trees,
    gap,
    is_in_entwood,
    is_sheltered,
    loss,
    piece_of,
    trees_in_reach,
    trees_of,
)
from rules.skirmish.state import (
    ADVANCE,
    CHARGE,
    FIREBALL,
    FLAME,
    HERD,
    JOIN,
    MOVE,
    SHOOT,
    SWOOP,
    Order,
    Piece,
    Skirmish,
)

_ROUT_WORTH = 0.35
"""The share of a unit's cost that losing a melee is reckoned to put at risk."""
_ALLY_WEIGHT = 0.6
_BOLDNESS = {True: -6.0, False: 0.0}
"""The least that a charge must be reckoned to gain, by whether the side is behind."""
_QUARREL_COST, _DANGER_COST = 2.0, 20.0
_BEHIND = 5
_FIREBALL_KILLS, _FLAME_KILLS = 5 / 3, 4


def all_by_habit(table: Skirmish, side: Side) -> dict[str, Order]:
    return {id: _by_habit(table, id) for id in legal_orders.commanded(table, side)}


def _by_habit(table: Skirmish, id: str) -> Order:
    piece = piece_of(table, id)
    assert piece
    legal = legal_orders.verbs(table, id)
    if id == DRAGON:
        return _dragon(table, piece)
    if id == trees_of(piece.id):
        trees = tuple(tree.id for tree in trees_in_reach(table, piece))
        return Order(HERD, nearest_point(centre(table), table.size), trees)
    if FIREBALL in legal and (fireball := _fireball(table, piece)):
        return fireball
    if id == character_of(piece.id):
        return Order()
    if SHOOT in legal and (shot := _shot(table, piece)):
        return shot
    if piece.is_character:
        return _character(table, piece)
    return _fight(table, piece) or march(table, piece)


def _enemies(table: Skirmish, piece: Piece) -> list[Piece]:
    return table.force(ENEMY[piece.side])


def _dragon(table: Skirmish, dragon: Piece) -> Order:
    assert table.mood
    choices = [(0.0, default_order(table, dragon))]
    for piece in table.force(table.mood):
        distance = math.dist(dragon.at, piece.at)
        if distance < RUN + FLAME_LENGTH and not is_sheltered(table, piece):
            burnt = _FLAME_KILLS * piece.count / 12 * piece.stats.cost + 0.15 * piece.cost
            choices.append((burnt if piece.is_unit else piece.cost / 3, Order(FLAME, piece.id)))
        if distance < WINGS - 3 and not is_sheltered(table, piece) and (piece.character or piece.kind == ENT):
            prey = piece.attached.cost if piece.attached else piece.cost
            choices.append(
                (prey * 2 / 3, Order(SWOOP, character_of(piece.id) if piece.attached else piece.id))
            )
    return max(choices, key=lambda choice: choice[0])[1]


def _fireball(table: Skirmish, wizard: Piece) -> Order | None:
    def worth(target: Piece) -> float:
        if target.is_unit:
            return (
                _FIREBALL_KILLS * target.count / 12 * target.stats.cost
                + (target.cost - target.count * target.stats.cost) / 12
            )
        return 0 if is_sheltered(table, target) else target.cost / 9

    targets = [
        e for e in _enemies(table, wizard) if math.dist(wizard.at, e.at) <= RANGE and not contacts(table, e)
    ]
    return Order(FIREBALL, max(targets, key=worth).id) if targets else None


def _shot(table: Skirmish, archers: Piece) -> Order | None:
    def worth(target: Piece) -> float:
        needed = dice_tables.shot_needed(target.stats, in_entwood=is_in_entwood(table, target)) or 13
        hits = archers.count * dice_tables.ways_to_reach(needed) / 36
        return min(hits / 6 if target.kind == HERO else hits, target.count) * target.stats.cost

    targets = [
        e
        for e in _enemies(table, archers)
        if gap(archers, e) <= RANGE and not contacts(table, e) and worth(e)
    ]
    return Order(SHOOT, max(targets, key=worth).id) if targets else None


def power(piece: Piece, *, charging: bool) -> float:
    return _power(piece.figure, piece.count, piece.attached and piece.attached.figure, charging)


@cache
def _power(figure: str, count: int, leader: str | None, charging: bool) -> float:
    fighters = [(FIGURES[figure], count, charging), *([(FIGURES[leader], 1, charging)] if leader else [])]
    return sum(dice_tables.kill_points(fighters, die) for die in (2, 5)) / 2


def _harm(table: Skirmish, piece: Piece, points: float) -> float:
    """How much of the piece's cost these kill points may be expected to destroy."""
    if piece.is_unit:
        return min(points / piece.stats.melee, piece.count) * piece.stats.cost
    chance = min(max(points / piece.stats.melee - 0.6, 0), 1)
    return 0 if is_sheltered(table, piece) else chance * piece.cost


def _is_haunted(table: Skirmish, piece: Piece, spot: Spot) -> bool:
    sources = [*table.of_kind(ENT), *controlled_trees(table)]
    fears = piece.is_unit and any(ent.side != piece.side for ent in table.of_kind(ENT))
    return fears and any(math.dist(spot, source.at) < TERROR_REACH + 3 for source in sources)


def _exchange(table: Skirmish, piece: Piece, enemy: Piece) -> float:
    """What a charge is reckoned to gain, counting on such friends as can also get there."""
    friends = [
        friend
        for friend in table.force(piece.side)
        if friend is not piece
        and not friend.routed
        and not friend.stats.shoots
        and friend.is_unit
        and (
            enemy in contacts(table, friend)
            or (not contacts(table, friend) and gap(friend, enemy) <= friend.stats.charge)
        )
    ]
    own = power(piece, charging=True)
    ours = own + _ALLY_WEIGHT * sum(power(friend, charging=False) for friend in friends)
    theirs = power(enemy, charging=False)
    gain = _harm(table, enemy, own) - _harm(table, piece, theirs * own / (ours or 1))
    at_risk = enemy if ours > theirs else piece
    swing = (ours - theirs) / (ours + theirs or 1) * _ROUT_WORTH * at_risk.cost * (at_risk.is_unit)
    return gain + swing - piece.cost / 2 * _is_haunted(table, piece, enemy.at)


def _fight(table: Skirmish, piece: Piece) -> Order | None:
    targets = [enemy for enemy in _enemies(table, piece) if not enemy.routed]
    near = [enemy for enemy in targets if gap(piece, enemy) <= piece.stats.charge]
    best = max(near, key=lambda enemy: _exchange(table, piece, enemy) - gap(piece, enemy) / 4, default=None)
    is_behind = loss(table, piece.side) > loss(table, ENEMY[piece.side]) + _BEHIND
    if best and _exchange(table, piece, best) > _BOLDNESS[is_behind]:
        return Order(CHARGE, best.id)
    archers = [enemy for enemy in targets if enemy.stats.shoots and not _is_haunted(table, piece, enemy.at)]
    if is_behind and archers and not piece.stats.shoots:
        return Order(ADVANCE, min(archers, key=lambda enemy: gap(piece, enemy)).id)
    return None


def march(table: Skirmish, piece: Piece) -> Order:
    """An order to head for the centre, clear of other tribes and Ents. Archers stop once in range."""
    middle = centre(table)
    rivals = [p for p in table.force(piece.side) if piece.tribe and p.tribe not in ("", piece.tribe)]
    if piece.stats.shoots and (enemies := _enemies(table, piece)):
        middle = toward(min(enemies, key=lambda enemy: gap(piece, enemy)).at, piece.at, RANGE + 1)

    def cost(point: str) -> float:
        spot = points(table.size)[point]
        reached = toward(piece.at, spot, piece.stats.move)
        quarrels = sum(math.dist(reached, rival.at) < QUARREL_REACH + 2 * piece.radius for rival in rivals)
        danger = _is_haunted(table, piece, reached) + _is_haunted(table, piece, spot)
        return (
            math.dist(spot, middle)
            + math.dist(spot, piece.at) / 5
            + _QUARREL_COST * quarrels
            + _DANGER_COST * danger
        )

    near = [point for point, spot in points(table.size).items() if math.dist(spot, middle) < 14]
    best = min(near, key=cost)
    return Order() if points(table.size)[best] == piece.at else Order(MOVE, best)


def _character(table: Skirmish, piece: Piece) -> Order:
    """A lone character joins a unit if he can, since he is safest and most useful in one."""
    units = [p for p in table.force(piece.side) if p.is_unit and not p.character and not p.routed]
    fit = [unit for unit in units if not unit.stats.shoots and 2 * unit.count > unit.started] or units
    if fit:
        return Order(JOIN, min(fit, key=lambda unit: gap(piece, unit) - unit.count).id)
    return _fight(table, piece) or (Order() if piece.kind == WIZARD else march(table, piece))
