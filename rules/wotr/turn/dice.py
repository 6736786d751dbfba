"""Action dice (section 4, HUNT-1)."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from rules.kernel import Because, Menu, Option, Seat
from rules.kernel.words import counted
from rules.wotr import hooks
from rules.wotr.characters import abilities
from rules.wotr.components.forces import without
from rules.wotr.components.pieces import (
    CHARACTERS,
    DIE_FACES,
    DIE_KINDS,
    EYE,
    FACE_NAME,
    FREE,
    MOUTH,
    SHADOW,
    STARTING_DICE,
    Side,
)
from rules.wotr.position import where
from rules.wotr.questions import Ask, Question
from rules.wotr.state import ACTION_PHASE, HUNT_PHASE, DieStatus, Do, SpecialDie, State, Steps
from rules.wotr.teams import leading_player, why_not_own
from rules.wotr.words import does

_ORDER = list(FACE_NAME)


def in_order(faces: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(faces, key=_ORDER.index))


def faces_of(side: Side) -> tuple[str, ...]:
    """The faces that an unused die can show."""
    return in_order(set(DIE_FACES[side]) - {EYE})


def describe(faces: Iterable[str]) -> str:
    return ", ".join(FACE_NAME[face] for face in faces) or "none"


def describe_face(face: str) -> str:
    return FACE_NAME[face.rstrip("*")] + "★" * face.endswith("*")


def describe_special(die: SpecialDie) -> str:
    return f"{DIE_KINDS[die.kind].name}: {describe_face(die.face + '*' * die.starred)}"


def special(state: State, kind: str) -> SpecialDie:
    return next(die for die in state.special_dice if die.kind == kind)


def set_special(state: State, die: SpecialDie) -> None:
    state.special_dice = tuple(die if other.kind == die.kind else other for other in state.special_dice)


def unused_special(state: State, side: Side) -> SpecialDie | None:
    for die in state.special_dice:
        if die.status == DieStatus.UNUSED and DIE_KINDS[die.kind].side == side:
            return die
    return None


def paying_kind(state: State, side: Side, face: str) -> str | None:
    """The special die that pays with this face, if any. It goes first, as a standard die can do more."""
    die = unused_special(state, side)
    return die.kind if die and die.face == face else None


def standard(state: State, side: Side) -> tuple[str, ...]:
    """The faces of the side's unused standard dice."""
    die = unused_special(state, side)
    return without(state.teams[side].dice, [die.face] if die else [])


def special_in_box(state: State, side: Side) -> int:
    """How many of the side's dice in the Hunt Box are special. Any Eye there is Shadow's (SDIE-5)."""
    hunting = [die for die in state.special_dice if die.status == DieStatus.HUNTING]
    return sum((die.face == EYE) == (side == SHADOW) for die in hunting)


def change(state: State, side: Side, kind: str, text: str, by: Seat | None = None, **changes: Any) -> None:
    """The one way that a side's dice, Rings and tokens change, so that every change is reported."""
    for field, value in changes.items():
        setattr(state.teams[side], field, value)
    plain = {field: list(value) if isinstance(value, tuple) else value for field, value in changes.items()}
    state.tell(kind, text, side=side, seat=by, player=plain)


def pool(state: State, side: Side) -> int:
    """A side has its starting dice, plus one for each Character in play who brings a die (DICE-2)."""
    extra = [id for id, character in CHARACTERS.items() if character.extra_die and character.side == side]
    return STARTING_DICE[side] + sum(where(state, id) is not None for id in extra)


def hunt_limits(state: State) -> range:
    """How many dice Shadow may allocate to the Hunt (HUNT-1).

    The most is one for each Companion, or 1 if there are none. The least is 1 if last turn ended with a Free
    Peoples die in the Hunt Box, and otherwise 0.
    """
    most = min(state.teams[SHADOW].pool, max(1, len(state.fellowship.companions)))
    return range(min(most, state.hunt.must_hunt), most + 1)


class BeginHuntPhase(Do):
    def run(self, state: State) -> Steps:
        state.phase = HUNT_PHASE
        return [AllocateHunt()]


class AllocateHunt(Ask):
    """Shadow puts dice in the Hunt Box before either side rolls (TURN-3)."""

    def question(self, state: State) -> Question:
        limits = hunt_limits(state)
        options = [
            Option(str(n), counted(n, "die", "dice"), [Because("Hunt allocation"), Allocate(n)])
            for n in limits
        ]
        return SHADOW, Menu(
            "hunt-allocation",
            f"How many of your {state.teams[SHADOW].pool} dice go into the Hunt Box? "
            "Eyes that you roll join them.",
            options,
            lambda _: f"You must allocate from {limits[0]} to {limits[-1]} (HUNT-1).",
            always_ask=True,
            opens_move=True,
            waiting_for="allocate Hunt dice",
        )


class Allocate(Do):
    count: int

    def run(self, state: State) -> None:
        seat = leading_player(state, SHADOW)
        text = f"{does(seat, 'put')} {counted(self.count, 'die', 'dice')} into the Hunt Box."
        change(state, SHADOW, "allocation", text, seat, hunting=self.count)
        state.teams[SHADOW].allocated = self.count
        if state.turn == 1:
            state.milestones = replace(state.milestones, first_hunt=self.count)


class RollActionDice(Do):
    """Both sides roll the dice that are not in the Hunt Box, and Shadow's Eyes go into it (TURN-4)."""

    def run(self, state: State) -> Steps:
        state.phase, state.go, state.cause = ACTION_PHASE, FREE, "Action roll"
        for side in (FREE, SHADOW):
            player = state.teams[side]
            faces = in_order([state.pick(DIE_FACES[side]) for _ in range(player.pool - player.hunting)])
            hunting = player.hunting + faces.count(EYE)
            player.rerollable = faces if player.dwarven_rings else ()
            text = f"{does(side, 'roll')}: {describe(faces)}."
            if side == SHADOW:
                text += f" The Hunt Box holds {hunting}."
            change(
                state, side, "action-roll", text, dice=tuple(f for f in faces if f != EYE), hunting=hunting
            )
        return hooks.steps(state, lambda expansion: expansion.after_roll)


def _swap_face(state: State, side: Side, old: str, new: str, text: str) -> None:
    """A die that shows an Eye is in the Hunt Box, and any other is unused."""
    team = state.teams[side]
    changes: dict[str, Any] = {
        "dice": in_order(face for face in without((*team.dice, EYE, new), [old]) if face != EYE)
    }
    if EYE in (old, new):
        changes["hunting"] = team.hunting + (new == EYE) - (old == EYE)
    change(state, side, "die-turned", text, **changes)


def turn_die(state: State, side: Side, old: str, new: str) -> None:
    """Turn a standard die."""
    team = state.teams[side]
    if team.rerollable.count(old) >= max(1, standard(state, side).count(old)):
        # Of two dice that look alike, the one that a Dwarven Ring has re-rolled is turned first (DWARF-7).
        team.rerollable = in_order((*without(team.rerollable, [old]), new))
    result = "an Eye, and goes into the Hunt Box" if new == EYE else FACE_NAME[new]
    _swap_face(state, side, old, new, f"One {FACE_NAME[old]} die becomes {result}.")


class TurnDie(Do):
    side: Side
    old: str
    new: str

    def run(self, state: State) -> None:
        turn_die(state, self.side, self.old, self.new)


class TurnSpecialDie(Do):
    kind: str
    face: str
    """As DIE_KINDS has it, with any star."""

    def run(self, state: State) -> None:
        old, side, face = special(state, self.kind), DIE_KINDS[self.kind].side, self.face.rstrip("*")
        status = DieStatus.HUNTING if face == EYE else DieStatus.UNUSED
        set_special(state, SpecialDie(self.kind, status, face, face != self.face))
        text = f"The {DIE_KINDS[self.kind].name} die becomes {describe_face(self.face)}."
        _swap_face(state, side, old.face, face, text)


def why_no_messenger(state: State) -> str | None:
    if state.messenger_used or not abilities.on_the_map(state, "messenger"):
        return (
            "A Muster result serves as an Army result once a turn, "
            "with the Mouth of Sauron in play (CHAR-19)."
        )
    return why_not_own(state, SHADOW, MOUTH)


def use_messenger(state: State) -> None:
    state.messenger_used = True
    state.tell("messenger", "The Messenger of the Dark Tower makes it an Army result (CHAR-19).")


class UseMessenger(Do):
    def run(self, state: State) -> None:
        use_messenger(state)
