"""Saving a move or an ending, together with all that must be said about it."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.play.hall import Visit
from bot.store.records import Draft, Kind, Move, Player, Status
from rules import Answer, Outcome, Prompt, Result


async def record_move(
    visit: Visit,
    outcome: Outcome[Any],
    *,
    before: Mapping[str, Prompt],
    mover: Player | None = None,
    answers: Sequence[Answer] = (),
    by_dm: bool = False,
) -> None:
    """`before` is the questions that were open. `by_dm` means that the mover is already in their DMs."""
    table, game = visit.table, visit.game
    table.move += 1
    table.changed_at = visit.now
    await visit.store.add_move(
        Move(
            table_id=table.id,
            number=table.move,
            epoch=table.epoch,
            seat=mover.seat if mover else None,
            answers=tuple(answers),
            events=outcome.events,
            final=outcome.final,
            made_at=visit.now,
            snapshot=game.dumps(outcome.state),
        )
    )
    if mover:
        mover.last_move, mover.draft = table.move, Draft()

    prompts, waiting = game.prompts(outcome.state), game.waiting(outcome.state)
    awaited_before = [player.place for player in table.awaited]
    pings = []
    for player in table.players:
        seat = player.seat or ""
        prompt = prompts.get(seat)
        is_new = player is mover or prompt != before.get(seat)
        if is_new:
            player.prompt_number += 1
            player.draft = Draft(player.draft.answers if prompt else ())
        player.waiting_for = prompt.waiting_for if prompt and seat in waiting else None
        player.wants_to_cancel = False

        is_called = seat in waiting and (is_new or player.place not in awaited_before)
        if prompt and prompt.secret and is_called and not (player is mover and by_dm):
            await visit.say(Kind.QUESTION, to=player, pings=[] if player is mover else [player])
        elif player is not mover:
            if any(event.audience and event.is_for(seat) for event in outcome.events):
                await visit.say(Kind.SECRETS, to=player)
            if seat in waiting and player.place not in awaited_before:
                pings.append(player)

    has_news = any(event.is_for(None) for event in outcome.events)
    if has_news or awaited_before != [player.place for player in table.awaited]:
        # A mention also adds a player to the thread, so the first post names everyone.
        await visit.say(Kind.POST, about=mover, pings=pings if mover else table.players)
    if result := game.result(outcome.state):
        await record_ending(visit, game.ending(result), result, by=mover)


async def record_ending(visit: Visit, ending: str, result: Result | None, *, by: Player | None) -> None:
    """With no result, the game is cancelled."""
    table = visit.table
    had_begun = table.status is not Status.INVITED
    table.status = Status.OVER if result else Status.CANCELLED
    table.ending, table.changed_at = ending, visit.now
    for player in table.players:
        player.prompt_number += 1
        player.waiting_for, player.draft = None, Draft()
    if result:
        await visit.store.add_result(table.id, result.winners, result.how, visit.now)
    if had_begun:
        await visit.say(Kind.ENDED, pings=[player for player in table.players if player is not by])
    else:
        await visit.say(Kind.INVITATION)
