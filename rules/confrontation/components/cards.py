"""The combat cards (CF-5) and the special cards (CF-9)."""

from typing import NamedTuple

from rules.confrontation.components.board import FELLOWSHIP, SAURON, SIDES, Side

MAGIC, SACRIFICE, CLOAK, RETREAT, EYE = "magic", "noble-sacrifice", "elven-cloak", "retreat", "eye-of-sauron"
SHADOWFAX, WHITE, KING, GWAIHIR = "shadowfax", "gandalf-the-white", "a-king-revealed", "gwaihir"
PALANTIR, RECALL, DARK, CREBAIN = "palantir", "recall-to-mordor", "the-dark-of-mordor", "crebain"


class Card(NamedTuple):
    name: str
    text: str = ""
    value: int = 0
    """The number on the card, or 0 for a text card."""


def _numbers(highest: int) -> dict[str, Card]:
    return {str(value): Card(str(value), value=value) for value in range(1, highest + 1)}


_MAGIC = Card("Magic", "Replace it with a card from your discard pile. With an empty pile it does nothing.")

COMBAT: dict[Side, dict[str, Card]] = {
    FELLOWSHIP: _numbers(5)
    | {
        MAGIC: _MAGIC,
        SACRIFICE: Card("Noble Sacrifice", "Both fighters are defeated, unless Sauron’s retreats."),
        CLOAK: Card("Elven Cloak", "Sauron’s number card counts 0."),
        RETREAT: Card("Retreat", "Your fighter retreats backward, if there is a legal region."),
    },
    SAURON: _numbers(6)
    | {
        MAGIC: _MAGIC,
        EYE: Card("Eye of Sauron", "Cancels the Fellowship’s text card."),
        RETREAT: Card("Retreat", "Your fighter retreats sideways, if there is a legal region."),
    },
}


class SpecialCard(NamedTuple):
    rule: str
    side: Side
    name: str
    text: str


# fmt: off
SPECIALS = {
    SHADOWFAX: SpecialCard("CF-9.2", FELLOWSHIP, "Shadowfax",
        "Before your move, advance one piece into a region with no enemy. The same piece then makes the "
        "move."),
    WHITE: SpecialCard("CF-9.3", FELLOWSHIP, "Gandalf the White",
        "In place of your move, a defeated Gandalf returns in Fangorn, if it has no enemy and is not full."),
    KING: SpecialCard("CF-9.4", FELLOWSHIP, "A King Revealed",
        "In place of your move, reveal Aragorn and point at a Sauron piece that can move forward. "
        "It must make Sauron’s next move."),
    GWAIHIR: SpecialCard("CF-9.5", FELLOWSHIP, "Gwaihir the Windlord",
        "When the fighters are revealed, yours retreats sideways or backward in place of using an ability. "
        "Not against the Warg."),
    PALANTIR: SpecialCard("CF-9.6", SAURON, "Palantír",
        "At any decision of your turn, reveal every Fellowship piece in one region, other than the Shire, "
        "until the turn ends."),
    RECALL: SpecialCard("CF-9.7", SAURON, "Recall to Mordor",
        "In place of your move, place one of your pieces in Mordor, if it has no enemy and is not full."),
    DARK: SpecialCard("CF-9.8", SAURON, "The Dark of Mordor",
        "Before your move, advance one piece into a region with no enemy. A different piece then makes the "
        "move."),
    CREBAIN: SpecialCard("CF-9.9", SAURON, "Crebain of Dunland",
        "In place of your move, point at a Fellowship piece. It stays revealed for the rest of the game."),
}
# fmt: on

SPECIALS_OF = {side: tuple(id for id, card in SPECIALS.items() if card.side == side) for side in SIDES}
