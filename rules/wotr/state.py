"""Everything that a saved game holds. Containers hold only values that never change, so copying is cheap."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from rules import kernel
from rules.kernel import Seat
from rules.wotr.components.forces import Force
from rules.wotr.components.pieces import FELLOWSHIP, FREE, GANDALF_GREY, SHADOW, STANDARD_TILES, Side
from rules.wotr.components.rulesets import Ruleset

DRAW_PHASE, FELLOWSHIP_PHASE, HUNT_PHASE = "draw", "fellowship", "hunt"
ACTION_PHASE, VICTORY_PHASE = "actions", "victory"
FIELD, ASSAULT, SORTIE = "field", "assault", "sortie"


class Hand(Struct, frozen=True):
    """The cards that only one player has seen. Both tuples are sorted."""

    cards: tuple[str, ...] = ()
    buried: tuple[str, ...] = ()
    """His face-down discards."""


class Team(Struct, kw_only=True):
    """What a side's one or two players share (TEAM-1). Every pile is sorted: a deck has no order."""

    seats: tuple[Seat, ...]
    """The first leads on odd turns. A lone player's seat is the side's id."""
    next_seat: Seat
    """Who takes the team's go (TEAM-7)."""
    pool: int
    """How many standard Action dice the side has this turn."""
    dice: tuple[str, ...] = ()
    """The faces of its unused dice. One of them may be a special die's."""
    hunting: int = 0
    """Its dice in the Hunt Box."""
    allocated: int = 0
    """Those of them that it put there before this turn's roll."""
    rings: int = 0
    ring_used: bool = False
    tokens: tuple[str, ...] = ()
    endless_tokens: bool = False
    token_used: bool = False
    dwarven_rings: int = 0
    rerollable: tuple[str, ...] = ()
    """The faces of the dice, rolled Eyes included, that a Dwarven Ring may still re-roll (DWARF-4)."""
    asks_before_reroll: bool = False
    deck: tuple[str, ...] = ()
    table: tuple[str, ...] = ()
    played: tuple[str, ...] = ()
    """Face-up discards."""
    mixed: frozenset[str] = frozenset()
    """The regions where the teammates' units are one mixed Army (TEAM-12)."""
    offers_to_mix: tuple[tuple[str, Seat], ...] = ()
    """Each region where one of them has offered to mix, and who he is."""


class ActionUsage(Struct, frozen=True):
    """What one Free Peoples action used, in a game for three (TEAM-27)."""

    nations: frozenset[str] = frozenset()
    regions: frozenset[str] = frozenset()


class DieStatus(StrEnum):
    UNROLLED = "unrolled"
    ROLLED = "rolled"
    ASIDE = "aside"
    UNUSED = "unused"
    USED = "used"
    HUNTING = "hunting"
    REMOVED = "removed"


class SpecialDie(Struct, frozen=True):
    """A die of one of the DIE_KINDS. While unused or in the Hunt Box, a Team counts it among its own."""

    kind: str
    status: DieStatus = DieStatus.UNROLLED
    face: str = ""
    starred: bool = False


class Fellowship(Struct, kw_only=True):
    """The Fellowship's last known region, Progress, secrecy, Corruption, Companions and Guide (FEL-1)."""

    region: str = "rivendell"
    """The last known region. On the Mordor Track, the one it entered from."""
    progress: int = 0
    hidden: bool = True
    corruption: int = 0
    companions: Force = FELLOWSHIP
    guide: str = GANDALF_GREY
    mordor_step: int | None = None
    moved_or_hid: bool = False
    """It has moved, tried to move or hidden this turn (MOR-7)."""
    declared: bool = False
    guide_changed: bool = False
    """`declared` and `guide_changed` record what has been done in this Fellowship phase."""


class Hunt(Struct, kw_only=True):
    """Where the Hunt tiles are. A special tile that is nowhere here is out of play."""

    pool: tuple[str, ...] = STANDARD_TILES
    held: tuple[str, ...] = ()
    """Drawn, and not yet put away."""
    drawn: tuple[str, ...] = ()
    for_mordor: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    must_hunt: bool = False
    """Last turn ended with a Free Peoples die in the Hunt Box (HUNT-1)."""


class PoliticalStanding(Struct, frozen=True):
    """A Nation's place on the Political Track. 0 steps is At War."""

    steps: int
    active: bool


class BattleTerms(Struct, frozen=True, kw_only=True):
    """The ways in which an Event card changes the rules of a battle."""

    forced_rounds: int = 0
    """An assault runs this many rounds, at no cost."""
    companion_needed_for_first_card: bool = False
    garrison_helps: bool = False
    """The besiegers roll a die fewer for each unit inside."""
    landed: bool = False
    """The attackers stand in the defender's region with no siege, and cannot cease."""


class Fighter(Struct, frozen=True, kw_only=True):
    """One side's part in the round being fought."""

    card: str | None = None
    """Secret until the cards are revealed."""
    cancelled: bool = False
    roll_bonus: int = 0
    reroll_bonus: int = 0
    fewer_dice: int = 0
    dice_cap: int = 5
    no_reroll: bool = False
    sixes_hit_twice: bool = False
    after_round: kernel.Step[Any] | None = None
    """If the battle is not over when the round ends, this runs in place of the usual questions."""
    forfeited: Force = ()
    """Characters whose Leadership is forfeited."""
    nazgul_forfeited: int = 0
    silenced: str | None = None
    """A Companion who has no Leadership and no abilities."""
    dice: tuple[int, ...] = ()
    """The Combat roll."""
    misses: int = 0
    """Dice that may still be re-rolled."""
    hits: int = 0
    """The hits that this side has scored, which the enemy takes as the round's casualties."""
    reroll_hits: int = 0
    early_hits: int = 0
    """The hits of this side's additional attack, which the enemy has already taken."""


class Battle(Struct, kw_only=True):
    attacker: Side
    origin: str
    site: str
    kind: str
    """FIELD, ASSAULT or SORTIE."""
    rearguard: Force = ()
    terms: BattleTerms = BattleTerms()
    round: int = 0
    white_rider: bool = False
    revealed: bool = False
    free: Fighter = Fighter()
    shadow: Fighter = Fighter()
    sorcerer_deck: str | None = None
    """The deck that the Witch-king may draw from when this round is over (CHAR-17)."""
    sorcerer_seat: Seat | None = None
    """Who played the card that earned that draw (TEAM-21)."""
    last_controllers: tuple[Seat, ...] = ()
    """Who controlled each Army of a team that has been destroyed or has retreated. It is still his."""
    had_free_round: bool = False
    gave_ground: bool = False
    """The defender has retreated, or withdrawn into the Stronghold."""

    def fighter(self, side: Side) -> Fighter:
        return self.free if side == FREE else self.shadow


class LeagueMilestones(Struct, frozen=True, kw_only=True):
    """Facts that leagues record about a game. No rule reads them."""

    tokens: int | None = 0
    """The Action Tokens given at the start. None means unlimited."""
    dwarven_rings: int = 0
    first_hunt: int | None = None
    crowned: int | None = None
    """The turn in which Aragorn entered."""


class State(kernel.State, kw_only=True):
    ruleset: Ruleset = ()
    turn: int = 1
    phase: str = DRAW_PHASE
    go: Side = FREE
    teams: dict[Side, Team]
    hands: dict[Seat, Hand]
    figures: dict[Side, dict[str, Force]]
    """Each side's figures by region. A region with none has no entry."""
    reinforcements: dict[str, int]
    casualties: Force = ()
    eliminated: Force = ()
    """Characters who have died."""
    replaced: Force = ()
    """Strider and Gandalf the Grey, once they have become someone else."""
    captured: frozenset[str] = frozenset()
    """Settlements held by the side that did not start with them."""
    captors: tuple[tuple[str, Seat], ...] = ()
    """Those of them that a team of two holds, each with the seat that took it (TEAM-30)."""
    politics: dict[str, PoliticalStanding]
    fellowship: Fellowship
    hunt: Hunt
    messenger_used: bool = False
    last_used: ActionUsage = ActionUsage()
    in_use: ActionUsage = ActionUsage()
    """`last_used` binds the lone Free Peoples player's next action, and `in_use` is the present one's."""
    versions: tuple[str, ...] = ()
    """The second versions of Characters that are in use, even if secretly."""
    unrevealed: Force = ()
    """The Companions whose version Shadow does not know."""
    special_dice: tuple[SpecialDie, ...] = ()
    named_rings: tuple[tuple[str, Side | None], ...] = ()
    """Each Elven Ring and its holder, if the ruleset names them."""
    marks: frozenset[str] = frozenset()
    turn_marks: frozenset[str] = frozenset()
    """What an expansion notes as having happened in this game, and in this turn. All of it is public."""
    battle: Battle | None = None
    milestones: LeagueMilestones = LeagueMilestones()

    def clone(self) -> Self:
        return replace(
            self,
            stack=self.stack.copy(),
            teams={FREE: replace(self.teams[FREE]), SHADOW: replace(self.teams[SHADOW])},
            hands=self.hands.copy(),
            figures={FREE: self.figures[FREE].copy(), SHADOW: self.figures[SHADOW].copy()},
            reinforcements=self.reinforcements.copy(),
            politics=self.politics.copy(),
            fellowship=replace(self.fellowship),
            hunt=replace(self.hunt),
            battle=self.battle and replace(self.battle),
        )


Step = kernel.Step[State]
Steps = Sequence[Step]


class Do(kernel.Do[State]):
    """A step of this game that runs by itself."""
