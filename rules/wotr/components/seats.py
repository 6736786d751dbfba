"""The seats of a game for two, three or four, and what belongs to each (MULTI-1, MULTI-12, TEAM-1)."""

from rules.kernel import Seat
from rules.wotr.components.forces import NATION_OF
from rules.wotr.components.pieces import CHARACTERS, FREE, MOUTH, SARUMAN, SHADOW, SIDE_NAME, WITCH_KING, Side

GONDOR_SEAT, ROHAN_SEAT, WITCH_KING_SEAT, SARUMAN_SEAT = "gondor", "rohan", "witch-king", "saruman"

SEATINGS: dict[int, dict[Side, tuple[Seat, ...]]] = {
    2: {FREE: (FREE,), SHADOW: (SHADOW,)},
    3: {FREE: (FREE,), SHADOW: (WITCH_KING_SEAT, SARUMAN_SEAT)},
    4: {FREE: (GONDOR_SEAT, ROHAN_SEAT), SHADOW: (WITCH_KING_SEAT, SARUMAN_SEAT)},
}
"""Each side's seats, by the number of players. One who plays a whole side has the side's id."""

SIDE_OF = {seat: side for seating in SEATINGS.values() for side in seating for seat in seating[side]}
SEAT_NAME = {
    **SIDE_NAME,
    GONDOR_SEAT: "Gondor",
    ROHAN_SEAT: "Rohan",
    WITCH_KING_SEAT: "Witch-king",
    SARUMAN_SEAT: "Saruman",
}

_HOLDINGS = {
    GONDOR_SEAT: ("gondor", "elves"),
    ROHAN_SEAT: ("rohan", "north", "dwarves"),
    WITCH_KING_SEAT: ("sauron", WITCH_KING, MOUTH),
    SARUMAN_SEAT: ("isengard", "southrons", SARUMAN),
}
SEAT_OF = {id: seat for seat, ids in _HOLDINGS.items() for id in ids}
"""Whose each Nation and figure is, in a team of two. Companions and the eight Nazgûl are the whole team's."""
SEAT_OF |= {id: character.seat for id, character in CHARACTERS.items() if character.seat}
SEAT_OF |= {figure: SEAT_OF[nation] for figure, nation in NATION_OF.items()}

TEAM_HAND_LIMIT = 4
