"""Small pictures that stand in text, and the words that each belongs with.

A game adds its own in a module `icons` of its package, with `ICONS`, `in_event` and `for_label`.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from bot.render import dice
from bot.render.pen import Sprite
from rules import Event

SIZE = 128
"""As Discord keeps an emoji."""


class IconsForWords(NamedTuple):
    words: str
    """A part of an event's text."""
    icons: Sequence[str]
    replaces: bool
    """Whether the icons stand for the words, or only before them."""


def _die_name(face: int, mark: str) -> str:
    return f"die_{face}" if mark == dice.PLAIN else f"die_{face}_{mark}"


ICONS: Mapping[str, Callable[[], Sprite]] = {
    _die_name(face, mark): partial(dice.die.__wrapped__, face, mark, SIZE)
    for mark, faces in ((dice.PLAIN, range(1, 7)), (dice.HIT, range(2, 7)), (dice.MISS, range(1, 6)))
    for face in faces
}
"""A name is also what a screen reader says. An icon that is redrawn needs a new name to be uploaded."""


def in_event(event: Event) -> Iterator[IconsForWords]:
    """The facts `dice`, `needed` and `rerolled` describe a throw in any game."""
    faces, needed = event.facts.get("dice"), event.facts.get("needed")
    if not isinstance(faces, list | tuple) or not all(isinstance(face, int) for face in faces):
        return
    first = len(faces) - event.facts.get("rerolled", 0)
    for throw in filter(None, (faces[:first], faces[first:])):
        marks = [dice.PLAIN if not needed else dice.HIT if face >= needed else dice.MISS for face in throw]
        for between in (" ", "+"):
            if (words := between.join(map(str, throw))) in event.text:
                yield IconsForWords(words, list(map(_die_name, throw, marks)), True)
                break


def for_label(seat: str, label: str) -> None:
    """No control is labelled with an ordinary die."""
