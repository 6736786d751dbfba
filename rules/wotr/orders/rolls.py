"""Orders that keep an Action roll, so that Dwarven Rings need not hold up a turn (DWARF-2).

A lone Free Peoples player needs none, since his Rings are part of his first go.
"""

from collections.abc import Sequence

from rules.kernel import Event, Offer, Order, Preset, Prompt, Reply, Seat
from rules.wotr.components.pieces import CHARACTER, EYE, FREE, SHADOW, WILL, Side
from rules.wotr.components.seats import SIDE_OF
from rules.wotr.state import ACTION_PHASE, State
from rules.wotr.teams import leading_player
from rules.wotr.turn import dwarven_rings

_SLOT = "keep-roll"
_BAD_ROLLS = {
    SHADOW: {"2": "2 or more Eyes", "3": "3 or more Eyes"},
    FREE: {"still": "no Character or Will of the West"},
}
"""The rolls that an order can leave to its owner, by id. The preset leaves the last."""
_ANY = "any"


def _is_bad(order: Order, state: State, side: Side) -> bool:
    faces, bad = state.teams[side].rerollable, order.terms["bad"]
    if bad == _ANY:
        return False
    return faces.count(EYE) >= int(bad) if side == SHADOW else {CHARACTER, WILL}.isdisjoint(faces)


def _is_asked(state: State, side: Side) -> bool:
    return state.teams[side].dwarven_rings > 0 and dwarven_rings.is_asked_apart(state, side)


def presets(state: State, seat: Seat) -> list[Preset]:
    *_, (bad, words) = _BAD_ROLLS[SIDE_OF[seat]].items()
    order = Order("preset-roll", "Keep ordinary rolls", {"family": "roll", "bad": bad}, is_preset=True)
    points = ("Spend no Dwarven Ring on my Action roll.", f"Ask me if I roll {words}.")
    return [Preset(order, points)] * _is_asked(state, SIDE_OF[seat])


def offers(state: State, seat: Seat) -> list[Offer]:
    side, is_rolled = SIDE_OF[seat], state.phase == ACTION_PHASE
    team, turn = state.teams[side], state.turn + is_rolled
    if not _is_asked(state, side) or leading_player(state, side, turn) != seat:
        return []
    is_last_die = is_rolled and len(team.dice) <= len(team.seats)
    provisos = {_ANY: "whatever I roll"} | {
        id: f"unless I roll {bad}" for id, bad in _BAD_ROLLS[side].items()
    }
    found = []
    for bad, proviso in provisos.items():
        label = f"No Dwarven Ring {'next' if is_rolled else 'this'} turn, {proviso}"
        order = Order(_SLOT, label, {"family": "roll", "turn": turn, "bad": bad})
        found.append(Offer(f"{_SLOT}:{bad}", label, "Dwarven Rings", (order,), is_last_die))
    return found


def review(order: Order, seat: Seat, state: State, events: Sequence[Event]) -> Order | None:
    """An order for one turn ends with that turn's re-rolls, or at a roll that it does not cover."""
    if order.is_preset or state.turn != order.terms["turn"] or state.phase != ACTION_PHASE:
        return order
    side = SIDE_OF[seat]
    return order if state.teams[side].rerollable and not _is_bad(order, state, side) else None


def reply(order: Order, seat: Seat, state: State, prompt: Prompt) -> Reply | None:
    step = state.stack[-1]
    if not isinstance(step, dwarven_rings.UseDwarvenRings) or step.has_begun:
        return None
    if state.turn != order.terms.get("turn", state.turn) or _is_bad(order, state, SIDE_OF[seat]):
        return None
    return Reply((dwarven_rings.DONE,), order if order.is_preset else None)
