"""Moving Companions, Nazgûl and Minions without an Army (section 7)."""

from msgspec import Struct
from msgspec.structs import replace

from rules.kernel import Form, Menu, Option
from rules.kernel.words import counted
from rules.wotr.armies.figures import Move, move
from rules.wotr.characters import abilities, versions
from rules.wotr.components.board import NAME, REGIONS, STRONGHOLDS, reach
from rules.wotr.components.forces import RINGWRAITHS, Force, brief, describe, fields, force, only, without
from rules.wotr.components.pieces import (
    CHARACTERS,
    FREE,
    MINIONS,
    MOUTH,
    SARUMAN,
    SHADOW,
    TRAVELLING_COMPANIONS,
)
from rules.wotr.position import army, besieged, figures_at, holds_stronghold, regions_with, where
from rules.wotr.questions import Ask, MatterToDecide, Question
from rules.wotr.state import Do, State, Step, Steps
from rules.wotr.teams import acting_player, is_own, why_not_own
from rules.wotr.words import citing


class CompanionMoveBonus(Struct, frozen=True, kw_only=True):
    """The ways in which a card lets Companions move further than usual."""

    further: int = 0
    level: int | None = None
    enters_sieges: bool = False

    def distance(self, group: Force) -> int:
        """How many regions the group may travel (CMOVE-2)."""
        return (self.level or level_of(group)) + self.further


def level_of(group: Force) -> int:
    """A group moves at its highest Level (CMOVE-2). Every version moves like the first (COUN-6)."""
    return max(
        pace(group) if (pace := abilities.of_version(id).pace) else CHARACTERS[id].level for id in group
    )


def companion_reach(
    state: State, source: str, distance: int, *, enters_sieges: bool = False
) -> dict[str, int]:
    """The regions that Companions can reach, with the distance to each (CMOVE-3).

    They stop at a Stronghold that Shadow controls, and cannot enter or leave one where the Free Peoples are
    besieged.
    """
    if besieged(state, source) == FREE:
        return {source: 0}
    sealed = {region for region in STRONGHOLDS if besieged(state, region) == FREE}
    return reach(
        source,
        distance,
        lambda region: enters_sieges or region not in sealed,
        lambda region: region not in sealed and not holds_stronghold(state, SHADOW, region),
    )


def someone(picked: Force) -> str | None:
    return None if picked else "Choose at least one."


def distance_note(distance: int) -> str:
    return f"{counted(distance, 'region')} away" if distance else "Where it is now"


class MoveCompanions(Ask):
    """The Free Peoples move any or all of the Companions on the map, each once (CMOVE-1)."""

    moved: Force = ()
    required: bool = True
    one_group: bool = False
    pace: CompanionMoveBonus = CompanionMoveBonus()

    def question(self, state: State) -> Question:
        options = []
        for region in regions_with(state, FREE, TRAVELLING_COMPANIONS.difference(self.moved)):
            group = tuple(
                id
                for id in only(figures_at(state, FREE, region), TRAVELLING_COMPANIONS)
                if id not in self.moved
            )
            options.append(
                Option(region, NAME[region], [ChooseCompanions(self, region, group)], brief(group))
            )
        if not options:
            return None
        if not self.required:
            options.append(Option("done", "Move no more", finishes=True))
        return FREE, Menu(
            "companions-from",
            "Move Companions from where?",
            options,
            citing("Each Companion on the map moves once, from where he stands (CMOVE-1)."),
            waiting_for="move Companions",
        )


class ChooseCompanions(Ask):
    terms: MoveCompanions
    source: str
    present: Force

    def question(self, state: State) -> Question:
        def then(picked: Force) -> list[Step]:
            group, pace = force(picked), self.terms.pace
            steps: list[Step] = [
                ChooseCompanionsDestination(self.source, group, pace.distance(group), pace.enters_sieges)
            ]
            if not self.terms.one_group:
                steps.append(MoveCompanions(force(self.terms.moved + group), required=False))
            return steps

        text = f"Who travels together from {NAME[self.source]}?"
        return FREE, Form(
            "companions",
            text,
            fields(self.present),
            then,
            someone,
            suggested=self.present,
            excuse=citing("A group starts in one region, and each Companion moves once (CMOVE-1, CMOVE-2)."),
            waiting_for="move Companions",
        )


class ChooseCompanionsDestination(Ask, tag="Walk"):
    """A group picks where to stop. Staying put is a move too, and can activate a Nation (POL-3)."""

    source: str
    group: Force
    distance: int
    enters_sieges: bool = False
    from_hunt: bool = False

    def matter(self, state: State) -> MatterToDecide:
        return MatterToDecide(for_the_leader=self.from_hunt)

    def question(self, state: State) -> Question:
        regions = companion_reach(state, self.source, self.distance, enters_sieges=self.enters_sieges)
        options = [
            Option(end, NAME[end], [Move(FREE, self.source, end, self.group)], distance_note(regions[end]))
            for end in sorted(regions)
        ]
        text = (
            f"Move {describe(self.group)} up to {counted(self.distance, 'region')} "
            f"from {NAME[self.source]}. Where to?"
        )
        return FREE, Menu("companions-to", text, options, self._excuse, waiting_for="move Companions")

    def _excuse(self, region: str) -> str | None:
        if region not in REGIONS:
            return None
        return (
            f"{NAME[region]} is too far, or a siege or a Shadow Stronghold bars the way (CMOVE-2, CMOVE-3)."
        )


def is_barred_to_minions(state: State, region: str) -> bool:
    """Nazgûl and Minions cannot enter an unbesieged Stronghold in Free Peoples' hands (CMOVE-4, CMOVE-5)."""
    return holds_stronghold(state, FREE, region) and not army(state, SHADOW, region)


_RIDERS = force(MINIONS - RINGWRAITHS)


def minion_reach(state: State, minion: str) -> list[str]:
    """A Minion who does not fly moves up to his Level (CMOVE-5).

    He cannot enter or leave a siege of Shadow's Stronghold, or enter an unbesieged Free Peoples one.
    """
    level = versions.character(state, minion).level
    source = where(state, minion) if level else None
    if source is None or besieged(state, source) == SHADOW or why_not_own(state, SHADOW, minion):
        return []
    regions = reach(
        source,
        level,
        lambda region: besieged(state, region) != SHADOW and not is_barred_to_minions(state, region),
    )
    return sorted(regions.keys() - {source})


def fliers(state: State) -> frozenset[str]:
    """Either Shadow player flies the eight Nazgûl, but only his own seat the Witch-king (TEAM-10)."""
    return frozenset(id for id in RINGWRAITHS if is_own(acting_player(state, SHADOW), id))


def can_move_minions(state: State) -> bool:
    return bool(regions_with(state, SHADOW, fliers(state))) or any(minion_reach(state, id) for id in _RIDERS)


class Fly(Ask):
    """Shadow flies any or all Nazgûl, each once (CMOVE-4). With a die, the other Minions may move too."""

    mouth_too: bool = False
    required: bool = False
    landed: tuple[tuple[str, Force], ...] = ()
    ridden: Force = ()

    def question(self, state: State) -> Question:
        options, able = [], fliers(state)
        for region in regions_with(state, SHADOW, able):
            flown = [id for there, group in self.landed if there == region for id in group]
            if ready := without(only(figures_at(state, SHADOW, region), able), flown):
                options.append(
                    Option(region, NAME[region], [ChooseFliers(self, region, ready)], describe(ready))
                )
        for id in _RIDERS if self.mouth_too else ():
            if id not in self.ridden and minion_reach(state, id):
                rest = replace(self, required=False, ridden=(*self.ridden, id))
                options.append(Option(id, CHARACTERS[id].name, [RideMinion(id), rest]))
        if not options:
            return None
        if not self.required:
            options.append(Option("done", "Move no more", finishes=True))
        return SHADOW, Menu(
            "fly-from",
            "Move Nazgûl from where?",
            options,
            lambda id: _why_no_flight(state, id),
            waiting_for="move Nazgûl",
        )


def _why_no_flight(state: State, id: str) -> str:
    for minion in force(MINIONS - {SARUMAN}):
        if id in (minion, where(state, minion)) and (reason := why_not_own(state, SHADOW, minion)):
            return reason
    if id in _RIDERS and versions.character(state, id).level:
        return (
            f"{CHARACTERS[id].name} rides once, for a Character result, and never out of a siege (CMOVE-5)."
        )
    if id in _RIDERS and id != SARUMAN:
        return f"{CHARACTERS[id].name} cannot move at Level 0 (CMOVE-6)."
    return "Each Nazgûl flies once, from where it stands, and Saruman never moves (CMOVE-4, CMOVE-6)."


class ChooseFliers(Ask):
    flight: Fly
    source: str
    ready: Force

    def question(self, state: State) -> Question:
        return SHADOW, Form(
            "fly-figures",
            f"Who flies together from {NAME[self.source]}?",
            fields(self.ready),
            lambda picked: [ChooseLanding(self.flight, self.source, force(picked))],
            someone,
            suggested=self.ready,
            excuse=lambda id: _why_no_flight(state, id),
            waiting_for="move Nazgûl",
        )


class ChooseLanding(Ask):
    flight: Fly
    source: str
    group: Force

    def question(self, state: State) -> Question:
        barred = {region for region in STRONGHOLDS if is_barred_to_minions(state, region)}
        own, hunted = (
            state.figures[SHADOW],
            state.fellowship.region if state.fellowship.mordor_step is None else None,
        )
        options = [
            Option(
                region,
                NAME[region],
                (LandNazgul(self.flight, self.source, region, self.group),),
                "The Fellowship" if region == hunted else brief(own[region]) if region in own else "",
            )
            for region in REGIONS
            if region != self.source and region not in barred
        ]
        return SHADOW, Menu(
            "fly-to",
            f"Fly {describe(self.group)} from {NAME[self.source]}. Where to?",
            options,
            lambda id: (
                "Nazgûl cannot enter an enemy Stronghold unless it is besieged (CMOVE-4)."
                if id in barred
                else "A Nazgûl that moves flies to another region (CMOVE-4)."
            ),
            waiting_for="move Nazgûl",
        )


class LandNazgul(Do, tag="Land"):
    flight: Fly
    source: str
    destination: str
    group: Force

    def run(self, state: State) -> Steps:
        move(state, SHADOW, self.source, self.destination, self.group)
        return [
            replace(self.flight, required=False, landed=(*self.flight.landed, (self.destination, self.group)))
        ]


class RideMinion(Ask, tag="RideMouth"):
    minion: str = MOUTH

    def question(self, state: State) -> Question:
        id, source = self.minion, where(state, self.minion)
        assert source
        options = [
            Option(end, NAME[end], [Move(SHADOW, source, end, (id,))]) for end in minion_reach(state, id)
        ]
        name = CHARACTERS[id].name.replace("The ", "the ")
        return SHADOW, Menu(
            "mouth-to" if id == MOUTH else "minion-to",
            f"Where does {name} {'ride' if id == MOUTH else 'go'}?",
            options,
            citing(
                f"He rides up to {versions.character(state, id).level} regions, and never into a siege "
                "of his own side, or an enemy Stronghold that is not besieged (CMOVE-5)."
            ),
        )
