"""The two ways in which a battle ends: a fighter leaves, or falls."""

from collections.abc import Iterable

from rules.confrontation.asking import Ask
from rules.confrontation.board import BACKWARD, FELLOWSHIP, GONDOR, REGIONS, SAURON, Side
from rules.confrontation.position import fighter, is_empty, is_open
from rules.confrontation.state import Do, Game, Question, Step, Steps
from rules.confrontation.table import defeat, relocate, retreat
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

    def run(self, game: Game) -> None:
        retreat(game, fighter(game, self.side).id, self.destination)


class Fall(Ask):
    """These sides' fighters are defeated, unless one is Wormtongue and he slips away (CF-8.11)."""

    sides: tuple[Side, ...]

    def question(self, game: Game) -> Question:
        options = [Option("fall", "Let him fall", [Defeat(self.sides)])]
        if SAURON in self.sides and fighter(game, SAURON).id == "wormtongue":
            ways = [region for region in BACKWARD[SAURON][game.fight.region] if is_empty(game, region)]
            others = tuple(side for side in self.sides if side != SAURON)
            options[:0] = retreat_options(SAURON, ways, Defeat(others))
        text = "Wormtongue is beaten, but may slip away."
        return SAURON, Menu("wormtongue", text, options, waiting_for="decide whether Wormtongue escapes")


class Defeat(Do):
    """Remove the defeated. It is one step, so that when both fall neither counts towards the score."""

    sides: tuple[Side, ...]

    def run(self, game: Game) -> Steps:
        for side in reversed(self.sides):
            defeat(game, fighter(game, side).id)
        has_shelob_won = self.sides == (FELLOWSHIP,) and fighter(game, SAURON).id == "shelob"
        return [ShelobGoesHome(), STOP] if has_shelob_won and game.fight.region != GONDOR else [STOP]


class ShelobGoesHome(Do):
    """After a win elsewhere Shelob returns to Gondor, and is defeated if she cannot enter it (CF-6.11)."""

    def run(self, game: Game) -> None:
        if is_open(game, SAURON, GONDOR):
            relocate(game, "shelob", GONDOR, "retreat", "Shelob returns to Gondor.")
        else:
            game.tell("ability", "Shelob must return to Gondor, and cannot.")
            defeat(game, "shelob")
