"""Battle plans. Each order settles one kind of question, and a plan is several of them set in one press."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from rules.kernel import Answer, Event, Form, Menu, Offer, Order, Prompt, Reply, Seat
from rules.kernel.words import capital, counted
from rules.wotr.armies import casualty_policy
from rules.wotr.armies.stacking import ChooseExcessUnits
from rules.wotr.battle import declaring
from rules.wotr.battle.ground import ChooseAdvancingFigures, OfferAdvance, retreats
from rules.wotr.battle.rounds import FREE_ROUND
from rules.wotr.battle.strength import fighters
from rules.wotr.components.board import NAME, NEIGHBOURS, STRONGHOLDS
from rules.wotr.components.forces import ELITES, NAMED_FIGURES, REGULARS, only, units, without
from rules.wotr.components.pieces import ENEMY, STACKING_LIMIT, Side
from rules.wotr.components.seats import SIDE_OF
from rules.wotr.position import army, besieged, holds_stronghold
from rules.wotr.state import ASSAULT, BattleTerms, State
from rules.wotr.teams import seats_in, with_next_seat

ATTACK, DEFEND, ALWAYS = "attack", "defend", "always"
_CASUALTIES = {
    "need": "lose Regulars first if I assault or have over six units, else reduce Elites",
    "regulars": "lose Regulars first",
    "elites": "reduce Elites first",
}
_STAND = "stand rather than retreat"
_WITHDRAW = "withdraw inside, sending back Regulars first"
_ADVANCES = {
    "all": "advance with all",
    "all-but-one": "advance with all but one Regular",
    "none": "do not advance",
}


class _OrderScope:
    """Where and for how long a set of orders holds."""

    def __init__(self, id: str, heading: str, strongholds: Sequence[str] = (), **terms: Any) -> None:
        """`strongholds` are those that a scope with no site of its own could withdraw into."""
        self._strongholds = strongholds
        self.id, self.heading, self.terms = id, heading, {"family": "battle", **terms}

    def offer(
        self, kind: str, what: str, value: Any = None, *, group: str = "", timely: bool = False
    ) -> Offer:
        label = f"{self.heading}: {what}"
        terms = self.terms | {"kind": kind, "value": value}
        order = Order(f"{self.id}:{kind}", label, terms, self._contradicted(kind, value))
        return Offer(
            order.slot + f":{value}" * (value is not None), label, group or self.heading, (order,), timely
        )

    def _contradicted(self, kind: str, value: Any) -> tuple[str, ...]:
        """The slots of other orders that answer the same question in some of this scope's battles."""
        if self.id == ALWAYS:
            return (f"*:{kind}",)
        if self.id == ATTACK:
            return ()
        site = self.terms.get("site", "*")
        slots = [f"{DEFEND}:{site}:{kind}"]
        if kind == "walls" and value == "withdraw":
            # An Army that withdraws into its Stronghold is never asked to retreat.
            slots += [f"{DEFEND}:{one}:hold" for one in (self._strongholds if site == "*" else [site])]
        return tuple(slots)


def _as_plan(scope: _OrderScope, id: str, label: str, parts: Sequence[Offer], timely: bool) -> Offer:
    """Bundle orders into a plan.

    It replaces the whole of an earlier plan, even on points that it leaves to the player.
    """
    first, *rest = (order for part in parts for order in part.orders)
    earlier = f"{ATTACK}:*" if scope.id == ATTACK else f"{scope.id}:no-card"
    first = replace(first, replaces=(*first.replaces, earlier))
    return Offer(f"plan:{id}", label, "Battle plan", (first, *rest), timely)


def _looks_on(state: State, seat: Seat) -> bool:
    """Whether a battle is being fought by the seat's teammate alone."""
    side = SIDE_OF[seat]
    return (
        seat != side and state.battle is not None and seat not in seats_in(state, side, fighters(state, side))
    )


def offers(state: State, seat: Seat, topic: str) -> list[Offer]:
    side, battle, next_turn = SIDE_OF[seat], state.battle, state.turn + 1
    always = _OrderScope(ALWAYS, "This turn and next", role=ALWAYS, turn=next_turn)
    found = [always.offer("casualties", what, policy) for policy, what in _CASUALTIES.items()]
    found.append(always.offer("draw", "take every optional draw"))
    if _looks_on(state, seat):
        return _defences(state, seat) + found
    if battle and battle.attacker != side:
        return _in_this_defence(state, side, topic) + found
    return _attack_plans(state, side, topic) + _defences(state, seat) + found


def timely_offers(state: State, seat: Seat, topic: str) -> list[Offer]:
    """All that `offers` marks as timely, with few of the others."""
    side = SIDE_OF[seat]
    if state.battle and state.battle.attacker != side and not _looks_on(state, seat):
        return _in_this_defence(state, side, topic) if topic else []
    plans = _attack_plans(state, side, topic) if topic == "attack-figures" else []
    is_threatened = any(
        army(state, ENEMY[side], near)
        for region in STRONGHOLDS
        if holds_stronghold(state, side, region) and army(state, side, region)
        for near in NEIGHBOURS[region]
    )
    return plans + (_defences(state, seat, by_place=False) if is_threatened else [])


def _plan(scope: _OrderScope, id: str, label: str, parts: Sequence[Offer], timely: bool) -> list[Offer]:
    """Two versions of a plan: one leaves Combat cards to the player, and the other plays none."""
    parts = [
        *parts,
        scope.offer("casualties", _CASUALTIES["need"], "need"),
        scope.offer("draw", "take every optional draw"),
    ]
    no_card = scope.offer("no-card", "play no Combat card", 1)
    return [
        _as_plan(scope, id, label, parts, timely),
        _as_plan(scope, f"{id}:no-card", f"{label}; no Combat cards", [*parts, no_card], timely),
    ]


def _no_cards(scope: _OrderScope, state: State) -> list[Offer]:
    round = state.battle.round if state.battle else 1
    return [
        scope.offer("no-card", "play no Combat card", 1),
        scope.offer("no-card", f"play no Combat card after round {round}", round + 1),
    ]


def _attack_plans(state: State, side: Side, topic: str) -> list[Offer]:
    heading = "In this attack" if state.battle or topic == "attack-figures" else "In my next attack this turn"
    scope = _OrderScope(ATTACK, heading, role=ATTACK, turn=state.turn, once=True, begun=bool(state.battle))
    step, size, battle = state.stack[-1], STACKING_LIMIT, state.battle
    if battle:
        size = len(units(fighters(state, side)))
    elif topic == "attack-figures" and isinstance(step, declaring.ChooseAttackers):
        party = declaring.fullest_attack(state, step.attack, step.origin)
        size = len(units(party))
        battle = declaring.declaration(state, step.attack, step.origin, step.site, party).battle()
    may_advance = not battle or battle.origin != battle.site
    price = ", reducing an Elite for each further round" if battle and battle.kind == ASSAULT else ""

    def fight(until: int) -> Offer:
        what = f"fight on while I have more than {counted(until, 'unit')}" if until else "fight to the last"
        return scope.offer("fight", "stop after one round" if until >= STACKING_LIMIT else what, until)

    advances = [scope.offer("advance", what, how) for how, what in _ADVANCES.items() if may_advance]
    timely, half = topic == "attack-figures", size // 2

    def plan(id: str, label: str, until: int) -> list[Offer]:
        label += ", and advance with all" if advances else ""
        return _plan(scope, id, label, [fight(until), *advances[:1]], timely)

    return [
        *(
            _as_plan(scope, "advance", "Just advance with all if they give way", [one], timely)
            for one in advances[:1]
        ),
        *plan("last", f"Fight to the last{price}", 0),
        *(plan("half", f"Fight down to {counted(half, 'unit')}{price}", half) if half else ()),
        *plan("once", "Fight one round", STACKING_LIMIT),
        *(fight(until) for until in (*range(min(size, STACKING_LIMIT)), STACKING_LIMIT)),
        *advances,
        *_no_cards(scope, state),
    ]


def _ground(scope: _OrderScope, state: State, side: Side, site: str, group: str = "") -> list[Offer]:
    """The ways to hold or give up one region."""
    if besieged(state, site) == side:
        return []
    found = [scope.offer("hold", _STAND, "stand", group=group)]
    ways = [option.id for option in retreats(state, side, site)]
    if not holds_stronghold(state, side, site):
        return found + [scope.offer("hold", f"retreat to {NAME[to]}", to, group=group) for to in ways]
    field = scope.offer("walls", "fight in the field", "field", group=group)
    found += [scope.offer("walls", _WITHDRAW, "withdraw", group=group), field]
    for to in ways:
        retreat = scope.offer("hold", f"retreat to {NAME[to]}, after a round in the field", to, group=group)
        found.append(retreat._replace(orders=retreat.orders + field.orders))
    return found


def _in_this_defence(state: State, side: Side, topic: str) -> list[Offer]:
    assert state.battle
    site, timely = state.battle.site, bool(topic)
    scope = _OrderScope(
        DEFEND, "In this battle", role=DEFEND, turn=state.turn, once=True, begun=True, site=site
    )
    ground = _ground(scope, state, side, site)
    if not ground:
        plans = _plan(scope, "stand", "Take my casualties for me", [], timely)
    elif holds_stronghold(state, side, site):
        stand, withdraw, field = ground[:3]
        plans = _plan(scope, "stand", "Stand to the last, in the field", [stand, field], timely)
        plans.append(_as_plan(scope, "withdraw", capital(_WITHDRAW), [withdraw], timely))
    else:
        plans = _plan(scope, "stand", "Stand to the last", ground[:1], timely)
    return [*plans, *ground, *_no_cards(scope, state)]


def _defences(state: State, seat: Seat, *, by_place: bool = True) -> list[Offer]:
    side = SIDE_OF[seat]
    attack = declaring.AttackTerms(side=ENEMY[side])
    sites = sorted(
        {
            site
            for theirs in (with_next_seat(state, enemy) for enemy in state.teams[ENEMY[side]].seats)
            for origin in declaring.origins(theirs, attack)
            for site in declaring.targets(theirs, attack, origin)
            if seat in seats_in(state, side, army(state, side, site))
        }
    )
    has_walls = any(holds_stronghold(state, side, site) and not besieged(state, site) for site in sites)
    strongholds = [region for region in sorted(STRONGHOLDS) if holds_stronghold(state, side, region)]
    anywhere = _OrderScope(
        DEFEND, "If attacked this turn or next", strongholds, role=DEFEND, turn=state.turn + 1
    )
    found = [
        anywhere.offer(
            "walls", "withdraw into my Stronghold, sending back Regulars first", "withdraw", timely=has_walls
        ),
        anywhere.offer("hold", _STAND, "stand"),
        anywhere.offer("no-card", "play no Combat card", 1),
    ]
    for site in sites if by_place else ():
        scope = _OrderScope(
            f"{DEFEND}:{site}", f"If attacked in {NAME[site]}", role=DEFEND, turn=state.turn + 1, site=site
        )
        found += _ground(scope, state, side, site, "If attacked in one place, this turn or next")
    return found


def review(order: Order, seat: Seat, state: State, events: Sequence[Event]) -> Order | None:
    terms = order.terms
    for event in events:
        is_ours = event.facts.get("side") == SIDE_OF[seat]
        if event.kind == "remove" and is_ours and not NAMED_FIGURES.isdisjoint(event.facts["figures"]):
            return None  # A Character has died, so the player should think again.
        if event.kind == "attack" and event.facts["seat"] == seat and terms.get("once"):
            terms = terms | {"begun": True}
    is_over = not state.battle and not isinstance(
        state.stack[-1], OfferAdvance | ChooseAdvancingFigures | ChooseExcessUnits
    )
    if terms.get("begun") and is_over:
        return None
    return order if terms is order.terms else replace(order, terms=terms)


class _CannotAnswer(Exception):
    """The question is one that the order is about, but it needs the player. The text says why."""


def reply(order: Order, seat: Seat, state: State, prompt: Prompt) -> Reply | None:
    try:
        answer = _answer_of(order, SIDE_OF[seat], state, prompt)
    except _CannotAnswer:
        return None
    return Reply(answer, order) if answer else None


def why_not(order: Order, seat: Seat, state: State, prompt: Prompt) -> str | None:
    try:
        _answer_of(order, SIDE_OF[seat], state, prompt)
    except _CannotAnswer as reason:
        return str(reason)
    return None


def _answer_of(order: Order, side: Side, state: State, prompt: Prompt) -> Answer | None:
    terms, battle = order.terms, state.battle
    answer = (
        _answer(terms["kind"], terms["value"], side, state, prompt) if _covers(order, side, state) else None
    )
    if (
        answer
        and battle
        and terms["role"] == DEFEND
        and not terms.get("once")
        and battle.terms != BattleTerms()
    ):
        raise _CannotAnswer("This attack is on an Event's own terms, which the order did not foresee.")
    option = prompt.option(answer) if answer and isinstance(prompt, Menu) else None
    # Casualties must be taken whatever the cost, and the policy already picks the least harm.
    if option and option.warning and terms["kind"] != "casualties":
        raise _CannotAnswer(option.warning)
    return answer


def _covers(order: Order, side: Side, state: State) -> bool:
    terms, battle, step = order.terms, state.battle, state.stack[-1]
    if terms["role"] == ALWAYS:
        return True
    if terms["role"] == ATTACK:
        return bool(terms["begun"]) and (battle is None or battle.attacker == side)
    if battle is None:
        return (
            isinstance(step, ChooseExcessUnits)
            and step.siege_begins
            and terms.get("site") in (None, step.region)
        )
    return battle.attacker != side and terms.get("site") in (None, battle.site)


def _answer(kind: str, value: Any, side: Side, state: State, prompt: Prompt) -> Answer | None:
    match kind, prompt.topic, prompt:
        case "casualties", "casualties", Menu():
            keep_elites = (
                casualty_policy.elites_matter_more(state, side) if value == "need" else value == "regulars"
            )
            return casualty_policy.casualties_answer(state, side, prompt, keep_elites=keep_elites)
        case "draw", "draw", Menu(options=[only_deck, declining]) if declining.id == "none":
            return (only_deck.id,)
        case "draw", "draw", Menu(options=[*_, declining]) if declining.id == "none":
            raise _CannotAnswer("There are two decks to choose from.")
        case "no-card", "combat-card", _ if state.battle and state.battle.round >= value:
            return ("none",)
        case "fight", "cease" | "extend", Menu():
            ways = [option for option in prompt.options if option.id != "cease"]
            if len(units(fighters(state, side))) <= value or not ways:
                return ("cease",)
            if prompt.option((FREE_ROUND,)):
                return (FREE_ROUND,)
            if len(ways) > 1:
                raise _CannotAnswer("Elites of more than one Nation could pay for the round.")
            return (ways[0].id,)
        case "advance", "advance" | "advance-figures", _ if value == "all-but-one":
            vanguard = _all_but_one(state)
            return ("some",) if prompt.topic == "advance" else vanguard
        case "advance", "advance", _:
            return (value,)
        case ("walls", "field-or-siege", _) | ("hold", "retreat", _):
            return (value,)
        case "walls", "stacking", Form(total=int(total)) if value == "withdraw":
            return tuple(
                sorted(
                    (item.id for item in prompt.items for _ in range(item.count)), key=ELITES.__contains__
                )[:total]
            )
    return None


def _all_but_one(state: State) -> Answer:
    step = state.stack[-1]
    offer = step.offer if isinstance(step, ChooseAdvancingFigures) else step
    assert isinstance(offer, OfferAdvance)
    regulars = only(offer.victors, REGULARS)
    if not regulars or len(units(offer.victors)) == 1:
        raise _CannotAnswer("The Army has no Regular that it can leave behind.")
    return without(offer.victors, regulars[:1])
