"""Giving ground and taking it: retreats, withdrawals and the advance (BAT-11, BAT-13, SIEGE-1 to SIEGE-3)."""

from rules.kernel import Form, Menu, Option
from rules.wotr.armies import figures, mixed, stacking
from rules.wotr.armies.figures import Move
from rules.wotr.armies.marching import mobile, why_not_party
from rules.wotr.battle.strength import battle_of
from rules.wotr.cards import on_table
from rules.wotr.components.board import NAME, NEIGHBOURS
from rules.wotr.components.forces import Force, brief, describe, fields, force, units, without
from rules.wotr.components.pieces import ENEMY, GARRISON_LIMIT, Side
from rules.wotr.position import army, besieged, controller, figures_at, holds_stronghold, is_free
from rules.wotr.questions import Ask, MatterToDecide, Question
from rules.wotr.state import FIELD, Do, State, Step, Steps
from rules.wotr.teams import army_controller, is_shared
from rules.wotr.turn.repeats import NoteAdvance
from rules.wotr.words import citing, does


def retreats(state: State, side: Side, region: str, then: Steps = ()) -> list[Option]:
    """An option for each retreat. An Army may retreat to an adjacent region that is free for it (BAT-11)."""
    going = mobile(state, figures_at(state, side, region))
    return [
        Option(
            to,
            f"Retreat to {NAME[to]}",
            [Retreat(side, region, to), *then],
            f"Joins {brief(friends)}" if (friends := army(state, side, to)) else "",
            warning=stacking.warning(state, side, to, going),
        )
        for to in NEIGHBOURS[region]
        if is_free(state, side, to) and not on_table.closed_by(state, side, to)
    ]


class Retreat(Do):
    side: Side
    source: str
    destination: str

    def run(self, state: State) -> None:
        going = mobile(state, figures_at(state, self.side, self.source))
        if state.battle:
            state.battle.gave_ground = True
            if is_shared(state, self.side):
                state.battle.last_controllers += (army_controller(state, self.side, going),)
        figures.move(state, self.side, self.source, self.destination, going, "retreat", rouses=False)


def withdrawals(state: State, then: Steps = ()) -> list[Option]:
    """The option to withdraw, for a defender in the field at a Stronghold that it controls (SIEGE-1)."""
    battle = battle_of(state)
    defender, site = ENEMY[battle.attacker], battle.site
    if battle.kind != FIELD or not holds_stronghold(state, defender, site):
        return []
    over = len(units(figures_at(state, defender, site))) - GARRISON_LIMIT
    note = f"A siege would send {over} back to reinforcements" if over > 0 else ""
    return [Option("withdraw", "Withdraw into the Stronghold", [WithdrawIntoStronghold(), *then], note)]


class WithdrawIntoStronghold(Do, tag="Withdraw"):
    def run(self, state: State) -> None:
        battle = battle_of(state)
        battle.gave_ground = True
        defender = ENEMY[battle.attacker]
        text = f"{does(defender, 'withdraw')} into the Stronghold of {NAME[battle.site]}."
        state.tell("withdraw", text, side=defender, region=battle.site)


class OfferAdvance(Ask):
    """Once the defenders are gone from the field, all, some or none of the attackers may advance (BAT-13)."""

    side: Side
    origin: str
    site: str
    victors: Force

    def matter(self, state: State) -> MatterToDecide:
        return MatterToDecide(army=self.victors)

    def why_not(self, state: State, party: Force) -> str | None:
        side, seat = self.side, army_controller(state, self.side, self.victors)
        reason = why_not_party(state, side, self.origin, party)
        return reason or mixed.why_not_split(state, side, self.victors, party, seat)

    def advance(self, party: Force) -> Steps:
        way, all_went = (self.side, self.origin, self.site), units(party) == units(self.victors)
        return [Move(*way, party, "advance"), NoteAdvance(*way, all_went)]

    def question(self, state: State) -> Question:
        side, site = self.side, self.site
        everyone = self.advance(self.victors)
        options = [
            Option(
                "all", "Advance with all", everyone, warning=stacking.warning(state, side, site, self.victors)
            )
        ]
        one_fewer = (without(self.victors, [id]) for id in self.victors)
        is_mixed = mixed.has_both_seats(state, side, self.victors)  # His own figures can always go alone.
        if is_mixed or any(not self.why_not(state, party) for party in one_fewer):
            options.append(Option("some", "Advance with some", [ChooseAdvancingFigures(self)]))
        options.append(Option("none", "Stay", [DeclineAdvance(side, self.origin)]))
        text = f"You may advance into {NAME[site]} with {describe(self.victors)}."
        if army(state, ENEMY[side], site):
            text += " That begins a siege."
        elif controller(state, site) == ENEMY[side]:
            text += " That captures it."
        return side, Menu(
            "advance",
            text,
            options,
            citing("Any of those who attacked may advance, with at least one unit (BAT-13, MOVE-3)."),
            waiting_for=f"advance into {NAME[site]}, or stay",
        )


class ChooseAdvancingFigures(Ask, tag="ChooseVanguard"):
    offer: OfferAdvance

    def matter(self, state: State) -> MatterToDecide:
        return self.offer.matter(state)

    def question(self, state: State) -> Question:
        side, site = self.offer.side, self.offer.site
        return side, Form(
            "advance-figures",
            f"Who advances into {NAME[site]}?",
            fields(self.offer.victors),
            lambda party: self.offer.advance(force(party)),
            lambda party: self.offer.why_not(state, party),
            suggested=self.offer.victors,
            warn=lambda party: stacking.warning(state, side, site, party),
            waiting_for=f"advance into {NAME[site]}",
            excuse=citing("Only figures that attacked may advance, and never Saruman (BAT-13, CMOVE-6)."),
        )


class DeclineAdvance(Do, tag="StayPut"):
    side: Side
    region: str

    def run(self, state: State) -> None:
        state.tell("no-effect", f"{does(self.side, 'stay')} in {NAME[self.region]}.")


class BeginSiege(Do):
    """A siege begins if the attacker advanced after the defenders withdrew (SIEGE-2).

    The defenders must then come down to five units (SIEGE-3).
    """

    region: str

    def run(self, state: State) -> list[Step]:
        inside = besieged(state, self.region)
        if not inside:
            return []
        state.tell("siege", f"{NAME[self.region]} is under siege.", region=self.region)
        return [stacking.ChooseExcessUnits(inside, self.region, siege_begins=True)]
