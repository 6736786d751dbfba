"""Figures, and groups of them.

A figure's id is "<nation>-regular", "<nation>-elite", "<nation>-leader", "nazgul" or a Character's id.
A Force is a tuple with one id for each figure, in the order of FIGURES.
"""

from collections.abc import Container, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from rules.kernel import Field, Item, RulesError
from rules.kernel.words import listed
from rules.wotr.components.pieces import CHARACTERS, FREE, GOLLUM, NATIONS, SHADOW, WITCH_KING, Side

Force = tuple[str, ...]
REGULAR, ELITE, LEADER, NAZGUL, NAMED = "regular", "elite", "leader", "nazgul", "character"


class Figure(NamedTuple):
    kind: str
    side: Side
    nation: str | None
    """None for a Character."""
    name: str
    plural: str
    total: int


def _figures() -> Iterator[tuple[str, Figure]]:
    for id, nation in NATIONS.items():
        for kind, total in ((REGULAR, nation.regulars), (ELITE, nation.elites), (LEADER, nation.leaders)):
            if kind != LEADER or nation.side == FREE:
                name = f"{nation.adjective} {kind.title()}"
                yield f"{id}-{kind}", Figure(kind, nation.side, id, name, name + "s", total)
    yield NAZGUL, Figure(NAZGUL, SHADOW, "sauron", "Nazgûl", "Nazgûl", NATIONS["sauron"].leaders)
    for id, character in CHARACTERS.items():
        if id != GOLLUM:
            yield id, Figure(NAMED, character.side, None, character.name, "", 1)


FIGURES = dict(_figures())
REGULARS, ELITES, LEADERS, NAMED_FIGURES = (
    frozenset(id for id, figure in FIGURES.items() if figure.kind == kind)
    for kind in (REGULAR, ELITE, LEADER, NAMED)
)
UNITS = REGULARS | ELITES
RINGWRAITHS = frozenset((NAZGUL, WITCH_KING))
"""What a rule means by "Nazgûl" (TERM-5)."""
NATION_OF = {id: figure.nation for id, figure in FIGURES.items() if figure.nation and id != NAZGUL}
"""The figures that the Political Track binds: units and Free Peoples Leaders (POL-7, POL-9)."""

_PLACE = {id: place for place, id in enumerate(FIGURES)}


def force(figures: Iterable[str]) -> Force:
    return tuple(sorted(figures, key=_PLACE.__getitem__))


def figure(nation: str, kind: str) -> str:
    return NAZGUL if kind == LEADER and NATIONS[nation].side == SHADOW else f"{nation}-{kind}"


def without(whole: tuple[str, ...], part: Iterable[str]) -> tuple[str, ...]:
    """`whole`, less one copy of each entry of `part`, all of which must be there."""
    left = list(whole)
    for id in part:
        if id not in left:
            raise RulesError(f"There is no {id} in {whole}.")
        left.remove(id)
    return tuple(left)


def common(one: Force, other: Force) -> Force:
    """The figures that are in both."""
    return tuple([id for id in dict.fromkeys(one) for _ in range(min(one.count(id), other.count(id)))])


def only(figures: Force, kinds: Container[str]) -> Force:
    return tuple([id for id in figures if id in kinds])


def has_units(figures: Force) -> bool:
    return not UNITS.isdisjoint(figures)


@lru_cache(maxsize=4096)
def units(figures: Force) -> Force:
    return only(figures, UNITS)


@lru_cache(maxsize=4096)
def nations(figures: Force) -> tuple[str, ...]:
    """The Nations that have units here."""
    return tuple(dict.fromkeys(NATION_OF[id] for id in units(figures)))


def reinforcements(in_use: Mapping[str, int]) -> dict[str, int]:
    """What is left of each kind of unit, Leader and Nazgûl (TERM-12)."""
    return {id: facts.total - in_use.get(id, 0) for id, facts in FIGURES.items() if facts.kind != NAMED}


def items(figures: Force) -> tuple[Item, ...]:
    return tuple(
        Item(id, FIGURES[id].name, figures.count(id), FIGURES[id].plural) for id in dict.fromkeys(figures)
    )


@lru_cache(maxsize=4096)
def describe(figures: Force) -> str:
    """The figures in full, such as "3 Gondor Regulars, 1 Gondor Leader and Boromir"."""
    return listed([item.counted(item.count) for item in items(figures)]) or "nothing"


@lru_cache(maxsize=4096)
def brief(figures: Force) -> str:
    """The figures in short, for labels with little room, such as "3R 1E 1L, Boromir"."""
    kinds = [FIGURES[id].kind for id in figures]
    counts = [f"{kinds.count(k)}{k[0].upper()}" for k in (REGULAR, ELITE, LEADER, NAZGUL) if k in kinds]
    named = [FIGURES[id].name for id in only(figures, NAMED_FIGURES)]
    people = named if len(named) <= 2 else [f"{len(named)} Characters"]
    return ", ".join(filter(None, [" ".join(counts), *people])) or "nothing"


def code(figures: Force) -> str:
    """The figures as part of an option's id, such as "3r1e"."""
    return brief(figures).lower().replace(" ", "")


@lru_cache(maxsize=4096)
def fields(figures: Force) -> tuple[Field, ...]:
    """The fields of a form that picks from these figures."""
    parts = (
        ("regulars", "Regulars", REGULARS),
        ("elites", "Elites", ELITES),
        ("leaders", "Nazgûl" if NAZGUL in figures else "Leaders", LEADERS | {NAZGUL}),
        ("characters", "Characters", NAMED_FIGURES),
    )
    return tuple(
        Field(id, label, items(some)) for id, label, kinds in parts if (some := only(figures, kinds))
    )
