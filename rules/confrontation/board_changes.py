"""Every change to the board, each with its report."""

from typing import Any

from rules.confrontation.components.board import ENEMY, FELLOWSHIP, HOME, REGIONS, SUBJECT, Side
from rules.confrontation.components.cards import SPECIALS
from rules.confrontation.components.characters import CHARACTERS
from rules.confrontation.position import ability, face_of, hidden_at, region_of, where
from rules.confrontation.secrecy.whereabouts import note_exchange, note_hidden_move, note_seen
from rules.confrontation.state import RevealedUntil, State
from rules.confrontation.victory import wins_in


def lift(state: State, character: str) -> str:
    """Take a piece off the board, unreported, and say where it was."""
    pieces, region = state.players[CHARACTERS[character].side].pieces, region_of(state, character)
    if left := tuple(other for other in pieces[region] if other != character):
        pieces[region] = left
    else:
        del pieces[region]
    return region


def place(state: State, character: str, region: str) -> None:
    """Put a piece on the board, unreported."""
    pieces = state.players[CHARACTERS[character].side].pieces
    pieces[region] = tuple(sorted((*pieces.get(region, ()), character)))


def draw_hidden(state: State, side: Side, region: str) -> str:
    """One of the hidden pieces there, each as likely as any other (CF-3.3)."""
    hidden = hidden_at(state, side, region)
    return state.pick(hidden) if len(hidden) > 1 else hidden[0]


def reveal(
    state: State,
    character: str,
    until: RevealedUntil = RevealedUntil.BATTLE_ENDS,
    text: str = "",
    **facts: Any,
) -> None:
    shown, region = CHARACTERS[character], region_of(state, character)
    was_hidden = character not in state.revealed
    if character == "watcher":
        until = RevealedUntil.GAME_ENDS
    state.revealed[character] = max(until, state.revealed.get(character, until))
    note_seen(state, character, region)
    state.tell(
        "reveal",
        text or f"{shown.does('is', 'are')} revealed in {REGIONS[region].phrase}.",
        reveals_to=(ENEMY[shown.side],) if was_hidden else (),
        detail=f"Ability, where it applies: {shown.ability}",
        character=character,
        region=region,
        **facts,
    )


def hide(state: State, ended: RevealedUntil) -> None:
    """Hide again the characters who were revealed only until this point (CF-2.3)."""
    state.revealed = {character: until for character, until in state.revealed.items() if until > ended}


def piece_name(state: State, character: str) -> str:
    """What everyone may call the piece, in the middle of a sentence."""
    return CHARACTERS[character].phrase if character in state.revealed else "a piece"


def relocate(
    state: State, character: str, destination: str, kind: str, text: str = "", *, by_tunnel: bool = False
) -> None:
    """Move a piece and report it.

    `text` may use {source} and {destination}, and must not name a hidden character.
    """
    side, is_hidden = CHARACTERS[character].side, character not in state.revealed
    text = text or f"{SUBJECT[side]} moves {piece_name(state, character)} from {{source}} to {{destination}}."
    source = lift(state, character)
    place(state, character, destination)
    if is_hidden:
        note_hidden_move(state, side, source, destination)
    else:
        note_seen(state, character, destination)
    # Whether the game goes on tells the opponent who this is, or who it is not.
    is_telling = is_hidden and destination == HOME[ENEMY[side]]
    state.tell(
        kind,
        text.format(source=REGIONS[source].phrase, destination=REGIONS[destination].phrase),
        reveals_to=(ENEMY[side],) if is_telling else (),
        side=side,
        source=source,
        destination=destination,
        by_tunnel=by_tunnel,
    )
    if is_hidden and wins_in(state, character, destination):
        reveal(state, character, RevealedUntil.GAME_ENDS)


def retreat(state: State, character: str, destination: str) -> None:
    relocate(
        state,
        character,
        destination,
        "retreat",
        f"{CHARACTERS[character].does('retreats')} to {{destination}}.",
    )


def exchange(state: State, one: str, other: str) -> None:
    """Two revealed characters swap places."""
    here, there = lift(state, one), lift(state, other)
    place(state, one, there)
    place(state, other, here)
    note_exchange(state, one, other)
    first, second = CHARACTERS[one], CHARACTERS[other]
    text = f"{first.does('slips')} away to {REGIONS[there].phrase}, and {second.phrase} fights in his place."
    state.tell("retreat", text, side=first.side, source=here, destination=there, replacement=other)


def defeat(state: State, character: str) -> None:
    """The character, who is revealed, leaves the board face up (CF-4.6). Sam may take the Ring (CF-8.1)."""
    fallen = CHARACTERS[character]
    player, region = state.players[fallen.side], lift(state, character)
    player.defeated += (character,)
    del state.revealed[character]
    note_seen(state, character, None)
    state.tell("defeat", f"{fallen.does('is', 'are')} defeated.", character=character, region=region)
    if character == "variant-frodo" and not (state.battle and ability(state, FELLOWSHIP) is None):
        sam = face_of(state, "sam")
        if sam_at := where(state, sam):
            state.ringbearer = "sam"
            reveal(state, sam, text=f"Sam, in {REGIONS[sam_at].phrase}, becomes the Ringbearer.")


def bring_back(state: State, character: str, region: str) -> None:
    returned = CHARACTERS[character]
    player = state.players[returned.side]
    player.defeated = tuple(other for other in player.defeated if other != character)
    place(state, character, region)
    note_seen(state, character, region)
    state.tell("return", f"{returned.does('returns')} in {REGIONS[region].phrase}.", region=region)


def spend(state: State, special: str) -> None:
    """Play a special card, which is then gone for good (CF-9.1)."""
    card = SPECIALS[special]
    player = state.players[card.side]
    player.specials = tuple(other for other in player.specials if other != special)
    state.tell("special", f"{SUBJECT[card.side]} plays {card.name}.", detail=card.text, card=special)
