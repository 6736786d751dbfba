"""The rules of the game, by the ids that refusals cite."""

from rules.kernel import rulebook
from rules.wotr.components import expansion_data
from rules.wotr.components.pieces import VERSIONS

_BASE = rulebook.read("rules.wotr")
_ADDED = {folder: rulebook.read(f"rules.wotr.{folder}") for folder in expansion_data.FOLDERS}
RULES = _BASE | {id: text for rules in _ADDED.values() for id, text in rules.items()}

_ABILITIES = {
    "gandalf-grey": (1, 2),
    "gandalf-white": (3, 4, 5),
    "strider": (1, 6),
    "aragorn": (1, 7),
    **dict.fromkeys(("boromir", "legolas", "gimli"), (1, 8)),
    **dict.fromkeys(("meriadoc", "peregrin"), (9, 10)),
    "gollum": (11, 12),
    "saruman": (13, 14, 15),
    "witch-king": (16, 17),
    "mouth-of-sauron": (18, 19),
}


def in_force(ruleset: tuple[str, ...]) -> set[str]:
    """The ids of the base game's rules and of these expansions'. Each is named after its folder."""
    return {*_BASE, *(id for option in ruleset for id in _ADDED.get(option, ()))}


def about(character: str) -> list[str]:
    """The ids of a Character's own rules."""
    return list(VERSIONS[character].rules) or [f"CHAR-{number}" for number in _ABILITIES[character]]
