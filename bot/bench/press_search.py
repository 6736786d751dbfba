"""Finds the presses that make a wanted move, using only the controls that the panel shows.

It knows nothing of what a control's id means. It asks the bot what each would do to the draft, presses the
most promising, and goes back at a dead end. So it can miss a shorter way, but cannot invent one.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import count, permutations, zip_longest
from typing import NamedTuple

from bot.bench.fake_discord import Json
from bot.bench.players import ControlPress, RandomPlayers, controls
from bot.commands.buttons import draft_press
from bot.messages.controls import ControlId, ControlKind
from bot.play.drafts.preview import DraftPreview, GivenAnswer
from bot.play.moves import PlayerContext, context_of
from bot.settings import HostError
from bot.store.records import Draft
from rules import Answer, Form, Refused

_MOST_TRIES = 150
_NEVER_USEFUL = (ControlKind.BACK, ControlKind.START_OVER, ControlKind.ATTACH)
_MISSING, _WRONG, _OTHER_DIE, _FORM = 1.0, 1.5, 0.3, 0.4
"""How far a draft is from the wanted move, for each answer. Only the order of the search depends on them."""
_CONFIRMED, _IMPOSSIBLE = -1.0, float("inf")


class _PanelState(NamedTuple):
    message: Json
    draft: Draft
    prompt_number: int
    presses: int
    """How many led here."""


async def make_move(
    players: RandomPlayers, table_id: int, user_id: int, shown: Json, wanted: DraftPreview
) -> tuple[int, Json]:
    """From the panel `shown`. Returns the number of presses, Confirm included, and the panel after them."""
    queue: list[tuple[float, int, int, _PanelState, ControlPress]] = []
    seen, order, presses = set[str](), count(), 0
    for _ in range(_MOST_TRIES):
        async with players.bot.table_service.reading(table_id) as txn:
            context, move = await context_of(txn, txn.player(user_id), for_panel=True), txn.table.move
        here = _PanelState(shown, context.player.draft, context.player.prompt_number, presses)
        labels = [(each.get("label"), each.get("options")) for each in controls(shown)]
        if (look := repr((here.draft.answers, here.draft.picks, labels))) not in seen:
            seen.add(look)
            for distance, press in _possible_presses(context, shown, wanted):
                if distance < _IMPOSSIBLE:
                    heappush(queue, (distance, presses, next(order), here, press))
        if not queue:
            break
        distance, _, _, panel, press = heappop(queue)
        if panel is not here:
            async with players.bot.table_service.transaction(table_id) as txn:
                player = txn.player(user_id)
                player.draft, player.prompt_number = panel.draft, panel.prompt_number
        shown, presses = (await players.press(press)).reply.result(), panel.presses + 1
        if distance == _CONFIRMED:
            if (await players.table(table_id)).move == move:
                break
            return presses, shown
    raise HostError(f"No presses were found for the move {wanted.answers}, in game {table_id}.")


def _possible_presses(
    context: PlayerContext, shown: Json, wanted: DraftPreview
) -> Iterator[tuple[float, ControlPress]]:
    """Each with how far it would leave the draft from the wanted move."""
    for each in controls(shown):
        control = ControlId.parse(each.get("custom_id", ""))
        if control and control.verb not in _NEVER_USEFUL and not each["disabled"]:

            def distance(values: list[str], control: ControlId = control) -> float:
                return _distance_after(context, control, values, wanted)

            for values in _selections(each, distance):
                yield distance(values or []), ControlPress(context.player.user_id or 0, control.id, values)


def _selections(control: Json, distance: Callable[[list[str]], float]) -> Iterator[list[str] | None]:
    """What is worth picking in a select. A button has only None."""
    if "options" not in control:
        yield None
        return
    values = [option["value"] for option in control["options"]]
    least, most = control["min_values"], control["max_values"]
    if most <= 2:
        yield from (list(some) for size in range(least, most + 1) for some in permutations(values, size))
        return
    picked: list[str] = []
    while len(picked) < most:
        best = min(([*picked, value] for value in values if value not in picked), key=distance)
        if len(picked) >= least and distance(best) >= distance(picked):
            break
        picked = best
    yield picked


def _distance_after(
    context: PlayerContext, control: ControlId, values: list[str], wanted: DraftPreview
) -> float:
    assert context.preview and context.start
    if not (press := draft_press(control, values)):
        return _IMPOSSIBLE
    try:
        edit = press(context, context.preview)
        preview = context.start.replayed(edit.draft.answers)
        is_wanted = (complete := preview.complete) is not None and _is_same_move(complete, wanted)
    except Refused:
        return _IMPOSSIBLE
    if edit.confirms:
        return _CONFIRMED if is_wanted else _IMPOSSIBLE
    return 0 if is_wanted else _distance(preview, edit.draft.picks, wanted)


def _is_same_move(one: DraftPreview, other: DraftPreview) -> bool:
    """The same answers, or others with the same result, as when two recruits are picked in either order."""
    if [sorted(answer) for answer in one.answers] == [sorted(answer) for answer in other.answers]:
        return True
    return one.state is not None and one.state == other.state


def _distance(draft: DraftPreview, picks: Answer | None, wanted: DraftPreview) -> float:
    total, is_astray = 0.0, False
    for place, (given, goal) in enumerate(zip_longest(draft.given, wanted.given)):
        if is_astray:
            total += _WRONG if given else _MISSING  # Going on from a wrong answer does not mend it.
        elif given and goal:
            total += (apart := _between(given, goal))
            is_astray = apart > _OTHER_DIE
        elif goal and place == len(draft.given) and isinstance(draft.prompt, Form):
            total += _FORM + _FORM * _unlike(draft.prompt.suggested if picks is None else picks, goal.answer)
        else:
            total += _MISSING if goal else _WRONG
    return total


def _between(given: GivenAnswer, goal: GivenAnswer) -> float:
    if sorted(given.answer) == sorted(goal.answer):
        return 0
    if given.prompt.topic != goal.prompt.topic:
        return _WRONG
    if isinstance(goal.prompt, Form):
        return 2 * _FORM + _FORM / 4 * _unlike(given.answer, goal.answer)
    actions = {each.answer[0].partition(":")[2] for each in (given, goal)}
    return _OTHER_DIE if goal.prompt.topic == "action" and len(actions) == 1 and all(actions) else _WRONG


def _unlike(picks: Answer, goal: Answer) -> float:
    """From 0 for the same items, towards 1."""
    one, other = Counter(picks), Counter(goal)
    wrong = ((one - other) + (other - one)).total()
    return wrong / (wrong + 5)
