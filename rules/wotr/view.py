"""What one seat knows. A view holds the position and no history."""

from msgspec import Struct

from rules.kernel import Result
from rules.wotr.components.forces import Force
from rules.wotr.components.pieces import Side
from rules.wotr.state import Fellowship, Hunt, PoliticalStanding


class CardBacks(Struct, frozen=True):
    """A pile of cards as the opponent sees it (INFO-3)."""

    character: int
    strategy: int


class PlayerView(Struct, frozen=True, kw_only=True):
    victory_points: int
    pool: int
    dice: tuple[str, ...]
    """The faces of the unused dice. Empty before the Action roll."""
    hunting: int
    rings: int
    ring_used: bool
    tokens: tuple[str, ...]
    endless_tokens: bool
    token_used: bool = False
    hand: CardBacks
    deck: CardBacks
    buried: CardBacks
    table: tuple[str, ...]
    played: tuple[str, ...]


class BattleView(Struct, frozen=True, kw_only=True):
    attacker: Side
    origin: str
    site: str
    kind: str
    round: int
    armies: dict[Side, Force]
    """The figures that fight."""
    rearguard: Force
    white_rider: bool = False
    backs: dict[Side, str]
    """The deck of each Combat card committed this round."""
    cards: dict[Side, str]
    """The committed Combat cards that this seat may see."""


class View(Struct, frozen=True, kw_only=True):
    seat: Side | None
    turn: int
    phase: str
    waiting: tuple[Side, ...]
    result: Result | None
    figures: dict[Side, dict[str, Force]]
    captured: frozenset[str]
    sieges: dict[str, Side]
    """Besieged Strongholds, with the side that is inside."""
    reinforcements: dict[str, int]
    casualties: Force
    eliminated: Force
    politics: dict[str, PoliticalStanding]
    fellowship: Fellowship
    hunt: Hunt
    players: dict[Side, PlayerView]
    messenger_used: bool = False
    battle: BattleView | None
    hand: tuple[str, ...]
    buried: tuple[str, ...]
    """The seat's own face-down discards."""
    unplayable: tuple[str, ...]
    """The cards in the seat's hand whose Event requirement is not met now."""
