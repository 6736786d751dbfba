"""The rules, by the ids that refusals and docstrings cite."""

import re
from importlib.resources import files

from rules.confrontation.cards import SPECIALS
from rules.confrontation.characters import CHARACTERS

_TEXT = (files("rules.confrontation") / "data/rulebook.md").read_text(encoding="utf-8")

_RULES = {
    **{
        id: " ".join(text.split())
        for id, text in re.findall(r"^- \*\*(\S+)\*\* (.*(?:\n  .*)*)", _TEXT, re.M)
    },
    **{c.rule: f"{c.title}, strength {c.strength}. {c.ability}" for c in CHARACTERS.values()},
    **{card.rule: f"{card.name}. {card.text}" for card in SPECIALS.values()},
}
RULES = {id: _RULES[id] for id in sorted(_RULES, key=lambda id: list(map(int, re.findall(r"\d+", id))))}
