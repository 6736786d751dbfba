"""The three ways to settle a battle, and the choice between them (section 8)."""

from msgspec.structs import replace

from rules.arnor.battle import reports, skirmishes
from rules.arnor.battle.aftermath import ApplyBattleResult
from rules.arnor.battle.sides import chances, commanders, loss_by_dice, score, sides
from rules.arnor.realm import NAME, SEAT_NAME, STRONGHOLDS, UMPIRE
from rules.arnor.state import (
    ASSAULT,
    ATTACKER,
    AUTO,
    DEFENDER,
    FIELD,
    METHODS,
    SALLY,
    SKIRMISH,
    TABLE,
    Ask,
    AskAll,
    Battle,
    Do,
    Prompts,
    Question,
    State,
    Steps,
)
from rules.kernel import DEADLINE, Answer, Menu, Option, Prompt, Seat
from rules.skirmish.orders.order_questions import questions
from rules.skirmish.words import added

METHOD_NAME = {AUTO: "by the bot’s dice", TABLE: "on a real table", SKIRMISH: "as a skirmish game"}
MOST_REJECTIONS = 2


def battle_name(battle: Battle) -> str:
    stronghold = STRONGHOLDS.get(battle.region)
    place = {
        FIELD: f"in {NAME[battle.region]}",
        ASSAULT: f"the assault on {stronghold}",
        SALLY: f"the sally from {stronghold}",
    }
    return f"Battle {battle.number}, {place[battle.kind]}"


class OpenBattle(Do, tag="Engage"):
    """The battle is fought only if both sides are still there."""

    def run(self, state: State) -> Steps:
        battle = state.battle
        if not all(side.points for side in sides(state, battle)):
            return ()
        if not battle.number:
            state.battles_fought = battle.number = state.battles_fought + 1
        state.cause = battle_name(battle)
        return [ChooseMethod()]


class ChooseMethod(Ask):
    """A battle is settled by the campaign's method, unless both commanders agree on another (AR-8.1)."""

    def question(self, state: State) -> Question:
        both, (attackers, defenders) = commanders(state), sides(state, state.battle)
        seat = state.battle.at_hand if state.battle.at_hand in both else both[ATTACKER]
        options = [
            Option(method, f"Settle it {METHOD_NAME[method]}", [SettleByMethod(method)], finishes=True)
            if method == state.method
            else Option(
                method, f"Propose: {METHOD_NAME[method]}", [ProposeMethod(seat, method), AnswerProposal()]
            )
            for method in METHODS
        ]
        text = (
            f"{battle_name(state.battle)}: how is it settled?\n"
            f"{attackers.points:,} of {attackers.name} attack {defenders.points:,} of {defenders.name}. "
            f"By the dice the attacker’s chance is {chances(attackers, defenders)}."
        )
        return seat, Menu("method", text, options, waiting_for="say how the battle is settled")


class ProposeMethod(Do, tag="Propose"):
    seat: Seat
    method: str

    def run(self, state: State) -> None:
        state.battle.proposal, state.cause = (self.seat, self.method), battle_name(state.battle)
        state.tell(
            "proposal", f"Proposed by {SEAT_NAME[self.seat]}: to settle it {METHOD_NAME[self.method]}."
        )


class AnswerProposal(Ask):
    def question(self, state: State) -> Question:
        assert state.battle.proposal
        by, method = state.battle.proposal
        options = [
            Option("accept", f"Yes: {METHOD_NAME[method]}", [SettleByMethod(method)]),
            Option("decline", f"No: {METHOD_NAME[state.method]}", [SettleByMethod(state.method)]),
        ]
        text = f"{battle_name(state.battle)}: will you settle it {METHOD_NAME[method]}?"
        seat = next(seat for seat in commanders(state) if seat != by)
        return seat, Menu("proposal", text, options, waiting_for="answer a proposal")


def start_afresh(state: State, method: str = "") -> None:
    """Forget all that was done toward settling the battle in hand."""
    state.skirmish = None
    state.battles[-1] = replace(
        state.battle, method=method, proposal=None, report=None, drafts={}, rejections=0, overdue_since=None
    )


class SettleByMethod(Do, tag="Settle"):
    method: str

    def run(self, state: State) -> Steps:
        start_afresh(state, self.method)
        state.cause, state.skirmish_throws = battle_name(state.battle), ()
        if self.method == TABLE:
            state.tell(
                "battle-order",
                "It is to be fought on a real table, and the campaign waits.",
                region=state.battle.region,
            )
            for line in reports.battle_order(state):
                state.tell("battle-order", line)
            return [AwaitTableResult()]
        if self.method == SKIRMISH:
            skirmishes.set_table(state, battle_name(state.battle))
            return [FightSkirmish()]
        return [_throw(state)]


def _throw(state: State) -> ApplyBattleResult:
    """Settle a battle by the dice.

    Each side throws two, and the higher score wins, the defender on a tie (AR-8.7). Both sides then lose
    points (AR-8.8).
    """
    both, scores = sides(state, state.battle), []
    for side in both:
        dice = state.roll(2)
        scores.append(score(side.strength, sum(dice)))
        text = (
            f"{side.name}, {side.points:,} points, strength {side.strength:,}: "
            f"{added(dice)} scores {scores[-1]:,}."
        )
        state.tell("throw", text, dice=dice, region=state.battle.region, score=scores[-1])
    winner = ATTACKER if scores[ATTACKER] > scores[DEFENDER] else DEFENDER
    losses = [loss_by_dice(side.points, scores[1 - n], has_won=n == winner) for n, side in enumerate(both)]
    return ApplyBattleResult(winner, tuple(losses))


def _turns_played(state: State) -> int:
    return max(state.skirmish.turn - 1, 0) if state.skirmish else 0


def _is_overdue(state: State) -> bool:
    return state.battle.overdue_since == _turns_played(state)


def _time_limit(state: State) -> Prompts:
    """The question that the clock answers when a battle has waited too long (AR-8.5, AR-8.11).

    Its text changes with each skirmish turn, which starts the count of days again.
    """
    if _is_overdue(state):
        return {}
    battle = state.battle
    text = (
        f"{battle_name(battle)}, {METHOD_NAME[battle.method]}, {_turns_played(state)} turns played: "
        "is the time up?"
    )
    options = [Option("overdue", "The time is up", [TimeIsUp()])]
    return {DEADLINE: Menu("deadline", text, options, always_ask=True, optional=True, after_days=state.days)}


class TimeIsUp(Do):
    def run(self, state: State) -> None:
        state.battle.overdue_since, state.cause = _turns_played(state), battle_name(state.battle)
        state.tell(
            "overdue",
            f"{state.days} days have passed. Either commander may now send the battle to the bot’s dice.",
        )


_TO_THE_DICE = Option("to-the-dice", "Send it to the bot’s dice", [SettleByMethod(AUTO)], "The time is up")


class AwaitTableResult(AskAll, tag="AwaitResult"):
    """Wait for one commander to report a real table's result and the other to confirm it (AR-8.4).

    An umpire's result is binding, and an overdue battle may be sent to the dice (AR-8.5).
    """

    def prompts(self, state: State) -> Prompts:
        seats = [*commanders(state), *[UMPIRE] * state.has_umpire]
        prompts = {seat: reports.next_entry(state, seat) or self._menu(state, seat) for seat in seats}
        return prompts | _time_limit(state)

    def answered(self, state: State, seat: Seat, prompt: Prompt, answer: Answer) -> Steps:
        state.cause, steps = battle_name(state.battle), prompt.steps(answer)
        return (
            steps
            if any(isinstance(step, SettleByMethod) for step in steps)
            else [*steps, AfterReportAnswer()]
        )

    def _menu(self, state: State, seat: Seat) -> Menu:
        battle, (report, proposal) = state.battle, (state.battle.report, state.battle.proposal)
        options, lines = reports.options(state, seat), [f"{battle_name(battle)}, on a real table."]
        if report:
            lines.append(reports.spelt(state, report))
        waiting_for = "confirm the report" if report else "report the battle"
        if seat == UMPIRE:
            lines.append("A result that you enter is binding.")
            is_optional, waiting_for = battle.rejections < MOST_REJECTIONS, "rule on the battle"
        else:
            is_optional = report.by == seat if report else bool(proposal and proposal[0] == seat)
            options += self._other_ways(state, seat)
        if proposal and seat not in (UMPIRE, proposal[0]):
            way = METHOD_NAME[proposal[1]]
            lines.append(f"Proposed by {SEAT_NAME[proposal[0]]}: to settle it {way}.")
            options.insert(0, Option("accept", f"Agree: {way}", [SettleByMethod(proposal[1])]))
            waiting_for = f"agree to settle it {way}, or {waiting_for}"
        return Menu(
            "result",
            "\n".join([*lines, "The battle order is under Look up."]),
            options,
            lambda id: reports.excuse(state, seat, id),
            always_ask=True,
            opens_move=True,
            optional=is_optional,
            waiting_for=waiting_for,
        )

    def _other_ways(self, state: State, seat: Seat) -> list[Option]:
        _, proposed = state.battle.proposal or (None, None)
        options = [
            Option(
                method,
                f"Propose: {METHOD_NAME[method]}",
                [ProposeMethod(seat, method)],
                group="Settle it another way",
            )
            for method in (AUTO, SKIRMISH)
            if method != proposed
        ]
        return options + [_TO_THE_DICE] * _is_overdue(state)


class AfterReportAnswer(Do, tag="AwaitMore"):
    def run(self, state: State) -> Steps:
        if state.battle.winner is not None:
            return ()
        if state.battle.rejections >= MOST_REJECTIONS and not state.has_umpire:
            state.tell(
                "overdue", "That is the second rejection, and there is no umpire: the bot throws for it."
            )
            return [SettleByMethod(AUTO)]
        return [AwaitTableResult()]


class FightSkirmish(AskAll):
    """The commanders fight the battle as a skirmish game, which has a time limit too (AR-8.9 to AR-8.11)."""

    def prompts(self, state: State) -> Prompts:
        prompts = questions(state.table)
        for prompt in prompts.values():
            if (
                _is_overdue(state)
                and isinstance(prompt, Menu)
                and prompt.topic in ("orders", "force", "submitted")
            ):
                prompt.options = [*prompt.options, _TO_THE_DICE]
        return prompts | _time_limit(state)

    def answered(self, state: State, seat: Seat, prompt: Prompt, answer: Answer) -> Steps:
        steps = prompt.steps(answer)
        return steps if answer == (_TO_THE_DICE.id,) else [*steps, ContinueSkirmish()]


class ContinueSkirmish(Do, tag="FightOn"):
    def run(self, state: State) -> Steps:
        if not state.table.verdict:
            return [FightSkirmish()]
        state.cause = battle_name(state.battle)
        state.skirmish_throws, state.skirmish_turn = state.table.throws, state.turn
        conclusion, state.skirmish = skirmishes.result(state), None
        return [conclusion]


SETTLING = (ChooseMethod, AnswerProposal, AwaitTableResult, FightSkirmish)
"""The questions that depend on who the commanders are."""
