"""Quarrels and melees (SK-5.3, SK-5.4, SK-7.2)."""

from collections import Counter
from collections.abc import Sequence

from rules.kernel.words import counted, listed
from rules.skirmish import dice_tables
from rules.skirmish.combat.morale import put_to_test
from rules.skirmish.dice_tables import POST_MELEE
from rules.skirmish.distances import is_within
from rules.skirmish.figures import ENT, HERO, SIDES, WIZARD, Figure
from rules.skirmish.movement import QUARREL_REACH
from rules.skirmish.position import character_of, contacts, gap, is_sheltered, standing, stats_of
from rules.skirmish.state import Piece, Skirmish
from rules.skirmish.turn_changes import TurnChanges, place_in_line, the_dead

MELEE, QUARREL = "melee", "quarrel"


def fight(turn: TurnChanges) -> None:
    """Orcs fight out their quarrels, and then each melee is fought (phase 8 of SK-3.1)."""
    for one, other in sorted(turn.quarrels, key=lambda pair: [place_in_line(unit) for unit in pair]):
        # One of them may have run from a swoop since they stopped.
        is_close = is_within(gap(one, other), QUARREL_REACH)
        if is_close and all(turn.is_here(unit) and not unit.routed for unit in (one, other)):
            _round(turn, QUARREL, [[one], [other]], charged=set())
    for group in melees(turn.table):
        _round(
            turn, MELEE, [[piece for piece in group if piece.side == side] for side in SIDES], turn.charged
        )


def melees(table: Skirmish) -> list[list[Piece]]:
    """The connected groups of pieces in contact."""
    groups: list[list[Piece]] = []
    for piece in standing(table):
        if contacts(table, piece) and not any(piece in group for group in groups):
            group = [piece]
            for member in group:
                group += [enemy for enemy in contacts(table, member) if enemy not in group]
            groups.append(sorted(group, key=place_in_line))
    return groups


def fighters(pieces: Sequence[Piece], charged: set[str]) -> list[tuple[Figure, int, bool]]:
    own = [(piece.stats, piece.count, piece.id in charged) for piece in pieces]
    return own + [(p.attached.stats, 1, character_of(p.id) in charged) for p in pieces if p.attached]


def _round(turn: TurnChanges, kind: str, sides: Sequence[Sequence[Piece]], charged: set[str]) -> None:
    names = [listed([piece.id for piece in side]) for side in sides]
    everyone = [piece for side in sides for piece in side]
    turn.mark(kind, everyone[0], *(piece.at for piece in everyone))
    points = []
    for side, name in zip(sides, names, strict=True):
        [die] = turn.roll(1)
        points.append(dice_tables.kill_points(fighters(side, charged), die))
        turn.note("SK-5.3", f"{kind}, {name}: {die}, for {counted(points[-1], 'kill point')}.")
    taken = [
        _casualties(turn.table, side, against) for side, against in zip(sides, points[::-1], strict=True)
    ]
    lost = [
        sum(_worth(side, id) * count for id, count in ids.items())
        for side, ids in zip(sides, taken, strict=True)
    ]
    fallen = taken[0] + taken[1]
    dead = [
        words
        for piece in everyone
        for words in turn.kill(piece, fallen[piece.id], character=character_of(piece.id) in fallen)
    ]
    turn.say(kind, f"{kind.capitalize()} of {names[0]} with {names[1]}. {the_dead(dead)}")
    if lost[0] != lost[1]:
        put_to_test(turn, sides[lost[1] > lost[0]], POST_MELEE)


def _worth(side: Sequence[Piece], id: str) -> int:
    piece = next(piece for piece in side if id in (piece.id, character_of(piece.id)))
    return stats_of(piece, id).melee


def _casualties(table: Skirmish, side: Sequence[Piece], points: int) -> Counter[str]:
    """How many figures these kill points take from each piece and attached character (SK-5.4).

    Each costs its melee points. Troops die first, from the fullest unit, then Ents, heroes and wizards.
    """
    taken: Counter[str] = Counter()
    while units := [piece for piece in side if piece.is_unit and taken[piece.id] < piece.count]:
        affordable = [unit for unit in units if unit.stats.melee <= points]
        if not affordable:
            return taken
        fullest = max(affordable, key=lambda unit: unit.count - taken[unit.id])
        taken[fullest.id] += 1
        points -= fullest.stats.melee
    great = [(p.stats, p.id) for p in side if p.kind == ENT and not is_sheltered(table, p)]
    great += [(p.character.stats, character_of(p.id) if p.is_unit else p.id) for p in side if p.character]
    for figure, id in sorted(great, key=lambda entry: (ENT, HERO, WIZARD).index(entry[0].kind)):
        if figure.melee > points:
            break
        taken[id] = 1
        points -= figure.melee
    return taken
