"""Where an expansion joins in the rules. The rules consult this module, and never name an expansion."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from rules.kernel import Answer, Offer, Order, Preset, Prompt
from rules.wotr.components.forces import Force
from rules.wotr.components.pieces import Side
from rules.wotr.components.rulesets import Ruleset
from rules.wotr.state import State, Step, Steps
from rules.wotr.turn.action import ActionAmendment, DieAction

if TYPE_CHECKING:
    from rules.wotr.battle.effects import CombatCardEffect
    from rules.wotr.cards.vocabulary import EventCard
    from rules.wotr.characters.abilities import Abilities


class TileRule(NamedTuple):
    """A Hunt tile with a rule of its own. It leaves the game when drawn, and does no harm."""

    stands: Callable[[State], bool]
    """Whether it would be the result of a draw. If not, another is drawn."""
    when_it_stands: Callable[[State], None]


class TokenRule(NamedTuple):
    """A kind of token that is spent like an Action Token."""

    steps: Steps
    why_not: Callable[[State], str | None]


class NotationField(NamedTuple):
    """A field that follows the base game's in a WPN line."""

    write: Callable[[State], str]
    read: Callable[[State, str], None]
    faults: Callable[[State], Iterator[str]] = lambda _: iter(())


class OrderFamily(NamedTuple):
    """Standing orders for an expansion's own questions. They last until they are revoked."""

    name: str
    offers: Callable[[State, Side, str], list[Offer]]
    """What the side may set, given the topic of its open question."""
    presets: Mapping[Side, tuple[Preset, ...]]
    answer: Callable[[Order, State, Prompt], Answer | None]


@dataclass(frozen=True, slots=True, kw_only=True)
class Expansion:
    """What one option does. Its pieces are listed in its folder's data files."""

    events: Mapping[str, "EventCard"] = field(default_factory=dict)
    combat: Mapping[str, "CombatCardEffect"] = field(default_factory=dict)
    abilities: Mapping[str, "Abilities"] = field(default_factory=dict)
    tiles: Mapping[str, TileRule] = field(default_factory=dict)
    tokens: Mapping[str, TokenRule] = field(default_factory=dict)
    actions: Mapping[Side, tuple[DieAction, ...]] = field(default_factory=dict)
    """Those that belong to no one version of a Character."""
    notation: Mapping[str, NotationField] = field(default_factory=dict)
    position_faults: Callable[[State], Iterator[tuple[str, str]]] = lambda _: iter(())
    """What it finds wrong in the base game's WPN fields, each with the field that holds it."""
    excuses: Mapping[tuple[str, str], str] = field(default_factory=dict)
    """Why an answer is not on offer, by the topic of a base game's question and the answer's id."""
    orders: OrderFamily | None = None

    before_first_draw: Steps = ()
    after_recovery: Steps = ()
    before_fellowship_phase: Steps = ()
    after_roll: Steps = ()
    amendments: tuple[ActionAmendment, ...] = ()
    after_leaving: Callable[[State, Force], None] | None = None
    """Runs when these Companions have just left the Fellowship."""


@cache
def expansions(ruleset: Ruleset) -> tuple[Expansion, ...]:
    # The expansions are written in terms of the rules, so they cannot be imported until those have loaded.
    from rules.wotr.expansions import EXPANSIONS

    return tuple(EXPANSIONS[option] for option in ruleset)


def steps(state: State, moment: Callable[[Expansion], Steps]) -> list[Step]:
    """What the game's expansions add at one moment of the turn."""
    return [step for expansion in expansions(state.ruleset) for step in moment(expansion)]


def excusing(state: State, topic: str, otherwise: Callable[[str], str]) -> Callable[[str], str]:
    """An `excuse` for a question to which an expansion adds answers."""

    def excuse(id: str) -> str:
        reasons = (expansion.excuses.get((topic, id)) for expansion in expansions(state.ruleset))
        return next(filter(None, reasons), None) or otherwise(id)

    return excuse


def tile_rule(state: State, tile: str) -> TileRule | None:
    return next((one.tiles[tile] for one in expansions(state.ruleset) if tile in one.tiles), None)


@cache
def tokens(ruleset: Ruleset) -> dict[str, TokenRule]:
    return {id: rule for expansion in expansions(ruleset) for id, rule in expansion.tokens.items()}


@cache
def notation(ruleset: Ruleset) -> dict[str, NotationField]:
    return {name: one for expansion in expansions(ruleset) for name, one in expansion.notation.items()}


@cache
def order_families(ruleset: Ruleset) -> dict[str, OrderFamily]:
    return {one.orders.name: one.orders for one in expansions(ruleset) if one.orders}
