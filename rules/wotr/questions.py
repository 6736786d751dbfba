"""Who decides. A rule puts its question to a side, and `decider` finds the player (TEAM-21 to TEAM-23)."""

from typing import NamedTuple

from rules import kernel
from rules.kernel import Prompt, Seat
from rules.wotr.components.forces import Force
from rules.wotr.components.pieces import Side
from rules.wotr.components.seats import SIDE_OF
from rules.wotr.position import in_battle
from rules.wotr.state import ACTION_PHASE, State
from rules.wotr.teams import acting_player, army_controller, is_shared, leading_player

Question = tuple[Side, Prompt] | None


class MatterToDecide(NamedTuple):
    """What a choice is about, if that bears on which teammate makes it."""

    owner: Seat | None = None
    """The seat whose own Nation or card it concerns."""
    army: Force = ()
    for_the_leader: bool = False


ORDINARY = MatterToDecide()
FOR_THE_LEADER = MatterToDecide(for_the_leader=True)
"""The Leading Player chooses, even in his teammate's action, as the Free Peoples do in a Hunt (TEAM-22)."""


def decider(state: State, side: Side, matter: MatterToDecide = ORDINARY) -> Seat:
    """The player who makes one of the side's choices.

    In a battle it is the controller of the Army that fights. Otherwise it is whoever the matter belongs to,
    then the acting player in his own action, and last the Leading Player.
    """
    if not is_shared(state, side):
        return side
    if matter.owner:
        return matter.owner
    if state.battle:
        for seat in state.battle.last_controllers:
            if SIDE_OF[seat] == side:
                return seat
        return army_controller(state, side, in_battle(state, state.battle, side))
    if matter.army:
        return army_controller(state, side, matter.army)
    if state.phase == ACTION_PHASE and state.go == side and not matter.for_the_leader:
        return acting_player(state, side)
    return leading_player(state, side)


def hand_in_use(state: State, side: Side) -> tuple[str, ...]:
    """The hand of the player who makes the side's ordinary choices now. No other can be played from."""
    return state.hands[decider(state, side)].cards


class Ask(kernel.AskOne[State]):
    """A step of this game that asks one side, or nobody."""

    def matter(self, state: State) -> MatterToDecide:
        return ORDINARY

    def prompts(self, state: State) -> dict[Seat, Prompt]:
        asked = self.question(state)
        return {decider(state, asked[0], self.matter(state)): asked[1]} if asked else {}
