"""Orders for the turn: a teammate's cards, no declaration, the Hunt allocation, and passing."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from rules.kernel import Event, Offer, Order, Prompt, Reply, Seat
from rules.kernel.words import counted
from rules.wotr.components.board import NEIGHBOURS, WORTH, distances
from rules.wotr.components.card_catalog import DECKS
from rules.wotr.components.forces import has_units
from rules.wotr.components.pieces import ENEMY, FREE, Side
from rules.wotr.components.seats import SIDE_OF
from rules.wotr.position import controller
from rules.wotr.ring import hunt
from rules.wotr.ring.journey import GATES_OF_MORDOR
from rules.wotr.state import ACTION_PHASE, DRAW_PHASE, FELLOWSHIP_PHASE, HUNT_PHASE, State
from rules.wotr.teams import leading_player
from rules.wotr.turn.draw_phase import EXCHANGE, NO_CARD
from rules.wotr.turn.phases import has_a_go

_USUAL_HUNT = 3
_HUNTED = (
    "before-tile",
    "after-tile",
    "hunt-damage",
    "guide",
    "fellowship-to",
    "fellowship-through",
    "lure",
    "breaking",
)
"""Topics whose answers change the Fellowship. An order set along with one would be cancelled at once."""


def _offer(id: str, label: str, proviso: str, group: str, timely: bool, **terms: Any) -> Offer:
    slot = id.partition(":")[0]
    replaces = ("queue",) if slot == "pass" else ()
    order = Order(slot, f"{label}, {proviso}", {"family": "turn", **terms}, replaces)
    return Offer(id, order.label, group, (order,), timely)


def _for_phase_one(state: State, topic: str, timely: bool) -> list[Offer]:
    """A player with a teammate chooses his deck, and may exchange a card (MULTI-3, MULTI-4)."""
    turn = state.turn + (state.phase != DRAW_PHASE or topic not in ("draw", "discard", EXCHANGE))
    when, proviso = _when(state, turn), "unless that deck is empty"
    group = f"{when.capitalize()}'s cards"
    return [
        *(
            _offer(
                f"deck:{deck}",
                f"Draw a {deck.title()} card {when}",
                proviso,
                group,
                timely,
                turn=turn,
                deck=deck,
            )
            for deck in DECKS
        ),
        _offer("no-exchange", f"Exchange no card {when}", "whatever I draw", group, timely, turn=turn),
    ]


def offers(state: State, seat: Seat, topic: str) -> list[Offer]:
    side = SIDE_OF[seat]
    dice, theirs = (len(state.teams[one].dice) for one in (side, ENEMY[side]))
    is_last_die = state.phase == ACTION_PHASE and dice <= len(state.teams[side].seats)
    found = [] if seat == side else _for_phase_one(state, topic, is_last_die)
    if state.phase == ACTION_PHASE and has_a_go(state, side):
        proviso = "until they attack, capture, play an Event or near a City or Stronghold"
        found.append(
            _offer("pass", "Pass while I may", proviso, "This turn", dice < theirs - 1, turn=state.turn)
        )
    if side == FREE:
        turn = state.turn + (state.phase != DRAW_PHASE)
        if leading_player(state, side, turn) == seat and not could_enter_mordor(state):
            label = f"No declaration {_when(state, turn)}, same Guide"
            proviso = "unless the Fellowship is hurt, displaced or newly watched"
            if state.fellowship.mordor_step is not None:
                label, proviso = f"Same Guide {_when(state, turn)}", "unless a Companion is lost"
            timely = is_last_die and topic not in _HUNTED
            terms = {"turn": turn, "facts": _fellowship_facts(state)}
            found.append(_offer("no-declaration", label, proviso, "Next turn", timely, **terms))
        return found
    turn = state.turn + (state.phase not in (DRAW_PHASE, FELLOWSHIP_PHASE))
    if leading_player(state, side, turn) != seat:
        return found
    for count in range(_most_hunt_dice(state) + 1):
        label = f"Hunt with {counted(count, 'die', 'dice') if count else 'as few dice as I may'}"
        timely = is_last_die and count <= _USUAL_HUNT
        terms = {"turn": turn, "count": count, "in_mordor": state.fellowship.mordor_step is not None}
        for suffix, proviso in (("", "is declared or enters Mordor"), (":declared", "enters Mordor")):
            if not (suffix and terms["in_mordor"]):
                proviso = _when(state, turn) if terms["in_mordor"] else f"unless the Fellowship {proviso}"
                id = f"hunt:{count}{suffix}"
                found.append(
                    _offer(id, label, proviso, "Next turn's Hunt", timely, stops=not suffix, **terms)
                )
    return found


def _most_hunt_dice(state: State) -> int:
    """Shadow may allocate up to one die for each Companion in the Fellowship, or one if none is (HUNT-1)."""
    return max(1, len(state.fellowship.companions))


def _when(state: State, turn: int) -> str:
    return "this turn" if turn == state.turn else "next turn"


def could_enter_mordor(state: State) -> bool:
    party = state.fellowship
    away = min(distances(gate)[party.region] for gate in GATES_OF_MORDOR)
    return party.mordor_step is None and away <= party.progress


def _fellowship_facts(state: State) -> list[object]:
    party = state.fellowship
    if party.mordor_step is not None:
        return [len(party.companions)]
    return [party.region, party.corruption, len(party.companions), hunt.rerolls(state)]


def _is_alarming(state: State, side: Side, event: Event) -> bool:
    facts = event.facts
    if facts.get("side") != ENEMY[side]:
        return False
    if event.kind == "move" and has_units(facts["figures"]):
        around = (facts["destination"], *NEIGHBOURS[facts["destination"]])
        return any(WORTH.get(near) and controller(state, near) == side for near in around)
    return event.kind in ("attack", "capture", "card")


def review(order: Order, seat: Seat, state: State, events: Sequence[Event]) -> Order | None:
    terms = order.terms
    if order.slot == "pass":
        stops = any(_is_alarming(state, SIDE_OF[seat], event) for event in events)
    elif order.slot in ("deck", "no-exchange"):
        stops = state.turn == terms["turn"] and state.phase != DRAW_PHASE
    elif order.slot == "no-declaration":
        is_past = state.turn == terms["turn"] and state.phase in (HUNT_PHASE, ACTION_PHASE)
        stops = is_past or could_enter_mordor(state) or _fellowship_facts(state) != terms["facts"]
    else:
        # Only this turn's events count, since last turn's final action may also have moved the figure.
        this_turn = takewhile(lambda event: event.kind != "turn", reversed(events))
        is_declared = state.turn == terms["turn"] and any(
            event.kind == "fellowship-moved" for event in this_turn
        )
        is_past = state.turn == terms["turn"] and state.phase == ACTION_PHASE
        has_entered = terms["in_mordor"] != (state.fellowship.mordor_step is not None)
        stops = is_past or has_entered or (is_declared and terms["stops"])
    return None if stops else order


def why_not(order: Order, state: State) -> str | None:
    if order.slot == "hunt" and order.terms["count"] > (most := _most_hunt_dice(state)):
        return f"The Fellowship has shrunk, so at most {counted(most, 'die', 'dice')} may hunt (HUNT-1)."
    return None


def reply(order: Order, seat: Seat, state: State, prompt: Prompt) -> Reply | None:
    if not prompt.opens_move or state.turn != order.terms["turn"]:
        return None
    if (order.slot, prompt.topic) == ("pass", "action"):
        return None if prompt.objection(("pass",)) else Reply(("pass",), order)
    if (order.slot, prompt.topic) == ("deck", "draw"):
        return Reply((order.terms["deck"],), None)
    if (order.slot, prompt.topic) == ("no-exchange", EXCHANGE):
        return Reply((NO_CARD,), None)
    if (order.slot, prompt.topic) == ("no-declaration", "fellowship-phase"):
        return Reply(("done",), None)
    if (order.slot, prompt.topic) == ("hunt", "hunt-allocation"):
        return Reply((str(order.terms["count"] or int(state.hunt.must_hunt)),), None)
    return None
