"""Questions about the position. Nothing here changes it."""

from collections.abc import Iterable

from rules.confrontation.board import ENEMY, FELLOWSHIP, REGIONS, SAURON, Side
from rules.confrontation.cards import COMBAT
from rules.confrontation.characters import CHARACTERS, VARIANT, Character
from rules.confrontation.state import Game


def pieces_at(game: Game, side: Side, region: str) -> tuple[str, ...]:
    return game.players[side].pieces.get(region, ())


def hidden_at(game: Game, side: Side, region: str) -> list[str]:
    return [character for character in pieces_at(game, side, region) if character not in game.revealed]


def occupied(game: Game, side: Side) -> list[str]:
    """The regions where the side has a piece, in the board's order."""
    pieces = game.players[side].pieces
    return [region for region in REGIONS if region in pieces]


def on_board(game: Game, side: Side) -> list[tuple[str, str]]:
    """Each character with its region, in the board's order."""
    pieces = game.players[side].pieces
    return [(character, region) for region in REGIONS for character in pieces.get(region, ())]


def where(game: Game, character: str) -> str | None:
    for region, characters in game.players[CHARACTERS[character].side].pieces.items():
        if character in characters:
            return region
    return None


def region_of(game: Game, character: str) -> str:
    """The region of a character who must be on the board."""
    region = where(game, character)
    assert region, character
    return region


def face_of(game: Game, tile: str) -> str:
    """The character that its side plays this tile as."""
    return tile if tile in game.players[CHARACTERS[tile].side].drafted else VARIANT[tile]


def is_full(game: Game, side: Side, region: str) -> bool:
    """A region is full for a side once that side's own pieces reach its limit (CF-1.3)."""
    return len(game.players[side].pieces.get(region, ())) >= REGIONS[region].limit


def has_enemy(game: Game, side: Side, region: str) -> bool:
    return region in game.players[ENEMY[side]].pieces


def is_open(game: Game, side: Side, region: str) -> bool:
    """The side may enter it, or pass through it, with no battle."""
    return not has_enemy(game, side, region) and not is_full(game, side, region)


def is_empty(game: Game, region: str) -> bool:
    return not any(region in player.pieces for player in game.players.values())


def retreats(game: Game, side: Side, regions: Iterable[str]) -> list[str]:
    """Which of these regions the side may retreat to: those with room and with no enemy (CF-3.5)."""
    return [region for region in regions if is_open(game, side, region)]


def fighter(game: Game, side: Side) -> Character:
    return CHARACTERS[game.fight.fighters[side].character]


def ability(game: Game, side: Side) -> str | None:
    """The fighter whose ability counts in this battle: none against the Warg (CF-6.17)."""
    fighters = game.fight.fighters
    return None if fighters[ENEMY[side]].character == "warg" else fighters[side].character


def strength(game: Game, side: Side) -> int:
    """The fighter's strength in this battle, before cards."""
    battle, is_attacker = game.fight, game.go == side
    match ability(game, side):
        case "sam" if battle.frodo_shown:
            own = 5
        case "variant-sam" if not is_attacker:
            own = strength(game, SAURON)
        case None:
            own = fighter(game, side).strength
        case _:
            own = fighter(game, side).strength_in(battle.region, attacking=is_attacker)
    return own + (side == FELLOWSHIP and battle.aided)


def total(game: Game, side: Side) -> int:
    """A fighter's total is its strength plus its number card (CF-4.6)."""
    card = game.fight.fighters[side].card
    return strength(game, side) + (COMBAT[side][card].value if card else 0)


def is_within_a_point(game: Game) -> bool:
    """Whether +1 for the Fellowship would change how this battle ends."""
    return total(game, SAURON) - total(game, FELLOWSHIP) in (0, 1)
