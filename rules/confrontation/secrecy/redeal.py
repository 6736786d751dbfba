"""Dealing afresh all that a seat cannot see. The deal depends on what the seat knows and on `rng` alone."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules.confrontation.battle.card_play import PickTogether
from rules.confrontation.board_changes import place
from rules.confrontation.components.board import FANGORN, SIDES, Side
from rules.confrontation.components.characters import CHARACTERS, TILES
from rules.confrontation.movement.make_move import OfferBalrog
from rules.confrontation.position import hidden_at, occupied, where
from rules.confrontation.setup import ArrangePieces
from rules.confrontation.specials import ChooseSpecialCardTarget, MoveAfterAdvance, can_ride_on
from rules.confrontation.state import State
from rules.confrontation.turns import TakeTurn
from rules.confrontation.victory import winner
from rules.kernel import AskTogether

if TYPE_CHECKING:
    from random import Random


def redeal(state: State, seat: Side | None, rng: "Random") -> State:
    others = [side for side in SIDES if side != seat]
    # The true position is always one of the deals that fit, so this ends.
    while True:
        twin = state.clone()
        if all(_deal(state, twin, side, rng) for side in others) and _fits(state, twin):
            for side in others if twin.stack else ():
                _forget_answer(twin, side, rng)
            return twin


def _deal(state: State, twin: State, side: Side, rng: "Random") -> bool:
    """Deal one side's hidden pieces into `twin`. Returns False if a piece is left with nowhere to go."""
    player = twin.players[side]
    if not player.drafted:
        return True
    faces = {tile: [id for id in player.faces if CHARACTERS[id].tile == tile] for tile in TILES[side]}
    player.drafted = tuple(rng.choice(faces[tile]) for tile in TILES[side])
    slots = [region for region in occupied(state, side) for _ in hidden_at(state, side, region)]
    player.pieces = {
        region: face_up
        for region, characters in player.pieces.items()
        if (face_up := tuple(id for id in characters if id in state.revealed))
    }
    hidden = [
        (id, player.whereabouts[tile])
        for id, tile in zip(player.drafted, TILES[side], strict=True)
        if tile in player.whereabouts and id not in state.revealed
    ]
    for character, regions in sorted(hidden, key=lambda pair: len(pair[1])):
        if not (free := [region for region in slots if region in regions]):
            return False
        region = rng.choice(free)
        slots.remove(region)
        place(twin, character, region)

    def stand_in(character: str | None, besides: str | None) -> str | None:
        if character is None or CHARACTERS[character].side != side or character in state.revealed:
            return character
        region = where(state, character)
        return (
            rng.choice([id for id in hidden_at(twin, side, region) if id != besides]) if region else character
        )

    twin.summoned = stand_in(twin.summoned, None)
    twin.mover = stand_in(twin.mover, twin.summoned)
    return True


def _fits(state: State, twin: State) -> bool:
    """Whether play could have come to the same question, or the same end."""
    if winner(twin) != winner(state):
        return False
    if not state.stack:
        return True
    step = state.stack[-1]
    if isinstance(step, OfferBalrog) and MoveAfterAdvance() in state.stack:
        return twin.mover is not None and can_ride_on(twin, twin.mover, FANGORN)
    return not isinstance(step, TakeTurn | ChooseSpecialCardTarget | MoveAfterAdvance) or bool(
        step.question(twin)
    )


def _forget_answer(twin: State, side: Side, rng: "Random") -> None:
    step = twin.stack[-1]
    if isinstance(step, ArrangePieces):
        twin.stack[-1] = replace(step, lifted=tuple(id for id in step.lifted if CHARACTERS[id].side != side))
    elif isinstance(step, AskTogether) and side in dict(step.sealed):
        is_card = isinstance(step, PickTogether)
        answer = (rng.choice(twin.players[side].hand),) if is_card else step.questions(twin)[side].sample(rng)
        twin.stack[-1] = replace(step, sealed=((side, answer),))
