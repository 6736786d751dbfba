"""Which Action dice a picture shows. A view counts a kept special die among the standard ones."""

from typing import NamedTuple

from bot.render.pen import Sprite
from bot.render.wotr import markers
from rules.wotr.components.pieces import CHARACTER, DIE_KINDS, EYE, FREE, SHADOW, Side
from rules.wotr.state import DieStatus, SpecialDie
from rules.wotr.view import View


class ShownDie(NamedTuple):
    face: str | None
    """None before it is rolled."""
    side: Side
    kind: str = ""
    """Empty for a standard die."""
    starred: bool = False

    @classmethod
    def of(cls, die: SpecialDie) -> "ShownDie":
        return cls(die.face or None, DIE_KINDS[die.kind].side, die.kind, die.starred)

    def sprite(self, size: int) -> Sprite:
        return markers.die(self.face, self.side, size, self.kind, self.starred)


def _special(view: View, *statuses: DieStatus) -> list[ShownDie]:
    return [ShownDie.of(die) for die in view.special_dice if die.status in statuses]


def unused(view: View, side: Side) -> list[ShownDie]:
    """The standard dice, and then the special die that was kept, or those still to be chosen from."""
    kept = [die for die in _special(view, DieStatus.UNUSED) if die.side == side]
    rolled = [die for die in _special(view, DieStatus.ROLLED) if die.side == side]
    faces = list(view.players[side].dice)
    for die in kept:
        faces.remove(die.face or "")
    return [*(ShownDie(face, side) for face in faces), *kept, *rolled]


def unrolled(view: View, side: Side) -> list[ShownDie]:
    player = view.players[side]
    special = [die for die in _special(view, DieStatus.UNROLLED) if die.side == side]
    return [ShownDie(None, side)] * (player.pool - player.hunting) + special


def in_hunt_box(view: View, side: Side) -> list[ShownDie]:
    """An Eye of either side hunts for Shadow (SDIE-5)."""
    special = [die for die in _special(view, DieStatus.HUNTING) if (die.face == EYE) == (side == SHADOW)]
    standard = ShownDie(CHARACTER if side == FREE else EYE, side)
    return [standard] * (view.players[side].hunting - len(special)) + special
