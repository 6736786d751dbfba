"""The only ways that figures come onto, cross and leave the map, each with all its consequences."""

from rules.kernel import RulesError
from rules.kernel.words import counted
from rules.wotr import politics
from rules.wotr.armies import mixed
from rules.wotr.cards import on_table
from rules.wotr.characters import abilities, versions
from rules.wotr.components.board import NAME, OWNER, REGIONS, WORTH
from rules.wotr.components.forces import (
    LEADERS,
    NAMED_FIGURES,
    NATION_OF,
    Force,
    describe,
    force,
    has_units,
    only,
    without,
)
from rules.wotr.components.pieces import CHARACTERS, ENEMY, FREE, SHADOW, Side
from rules.wotr.position import army, controller, figures_at, victory_points
from rules.wotr.state import Do, State, Steps
from rules.wotr.teams import army_controller, is_shared
from rules.wotr.turn import repeats
from rules.wotr.words import does

# Where figures off the map can be. Characters wait OUTSIDE: in the Fellowship, or not yet in play.
REINFORCEMENTS, CASUALTIES, ELIMINATED = "reinforcements", "casualties", "eliminated"
REPLACED, OUTSIDE = "replaced", "outside"


def add(
    state: State, side: Side, region: str, figures: Force, text: str = "", pool: str = REINFORCEMENTS
) -> None:
    _take_from(state, pool, figures)
    _set(state, side, region, figures_at(state, side, region) + figures)
    text = text or f"{does(side, 'recruit')} {describe(figures)} in {NAME[region]}."
    state.tell("recruit", text, side=side, region=region, figures=list(figures), came_from=pool)
    take_control(state, region)


def move(
    state: State,
    side: Side,
    source: str,
    destination: str,
    figures: Force,
    verb: str = "move",
    *,
    rouses: bool = True,
    came_through: bool = False,
    passes_through: bool = False,
) -> None:
    """Move figures, and at once capture and activate whatever their arrival does (MOVE-6).

    `rouses` is false for a retreat or for passing through, when Companions activate no Nation (POL-3).
    `came_through` and `passes_through` say that the source and the destination are only on an Army's way.
    """
    if source != destination:
        _set(state, side, source, without(figures_at(state, side, source), figures), came_through)
        _set(state, side, destination, figures_at(state, side, destination) + figures, passes_through)
        text = f"{does(side, verb)} {describe(figures)} from {NAME[source]} to {NAME[destination]}."
        state.tell("move", text, side=side, source=source, destination=destination, figures=list(figures))
    else:
        state.tell("no-effect", f"{describe(figures)} stay{'s' * (len(figures) == 1)} in {NAME[source]}.")
    if has_units(figures):
        if not passes_through and mixed.has_both_seats(state, side, figures):
            mixed.mix(state, side, destination)  # A mixed Army stays so, and takes in any that it joins.
        nation = REGIONS[destination].nation
        if side == SHADOW and nation:
            politics.activate(state, nation, politics.INVASION, destination, "invaded")
        take_control(state, destination)
        take_control(state, source)
        on_table.review(state)
    if rouses and side == FREE:
        politics.companions_arrive(state, figures, destination)


def eliminate(state: State, side: Side, region: str, figures: Force) -> None:
    """Eliminate figures from the region (TERM-12).

    Shadow's go back to reinforcements and the Free Peoples' to the casualties. Characters leave the game.
    """
    named = only(figures, NAMED_FIGURES)
    if others := without(figures, named):
        text = f"{does(side, 'lose')} {describe(others)} in {NAME[region]}."
        remove(state, side, region, others, graveyard(side), text)
    if named:
        text = f"{describe(named)} {'is' if len(named) == 1 else 'are'} eliminated in {NAME[region]}."
        remove(state, side, region, named, ELIMINATED, text)
    for id in named:
        if abilities.of(state, id).lapses_at_death:
            versions.turn_to(state, id)


def slay(state: State, side: Side, region: str, figures: Force) -> Steps:
    """Eliminate figures, but for those who can escape death in a battle. Returns how they escape."""
    silenced = state.battle and state.battle.fighter(side).silenced
    able = [id for id in only(figures, NAMED_FIGURES) if state.battle and id != silenced]
    escapes = {id: escape(id, region) for id in able if (escape := abilities.of(state, id).escapes)}
    eliminate(state, side, region, without(figures, escapes))
    return list(escapes.values())


def remove(state: State, side: Side, region: str, figures: Force, pool: str, text: str) -> None:
    _set(state, side, region, without(figures_at(state, side, region), figures))
    _put_in(state, pool, figures)
    state.tell("remove", text, side=side, region=region, figures=list(figures), went_to=pool)
    left = figures_at(state, side, region)
    if not has_units(left) and (leaders := only(left, LEADERS)):
        eliminate(state, side, region, leaders)  # A Leader cannot stay without a unit (TERM-4).
    # Losses in a battle are simultaneous, so control waits for its end (CAS-2, CAP-1).
    if not state.battle:
        take_control(state, region)
    on_table.review(state)


def swap(state: State, side: Side, region: str, old: str, new: str, came_from: str, went_to: str) -> None:
    """Replace a figure in one motion, so that the Army is never without it."""
    _take_from(state, came_from, (new,))
    _set(state, side, region, (*without(figures_at(state, side, region), [old]), new))
    _put_in(state, went_to, (old,))
    text = f"{describe((old,))} becomes {describe((new,))} in {NAME[region]}."
    state.tell("swap", text, side=side, region=region, old=old, new=new, came_from=came_from, went_to=went_to)


def graveyard(side: Side) -> str:
    return CASUALTIES if side == FREE else REINFORCEMENTS


def take_control(state: State, region: str, victors: Force = ()) -> None:
    """A Settlement changes hands when only its holder's enemy has units there (CAP-1, CAP-2).

    It is credited to whoever controls the `victors` of a battle, or else the units that are there (TEAM-30).
    """
    holder = controller(state, region)
    if holder is None or army(state, holder, region) or not army(state, ENEMY[holder], region):
        return
    side, is_capture = ENEMY[holder], holder == OWNER[region]
    state.captured ^= {region}
    seat = army_controller(state, side, victors if has_units(victors) else army(state, side, region))
    captors = [captor for captor in state.captors if captor[0] != region]
    state.captors = tuple(captors + [(region, seat)] * (is_capture and is_shared(state, side)))
    text = f"{does(side, 'capture' if is_capture else 'retake')} {NAME[region]}."
    if WORTH[region]:
        scorer = ENEMY[OWNER[region]]
        text += f" {does(scorer, 'hold')} {counted(victory_points(state, scorer), 'Victory point')}."
    state.tell("capture", text, side=side, seat=seat, region=region)
    nation = REGIONS[region].nation
    if is_capture and nation:
        politics.advance(state, nation, f"{NAME[region]} lost")
    for id, there, _ in abilities.on_the_map(state, "falls_with_settlement"):
        if there == region and CHARACTERS[id].side != side:
            eliminate(state, ENEMY[side], region, (id,))


def _set(state: State, side: Side, region: str, figures: Force, in_passing: bool = False) -> None:
    before = figures_at(state, side, region)
    if figures:
        state.figures[side][region] = force(figures)
    else:
        del state.figures[side][region]
    if not in_passing:
        mixed.review(state, side, region, before)


def _take_from(state: State, pool: str, figures: Force) -> None:
    if pool == CASUALTIES:
        state.casualties = without(state.casualties, figures)
    elif pool == REINFORCEMENTS:
        for id in figures:
            if not state.reinforcements[id]:
                raise RulesError(f"There is no {id} in the reinforcements.")
            state.reinforcements[id] -= 1


def _put_in(state: State, pool: str, figures: Force) -> None:
    if pool == REINFORCEMENTS:
        for id in figures:
            state.reinforcements[id] += 1
    else:
        setattr(state, pool, force(getattr(state, pool) + figures))


class PlaceRecruits(Do, tag="Place"):
    """Recruit these figures."""

    side: Side
    region: str
    figures: Force

    def run(self, state: State) -> None:
        add(state, self.side, self.region, self.figures)
        for id in only(self.figures, NATION_OF):
            repeats.note_nation(state, NATION_OF[id])


class Move(Do):
    side: Side
    source: str
    destination: str
    figures: Force
    verb: str = "move"
    rouses: bool = True
    passes_through: bool = False
    came_through: bool = False

    def run(self, state: State) -> None:
        side, end, onward = self.side, self.destination, self.passes_through
        move(
            state,
            side,
            self.source,
            end,
            self.figures,
            self.verb,
            rouses=self.rouses,
            came_through=self.came_through,
            passes_through=onward,
        )
        if self.verb == "move" and not onward:
            repeats.note_army(state, side, self.figures, end)
            if has_units(self.figures):
                abilities.army_acts(state, self.figures)


class Eliminate(Do):
    side: Side
    region: str
    figures: Force

    def run(self, state: State) -> Steps:
        return slay(state, self.side, self.region, self.figures)
