"""A battle on a real table: its order, and the report of how it went (AR-8.3 to AR-8.5)."""

import re
from dataclasses import dataclass

from msgspec.structs import replace

from rules.arnor.battle.aftermath import ApplyBattleResult
from rules.arnor.battle.sides import BattleSide, commander, sides
from rules.arnor.position import has_refuge, is_unoccupied, ways_out
from rules.arnor.realm import CHARACTER_NAME, NAME, SEAT_NAME, STRONGHOLDS, UMPIRE
from rules.arnor.state import ASSAULT, ATTACKER, SALLY, BattleReport, Do, State, Steps
from rules.arnor.words import nation_name, people
from rules.kernel import Answer, Field, Form, Item, Option, Prompt, Refused, Seat
from rules.kernel.words import listed

ROLES = ("attacker", "defender")
_DIGITS = {"thousand": 1000, "hundred": 100, "ten": 10, "one": 1}


def battle_order(state: State) -> list[str]:
    """The lines that tell the players what to set up on a real table: sides, forces and retreats (AR-8.3)."""
    battle = state.battle
    stronghold = (
        f"Stronghold: {STRONGHOLDS[battle.region]}." if battle.region in STRONGHOLDS else "No stronghold."
    )
    kind = {ASSAULT: "An assault: a siege game", SALLY: "A sally: an open-field game"}.get(
        battle.kind, "A field battle"
    )
    lines = [f"Battle {battle.number}, turn {state.turn}, {NAME[battle.region]}. {kind}. {stronghold}"]
    for number, side in enumerate(sides(state, battle)):
        role = ROLES[number].capitalize()
        lines.append(
            f"{role}: {side.name}, {side.points:,} points in all, "
            f"commanded by {SEAT_NAME[commander(state, side)]}."
        )
        lines += [
            f"• {nation_name(army.nation)}, {army.points:,}, "
            f"under {people(army.characters) or 'a sub-general'}"
            for army in side.armies
        ]
        lines += [f"• The garrison, {side.garrison:,}"] * bool(side.garrison)
        lines.append(f"If beaten: {_retreats(state, number, side)}.")
    return lines


def _retreats(state: State, number: int, side: BattleSide) -> str:
    battle, nations = state.battle, list(side.by_nation)
    region = battle.region
    if battle.kind == SALLY and number == ATTACKER:
        return f"back inside {STRONGHOLDS[region]}"
    if battle.kind == ASSAULT:
        places = [NAME[way] for way in ways_out(state, region, *nations)] if number == ATTACKER else []
    else:
        ways = dict.fromkeys(way for nation in nations for way in ways_out(state, region, nation))
        places = [f"inside {STRONGHOLDS[region]}"] if has_refuge(state, region, nations[0]) else []
        places += [NAME[way] for way in ways if is_unoccupied(state, way, nations[0])]
    return (
        f"retreat to {listed(places, 'or')}".replace("to inside", "inside")
        if places
        else "no retreat, so destroyed"
    )


def spelt(state: State, report: BattleReport) -> str:
    both = sides(state, state.battle)
    left = [
        f"{side.name} {points:,} of {side.points:,}"
        for side, points in zip(both, report.survivors, strict=True)
    ]
    return (
        f"{'The umpire’s ruling' if report.by == UMPIRE else f'Reported by {SEAT_NAME[report.by]}'}: "
        f"victory for {both[report.winner].name}. Surviving: {'; '.join(left)}. Slain: "
        f"{people(report.slain) or 'nobody'}."
    )


def options(state: State, seat: Seat) -> list[Option]:
    report = state.battle.report
    found = [
        Option(
            role, f"Report a win for the {role}", [UpdateDraftReport(BattleReport(seat, number))], side.name
        )
        for number, (role, side) in enumerate(zip(ROLES, sides(state, state.battle), strict=True))
    ]
    if report and seat == UMPIRE:
        found.insert(0, Option("uphold", "Uphold this report", [FileReport(replace(report, by=UMPIRE))]))
    elif report and report.by != seat:
        found[:0] = [
            Option("agree", "Confirm this report", [ConfirmReport(seat)]),
            Option("reject", "Reject it", [RejectReport(seat)]),
        ]
    return found


def excuse(state: State, seat: Seat, id: str) -> str | None:
    if id in ("agree", "reject"):
        return (
            "Only the other commander can answer your report (AR-8.4)."
            if state.battle.report
            else "There is no report yet."
        )
    return (
        f"That is possible only after {state.days} days (AR-8.5)."
        if id == "to-the-dice" and seat != UMPIRE
        else None
    )


def as_answer(points: int) -> Answer:
    """A number of points as an answer to a `NumberForm` form."""
    counts = (points // 1000, points // 100 % 10, points // 10 % 10, points % 10)
    return tuple(id for id, count in zip(_DIGITS, counts, strict=True) for _ in range(count))


def as_points(answer: Answer) -> int:
    return sum(_DIGITS.get(id, 0) for id in answer)


@dataclass(slots=True)
class NumberForm(Form):
    """A number, entered digit by digit."""

    def describe(self, answer: Answer) -> str:
        return f"{as_points(answer):,} points"

    def read(self, words: str) -> Answer:
        number = re.fullmatch(
            r"([0-9]{1,5}|[0-9]{1,2}[ ,.][0-9]{3})( ?(points?|pts))?", words.strip().lower()
        )
        if number is None:
            raise Refused(f"“{words}” is not a number of points, such as 1250.")
        return as_answer(int(re.sub(r"\D", "", number[1])))

    def objection(self, answer: Answer) -> str | None:
        is_number = all(id in _DIGITS for id in answer)
        return (is_number and self.check and self.check(answer)) or Form.objection(self, answer)


def next_entry(state: State, seat: Seat) -> Prompt | None:
    """The next part of the report that this seat has begun, if it has."""
    draft, both = state.battle.drafts.get(seat), sides(state, state.battle)
    if draft is None:
        return None
    if len(draft.survivors) == len(both):
        items = tuple(Item(id, CHARACTER_NAME[id]) for side in both for id in side.characters)
        return Form(
            "slain",
            "Which characters were slain? Choose none if all lived.",
            [Field("slain", "Slain", items)],
            lambda picks: [FileReport(replace(draft, slain=picks))],
            waiting_for="report the battle",
        )
    number = len(draft.survivors)
    side, least = both[number], int(number == draft.winner)
    fields = [
        Field(
            id,
            f"{id.capitalize()}s",
            (Item(id, id, side.points // unit if unit == 1000 else 9, id + "s" * (unit < 100)),),
        )
        for id, unit in _DIGITS.items()
        if unit <= side.points
    ]
    limits = f"The {ROLES[number]} has from {least} to {side.points:,} points left (AR-8.4)."
    return NumberForm(
        f"{ROLES[number]}-survivors",
        f"How many of the {side.points:,} points of {side.name} survive?",
        fields,
        lambda picks: [UpdateDraftReport(replace(draft, survivors=(*draft.survivors, as_points(picks))))],
        check=lambda picks: None if least <= as_points(picks) <= side.points else limits,
        waiting_for="report the battle",
    )


class UpdateDraftReport(Do, tag="Draft"):
    report: BattleReport

    def run(self, state: State) -> Steps:
        state.battle.drafts[self.report.by] = self.report
        both = sides(state, state.battle)
        is_complete = len(self.report.survivors) == len(both) and not any(side.characters for side in both)
        return [FileReport(self.report)] if is_complete else []


class FileReport(Do, tag="File"):
    report: BattleReport

    def run(self, state: State) -> Steps:
        state.battle.drafts.pop(self.report.by, None)
        state.battle.report = self.report
        state.tell("report", spelt(state, self.report))
        return [_conclusion(state, self.report)] if self.report.by == UMPIRE else []


class ConfirmReport(Do, tag="Agree"):
    seat: Seat

    def run(self, state: State) -> Steps:
        assert state.battle.report
        state.tell("report", f"The report is confirmed by {SEAT_NAME[self.seat]}.")
        return [_conclusion(state, state.battle.report)]


class RejectReport(Do, tag="Reject"):
    seat: Seat

    def run(self, state: State) -> None:
        state.battle.report = None
        state.battle.rejections += 1
        state.tell("report", f"The report is rejected by {SEAT_NAME[self.seat]}.")


def _conclusion(state: State, report: BattleReport) -> ApplyBattleResult:
    losses = (
        side.points - left for side, left in zip(sides(state, state.battle), report.survivors, strict=True)
    )
    return ApplyBattleResult(report.winner, tuple(losses), report.slain)
