"""Standing orders for Vilya and Nenya, so that neither adds a question to every action (KEEP-9, KEEP-10)."""

from rules.kernel import Answer, Menu, Offer, Order, Preset, Prompt
from rules.wotr.components.pieces import FREE, GOLLUM, Side
from rules.wotr.hooks import OrderFamily
from rules.wotr.lome.names import NENYA, VILYA
from rules.wotr.lome.special_dice import OWNERS
from rules.wotr.lome.vilya import OfferVilya
from rules.wotr.position import where
from rules.wotr.ring.hunt import KeepOrReplaceTile, TileDrawTerms
from rules.wotr.state import State
from rules.wotr.turn import elven_rings

FAMILY = "lome"
_LAST_TURN = 10_000
_NEVER, _AFTER_MOVES, _IF_HARMFUL, _ALWAYS = "never", "after-moves", "if-harmful", "always"
_POLICIES = {
    VILYA: {
        _AFTER_MOVES: "Ask me about Vilya only when my die would go into the Hunt Box",
        _NEVER: "Save Vilya, without asking me",
    },
    NENYA: {
        _IF_HARMFUL: "Ask me about Nenya only when the Eye would do harm",
        _ALWAYS: "Use Nenya on the next Eye that would do harm",
        _NEVER: "Save Nenya, without asking me",
    },
}
_PRESET = Preset(
    Order(
        "preset-rings",
        "Save the Keepers' Rings",
        {"family": FAMILY, VILYA: _AFTER_MOVES, NENYA: _IF_HARMFUL},
        is_preset=True,
    ),
    (f"{_POLICIES[VILYA][_AFTER_MOVES]}.", f"{_POLICIES[NENYA][_IF_HARMFUL]}."),
)


def _offers(state: State, side: Side, topic: str) -> list[Offer]:
    found = []
    for ring, policies in _POLICIES.items():
        if side == FREE and elven_rings.holder(state, ring) == FREE and where(state, OWNERS[ring]):
            for policy, what in policies.items():
                order = Order(
                    ring, f"{what}, until I revoke this", {"family": FAMILY, "turn": _LAST_TURN, ring: policy}
                )
                found.append(Offer(f"{ring}:{policy}", order.label, "Elven Rings", (order,), topic == ring))
    return found


def _would_an_eye_harm(state: State, draw: TileDrawTerms) -> bool:
    """The Balrog's Eye spares Gollum (BALR-7). A Stronghold's deals 0, and has nobody to reveal (HUNT-7)."""
    if draw.on_eye:
        return state.fellowship.guide != GOLLUM
    return draw.eye is not None and (draw.eye > 0 or state.fellowship.hidden)


def _answer(order: Order, state: State, prompt: Prompt) -> Answer | None:
    step = state.stack[-1]
    if isinstance(step, OfferVilya) and (policy := order.terms.get(VILYA)):
        return ("none",) if policy == _NEVER or not step.is_in_the_box(state) else None
    ids = [option.id for option in prompt.options] if isinstance(prompt, Menu) else []
    # With Mithril Coat and Sting on offer too, the choice is the player's.
    if isinstance(step, KeepOrReplaceTile) and ids == ["keep", NENYA] and (policy := order.terms.get(NENYA)):
        if policy == _NEVER or not _would_an_eye_harm(state, step.draw):
            return ("keep",)
        return (NENYA,) if policy == _ALWAYS else None
    return None


ORDERS = OrderFamily(FAMILY, _offers, {FREE: (_PRESET,)}, _answer)
