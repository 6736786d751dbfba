"""A campaign set up by hand, and played by answering its prompts with scripted dice."""

from msgspec.structs import replace

from rules.arnor.battle.reports import as_answer
from rules.arnor.control import raise_army, review_all
from rules.arnor.game import GAME
from rules.arnor.realm import NATIONS
from rules.arnor.state import Army, UnattachedCharacter
from rules.arnor.turn.action_menu import BeginGo, ChooseAction
from rules.arnor.turn.phases import EndTurn
from rules.kernel.state import Run
from tests.rules.skirmish.field import Dice

QUIET = ("muster",) * 14
"""An action roll for every nation that does nothing by itself."""


def army(nation, points, region, *characters, inside=False):
    return Army(0, nation, points, region, inside, characters)


class Campaign:
    """Any armies given are the only ones, numbered from 1.

    Every nation also holds a Muster die, so that its go does not end by itself.
    """

    def __init__(self, *armies, go="angmar", dice=None, loners=(), roll=QUIET, changes=None, **options):
        outcome = GAME.start({"players": 4} | options, Dice(*roll))
        self.state, self.events = outcome.state, list(outcome.events)
        if roll is not QUIET:
            return
        game = self.state = self.state.clone()
        if armies:
            game.armies, game.armies_raised = [], 0
        for one in armies:
            raise_army(game, one)
        game.loners = [UnattachedCharacter(*loner) for loner in loners]
        for nation, treasury in game.nations.items():
            game.nations[nation] = replace(treasury, dice=(*(dice or {}).get(nation, ()), "muster"))
        for field, value in (changes or {}).items():
            setattr(game, field, value)
        later = list(NATIONS)[list(NATIONS).index(go) + 1 :]
        game.go, game.stack = go, [EndTurn(), *map(BeginGo, reversed(later)), ChooseAction(go)]
        with game.running(Run(None)):
            review_all(game)

    @property
    def waiting(self):
        return GAME.waiting(self.state)

    def prompt(self, seat=None):
        return GAME.prompts(self.state)[seat or self.waiting[0]]

    def offered(self, seat=None):
        return {option.id for option in self.prompt(seat).options}

    def answer(self, *answers, seat=None, dice=()):
        """For the first seat waited for, unless one is named. The dice must all be used."""
        chance = Dice(*dice)
        for answer in answers:
            answer = as_answer(answer) if isinstance(answer, int) else answer
            answer = (answer,) if isinstance(answer, str) else answer
            self.state, events, _ = GAME.apply(self.state, seat or self.waiting[0], answer, chance)
            self.events += events
        assert not chance.left, f"{chance.left} were not thrown."

    def resign(self, seat):
        self.state = GAME.resign(self.state, seat, Dice()).state

    def at(self, region):
        return [
            (a.nation, a.points, *a.characters, *["inside"] * a.inside)
            for a in self.state.armies
            if a.region == region
        ]

    @property
    def report(self):
        return "\n".join(event.text for event in self.events)
