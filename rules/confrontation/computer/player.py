"""The computer player. It plays each answer out to the end of the turn, in several redeals."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from rules import kernel
from rules.confrontation.components.board import ENEMY, FELLOWSHIP, SAURON, Side
from rules.confrontation.components.cards import PALANTIR
from rules.confrontation.computer.judgement import CARD_WORTH, prospects
from rules.confrontation.movement.legal_moves import legal_moves
from rules.confrontation.position import is_within_a_point
from rules.confrontation.questions import PASS
from rules.confrontation.setup import READY
from rules.confrontation.state import State
from rules.kernel import Answer, Form, Menu, Prompt

if TYPE_CHECKING:
    from random import Random

EFFORT = 700
"""The search deals again until it has tried this many answers. A count, unlike a time, is repeatable."""
EASY_EFFORT, EASY_SLACK = 1, 0.15
"""The easy computer trusts a single deal, and judges it roughly."""
_MOST_DEALS, _WIDEST, _ROUNDS = 24, 6, 120
_CARELESSNESS = 0.25
"""How often it expects the opponent to pick a card without thought."""
_ROUNDING = 1e-9


@dataclass
class TriedAnswer:
    """What came of one option, over all the deals and all the opponent's cards."""

    id: str
    merit: float = 0
    """The seat's mean prospects or, where both sides pick a card at once, how often to play it."""
    ends: list[State] = field(default_factory=list)
    """The position at the end of the turn, each time that it was played out."""


def choose(
    rules: kernel.Game[State, Any],
    state: State,
    seat: Side,
    rng: "Random",
    effort: int = EFFORT,
    slack: float = 0,
) -> Answer:
    """`slack` is the most by which it misjudges the prospects of each option."""
    if (answer := by_rule(rules, state, seat, rng)) is not None:
        return answer
    merits = {tried.id: tried.merit for tried in try_answers(rules, state, seat, rng, effort)}
    if ENEMY[seat] in rules.prompts(state):
        return (rng.choices(list(merits), [merit + slack for merit in merits.values()])[0],)
    return (_best({id: merit + slack * rng.random() for id, merit in merits.items()}, rng),)


def by_rule(rules: kernel.Game[State, Any], state: State, seat: Side, rng: "Random") -> Answer | None:
    """The answer to a question that needs no search."""
    prompt = rules.question(state, seat)
    if prompt.topic == "set-up":
        return (READY,)
    if isinstance(prompt, Form) and prompt.topic == "special-cards" and prompt.total is None:
        return ()
    if isinstance(prompt, Form) or prompt.topic == "swap":
        return prompt.sample(rng)
    if prompt.topic == "gandalf" and not is_within_a_point(state):
        return (PASS,)
    if look := _palantir(state, prompt):
        return (look,)
    ids = _choices(prompt)
    return (ids[0],) if len(ids) == 1 else None


def try_answers(
    rules: kernel.Game[State, Any], state: State, seat: Side, rng: "Random", effort: int = EFFORT
) -> list[TriedAnswer]:
    prompt, search = rules.question(state, seat), _AnswerSearch(rules, rng)
    answers = [TriedAnswer(id) for id in _choices(prompt)]
    replies = _choices(theirs) if (theirs := rules.prompts(state).get(ENEMY[seat])) else [None]
    table = [[0.0] * len(replies) for _ in answers]
    for _ in range(_MOST_DEALS):
        deal = rules.redeal(state, seat, rng)
        for column, reply in enumerate(replies):
            for row, tried in zip(table, answers, strict=True):
                hope, end = search.played_out(search.after_both(deal, seat, tried.id, reply, prompt.optional))
                row[column] += hope if seat == FELLOWSHIP else 1 - hope
                tried.ends.append(end)
        if search.tried >= effort:
            break
    merits = _shares(_mixed_strategy(table)) if theirs else [row[0] / len(answers[0].ends) for row in table]
    for tried, merit in zip(answers, merits, strict=True):
        tried.merit = merit
    return answers


def _best(values: dict[str, float], rng: "Random") -> str:
    """The best option, with ties broken at random.

    Options are listed by name, so always taking the first would hint at which piece moved.
    """
    highest = max(values.values())
    best = [id for id, value in values.items() if value > highest - _ROUNDING]
    return PASS if PASS in best else rng.choice(best)


def _choices(prompt: Prompt) -> list[Any]:
    """The answers to try. The Palantír is left out, since the search already sees every piece of its deal."""
    return [id for (id,) in prompt.answers() if not id.startswith(PALANTIR)]


def _palantir(state: State, prompt: Prompt) -> str | None:
    """The Palantír option to play, if any.

    The computer looks into a region that it could attack now and that may hold the Ringbearer, unless it
    already knows where he is.
    """
    if not (isinstance(prompt, Menu) and prompt.opens_move and state.go == SAURON):
        return None
    suspected = state.players[FELLOWSHIP].whereabouts[state.ringbearer]
    looks = (f"{PALANTIR}:{m.destination}" for m in legal_moves(state, SAURON) if m.destination in suspected)
    return next((look for look in looks if prompt.option((look,))), None) if len(suspected) > 1 else None


class _AnswerSearch:
    """Plays answers out in imagined games. It also serves as their `Chance`, through `roll` and `pick`."""

    def __init__(self, rules: kernel.Game[State, Any], rng: "Random") -> None:
        self._rules, self._rng = rules, rng
        self.tried = 0

    def roll(self, count: int, /) -> list[int]:
        return [self._rng.randint(1, 6) for _ in range(count)]

    def pick(self, ids: Sequence[str], /) -> str:
        return self._rng.choice(ids)

    def after(self, state: State, seat: Side, id: str) -> State:
        self.tried += 1
        return self._rules.apply(state, seat, (id,), self).state

    def after_both(self, state: State, seat: Side, id: str, reply: str | None, is_sealed: bool) -> State:
        """Play both sides' cards. If this seat's card is already in, it must be changed before the reply."""
        if reply is None:
            return self.after(state, seat, id)
        if is_sealed:
            return self.after(self.after(state, seat, id), ENEMY[seat], reply)
        return self.after(self.after(state, ENEMY[seat], reply), seat, id)

    def played_out(self, state: State) -> tuple[float, State]:
        """The Fellowship's prospects at the end of this turn, and the position then."""
        if state.result:
            return prospects(state), state
        waiting = self._rules.waiting(state)
        seat = waiting[0]
        prompt = self._rules.question(state, seat)
        if prompt.opens_move:
            return prospects(state), state
        ids = _choices(prompt)
        if prompt.topic == "card" and not (state.battle and state.battle.fighters[ENEMY[seat]].played):
            ids = self._rng.choices(ids, [CARD_WORTH[seat][id] for id in ids])
        elif len(ids) > _WIDEST:
            ids = self._rng.sample(ids, _WIDEST)
        ends = [self.played_out(self.after(state, seat, id)) for id in ids]
        return (max if seat == FELLOWSHIP else min)(ends, key=lambda end: end[0])


def _mixed_strategy(table: list[list[float]]) -> list[float]:
    """How often to play each row of a zero-sum game, found by regret matching.

    Picking a card at random by these weights keeps the computer from being predictable.
    """
    columns = list(zip(*table, strict=True))
    gains, losses = [0.0] * len(table), [0.0] * len(columns)
    weights = [0.0] * len(table)
    for number in range(_ROUNDS):
        ours = _shares(gains)
        losses = _regrets(losses, [-_expected(column, ours) for column in columns])
        theirs = [(1 - _CARELESSNESS) * share + _CARELESSNESS / len(columns) for share in _shares(losses)]
        gains = _regrets(gains, [_expected(row, theirs) for row in table])
        weights = [weight + number**2 * share for weight, share in zip(weights, ours, strict=True)]
    return weights


def _shares(regrets: list[float]) -> list[float]:
    whole = sum(regrets)
    return [regret / whole if whole else 1 / len(regrets) for regret in regrets]


def _expected(payoffs: Sequence[float], shares: Sequence[float]) -> float:
    return sum(payoff * share for payoff, share in zip(payoffs, shares, strict=True))


def _regrets(regrets: list[float], payoffs: list[float]) -> list[float]:
    got = _expected(payoffs, _shares(regrets))
    return [max(0.0, regret + payoff - got) for regret, payoff in zip(regrets, payoffs, strict=True)]
