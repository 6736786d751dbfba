"""The computer in a seat. It thinks off the event loop and outside the transaction, and moves like anyone."""

import logging
from functools import partial
from random import Random

from bot import workers
from bot.play import dice
from bot.play.hall import Hall
from bot.play.moves import sitting_of, why_no_question
from bot.play.recording import play
from bot.play.rehearsal import MOST_ANSWERS, Rehearsal
from bot.play.rounds import Rounds
from bot.store.records import Table
from rules import Refused

log = logging.getLogger(__name__)

_TRIES = 3
_STUCK = "The computer could not move. The fault is logged for the host. Press Play to have it try again."


def think(rehearsal: Rehearsal, rng: Random, *, at_random: bool = False) -> Rehearsal:
    """The rest of the move. Where the game's computer player fails, any legal answer will do."""
    while (prompt := rehearsal.prompt) and len(rehearsal.given) < MOST_ANSWERS:
        if not at_random:
            try:
                rehearsal = rehearsal.after(rehearsal.game.computer(rehearsal.state, rehearsal.seat, rng))
                continue
            except Exception:
                log.exception("The computer had no answer to %r in %s", prompt.topic, rehearsal.game.id)
        rehearsal = rehearsal.after(prompt.sample(rng))
    return rehearsal


async def hint(hall: Hall, table_id: int, user_id: int) -> tuple[Table, Rehearsal]:
    """The move that the computer would make in this person's seat."""
    async with hall.reading(table_id) as visit:
        table, sitting = visit.table, await sitting_of(visit, visit.player(user_id))
        if table.rated or table.event:
            raise Refused("There are no hints in a rated game, or in a competition.")
        if sitting.start is None:
            raise Refused(why_no_question(table))
        # Not the opponent's whim, which a hint would otherwise give away.
        rng = await dice.whim(visit, f"A hint for {sitting.start.seat}")
    return table, await workers.BRIEF.run(think, sitting.start, rng, owner=user_id)


class Computer:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        rounds = Rounds("The computer’s play", self._persist)
        self.call, self.stop = rounds.call, rounds.stop
        self._stuck: set[int] = set()

    async def sweep(self) -> None:
        """Carry on where a restart or a failure left off."""
        async with self._hall.database.reading(at_length=True) as store:
            waiting = await store.computers_to_play()
        for table_id in waiting:
            if table_id not in self._stuck:
                self.call(table_id)

    async def _persist(self, table_id: int) -> None:
        for attempt in range(_TRIES):
            try:
                await self._move(table_id, attempt)
            except Exception:
                log.exception("The computer's move in game %d failed", table_id)
            else:
                self._stuck.discard(table_id)
                return
        if table_id not in self._stuck:
            async with self._hall.visit(table_id) as visit:
                await visit.note(_STUCK, pings=visit.table.players)
            self._stuck.add(table_id)

    async def _move(self, table_id: int, attempt: int) -> None:
        async with self._hall.reading(table_id) as visit:
            player, number = visit.table.computer_to_play, visit.table.move
            if player is None or player.seat is None:
                return
            start = Rehearsal.of(visit.game, await visit.state(), player.seat)
            rng = await dice.whim(visit, f"Try {attempt} of {player.seat}")
        # One person's many games take turns with other people's work.
        person = next((other.user_id for other in visit.table.players if other.user_id), None)
        move = await workers.BRIEF.run(partial(think, at_random=attempt > 0), start, rng, owner=person)
        async with self._hall.visit(table_id) as visit:
            mover = visit.table.computer_to_play
            if mover and (mover.place, visit.table.move) == (player.place, number):
                await play(visit, mover, move.answers)
            else:
                visit.call_computer()
