"""A view in words: the headline, the seat's hand, and the pages to look up."""

from rules.confrontation.components.board import (
    FELLOWSHIP,
    FORWARD,
    OBJECT,
    REGIONS,
    SAURON,
    SIDE_NAME,
    SIDES,
    SIDEWAYS,
    Side,
)
from rules.confrontation.components.cards import COMBAT, SPECIALS
from rules.confrontation.components.characters import CHARACTERS, TILES
from rules.confrontation.movement.legal_moves import STEPS
from rules.confrontation.view import View
from rules.confrontation.words import card_names
from rules.kernel import Page
from rules.kernel.words import counted, listed

_HOW_TO_WIN = """\
The Fellowship wins when the Ringbearer enters Mordor.
Sauron wins when the Ringbearer is defeated, or when three of his characters are in the Shire.
A side with no legal move loses.

A turn is one piece, one region forward. Entering an enemy’s region starts a battle: both fighters are \
revealed, the Fellowship’s ability acts and then Sauron’s, and each side plays a card. The lower total of \
strength and card is defeated, and on a tie both are."""


def headline(view: View) -> str:
    left = [f"{SIDE_NAME[side]} {len(TILES[side]) - len(view.players[side].defeated)}" for side in SIDES]
    parts = [f"Turn {view.turn}" if view.turn else "Before the game", f"Pieces: {', '.join(left)}"]
    parts.append(f"{counted(max(len(player.hand) for player in view.players.values()), 'card')} in hand")
    if view.ringbearer == "sam":
        parts.append("Sam bears the Ring")
    return " · ".join(parts)


def pieces_in(view: View, region: str) -> str:
    """A region's pieces, such as "Fellowship: Frodo and Sam; Sauron: 1 hidden piece". It may be empty."""
    parts = []
    for side in SIDES:
        if group := view.players[side].pieces.get(region):
            names = [CHARACTERS[id].name + " (revealed)" * (id in view.revealed) for id in group.named]
            backs = [counted(group.backs, "hidden piece")] if group.backs else []
            parts.append(f"{SIDE_NAME[side]}: {listed(names + backs)}")
    return "; ".join(parts)


def whereabouts(view: View, character: str) -> str:
    """What the seat can see of a character's place, or nothing."""
    player = view.players[CHARACTERS[character].side]
    if character in player.defeated:
        return "defeated"
    region = next((r for r, group in player.pieces.items() if character in group.named), None)
    if region is None:
        return ""
    known = CHARACTERS[character]
    there = known.strength_in(region)
    return f"in {REGIONS[region].phrase}" + f", where it is {there}" * (there != known.strength)


def _heading(view: View | None, character: str, title: str = "") -> str:
    known = CHARACTERS[character]
    parts = [title or known.title, f"strength {known.strength}", whereabouts(view, character) if view else ""]
    return ", ".join(filter(None, parts))


def versions(character: str) -> dict[str, str]:
    """Each character with this one's name, and a title that tells it from the other, if there are two."""
    alike = [other for other in CHARACTERS.values() if other.person == CHARACTERS[character].person]
    if len(alike) == 1:
        return {character: alike[0].name}
    return {one.id: f"{one.name} ({'variant' if one.is_variant else 'classic'})" for one in alike}


def character_page(character: str, view: View | None) -> Page:
    known = CHARACTERS[character]
    in_game = view.players[known.side].characters if view else (character,)
    text = known.ability
    if character not in in_game:
        other = next((id for id in in_game if CHARACTERS[id].tile == known.tile), None)
        text += f"\nNot in this game, where that tile is {versions(other)[other]}." if other else ""
    return Page(character, _heading(view, character, versions(character)[character]), text)


def named_page(character: str, view: View | None) -> Page:
    """The version of this name that is in the game, or both where the seat cannot know which."""
    known, alike = CHARACTERS[character], list(versions(character))
    in_game = [id for id in alike if view is None or id in view.players[known.side].characters]
    pages = [character_page(id, view) for id in in_game or alike]
    if len(pages) == 1:
        return pages[0]
    return Page(character, f"{known.name}: two versions", "\n\n".join(f"{p.title}. {p.text}" for p in pages))


def special_page(card: str) -> Page:
    return Page(card, f"{SPECIALS[card].name}, a special card", SPECIALS[card].text)


def card_page(card: str) -> Page:
    """The page about a text card, with each side's version if both have one."""
    texts = {side: COMBAT[side][card] for side in SIDES if card in COMBAT[side]}
    lines = [f"{SIDE_NAME[side]}: {held.text}" for side, held in texts.items()]
    return Page(card, f"{next(iter(texts.values())).name}, a combat card", "\n".join(lines))


def region_page(region: str, view: View | None) -> Page:
    def names(regions: tuple[str, ...]) -> str:
        return listed([REGIONS[id].phrase for id in regions], "or") or "nowhere"

    lines = [
        f"Each side may have {counted(REGIONS[region].limit, 'piece')} here.",
        f"The Fellowship moves on to {names(STEPS[FELLOWSHIP][region])}.",
        f"Sauron moves on to {names(FORWARD[SAURON][region])}.",
        f"Sideways, by ability or card: {names(SIDEWAYS[region])}.",
    ]
    if view:
        lines.insert(0, f"{pieces_in(view, region) or 'It is empty'}.")
    return Page(region, REGIONS[region].name, "\n".join(lines))


def hand(view: View) -> list[Page]:
    if view.seat is None:
        return []
    player, cards = view.players[view.seat], COMBAT[view.seat]
    texts = [f"{cards[id].name}: {cards[id].text}" for id in player.hand if cards[id].text]
    alive = [id for id in player.characters if id not in player.defeated]
    return [
        Page("cards", "Combat cards", "\n".join([f"{card_names(view.seat, player.hand)}.", *texts])),
        *map(special_page, player.specials),
        *(Page(id, _heading(view, id), CHARACTERS[id].ability) for id in alive),
    ]


def _cards(view: View, side: Side) -> str:
    player = view.players[side]
    lines = [
        f"{SIDE_NAME[side]}, in hand: {card_names(side, player.hand)}.",
        f"Discarded: {card_names(side, player.discards)}.",
        *(f"{SPECIALS[id].name} (special): {SPECIALS[id].text}" for id in player.specials),
    ]
    return "\n".join(lines)


def _roster(view: View, side: Side) -> Page:
    characters = view.players[side].characters
    lines = [f"{_heading(view, id)}. {CHARACTERS[id].ability}" for id in characters]
    if len(characters) > len(TILES[side]):
        lines.insert(0, "Only one face of each tile is played. Both are listed until you know which.")
    return Page(side, f"The characters of {OBJECT[side]}", "\n\n".join(lines))


def look_up(view: View) -> list[Page]:
    board = [f"{region.name}. {pieces}." for id, region in REGIONS.items() if (pieces := pieces_in(view, id))]
    if view.summoned_from:
        board.append(f"Sauron must next move a piece from {REGIONS[view.summoned_from].phrase}.")
    texts = [
        f"{card.name} ({SIDE_NAME[side]}): {card.text}"
        for side in SIDES
        for card in COMBAT[side].values()
        if card.text
    ]
    return [
        Page("board", "The board", "\n".join(board) or "Nobody has set up yet."),
        Page(
            "cards",
            "Both sides’ cards",
            "\n\n".join([*(_cards(view, side) for side in SIDES), "\n".join(texts)]),
        ),
        *(_roster(view, side) for side in SIDES),
        Page("winning", "How to play and win", _HOW_TO_WIN),
    ]
