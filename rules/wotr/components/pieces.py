"""The sides, Nations, Characters, dice and Hunt tiles that come in the box."""

from typing import NamedTuple

import msgspec

from rules.wotr.components import expansion_data

Side = str
FREE: Side = "free"
SHADOW: Side = "shadow"
SIDES = (FREE, SHADOW)
ENEMY = {FREE: SHADOW, SHADOW: FREE}
SIDE_NAME = {FREE: "Free Peoples", SHADOW: "Shadow"}


class Nation(NamedTuple):
    name: str
    adjective: str
    side: Side
    regulars: int
    elites: int
    leaders: int
    """The number of Leaders, or for Sauron the number of Nazgûl."""
    steps_from_war: int
    active: bool


NATIONS = {
    "dwarves": Nation("Dwarves", "Dwarven", FREE, 5, 5, 4, 3, False),
    "elves": Nation("Elves", "Elven", FREE, 5, 10, 4, 3, True),
    "gondor": Nation("Gondor", "Gondor", FREE, 15, 5, 4, 2, False),
    "north": Nation("The North", "North", FREE, 10, 5, 4, 3, False),
    "rohan": Nation("Rohan", "Rohan", FREE, 10, 5, 4, 3, False),
    "isengard": Nation("Isengard", "Isengard", SHADOW, 12, 6, 0, 1, True),
    "sauron": Nation("Sauron", "Sauron", SHADOW, 36, 6, 8, 1, True),
    "southrons": Nation("Southrons & Easterlings", "Southron", SHADOW, 24, 6, 0, 2, True),
}
NATIONS_OF = {side: tuple(id for id, nation in NATIONS.items() if nation.side == side) for side in SIDES}


class Character(msgspec.Struct, frozen=True):
    name: str
    side: Side
    level: int
    """The Witch-king flies any distance, so his Level is never read."""
    leadership: int
    activates: tuple[str, ...] = ()
    captain_of_the_west: bool = False
    extra_die: bool = False
    combat_level: int | None = None
    """His Level for Combat cards, if it differs."""
    version_of: str | None = None
    seat: str | None = None
    rules: tuple[str, ...] = ()
    """An expansion's Character names his own seat in a team, and the ids of his own rules."""
    summary: str = ""
    """How a second version differs from the first, for the player who is picking between them."""


GANDALF_GREY, GANDALF_WHITE, STRIDER, ARAGORN = "gandalf-grey", "gandalf-white", "strider", "aragorn"
BOROMIR, LEGOLAS, GIMLI, MERIADOC, PEREGRIN = "boromir", "legolas", "gimli", "meriadoc", "peregrin"
GOLLUM, SARUMAN, WITCH_KING, MOUTH = "gollum", "saruman", "witch-king", "mouth-of-sauron"

_ANY = NATIONS_OF[FREE]
CHARACTERS = {
    GANDALF_GREY: Character("Gandalf the Grey", FREE, 3, 1, _ANY, captain_of_the_west=True),
    GANDALF_WHITE: Character("Gandalf the White", FREE, 3, 1, _ANY, extra_die=True),
    STRIDER: Character("Strider", FREE, 3, 1, ("north",), captain_of_the_west=True),
    ARAGORN: Character("Aragorn", FREE, 3, 2, _ANY, captain_of_the_west=True, extra_die=True),
    BOROMIR: Character("Boromir", FREE, 2, 1, ("gondor",), captain_of_the_west=True),
    LEGOLAS: Character("Legolas", FREE, 2, 1, ("elves",), captain_of_the_west=True),
    GIMLI: Character("Gimli", FREE, 2, 1, ("dwarves",), captain_of_the_west=True),
    MERIADOC: Character("Meriadoc", FREE, 1, 1, _ANY),
    PEREGRIN: Character("Peregrin", FREE, 1, 1, _ANY),
    GOLLUM: Character("Gollum", FREE, 0, 0),
    SARUMAN: Character("Saruman", SHADOW, 0, 1, extra_die=True),
    WITCH_KING: Character("The Witch-king", SHADOW, 99, 2, extra_die=True),
    MOUTH: Character("The Mouth of Sauron", SHADOW, 3, 2, extra_die=True),
}
FELLOWSHIP = (GANDALF_GREY, STRIDER, BOROMIR, LEGOLAS, GIMLI, MERIADOC, PEREGRIN)
BASE_CHARACTERS = tuple(CHARACTERS)
VERSIONS = CHARACTERS | msgspec.convert(expansion_data.section("characters"), dict[str, Character])
"""Every version of every Character. CHARACTERS has only the first of each, whose id is also his figure's."""
CHARACTERS |= {id: character for id, character in VERSIONS.items() if not character.version_of}
COMPANIONS = frozenset(id for id, one in CHARACTERS.items() if one.side == FREE and id != GOLLUM)
HOBBITS = frozenset((MERIADOC, PEREGRIN))
MINIONS = frozenset(id for id, one in CHARACTERS.items() if one.side == SHADOW)
ROOTED = frozenset(id for id, one in CHARACTERS.items() if not one.level)
"""Those whose first version is Level 0, and so never moves (CMOVE-6)."""
TRAVELLING_COMPANIONS = COMPANIONS - ROOTED

CHARACTER, ARMY, MUSTER, MUSTER_ARMY = "character", "army", "muster", "muster-army"
EVENT, WILL, EYE, CARD_DRAW = "event", "will", "eye", "card-draw"
DIE_FACES = {
    FREE: (CHARACTER, CHARACTER, MUSTER, MUSTER_ARMY, EVENT, WILL),
    SHADOW: (CHARACTER, ARMY, MUSTER, MUSTER_ARMY, EVENT, EYE),
}
FACE_NAME: dict[str, str] = {
    CHARACTER: "Character",
    ARMY: "Army",
    MUSTER: "Muster",
    MUSTER_ARMY: "Muster/Army",
    EVENT: "Event",
    WILL: "Will of the West",
    CARD_DRAW: "Card Draw",
    **expansion_data.section("faces"),
    EYE: "Eye",
}
STARTING_DICE = {FREE: 4, SHADOW: 7}


class DieKind(msgspec.Struct, frozen=True):
    """A special die, which a side has on top of its standard dice."""

    name: str
    side: Side
    faces: tuple[str, ...]
    """A face may end in a star."""
    rules: tuple[str, ...] = ()
    """The ids of the rules that say most about it, and about any Ring of its name."""


DIE_KINDS = msgspec.convert(expansion_data.section("dice"), dict[str, DieKind])


class Tile(NamedTuple):
    name: str
    value: int | None
    """None for an Eye, and for the tile that is worth a die roll."""
    reveals: bool = False
    stops: bool = False
    is_eye: bool = False
    special: Side | None = None
    copies: int = 1


TILES = {
    "3": Tile("3", 3, copies=3),
    "2": Tile("2", 2, copies=2),
    "2r": Tile("2 with Reveal", 2, reveals=True),
    "1": Tile("1", 1, copies=2),
    "1r": Tile("1 with Reveal", 1, reveals=True, copies=2),
    "0r": Tile("0 with Reveal", 0, reveals=True, copies=2),
    "eye": Tile("Eye with Reveal", None, reveals=True, is_eye=True, copies=4),
    "elven-cloaks": Tile("Elven Cloaks (0)", 0, special=FREE),
    "elven-rope": Tile("Elven Rope (0)", 0, special=FREE),
    "smeagol-helps-nice-master": Tile("Sméagol Helps Nice Master (−1)", -1, special=FREE),
    "phial-of-galadriel": Tile("Phial of Galadriel (−2)", -2, special=FREE),
    "shelobs-lair": Tile("Shelob's Lair (a die roll, Stop)", None, stops=True, special=SHADOW),
    "the-ring-is-mine": Tile("The Ring Is Mine! (Eye, Reveal, Stop)", None, True, True, True, SHADOW),
    "on-on-they-went": Tile("On, On They Went (3, Stop)", 3, stops=True, special=SHADOW),
    "give-it-to-uss": Tile("Give It to Uss! (1, Reveal, Stop)", 1, True, True, special=SHADOW),
}
STANDARD_TILES = tuple(
    sorted(id for id, tile in TILES.items() if not tile.special for _ in range(tile.copies))
)
TILES |= {id: Tile(**facts) for id, facts in expansion_data.section("tiles").items()}

HAND_LIMIT = 6
STACKING_LIMIT, GARRISON_LIMIT = 10, 5
MOST_DICE = 5
ELVEN_RINGS = 3
CORRUPTION_TO_LOSE = 12
CRACK_OF_DOOM = 5
POINTS_TO_WIN = {FREE: 4, SHADOW: 10}
