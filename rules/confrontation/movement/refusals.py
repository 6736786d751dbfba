"""Why a move is not on offer. It speaks to the mover, and only of what the mover knows."""

from rules.confrontation.components.board import REGIONS, SAURON
from rules.confrontation.components.cards import SPECIALS
from rules.confrontation.components.characters import CHARACTERS
from rules.confrontation.movement.legal_moves import Move, is_rooted, moves_of
from rules.confrontation.position import is_full, where
from rules.confrontation.state import State
from rules.kernel.words import listed


def why_not(state: State, option_id: str) -> str | None:
    if option_id in state.players[state.go].specials:
        card = SPECIALS[option_id]
        return f"{card.name} cannot be used now ({card.rule}). {card.text}"
    if (move := Move.read(option_id)) is None:
        return None
    character, destination = CHARACTERS[move.character], REGIONS[move.destination]
    source = where(state, character.id) if character.side == state.go else None
    if source is None:
        return f"{character.does('is', 'are')} not one of your pieces on the board."
    if source != move.source:
        return f"{character.does('is', 'are')} in {REGIONS[source].phrase}."
    if character.side == SAURON and state.summoned not in (None, character.id):
        return "The piece that Aragorn pointed at must make this turn’s move (CF-9.4)."
    if is_rooted(state, character.id):
        return "Once revealed, the Watcher cannot move forward (CF-8.18)."
    if source != move.destination and is_full(state, character.side, move.destination):
        return f"You have no room in {destination.phrase}, whose limit is {destination.limit} (CF-1.3)."
    reach = dict.fromkeys(legal.destination for legal in moves_of(state, character.id, source))
    if move.destination in reach:
        return None
    ways = listed([REGIONS[region].phrase for region in reach], "or")
    return (
        "A move is one region forward, unless an ability allows more (CF-3.1). "
        f"From {REGIONS[source].phrase}, {character.phrase} {f'can go to {ways}' if ways else 'cannot move'}."
    )
