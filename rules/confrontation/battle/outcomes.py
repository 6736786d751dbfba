"""The two ways in which a battle ends: a fighter leaves, or falls."""

from collections.abc import Iterable

from rules.confrontation.board_changes import defeat, relocate, retreat
from rules.confrontation.components.board import BACKWARD, FELLOWSHIP, GONDOR, REGIONS, SAURON, Side
from rules.confrontation.position import fighter, is_empty, is_open
from rules.confrontation.questions import Ask
from rules.confrontation.state import Do, Question, State, Step, Steps
from rules.kernel import Menu, Option, UnwindTo

BATTLE = "battle"
STOP = UnwindTo(BATTLE)


def retreat_options(side: Side, regions: Iterable[str], *after: Step) -> list[Option]:
    return [
        Option(region, f"Retreat to {REGIONS[region].phrase}", [Retreat(side, region), *after])
        for region in regions
    ]


class Retreat(Do):
    side: Side
    destination: str

    def run(self, state: State) -> None:
        retreat(state, fighter(state, self.side).id, self.destination)


class DefeatUnlessWormtongueEscapes(Ask, tag="Fall"):
    """These sides' fighters are defeated, unless one is Wormtongue and he slips away (CF-8.11)."""

    sides: tuple[Side, ...]

    def question(self, state: State) -> Question:
        options = [Option("fall", "Let him fall", [Defeat(self.sides)])]
        if SAURON in self.sides and fighter(state, SAURON).id == "wormtongue":
            ways = [region for region in BACKWARD[SAURON][state.fight.region] if is_empty(state, region)]
            others = tuple(side for side in self.sides if side != SAURON)
            options[:0] = retreat_options(SAURON, ways, Defeat(others))
        text = "Wormtongue is beaten, but may slip away."
        return SAURON, Menu("wormtongue", text, options, waiting_for="decide whether Wormtongue escapes")


class Defeat(Do):
    """Remove the defeated. It is one step, so that when both fall neither counts towards the score."""

    sides: tuple[Side, ...]

    def run(self, state: State) -> Steps:
        for side in reversed(self.sides):
            defeat(state, fighter(state, side).id)
        has_shelob_won = self.sides == (FELLOWSHIP,) and fighter(state, SAURON).id == "shelob"
        return [ShelobGoesHome(), STOP] if has_shelob_won and state.fight.region != GONDOR else [STOP]


class ShelobGoesHome(Do):
    """After a win elsewhere Shelob returns to Gondor, and is defeated if she cannot enter it (CF-6.11)."""

    def run(self, state: State) -> None:
        if is_open(state, SAURON, GONDOR):
            relocate(state, "shelob", GONDOR, "retreat", "Shelob returns to Gondor.")
        else:
            state.tell("ability", "Shelob must return to Gondor, and cannot.")
            defeat(state, "shelob")
