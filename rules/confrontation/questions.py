"""How this game asks. The Palantír lives here, since it can interrupt any of Sauron's decisions (CF-9.6)."""

from collections.abc import Iterable

from rules import kernel
from rules.confrontation.board_changes import reveal, spend
from rules.confrontation.components.board import FELLOWSHIP, REGIONS, SAURON, SHIRE, Side
from rules.confrontation.components.cards import PALANTIR, SPECIALS
from rules.confrontation.position import occupied, pieces_at
from rules.confrontation.state import Do, Question, RevealedUntil, State, Step
from rules.kernel import Menu, Option, Prompt

PASS = "pass"


class Ask(kernel.Ask[State]):
    """A step that asks one side, or nobody."""

    def question(self, state: State) -> Question:
        raise kernel.RulesError(f"{type(self).__name__} must define question()")

    def prompts(self, state: State) -> dict[Side, Prompt]:
        if (asked := self.question(state)) is None:
            return {}
        side, menu = asked
        menu.pictured = True
        if side == SAURON and (len(menu.options) > 1 or menu.secret):
            offer_palantir(state, menu, self)
        return {side: menu}


def offer_palantir(state: State, menu: Menu, *resume: Step) -> None:
    """Add the Palantír's options to one of Sauron's menus, if he may play it now."""
    if state.go == SAURON and PALANTIR in state.players[SAURON].specials:
        looks = [
            Option(
                f"{PALANTIR}:{region}",
                f"Look into {REGIONS[region].phrase}",
                [LookInPalantir(region), *resume],
                "Reveal every piece there until the turn ends",
                group=SPECIALS[PALANTIR].name,
            )
            for region in _worth_a_look(state)
        ]
        menu.options = [*menu.options, *looks]


def _worth_a_look(state: State) -> Iterable[str]:
    for region in occupied(state, FELLOWSHIP):
        spans = [state.revealed.get(character, 0) for character in pieces_at(state, FELLOWSHIP, region)]
        if region != SHIRE and min(spans) < RevealedUntil.TURN_ENDS:
            yield region


class LookInPalantir(Do):
    region: str

    def run(self, state: State) -> None:
        spend(state, PALANTIR)
        # Reveal hidden pieces first. A face-up piece's place in the sorted list would hint at the others'
        # names.
        for character in sorted(pieces_at(state, FELLOWSHIP, self.region), key=state.revealed.__contains__):
            reveal(state, character, RevealedUntil.TURN_ENDS)
