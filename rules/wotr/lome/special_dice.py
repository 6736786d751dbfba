"""The Keeper dice and the Lesser Minion dice (SDIE-1 to SDIE-10, KEEP-7)."""

from msgspec.structs import replace

from rules.kernel import Menu, Option
from rules.kernel.words import listed
from rules.wotr.characters import versions
from rules.wotr.components import rulesets
from rules.wotr.components.pieces import (
    DIE_KINDS,
    EYE,
    FACE_NAME,
    FREE,
    GANDALF_WHITE,
    SHADOW,
    SIDES,
    WITCH_KING,
    Side,
)
from rules.wotr.lome.names import BALROG, ELROND, GALADRIEL, GOTHMOG, KEEPER, NARYA, NENYA, VILYA
from rules.wotr.position import where
from rules.wotr.questions import FOR_THE_LEADER, Ask, MatterToDecide, Question
from rules.wotr.state import DieStatus, Do, SpecialDie, State, Steps
from rules.wotr.turn import dice
from rules.wotr.turn.action import Payment
from rules.wotr.words import citing, does

OWNERS = {VILYA: ELROND, NENYA: GALADRIEL, BALROG: BALROG, GOTHMOG: GOTHMOG}
"""Whose each die is. The Narya die is earned afresh each turn instead."""
_OUTRANKED_BY = {FREE: GANDALF_WHITE, SHADOW: WITCH_KING}


def is_black_captain_in_play(state: State) -> bool:
    return where(state, WITCH_KING) is not None and versions.of(state, WITCH_KING) == WITCH_KING


def _why_lost(state: State, kind: str, last_turn: SpecialDie | None) -> str | None:
    if OWNERS[kind] in state.eliminated:
        return "its owner has been eliminated"
    if kind == GOTHMOG and where(state, GOTHMOG) and is_black_captain_in_play(state):
        return "the Black Captain is in play"
    if last_turn and last_turn.starred and where(state, _OUTRANKED_BY[DIE_KINDS[kind].side]):
        return "it was kept with a star"
    return None


def _earns_narya(state: State) -> bool:
    is_keeper_guide = versions.of(state, state.fellowship.guide) == KEEPER
    return is_keeper_guide and (state.turn == 1 or state.hunt.must_hunt)


class RecoverSpecialDice(Do):
    """In phase 1 a die joins the pool if its owner is in play (SDIE-1), or is lost for good (SDIE-9)."""

    def run(self, state: State) -> None:
        before = {die.kind: die for die in state.special_dice}
        after = []
        for kind in rulesets.dice(state.ruleset):
            last_turn, name = before.get(kind), DIE_KINDS[kind].name
            if last_turn and last_turn.status == DieStatus.REMOVED:
                after.append(last_turn)
            elif kind != NARYA and (why := _why_lost(state, kind, last_turn)):
                after.append(SpecialDie(kind, DieStatus.REMOVED))
                state.tell("special-die", f"The {name} die is removed for good: {why} (SDIE-9).", die=kind)
            elif _earns_narya(state) if kind == NARYA else where(state, OWNERS[kind]):
                after.append(SpecialDie(kind))
        state.special_dice = tuple(after)
        for side in SIDES:
            if names := [DIE_KINDS[die.kind].name for die in _with(state, side, DieStatus.UNROLLED)]:
                what = f"the {listed(names)} {'die' if len(names) == 1 else 'dice'}"
                state.tell("recover", f"{does(side, 'take')} {what} too.")


def _with(state: State, side: Side, status: DieStatus) -> list[SpecialDie]:
    return [die for die in state.special_dice if die.status == status and DIE_KINDS[die.kind].side == side]


class RollSpecialDice(Do):
    """Both sides roll, and the one that rolled more dice in all is the first to keep one (SDIE-2, SDIE-4)."""

    def run(self, state: State) -> Steps:
        thrown = {}
        for side in SIDES:
            rolled = []
            for die in _with(state, side, DieStatus.UNROLLED):
                face = state.pick(DIE_KINDS[die.kind].faces)
                rolled.append(SpecialDie(die.kind, DieStatus.ROLLED, face.rstrip("*"), face.endswith("*")))
                dice.set_special(state, rolled[-1])
            if rolled:
                text = f"{does(side, 'roll')} {listed([dice.describe_special(die) for die in rolled])}."
                state.tell("special-roll", text, side=side, dice={die.kind: die.face for die in rolled})
            thrown[side] = len(rolled) + state.teams[side].pool - state.teams[side].allocated
        return [KeepSpecialDie(side) for side in sorted(SIDES, key=lambda side: -thrown[side])]


class KeepSpecialDie(Ask):
    """A side keeps one of its special dice, which must be an Eye if it has rolled any (SDIE-3)."""

    side: Side

    def matter(self, state: State) -> MatterToDecide:
        return FOR_THE_LEADER

    def question(self, state: State) -> Question:
        if not (rolled := _with(state, self.side, DieStatus.ROLLED)):
            return None
        is_outranked = where(state, _OUTRANKED_BY[self.side]) is not None
        risk = "The star will cost you the die" if is_outranked else "The star can cost you the die"
        options = [
            Option(die.kind, dice.describe_special(die), [PlaceKeptDie(die.kind)], risk * die.starred)
            for die in [die for die in rolled if die.face == EYE] or rolled
        ]
        return self.side, Menu(
            "special-die",
            "Keep which special die? The rest are set aside for this turn. "
            f"Your other dice: {dice.describe(state.teams[self.side].dice)}.",
            options,
            citing("You keep one special die that you rolled, and it must be an Eye if any is (SDIE-3)."),
            opens_move=True,
            waiting_for="keep a special die",
        )


class PlaceKeptDie(Do, tag="Keep"):
    """A kept Eye of either side is a Shadow die in the Hunt Box. Any other face is an unused die (SDIE-5)."""

    kind: str

    def run(self, state: State) -> None:
        side, kept = DIE_KINDS[self.kind].side, dice.special(state, self.kind)
        for die in _with(state, side, DieStatus.ROLLED):
            dice.set_special(state, SpecialDie(die.kind, DieStatus.ASIDE))
        text = f"{does(side, 'keep')} the {DIE_KINDS[self.kind].name} die's {FACE_NAME[kept.face]}"
        if kept.face == EYE:
            dice.set_special(state, replace(kept, status=DieStatus.HUNTING))
            hunting = state.teams[SHADOW].hunting + 1
            dice.change(
                state, SHADOW, "special-die", f"{text}: the Hunt Box holds {hunting}.", hunting=hunting
            )
        else:
            dice.set_special(state, replace(kept, status=DieStatus.UNUSED))
            faces = dice.in_order((*state.teams[side].dice, kept.face))
            dice.change(state, side, "special-die", f"{text}.", dice=faces)


def follow_into_the_box(state: State, paid: Payment, steps: Steps) -> Steps:
    if not (paid.special and paid.action.id == "fellowship"):
        return steps
    return [*steps, NoteDieInBox(paid.special, state.teams[FREE].hunting)]


class NoteDieInBox(Do):
    """A Keeper die that moved the Fellowship is a Free Peoples die in the Hunt Box (SDIE-6)."""

    kind: str
    hunting_before: int

    tidies = True

    def run(self, state: State) -> None:
        if state.teams[FREE].hunting > self.hunting_before:
            dice.set_special(state, replace(dice.special(state, self.kind), status=DieStatus.HUNTING))
