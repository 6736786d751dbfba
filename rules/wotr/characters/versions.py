"""Which version of each Character is in the game, and who knows it (LOME-5 to LOME-9).

All versions of a Character share one figure, and the figure's id is that of his first version.
"""

from collections.abc import Iterable

from rules.wotr.components import rulesets
from rules.wotr.components.pieces import SHADOW, VERSIONS, Character
from rules.wotr.state import State


def among(versions: Iterable[str], figure: str) -> str:
    """The figure's version in this list, or else his first."""
    for version in versions:
        if VERSIONS[version].version_of == figure:
            return version
    return figure


def of(state: State, figure: str) -> str:
    """The figure's version, even if it is a secret."""
    return among(state.versions, figure) if state.versions else figure


def character(state: State, figure: str) -> Character:
    return VERSIONS[of(state, figure)]


def figure_of(version: str) -> str:
    return VERSIONS[version].version_of or version


def second(ruleset: rulesets.Ruleset, figure: str) -> str | None:
    """The figure's second version, if these rules give him one."""
    return next((id for id in rulesets.characters(ruleset) if VERSIONS[id].version_of == figure), None)


def possible(state: State, figure: str) -> tuple[str, ...]:
    """The versions that the figure could be, as far as Shadow knows."""
    other = second(state.ruleset, figure) if figure in state.unrevealed else None
    return (figure, other) if other else (of(state, figure),)


def public(state: State) -> tuple[str, ...]:
    return tuple(id for id in state.versions if figure_of(id) not in state.unrevealed)


def turn_to(state: State, version: str) -> None:
    """Make this the version of its figure. The caller reports it."""
    figure = figure_of(version)
    others = [id for id in state.versions if figure_of(id) != figure]
    state.versions = tuple(sorted(others if version == figure else [*others, version]))


def reveal(state: State, figures: Iterable[str]) -> None:
    """A version is public once he guides, leaves the Fellowship or is picked at random (LOME-6)."""
    for figure in figures:
        if figure in state.unrevealed:
            state.unrevealed = tuple(id for id in state.unrevealed if id != figure)
            version, name = of(state, figure), VERSIONS[figure].name
            what = "the base game's" if version == figure else VERSIONS[version].name.partition(", ")[2]
            text = f"{name}'s version is shown: {what}."
            state.tell("version", text, reveals_to=state.teams[SHADOW].seats, figure=figure, version=version)
