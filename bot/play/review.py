"""A finished game's review: the chance of winning after each action, and the actions that moved it most.

An action that moved it is played again many times with fresh dice. The average of those is what the players'
choices were worth, and the rest of the swing was luck. The larger part names the turning point.
"""

from collections import deque
from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

import rules
from bot import workers
from bot.play.move_history import positions_that_stand
from bot.play.service import TableService
from bot.store.records import OPEN, StoredMove, Table
from rules import Game, Refused, Seeded

TURNING_POINTS = 5
_FEWEST_MOVES, _RETRIES, _KEPT = 20, 100, 32
_ALL_BUT_SURE = 0.2
_ABOUT_A_TURN = 12
"""In actions."""
_MOST_ANSWERS = 300
"""In one retry of an action."""


class TurningPoint(NamedTuple):
    place: int
    """Its index in the review's chances. The one before is the chance that it changed."""
    move: int
    """The move that began the action."""
    words: str
    is_luck: bool
    seat: str | None
    """Who began it."""


class GameReview(NamedTuple):
    sides: tuple[str, str]
    """Their names."""
    chances: list[float]
    """The first side's, at the start and after each action."""
    turns: list[int]
    """The turn of each chance."""
    turning_points: list[TurningPoint]
    """In order of play."""


_recent: dict[tuple[int, bytes], GameReview] = {}
"""By the number of moves and the last position, since many people open the review of one game."""


def has_review(table: Table) -> bool:
    """Never while a game is live, when it would be advice."""
    is_reviewed = bool(rules.load(table.game).news.action_topics)
    return is_reviewed and table.status not in OPEN and table.move >= _FEWEST_MOVES


async def review_of(table_service: TableService, table_id: int) -> GameReview:
    async with table_service.reading(table_id, at_length=True) as txn:
        table = txn.table
        if not has_review(table):
            raise Refused(f"Game {table.id} has no review. One is made when a game has ended.")
        key = table.move, await txn.store.snapshot(table.id, table.move)
        if key in _recent:
            return _recent[key]
        moves = await positions_that_stand(txn)
    _recent[key] = found = await workers.HEAVY.run(review, table.game, moves)
    if len(_recent) > _KEPT:
        del _recent[next(iter(_recent))]
    return found


def review(game_id: str, moves: Sequence[StoredMove]) -> GameReview:
    """`moves` are those that stand, with their snapshots. It takes about a second."""
    game = rules.load(game_id)
    states = [game.loads(move.snapshot) for move in moves]
    (first, (seat, *_)), (second, _) = game.teams(states[0]).items()
    ends = [
        n for n, state in enumerate(states) if n in (0, len(states) - 1) or _is_between_actions(game, state)
    ]
    chances = [_chance(game, states[end], seat) for end in ends]
    weights = {place: _weight(chances, place) for place in range(1, len(chances))}
    largest = sorted(filter(weights.get, weights), key=lambda place: -weights[place])[:TURNING_POINTS]
    points = []
    for place in sorted(largest):
        start, end = ends[place - 1], ends[place]
        action = moves[start + 1 : end + 1]
        expected = fmean(_chance(game, _retry(game, states[start], action, n), seat) for n in range(_RETRIES))
        luck = (chances[place] - expected) / (chances[place] - chances[place - 1])
        words = _words(game, action, states[end], luck > 0.5)
        points.append(TurningPoint(place, action[0].number, words, luck > 0.5, action[0].seat))
    names = game.seat_names[first], game.seat_names[second]
    return GameReview(names, chances, [game.turn(states[end]) for end in ends], points)


def _weight(chances: Sequence[float], place: int) -> float:
    """The size of a swing, which counts double as far as it lasts. A win that was all but sure has none."""
    swing = chances[place] - chances[place - 1]
    if chances[place] in (0, 1) and abs(swing) < _ALL_BUT_SURE:
        return 0
    lasting = fmean(chances[place:][:_ABOUT_A_TURN]) - fmean(chances[:place][-_ABOUT_A_TURN:])
    return abs(swing) + (min(abs(swing), abs(lasting)) if swing * lasting > 0 else 0)


def _chance(game: Game[Any, Any], state: Any, seat: str) -> float:
    chance = game.win_chance(state, seat)
    assert chance is not None
    return chance


def _is_between_actions(game: Game[Any, Any], state: Any) -> bool:
    asked = game.prompts(state).values()
    return not asked or any(
        prompt.topic in game.news.action_topics for prompt in asked if not prompt.optional
    )


def _retry(game: Game[Any, Any], state: Any, action: Sequence[StoredMove], seed: int) -> Any:
    """The players answer as they did, while they can. Where the dice lead elsewhere, the computer does."""
    chance, rng = Seeded(b"retry %d" % seed), Random(seed)
    given = deque(answer for move in action for answer in move.answers)
    for count in range(_MOST_ANSWERS):
        prompts = game.prompts(state)
        if given and given[0][0] in prompts and not prompts[given[0][0]].objection(given[0][1]):
            seat, answer = given.popleft()
        elif not count or _is_between_actions(game, state):
            break
        else:
            given.clear()
            seat = game.waiting(state)[0]
            answer = game.computer(state, seat, rng)
        state = game.apply(state, seat, answer, chance).state
    return state


def _words(game: Game[Any, Any], action: Sequence[StoredMove], after: Any, is_luck: bool) -> str:
    """What came of the action. Luck often lies in the next most important event, so that is added."""
    news = game.news
    events = [event for move in action for event in move.events if event.is_for(None)]
    top, two = news.highlights(events, 1), news.highlights(events, 2)
    if not (lead := news.lead(events, game.view(after, None))):
        choice = [event for event in events[:1] if not is_luck and event.kind not in news.bookkeeping]
        told = dict.fromkeys(event.text for event in (*choice, *two))
        return " ".join(told).removesuffix(".") or events[0].cause
    second = [event.text for event in two if is_luck and event not in top and event.kind in news.important]
    return ". ".join([lead, *(text for text in second if not text.startswith(lead))]).removesuffix(".")
