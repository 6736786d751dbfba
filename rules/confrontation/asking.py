"""How this game asks. The Palantír lives here, since it can interrupt any of Sauron's decisions (CF-9.6)."""

from collections.abc import Iterable

from rules import kernel
from rules.confrontation.board import FELLOWSHIP, REGIONS, SAURON, SHIRE, Side
from rules.confrontation.cards import PALANTIR, SPECIALS
from rules.confrontation.position import occupied, pieces_at
from rules.confrontation.state import Do, Game, Question, Step, Until
from rules.confrontation.table import reveal, spend
from rules.kernel import Menu, Option, Prompt

PASS = "pass"


class Ask(kernel.Ask[Game]):
    """A step that asks one side, or nobody."""

    def question(self, game: Game) -> Question:
        raise kernel.RulesError(f"{type(self).__name__} must define question()")

    def prompts(self, game: Game) -> dict[Side, Prompt]:
        if (asked := self.question(game)) is None:
            return {}
        side, menu = asked
        menu.pictured = True
        if side == SAURON and (len(menu.options) > 1 or menu.secret):
            offer_palantir(game, menu, self)
        return {side: menu}


def offer_palantir(game: Game, menu: Menu, *resume: Step) -> None:
    """Add the Palantír's options to one of Sauron's menus, if he may play it now."""
    if game.go == SAURON and PALANTIR in game.players[SAURON].specials:
        looks = [
            Option(
                f"{PALANTIR}:{region}",
                f"Look into {REGIONS[region].phrase}",
                [LookInPalantir(region), *resume],
                "Reveal every piece there until the turn ends",
                group=SPECIALS[PALANTIR].name,
            )
            for region in _worth_a_look(game)
        ]
        menu.options = [*menu.options, *looks]


def _worth_a_look(game: Game) -> Iterable[str]:
    for region in occupied(game, FELLOWSHIP):
        spans = [game.revealed.get(character, 0) for character in pieces_at(game, FELLOWSHIP, region)]
        if region != SHIRE and min(spans) < Until.TURN_ENDS:
            yield region


class LookInPalantir(Do):
    region: str

    def run(self, game: Game) -> None:
        spend(game, PALANTIR)
        # Reveal hidden pieces first. A face-up piece's place in the sorted list would hint at the others'
        # names.
        for character in sorted(pieces_at(game, FELLOWSHIP, self.region), key=game.revealed.__contains__):
            reveal(game, character, Until.TURN_ENDS)
