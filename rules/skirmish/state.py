"""Everything that a saved skirmish holds."""

from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from rules import kernel
from rules.skirmish.distances import Size, Spot
from rules.skirmish.figures import CHARACTERS, FIGURES, MAGIC_COST, RADIUS, TROOPS, Figure, Side

HOLD, MOVE, ADVANCE, CHARGE, SHOOT = "hold", "move", "advance", "charge", "shoot"
FIREBALL, JOIN, BURN, HERD = "fireball", "join", "burn", "herd"
FLAME, SWOOP, FLY = "flame", "swoop", "fly"
WRITING, SUBMITTED, CHANGING = "writing", "submitted", "changing"


class Character(Struct, frozen=True):
    figure: str
    magic: bool = False
    name: str = ""
    """His name in the campaign that lends him, if one does. A lent character costs nothing."""
    cast: int = 0
    """The last turn in which he cast a fireball."""

    @property
    def stats(self) -> Figure:
        return FIGURES[self.figure]

    @property
    def cost(self) -> int:
        return self.stats.cost + MAGIC_COST * self.magic

    def has_just_cast(self, turn: int) -> bool:
        """Whether he cast a fireball last turn, and so cannot in this one (SK-8.6)."""
        return 0 < self.cast == turn - 1


class Piece(Struct, kw_only=True):
    """A disc on the table: a unit, a lone character, an Ent, a tree or the dragon (SK-1.3)."""

    id: str
    side: Side = ""
    """Empty for a tree and for the dragon."""
    figure: str
    at: Spot
    count: int = 1
    started: int = 1
    tribe: str = ""
    character: Character | None = None
    """A unit's attached character, or the lone character that this piece is."""
    routed: int = 0
    """The turn in which its present rout began, or 0 if it is not routing."""

    @property
    def stats(self) -> Figure:
        return FIGURES[self.figure]

    @property
    def kind(self) -> str:
        return FIGURES[self.figure].kind

    @property
    def radius(self) -> float:
        return RADIUS[FIGURES[self.figure].kind]

    @property
    def is_unit(self) -> bool:
        return self.kind in TROOPS

    @property
    def is_character(self) -> bool:
        return self.kind in CHARACTERS

    @property
    def attached(self) -> Character | None:
        return self.character if self.is_unit else None

    @property
    def cost(self) -> int:
        own = 0 if self.is_character else self.count * self.stats.cost
        return own + (self.character.cost if self.character else 0)


class Order(Struct, frozen=True):
    verb: str = HOLD
    target: str = ""
    """A labelled point, a piece, or for a Swoop an attached character."""
    trees: tuple[str, ...] = ()


class Recruit(Struct, frozen=True):
    """A piece of a force, before the game begins."""

    figure: str
    point: str
    count: int = 1
    tribe: str = ""
    character: Character | None = None
    trees: tuple[str, ...] = ()
    """The points of an Ent's trees."""


class OrderSheet(Struct, frozen=True):
    """What a side is writing. All of it but `status` is secret (SK-3.2)."""

    status: str = WRITING
    orders: dict[str, Order] = {}
    """By the id of a piece, its attached character, its trees or the dragon. No entry means Hold."""
    force: tuple[Recruit, ...] = ()
    open_at: tuple[str, ...] = ()
    """The choices made so far for the order or recruit that is being entered."""
    is_touched: bool = False


class PublicSideFacts(Struct, frozen=True, kw_only=True):
    """The facts about a side that everyone knows."""

    seat: kernel.Seat
    name: str
    army_list: str
    budget: int = 0
    lent: tuple[Character, ...] = ()
    troops_only: bool = False
    cost: int = 0
    troop_cost: int = 0
    """`cost` and `troop_cost` are those of the force as it was deployed, before any loss."""
    numbered: int = 0


class TableMark(Struct, frozen=True):
    """Something from the last turn that is drawn on the table: a trail, a shot, a template or a loss."""

    kind: str
    piece: str
    side: Side
    line: tuple[Spot, ...]
    count: int = 0


class SkirmishResult(Struct, frozen=True):
    winner: Side | None
    how: str
    losses: dict[Side, int]


class Skirmish(Struct, kw_only=True):
    title: str
    size: Size
    last_turn: int
    commands: dict[Side, PublicSideFacts]
    sheets: dict[Side, OrderSheet]
    seats: tuple[kernel.Seat, ...]
    """All who learn a side's secrets when they come out. A campaign has more than the two commanders."""
    turn: int = 0
    """0 while forces are being chosen."""
    pieces: list[Piece] = field(default_factory=list)
    """The West's pieces by number, then Sauron's, the trees and the dragon (SK-1.5)."""
    wary: tuple[tuple[str, str], ...] = ()
    """Pairs of orc units that have thrown for a quarrel, and not been apart since (SK-7.2)."""
    mood: Side | None = None
    """The side that the dragon attacks this turn."""
    turned_by: tuple[Side, ...] = ()
    driven_by: tuple[Side, ...] = ()
    standing_orders: dict[str, Order] = field(default_factory=dict)
    """What both sides' menus started on this turn, which is public."""
    marks: tuple[TableMark, ...] = ()
    throws: tuple[tuple[str, ...], ...] = ()
    """Every throw of each turn, in words."""
    verdict: SkirmishResult | None = None

    def clone(self) -> Self:
        pieces = [replace(piece) for piece in self.pieces]
        return replace(self, commands=self.commands.copy(), sheets=self.sheets.copy(), pieces=pieces)

    def piece(self, id: str) -> Piece | None:
        for piece in self.pieces:
            if piece.id == id:
                return piece
        return None

    def force(self, side: Side) -> list[Piece]:
        return [piece for piece in self.pieces if piece.side == side]

    def others(self, side: Side) -> tuple[kernel.Seat, ...]:
        return tuple(seat for seat in self.seats if seat != self.commands[side].seat)

    def of_kind(self, kind: str) -> list[Piece]:
        return [piece for piece in self.pieces if piece.kind == kind]


class State(kernel.State, kw_only=True):
    """A state with a skirmish in it. A campaign's state extends this, and so runs the same steps."""

    skirmish: Skirmish | None = None

    @property
    def table(self) -> Skirmish:
        assert self.skirmish
        return self.skirmish

    def clone(self) -> Self:
        return replace(self, stack=self.stack.copy(), skirmish=self.skirmish and self.skirmish.clone())


class Do(kernel.Do[State]):
    """A step of the skirmish that runs by itself. None is ever left in a saved stack."""
