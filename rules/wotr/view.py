"""What one seat knows. A view holds the position and no history."""

from msgspec import Struct

from rules.kernel import Result, Seat
from rules.wotr.components.forces import Force
from rules.wotr.components.pieces import Side
from rules.wotr.components.rulesets import Ruleset
from rules.wotr.state import ActionUsage, Fellowship, Hunt, PoliticalStanding, SpecialDie


class CardBacks(Struct, frozen=True):
    """A pile of cards as the opponent sees it (INFO-3)."""

    character: int
    strategy: int


class SeatView(Struct, frozen=True, kw_only=True):
    """What everyone knows of one player."""

    side: Side
    hand: CardBacks
    buried: CardBacks
    points_taken: int
    points_lost: int
    """The Victory points that are credited and charged to him (TEAM-30)."""


class PlayerView(Struct, frozen=True, kw_only=True):
    """What everyone knows of one side. Its `hand` and `buried` count the cards of all its seats."""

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
    dwarven_rings: int = 0
    hand: CardBacks
    deck: CardBacks
    buried: CardBacks
    table: tuple[str, ...]
    played: tuple[str, ...]
    seats: tuple[Seat, ...]
    leader: Seat
    next_seat: Seat
    """Who is taking the side's go, or will take its next."""
    mixed: dict[str, Seat]
    """The regions with a mixed Army, each with its controller."""
    separate: tuple[str, ...]
    """The regions where each teammate has an Army of his own."""
    offers_to_mix: dict[str, Seat]


class BattleView(Struct, frozen=True, kw_only=True):
    attacker: Side
    origin: str
    site: str
    kind: str
    round: int
    armies: dict[Side, Force]
    """The figures that fight."""
    controllers: dict[Side, Seat]
    rearguard: Force
    white_rider: bool = False
    backs: dict[Side, str]
    """The deck of each Combat card committed this round."""
    cards: dict[Side, str]
    """The committed Combat cards that this seat may see."""


class View(Struct, frozen=True, kw_only=True):
    seat: Seat | None
    side: Side | None
    turn: int
    phase: str
    acting: Seat | None
    """Whose go it is, or whose action is being played out. None outside the action phase."""
    waiting: tuple[Seat, ...]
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
    seats: dict[Seat, SeatView]
    last_used: ActionUsage
    """With three players, what the Free Peoples' next action cannot use (MULTI-13)."""
    messenger_used: bool = False
    ruleset: Ruleset = ()
    versions: tuple[str, ...] = ()
    """The second versions of Characters that this seat knows to be in use."""
    unrevealed: Force = ()
    """The Companions whose version Shadow does not know."""
    guide_level: int = 0
    special_dice: tuple[SpecialDie, ...] = ()
    named_rings: tuple[tuple[str, Side | None], ...] = ()
    marks: frozenset[str] = frozenset()
    battle: BattleView | None
    hand: tuple[str, ...]
    buried: tuple[str, ...]
    """The seat's own face-down discards."""
    unplayable: tuple[str, ...]
    """The cards in the seat's hand that it cannot play as Events now."""
