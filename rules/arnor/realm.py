"""The map, the nations and their characters (sections 1 and 2)."""

from typing import NamedTuple

from rules.kernel import Seat
from rules.wotr.components import board
from rules.wotr.components.pieces import DIE_FACES, FREE, SHADOW

ANGMAR, ARTHEDAIN, CARDOLAN, RHUDAUR = "angmar", "arthedain", "cardolan", "rhudaur"
KINGDOMS = (ARTHEDAIN, CARDOLAN, RHUDAUR)
WITCH_KING = "witch-king"
SHIRE = "the-shire"
LEVY = 500
"""What a muster brings, a plague takes, and a beaten army needs to survive."""


class Nation(NamedTuple):
    name: str
    core: tuple[str, ...]
    """The nation's core regions, with its capital first."""
    points: int
    """The points of the army that starts in each core region."""
    characters: tuple[str, ...]
    """They start in the core regions, in order."""
    reinforcements: int
    faces: tuple[str, ...] = DIE_FACES[FREE]
    extra_dice: int = 0
    city_garrison: int = 500


NATIONS = {
    ANGMAR: Nation(
        "Angmar",
        ("angmar", "mount-gram", "mount-gundabad"),
        1500,
        (WITCH_KING, "first-nazgul", "second-nazgul"),
        6000,
        DIE_FACES[SHADOW],
        extra_dice=1,
        city_garrison=1000,
    ),
    ARTHEDAIN: Nation(
        "Arthedain", ("north-downs", "bree", "buckland", "weather-hills"), 750, ("king-of-arthedain",), 3000
    ),
    CARDOLAN: Nation(
        "Cardolan", ("cardolan", "old-forest", "south-downs"), 1000, ("king-of-cardolan",), 2000
    ),
    RHUDAUR: Nation(
        "Rhudaur", ("rivendell", "trollshaws", "fords-of-bruinen"), 1000, ("king-of-rhudaur",), 2000
    ),
}
"""In the order of their goes (AR-4.6)."""
CORE_OF = {region: id for id, nation in NATIONS.items() for region in nation.core}
FIRST_OWNER = CORE_OF | {SHIRE: ARTHEDAIN}

CHARACTER_NAME = {
    WITCH_KING: "Witch-king",
    "first-nazgul": "First Nazgûl",
    "second-nazgul": "Second Nazgûl",
    **{f"king-of-{id}": f"King of {NATIONS[id].name}" for id in KINGDOMS},
}
NATION_OF = {character: id for id, nation in NATIONS.items() for character in nation.characters}

STRONGHOLDS = {
    "angmar": "Carn Dûm",
    "mount-gundabad": "Mount Gundabad",
    "north-downs": "Fornost",
    "bree": "Bree",
    "weather-hills": "Weathertop",
    SHIRE: "Hobbiton",
    "cardolan": "the city of Cardolan",
    "rivendell": "the city of Rhudaur",
}
FORTRESS_GARRISON = 200

_NEUTRAL = (
    *("arnor", "ettenmoors", "evendim", "hollin", "north-dunland"),
    *("tharbad", "minhiriath", "south-ered-luin", "tower-hills"),
)
NAME = {region: board.NAME[region] for region in (*FIRST_OWNER, *_NEUTRAL)} | {"rivendell": "The Angle"}
NEIGHBOURS = {region: tuple(sorted(set(board.NEIGHBOURS[region]) & NAME.keys())) for region in NAME}

UMPIRE: Seat = "umpire"
SEATINGS: dict[int, tuple[Seat, ...]] = {
    2: (ANGMAR, "kingdoms", "kingdoms", "kingdoms"),
    3: (ANGMAR, ARTHEDAIN, "cardolan-rhudaur", "cardolan-rhudaur"),
    4: tuple(NATIONS),
}
"""For each number of players, the seat that plays each nation (AR-3.1)."""
SEAT_NAME = {id: nation.name for id, nation in NATIONS.items()} | {
    "kingdoms": "The Kingdoms",
    "cardolan-rhudaur": "Cardolan and Rhudaur",
    UMPIRE: "Umpire",
}


def markers(points: int) -> tuple[int, int]:
    """How many large and small markers show an army (AR-2.4).

    Each full 1,000 points is a large one. A remainder is a small one up to 500, and otherwise a large one.
    """
    large, rest = divmod(points, 2 * LEVY)
    return large + (rest > LEVY), int(0 < rest <= LEVY)
