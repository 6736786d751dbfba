"""The rules, by the ids that refusals and docstrings cite."""

import re

from rules.confrontation.components.cards import SPECIALS
from rules.confrontation.components.characters import CHARACTERS
from rules.kernel import rulebook

_RULES = {
    **rulebook.read("rules.confrontation"),
    **{c.rule: f"{c.title}, strength {c.strength}. {c.ability}" for c in CHARACTERS.values()},
    **{card.rule: f"{card.name}. {card.text}" for card in SPECIALS.values()},
}
RULES = {id: _RULES[id] for id in sorted(_RULES, key=lambda id: list(map(int, re.findall(r"\d+", id))))}
