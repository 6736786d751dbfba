"""Every change to the board, each with its report."""

from rules.confrontation.board import ENEMY, FELLOWSHIP, HOME, REGIONS, SUBJECT, Side
from rules.confrontation.cards import SPECIALS
from rules.confrontation.characters import CHARACTERS
from rules.confrontation.ending import wins_in
from rules.confrontation.position import ability, face_of, hidden_at, region_of, where
from rules.confrontation.state import Game, Until
from rules.confrontation.whereabouts import note_exchange, note_hidden_move, note_seen


def lift(game: Game, character: str) -> str:
    """Take a piece off the board, unreported, and say where it was."""
    pieces, region = game.players[CHARACTERS[character].side].pieces, region_of(game, character)
    if left := tuple(other for other in pieces[region] if other != character):
        pieces[region] = left
    else:
        del pieces[region]
    return region


def place(game: Game, character: str, region: str) -> None:
    """Put a piece on the board, unreported."""
    pieces = game.players[CHARACTERS[character].side].pieces
    pieces[region] = tuple(sorted((*pieces.get(region, ()), character)))


def draw_hidden(game: Game, side: Side, region: str) -> str:
    """One of the hidden pieces there, each as likely as any other (CF-3.3)."""
    hidden = hidden_at(game, side, region)
    return game.pick(hidden) if len(hidden) > 1 else hidden[0]


def reveal(game: Game, character: str, until: Until = Until.BATTLE_ENDS, text: str = "") -> None:
    shown, region = CHARACTERS[character], region_of(game, character)
    was_hidden = character not in game.revealed
    if character == "watcher":
        until = Until.GAME_ENDS
    game.revealed[character] = max(until, game.revealed.get(character, until))
    note_seen(game, character, region)
    game.tell(
        "reveal",
        text or f"{shown.does('is', 'are')} revealed in {REGIONS[region].phrase}.",
        reveals_to=(ENEMY[shown.side],) if was_hidden else (),
        detail=f"Ability, where it applies: {shown.ability}",
        character=character,
        region=region,
    )


def hide(game: Game, ended: Until) -> None:
    """Hide again the characters who were revealed only until this point (CF-2.3)."""
    game.revealed = {character: until for character, until in game.revealed.items() if until > ended}


def piece_name(game: Game, character: str) -> str:
    """What everyone may call the piece, in the middle of a sentence."""
    return CHARACTERS[character].phrase if character in game.revealed else "a piece"


def relocate(
    game: Game, character: str, destination: str, kind: str, text: str = "", *, by_tunnel: bool = False
) -> None:
    """Move a piece and report it.

    `text` may use {source} and {destination}, and must not name a hidden character.
    """
    side, is_hidden = CHARACTERS[character].side, character not in game.revealed
    text = text or f"{SUBJECT[side]} moves {piece_name(game, character)} from {{source}} to {{destination}}."
    source = lift(game, character)
    place(game, character, destination)
    if is_hidden:
        note_hidden_move(game, side, source, destination)
    else:
        note_seen(game, character, destination)
    # Whether the game goes on tells the opponent who this is, or who it is not.
    is_telling = is_hidden and destination == HOME[ENEMY[side]]
    game.tell(
        kind,
        text.format(source=REGIONS[source].phrase, destination=REGIONS[destination].phrase),
        reveals_to=(ENEMY[side],) if is_telling else (),
        side=side,
        source=source,
        destination=destination,
        by_tunnel=by_tunnel,
    )
    if is_hidden and wins_in(game, character, destination):
        reveal(game, character, Until.GAME_ENDS)


def retreat(game: Game, character: str, destination: str) -> None:
    relocate(
        game,
        character,
        destination,
        "retreat",
        f"{CHARACTERS[character].does('retreats')} to {{destination}}.",
    )


def exchange(game: Game, one: str, other: str) -> None:
    """Two revealed characters swap places."""
    here, there = lift(game, one), lift(game, other)
    place(game, one, there)
    place(game, other, here)
    note_exchange(game, one, other)
    first, second = CHARACTERS[one], CHARACTERS[other]
    text = f"{first.does('slips')} away to {REGIONS[there].phrase}, and {second.phrase} fights in his place."
    game.tell("retreat", text, side=first.side, source=here, destination=there)


def defeat(game: Game, character: str) -> None:
    """The character, who is revealed, leaves the board face up (CF-4.6). Sam may take the Ring (CF-8.1)."""
    fallen = CHARACTERS[character]
    player, region = game.players[fallen.side], lift(game, character)
    player.defeated += (character,)
    del game.revealed[character]
    note_seen(game, character, None)
    game.tell("defeat", f"{fallen.does('is', 'are')} defeated.", character=character, region=region)
    if character == "variant-frodo" and not (game.battle and ability(game, FELLOWSHIP) is None):
        sam = face_of(game, "sam")
        if sam_at := where(game, sam):
            game.ringbearer = "sam"
            reveal(game, sam, text=f"Sam, in {REGIONS[sam_at].phrase}, becomes the Ringbearer.")


def bring_back(game: Game, character: str, region: str) -> None:
    returned = CHARACTERS[character]
    player = game.players[returned.side]
    player.defeated = tuple(other for other in player.defeated if other != character)
    place(game, character, region)
    note_seen(game, character, region)
    game.tell("return", f"{returned.does('returns')} in {REGIONS[region].phrase}.", region=region)


def spend(game: Game, special: str) -> None:
    """Play a special card, which is then gone for good (CF-9.1)."""
    card = SPECIALS[special]
    player = game.players[card.side]
    player.specials = tuple(other for other in player.specials if other != special)
    game.tell("special", f"{SUBJECT[card.side]} plays {card.name}.", detail=card.text, card=special)
