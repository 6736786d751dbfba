"""Everything that a saved campaign holds."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from rules import kernel
from rules.kernel import Seat
from rules.skirmish import state as skirmish

FIELD, SALLY, ASSAULT = "field", "sally", "assault"
AUTO, TABLE, SKIRMISH = "auto", "table", "skirmish"
METHODS = (AUTO, TABLE, SKIRMISH)
ATTACKER, DEFENDER = 0, 1


class Army(Struct, frozen=True):
    """A nation's points in one region, with any characters (AR-2.3). The lower its id, the older it is."""

    id: int
    nation: str
    points: int
    region: str
    inside: bool = False
    characters: tuple[str, ...] = ()


class UnattachedCharacter(Struct, frozen=True):
    """An unattached character (AR-2.5)."""

    id: str
    region: str
    inside: bool = False


class Treasury(Struct, frozen=True):
    """What a standing nation has to spend."""

    reinforcements: int
    dice: tuple[str, ...] = ()


class Plague(Struct, frozen=True):
    roller: str
    points: int
    victim: str | None = None
    """The nation that must lose the rest, once an army of it has proved too small."""


class BattleReport(Struct, frozen=True):
    """What a commander or the umpire says happened on a real table: winner, survivors and slain (AR-8.4)."""

    by: Seat
    winner: int
    survivors: tuple[int, ...] = ()
    """The attacker's points, then the defender's."""
    slain: tuple[str, ...] = ()


class Battle(Struct, kw_only=True):
    region: str
    kind: str
    leader: str
    """The nation that began it."""
    attackers: tuple[int, ...]
    at_hand: Seat
    """The seat that answered last, which can be asked how to settle it without another wait."""
    number: int = 0
    """The battle's number in the campaign. It is 0 until both sides stand to fight."""
    method: str = ""
    proposal: tuple[Seat, str] | None = None
    report: BattleReport | None = None
    drafts: dict[Seat, BattleReport] = field(default_factory=dict)
    rejections: int = 0
    overdue_since: int | None = None
    """How many skirmish turns had been played when the time ran out (AR-8.5)."""
    winner: int | None = None
    victor: str | None = None
    """The leading nation of the winners."""


class State(skirmish.State, kw_only=True):
    seats: dict[str, Seat]
    """The seat that plays each nation."""
    rivals: bool
    has_umpire: bool
    method: str
    days: int
    last_turn: int
    turn: int = 0
    is_over: bool = False
    go: str | None = None
    alliance: tuple[Seat, ...] = ()
    nations: dict[str, Treasury]
    """The reinforcements and dice of each nation that has not fallen."""
    armies: list[Army]
    """Every army on the map, the oldest first."""
    loners: list[UnattachedCharacter] = field(default_factory=list)
    control: dict[str, str]
    holders: dict[str, str]
    """The nation that holds each stronghold, by its region."""
    is_shire_open: bool = False
    plagues: tuple[Plague, ...] = ()
    tried: tuple[str, ...] = ()
    """The option ids of the assaults, sallies and requests for alliance already tried in this go."""
    battles: list[Battle] = field(default_factory=list)
    """The battles that are still pending. The last is the one being settled."""
    armies_raised: int = 0
    battles_fought: int = 0
    skirmish_throws: tuple[tuple[str, ...], ...] = ()
    skirmish_turn: int = 0
    """The last skirmish's throws and its campaign turn, until another battle is fought."""

    @property
    def battle(self) -> Battle:
        return self.battles[-1]

    def army(self, id: int) -> Army | None:
        return next((army for army in self.armies if army.id == id), None)

    def armies_among(self, ids: Sequence[int]) -> list[Army]:
        """The armies with these ids that are still on the map, the oldest first."""
        return [army for army in self.armies if army.id in ids]

    def clone(self) -> Self:
        return replace(
            super().clone(),
            nations=self.nations.copy(),
            armies=self.armies.copy(),
            loners=self.loners.copy(),
            control=self.control.copy(),
            holders=self.holders.copy(),
            battles=[replace(battle, drafts=battle.drafts.copy()) for battle in self.battles],
        )


Step = kernel.Step[State]
Steps = Sequence[Step]
Prompts = dict[Seat, kernel.Prompt]
Question = tuple[Seat, kernel.Prompt] | None


class Do(kernel.Do[State]):
    """A step of the campaign that runs by itself."""


class Ask(kernel.AskOne[State]):
    """A step of the campaign that asks one seat."""


class AskAll(kernel.Ask[State]):
    """A step of the campaign that asks several seats at once, and takes the first answer."""
