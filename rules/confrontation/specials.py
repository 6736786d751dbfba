"""The special cards that are played before the turn's move, or in its place (CF-9)."""

from collections.abc import Callable, Sequence
from functools import partial

from rules.confrontation.asking import Ask
from rules.confrontation.board import FANGORN, FELLOWSHIP, MORDOR, REGIONS, SAURON
from rules.confrontation.cards import CREBAIN, DARK, KING, RECALL, SHADOWFAX, SPECIALS, WHITE
from rules.confrontation.characters import CHARACTERS
from rules.confrontation.ending import wins_in
from rules.confrontation.excuses import why_not
from rules.confrontation.moves import Move, is_plainly_forced, is_rooted, legal_moves, moves_of, steps_from
from rules.confrontation.moving import move_option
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
from rules.confrontation.state import Do, Game, Question, Steps, Until
from rules.confrontation.table import (
    bring_back,
    draw_hidden,
    lift,
    piece_name,
    place,
    relocate,
    reveal,
    spend,
)
from rules.kernel import Menu, Option
from rules.kernel.words import counted


def special_options(game: Game) -> list[Option]:
    """The options for the turn's menu: one for each special card that can be played now."""
    return [
        Option(id, SPECIALS[id].name, [PlaySpecial(id)], detail=SPECIALS[id].text, group="Special card")
        for id in game.players[game.go].specials
        if id in _USES and _USES[id](game)
    ]


class PlaySpecial(Do):
    card: str

    def run(self, game: Game) -> Steps:
        spend(game, self.card)
        return [UseSpecial(self.card)]


class UseSpecial(Ask):
    card: str

    def question(self, game: Game) -> Question:
        if not (options := _USES[self.card](game)):
            return None
        card, is_advance = SPECIALS[self.card], self.card in (SHADOWFAX, DARK)
        return game.go, Menu(
            "advance" if is_advance else "special",
            f"{card.name}: choose a piece{' to advance' * is_advance}.\n{card.text}",
            options,
            secret=is_advance or (self.card == RECALL and len(options) > 1),
            waiting_for=f"use {card.name}",
        )


def _advances(game: Game) -> list[Move]:
    side = game.go
    return [
        Move(character, source, destination)
        for character, source in on_board(game, side)
        if not is_rooted(game, character)
        for destination in steps_from(game, side, source)
        if not has_enemy(game, side, destination)
    ]


def _after(game: Game, character: str, destination: str) -> Game:
    trial = game.clone()
    lift(trial, character)
    place(trial, character, destination)
    return trial


def can_ride_on(game: Game, character: str, region: str) -> bool:
    """Whether Shadowfax may carry the character here (CF-9.2)."""
    trial = _after(game, character, region)
    return wins_in(game, character, region) or bool(moves_of(trial, character, region))


def _shadowfax(game: Game) -> list[Option]:
    rides = [move for move in _advances(game) if can_ride_on(game, move.character, move.destination)]
    return [move_option(game, move, MoveAfterAdvance()) for move in rides]


def _dark_of_mordor(game: Game) -> list[Option]:
    """The Dark of Mordor advances one piece, and a different piece then makes the move (CF-9.8).

    A summoned piece must make the move itself, so it is never the one that advances.
    """
    return [
        move_option(game, move, MoveAfterAdvance())
        for move in _advances(game)
        if legal_moves(_after(game, move.character, move.destination), SAURON, besides=move.character)
    ]


class MoveAfterAdvance(Ask):
    """The turn's move: by the same piece after Shadowfax, by another after the Dark of Mordor."""

    def question(self, game: Game) -> Question:
        if game.mover is None:
            return None
        if game.go == FELLOWSHIP:
            region = region_of(game, game.mover)
            moves, text = moves_of(game, game.mover, region), "Now make the turn’s move with the same piece."
            is_forced = len(moves) == 1 and is_plainly_forced(game, FELLOWSHIP, [region])
        else:
            moves, text = legal_moves(game, SAURON, besides=game.mover), "Now move a different piece."
            is_forced = False
        if not moves:
            return None
        options = [move_option(game, move) for move in moves]
        excuse = partial(why_not, game)
        return game.go, Menu("move", text, options, excuse, secret=not is_forced, waiting_for="move")


def _gandalf_the_white(game: Game) -> list[Option]:
    """A defeated Gandalf may return in Fangorn, if it has no enemy and is not full (CF-9.3)."""
    gandalf = face_of(game, "gandalf")
    if where(game, gandalf) or not is_open(game, FELLOWSHIP, FANGORN):
        return []
    return [Option(gandalf, "Gandalf", [ReturnInFangorn(gandalf)])]


class ReturnInFangorn(Do):
    character: str

    def run(self, game: Game) -> None:
        bring_back(game, self.character, FANGORN)


def _a_king_revealed(game: Game) -> list[Option]:
    """Aragorn is revealed to pick a Sauron piece that can move forward, which must move next (CF-9.4).

    Only hidden pieces are offered: the Watcher alone can be face up now, and then it cannot move forward.
    """
    if not where(game, face_of(game, "aragorn")):
        return []
    return [
        Option(region, _a_hidden_piece(hidden, region), [Summon(region)])
        for region in occupied(game, SAURON)
        if (hidden := hidden_at(game, SAURON, region)) and steps_from(game, SAURON, region)
    ]


def _a_hidden_piece(hidden: Sequence[str], region: str) -> str:
    which = "The hidden piece" if len(hidden) == 1 else f"One of {counted(len(hidden), 'hidden piece')}"
    return f"{which} in {REGIONS[region].phrase}"


class Summon(Do):
    region: str

    def run(self, game: Game) -> None:
        reveal(game, face_of(game, "aragorn"), Until.TURN_ENDS)
        game.summoned = draw_hidden(game, SAURON, self.region)
        text = f"He points at a piece in {REGIONS[self.region].phrase}, which Sauron must move next."
        game.tell("summon", text, region=self.region)
        game.tell("summoned", f"That is {CHARACTERS[game.summoned].phrase}.", audience=(SAURON,))


def _recall_to_mordor(game: Game) -> list[Option]:
    """Sauron may place one of his pieces in Mordor, if it has no enemy and is not full (CF-9.7)."""
    if game.summoned or not is_open(game, SAURON, MORDOR):
        return []
    return [
        Option(f"{id}:{region}", f"{CHARACTERS[id].name}, from {REGIONS[region].phrase}", [Recall(id)])
        for id, region in on_board(game, SAURON)
        if region != MORDOR
    ]


class Recall(Do):
    character: str

    def run(self, game: Game) -> None:
        text = f"Sauron recalls {piece_name(game, self.character)} from {{source}} to Mordor."
        relocate(game, self.character, MORDOR, "move", text)


def _crebain(game: Game) -> list[Option]:
    """Sauron picks a Fellowship piece, which stays revealed for the rest of the game (CF-9.9).

    A piece that the Palantír is showing can be picked by name.
    """
    options = []
    for region in () if game.summoned else occupied(game, FELLOWSHIP):
        for id in pieces_at(game, FELLOWSHIP, region):
            if game.revealed.get(id) == Until.TURN_ENDS:
                options.append(Option(id, CHARACTERS[id].name, [SendCrebain(region, id)]))
        if hidden := hidden_at(game, FELLOWSHIP, region):
            options.append(Option(region, _a_hidden_piece(hidden, region), [SendCrebain(region)]))
    return options


class SendCrebain(Do):
    region: str
    character: str | None = None

    def run(self, game: Game) -> None:
        reveal(game, self.character or draw_hidden(game, FELLOWSHIP, self.region), Until.GAME_ENDS)


_USES: dict[str, Callable[[Game], list[Option]]] = {
    SHADOWFAX: _shadowfax,
    WHITE: _gandalf_the_white,
    KING: _a_king_revealed,
    RECALL: _recall_to_mordor,
    DARK: _dark_of_mordor,
    CREBAIN: _crebain,
}
"""The ways in which each card could be used now."""
