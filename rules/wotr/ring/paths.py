"""The path of the Fellowship's figure when it is declared or revealed (FEL-4, FEL-5, FEL-7)."""

from collections.abc import Collection
from typing import ClassVar

from msgspec.structs import replace

from rules.kernel import Menu, Option, RulesError
from rules.kernel.words import counted, listed
from rules.wotr.cards import on_table
from rules.wotr.characters import abilities
from rules.wotr.characters.travel import distance_note
from rules.wotr.components.board import NAME, NEIGHBOURS, OWNER, REGIONS, STRONGHOLDS, distances
from rules.wotr.components.card_catalog import CARDS
from rules.wotr.components.pieces import CHARACTERS, FREE, SHADOW
from rules.wotr.position import is_haven, is_unconquered
from rules.wotr.questions import Ask, Question
from rules.wotr.ring import fellowship
from rules.wotr.state import State, Step, Steps
from rules.wotr.words import citing

Touched = tuple[str, ...]
"""The regions on a path that matter: Shadow's Strongholds, and those that a card or Character watches."""


def strongholds(state: State, regions: Touched) -> list[str]:
    """The Shadow Strongholds among these regions that Shadow controls. Each costs a tile (FEL-8)."""
    return [r for r in regions if is_unconquered(state, r, STRONGHOLDS) and OWNER[r] == SHADOW]


def _watchers(state: State) -> list[tuple[str, Collection[str]]]:
    """The name of each card and Character that watches for the Fellowship, and the regions watched."""
    cards = [
        (CARDS[card].title, rule.watches(state)) for card, rule in on_table.in_force(state) if rule.watches
    ]
    return cards + [(CHARACTERS[id].name, (at,)) for id, at, _ in abilities.on_the_map(state, "on_passing")]


def ambushes(state: State, touched: Touched, *, may_reveal: bool, between: Steps = ()) -> list[Step]:
    """What the path sets off: first the cards, then the steps `between`, then the Characters (TILE-4)."""
    cards = [
        rule.on_passing(may_reveal)
        for _, rule in on_table.in_force(state)
        if rule.on_passing and rule.watches and not set(touched).isdisjoint(rule.watches(state))
    ]
    characters = [step for _, region, step in abilities.on_the_map(state, "on_passing") if region in touched]
    return [*cards, *between, *characters]


def travel(state: State, destination: str, subject: str) -> None:
    source = state.fellowship.region
    way = (
        f"stays in {NAME[source]}"
        if source == destination
        else f"goes from {NAME[source]} to {NAME[destination]}"
    )
    changes = {"region": destination, "progress": 0}
    if source == destination:
        fellowship.change(state, "fellowship-moved", f"{subject} {way}.", changes, region=source)
    else:
        fellowship.change(
            state, "fellowship-moved", f"{subject} {way}.", changes, source=source, destination=destination
        )


def routes(state: State, *, revealed: bool) -> dict[str, list[Touched]]:
    """Where the figure may end, with the different paths there, the safest first."""
    party = state.fellowship
    perils = {region for _, regions in _watchers(state) for region in regions}
    if revealed:
        perils.update(strongholds(state, tuple(STRONGHOLDS)))
    edge = {(party.region, frozenset(perils & {party.region}))}
    seen = set(edge)
    for _ in range(party.progress):
        edge = {(to, met | {to} if to in perils else met) for at, met in edge for to in NEIGHBOURS[at]} - seen
        if not edge:
            break
        seen |= edge
    found: dict[str, list[Touched]] = {}
    for end, _, touched in sorted((end, len(met), tuple(sorted(met))) for end, met in seen):
        if not (revealed and party.progress and is_haven(state, end)):
            found.setdefault(end, []).append(touched)
    return found


class ChoosePath(Ask):
    """Ask for the Fellowship's destination, and then for its path if the paths have different risks."""

    revealed: ClassVar[bool]
    destination: str | None = None

    def arrive(self, destination: str, touched: Touched) -> Step:
        raise RulesError(f"{type(self).__name__} must define arrive()")

    def question(self, state: State) -> Question:
        found, party = routes(state, revealed=self.revealed), state.fellowship
        if self.destination:
            options = [self._road(state, self.destination, touched) for touched in found[self.destination]]
            return FREE, Menu(
                "fellowship-through",
                f"By which road to {NAME[self.destination]}?",
                options,
                citing("No such road is short enough for the Fellowship's Progress (FEL-4, FEL-7)."),
                waiting_for=self._task(),
            )
        options = [
            Option(
                end,
                NAME[end],
                [self.arrive(end, roads[0]) if len(roads) == 1 else replace(self, destination=end)],
                distance_note(distances(party.region)[end]) + self._prospect(state, end, roads[0]),
            )
            for end, roads in found.items()
        ]
        order = (
            "The Fellowship is revealed, and you must place it" if self.revealed else "Declare the Fellowship"
        )
        text = f"{order} up to {counted(party.progress, 'region')} from {NAME[party.region]}. Where?"
        if not party.progress:
            text = f"{order} where it stands, since its Progress is 0."
        return FREE, Menu(
            "fellowship-to",
            text,
            options,
            lambda id: self._excuse(state, id),
            always_ask=not self.revealed,
            waiting_for=self._task(),
        )

    def _task(self) -> str:
        return "place the revealed Fellowship" if self.revealed else "declare the Fellowship"

    def _road(self, state: State, end: str, touched: Touched) -> Option:
        label = f"By {listed([NAME[region] for region in touched])}" if touched else "By a safe road"
        note = self._prospect(state, end, touched).removeprefix("; ")
        return Option("+".join(touched) or "safe", label, [self.arrive(end, touched)], note)

    def _prospect(self, state: State, end: str, touched: Touched) -> str:
        notes = [
            f"risks {name}" for name, regions in _watchers(state) if not set(touched).isdisjoint(regions)
        ]
        if self.revealed and (count := len(strongholds(state, touched))):
            notes.append(counted(count, "Stronghold tile"))
        if not self.revealed and is_haven(state, end):
            notes.append("heals 1")
        return "".join(f"; {note}" for note in notes)

    def _excuse(self, state: State, region: str) -> str | None:
        if region not in REGIONS:
            return None
        party = state.fellowship
        distance = distances(party.region)[region]
        if distance > party.progress:
            rule = "FEL-7" if self.revealed else "FEL-4"
            return f"{NAME[region]} is {distance_note(distance)}, and Progress is {party.progress} ({rule})."
        return "A revealed Fellowship cannot end in a City or Stronghold of its own side (FEL-7)."
