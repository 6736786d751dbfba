"""Making a move: a draft grows an answer at a time, and is applied all or nothing."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from bot.play.dice import live_chance
from bot.play.hall import Hall, Visit
from bot.play.recording import record_move
from bot.play.rehearsal import Rehearsal
from bot.play.wishes import grant
from bot.store.records import Destination, Draft, Player, Status, Table, Wish
from rules import Answer, Event, Form, Outcome, Refused

log = logging.getLogger(__name__)

_MOVES_IN_A_RECAP = 8
STALE = "That control was out of date, so nothing changed. This is how things stand now."


class Ticket(NamedTuple):
    """What a control carries. It is good only for its seat's player, and only until the number changes."""

    table_id: int
    seat: str
    prompt_number: int


@dataclass(frozen=True)
class Sitting:
    """A table as one player finds it."""

    table: Table
    player: Player
    view: Any = None
    rehearsal: Rehearsal | None = None
    """The draft so far. None when the player has no question."""
    start: Rehearsal | None = None
    """The question before any draft."""
    news: Sequence[Event] = ()
    """What the seat has been told, from its own last move on."""
    notice: str = ""
    moved: bool = False
    """The player has just made a move."""

    @property
    def ticket(self) -> Ticket:
        return Ticket(self.table.id, self.player.seat or "", self.player.prompt_number)

    @property
    def picks(self) -> Answer:
        """What the open form shows."""
        form = self.rehearsal and self.rehearsal.prompt
        if self.player.draft.picks is None and isinstance(form, Form):
            return form.suggested
        return self.player.draft.picks or ()

    def resumed(self, wishes: Sequence[Wish]) -> Rehearsal:
        """Where a typed command takes up: at the draft's open question if it answers that, or else afresh."""
        assert self.rehearsal and self.start
        for wish in wishes:
            if self.rehearsal.prompt and self.rehearsal.prompt.topic in wish.topics:
                return self.rehearsal
            if not wish.optional:
                return self.start
        return self.start


class Edit(NamedTuple):
    """What a press makes of the draft."""

    draft: Draft
    confirms: bool = False
    notice: str = ""


Press = Callable[[Sitting, Rehearsal], Edit]


def confirmed(rehearsal: Rehearsal) -> Edit:
    if rehearsal.prompt is None:
        return Edit(Draft(rehearsal.answers), confirms=True)
    if finish := rehearsal.finish():
        return Edit(Draft(finish[1].answers), confirms=True)
    raise Refused(f"This move is not complete yet. {rehearsal.prompt.text}")


async def sitting_of(visit: Visit, player: Player) -> Sitting:
    table, game, seat = visit.table, visit.game, player.seat
    if not table.move or seat is None:
        return Sitting(table, player)
    state = await visit.state()
    rehearsal = start = None
    if table.status is Status.LIVE and seat in game.prompts(state):
        start = Rehearsal.of(game, state, seat)
        try:
            rehearsal = Rehearsal.of(game, state, seat, player.draft.answers)
        except Exception as error:
            # Another seat's move, or a change in the rules code, has overtaken the draft.
            if not isinstance(error, Refused):
                log.exception("A draft in game %d could not be replayed", table.id)
            _set_draft(player, Draft())
            rehearsal = start
    first = max(player.last_move, table.move - _MOVES_IN_A_RECAP)
    news = [event for event in await visit.store.events(table.id, first, table.move) if event.is_for(seat)]
    return Sitting(table, player, game.view(state, seat), rehearsal, start, news)


async def sit(hall: Hall, table_id: int, user_id: int) -> Sitting:
    """A player comes to the table, which is also the moment to try any posts that were refused."""
    async with hall.visit(table_id) as visit:
        player = visit.player(user_id)
        if visit.table.trouble:
            await visit.hurry(Destination(table_id, None))
        return await sitting_of(visit, player)


async def press(hall: Hall, ticket: Ticket, user_id: int, action: Press, *, by_dm: bool = False) -> Sitting:
    async with hall.visit(ticket.table_id) as visit:
        player = visit.player(user_id)
        if player.seat != ticket.seat:
            raise Refused("That control belongs to another player. Press Play for your own.")
        sitting = await sitting_of(visit, player)
        if sitting.ticket != ticket or sitting.rehearsal is None:
            return replace(sitting, notice=STALE)
        try:
            edit = action(sitting, sitting.rehearsal)
        except Refused as refusal:
            return replace(sitting, notice=refusal.reason)
        return await _carry_out(visit, player, edit, by_dm)


async def command(
    hall: Hall,
    table_id: int,
    user_id: int,
    wishes: Callable[[Sitting], Sequence[Wish]],
    *,
    finish: bool = True,
    by_dm: bool = False,
) -> Sitting:
    """A typed command. It is played at once if it is complete; otherwise it becomes the player's draft.

    It carries the draft on if it answers the draft's open question, and otherwise takes its place.
    With `finish`, it also says "nothing more" where that is all that is left to say.
    With no wishes, it confirms the draft.
    """
    async with hall.visit(table_id) as visit:
        player = visit.player(user_id)
        sitting = await sitting_of(visit, player)
        start = sitting.rehearsal
        if start is None:
            raise Refused(_why_no_question(visit))
        wanted = wishes(sitting)
        if not wanted:
            return await _carry_out(visit, player, confirmed(start), by_dm)
        start = sitting.resumed(wanted)
        assert start.prompt
        if not any(start.prompt.topic in wish.topics for wish in wanted):
            raise Refused(f"That cannot be done now. First: {start.prompt.text} Press Play, or use /act.")

        rehearsal, left = grant(start, wanted)
        unasked = [wish for wish in left if not wish.optional]
        if finish and not unasked and (finished := rehearsal.finish()) and rehearsal is not start:
            rehearsal = finished[1]
        if rehearsal.prompt:
            edit = Edit(Draft(rehearsal.answers, wishes=left))
        elif unasked:
            notice = "Part of your command was not needed for this move. Check the move before you confirm."
            edit = Edit(Draft(rehearsal.answers), notice=notice)
        else:
            # The player may have forgotten the draft that this command has joined.
            joins_a_draft = start.given and start.prompt.topic not in wanted[0].topics
            edit = Edit(Draft(rehearsal.answers), confirms=not (rehearsal.warnings or joins_a_draft))
        return await _carry_out(visit, player, edit, by_dm)


def _why_no_question(visit: Visit) -> str:
    table = visit.table
    if table.status is not Status.LIVE:
        return (
            f"Game {table.id} has ended. {table.ending}"
            if table.ending
            else f"Game {table.id} has not begun."
        )
    waits = " and for ".join(f"{p.name} to {p.waiting_for or 'play'}" for p in table.awaited)
    return f"It is not your go. The game is waiting for {waits}."


async def _carry_out(visit: Visit, player: Player, edit: Edit, by_dm: bool) -> Sitting:
    if edit.confirms:
        await _apply(visit, player, edit.draft.answers, by_dm)
    else:
        _set_draft(player, edit.draft)
    return replace(await sitting_of(visit, player), notice=edit.notice, moved=edit.confirms)


def _set_draft(player: Player, draft: Draft) -> None:
    # Filling in a form leaves its controls good, so that a quick player can set one field after another.
    if (draft.answers, draft.wishes) != (player.draft.answers, player.draft.wishes):
        player.prompt_number += 1
    player.draft = draft


async def _apply(visit: Visit, player: Player, answers: Sequence[Answer], by_dm: bool) -> None:
    assert player.seat
    game, state = visit.game, await visit.state()
    before, events, final = game.prompts(state), list[Event](), False
    async with live_chance(visit) as chance:
        for answer in answers:
            outcome = game.apply(state, player.seat, answer, chance)
            state, final = outcome.state, final or outcome.final
            events += outcome.events
    whole = Outcome(state, tuple(events), final)
    await record_move(visit, whole, before=before, mover=player, answers=answers, by_dm=by_dm)
