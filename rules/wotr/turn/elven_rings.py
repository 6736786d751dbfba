"""The Elven Rings (RING-1 to RING-4). Some rulesets give each a name (LOME-4)."""

from rules.kernel import Menu, Option
from rules.wotr.components.pieces import DIE_FACES, FACE_NAME, FREE, SHADOW, SIDES, WILL, Side
from rules.wotr.questions import Ask, Question
from rules.wotr.state import Do, State, Steps
from rules.wotr.teams import acting_player
from rules.wotr.turn import dice
from rules.wotr.words import citing, does


def holder(state: State, ring: str) -> Side | None:
    return dict(state.named_rings).get(ring)


def held_by(state: State, side: Side | None) -> list[str]:
    """The named Rings that a side holds, or with None those that are out of the game."""
    return [ring for ring, one in state.named_rings if one == side]


def hand_over(state: State, ring: str, to: Side | None, text: str) -> None:
    """Move a named Ring, and report each side's new number of Rings."""
    state.named_rings = tuple((id, to if id == ring else one) for id, one in state.named_rings)
    changed = [side for side in SIDES if state.teams[side].rings != len(held_by(state, side))]
    for side in changed:
        count = len(held_by(state, side))
        dice.change(state, side, "ring", f"{text} {does(side, 'hold')} {count}.".lstrip(), rings=count)
        text = ""


def why_no_ring(state: State, side: Side) -> str | None:
    team = state.teams[side]
    if not team.rings:
        return "You hold no Elven Ring (RING-1)."
    if team.ring_used:
        return "You have already used an Elven Ring this turn (RING-3)."
    return None if team.dice else "You have no unused die to change (RING-1)."


def why_no_change(state: State, side: Side) -> str | None:
    if reason := why_no_ring(state, side):
        return reason
    return None if dice.standard(state, side) else "An Elven Ring cannot change a special die (SDIE-8)."


class ChooseRingChange(Ask):
    side: Side

    def question(self, state: State) -> Question:
        options = [
            Option(
                f"{old}:{new}",
                f"{FACE_NAME[old]} to {FACE_NAME[new]}",
                [SpendRing(self.side), dice.TurnDie(self.side, old, new)],
            )
            for old in dict.fromkeys(dice.standard(state, self.side))
            for new in dict.fromkeys(DIE_FACES[self.side])
            if new not in (old, WILL)
        ]
        fate = "passes to Shadow" if self.side == FREE else "leaves the game"
        special = " It cannot change a special die (SDIE-8)." * bool(dice.unused_special(state, self.side))
        return self.side, Menu(
            "ring",
            f"Change which die? The Ring then {fate}.",
            options,
            citing(
                "A Ring turns an unused die to another face, but never to Will of the West (RING-1, RING-4)."
                + special
            ),
            always_ask=True,
        )


class SpendRing(Do):
    """A Ring used by the Free Peoples passes to Shadow, and one used by Shadow is gone (RING-2).

    It also counts as the side's one Ring for the turn (RING-3).
    """

    side: Side
    ring: str | None = None

    def run(self, state: State) -> Steps:
        side, seat = self.side, acting_player(state, self.side)
        if self.ring:
            dice.change(
                state, side, "ring", f"{does(seat, 'use')} {self.ring.title()}.", seat, ring_used=True
            )
            fate = "passes to Shadow" if side == FREE else "leaves the game"
            hand_over(state, self.ring, SHADOW if side == FREE else None, f"The Ring {fate}.")
        elif state.named_rings:
            return [ChooseRing(side)]
        else:
            text, rings = f"{does(seat, 'use')} an Elven Ring.", state.teams[side].rings - 1
            dice.change(state, side, "ring", text, seat, rings=rings, ring_used=True)
            if side == FREE:
                rings = state.teams[SHADOW].rings + 1
                dice.change(state, SHADOW, "ring", "The Ring passes to Shadow.", rings=rings)
        return []


class ChooseRing(Ask):
    side: Side

    def question(self, state: State) -> Question:
        options = [Option(id, id.title(), [SpendRing(self.side, id)]) for id in held_by(state, self.side)]
        excuse = citing("You give up a Ring that you hold (LOME-4).")
        return self.side, Menu("which-ring", "Which Elven Ring do you give up?", options, excuse)


class UseRingPower(Do):
    """A Keeper's power passes his Ring to Shadow, and is not the turn's one ordinary use (KEEP-8)."""

    ring: str

    def run(self, state: State) -> None:
        hand_over(
            state, self.ring, SHADOW, f"The power of {self.ring.title()} is used, and it passes to Shadow."
        )
