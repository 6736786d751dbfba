"""Arrows, fireballs and torches: all thrown first, and all taking effect together (SK-5.2)."""

import math
from functools import partial

from msgspec.structs import replace

from rules.kernel.words import counted
from rules.skirmish import dice_tables
from rules.skirmish.combat.dragon import WINGS, flame
from rules.skirmish.combat.fire import Harms, PendingLosses, fell_trees, remove_dead, scorch, set_alight
from rules.skirmish.dice_tables import ENRAGED, KILLED, TURNED
from rules.skirmish.distances import BURST_RADIUS, Spot, away, is_under_burst, is_within
from rules.skirmish.figures import DRAGON, HERO, WIZARD, Side
from rules.skirmish.position import character_of, contacts, gap, is_in_entwood, spot_of, standing
from rules.skirmish.state import BURN, FIREBALL, FLY, SHOOT, Piece
from rules.skirmish.turn_changes import TurnChanges, the_dead
from rules.skirmish.words import added, called, name, short, signed, verb

RANGE = 24


class _Volley:
    def __init__(self, turn: TurnChanges) -> None:
        self.turn, self.table = turn, turn.table
        self.harms: Harms = {}
        self.stings: list[tuple[str, Piece]] = []
        """What each arrow that hit the dragon did to it, and the archers who shot it."""
        self.fireballs: list[tuple[Side, Spot]] = []
        """The side and the starting point of each fireball that hit the dragon."""

    def shoot(self, archers: Piece, target: Piece) -> None:
        """Each archer in range throws two dice, and each hit on a unit kills one figure (SK-5.1)."""
        turn, opening = self.turn, f"{name(archers)} shoot at {short(self.table, target.id)}"
        needed = dice_tables.shot_needed(target.stats, in_entwood=is_in_entwood(self.table, target))
        if not is_within(gap(archers, target), RANGE):
            turn.say("shot", f"{name(archers)} cannot reach {short(self.table, target.id)}.")
            return
        turn.mark(SHOOT, archers, archers.at, target.at)
        if needed is None:
            turn.say("shot", f"{opening}, whom no arrow can kill.")
            return
        throws = dice_tables.pairs(turn.roll(2 * archers.count))
        hits = sum(sum(dice) >= needed for dice in throws)
        turn.note(
            "SK-5.1", f"{opening}, {needed} needed: {', '.join(map(added, throws))}. {counted(hits, 'hit')}."
        )
        turn.say("shot", f"{opening}: {counted(hits, 'hit')}.")
        harm = self.harms.setdefault(target.id, PendingLosses())
        if target.is_unit:
            harm.shot += hits
            return
        for dice in dice_tables.pairs(turn.roll(2 * hits)):
            if target.kind == HERO:
                harm.shot += dice_tables.kills_hero(dice)
                fate = "He dies" if dice_tables.kills_hero(dice) else "He lives"
                turn.note("SK-8.3", f"Hit on {name(target)}, doubles needed: {added(dice)}. {fate}.")
            else:
                self.stings.append((dice_tables.hit_on_dragon(dice), archers))
                turn.note("SK-9.7", f"Hit on the dragon: {added(dice)}. {self.stings[-1][0].capitalize()}.")

    def cast(self, piece: Piece, target: str) -> None:
        """A wizard casts a fireball at up to 24″, and two dice shift its burst off the target (SK-8.6)."""
        turn, table, aim = self.turn, self.table, spot_of(self.table, target)
        if aim is None or piece.character is None:
            return
        wizard = f"{piece.id}{'’s' * piece.is_unit} {called(piece.character)}"
        if not is_within(math.dist(piece.at, aim), RANGE):
            turn.say("fireball", f"{wizard} keeps his fireball: {short(table, target)} is out of range.")
            return
        piece.character = replace(piece.character, cast=table.turn)
        dice = turn.roll(2)
        east, north = dice_tables.scatter(dice)
        burst = (aim[0] + east, aim[1] + north)
        opening = f"{wizard} casts a fireball at {short(table, target)}"
        turn.note(
            "SK-8.6",
            f"{opening}: {dice[0]}, {dice[1]}. It bursts {signed(east)}″ east, {signed(north)}″ north.",
        )
        turn.say("fireball", f"{opening}.")
        turn.mark(FIREBALL, piece, piece.at, burst)
        scorch(turn, self.harms, partial(is_under_burst, burst=burst), WIZARD)
        dragon = table.piece(DRAGON)
        if dragon and is_within(math.dist(dragon.at, burst), BURST_RADIUS + dragon.radius):
            self.fireballs.append((piece.side, piece.at))

    def burn(self, piece: Piece, tree: Piece) -> None:
        """An unengaged piece that touches a tree tries to burn it, on its best number (SK-10.5)."""
        if is_within(gap(piece, tree), 0) and not contacts(self.table, piece):
            kinds = [piece.kind, *([piece.character.stats.kind] if piece.character else [])]
            self.turn.say("torch", f"{verb(piece, 'put')} a torch to {name(tree)}.")
            set_alight(self.turn, tree, min(kinds, key=dice_tables.FIRE_NEEDED.__getitem__))

    def rouse(self, dragon: Piece) -> None:
        """Arrows that hit the dragon may kill, turn or enrage it (SK-9.7).

        A fireball drives it away, and then it does not rage (SK-9.8).
        """
        turn, table = self.turn, self.table
        if any(effect == KILLED for effect, _ in self.stings):
            turn.remove(dragon)
            turn.say("dragon", "An arrow finds its mark: the dragon is dead.")
            return
        table.turned_by = tuple(sorted({archers.side for effect, archers in self.stings if effect == TURNED}))
        if table.turned_by:
            turn.say("dragon", f"Arrows turn the dragon{' both ways' * (len(table.turned_by) > 1)}.")
        enraging = [archers for effect, archers in self.stings if effect == ENRAGED]
        if self.fireballs:
            table.driven_by = tuple(sorted({side for side, _ in self.fireballs}))
            turn.shift(dragon, away(dragon.at, self.fireballs[0][1], WINGS, table.size), FLY)
            turn.say("dragon", "The fireball drives the dragon away.")
        elif enraging and turn.is_here(enraging[0]):
            turn.say("dragon", f"{name(enraging[0])} have enraged the dragon.")
            flame(turn, dragon, enraging[0], WINGS, breaths=2)


def shoot(turn: TurnChanges) -> None:
    table, volley = turn.table, _Volley(turn)
    for piece in standing(table):
        for order in (turn.order(piece.id), turn.order(character_of(piece.id))):
            target = table.piece(order.target)
            if order.verb == FIREBALL:
                volley.cast(piece, order.target)
            elif order.verb == SHOOT and target:
                volley.shoot(piece, target)
            elif order.verb == BURN and target:
                volley.burn(piece, target)
    if dead := remove_dead(turn, volley.harms):
        turn.say("dead", the_dead(dead))
    if dragon := table.piece(DRAGON):
        volley.rouse(dragon)
    fell_trees(turn)
