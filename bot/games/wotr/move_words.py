"""How the panel and hints word a player's choices, where the rules' own labels would mislead."""

import re

from rules import Answer, Prompt
from rules.kernel import Option
from rules.kernel.words import listed
from rules.wotr.characters.versions import figure_of
from rules.wotr.components.pieces import CHARACTERS, DIE_KINDS, ENEMY, FACE_NAME
from rules.wotr.state import SpecialDie, State
from rules.wotr.turn import dice

LINKS = {
    ("move-from", "move-to"): " to ",
    ("move-to", "move-figures"): " with ",
    ("attack-to", "attack-figures"): " with ",
    ("fly-from", "fly-figures"): ", ",
    ("fly-from", "fly-to"): " to ",
    ("companions-from", "companions-to"): " to ",
    ("fly-figures", "fly-to"): " to ",
}
"""What joins the answers to two questions that are about the same figures."""


def _special_name(die: SpecialDie) -> str:
    return f"{FACE_NAME[die.face]}{'★' * die.starred} ({DIE_KINDS[die.kind].name} die)"


def die_name(state: State, option: Option) -> str:
    """The group of an action names only the face, though a special die that shows it is the one spent."""
    die = dice.unused_special(state, state.go)
    return _special_name(die) if die and option.id.startswith(f"{die.face}:") else option.group


def go_in_words(state: State, text: str) -> str:
    """The question of a go, with each side's dice on a line, and its special die named among them."""
    opening, *lists = text.replace(". Your", ".\nYour").split("\n")
    for place, side in enumerate((state.go, ENEMY[state.go])[: len(lists)]):
        if die := dice.unused_special(state, side):
            lists[place] = re.sub(
                rf"(?<= ){FACE_NAME[die.face]}(?=[,.])", _special_name(die), lists[place], count=1
            )
    return "\n".join([opening, *lists])


def answer_in_words(prompt: Prompt, answer: Answer) -> str:
    if prompt.topic == "versions":
        # Their full names have commas in them, so a list of those cannot be read.
        names = listed([CHARACTERS[figure_of(id)].name for id in answer])
        return f"Second version{'s' * (len(answer) > 1)} of {names}" if answer else "No second version"
    return "Guide: " * (prompt.topic == "guide") + prompt.describe(answer)
