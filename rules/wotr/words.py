"""Sentences about the sides, the cards and the rules."""

from collections.abc import Callable

from rules.wotr.state import Do, Game


def does(side: str, verb: str) -> str:
    """ "Shadow draws", but "The Free Peoples draw"."""
    if side == "free":
        return f"The Free Peoples {verb}"
    first, space, rest = verb.partition(" ")
    return f"Shadow {first}{'es' if first.endswith('s') else 's'}{space}{rest}"


def sentence(text: str) -> str:
    """With a full stop, unless it ends in a title such as "The Ring Is Mine!"."""
    return text if text.endswith("!") else f"{text}."


def citing(rule: str) -> Callable[[str], str]:
    """The excuse of a question where one rule bars every other answer."""
    return lambda _: rule


class Remark(Do):
    """Says why nothing happened."""

    text: str

    def run(self, game: Game) -> None:
        game.tell("no-effect", self.text)
