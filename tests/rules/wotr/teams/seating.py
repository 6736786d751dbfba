"""A position for three or four players, which WPN alone cannot describe.

play = seated("osgiliath:go3,ro2", go="gondor", mixed=["osgiliath"], hands={"gondor": ["athelas"]})
play.gondor.moves("osgiliath", "minas-tirith")
"""

from rules.kernel.state import Run
from rules.wotr import setup, wpn
from rules.wotr.components.card_catalog import CARDS
from rules.wotr.components.forces import without
from rules.wotr.components.seats import SIDE_OF
from rules.wotr.state import Hand
from tests.rules.wotr.play import GAME, Play, Seat, line


class TeamPlay(Play):
    def __init__(self, players=4, **options):
        super().__init__({"players": players, **options})
        self.gondor, self.rohan = Seat(self, "gondor"), Seat(self, "rohan")
        self.witch_king, self.saruman = Seat(self, "witch-king"), Seat(self, "saruman")

    @property
    def waiting(self):
        """Such as "rohan action". Unlike `asked`, it leaves out the questions that play does not wait for."""
        prompts = GAME.prompts(self.state)
        return ", ".join(f"{seat} {prompts[seat].topic}" for seat in self.view.waiting)

    def mixed(self, side):
        return self.view.players[side].mixed

    def skips(self):
        """Whoever has the go skips a die. Returns his seat."""
        seat = self.view.acting
        Seat(self, seat).does("skip")
        return seat


def seated(
    board="-", *, players=4, go="gondor", hands=None, mixed=(), decks=None, tokens=(), line=line, **parts
):
    """It is the go of the seat `go`. On the default turn, 3, Gondor and Witch-king lead.

    `decks` gives the only cards that are left in a side's decks. `line` writes the position in WPN.
    """
    state = wpn.read(line(board, go=SIDE_OF[go][0].upper(), **parts))
    setup.seat_players(state, players)
    if state.phase == "actions":
        state.teams[SIDE_OF[go]].next_seat = go
    for seat, cards in (hands or {}).items():
        team = state.teams[CARDS[cards[0]].side]
        state.hands[seat], team.deck = Hand(tuple(sorted(cards))), without(team.deck, cards)
    for side, cards in (decks or {}).items():
        state.teams[side].deck = tuple(sorted(cards))
    for side, team in state.teams.items():
        team.mixed = frozenset(region for region in mixed if region in state.figures[side])
    state.teams["free"].tokens = tuple(tokens)
    play = TeamPlay(players)
    outcome = GAME._play_on(state, Run(play.chance))
    play.state, play.events = outcome.state, list(outcome.events)
    return play
