"""Sméagol, his tiles, and how he leaves (SMEA-1 to SMEA-7)."""

from rules.wotr.cards import hands, on_table
from rules.wotr.characters import abilities, versions
from rules.wotr.characters.abilities import Abilities
from rules.wotr.components.forces import Force, force
from rules.wotr.components.pieces import GOLLUM, SHADOW, VERSIONS
from rules.wotr.hooks import TileRule
from rules.wotr.lome.names import SMEAGOL, WE_SHALL_GET_IT
from rules.wotr.ring import fellowship
from rules.wotr.ring.fellowship import LeaveFellowship
from rules.wotr.state import State


def guides(state: State) -> bool:
    return SMEAGOL in state.fellowship.companions


def _others(state: State) -> Force:
    return tuple(id for id in state.fellowship.companions if id != SMEAGOL)


def _level(state: State) -> int:
    """His Level is the highest among the other Companions (SMEA-5). Once he has left, it tells nothing."""
    return max((abilities.level(state, id) for id in _others(state) if guides(state)), default=0)


def _announce_level(state: State) -> None:
    levels = [[VERSIONS[id].level for id in versions.possible(state, one)] for one in _others(state)]
    rests_on_a_secret = max(map(min, levels)) != max(map(max, levels))
    text = f"Sméagol's Level is {_level(state)} (SMEA-5)."
    state.tell("ability", text, reveals_to=state.teams[SHADOW].seats if rests_on_a_secret else ())


def _tile_stands(state: State) -> bool:
    """His tile stands unless he has left, or Gollum is the Guide (SMEA-2 to SMEA-4)."""
    return SMEAGOL not in state.eliminated + state.replaced and state.fellowship.guide != GOLLUM


def _join(state: State) -> None:
    if not guides(state):
        changes = {"companions": force((*state.fellowship.companions, SMEAGOL)), "guide": SMEAGOL}
        fellowship.change(state, "guide", "Sméagol joins the Fellowship, and is its Guide (SMEA-2).", changes)
        _announce_level(state)


def after_leaving(state: State, group: Force) -> None:
    """We Shall Get It follows his leaving (SMEA-6). Left alone, he is replaced by Gollum (SMEA-7)."""
    if SMEAGOL in group:
        hands.put_on_table(state, WE_SHALL_GET_IT, "We Shall Get It goes on the table (SMEA-6).")
    elif guides(state) and _others(state):
        _announce_level(state)
    elif guides(state):
        state.replaced = force((*state.replaced, SMEAGOL))
        text = "Sméagol is the last Companion, so Gollum takes his place (SMEA-7)."
        fellowship.change(state, "guide", text, {"companions": (), "guide": GOLLUM})
        on_table.review(state)


TILE = TileRule(_tile_stands, _join)
ABILITIES = {
    SMEAGOL: Abilities(
        level=_level, always_guides=True, never_on_the_map=True, on_resting=LeaveFellowship((SMEAGOL,))
    )
}
