"""The computer's best answers, each with its reason."""

from statistics import fmean
from typing import TYPE_CHECKING, Any

from rules import kernel
from rules.confrontation.components.board import ENEMY, FELLOWSHIP, FORWARD, MORDOR, REGIONS, SAURON, Side
from rules.confrontation.components.cards import PALANTIR
from rules.confrontation.components.characters import CHARACTERS
from rules.confrontation.computer.player import TriedAnswer, by_rule, try_answers
from rules.confrontation.movement.legal_moves import Move
from rules.confrontation.position import face_of, on_board, region_of
from rules.confrontation.state import State
from rules.kernel.computer import MOST_HINTS, Hint
from rules.kernel.words import counted

if TYPE_CHECKING:
    from random import Random

_BY_RULE = {
    "set-up": "The computer has no opinion of a set-up, and keeps the one that it is dealt.",
    "gandalf": "One more point would not change this battle, so Gandalf does better to stay hidden.",
}
_WORTH_A_MENTION = 0.2
_NO_OPINION = "The computer has no opinion here, and any choice is as good to it."


def hints(rules: kernel.Game[State, Any], state: State, seat: Side, rng: "Random") -> list[Hint]:
    prompt = rules.question(state, seat)
    if (answer := by_rule(rules, state, seat, rng)) is None:
        best = sorted(try_answers(rules, state, seat, rng), key=lambda tried: -tried.merit)[:MOST_HINTS]
        return [Hint(((tried.id,),), _reason(state, seat, tried)) for tried in best]
    if answer and answer[0].startswith(f"{PALANTIR}:"):
        return [Hint((answer,), "The Ringbearer may be there, and you could attack him this turn.")]
    reason = "It is your only choice." if prompt.only_answer() else _BY_RULE.get(prompt.topic, _NO_OPINION)
    return [Hint((answer,), reason)]


def _reason(state: State, seat: Side, tried: TriedAnswer) -> str:
    def won_by(side: Side) -> float:
        return fmean(bool(end.result and side in end.result.winners) for end in tried.ends)

    def falls(side: Side) -> float:
        return fmean(len(on_board(end, side)) < len(on_board(state, side)) for end in tried.ends)

    wins, losses = won_by(seat), won_by(ENEMY[seat])
    if max(wins, losses) >= _WORTH_A_MENTION:
        chances = (("wins the game", wins), ("loses the game", losses))
        return f"It {' and '.join(f'{what} {_how_often(chance)}' for what, chance in chances if chance)}."
    kills, deaths = falls(ENEMY[seat]), falls(seat)
    if kills == deaths == 1:
        return "It trades your piece for theirs."
    if kills:
        return f"It defeats an enemy piece {_how_often(kills)}, and " + (
            f"costs you one {_how_often(deaths)}." if deaths else "should cost you none."
        )
    if deaths:
        return f"It saves your piece {_how_often(1 - deaths)}." if deaths < 1 else "It loses a piece."
    if state.battle:
        return "Nobody should fall in this battle."
    move = Move.read(tried.id)
    return _quiet_move(state, seat, move) if move else "It should cost you no piece this turn."


def _how_often(share: float) -> str:
    tenths = min(max(round(10 * share), 1), 9)
    return "every time" if share == 1 else f"about {counted(tenths, 'time')} in 10"


def _quiet_move(state: State, seat: Side, move: Move) -> str:
    who, row = CHARACTERS[move.character].subject, REGIONS[move.destination].row
    if seat == SAURON:
        suspected = state.players[FELLOWSHIP].whereabouts[state.ringbearer]
        if near := [region for region in FORWARD[SAURON][move.destination] if region in suspected]:
            return f"From there you threaten {REGIONS[near[0]].phrase}, where the Ringbearer may be."
        if not row:
            return "Three of your pieces in the Shire win the game."
        return f"That is {counted(row, 'step')} from the Shire, where three of your pieces win the game."
    ringbearer = face_of(state, state.ringbearer)
    if move.character == ringbearer:
        return f"{who} brings the Ring to {counted(REGIONS[MORDOR].row - row, 'row')} from Mordor."
    ring = region_of(state, ringbearer)
    if move.destination == ring:
        return "With company, the Ringbearer is harder for an attacker to find."
    if row > REGIONS[ring].row:
        return f"In {REGIONS[move.destination].phrase} it goes ahead of the Ringbearer as a screen."
    return f"{who} comes up in support, and the Ringbearer need not move yet."
