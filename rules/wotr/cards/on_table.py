"""Cards on the table (CARD-6), as the rest of the rules see them: by what they do, never by name."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from rules.wotr.components.card_catalog import CARDS
from rules.wotr.components.pieces import FREE, SHADOW, Side
from rules.wotr.state import Do, State, Step, Steps
from rules.wotr.turn.action import ActionAmendment, DieAction

if TYPE_CHECKING:
    from rules.wotr.ring.hunt import TileDrawTerms

# Things that happen, and that can end a table card or set one off.
DECLARED, DECLARED_IN_HAVEN, REVEALED = "declared", "declared-in-haven", "revealed"
DECLARED_IN_STRONGHOLD = "declared-in-stronghold"
STEP_FROM_ATTACK, STEP_FROM_COMPANION = "step-from-attack", "step-from-companion"


@dataclass(frozen=True, slots=True)
class TableRule:
    holds: Callable[[State], bool] | None = None
    """The card is discarded the moment this is false."""
    holds_after_action: Callable[[State], bool] | None = None
    ends_when: tuple[str, ...] = ()

    hunt_roll_bonus: int = 0
    prevents_draw: bool = False
    replaces_tile: bool = False
    absorbs_damage: int = 0
    """The owner gets each of the four effects above by discarding the card."""
    redraws_tile: Callable[[State, "TileDrawTerms"], bool] | None = None
    """Whether Shadow may discard it to replace a tile drawn on these terms."""
    after_harmless_tile: Callable[["TileDrawTerms"], Steps] | None = None
    after_casualty: Step | None = None
    watches: Callable[[State], Collection[str]] | None = None
    on_passing: Callable[[bool], Step] | None = None
    """Makes the step to run when the Fellowship's path touches `watches`, given whether a tile may reveal."""
    spares_moving_die: bool = False

    closed_to_shadow: tuple[str, ...] = ()
    bars_activation: Callable[[str, str, str | None], bool] | None = None
    """Whether the card stops an activation, given the Nation, the cause and the region."""
    bars_passive_diplomacy: bool = False
    bars_free_cards_at: str | None = None
    fights_from_table: bool = False
    after_event_die: Step | None = None
    after_roll: Step | None = None
    amends_action: ActionAmendment | None = None
    removals: tuple[DieAction, ...] = ()
    """The actions with which the opponent can remove it."""


@cache
def rule_of(card: str) -> TableRule:
    """What a table card does while it lies on the table."""
    # The decks import this module, so they cannot be imported until it has loaded.
    from rules.wotr.cards.events import TABLE_RULES

    return TABLE_RULES[card]


def in_force(state: State) -> list[tuple[str, TableRule]]:
    return [(card, rule_of(card)) for card in state.teams[FREE].table + state.teams[SHADOW].table]


def discard(state: State, card: str, why: str = "leaves the table") -> None:
    player = state.teams[CARDS[card].side]
    player.table = tuple(other for other in player.table if other != card)
    player.played = tuple(sorted((*player.played, card)))
    state.tell("table-discard", f"{CARDS[card].title} {why}.", side=CARDS[card].side, card=card)


def review(state: State, *, after_action: bool = False) -> None:
    """Discard the cards whose condition has stopped being true."""
    for card, rule in in_force(state):
        holds = rule.holds or (rule.holds_after_action if after_action else None)
        if holds and not holds(state):
            discard(state, card, "leaves the table: its condition no longer holds")


def notice(state: State, happening: str) -> None:
    for card, rule in in_force(state):
        if happening in rule.ends_when:
            discard(state, card)


def after_roll(state: State) -> list[Step]:
    return [rule.after_roll for _, rule in in_force(state) if rule.after_roll]


def closed_by(state: State, side: Side, region: str) -> str | None:
    """The card that keeps this side's Armies from entering or attacking the region."""
    if side == SHADOW:
        for card in state.teams[FREE].table:
            if region in rule_of(card).closed_to_shadow:
                return card
    return None


class DiscardFromTable(Do):
    card: str
    why: str = "is given up"

    def run(self, state: State) -> None:
        discard(state, self.card, self.why)
