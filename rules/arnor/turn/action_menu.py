"""A nation's go: all that it may do next, and why not the rest (AR-4.6)."""

from collections.abc import Iterator

from rules.arnor import alliances
from rules.arnor.battle.sequence import RetreatIntoStronghold, SpendDie, attempt, why_no_attempt
from rules.arnor.position import die_for, has_refuge, is_besieged, own_core, ways_out
from rules.arnor.realm import CHARACTER_NAME, LEVY, NAME, NATIONS, STRONGHOLDS
from rules.arnor.state import ASSAULT, SALLY, Army, Ask, Do, Question, State, Steps
from rules.arnor.turn import actions
from rules.arnor.turn.actions import hosts, marching_dice, whereabouts, why_no_muster
from rules.arnor.words import faces, label, led, nation_name, where
from rules.kernel import Menu, Option
from rules.wotr.components.pieces import CHARACTER, MUSTER

MARCH, TRAVEL, END = "march", "travel", "end"


def _attempts(state: State, nation: str) -> list[tuple[str, str]]:
    every = ((kind, region) for region in STRONGHOLDS for kind in (ASSAULT, SALLY))
    return [(kind, region) for kind, region in every if not why_no_attempt(state, kind, region, nation)]


class BeginGo(Do):
    nation: str

    def run(self, state: State) -> Steps:
        state.go, state.tried = self.nation, ()
        has_go = self.nation in state.nations and (
            state.nations[self.nation].dice or _attempts(state, self.nation)
        )
        return [ChooseAction(self.nation)] if has_go else []


class ChooseAction(Ask, tag="Go"):
    nation: str

    def question(self, state: State) -> Question:
        nation, seat = self.nation, state.seats[self.nation]
        if nation not in state.nations:
            return None
        armies = sorted(
            (army for army in state.armies if army.nation == nation), key=lambda a: NAME[a.region]
        )
        options = [
            *(option for army in armies for option in self._march(state, army)),
            *self._musters(state),
            *self._characters(state),
            *(option for army in armies for option in self._regroup(state, army)),
            *(attempt(state, kind, region, nation, self) for kind, region in _attempts(state, nation)),
            *self._diplomacy(state),
        ]
        options.append(
            Option(END, f"End {nation_name(nation)}’s go", [EndGo(nation)] if options else [], finishes=True)
        )
        treasury = state.nations[nation]
        text = (
            f"{nation_name(nation)}’s go. Dice: {faces(treasury.dice)}.\n"
            f"Reinforcements: {treasury.reinforcements:,}."
        )
        text += " An Army or Muster/Army die that you keep can avoid a battle later this turn." * bool(
            die_for(state, nation)
        )
        return seat, Menu(
            "go",
            text,
            options,
            lambda id: self._excuse(state, id),
            opens_move=True,
            waiting_for=f"take {nation_name(nation)}’s go",
        )

    def _march(self, state: State, army: Army) -> Iterator[Option]:
        if (
            marching_dice(state, army)
            and not is_besieged(state, army)
            and ways_out(state, army.region, army.nation)
        ):
            yield Option(
                f"{MARCH}:{army.id}", label(army), [actions.March(army.id), self], group="March an army"
            )

    def _musters(self, state: State) -> Iterator[Option]:
        die = None if why_no_muster(state, self.nation) else die_for(state, self.nation, MUSTER)
        for region in own_core(state, self.nation) if die else ():
            then: Steps = [SpendDie(self.nation, die or MUSTER), actions.Muster(self.nation, region), self]
            yield Option(f"{MUSTER}:{region}", NAME[region], then, group=f"Muster {LEVY}")

    def _characters(self, state: State) -> Iterator[Option]:
        for id in NATIONS[self.nation].characters if CHARACTER in state.nations[self.nation].dice else ():
            at, name = whereabouts(state, id), CHARACTER_NAME[id]
            if at and not is_besieged(state, at):
                yield Option(
                    f"{TRAVEL}:{id}",
                    f"{name}: ride alone",
                    [actions.ChooseCharacterMove(id), self],
                    where(at),
                    group="Characters",
                )
            for army in hosts(state, id):
                then: Steps = [SpendDie(self.nation, CHARACTER), actions.AttachCharacter(id, army.id), self]
                yield Option(
                    f"attach:{id}:{army.id}",
                    f"{name}: join {led(army)}",
                    then,
                    where(army),
                    group="Characters",
                )

    def _regroup(self, state: State, army: Army) -> Iterator[Option]:
        die, together, group = die_for(state, self.nation), actions.companions(state, army), "Regroup"
        if die and len(together) > 1 and together[0] == army:
            words = f"Combine armies {where(army)}"
            yield Option(f"combine:{army.id}", words, [actions.ChooseToCombine(army.id), self], group=group)
        if die and army.points > LEVY:
            yield Option(
                f"split:{army.id}",
                f"Split {army.points:,} {where(army)}",
                [actions.ChooseSplitSize(army.id), self],
                group=group,
            )
        if die and not army.inside and has_refuge(state, army.region, self.nation):
            words = f"Take {army.points:,} into {STRONGHOLDS[army.region]}"
            yield Option(
                f"inside:{army.id}",
                words,
                [SpendDie(self.nation, die), RetreatIntoStronghold(army.id), self],
                group=group,
            )
        if army.inside and not is_besieged(state, army):
            words = f"Bring {army.points:,} out of {STRONGHOLDS[army.region]}"
            yield Option(
                f"out:{army.id}", words, [actions.LeaveStronghold(army.id), self], "Costs no die", group=group
            )

    def _diplomacy(self, state: State) -> Iterator[Option]:
        seat = state.seats[self.nation]
        for id, members in alliances.open_to(state, seat).items():
            then: Steps = [alliances.RequestAlliance(seat, members), self]
            yield Option(id, f"Ask to ally with {alliances.names(members)}", then, group="Alliance")
        if not alliances.why_not_leave(state, seat):
            yield Option(
                "leave",
                "End the go, and leave the alliance",
                [EndGo(self.nation), alliances.LeaveAlliance(seat)],
                group="Alliance",
            )

    def _excuse(self, state: State, id: str) -> str | None:
        action, _, what = id.partition(":")
        name, army = (
            nation_name(self.nation),
            state.army(int(what)) if what.isdecimal() and len(what) < 9 else None,
        )
        if action == MUSTER:
            return (
                why_no_muster(state, self.nation)
                or f"{name} musters only in its own core regions that it controls (AR-5.8)."
            )
        if action in (ASSAULT, SALLY):
            return why_no_attempt(state, action, what, self.nation)
        if action == "leave":
            return alliances.why_not_leave(state, state.seats[self.nation])
        if action not in (MARCH, TRAVEL):
            return None
        who = army or whereabouts(state, what)
        if who is None or (
            army.nation != self.nation if army else what not in NATIONS[self.nation].characters
        ):
            return f"It is {name}’s go, and that is not {name}’s (AR-4.6)."
        if is_besieged(state, who):
            return "Besieged armies and characters cannot move (AR-7.2)."
        if action == TRAVEL:
            return "A character needs a Character die to move (AR-5.1)."
        return (
            "An army needs an Army or Muster/Army die to march, or a character and a Character die (AR-5.3)."
        )


class EndGo(Do):
    nation: str

    def run(self, state: State) -> None:
        state.cause, dice = f"{nation_name(self.nation)}’s go", state.nations[self.nation].dice
        state.tell(
            "end-go", f"{nation_name(self.nation)} ends its go{f', keeping {faces(dice)}' if dice else ''}."
        )
