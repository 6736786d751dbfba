"""/referee: throws on any of the skirmish's dice tables, for people who play with real figures."""

import re
import secrets
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from bot.games.entry import Setting, Tool, ToolGroup
from bot.games.skirmish.names import FIGURE_NAMES
from bot.play import names
from rules import Refused, Seeded
from rules.kernel import Page
from rules.kernel.words import capital
from rules.skirmish import dice_tables, referee, reference
from rules.skirmish.figures import FIGURES
from rules.skirmish.referee import ARCHERS, REPEATS, RefereeDiceTable

Given = Mapping[str, Any]

_LONGEST_DICE, _LONGEST_FORCE = 5000, 300
_SOME_FIGURES = re.compile(r"(?:[WS][0-9]{1,2}:? )?(?:([0-9]{1,4}) ?[x×]?|an? )? ?([^\d\s-](?:\D|3 trees)*)")
"""A piece's label, a count and a name, of which only the name is needed."""
_CHARGING = re.compile(r"^charging | \(charging\)$", re.IGNORECASE)
_CHARGERS = {"first": "The first side", "second": "The second side", "both": "Both", "neither": "Neither"}
_EVERY_TABLE = (
    Setting("times", "Throw this many times, and total the results", int, span=(REPEATS[0], REPEATS[-1])),
    Setting("dice", "Dice that you threw by hand, such as “4 2”", span=(1, _LONGEST_DICE)),
    Setting("odds", "Show the table and its odds, and throw nothing", bool),
)


def _among(name: str, help: str, ids: Sequence[str]) -> Setting:
    return Setting(name, help, required=True, choices={id: capital(id) for id in ids})


def _figure(name: str, help: str, is_fit: Callable[[str], object]) -> Setting:
    return Setting(
        name, help, required=True, choices={id: FIGURE_NAMES[id][0] for id in FIGURE_NAMES if is_fit(id)}
    )


def _force(typed: str, *, has_charged: bool) -> Counter[tuple[str, bool]]:
    """Reads a side such as "8 charging knights and a hero"."""
    force: Counter[tuple[str, bool]] = Counter()
    for part in _kinds_in(typed):
        match = _SOME_FIGURES.fullmatch(part)
        if match is None:
            raise Refused(f"I cannot read “{part}”. Write figures like this: 8 knights, 1 hero.")
        name, is_charging = _CHARGING.subn("", match[2])
        figure = names.resolve(name, FIGURE_NAMES, "figure")
        force[figure, has_charged or bool(is_charging)] += int(match[1] or 1)
    return force


def _kinds_in(typed: str) -> list[str]:
    """Splits the list, except inside a name that has a comma or "and" of its own."""
    parts = [" ".join(part.split()) for part in re.split(r"[,;+&]|\band\b", typed) if part.strip()]
    whole = {_letters(name) for known in FIGURE_NAMES.values() for name in known}
    kinds = []
    while parts:
        length = next((length for length in (3, 2) if _letters(" ".join(parts[:length])) in whole), 1)
        kinds.append(" ".join(parts[:length]))
        del parts[:length]
    return kinds


def _letters(figures: str) -> str:
    """The name alone, without a count, "and" or "charging"."""
    match = _SOME_FIGURES.fullmatch(figures)
    return names.plain(_CHARGING.sub("", match[2] if match else figures)).replace(" and ", " ")


def _melee(given: Given) -> RefereeDiceTable:
    sides = ("first", "second")
    return referee.melee(
        [_force(given[side], has_charged=given.get("charged") in (side, "both")) for side in sides]
    )


def _morale(given: Given) -> RefereeDiceTable:
    wizard, hero, at_half = (given.get(name, False) for name in ("wizard", "hero", "half_strength"))
    return referee.morale(given["kind"], given["figure"], wizard=wizard, hero=hero, at_half=at_half)


_TABLES: dict[str, tuple[str, Sequence[Setting], Callable[[Given], RefereeDiceTable]]] = {
    "shooting": (
        "Archers shoot",
        [
            Setting("archers", "How many shoot", int, span=(ARCHERS[0], ARCHERS[-1]), required=True),
            _figure("target", "What they shoot at", lambda id: FIGURES[id].hit_on),
            Setting("entwood", "The target is in an Entwood", bool),
        ],
        lambda given: referee.shooting(
            given["archers"], given["target"], in_entwood=given.get("entwood", False)
        ),
    ),
    "melee": (
        "Both sides’ kill points",
        [
            *(
                Setting(
                    side,
                    f"The {side} side, such as “8 charging knights, 1 hero”",
                    span=(1, _LONGEST_FORCE),
                    required=True,
                )
                for side in ("first", "second")
            ),
            Setting("charged", "A side that all charged. Neither, unless you say", choices=_CHARGERS),
        ],
        _melee,
    ),
    "morale": (
        "A morale test or a rally",
        [
            _among("kind", "Which test", list(dice_tables.MORALE_NEEDED)),
            _figure("figure", "Who tests", lambda id: FIGURES[id].morale is not None),
            Setting("wizard", "A friendly wizard is within 6″", bool),
            Setting("hero", "A friendly hero is within 6″", bool),
            Setting("half_strength", "The unit is down to half its figures or fewer", bool),
        ],
        _morale,
    ),
    "quarrel": ("Red Eye orcs meet White Hand orcs", [], lambda _: referee.quarrel()),
    "fireball": ("Where a fireball bursts", [], lambda _: referee.fireball()),
    "fire-save": ("A hero under a burst or a flame", [], lambda _: referee.fire_save()),
    "hero-hit": ("A missile hit on a hero", [], lambda _: referee.hit_on_hero()),
    "dragon-mood": ("Whom the dragon attacks", [], lambda _: referee.mood()),
    "windage": ("Where the dragon’s flame goes", [], lambda _: referee.windage()),
    "crush-save": ("A figure that the dragon lands on", [], lambda _: referee.crush_save()),
    "dragon-hit": ("A missile hit on the dragon", [], lambda _: referee.hit_on_dragon()),
    "terror": (
        "Figures within 6″ of an Ent or its trees. Give their number as “times”",
        [_among("who", "Orcs or Men", list(dice_tables.TERROR_SURVIVED))],
        lambda given: referee.terror(given["who"]),
    ),
    "tree-fire": (
        "Setting a tree alight",
        [_among("who", "Who tries", list(dice_tables.FIRE_NEEDED))],
        lambda given: referee.tree_fire(given["who"]),
    ),
}


def _throw(make: Callable[[Given], RefereeDiceTable], given: Given) -> Page:
    table, by_hand = make(given), None
    if given.get("odds"):
        if "dice" in given or "times" in given:
            raise Refused("“odds” throws nothing, so it takes no “dice” or “times”.")
        return referee.odds(table)
    if "dice" in given:
        if not re.fullmatch(r"[\s,;+/&]*[0-9][0-9\s,;+/&]*", given["dice"]):
            raise Refused("Write the dice as their faces, such as “4 2”.")
        if re.search("[0-9]{2}", given["dice"]):
            raise Refused("Write each die by itself, such as “6 5”, and not their total (SK-13.2).")
        by_hand = [int(face) for face in re.findall("[0-9]", given["dice"])]
    times = given.get("times", max(len(by_hand or ()) // table.dice, 1))
    return referee.throw(table, Seeded(secrets.token_bytes(32)), times, by_hand)


REFEREE = ToolGroup(
    "referee",
    "Throw a skirmish table for people at a real one",
    [
        *(
            Tool(name, help, [*options, *_EVERY_TABLE], partial(_throw, table))
            for name, (help, options, table) in _TABLES.items()
        ),
        Tool("card", "Every figure’s values, and the template sizes", [], lambda _: reference.card()),
    ],
    summary="throws the skirmish’s dice for people at a real table",
)
