"""The sides, and what each kind of figure is worth (section 2)."""

from typing import NamedTuple

Side = str
WEST, SAURON = "west", "sauron"
"""The sides whose homes are the south edge and the north edge. Each is also the name of a list."""
SIDES = (WEST, SAURON)
ENEMY = {WEST: SAURON, SAURON: WEST}
SIDE_NAME = {WEST: "the West", SAURON: "Sauron"}

ORC, MAN, HERO, WIZARD, ENT, DRAGON, TREE = "orc", "man", "hero", "wizard", "ent", "dragon", "tree"
TROOPS, CHARACTERS = (ORC, MAN), (HERO, WIZARD)
RED_EYE, WHITE_HAND = "red-eye", "white-hand"
TRIBE_NAME = {RED_EYE: "Red Eye", WHITE_HAND: "White Hand"}

MAGIC_COST = 10
UNIT_SIZES = range(4, 13)


class Figure(NamedTuple):
    """The speeds, fighting values and cost of one kind of figure (SK-2.1)."""

    name: str
    plural: str
    kind: str
    lists: tuple[str, ...]
    move: int
    charge: int
    melee: int
    impetus: int
    hit_on: int | None
    """The throw of two dice that an archer needs to hit it. None if missiles cannot harm it."""
    morale: int | None
    """What it adds to a morale test. None if it never tests."""
    cost: int
    shoots: bool = False


FIGURES = {
    "orc": Figure("unshielded orc", "unshielded orcs", ORC, (SAURON,), 12, 15, 1, 0, 8, -1, 1),
    "orc-archer": Figure("orc archer", "orc archers", ORC, (SAURON,), 12, 15, 1, 0, 8, -1, 2, shoots=True),
    "shield-orc": Figure("shield orc", "shield orcs", ORC, (SAURON,), 12, 15, 2, 0, 9, -1, 2),
    "archer": Figure("archer", "archers", MAN, SIDES, 12, 15, 1, 0, 8, 0, 2, shoots=True),
    "spearman": Figure("spearman", "spearmen", MAN, SIDES, 9, 12, 2, 0, 9, 0, 2),
    "man-at-arms": Figure("man-at-arms", "men-at-arms", MAN, SIDES, 6, 9, 3, 0, 10, 1, 3),
    "knight": Figure("knight", "knights", MAN, SIDES, 18, 24, 4, 2, 10, 1, 6),
    "hero": Figure("hero", "heroes", HERO, (WEST,), 12, 15, 10, 0, 9, None, 15),
    "anti-hero": Figure("anti-hero", "anti-heroes", HERO, (SAURON,), 12, 15, 10, 0, 9, None, 15),
    "wizard": Figure("wizard", "wizards", WIZARD, SIDES, 12, 12, 20, 2, None, None, 30),
    "mounted-wizard": Figure(
        "mounted wizard", "mounted wizards", WIZARD, SIDES, 20, 20, 20, 2, None, None, 35
    ),
    "ent": Figure("Ent", "Ents", ENT, (WEST,), 3, 6, 15, 0, None, 1, 40),
    "dragon": Figure("dragon", "dragons", DRAGON, (), 18, 24, 0, 0, 10, None, 0),
    "tree": Figure("tree", "trees", TREE, (), 2, 2, 0, 0, None, None, 0),
}
RADIUS = {ORC: 2.0, MAN: 2.0, HERO: 0.5, WIZARD: 0.5, ENT: 0.5, DRAGON: 1.0, TREE: 2.0}
"""Each piece is a disc. This is its radius in inches, by kind (SK-1.3)."""
