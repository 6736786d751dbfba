"""Declaring an attack: from where, on whom, and with which figures (BAT-1 to BAT-3, SIEGE-5)."""

from collections.abc import Iterator

from msgspec import Struct

from rules.kernel import Form, Menu, Option
from rules.wotr.armies import mixed
from rules.wotr.armies.marching import fullest, lacks_escort, why_not_act
from rules.wotr.battle.rounds import BeginBattle
from rules.wotr.cards import on_table
from rules.wotr.components.board import NAME, NEIGHBOURS, REGIONS, why_not_adjacent
from rules.wotr.components.card_catalog import CARDS
from rules.wotr.components.forces import Force, brief, describe, fields, has_units, without
from rules.wotr.components.pieces import ENEMY, Side
from rules.wotr.components.seats import SEAT_NAME
from rules.wotr.politics import is_held_back
from rules.wotr.position import army, besieged
from rules.wotr.questions import Ask, Question
from rules.wotr.state import ASSAULT, FIELD, SORTIE, BattleTerms, State
from rules.wotr.teams import acting_player, army_controller


class AttackTerms(Struct, frozen=True, kw_only=True):
    """The terms on which a die or a card attacks."""

    side: Side
    escort: str | None = None
    terms: BattleTerms = BattleTerms()
    pairs: tuple[tuple[str, str], ...] | None = None
    """The only origins and sites allowed, if a card limits them."""


def kind_of(state: State, side: Side, origin: str, site: str) -> str:
    if origin != site:
        return FIELD
    return SORTIE if besieged(state, site) == side else ASSAULT


def why_not_target(state: State, side: Side, origin: str, site: str) -> str | None:
    if not army(state, ENEMY[side], site):
        return f"There is no enemy Army in {NAME[site]} (BAT-1)."
    if site != origin:
        if site not in NEIGHBOURS[origin]:
            return why_not_adjacent(origin, site, "BAT-1")
        if besieged(state, origin) == side:
            return "A besieged Army can attack only its besiegers (SIEGE-5)."
        if besieged(state, site) == ENEMY[side]:
            return "A besieged Army can be attacked only from inside its region (SIEGE-5)."
    if card := on_table.closed_by(state, side, site):
        return f"{CARDS[card].title} stops Shadow attacking {NAME[site]} (CARD-6)."
    return None


def targets(state: State, attack: AttackTerms, origin: str) -> list[str]:
    enemies = state.figures[ENEMY[attack.side]]
    return [
        site
        for site in (origin, *NEIGHBOURS[origin])
        if site in enemies
        and (attack.pairs is None or (origin, site) in attack.pairs)
        and not why_not_target(state, attack.side, origin, site)
    ]


def _commanded(state: State, side: Side, origin: str) -> Force:
    return mixed.commanded(state, side, origin, army(state, side, origin))


def _at_war(state: State, side: Side, origin: str) -> Force:
    return tuple([id for id in _commanded(state, side, origin) if not is_held_back(state, id)])


def _why_not_in_control(state: State, side: Side, origin: str) -> str | None:
    """Only its controller attacks with a mixed Army, and only if he controls the part At War (TEAM-18)."""
    if origin not in state.teams[side].mixed:
        return None
    seat, able = acting_player(state, side), _at_war(state, side, origin)
    if (controller := army_controller(state, side, army(state, side, origin))) != seat:
        return f"{SEAT_NAME[controller]} controls the mixed Army in {NAME[origin]}, not you (TEAM-19)."
    if has_units(able) and army_controller(state, side, able) != seat:
        return "Too few of your own units there are At War for you to control an attack (BAT-3, TEAM-18)."
    return None


def why_not_attackers(state: State, attack: AttackTerms, origin: str, party: Force) -> str | None:
    if reason := _why_not_in_control(state, attack.side, origin):
        return reason
    if not has_units(party):
        return "An attack needs at least one unit of a Nation At War (BAT-3)."
    if missing := lacks_escort(state, party, attack.escort):
        return f"This attack must include {missing} (BAT-1)."
    whole = army(state, attack.side, origin)
    rearguard = without(whole, party)
    if rearguard and not has_units(rearguard):
        return f"A rearguard needs a unit to stay with {describe(rearguard)} (BAT-2)."
    return why_not_act(state, attack.side, origin, whole, party)


def fullest_attack(state: State, attack: AttackTerms, origin: str) -> Force:
    """The largest group that may attack from the region. It is empty if no group may."""
    able = _at_war(state, attack.side, origin)
    if not has_units(able) or lacks_escort(state, able, attack.escort):
        return ()
    whole = army(state, attack.side, origin)
    return fullest(
        state, attack.side, whole, able, lambda party: why_not_attackers(state, attack, origin, party)
    )


def _origins(state: State, attack: AttackTerms) -> Iterator[str]:
    enemies = state.figures[ENEMY[attack.side]].keys()
    for origin, figures in state.figures[attack.side].items():
        if origin in enemies or not enemies.isdisjoint(NEIGHBOURS[origin]):
            is_able = has_units(figures) and not lacks_escort(state, figures, attack.escort)
            if is_able and targets(state, attack, origin) and fullest_attack(state, attack, origin):
                yield origin


def origins(state: State, attack: AttackTerms) -> list[str]:
    return sorted(_origins(state, attack))


def can_attack(state: State, attack: AttackTerms) -> bool:
    return any(_origins(state, attack))


def declaration(state: State, attack: AttackTerms, origin: str, site: str, party: Force) -> BeginBattle:
    rearguard = without(army(state, attack.side, origin), party)
    return BeginBattle(
        attack.side, origin, site, kind_of(state, attack.side, origin, site), rearguard, attack.terms
    )


class DeclareAttack(Ask):
    attack: AttackTerms

    def question(self, state: State) -> Question:
        side = self.attack.side
        options = [
            Option(
                origin,
                NAME[origin],
                [ChooseTarget(self.attack, origin)],
                brief(_commanded(state, side, origin)),
            )
            for origin in origins(state, self.attack)
        ]
        if not options:
            return None
        return side, Menu(
            "attack-from",
            "Which Army attacks?",
            options,
            lambda id: self._excuse(state, id),
            always_ask=True,
            waiting_for="attack",
        )

    def _excuse(self, state: State, origin: str) -> str | None:
        side = self.attack.side
        if origin not in REGIONS:
            return None
        if not army(state, side, origin):
            return f"You have no Army in {NAME[origin]} (TERM-3)."
        if reason := mixed.why_not_commanded(state, side, origin):
            return reason
        return why_not_attackers(state, self.attack, origin, _at_war(state, side, origin)) or (
            f"The Army in {NAME[origin]} has no enemy Army that it may attack (BAT-1)."
        )


class ChooseTarget(Ask):
    attack: AttackTerms
    origin: str

    def question(self, state: State) -> Question:
        side, origin = self.attack.side, self.origin
        labels = {FIELD: "{}", ASSAULT: "Assault {}", SORTIE: "Sortie from {}"}
        options = [
            Option(
                site,
                labels[kind_of(state, side, origin, site)].format(NAME[site]),
                [ChooseAttackers(self.attack, origin, site)],
                f"Against {brief(army(state, ENEMY[side], site))}",
            )
            for site in targets(state, self.attack, origin)
        ]
        return side, Menu(
            "attack-to",
            f"What does the Army in {NAME[origin]} attack?",
            options,
            lambda id: self._excuse(state, id),
            always_ask=True,
            waiting_for="attack",
        )

    def _excuse(self, state: State, site: str) -> str | None:
        if site not in REGIONS:
            return None
        reason = why_not_target(state, self.attack.side, self.origin, site)
        return reason or f"This card cannot attack {NAME[site]} (CARD-8)."


class ChooseAttackers(Ask):
    attack: AttackTerms
    origin: str
    site: str

    def question(self, state: State) -> Question:
        attack, origin, site = self.attack, self.origin, self.site
        able, most = _at_war(state, attack.side, origin), fullest_attack(state, attack, origin)
        if not most:  # The Corsairs have joined a besieging Army that the teammate controls (TEAM-24).
            return None
        text = (
            f"Who attacks the {describe(army(state, ENEMY[attack.side], site))} in {NAME[site]}? "
            "The rest are the rearguard."
        )
        if held_back := without(_commanded(state, attack.side, origin), able):
            text += f" Not At War, so in the rearguard: {describe(held_back)} (BAT-3)."
        return attack.side, Form(
            "attack-figures",
            text,
            fields(able),
            lambda party: [declaration(state, attack, origin, site, party)],
            lambda party: why_not_attackers(state, attack, origin, party),
            suggested=most,
            always_ask=True,
            waiting_for="attack",
            excuse=lambda id: (
                "A Nation that is not At War stays in the rearguard (BAT-3)."
                if id in held_back
                else "Your teammate's Army is separate from yours, and takes no part (TEAM-15)."
                if id in army(state, attack.side, origin) and id not in able
                else f"Only figures of the Army in {NAME[origin]} can attack (BAT-1)."
            ),
        )
