"""The colours that every board shares."""

from typing import NamedTuple

PAPER, CARD, CREAM = "#ecdfbd", "#efe4c6", "#fffaea"
INK, FAINT_INK, BORDER, BRASS = "#2e2216", "#43331f", "#6d5738", "#a08a5c"
SEA, SEA_INK, RIVER = "#86a8ab", "#2f4d52", "#5f93a8"
NIGHT, SLATE, RULE, MUTED, HEADING = "#1e1b1a", "#332d2a", "#5b4e3a", "#b5a88f", "#e3c788"
GOLD, RED, BLUE, WINE, STONE = "#f2c04a", "#b3261e", "#2a5fa5", "#5a1736", "#8b8880"
PALE_RED, PALE_BLUE, FLAME = "#ff8f80", "#8fbcf5", "#e0483c"


class NationColours(NamedTuple):
    """How a nation is shown. The letter is there so that colour is never the only sign."""

    letter: str
    marker: str
    land: str
    ink: str = "#ffffff"


LIVERIES = {
    "dwarves": NationColours("D", "#83502a", "#cfa873"),
    "elves": NationColours("E", "#4d8f1f", "#bcd983"),
    "gondor": NationColours("G", "#2a4f9e", "#a9b9de"),
    "north": NationColours("N", "#12869c", "#a9d8d6"),
    "rohan": NationColours("R", "#1c6440", "#9cc298"),
    "isengard": NationColours("I", "#e9c62f", "#ecd56f", NIGHT),
    "sauron": NationColours("S", "#c9302a", "#d59585"),
    "southrons": NationColours("SE", "#e8822a", "#f0b877", NIGHT),
}
