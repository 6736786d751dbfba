"""Orders for the turn: no declaration, the Hunt allocation, and passing."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from rules.kernel import Event, Offer, Order, Prompt, Reply
from rules.kernel.words import counted
from rules.wotr import hunt
from rules.wotr.board import NEIGHBOURS, WORTH, distances
from rules.wotr.forces import has_units
from rules.wotr.journey import GATES_OF_MORDOR
from rules.wotr.pieces import ENEMY, FREE, Side
from rules.wotr.position import controller
from rules.wotr.state import ACTION_PHASE, DRAW_PHASE, FELLOWSHIP_PHASE, HUNT_PHASE, Game
from rules.wotr.turn import has_a_go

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


def offers(game: Game, side: Side, topic: str) -> list[Offer]:
    dice, theirs = (len(game.players[one].dice) for one in (side, ENEMY[side]))
    is_last_die = game.phase == ACTION_PHASE and dice <= 1
    found = []
    if game.phase == ACTION_PHASE and has_a_go(game, side):
        proviso = "until they attack, capture, play an Event or near a City or Stronghold"
        found.append(
            _offer("pass", "Pass while I may", proviso, "This turn", dice < theirs - 1, turn=game.turn)
        )
    if side == FREE:
        turn = game.turn + (game.phase != DRAW_PHASE)
        if not _could_enter_mordor(game):
            label = f"No declaration {_when(game, turn)}, same Guide"
            proviso = "unless the Fellowship is hurt, displaced or newly watched"
            if game.fellowship.mordor_step is not None:
                label, proviso = f"Same Guide {_when(game, turn)}", "unless a Companion is lost"
            timely = is_last_die and topic not in _HUNTED
            terms = {"turn": turn, "facts": _fellowship_facts(game)}
            found.append(_offer("no-declaration", label, proviso, "Next turn", timely, **terms))
        return found
    turn = game.turn + (game.phase not in (DRAW_PHASE, FELLOWSHIP_PHASE))
    for count in range(_most_hunt_dice(game) + 1):
        label = f"Hunt with {counted(count, 'die', 'dice') if count else 'as few dice as I may'}"
        timely = is_last_die and count <= _USUAL_HUNT
        terms = {"turn": turn, "count": count, "in_mordor": game.fellowship.mordor_step is not None}
        for suffix, proviso in (("", "is declared or enters Mordor"), (":declared", "enters Mordor")):
            if not (suffix and terms["in_mordor"]):
                proviso = _when(game, turn) if terms["in_mordor"] else f"unless the Fellowship {proviso}"
                id = f"hunt:{count}{suffix}"
                found.append(
                    _offer(id, label, proviso, "Next turn's Hunt", timely, stops=not suffix, **terms)
                )
    return found


def _most_hunt_dice(game: Game) -> int:
    """Shadow may allocate up to one die for each Companion in the Fellowship, or one if none is (HUNT-1)."""
    return max(1, len(game.fellowship.companions))


def _when(game: Game, turn: int) -> str:
    return "this turn" if turn == game.turn else "next turn"


def _could_enter_mordor(game: Game) -> bool:
    party = game.fellowship
    away = min(distances(gate)[party.region] for gate in GATES_OF_MORDOR)
    return party.mordor_step is None and away <= party.progress


def _fellowship_facts(game: Game) -> list[object]:
    party = game.fellowship
    if party.mordor_step is not None:
        return [len(party.companions)]
    return [party.region, party.corruption, len(party.companions), hunt.rerolls(game)]


def _is_alarming(game: Game, side: Side, event: Event) -> bool:
    facts = event.facts
    if facts.get("side") != ENEMY[side]:
        return False
    if event.kind == "move" and has_units(facts["figures"]):
        around = (facts["destination"], *NEIGHBOURS[facts["destination"]])
        return any(WORTH.get(near) and controller(game, near) == side for near in around)
    return event.kind in ("attack", "capture", "card")


def review(order: Order, side: Side, game: Game, events: Sequence[Event]) -> Order | None:
    terms = order.terms
    if order.slot == "pass":
        stops = any(_is_alarming(game, side, event) for event in events)
    elif order.slot == "no-declaration":
        is_past = game.turn == terms["turn"] and game.phase in (HUNT_PHASE, ACTION_PHASE)
        stops = is_past or _could_enter_mordor(game) or _fellowship_facts(game) != terms["facts"]
    else:
        # Only this turn's events count, since last turn's final action may also have moved the figure.
        this_turn = takewhile(lambda event: event.kind != "turn", reversed(events))
        is_declared = game.turn == terms["turn"] and any(
            event.kind == "fellowship-moved" for event in this_turn
        )
        is_past = game.turn == terms["turn"] and game.phase == ACTION_PHASE
        has_entered = terms["in_mordor"] != (game.fellowship.mordor_step is not None)
        stops = is_past or has_entered or (is_declared and terms["stops"])
    return None if stops else order


def why_not(order: Order, game: Game) -> str | None:
    if order.slot == "hunt" and order.terms["count"] > (most := _most_hunt_dice(game)):
        return f"The Fellowship has shrunk, so at most {counted(most, 'die', 'dice')} may hunt (HUNT-1)."
    return None


def reply(order: Order, side: Side, game: Game, prompt: Prompt) -> Reply | None:
    if not prompt.opens_move or game.turn != order.terms["turn"]:
        return None
    if (order.slot, prompt.topic) == ("pass", "action"):
        return None if prompt.objection(("pass",)) else Reply(("pass",), order)
    if (order.slot, prompt.topic) == ("no-declaration", "fellowship-phase"):
        return Reply(("done",), None)
    if (order.slot, prompt.topic) == ("hunt", "hunt-allocation"):
        return Reply((str(order.terms["count"] or int(game.hunt.must_hunt)),), None)
    return None
