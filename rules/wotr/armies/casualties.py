"""Taking hits, in a battle or from an Event (CAS-1 to CAS-4, CARD-7)."""

from collections.abc import Iterator

from rules.kernel import Menu, Option
from rules.kernel.words import capital, counted, listed
from rules.wotr.armies import figures, mixed
from rules.wotr.components.board import NAME
from rules.wotr.components.forces import (
    ELITE,
    ELITES,
    NATION_OF,
    REGULAR,
    Force,
    brief,
    code,
    describe,
    figure,
    force,
    has_units,
    nations,
    only,
    units,
    without,
)
from rules.wotr.components.pieces import FREE, NATIONS, Side
from rules.wotr.position import figures_at
from rules.wotr.questions import Ask, MatterToDecide, Question
from rules.wotr.state import Do, State, Steps
from rules.wotr.teams import army_controller, is_shared
from rules.wotr.words import citing

_LONGEST_LABEL = 80
_EVERY_HIT = "Every hit is taken: one removes a Regular or reduces an Elite, and two remove an Elite (CAS-1)."

Losses = tuple[Force, Force]
"""The units removed, and the Elites reduced."""


def can_absorb(army: Force) -> int:
    return len(units(army)) + len(only(army, ELITES))


def regular_for(state: State, side: Side, elite: str) -> str | None:
    """Where the Regular that replaces a reduced Elite comes from, if there is one (CAS-3)."""
    regular = figure(NATION_OF[elite], REGULAR)
    if side == FREE and regular in state.casualties:
        return figures.CASUALTIES
    return figures.REINFORCEMENTS if state.reinforcements[regular] else None


def reduce(state: State, side: Side, region: str, elite: str) -> None:
    if pool := regular_for(state, side, elite):
        figures.swap(
            state, side, region, elite, figure(NATION_OF[elite], REGULAR), pool, figures.graveyard(side)
        )
    else:
        state.tell("no-effect", "No Regular is left to replace the Elite (CAS-3).")
        figures.eliminate(state, side, region, (elite,))


def ways_to_take(army: Force, hits: int) -> list[Losses]:
    """Each different way to take the hits, those that keep most units first.

    Losing a Regular and reducing an Elite of its Nation is the same as removing the Elite, so it is left out.
    """
    hits = min(hits, can_absorb(army))
    return sorted(_share(army, nations(army), hits), key=lambda losses: len(losses[0]))


def _share(army: Force, among: tuple[str, ...], hits: int) -> Iterator[Losses]:
    if not among:
        if hits == 0:
            yield (), ()
        return
    regular, elite = figure(among[0], REGULAR), figure(among[0], ELITE)
    regulars, elites = army.count(regular), army.count(elite)
    for removed in range(min(elites, hits // 2) + 1):
        left = hits - 2 * removed
        singles = [(lost, 0) for lost in range(min(regulars, left), -1, -1)]
        singles += [(0, reduced) for reduced in range(1, min(elites - removed, left) + 1)]
        for lost, reduced in singles:
            for other_lost, other_reduced in _share(army, among[1:], left - lost - reduced):
                yield (regular,) * lost + (elite,) * removed + other_lost, (elite,) * reduced + other_reduced


def survivors(state: State, side: Side, army: Force, losses: Losses) -> Force:
    """The units that these losses would leave."""
    lost, reduced = losses
    left = list(without(units(army), lost + reduced))
    for elite in dict.fromkeys(reduced):
        regular = figure(NATION_OF[elite], REGULAR)
        spare = state.reinforcements[regular] + (state.casualties.count(regular) if side == FREE else 0)
        left += [regular] * min(spare, reduced.count(elite))
    return force(left)


def _by_nation(some: Force) -> list[tuple[str, Force]]:
    return [(nation, tuple(id for id in some if NATION_OF[id] == nation)) for nation in nations(some)]


class TakeHits(Ask):
    side: Side
    region: str
    hits: int
    spared: Force = ()
    """The side's figures in the region that cannot be hit, such as a rearguard."""
    leaders_fall: bool = False
    """Nazgûl and Characters die with the last unit."""

    def matter(self, state: State) -> MatterToDecide:
        return MatterToDecide(army=figures_at(state, self.side, self.region))

    def question(self, state: State) -> Question:
        army = without(figures_at(state, self.side, self.region), self.spared)
        if self.hits <= 0 or not has_units(army):
            return None
        options = [self._option(state, army, losses) for losses in ways_to_take(army, self.hits)]
        text = f"Your Army in {NAME[self.region]} takes {counted(self.hits, 'hit')}. It has {describe(army)}."
        return self.side, Menu("casualties", text, options, citing(_EVERY_HIT), waiting_for="take casualties")

    def _option(self, state: State, army: Force, losses: Losses) -> Option:
        lost, reduced = losses
        parts = [(verb, some) for verb, some in (("lose", lost), ("reduce", reduced)) if some]
        id = "+".join(
            f"{verb}:{','.join(f'{n}-{code(own)}' for n, own in _by_nation(some))}" for verb, some in parts
        )
        label = listed([f"{verb} {describe(some)}" for verb, some in parts])
        if len(label) > _LONGEST_LABEL:
            label = "; ".join(
                f"{verb} {', '.join(f'{NATIONS[n].adjective} {brief(own)}' for n, own in _by_nation(some))}"
                for verb, some in parts
            )
        then = [SufferLosses(self.side, self.region, lost, reduced, self.spared, self.leaders_fall)]
        left = survivors(state, self.side, army, losses)
        is_short = len(left) < len(units(army)) - len(lost)
        warning = "An Elite with no Regular to replace it is lost (CAS-3)." if is_short else ""
        return Option(id, capital(label), then, f"Leaves {brief(left)}", warning=warning)


class SufferLosses(Do):
    side: Side
    region: str
    lost: Force
    reduced: Force
    spared: Force
    leaders_fall: bool

    def run(self, state: State) -> Steps:
        before = self._army(state)
        if self.lost:
            figures.eliminate(state, self.side, self.region, self.lost)
        for elite in self.reduced:
            reduce(state, self.side, self.region, elite)
        left = self._army(state)
        if state.battle and is_shared(state, self.side) and not has_units(left):
            state.battle.last_controllers += (army_controller(state, self.side, before),)
        if self.leaders_fall and left and not has_units(left):
            return figures.slay(state, self.side, self.region, left)
        mixed.report_control(state, self.side, self.region, before, left)
        return []

    def _army(self, state: State) -> Force:
        """The figures by which control is counted, which leaves out a battle's rearguard (TEAM-17)."""
        there = figures_at(state, self.side, self.region)
        return without(there, self.spared) if self.leaders_fall else there
