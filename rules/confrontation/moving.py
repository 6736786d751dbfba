"""Making a move, and the Balrog that may cut it short (CF-6.10)."""

from rules.confrontation.asking import PASS, Ask
from rules.confrontation.battle import Attack
from rules.confrontation.board import (
    CARADHRAS,
    ENEMY,
    FANGORN,
    FELLOWSHIP,
    REGIONS,
    RIVER,
    SAURON,
    SUBJECT,
    TUNNEL,
)
from rules.confrontation.characters import CHARACTERS
from rules.confrontation.ending import wins_in
from rules.confrontation.moves import Move
from rules.confrontation.position import has_enemy, pieces_at
from rules.confrontation.state import Do, Game, Question, Step, Steps, Until
from rules.confrontation.table import defeat, piece_name, relocate, reveal
from rules.confrontation.whereabouts import could_be
from rules.kernel import Menu, Option
from rules.kernel.words import counted

BALROG = "balrog"


def move_option(game: Game, move: Move, *after: Step) -> Option:
    character = CHARACTERS[move.character]
    enemies = len(pieces_at(game, ENEMY[character.side], move.destination))
    notes = [f"Strength {character.strength_in(move.destination, attacking=bool(enemies))}"]
    if wins_in(game, move.character, move.destination):
        notes.append("wins the game")
    elif enemies:
        notes.append(f"against {counted(enemies, 'piece')}")
    if move.by_ability:
        notes.append("by ability" if enemies else "by ability, revealed")
    elif move.is_tunnel:
        notes.append("by the tunnel" + ", under a Sauron piece" * has_enemy(game, FELLOWSHIP, CARADHRAS))
    elif character.side == FELLOWSHIP and move[1:3] in RIVER:
        notes.append("down the Anduin")
    label = f"{character.name}, {REGIONS[move.source].name} → {REGIONS[move.destination].name}"
    return Option(
        move.id,
        label + " (directly)" * (move.by_ability and move[1:3] == TUNNEL),
        [MakeMove(*move), *after],
        " · ".join(notes),
        group="Attack" if enemies else "Move",
    )


class MakeMove(Do):
    character: str
    source: str
    destination: str
    by_ability: bool

    def run(self, game: Game) -> Steps:
        game.mover = self.character
        if game.summoned == self.character:
            game.summoned = None
        if Move(self.character, self.source, self.destination, self.by_ability).is_tunnel:
            text = f"The Fellowship sends {piece_name(game, self.character)} into the tunnel of Moria."
            game.tell("tunnel", text, side=FELLOWSHIP, source=self.source, destination=self.destination)
            return [OfferBalrog(), Arrive(FANGORN, by_tunnel=True)]
        if self.by_ability and self.character == "uruk-hai":
            reveal(game, self.character, Until.TURN_ENDS)
        return [Arrive(self.destination)]


class OfferBalrog(Ask):
    def question(self, game: Game) -> Question:
        if not could_be(game, BALROG, CARADHRAS):
            return None
        options = [Option(PASS, "Let it pass")]
        text = "A Fellowship piece is in the tunnel, under your piece in Caradhras."
        if BALROG in pieces_at(game, SAURON, CARADHRAS):
            options.insert(0, Option(BALROG, "Reveal the Balrog and defeat it", [BalrogStrikes()]))
        else:
            text += "\nYours is not the Balrog. You are asked so that the Fellowship cannot tell."
        return SAURON, Menu("balrog", text, options, secret=True, waiting_for="answer for Caradhras")


class BalrogStrikes(Do):
    def run(self, game: Game) -> None:
        assert game.mover
        reveal(game, BALROG, Until.TURN_ENDS)
        reveal(game, game.mover, text=f"It catches {CHARACTERS[game.mover].phrase} in the tunnel.")
        defeat(game, game.mover)
        game.mover = None


class Arrive(Do):
    """The mover gets there, unless the Balrog has caught it."""

    destination: str
    by_tunnel: bool = False

    def run(self, game: Game) -> Steps:
        if game.mover is None:
            return []
        if wins_in(game, game.mover, self.destination) or not has_enemy(game, game.go, self.destination):
            relocate(game, game.mover, self.destination, "move", by_tunnel=self.by_tunnel)
            return []
        text = (
            f"{SUBJECT[game.go]} attacks {{destination}} with {piece_name(game, game.mover)} from {{source}}."
        )
        relocate(game, game.mover, self.destination, "attack", text, by_tunnel=self.by_tunnel)
        return [Attack(self.destination)]
