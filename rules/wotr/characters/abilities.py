"""Characters' abilities, as the rest of the rules see them: by what they do, never by whose they are."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from rules.kernel import Option
from rules.wotr.characters import versions
from rules.wotr.components import rulesets
from rules.wotr.components.forces import Force
from rules.wotr.position import where
from rules.wotr.state import State, Step, Steps
from rules.wotr.turn.action import AS_MUSTER, ActionAmendment, DieAction

if TYPE_CHECKING:
    from rules.wotr.ring.hunt import HuntDamage, TileDrawTerms


@dataclass(frozen=True, slots=True)
class Entrance:
    """How a Character comes into play."""

    places: Callable[[State], list[str]]
    """Where he could enter now."""
    needs: str
    """Why he cannot, if there is no such place."""
    where: str
    """Why he cannot enter somewhere else."""
    faces: tuple[str, ...] = AS_MUSTER
    replaces: str | None = None
    then: Callable[[State], Steps | None] | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Abilities:
    """What one version of a Character can do."""

    entrance: Entrance | None = None
    actions: tuple[DieAction, ...] = ()
    summons_the_white: Callable[[State], bool] | None = None
    """Whether this Minion, once he has entered, lets Gandalf the White enter (CHAR-3)."""

    # In the Fellowship.
    level: Callable[[State], int] | None = None
    always_guides: bool = False
    taken_alive: bool = False
    never_on_the_map: bool = False

    # As the Guide.
    draws_after_event: bool = False
    hides_with_any_die: bool = False
    ignores_reveal: bool = False
    meets_damage: Callable[[State, "HuntDamage"], list[Option]] | None = None
    meets_harmless_tiles: bool = False
    """`meets_damage` is consulted even when there is no damage."""
    meets_damage_secretly: Callable[[State, "HuntDamage"], bool] | None = None
    """Whether public facts leave it open what `meets_damage` offers."""
    amends_action_as_guide: ActionAmendment | None = None
    on_resting: Step | None = None
    """Runs first when the Fellowship is declared in an unconquered Free Peoples City or Stronghold."""

    # On the map.
    pace: Callable[[Force], int] | None = None
    """His Level for moving with this group."""
    messenger: bool = False
    """Once a turn, a Muster result serves as an Army result."""
    musters_under_siege: bool = False
    falls_with_settlement: bool = False
    lapses_at_death: bool = False
    """This version is only a condition that he is in, so he dies as his first."""
    elites_lead_anywhere: Callable[[State], tuple[str, ...]] | None = None
    """These kinds of Elite are also Leaders, for movement and combat."""
    elites_lead_beside_him: str | None = None
    """In his region, this kind of Elite is also a Leader for combat."""
    amends_action: ActionAmendment | None = None
    on_event: Callable[[State, str, str | None], Steps] | None = None
    """The steps that come before an Event resolves, given the card and the face that paid for it."""
    on_army_action: Callable[[State, Force], None] | None = None
    """Is told of each Army, of either side, that moves or attacks."""
    on_declaration: Step | None = None
    on_passing: Step | None = None
    """Runs when the Fellowship's path touches his region."""
    replaces_tile: Callable[[State, "TileDrawTerms", str], list[Option]] | None = None
    """What the Free Peoples may do instead of keeping a drawn tile."""

    # In a battle.
    opens_round: Step | None = None
    strength: Callable[[str], int] | None = None
    """What he adds to Combat Strength, given the defender's region."""
    sorcerer: bool = False
    free_round: str = ""
    """The name of an ability that buys one more round of an assault for nothing."""
    escapes: Callable[[str, str], Step] | None = None
    """Makes the step that runs in place of his death, given his figure and his region."""


@cache
def _all() -> Mapping[str, Abilities]:
    # The abilities are written in terms of the rules, so they cannot be imported until those have loaded.
    from rules.wotr.characters.base_abilities import ABILITIES
    from rules.wotr.expansions import EXPANSIONS

    return ABILITIES | {
        id: one for expansion in EXPANSIONS.values() for id, one in expansion.abilities.items()
    }


def of_version(version: str) -> Abilities:
    return _all()[version]


def of(state: State, figure: str) -> Abilities:
    return _all()[versions.of(state, figure)]


def of_guide(state: State) -> Abilities:
    return of(state, state.fellowship.guide)


@cache
def in_the_game(ruleset: rulesets.Ruleset) -> list[tuple[str, Abilities]]:
    return [(version, one) for version, one in _all().items() if version in rulesets.characters(ruleset)]


@cache
def _holders(ruleset: rulesets.Ruleset, hook: str) -> list[tuple[str, str, Any]]:
    found = [(id, versions.figure_of(id), getattr(one, hook)) for id, one in in_the_game(ruleset)]
    return [holder for holder in found if holder[2]]


def on_the_map(state: State, hook: str) -> list[tuple[str, str, Any]]:
    """Each Character on the map who has this field of `Abilities`: his figure, his region and its value."""
    return [
        (figure, region, value)
        for version, figure, value in _holders(state.ruleset, hook)
        if (region := where(state, figure)) and versions.of(state, figure) == version
    ]


def army_acts(state: State, party: Force) -> None:
    for _, _, react in on_the_map(state, "on_army_action"):
        react(state, party)


def level(state: State, figure: str) -> int:
    """A Companion's Level for choosing the Guide, for casualties and for Events."""
    varies = of(state, figure).level
    return varies(state) if varies else versions.character(state, figure).level


def combat_level(state: State, figure: str) -> int:
    character = versions.character(state, figure)
    return character.combat_level or character.level
