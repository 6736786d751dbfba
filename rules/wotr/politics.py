"""The Political Track (section 13)."""

from rules.kernel import Menu, Option
from rules.kernel.words import counted
from rules.wotr.cards import on_table
from rules.wotr.characters import versions
from rules.wotr.components.board import NAME, REGIONS
from rules.wotr.components.card_catalog import CARDS
from rules.wotr.components.forces import NATION_OF, Force, nations
from rules.wotr.components.pieces import CHARACTERS, COMPANIONS, FREE, NATIONS, NATIONS_OF, Side
from rules.wotr.position import is_haven
from rules.wotr.questions import Ask, Question
from rules.wotr.state import Do, PoliticalStanding, State
from rules.wotr.teams import why_not_own
from rules.wotr.turn import repeats

# What can activate a Nation (POL-3).
INVASION, ATTACK, DECLARATION, COMPANION, DECREE = "invasion", "attack", "declaration", "companion", "decree"
FURTHEST_FROM_WAR = 3


def describe(standing: PoliticalStanding) -> str:
    if standing.steps == 0:
        return "At War"
    return f"{'active' if standing.active else 'passive'}, {counted(standing.steps, 'step')} from war"


def _news(before: PoliticalStanding, after: PoliticalStanding) -> str:
    if after.steps == 0 or after.active != before.active:
        return f"now {describe(after)}"
    return f"now {counted(after.steps, 'step')} from war{'' if after.active else ', still passive'}"


def set_standing(state: State, nation: str, standing: PoliticalStanding, why: str = "") -> None:
    before = state.politics[nation]
    if standing != before:
        state.politics[nation] = standing
        text = f"{NATIONS[nation].name}{f' ({why})' if why else ''}: {_news(before, standing)}."
        state.tell("politics", text, nation=nation, steps=standing.steps, active=standing.active)
        on_table.review(state)


def activate(state: State, nation: str, by: str, region: str | None = None, why: str = "") -> None:
    standing = state.politics[nation]
    if standing.active:
        return
    for card, rule in on_table.in_force(state):
        if rule.bars_activation and rule.bars_activation(nation, by, region):
            state.tell("no-effect", f"{CARDS[card].title} keeps {NATIONS[nation].name} passive.")
            return
    set_standing(state, nation, PoliticalStanding(standing.steps, True), why)


def can_advance(state: State, nation: str) -> bool:
    """Whether the Nation can step toward war. A passive one stops one step short of it (POL-2)."""
    standing = state.politics[nation]
    return standing.steps > (0 if standing.active else 1)


def advance(state: State, nation: str, why: str = "") -> bool:
    standing = state.politics[nation]
    if can_advance(state, nation):
        set_standing(state, nation, PoliticalStanding(standing.steps - 1, standing.active), why)
        return True
    if standing.steps:
        state.tell("no-effect", f"{NATIONS[nation].name}: a passive Nation cannot go to war (POL-2).")
    return False


def attacked(state: State, defenders: Force, region: str) -> None:
    """Each Nation with units in an attacked Army is activated, then advances a step (POL-3, POL-5)."""
    for nation in nations(defenders):
        activate(state, nation, ATTACK, region, "attacked")
        if advance(state, nation, "attacked") and NATIONS[nation].side == FREE:
            on_table.notice(state, on_table.STEP_FROM_ATTACK)


def companions_arrive(state: State, figures: Force, region: str) -> None:
    """A Companion activates a Nation that he can, by ending a move in its City or Stronghold (POL-3)."""
    nation = REGIONS[region].nation
    if nation and is_haven(state, region):
        for id in figures:
            if id in COMPANIONS and nation in versions.character(state, id).activates:
                activate(state, nation, COMPANION, region, f"{CHARACTERS[id].name} in {NAME[region]}")
                return


def is_held_back(state: State, figure: str) -> bool:
    """Whether this is a unit or Free Peoples Leader whose Nation is not At War."""
    return figure in NATION_OF and state.politics[NATION_OF[figure]].steps > 0


def may_enter(state: State, figure: str, region: str) -> bool:
    """Until a Nation is At War, its units and Leaders cannot enter other Nations' regions (POL-7)."""
    return REGIONS[region].nation in (None, NATION_OF.get(figure)) or not is_held_back(state, figure)


def why_not_use(state: State, nation: str) -> str | None:
    """Why the acting player cannot pick this Nation of his side, to recruit for it or to advance it."""
    return why_not_own(state, NATIONS[nation].side, nation) or repeats.why_barred(state, nation)


def why_no_diplomacy(state: State, side: Side, nation: str, *, by_die: bool) -> str | None:
    if nation not in NATIONS_OF[side]:
        return "That is not one of your Nations (POL-4)."
    return why_not_use(state, nation) or why_no_step(state, nation, by_die=by_die)


def why_no_step(state: State, nation: str, *, by_die: bool) -> str | None:
    name, standing = NATIONS[nation].name, state.politics[nation]
    if standing.steps == 0:
        return f"{name}: already At War (POL-1)."
    if not can_advance(state, nation):
        return f"{name}: a passive Nation cannot go to war until it is activated (POL-2)."
    if by_die and not standing.active:
        for card, rule in on_table.in_force(state):
            if rule.bars_passive_diplomacy:
                return f"{CARDS[card].title} stops a Muster result advancing a passive Nation (CARD-6)."
    return None


def open_to_diplomacy(state: State, side: Side, *, by_die: bool) -> list[str]:
    able = [nation for nation in NATIONS_OF[side] if can_advance(state, nation)]
    return [nation for nation in able if not why_no_diplomacy(state, side, nation, by_die=by_die)]


class Diplomacy(Ask):
    """The side picks one of its Nations to advance a step toward war (POL-4)."""

    side: Side
    by_die: bool = True

    def question(self, state: State) -> Question:
        options = [
            Option(nation, NATIONS[nation].name, [AdvanceNation(nation)], describe(state.politics[nation]))
            for nation in open_to_diplomacy(state, self.side, by_die=self.by_die)
        ]
        return self.side, Menu(
            "diplomacy",
            "Which Nation steps toward war?",
            options,
            lambda nation: why_no_diplomacy(state, self.side, nation, by_die=self.by_die),
            always_ask=True,
            waiting_for="advance a Nation",
        )


class AdvanceNation(Do, tag="Advance"):
    nation: str
    by_companion: bool = False

    def run(self, state: State) -> None:
        if not repeats.stops(state, self.nation) and advance(state, self.nation):
            repeats.note_nation(state, self.nation)
            if self.by_companion:
                on_table.notice(state, on_table.STEP_FROM_COMPANION)


class GoToWar(Do):
    nation: str

    def run(self, state: State) -> None:
        if not repeats.stops(state, self.nation):
            repeats.note_nation(state, self.nation)
            set_standing(state, self.nation, PoliticalStanding(0, True))


class ActivateNation(Do, tag="Activate"):
    nation: str

    def run(self, state: State) -> None:
        activate(state, self.nation, DECREE)
