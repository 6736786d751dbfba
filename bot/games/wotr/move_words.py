"""How the panel and hints word a player's choices, where the rules' own labels would mislead."""

from rules import Answer, Prompt
from rules.kernel import Option
from rules.kernel.words import listed
from rules.wotr.characters.versions import figure_of
from rules.wotr.components.pieces import CHARACTERS, DIE_KINDS, FACE_NAME
from rules.wotr.state import State
from rules.wotr.turn import dice

LINKS = {
    ("move-from", "move-to"): " to ",
    ("move-to", "move-figures"): " with ",
    ("attack-to", "attack-figures"): " with ",
    ("fly-from", "fly-figures"): ", ",
    ("fly-figures", "fly-to"): " to ",
}
"""What joins the answers to two questions that are about one Army."""


def die_name(state: State, option: Option) -> str:
    """The group of an action names only the face, though a special die that shows it is the one spent."""
    face = option.id.partition(":")[0]
    kind = dice.paying_kind(state, state.go, face) if option.group else None
    return f"{FACE_NAME[face]} ({DIE_KINDS[kind].name} die)" if kind else option.group


def special_die_line(state: State) -> str:
    """Empty unless the side to act has an unused special die."""
    if not (die := dice.unused_special(state, state.go)):
        return ""
    name, face = DIE_KINDS[die.kind].name, FACE_NAME[die.face]
    if die.face in dice.standard(state, state.go):
        return f"One {face} is the {name} die, which is spent first."
    return f"The {face} is the {name} die."


def answer_in_words(prompt: Prompt, answer: Answer) -> str:
    if prompt.topic == "versions":
        # Their full names have commas in them, so a list of those cannot be read.
        names = listed([CHARACTERS[figure_of(id)].name for id in answer])
        return f"Second version{'s' * (len(answer) > 1)} of {names}" if answer else "No second version"
    return "Guide: " * (prompt.topic == "guide") + prompt.describe(answer)
