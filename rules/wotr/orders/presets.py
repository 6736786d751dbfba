"""Presets: standing orders for the whole game. Each leaves to the player whatever its words do not cover."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.kernel import Answer, Event, Menu, Order, Preset, Prompt, Reply, Seat
from rules.wotr.armies import casualty_policy
from rules.wotr.battle.ground import OfferAdvance
from rules.wotr.battle.strength import fighters
from rules.wotr.cards.hands import fuller_deck
from rules.wotr.components.board import NEIGHBOURS, REGIONS, WORTH, distances
from rules.wotr.components.forces import units
from rules.wotr.components.pieces import ENEMY, FREE, GARRISON_LIMIT, SHADOW, Side
from rules.wotr.components.seats import SIDE_OF
from rules.wotr.orders.turns import could_enter_mordor
from rules.wotr.position import army, is_haven
from rules.wotr.ring import hunt
from rules.wotr.ring.journey import why_not_declare
from rules.wotr.state import DRAW_PHASE, FIELD, State
from rules.wotr.turn.draw_phase import EXCHANGE, NO_CARD

ROUTINE, _GROUND, _TURN, _CARDS = "preset-routine", "preset-ground", "preset-turn", "preset-cards"


def _preset(slot: str, title: str, *points: str) -> Preset:
    return Preset(Order(slot, title, {"family": "preset"}, is_preset=True), points)


_ROUTINE_POINTS = (
    "Lose Regulars first if I assault or have over six units. Otherwise reduce Elites first.",
    "Take an optional draw, if there is no deck to choose.",
    "Keep a queued action after a distant Event, or a Fellowship move that does no harm.",
)
_WORN = "Worn with Sorrow and Toil takes a card from their hand, if it cannot take one from the table."
_USUAL_MOVES = _preset(
    _GROUND,
    "Usual battle moves",
    "Outnumbered at my Stronghold, withdraw inside, if all my units fit.",
    "In a field battle, fight on or stand while I have more units.",
    "Cease any attack of mine once I have fewer units.",
    "After an attack, advance with all, unless that would cost units, "
    "or leave a City or Stronghold beside another enemy Army.",
)
PRESETS = {
    FREE: [
        _preset(ROUTINE, "Routine choices", *_ROUTINE_POINTS),
        _USUAL_MOVES,
        _preset(
            _TURN,
            "Skip quiet Fellowship phases",
            "Make no declaration, and keep my Guide.",
            "Ask me if the Fellowship could enter Mordor, or move away from a Hunt re-roll.",
            "Ask me if it could be declared in a City or Stronghold of mine while it has Corruption, "
            "that Nation is passive, or Shadow has a card on the table.",
        ),
    ],
    SHADOW: [
        _preset(ROUTINE, "Routine choices", *_ROUTINE_POINTS, _WORN),
        _USUAL_MOVES,
        _preset(
            _TURN,
            "Repeat my Hunt",
            "Allocate as many Hunt dice as I last chose, or one if I must hunt, even after a declaration.",
            "Ask me the first time, when the Fellowship enters Mordor, and if my number is too high.",
        ),
    ],
}


_TEAM_CARDS = _preset(
    _CARDS,
    "Draw, and keep my cards",
    "At the start of a turn, draw from the fuller deck, or a Character card if they are level.",
    "Exchange no card, which also keeps my teammate from exchanging one.",
    "Ask me if I must discard.",
)


def of_seat(seat: Seat) -> list[Preset]:
    return PRESETS[SIDE_OF[seat]] + [_TEAM_CARDS] * (seat != SIDE_OF[seat])


def review(order: Order, seat: Seat, state: State, events: Sequence[Event]) -> Order:
    """A preset never ends. Shadow's remembers the last Hunt allocation, and forgets it at Mordor."""
    if (order.slot, SIDE_OF[seat]) != (_TURN, SHADOW):
        return order
    count = order.terms.get("count")
    for event in events:
        if event.kind == "allocation" and event.facts["seat"] == seat:
            allocated = event.facts["player"]["hunting"]
            was_forced = (count, allocated) == (0, 1) and state.hunt.must_hunt
            count = count if was_forced else allocated
        elif event.kind == "mordor" and event.facts["fellowship"].get("mordor_step") == 0:
            count = None
    return replace(order, terms=order.terms | {"count": count})


def reply(order: Order, seat: Seat, state: State, prompt: Prompt) -> Reply | None:
    if not isinstance(prompt, Menu):
        return None
    if order.slot == _TURN:
        return _at_turn_start(order, state, prompt) if prompt.opens_move else None
    answer = {ROUTINE: _losses, _GROUND: _ground, _CARDS: _cards}[order.slot](SIDE_OF[seat], state, prompt)
    return Reply(answer, order) if answer else None


def _cards(side: Side, state: State, menu: Menu) -> Answer | None:
    if state.phase == DRAW_PHASE and menu.topic == "draw":
        return (fuller_deck(state, side),)
    return (NO_CARD,) if menu.topic == EXCHANGE else None


def _losses(side: Side, state: State, menu: Menu) -> Answer | None:
    if menu.topic == "casualties":
        keep_elites = casualty_policy.elites_matter_more(state, side)
        return casualty_policy.casualties_answer(state, side, menu, keep_elites=keep_elites)
    first, *others = (option.id for option in menu.options)
    is_from_a_hand = menu.topic == "worn" and first.partition(":")[0] == "hand"
    if others == ["none"] and (menu.topic == "draw" or is_from_a_hand):
        return (first,)
    return None


def _ground(side: Side, state: State, menu: Menu) -> Answer | None:
    step, battle, wanted = state.stack[-1], state.battle, None
    if isinstance(step, OfferAdvance):
        others = (near for near in NEIGHBOURS[step.origin] if near != step.site)
        if not (WORTH.get(step.origin) and any(army(state, ENEMY[side], near) for near in others)):
            wanted = "all"
    elif battle:
        ours, theirs = (len(units(fighters(state, one))) for one in (side, ENEMY[side]))
        if menu.topic == "field-or-siege" and ours < theirs and ours <= GARRISON_LIMIT:
            wanted = "withdraw"
        elif menu.topic in ("cease", "extend") and ours < theirs:
            wanted = "cease"
        elif battle.kind == FIELD and ours > theirs:
            wanted = {"cease": "go-on", "retreat": "stand"}.get(menu.topic)
    option = menu.option((wanted,)) if wanted else None
    return (option.id,) if option and not option.warning else None


def _at_turn_start(order: Order, state: State, menu: Menu) -> Reply | None:
    if menu.topic == "hunt-allocation" and (count := order.terms.get("count")) is not None:
        return Reply((str(count or int(state.hunt.must_hunt)),), order)
    if menu.topic == "fellowship-phase" and not (could_enter_mordor(state) or _gains_by_declaring(state)):
        return Reply(("done",), order)
    return None


def _gains_by_declaring(state: State) -> bool:
    party = state.fellowship
    if why_not_declare(state):
        return False
    if party.progress and hunt.rerolls(state):
        return True
    return any(
        party.corruption or state.teams[SHADOW].table or not state.politics[nation].active
        for region, away in distances(party.region).items()
        if away <= party.progress and is_haven(state, region) and (nation := REGIONS[region].nation)
    )
