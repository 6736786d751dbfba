"""Sentences about the sides, the cards and the rules."""

from collections.abc import Callable

from rules.wotr.components.seats import SEAT_NAME
from rules.wotr.state import Do, State


def does(who: str, verb: str) -> str:
    """A side or a seat with a verb that agrees: "Shadow draws", but "The Free Peoples draw"."""
    if who == "free":
        return f"The Free Peoples {verb}"
    first, space, rest = verb.partition(" ")
    return f"{SEAT_NAME[who]} {first}{'es' if first.endswith('s') else 's'}{space}{rest}"


def sentence(text: str) -> str:
    """Add a full stop, unless the text ends in a title such as "The Ring Is Mine!"."""
    return text if text.endswith("!") else f"{text}."


def citing(rule: str) -> Callable[[str], str]:
    """An `excuse` for a question, which gives the same reason for every answer that is not on offer."""
    return lambda _: rule


class Remark(Do):
    """Says why nothing happened."""

    text: str

    def run(self, state: State) -> None:
        state.tell("no-effect", self.text)
