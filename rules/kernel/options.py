"""Reading the options that a game is started with."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.kernel.errors import Refused
from rules.kernel.words import listed


def known(options: Mapping[str, Any], names: Sequence[str]) -> None:
    for name in options:
        if name not in names:
            raise Refused(f"This game has no option {name!r}. Its options are {listed(names)}.")


def choice(options: Mapping[str, Any], name: str, among: Sequence[str], usual: str) -> str:
    value: str = options.get(name, usual)
    if value not in among:
        raise Refused(f"The option {name!r} is {listed(among, 'or')}, not {value!r}.")
    return value


def number(options: Mapping[str, Any], name: str, among: range, usual: int) -> int:
    value = options.get(name, usual)
    if type(value) is not int or value not in among:
        raise Refused(f"The option {name!r} is a whole number from {among[0]} to {among[-1]}, not {value!r}.")
    return value


def flag(options: Mapping[str, Any], name: str) -> bool:
    value = options.get(name, False)
    if not isinstance(value, bool):
        raise Refused(f"The option {name!r} is true or false, not {value!r}.")
    return value
