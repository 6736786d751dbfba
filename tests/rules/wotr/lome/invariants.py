"""What is true of every position of Lords of Middle-earth."""

from rules.wotr.components.pieces import DIE_KINDS, EYE, FREE, SHADOW, SIDES
from rules.wotr.position import where
from rules.wotr.state import DieStatus

_KEPT = (DieStatus.UNUSED, DieStatus.USED, DieStatus.HUNTING)


def assert_legal_expansion(state):
    party, shadow = state.fellowship, state.teams[SHADOW]
    for side in SIDES:
        kept = [die for die in state.special_dice if DIE_KINDS[die.kind].side == side and die.status in _KEPT]
        assert len(kept) <= 1
        assert all(die.face in state.teams[side].dice for die in kept if die.status == DieStatus.UNUSED)
        assert EYE not in state.teams[side].dice
        assert state.teams[side].rings == sum(holder == side for _, holder in state.named_rings)
    for keeper, home in (("elrond", "rivendell"), ("galadriel", "lorien")):
        assert where(state, keeper) is None or (where(state, keeper) == home and home not in state.captured)
    assert where(state, "balrog") in (None, "moria") or "balrog-active" in state.versions
    assert where(state, "balrog") or "balrog-active" not in state.versions
    assert where(state, "smeagol") is None and party.companions != ("smeagol",)
    assert "smeagol" not in party.companions or party.guide == "smeagol"
    assert "smeagol" not in state.hunt.drawn + state.hunt.held
    assert ("we-shall-get-it" in shadow.table + shadow.played) == ("smeagol" in state.eliminated)
    assert "we-wont-go-back" not in shadow.table or "smeagol" in party.companions
    assert set(state.unrevealed) <= set(party.companions)
    assert party.guide not in state.unrevealed or not state.teams[FREE].played
