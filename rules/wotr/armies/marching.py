"""Moving Armies (section 9)."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from rules.kernel import Answer, Form, Menu, Option
from rules.kernel.words import listed
from rules.wotr.armies import mixed, stacking
from rules.wotr.armies.figures import Move
from rules.wotr.cards import on_table
from rules.wotr.characters import abilities, versions
from rules.wotr.components.board import NAME, NEIGHBOURS, REGIONS, why_not_adjacent
from rules.wotr.components.card_catalog import CARDS
from rules.wotr.components.forces import (
    ELITES,
    LEADERS,
    NAMED_FIGURES,
    RINGWRAITHS,
    Force,
    brief,
    describe,
    fields,
    force,
    has_units,
    units,
    without,
)
from rules.wotr.components.pieces import (
    CHARACTERS,
    COMPANIONS,
    ENEMY,
    MINIONS,
    ROOTED,
    SHADOW,
    WITCH_KING,
    Side,
)
from rules.wotr.politics import may_enter
from rules.wotr.position import army, besieged, controller, figures_at, is_free_for_armies
from rules.wotr.questions import Ask, Question
from rules.wotr.state import State, Step, Steps
from rules.wotr.teams import acting_player, is_team_game
from rules.wotr.turn import repeats
from rules.wotr.words import citing

Path = tuple[str, ...]
"""The regions entered, in order."""

# Who must be among the figures that move or attack.
ANY_LEADER, A_COMPANION, A_NAZGUL = "leader", "companion", "nazgul"
_ESCORTS = {
    ANY_LEADER: (LEADERS | RINGWRAITHS | NAMED_FIGURES, "a Leader, Nazgûl or Character"),
    A_COMPANION: (COMPANIONS, "a Companion"),
    A_NAZGUL: (RINGWRAITHS, "a Nazgûl"),
    **{id: (frozenset((id,)), CHARACTERS[id].name.replace("The ", "the ")) for id in MINIONS},
}


class MoveTerms(Struct, frozen=True, kw_only=True):
    """The terms on which a die or a card moves Armies."""

    side: Side
    armies: int = 1
    """How many Armies may still move."""
    required: int = 1
    """How many Armies must still move, if they can."""
    distance: int = 1
    escort: str | None = None
    sources: tuple[str, ...] | None = None
    goals: tuple[str, ...] | None = None
    jumps: bool = False
    """The Army goes straight to one of `goals`, even out of a siege."""
    arrived: tuple[tuple[str, Force], ...] = ()
    """Who has already moved in this action, and to where (MOVE-4)."""
    were_separate: tuple[str, ...] = ()
    """Where they found separate Armies, which stay so for the action's other moves (MOVE-4, TEAM-13)."""


def elite_leaders(state: State, figures: Force) -> int:
    """How many of these Elites a Character makes Leaders, for movement and combat."""
    if ELITES.isdisjoint(figures):
        return 0
    masters = abilities.on_the_map(state, "elites_lead_anywhere")
    return sum(figures.count(id) for _, _, kinds in masters for id in kinds(state))


def lacks_escort(state: State, figures: Force, escort: str | None) -> str | None:
    """The kind of figure that must go along and is missing, in words. None if the group has one."""
    if escort is None or not _ESCORTS[escort][0].isdisjoint(figures):
        return None
    if escort == ANY_LEADER and elite_leaders(state, figures):
        return None
    return _ESCORTS[escort][1]


def why_not_party(
    state: State, side: Side, source: str, party: Force, escort: str | None = None
) -> str | None:
    """Why this group cannot move, or None if it can.

    It needs a unit, and must not leave a Free Peoples Leader without one (MOVE-3). For a Character result it
    also needs a Leader, Nazgûl or Character (MOVE-2).
    """
    if not has_units(party):
        return "At least one unit must go (MOVE-3)."
    if missing := lacks_escort(state, party, escort):
        rule = "CARD-8" if escort in (A_COMPANION, A_NAZGUL, WITCH_KING) else "MOVE-2"
        return f"This move must take {missing} along ({rule})."
    there = figures_at(state, side, source)
    staying = () if party == there else without(there, party)
    if not LEADERS.isdisjoint(staying) and not has_units(staying):
        return "A Free Peoples Leader cannot be left without a unit (MOVE-3)."
    return None


def why_not_act(state: State, side: Side, source: str, whole: Force, party: Force) -> str | None:
    """Why the acting player of three or four cannot move or attack with this part of the whole Army."""
    if not is_team_game(state):
        return None
    reason = mixed.why_not_split(state, side, whole, party, acting_player(state, side))
    return reason or repeats.why_army_barred(state, side, source, party)


def _why_not_march(state: State, march: MoveTerms, source: str, party: Force) -> str | None:
    reason = why_not_party(state, march.side, source, party, march.escort)
    return reason or why_not_act(state, march.side, source, _stood_there(state, march, source), party)


def fullest(
    state: State, side: Side, whole: Force, able: Force, why_not: Callable[[Force], str | None]
) -> Force:
    """All who are able and whom the player would control, or else nobody.

    One unit is left out if it has to stay with a Leader who is not able.
    """
    for part in mixed.controlled_parts(state, side, whole, able):
        if not why_not(part):
            return part
        for id in dict.fromkeys(units(part)):
            if not why_not(party := without(part, [id])):
                return party
    return ()


def why_closed(state: State, side: Side, region: str) -> str | None:
    """Why an Army cannot enter the region: enemy units hold it (MOVE-5), or a table card closes it."""
    if not is_free_for_armies(state, side, region):
        return f"{NAME[region]} holds an enemy Army, so it can only be attacked (MOVE-5)."
    if card := on_table.closed_by(state, side, region):
        return f"{CARDS[card].title} keeps Shadow Armies out of {NAME[region]} (CARD-6)."
    return None


def mobile(state: State, figures: Force) -> Force:
    """The figures that can move, which is all but the Characters of Level 0 (CMOVE-6)."""
    if ROOTED.isdisjoint(figures):
        return figures
    return tuple([id for id in figures if id not in ROOTED or versions.character(state, id).level])


def _stood_there(state: State, march: MoveTerms, source: str) -> Force:
    """Those who have just arrived cannot move again, and are not yet part of the Army (MOVE-4, TEAM-17)."""
    figures = figures_at(state, march.side, source)
    for region, arrived in march.arrived:
        if region == source:
            figures = without(figures, arrived)
    return figures


def _unmoved(state: State, march: MoveTerms, source: str) -> Force:
    figures = mobile(state, _stood_there(state, march, source))
    return mixed.commanded(state, march.side, source, figures, were_separate=source in march.were_separate)


def _allowed_along(state: State, figures: Force, path: Path) -> Force:
    """Those of the figures whom the Political Track lets take the path (POL-7)."""
    for region in path:
        if REGIONS[region].nation:
            barred = [id for id in set(figures) if not may_enter(state, id, region)]
            figures = tuple([id for id in figures if id not in barred]) if barred else figures
    return figures


def may_go(state: State, march: MoveTerms, source: str, path: Path) -> Force:
    return _allowed_along(state, _unmoved(state, march, source), path)


def _fullest_of(state: State, march: MoveTerms, source: str, able: Force) -> Force:
    whole = _stood_there(state, march, source)
    return fullest(state, march.side, whole, able, lambda party: _why_not_march(state, march, source, party))


def fullest_party(state: State, march: MoveTerms, source: str, path: Path) -> Force:
    """The largest group that may take the path. It is empty if no group may."""
    return _fullest_of(state, march, source, may_go(state, march, source, path))


def _paths(state: State, march: MoveTerms, source: str) -> Iterator[Path]:
    """The paths that some part of the Army can take, the shortest first."""
    if not (ready := _unmoved(state, march, source)) or lacks_escort(state, ready, march.escort):
        return
    if not march.jumps and besieged(state, source) == march.side:
        return
    edge: list[Path] = [()]
    parties: dict[Force, Force] = {(): ()}  # Most paths are open to the same figures.
    if ready == figures_at(state, march.side, source) and has_units(ready) and not is_team_game(state):
        parties[ready] = ready  # A whole Army leaves nobody behind, so it needs no search.
    for _ in range(march.distance):
        longer = []
        for path in edge:
            for region in (march.goals or ()) if march.jumps else NEIGHBOURS[path[-1] if path else source]:
                lifts_own_siege = region == source and army(state, ENEMY[march.side], source)
                if lifts_own_siege or why_closed(state, march.side, region):
                    continue
                onward = (*path, region)
                if (able := _allowed_along(state, ready, onward)) not in parties:
                    parties[able] = _fullest_of(state, march, source, able)
                if parties[able]:
                    longer.append(onward)
                    if _may_end(state, march, source, onward):
                        yield onward
        edge = longer


def _may_end(state: State, march: MoveTerms, source: str, path: Path) -> bool:
    if march.goals is not None:
        return path[-1] in march.goals and path[-1] != source
    return path[-1] != source or any(_effects(state, march.side, path))


def _effects(state: State, side: Side, path: Path) -> tuple[frozenset[str], frozenset[str]]:
    """The Settlements that the path captures, and the Nations that it activates."""
    enemy = ENEMY[side]
    captured = [r for r in path if controller(state, r) == enemy and not army(state, enemy, r)]
    invaded = [nation for r in path if (nation := REGIONS[r].nation) and side == SHADOW]
    return frozenset(captured), frozenset(nation for nation in invaded if not state.politics[nation].active)


def _sources(state: State, march: MoveTerms) -> Iterator[str]:
    """In no particular order, so that the first is found quickly."""
    for source, figures in state.figures[march.side].items():
        if has_units(figures) and (march.sources is None or source in march.sources):
            is_led = not lacks_escort(state, figures, march.escort)
            if is_led and any(_paths(state, march, source)):
                yield source


def can_march(state: State, march: MoveTerms) -> bool:
    return any(_sources(state, march))


class MoveArmies(Ask):
    march: MoveTerms

    def question(self, state: State) -> Question:
        march = self.march
        options = [
            Option(
                source,
                NAME[source],
                [ChooseDestination(march, source)],
                brief(_unmoved(state, march, source)),
            )
            for source in sorted(_sources(state, march) if march.armies else ())
        ]
        if not options:
            return None
        if march.required <= 0:
            options.append(Option("done", "Move no more" if march.arrived else "Move none", finishes=True))
        text = (
            "You may move another Army. Which?"
            if march.arrived and not march.required
            else "Which Army moves?"
        )
        return march.side, Menu(
            "move-from",
            text,
            options,
            lambda id: self._excuse(state, id),
            always_ask=True,
            waiting_for="move an Army",
        )

    def _excuse(self, state: State, source: str) -> str | None:
        march = self.march
        if source not in REGIONS:
            return "An Army has to move (MOVE-1, CARD-5)." if source == "done" else None
        if not army(state, march.side, source):
            return f"You have no Army in {NAME[source]} (TERM-3)."
        if reason := mixed.why_not_commanded(state, march.side, source):
            return reason
        if march.sources is not None and source not in march.sources:
            return f"This card cannot move the Army in {NAME[source]} (CARD-8)."
        if besieged(state, source) == march.side and not march.jumps:
            return f"The Army in {NAME[source]} is besieged, and cannot move (SIEGE-5)."
        if not has_units(_unmoved(state, march, source)):
            return f"The units in {NAME[source]} have already moved in this action (MOVE-4)."
        return _why_not_march(state, march, source, _unmoved(state, march, source)) or (
            f"The Army in {NAME[source]} has nowhere it may go (MOVE-5, POL-7)."
        )


class ChooseDestination(Ask):
    march: MoveTerms
    source: str

    def question(self, state: State) -> Question:
        march, source = self.march, self.source
        ends = sorted({path[-1] for path in _paths(state, march, source)})
        options = [
            Option(end, NAME[end], [ChooseRoute(march, source, end)], _what_is_there(state, march.side, end))
            for end in ends
        ]
        text = f"Where does the Army in {NAME[source]} go?"
        return march.side, Menu(
            "move-to",
            text,
            options,
            lambda id: self._excuse(state, id),
            always_ask=True,
            waiting_for="move an Army",
        )

    def _excuse(self, state: State, region: str) -> str | None:
        march = self.march
        if region not in REGIONS:
            return None
        if march.distance > 1 or march.jumps:
            return (
                why_closed(state, march.side, region)
                or f"This card cannot take it to {NAME[region]} (MOVE-7)."
            )
        if region not in NEIGHBOURS[self.source]:
            return why_not_adjacent(self.source, region, "MOVE-1")
        return why_closed(state, march.side, region) or (
            "A Nation that is not At War cannot enter another Nation's regions, "
            f"such as {NAME[region]} (POL-7)."
        )


def _what_is_there(state: State, side: Side, region: str) -> str:
    if friends := army(state, side, region):
        return f"Joins {brief(friends)}"
    return "Captures it" if controller(state, region) == ENEMY[side] else ""


class ChooseRoute(Ask):
    """The player picks the path of an Army that a card moves through several regions (MOVE-7).

    Paths that the same figures can take, with the same captures and activations, are offered as one.
    """

    march: MoveTerms
    source: str
    destination: str

    def question(self, state: State) -> Question:
        march, source = self.march, self.source
        routes: dict[object, Path] = {}
        for path in _paths(state, march, source) if march.distance > 1 else [(self.destination,)]:
            if path[-1] == self.destination:
                routes.setdefault(
                    (_effects(state, march.side, path), may_go(state, march, source, path)), path
                )
        options = [
            Option(
                "+".join(path),
                f"Through {listed([NAME[region] for region in path[:-1]])}" if path[:-1] else "Directly",
                [ChooseMovingFigures(march, source, path)],
            )
            for path in routes.values()
        ]
        return march.side, Menu(
            "move-through",
            f"By which road to {NAME[self.destination]}?",
            options,
            citing("Every region on the road must be open to the Army (MOVE-7)."),
            waiting_for="move an Army",
        )


class ChooseMovingFigures(Ask, tag="ChooseParty"):
    march: MoveTerms
    source: str
    path: Path

    def question(self, state: State) -> Question:
        march, source, end = self.march, self.source, self.path[-1]
        able = may_go(state, march, source, self.path)
        text = f"Who goes from {NAME[source]} to {NAME[end]}?"
        if held_back := without(_unmoved(state, march, source), able):
            text += f" Not At War, so staying behind: {describe(held_back)} (POL-7)."
        # An Army that lands to relieve a garrison fights alone, and never goes inside.
        joins = end != source and besieged(state, end) != march.side
        return march.side, Form(
            "move-figures",
            text,
            fields(able),
            lambda party: self._then(state, party),
            lambda party: _why_not_march(state, march, source, party),
            suggested=fullest_party(state, march, source, self.path),
            warn=lambda party: stacking.warning(state, march.side, end, party) if joins else "",
            always_ask=True,
            waiting_for="move an Army",
            excuse=lambda id: self._excuse(state, id),
        )

    def _excuse(self, state: State, id: str) -> str:
        march, there = self.march, figures_at(state, self.march.side, self.source)
        if id in there:
            if not mobile(state, (id,)):
                how = "cannot move at Level 0" if versions.second(state.ruleset, id) else "never moves"
                return f"{CHARACTERS[id].name} {how} (CMOVE-6)."
            if id in _stood_there(state, march, self.source) and id not in _unmoved(
                state, march, self.source
            ):
                if self.source in march.were_separate:
                    return "Your teammate's Army is separate, and none merge during an action (MOVE-4)."
                return "Your teammate's figures go only in a mixed Army that you control (TEAM-15, TEAM-19)."
            if not all(may_enter(state, id, region) for region in self.path):
                return "A Nation that is not At War cannot enter another Nation's regions (POL-7)."
            if _unmoved(state, march, self.source).count(id) < there.count(id):
                return "No figure moves twice in one action (MOVE-4)."
        return f"Only figures of the Army in {NAME[self.source]} can go (MOVE-3)."

    def _then(self, state: State, answer: Answer) -> Steps:
        march, party, legs = self.march, force(answer), list(pairwise((self.source, *self.path)))
        moves: list[Step] = [
            Move(
                march.side,
                *leg,
                party,
                rouses=number == len(legs),
                came_through=number > 1,
                passes_through=number < len(legs),
            )
            for number, leg in enumerate(legs, 1)
        ]
        end = self.path[-1]
        rest = replace(
            march,
            armies=march.armies - 1,
            required=max(0, march.required - 1),
            arrived=(*march.arrived, (end, party)),
            were_separate=march.were_separate + (end,) * (end in mixed.separate_armies(state, march.side)),
        )
        return [*moves, MoveArmies(rest)]
