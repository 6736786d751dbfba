"""Making a move, and the Balrog that may cut it short (CF-6.10)."""

from rules.confrontation.battle.sequence import Attack
from rules.confrontation.board_changes import defeat, piece_name, relocate, reveal
from rules.confrontation.components.board import (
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
from rules.confrontation.components.characters import CHARACTERS
from rules.confrontation.movement.legal_moves import Move
from rules.confrontation.position import has_enemy, pieces_at
from rules.confrontation.questions import PASS, Ask
from rules.confrontation.secrecy.whereabouts import could_be
from rules.confrontation.state import Do, Question, RevealedUntil, State, Step, Steps
from rules.confrontation.victory import wins_in
from rules.kernel import Menu, Option
from rules.kernel.words import counted

BALROG = "balrog"


def move_option(state: State, move: Move, *after: Step) -> Option:
    character = CHARACTERS[move.character]
    enemies = len(pieces_at(state, ENEMY[character.side], move.destination))
    notes = [f"Strength {character.strength_in(move.destination, attacking=bool(enemies))}"]
    if wins_in(state, move.character, move.destination):
        notes.append("wins the game")
    elif enemies:
        notes.append(f"against {counted(enemies, 'piece')}")
    if move.by_ability:
        notes.append("by ability" if enemies else "by ability, revealed")
    elif move.is_tunnel:
        notes.append("by the tunnel" + ", under a Sauron piece" * has_enemy(state, FELLOWSHIP, CARADHRAS))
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

    def run(self, state: State) -> Steps:
        state.mover = self.character
        if state.summoned == self.character:
            state.summoned = None
        if Move(self.character, self.source, self.destination, self.by_ability).is_tunnel:
            text = f"The Fellowship sends {piece_name(state, self.character)} into the tunnel of Moria."
            state.tell("tunnel", text, side=FELLOWSHIP, source=self.source, destination=self.destination)
            return [OfferBalrog(), Arrive(FANGORN, by_tunnel=True)]
        if self.by_ability and self.character == "uruk-hai":
            reveal(state, self.character, RevealedUntil.TURN_ENDS)
        return [Arrive(self.destination)]


class OfferBalrog(Ask):
    def question(self, state: State) -> Question:
        if not could_be(state, BALROG, CARADHRAS):
            return None
        options = [Option(PASS, "Let it pass")]
        text = "A Fellowship piece is in the tunnel, under your piece in Caradhras."
        if BALROG in pieces_at(state, SAURON, CARADHRAS):
            options.insert(0, Option(BALROG, "Reveal the Balrog and defeat it", [BalrogStrikes()]))
        else:
            text += "\nYours is not the Balrog. You are asked so that the Fellowship cannot tell."
        return SAURON, Menu("balrog", text, options, secret=True, waiting_for="answer for Caradhras")


class BalrogStrikes(Do):
    def run(self, state: State) -> None:
        assert state.mover
        reveal(state, BALROG, RevealedUntil.TURN_ENDS)
        reveal(state, state.mover, text=f"It catches {CHARACTERS[state.mover].phrase} in the tunnel.")
        defeat(state, state.mover)
        state.mover = None


class Arrive(Do):
    """The mover gets there, unless the Balrog has caught it."""

    destination: str
    by_tunnel: bool = False

    def run(self, state: State) -> Steps:
        if state.mover is None:
            return []
        if wins_in(state, state.mover, self.destination) or not has_enemy(state, state.go, self.destination):
            relocate(state, state.mover, self.destination, "move", by_tunnel=self.by_tunnel)
            return []
        attacker = piece_name(state, state.mover)
        text = f"{SUBJECT[state.go]} attacks {{destination}} with {attacker} from {{source}}."
        relocate(state, state.mover, self.destination, "attack", text, by_tunnel=self.by_tunnel)
        return [Attack(self.destination)]
