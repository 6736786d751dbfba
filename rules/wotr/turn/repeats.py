"""With three players, the Free Peoples cannot use a Nation twice in a row (MULTI-13, TEAM-27 to TEAM-29).

Each function does nothing in any other game, and nothing for Shadow.
"""

from msgspec.structs import replace

from rules.wotr.components.board import NAME
from rules.wotr.components.forces import Force, nations
from rules.wotr.components.pieces import FREE, NATIONS, Side
from rules.wotr.state import ActionUsage, Do, State


def _is_noted(state: State, side: Side) -> bool:
    return side == FREE and len(state.hands) == 3


def note_nation(state: State, nation: str) -> None:
    """The action recruits for the Nation, or advances it."""
    if _is_noted(state, NATIONS[nation].side):
        state.in_use = replace(state.in_use, nations=state.in_use.nations | {nation})


def note_army(state: State, side: Side, party: Force, region: str) -> None:
    """An Army of one Nation uses that Nation. One of several uses only the region where it now stands."""
    if not _is_noted(state, side) or not nations(party):
        return
    if len(nations(party)) == 1:
        note_nation(state, nations(party)[0])
    else:
        state.in_use = replace(state.in_use, regions=state.in_use.regions | {region})


def note_gone(state: State, side: Side, region: str) -> None:
    """No unit of the Army that attacked is left in the region."""
    if _is_noted(state, side):
        state.in_use = replace(state.in_use, regions=state.in_use.regions - {region})


class NoteAdvance(Do):
    """An Army of several Nations that attacked now stands wherever its units have advanced."""

    side: Side
    origin: str
    site: str
    all_went: bool

    def run(self, state: State) -> None:
        if _is_noted(state, self.side) and self.origin in state.in_use.regions:
            state.in_use = replace(state.in_use, regions=state.in_use.regions | {self.site})
            if self.all_went:
                note_gone(state, self.side, self.origin)


def end_action(state: State, side: Side) -> None:
    """What an action used, even if that is nothing, replaces what the one before it used (TEAM-29)."""
    if _is_noted(state, side):
        state.last_used, state.in_use = state.in_use, ActionUsage()


def why_barred(state: State, nation: str) -> str | None:
    if nation not in state.last_used.nations:
        return None
    return f"{NATIONS[nation].name}: your last action used it, so this one cannot (MULTI-13)."


def stops(state: State, nation: str) -> bool:
    """Whether to leave out a part of an Event that came to use a barred Nation only as the Event went on."""
    if reason := why_barred(state, nation):
        state.tell(
            "no-effect", f"{NATIONS[nation].name}: used by the last action, so not by this (MULTI-13)."
        )
    return reason is not None


def why_army_barred(state: State, side: Side, region: str, party: Force) -> str | None:
    if not _is_noted(state, side):
        return None
    if region in state.last_used.regions:
        return f"The Army in {NAME[region]} acted last, and cannot act twice in a row (MULTI-13)."
    return why_barred(state, nations(party)[0]) if len(nations(party)) == 1 else None
