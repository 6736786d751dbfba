"""A battle as its public events tell it, round by round, as data and in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules import Event
from rules.kernel.words import counted, listed, needing, thrown
from rules.wotr.battle.rounds import BATTLE_NAMES
from rules.wotr.components.board import NAME
from rules.wotr.components.card_catalog import CARDS, COMBAT
from rules.wotr.components.forces import (
    ELITE,
    FIGURES,
    LEADER,
    NAMED_FIGURES,
    NAZGUL,
    REGULAR,
    Force,
    describe,
    force,
    has_units,
    only,
    without,
)
from rules.wotr.components.pieces import ENEMY, SIDE_NAME, SIDES, Side
from rules.wotr.state import ASSAULT
from rules.wotr.words import does

_KINDS = {REGULAR: "Regulars", ELITE: "Elites", LEADER: "Leaders", NAZGUL: "Nazgûl"}


class ReportedDiceThrow(NamedTuple):
    which: str
    dice: Sequence[int]
    needed: int


@dataclass
class SideInRound:
    back: str | None = None
    """The deck of the card that lies face down, or "" once the side has declined to play one."""
    card: str | None = None
    """Known only once it is revealed."""
    cancelled: bool = False
    throws: list[ReportedDiceThrow] = field(default_factory=list)
    hits: int | None = None
    """Those of the Combat roll and the re-roll, as the cards left them."""
    lost: Force = ()
    reduced: int = 0

    @property
    def losses(self) -> str:
        parts = [f"loses {by_kind(self.lost)}"] if self.lost else []
        if self.reduced:
            parts.append(f"reduces {counted(self.reduced, 'Elite')}")
        return "; ".join(parts)


Round = dict[Side, SideInRound]


@dataclass
class BattleReport:
    attacker: Side
    site: str
    kind: str
    armies: dict[Side, Force]
    """Those who are still standing."""
    rounds: list[Round] = field(default_factory=list)
    outcome: str = ""
    """Empty while the battle goes on."""

    @property
    def title(self) -> str:
        return f"{BATTLE_NAMES[self.kind]} {NAME[self.site]}"

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.attacker, ENEMY[self.attacker]

    def fallen(self, side: Side) -> Force:
        return force(id for round in self.rounds for id in round[side].lost)


def by_kind(figures: Force) -> str:
    """The figures without their Nations, such as "3 Regulars, 1 Elite, Boromir"."""
    kinds = [FIGURES[id].kind for id in figures]
    counts = [
        counted(kinds.count(kind), plural.removesuffix("s"), plural)
        for kind, plural in _KINDS.items()
        if kind in kinds
    ]
    return ", ".join([*counts, *(FIGURES[id].name for id in only(figures, NAMED_FIGURES))])


def read(events: Sequence[Event]) -> BattleReport | None:
    """The first event declares the attack. None if release 0.1.0 stored it, which recorded no Armies."""
    opening, *rest = events
    facts = opening.facts
    if "armies" not in facts:
        return None
    armies = {side: tuple(figures) for side, figures in facts["armies"].items()}
    report = BattleReport(facts["side"], facts["destination"], facts["battle"], armies)
    grounds = {report.attacker: facts["source"], ENEMY[report.attacker]: report.site}
    ending, is_over = "", False
    for event in rest:
        facts, side = event.facts, event.facts.get("side", "")
        if event.cause == f"{report.title}, round {len(report.rounds) + 1}":
            report.rounds.append({one: SideInRound() for one in SIDES})
        if event.kind == "battle-end":
            is_over = True
        elif event.kind == "withdraw":
            ending = f"{does(side, 'withdraw')} inside"
        elif event.kind == "move" and not is_over and not has_units(tuple(facts["figures"])):
            # A Hobbit who slips away is neither a loss nor a retreat (COUN-11).
            gone = [id for id in facts["figures"] if id in report.armies[side]]
            report.armies[side] = without(report.armies[side], gone)
        elif event.kind == "move" and not is_over:
            ending = f"{does(side, 'retreat')} to {NAME[facts['destination']]}"
        elif event.kind == "siege":
            ending = f"{NAME[report.site]} is under siege"
        elif event.kind == "capture" and facts["region"] == report.site:
            ending = f"{does(side, 'take')} {NAME[report.site]}"
        elif report.rounds and not is_over and facts.get("region") in (None, grounds.get(side)):
            _note(report, event)
    if is_over:
        report.outcome = ending or _result(report)
    return report


def _note(report: BattleReport, event: Event) -> None:
    facts, round = event.facts, report.rounds[-1]
    side = facts.get("side", "")
    match event.kind:
        case "commit":
            round[side].back = facts.get("deck", "")
        case "combat-card":
            round[side].card = facts["card"]
        case "combat-effect" if "cancels" in facts:
            round[facts["cancels"]].cancelled = True
        case "throw":
            round[side].throws.append(ReportedDiceThrow(facts["which"], facts["dice"], facts["needed"]))
        case "hits":
            for one, hits in facts["scored"].items():
                round[one].hits = hits
        case "remove":
            for id in facts["figures"]:
                # A rearguard's Leaders can fall too, though they never fought.
                if id in report.armies[side]:
                    report.armies[side] = without(report.armies[side], [id])
                    round[side].lost = force((*round[side].lost, id))
        case "swap":
            report.armies[side] = force((*without(report.armies[side], [facts["old"]]), facts["new"]))
            round[side].reduced += 1


def _result(report: BattleReport) -> str:
    match [side for side in report.sides if has_units(report.armies[side])]:
        case []:
            return "Both Armies are destroyed"
        case [winner]:
            return f"{does(winner, 'win')} the battle"
        case _:
            return f"{NAME[report.site]} holds" if report.kind == ASSAULT else "The attack ends"


def in_words(report: BattleReport) -> str:
    """The latest round comes first, since alt text that is too long loses its end."""
    parts = [f"{report.title}.", report.outcome and f"{report.outcome}."]
    for side, role in zip(report.sides, ("attacking", "defending"), strict=True):
        parts.append(f"{SIDE_NAME[side]}, {role}: {describe(report.armies[side])} left.")
    for number, round in reversed(list(enumerate(report.rounds, 1))):
        deeds = [f"{SIDE_NAME[s]}: {words}." for s in report.sides if (words := listed([*_deeds(round[s])]))]
        parts += [f"Round {number}.", *deeds] if deeds else []
    return " ".join(filter(None, parts))


def _deeds(part: SideInRound) -> Iterator[str]:
    if part.card:
        yield COMBAT[CARDS[part.card].combat].title + " (cancelled)" * part.cancelled
    elif part.back:
        yield f"a {part.back.title()} card face down"
    for throw in part.throws:
        yield f"{throw.which} {thrown(throw.dice)} (hits on {needing(throw.needed)})"
    if part.hits is not None:
        yield counted(part.hits, "hit")
    if part.losses:
        yield part.losses
