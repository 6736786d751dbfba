"""Where a hidden character could be, going by the public log alone.

It decides who is asked for the sake of a secret (CF-2.5), and what a redeal may deal. It is never shown:
remembering is the players' business. It may allow more than a perfect logician would, but never less.
"""

from rules.confrontation.components.board import Side
from rules.confrontation.components.characters import CHARACTERS
from rules.confrontation.state import Player, State


def could_be(state: State, character: str, region: str) -> bool:
    known = CHARACTERS[character]
    player = state.players[known.side]
    return character in player.faces and region in player.whereabouts.get(known.tile, ())


def suspects(state: State, side: Side, region: str) -> list[str]:
    return [character for character in state.players[side].faces if could_be(state, character, region)]


def note_seen(state: State, character: str, region: str | None) -> None:
    """Everyone sees the character in this region, or with None sees it leave the board."""
    seen = CHARACTERS[character]
    player = state.players[seen.side]
    if len(player.faces) > len(player.drafted):
        player.faces = tuple(id for id in player.faces if id == character or CHARACTERS[id].tile != seen.tile)
    if region:
        player.whereabouts[seen.tile] = frozenset((region,))
    else:
        del player.whereabouts[seen.tile]
    _narrow(player)


def note_exchange(state: State, one: str, other: str) -> None:
    known = state.players[CHARACTERS[one].side].whereabouts
    first, second = CHARACTERS[one].tile, CHARACTERS[other].tile
    known[first], known[second] = known[second], known[first]


def note_hidden_move(state: State, side: Side, source: str, destination: str) -> None:
    """Any of the hidden pieces there may have been the one that moved (CF-2.4)."""
    player = state.players[side]
    face_up = {CHARACTERS[character].tile for character in state.revealed}
    for tile, regions in player.whereabouts.items():
        if source in regions and tile not in face_up:
            player.whereabouts[tile] = regions | {destination}
    _narrow(player)


def _narrow(player: Player) -> None:
    """Narrow down the possibilities: nobody else can be in a region whose pieces are all accounted for."""
    whereabouts = player.whereabouts
    while True:
        room = {region: len(characters) for region, characters in player.pieces.items()}
        for regions in whereabouts.values():
            if len(regions) == 1:
                room[min(regions)] -= 1
        unexplained = {region for region, left in room.items() if left}
        narrowed = {
            tile: regions & unexplained
            for tile, regions in whereabouts.items()
            if len(regions) > 1 and not regions <= unexplained
        }
        if not narrowed:
            return
        whereabouts |= narrowed
