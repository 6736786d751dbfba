"""Recruiting with a Muster result (MUS-1 to MUS-4), and by card or ability (MUS-6)."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from msgspec import Struct

from rules.kernel import Menu, Option
from rules.kernel.words import listed
from rules.wotr.armies import figures, stacking
from rules.wotr.armies.figures import PlaceRecruits
from rules.wotr.characters import abilities
from rules.wotr.components.board import NAME, OWNER, REGIONS, STRONGHOLDS, settlements
from rules.wotr.components.forces import (
    ELITE,
    FIGURES,
    LEADER,
    LEADERS,
    NATION_OF,
    NAZGUL,
    REGULAR,
    REGULARS,
    Force,
    brief,
    code,
    describe,
    figure,
    force,
    has_units,
    only,
)
from rules.wotr.components.pieces import ENEMY, FREE, NATIONS, NATIONS_OF, SHADOW, Side
from rules.wotr.politics import why_not_use
from rules.wotr.position import army, besieged, controller, figures_at, is_at_war, is_free
from rules.wotr.questions import Ask, Question
from rules.wotr.state import Do, State, Step
from rules.wotr.turn import repeats
from rules.wotr.words import Remark, citing

UNIT = "unit"
"""A Regular or an Elite, as the player chooses."""
_WHOSE = {FREE: "the Free Peoples’", SHADOW: "Shadow’s"}
_GROUPS = {ELITE: "An Elite", REGULAR: "A Regular", LEADER: "A Leader", NAZGUL: "A Nazgûl"}


def _musters_under_siege(state: State, region: str) -> bool:
    return any(there == region for _, there, _ in abilities.on_the_map(state, "musters_under_siege"))


def why_not_muster(state: State, side: Side, id: str, region: str, first: str | None = None) -> str | None:
    """Why a Muster result cannot recruit this figure here. `first` is where the first of a pair went."""
    kind, nation = FIGURES[id].kind, FIGURES[id].nation
    if OWNER.get(region) == ENEMY[side]:
        return f"{NAME[region]} is not {_WHOSE[side]}: a Nation musters only in its own Settlements (MUS-2)."
    if region in NAME and region not in OWNER:
        return f"{NAME[region]} has no Settlement to muster in (MUS-2)."
    if nation is None or FIGURES[id].side != side:
        return "A Muster result recruits your own units and Leaders (MUS-1, MUS-5)."
    if reason := why_not_use(state, nation):
        return reason
    if not is_at_war(state, nation):
        return f"{NATIONS[nation].name}: not At War, so a Muster result cannot recruit for it (MUS-2)."
    if not state.reinforcements[id]:
        return f"No {FIGURES[id].plural} are left in the reinforcements (MUS-2)."
    if region not in OWNER or REGIONS[region].nation != nation:
        return f"{FIGURES[id].plural} muster only in their own Nation's Settlements (MUS-2)."
    if region in state.captured or (
        army(state, ENEMY[side], region) and not _musters_under_siege(state, region)
    ):
        return f"{NAME[region]} is {'captured' if region in state.captured else 'besieged'} (MUS-2)."
    if kind == NAZGUL and region not in STRONGHOLDS:
        return "Nazgûl are recruited only in Sauron's Strongholds (MUS-4)."
    if kind == LEADER and not army(state, side, region):
        return f"A Leader needs a unit to lead, and {NAME[region]} has none (MUS-4)."
    if first and kind == ELITE:
        return "An Elite takes a whole Muster result (MUS-1)."
    if region == first:
        return "Two figures must go into two different Settlements (MUS-3)."
    return None


def musters(state: State, side: Side, first: str | None = None) -> Iterator[tuple[str, str]]:
    """Each figure and region that a Muster result could recruit, as pairs."""
    at_war = [nation for nation in NATIONS_OF[side] if is_at_war(state, nation)]
    for kind in (REGULAR, LEADER) if first else (ELITE, REGULAR, LEADER):
        for nation in at_war:
            id = figure(nation, kind)
            if state.reinforcements[id] and FIGURES[id].nation == nation:
                for region in settlements(nation):
                    if not why_not_muster(state, side, id, region, first):
                        yield id, region


class Muster(Ask):
    side: Side
    first: str | None = None

    def question(self, state: State) -> Question:
        options = [self._option(state, id, region) for id, region in musters(state, self.side, self.first)]
        if not options:
            return None
        text = "Recruit one Elite, or the first of two other figures."
        if self.first:
            text = "You may recruit a second figure, in another Settlement."
            options.append(Option("done", "Recruit no more", finishes=True))
        return self.side, Menu("recruit", text, options, lambda id: self._excuse(state, id), always_ask=True)

    def _option(self, state: State, id: str, region: str) -> Option:
        then: list[Step] = [PlaceRecruits(self.side, region, (id,))]
        if not self.first and FIGURES[id].kind != ELITE:
            then.append(Muster(self.side, region))
        return Option(
            f"{id}:{region}",
            f"{FIGURES[id].name} in {NAME[region]}",
            then,
            f"Joins {brief(there)}" if (there := figures_at(state, self.side, region)) else "",
            group=_GROUPS[FIGURES[id].kind],
            warning=stacking.warning(state, self.side, region, (id,)),
        )

    def _excuse(self, state: State, option: str) -> str | None:
        id, _, region = option.partition(":")
        return why_not_muster(state, self.side, id, region, self.first) if id in FIGURES else None


class CardRecruitment(Struct, frozen=True):
    """Figures that a card or ability recruits in one region."""

    nation: str
    region: str
    kinds: tuple[str, ...]


def takes_recruits(state: State, side: Side, region: str, *, besiegers_too: bool) -> bool:
    """A card may recruit in a free region, or inside its own side's besieged Stronghold (MUS-6).

    `besiegers_too` is false for a card that only names a Stronghold, which cannot add to its besiegers.
    """
    if besieged(state, region) == side:
        return True
    return is_free(state, side, region) and (besiegers_too or controller(state, region) != ENEMY[side])


def ways_to_raise(state: State, side: Side, levies: tuple[CardRecruitment, ...]) -> list[tuple[Force, ...]]:
    """Each way to recruit as many of the figures as the reinforcements allow: a Force for each Levy."""
    ways = []
    for way in product(*(_parts(state, side, levy) for levy in levies)):
        needed = Counter(id for part in way for id in part)
        if all(count <= state.reinforcements[id] for id, count in needed.items()):
            ways.append((needed.total(), way))
    most = max(count for count, _ in ways)
    return [way for count, way in ways if count == most and count]


def _parts(state: State, side: Side, levy: CardRecruitment) -> list[Force]:
    slots = [
        [*(figure(levy.nation, one) for one in ((ELITE, REGULAR) if kind == UNIT else (kind,))), ""]
        for kind in levy.kinds
    ]
    parts = dict.fromkeys(force(filter(None, picked)) for picked in product(*slots))
    is_empty = not army(state, side, levy.region)
    return [part for part in parts if not (is_empty and only(part, LEADERS) and not has_units(part))]


class Recruit(Ask):
    """Recruit as much as is possible. The owner picks Regulars or Elites, and shares out what is scarce."""

    side: Side
    levies: tuple[CardRecruitment, ...]
    besiegers_too: bool = False

    def question(self, state: State) -> Question:
        levies = tuple(
            levy
            for levy in self.levies
            if takes_recruits(state, self.side, levy.region, besiegers_too=self.besiegers_too)
            and not repeats.why_barred(state, levy.nation)
        )
        options = [
            self._option(state, [(levy.region, part) for levy, part in zip(levies, way, strict=True) if part])
            for way in ways_to_raise(state, self.side, levies)
        ]
        nobody = Option("none", "Nobody", [Remark("Nobody can be recruited there (MUS-6).")])
        return self.side, Menu(
            "card-recruit",
            "Recruit which figures?",
            options or [nobody],
            citing("Recruit as many of the figures as the reinforcements allow (CARD-5, MUS-6)."),
            waiting_for="recruit",
        )

    def _option(self, state: State, parts: list[tuple[str, Force]]) -> Option:
        say = describe if len(parts) == 1 else brief
        return Option(
            "+".join(f"{region}:{code(part)}" for region, part in parts),
            listed([f"{say(part)} in {NAME[region]}" for region, part in parts]),
            [PlaceRecruits(self.side, region, part) for region, part in parts],
            warning=" ".join(filter(None, (stacking.warning(state, self.side, *part) for part in parts))),
        )


def upgradable(state: State, side: Side, region: str) -> list[str]:
    """The Regulars there for which an Elite is in the reinforcements."""
    regulars = dict.fromkeys(only(figures_at(state, side, region), REGULARS))
    return [id for id in regulars if state.reinforcements[figure(NATION_OF[id], ELITE)]]


class ChooseRegularToUpgrade(Ask, tag="Upgrade"):
    """Swap one Regular for an Elite, if any can be."""

    side: Side
    regions: tuple[str, ...]
    nation: str | None = None

    def question(self, state: State) -> Question:
        options = [
            Option(
                f"{id}:{region}",
                f"{FIGURES[id].name} in {NAME[region]}",
                [UpgradeRegular(self.side, region, id)],
                brief(figures_at(state, self.side, region)),
            )
            for region in self.regions
            for id in upgradable(state, self.side, region)
            if self.nation in (None, NATION_OF[id]) and not why_not_use(state, NATION_OF[id])
        ]
        if not options:
            return None
        return self.side, Menu(
            "upgrade",
            "Which Regular becomes an Elite?",
            options,
            citing("It takes a Regular there, and an Elite of its Nation in the reinforcements (MUS-6)."),
            waiting_for="swap a Regular for an Elite",
        )


class UpgradeRegular(Do, tag="Promote"):
    side: Side
    region: str
    regular: str

    def run(self, state: State) -> None:
        elite, graveyard = figure(NATION_OF[self.regular], ELITE), figures.graveyard(self.side)
        figures.swap(state, self.side, self.region, self.regular, elite, figures.REINFORCEMENTS, graveyard)
        repeats.note_nation(state, NATION_OF[elite])
