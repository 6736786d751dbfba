"""The special cards that are played before the turn's move, or in its place (CF-9)."""

from collections.abc import Callable, Sequence
from functools import partial

from rules.confrontation.board_changes import (
    bring_back,
    draw_hidden,
    lift,
    piece_name,
    place,
    relocate,
    reveal,
    spend,
)
from rules.confrontation.components.board import FANGORN, FELLOWSHIP, MORDOR, REGIONS, SAURON
from rules.confrontation.components.cards import CREBAIN, DARK, KING, RECALL, SHADOWFAX, SPECIALS, WHITE
from rules.confrontation.components.characters import CHARACTERS
from rules.confrontation.movement.legal_moves import (
    Move,
    is_plainly_forced,
    is_rooted,
    legal_moves,
    moves_of,
    steps_from,
)
from rules.confrontation.movement.make_move import move_option
from rules.confrontation.movement.refusals import why_not
from rules.confrontation.position import (
    face_of,
    has_enemy,
    hidden_at,
    is_open,
    occupied,
    on_board,
    pieces_at,
    region_of,
    where,
)
from rules.confrontation.questions import Ask
from rules.confrontation.state import Do, Question, RevealedUntil, State, Steps
from rules.confrontation.victory import wins_in
from rules.kernel import Menu, Option
from rules.kernel.words import counted


def special_options(state: State) -> list[Option]:
    """The options for the turn's menu: one for each special card that can be played now."""
    return [
        Option(id, SPECIALS[id].name, [PlaySpecialCard(id)], detail=SPECIALS[id].text, group="Special card")
        for id in state.players[state.go].specials
        if id in _USES and _USES[id](state)
    ]


class PlaySpecialCard(Do, tag="PlaySpecial"):
    card: str

    def run(self, state: State) -> Steps:
        spend(state, self.card)
        return [ChooseSpecialCardTarget(self.card)]


class ChooseSpecialCardTarget(Ask, tag="UseSpecial"):
    card: str

    def question(self, state: State) -> Question:
        if not (options := _USES[self.card](state)):
            return None
        card, is_advance = SPECIALS[self.card], self.card in (SHADOWFAX, DARK)
        return state.go, Menu(
            "advance" if is_advance else "special",
            f"{card.name}: choose a piece{' to advance' * is_advance}.\n{card.text}",
            options,
            secret=is_advance or (self.card == RECALL and len(options) > 1),
            waiting_for=f"use {card.name}",
        )


def _advances(state: State) -> list[Move]:
    side = state.go
    return [
        Move(character, source, destination)
        for character, source in on_board(state, side)
        if not is_rooted(state, character)
        for destination in steps_from(state, side, source)
        if not has_enemy(state, side, destination)
    ]


def _after(state: State, character: str, destination: str) -> State:
    trial = state.clone()
    lift(trial, character)
    place(trial, character, destination)
    return trial


def can_ride_on(state: State, character: str, region: str) -> bool:
    """Whether Shadowfax may carry the character here (CF-9.2)."""
    trial = _after(state, character, region)
    return wins_in(state, character, region) or bool(moves_of(trial, character, region))


def _shadowfax(state: State) -> list[Option]:
    rides = [move for move in _advances(state) if can_ride_on(state, move.character, move.destination)]
    return [move_option(state, move, MoveAfterAdvance()) for move in rides]


def _dark_of_mordor(state: State) -> list[Option]:
    """The Dark of Mordor advances one piece, and a different piece then makes the move (CF-9.8).

    A summoned piece must make the move itself, so it is never the one that advances.
    """
    return [
        move_option(state, move, MoveAfterAdvance())
        for move in _advances(state)
        if legal_moves(_after(state, move.character, move.destination), SAURON, besides=move.character)
    ]


class MoveAfterAdvance(Ask):
    """The turn's move: by the same piece after Shadowfax, by another after the Dark of Mordor."""

    def question(self, state: State) -> Question:
        if state.mover is None:
            return None
        if state.go == FELLOWSHIP:
            region = region_of(state, state.mover)
            moves, text = (
                moves_of(state, state.mover, region),
                "Now make the turn’s move with the same piece.",
            )
            is_forced = len(moves) == 1 and is_plainly_forced(state, FELLOWSHIP, [region])
        else:
            moves, text = legal_moves(state, SAURON, besides=state.mover), "Now move a different piece."
            is_forced = False
        if not moves:
            return None
        options = [move_option(state, move) for move in moves]
        excuse = partial(why_not, state)
        return state.go, Menu("move", text, options, excuse, secret=not is_forced, waiting_for="move")


def _gandalf_the_white(state: State) -> list[Option]:
    """A defeated Gandalf may return in Fangorn, if it has no enemy and is not full (CF-9.3)."""
    gandalf = face_of(state, "gandalf")
    if where(state, gandalf) or not is_open(state, FELLOWSHIP, FANGORN):
        return []
    return [Option(gandalf, "Gandalf", [ReturnInFangorn(gandalf)])]


class ReturnInFangorn(Do):
    character: str

    def run(self, state: State) -> None:
        bring_back(state, self.character, FANGORN)


def _a_king_revealed(state: State) -> list[Option]:
    """Aragorn is revealed to pick a Sauron piece that can move forward, which must move next (CF-9.4).

    Only hidden pieces are offered: the Watcher alone can be face up now, and then it cannot move forward.
    """
    if not where(state, face_of(state, "aragorn")):
        return []
    return [
        Option(region, _a_hidden_piece(hidden, region), [ForceSauronsNextMove(region)])
        for region in occupied(state, SAURON)
        if (hidden := hidden_at(state, SAURON, region)) and steps_from(state, SAURON, region)
    ]


def _a_hidden_piece(hidden: Sequence[str], region: str) -> str:
    which = "The hidden piece" if len(hidden) == 1 else f"One of {counted(len(hidden), 'hidden piece')}"
    return f"{which} in {REGIONS[region].phrase}"


class ForceSauronsNextMove(Do, tag="Summon"):
    region: str

    def run(self, state: State) -> None:
        reveal(state, face_of(state, "aragorn"), RevealedUntil.TURN_ENDS)
        state.summoned = draw_hidden(state, SAURON, self.region)
        text = f"He points at a piece in {REGIONS[self.region].phrase}, which Sauron must move next."
        state.tell("summon", text, region=self.region)
        state.tell("summoned", f"That is {CHARACTERS[state.summoned].phrase}.", audience=(SAURON,))


def _recall_to_mordor(state: State) -> list[Option]:
    """Sauron may place one of his pieces in Mordor, if it has no enemy and is not full (CF-9.7)."""
    if state.summoned or not is_open(state, SAURON, MORDOR):
        return []
    return [
        Option(
            f"{id}:{region}", f"{CHARACTERS[id].name}, from {REGIONS[region].phrase}", [RecallToMordor(id)]
        )
        for id, region in on_board(state, SAURON)
        if region != MORDOR
    ]


class RecallToMordor(Do, tag="Recall"):
    character: str

    def run(self, state: State) -> None:
        text = f"Sauron recalls {piece_name(state, self.character)} from {{source}} to Mordor."
        relocate(state, self.character, MORDOR, "move", text)


def _crebain(state: State) -> list[Option]:
    """Sauron picks a Fellowship piece, which stays revealed for the rest of the game (CF-9.9).

    A piece that the Palantír is showing can be picked by name.
    """
    options = []
    for region in () if state.summoned else occupied(state, FELLOWSHIP):
        for id in pieces_at(state, FELLOWSHIP, region):
            if state.revealed.get(id) == RevealedUntil.TURN_ENDS:
                options.append(Option(id, CHARACTERS[id].name, [SendCrebain(region, id)]))
        if hidden := hidden_at(state, FELLOWSHIP, region):
            options.append(Option(region, _a_hidden_piece(hidden, region), [SendCrebain(region)]))
    return options


class SendCrebain(Do):
    region: str
    character: str | None = None

    def run(self, state: State) -> None:
        reveal(state, self.character or draw_hidden(state, FELLOWSHIP, self.region), RevealedUntil.GAME_ENDS)


_USES: dict[str, Callable[[State], list[Option]]] = {
    SHADOWFAX: _shadowfax,
    WHITE: _gandalf_the_white,
    KING: _a_king_revealed,
    RECALL: _recall_to_mordor,
    DARK: _dark_of_mordor,
    CREBAIN: _crebain,
}
"""The ways in which each card could be used now."""
