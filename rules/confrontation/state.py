"""Everything that a saved game holds.

While a question is open, no step on the stack names a hidden character. `mover` and `summoned` do that,
so that `redeal` has few places to look.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from rules import kernel
from rules.confrontation.components.board import FELLOWSHIP, SAURON, Side


class RevealedUntil(IntEnum):
    """How long a character stays revealed (CF-2.3)."""

    BATTLE_ENDS = 1
    TURN_ENDS = 2
    GAME_ENDS = 3


class Player(Struct, kw_only=True):
    pieces: dict[str, tuple[str, ...]] = {}
    """Characters by region, sorted: a region has no slots (CF-2.4). A region with none has no entry."""
    defeated: tuple[str, ...] = ()
    drafted: tuple[str, ...] = ()
    """The nine characters, in the order of their tiles."""
    faces: tuple[str, ...] = ()
    """The characters that the opponent knows the side may have. More than nine only in a secret draft."""
    whereabouts: dict[str, frozenset[str]] = {}
    """For each tile on the board, the regions where it could be, going by the public log."""
    hand: tuple[str, ...] = ()
    discards: tuple[str, ...] = ()
    specials: tuple[str, ...] = ()
    """The special cards that it has not used."""

    def clone(self) -> Self:
        return replace(self, pieces=self.pieces.copy(), whereabouts=self.whereabouts.copy())


class Fighter(Struct, frozen=True):
    character: str
    played: str | None = None
    """The card that has left the hand, face up."""
    card: str | None = None
    """The card that counts: none if it is ignored or cancelled, and another if it was Magic."""


class Battle(Struct, kw_only=True):
    region: str
    is_first: bool
    """Whether this is the first battle of the turn."""
    fighters: dict[Side, Fighter]
    no_cards: bool = False
    frodo_shown: bool = False
    """Frodo has been shown, which gives classic Sam strength 5."""
    aided: bool = False
    """Variant Gandalf has given the Fellowship's fighter +1."""


class State(kernel.State, kw_only=True):
    turn: int = 0
    """Each side's go is a turn. 0 until both have set up."""
    players: dict[Side, Player]
    revealed: dict[str, RevealedUntil] = field(default_factory=dict)
    ringbearer: str = "frodo"
    """The tile of the Ringbearer: "frodo" or "sam"."""
    mover: str | None = None
    """The character who moved last in this turn."""
    summoned: str | None = None
    """The character who must make Sauron's next move (CF-9.4)."""
    battle: Battle | None = None

    @property
    def go(self) -> Side:
        """Whose turn it is (CF-3.1)."""
        return SAURON if self.turn % 2 else FELLOWSHIP

    @property
    def fight(self) -> Battle:
        """The battle, for the steps that only run in one."""
        assert self.battle
        return self.battle

    def clone(self) -> Self:
        return replace(
            self,
            stack=self.stack.copy(),
            players={side: player.clone() for side, player in self.players.items()},
            revealed=self.revealed.copy(),
            battle=self.battle and replace(self.battle, fighters=self.battle.fighters.copy()),
        )


Step = kernel.Step[State]
Steps = Sequence[Step]
Question = tuple[Side, kernel.Menu] | None


class Do(kernel.Do[State]):
    """A step of this game that runs by itself."""
