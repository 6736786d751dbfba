"""Action dice and Elven Rings (section 4, RING-1 to RING-4, HUNT-1)."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from rules.kernel import Because, Menu, Option, Seat
from rules.kernel.words import counted
from rules.wotr.components.forces import without
from rules.wotr.components.pieces import (
    CHARACTERS,
    DIE_FACES,
    EYE,
    FACE_NAME,
    FREE,
    MOUTH,
    SHADOW,
    STARTING_DICE,
    WILL,
    Side,
)
from rules.wotr.position import where
from rules.wotr.questions import Ask, Question
from rules.wotr.state import ACTION_PHASE, HUNT_PHASE, Do, State, Steps
from rules.wotr.teams import acting_player, leading_player, why_not_own
from rules.wotr.words import does

_ORDER = list(FACE_NAME)


def in_order(faces: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(faces, key=_ORDER.index))


def faces_of(side: Side) -> tuple[str, ...]:
    """The faces that an unused die can show."""
    return in_order(set(DIE_FACES[side]) - {EYE})


def describe(faces: Iterable[str]) -> str:
    return ", ".join(FACE_NAME[face] for face in faces) or "none"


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
        if state.turn == 1:
            state.milestones = replace(state.milestones, first_hunt=self.count)


class RollActionDice(Do):
    """Both sides roll the dice that are not in the Hunt Box, and Shadow's Eyes go into it (TURN-4)."""

    def run(self, state: State) -> None:
        state.phase, state.cause = ACTION_PHASE, "Action roll"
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


def turn_die(state: State, side: Side, old: str, new: str) -> None:
    player = state.teams[side]
    rest, text = without(player.dice, [old]), f"One {FACE_NAME[old]} die"
    if player.rerollable.count(old) > rest.count(old):
        # Of two dice that look alike, the one that a Dwarven Ring has re-rolled is turned first (DWARF-7).
        player.rerollable = in_order((*without(player.rerollable, [old]), new))
    if new == EYE:
        text += " becomes an Eye, and goes into the Hunt Box."
        change(state, side, "die-turned", text, dice=rest, hunting=player.hunting + 1)
    else:
        change(state, side, "die-turned", f"{text} becomes {FACE_NAME[new]}.", dice=in_order((*rest, new)))


class TurnDie(Do):
    side: Side
    old: str
    new: str

    def run(self, state: State) -> None:
        turn_die(state, self.side, self.old, self.new)


def why_no_ring(state: State, side: Side) -> str | None:
    player = state.teams[side]
    if not player.rings:
        return "You hold no Elven Ring (RING-1)."
    if player.ring_used:
        return "You have already used an Elven Ring this turn (RING-3)."
    return None if player.dice else "You have no unused die to change (RING-1)."


class ChooseRingChange(Ask):
    side: Side

    def question(self, state: State) -> Question:
        options = [
            Option(
                f"{old}:{new}",
                f"{FACE_NAME[old]} to {FACE_NAME[new]}",
                [SpendRing(self.side), TurnDie(self.side, old, new)],
            )
            for old in dict.fromkeys(state.teams[self.side].dice)
            for new in dict.fromkeys(DIE_FACES[self.side])
            if new not in (old, WILL)
        ]
        fate = "passes to Shadow" if self.side == FREE else "leaves the game"
        return self.side, Menu(
            "ring",
            f"Change which die? The Ring then {fate}.",
            options,
            lambda _: (
                "A Ring turns an unused die to another face, but never to Will of the West (RING-1, RING-4)."
            ),
            always_ask=True,
        )


class SpendRing(Do):
    """A Ring used by the Free Peoples passes to Shadow, and one used by Shadow is gone (RING-2).

    It also counts as the side's one Ring for the turn (RING-3).
    """

    side: Side

    def run(self, state: State) -> None:
        rings, seat = state.teams[self.side].rings - 1, acting_player(state, self.side)
        text = f"{does(seat, 'use')} an Elven Ring."
        change(state, self.side, "ring", text, seat, rings=rings, ring_used=True)
        if self.side == FREE:
            change(state, SHADOW, "ring", "The Ring passes to Shadow.", rings=state.teams[SHADOW].rings + 1)


def why_no_messenger(state: State) -> str | None:
    if state.messenger_used or not where(state, MOUTH):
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
