"""Sets out a position, and plays on from it as the players would."""

from rules.confrontation.components.board import BACKWARD, FELLOWSHIP, SAURON, SIDES
from rules.confrontation.components.cards import COMBAT, SPECIALS
from rules.confrontation.components.characters import CHARACTERS, TILES
from rules.confrontation.game import GAME
from rules.confrontation.movement.legal_moves import Move
from rules.confrontation.state import Player, RevealedUntil, State
from rules.confrontation.turns import NextTurn
from rules.kernel.state import Run


class Lots:
    """Draws what the test has said it will, and nothing else."""

    def __init__(self):
        self.coming, self.drawn_from = [], []

    def pick(self, ids):
        self.drawn_from.append(list(ids))
        assert self.coming[0] in ids
        return self.coming.pop(0)


class Seat:
    def __init__(self, play, side):
        self.play, self.side = play, side

    @property
    def prompt(self):
        return GAME.prompts(self.play.state)[self.side]

    @property
    def choices(self):
        return {option.id for option in self.prompt.options}

    @property
    def player(self):
        return GAME.view(self.play.state, None).players[self.side]

    def chooses(self, *answer):
        outcome = GAME.apply(self.play.state, self.side, answer, self.play.lots)
        self.play.state = outcome.state
        self.play.events += outcome.events

    def _moves(self, character):
        moves = filter(None, (Move.read(option.id) for option in self.prompt.options))
        return [move for move in moves if move.character == character]

    def reach(self, character):
        return {move.destination for move in self._moves(character)}

    def moves(self, character, destination, draws=()):
        self.play.lots.coming += draws
        self.chooses(next(move.id for move in self._moves(character) if move.destination == destination))


class Play:
    def __init__(self, state, events=()):
        self.state, self.events, self.lots = state, list(events), Lots()
        self.fellowship, self.sauron = Seat(self, FELLOWSHIP), Seat(self, SAURON)

    def cards(self, fellowship, sauron):
        self.fellowship.chooses(str(fellowship))
        self.sauron.chooses(str(sauron))

    def where(self, character):
        side = CHARACTERS[character].side
        groups = GAME.view(self.state, side).players[side].pieces
        return next((region for region, group in groups.items() if character in group.named), None)

    @property
    def asked(self):
        return {side: GAME.prompts(self.state)[side].topic for side in GAME.waiting(self.state)}

    @property
    def fallen(self):
        return {event.facts["character"] for event in self.events if event.kind == "defeat"}

    @property
    def totals(self):
        """The Fellowship's and Sauron's, in the latest comparison."""
        facts = [event.facts for event in self.events if event.kind == "totals"][-1]
        return facts[FELLOWSHIP], facts[SAURON]

    @property
    def revealed(self):
        return GAME.view(self.state, None).revealed

    @property
    def result(self):
        result = GAME.result(self.state)
        return result and (*result.winners, result.how)


def position(go=SAURON, *, turn=None, specials=(), face_up=(), hands=None, spares=True, **regions):
    """Regions are given as `misty_mountains="frodo sam"`. Whoever is not placed has been defeated.

    With `spares`, Frodo waits in the Shire and a Sauron piece in Mordor unless they are mentioned, so
    that play goes on. `hands` is the Fellowship's cards and Sauron's; the rest are discards.
    """
    placed = {id: name.replace("_", "-") for name, ids in regions.items() for id in ids.split()}
    tiles = {CHARACTERS[id].tile for id in placed}
    if spares and "frodo" not in tiles:
        placed["frodo"] = "shire"
    if spares and "mordor" not in regions:
        placed[next(tile for tile in ("warg", "cave-troll", "saruman") if tile not in tiles)] = "mordor"
    players = {}
    for number, side in enumerate(SIDES):
        own = {id: region for id, region in placed.items() if CHARACTERS[id].side == side}
        faces = {CHARACTERS[id].tile: id for id in own}
        drafted = tuple(faces.get(tile, tile) for tile in TILES[side])
        hand = tuple(card for card in COMBAT[side] if not hands or card in hands[number].split())
        players[side] = Player(
            pieces={at: tuple(sorted(id for id in own if own[id] == at)) for at in own.values()},
            defeated=tuple(id for id in drafted if id not in own),
            drafted=drafted,
            faces=drafted,
            whereabouts={
                t: frozenset([own[id]] if id in face_up else own.values()) for t, id in faces.items()
            },
            hand=hand,
            discards=tuple(card for card in COMBAT[side] if card not in hand),
            specials=tuple(id for id in specials if SPECIALS[id].side == side),
        )
    state = State(
        turn=(turn or (1 if go == SAURON else 2)) - 1,
        players=players,
        revealed=dict.fromkeys(face_up, RevealedUntil.GAME_ENDS),
        stack=[NextTurn()],
    )
    return Play(*GAME._play_on(state, Run(Lots()))[:2])


def duel(attacker, defender, site="eregion", **rest):
    """The attacker has just walked in on a lone defender."""
    side = CHARACTERS[attacker].side
    origin = BACKWARD[side][site][0]
    play = position(side, **{origin: attacker, site: defender}, **rest)
    getattr(play, side).moves(attacker, site)
    return play
