"""The computer in a seat. It thinks off the event loop and outside the transaction, and moves like anyone."""

import logging
from functools import partial
from random import Random

import rules
from bot import workers
from bot.play import dice
from bot.play.commit import play
from bot.play.drafts.preview import MOST_ANSWERS, DraftPreview
from bot.play.keyed_worker import KeyedWorker
from bot.play.moves import check_running
from bot.play.service import TableService
from bot.store.records import Table
from bot.worker_process import WorkerFailed, WorkerTimedOut
from rules import Answer, Refused
from rules.kernel import HARD, NORMAL

log = logging.getLogger(__name__)

_TRIES = 3
_STUCK = "The computer could not move. The fault is logged for the host. Press Play to have it try again."


def think(
    preview: DraftPreview, rng: Random, level: str = NORMAL, *, at_random: bool = False
) -> DraftPreview:
    """The rest of the move. Where the game's computer player fails, any legal answer will do."""
    while (prompt := preview.prompt) and len(preview.given) < MOST_ANSWERS:
        if not at_random:
            try:
                preview = preview.after(preview.game.computer_at(level)(preview.state, preview.seat, rng))
                continue
            except Exception:
                log.exception("The computer had no answer to %r in %s", prompt.topic, preview.game.id)
        preview = preview.after(prompt.sample(rng))
    return preview


def search(game_id: str, saved: bytes, seat: str, rng: Random) -> tuple[Answer, ...]:
    """The hard computer's move. It runs in a worker process, so a fault is left for the caller to log."""
    game = rules.load(game_id)
    preview, player = DraftPreview.of(game, game.loads(saved), seat), game.computer_at(HARD)
    while preview.prompt and len(preview.given) < MOST_ANSWERS:
        preview = preview.after(player(preview.state, seat, rng))
    return preview.answers


async def _searched(start: DraftPreview, rng: Random, owner: int | None) -> tuple[Answer, ...]:
    """A process that dies is given the move once more, since the cause may lie outside it."""
    job = partial(search, start.game.id, start.game.dumps(start.state), start.seat, rng)
    try:
        return await workers.SEARCH.run(job, owner=owner)
    except WorkerTimedOut:
        raise
    except WorkerFailed as failure:
        log.warning("%s The computer's move is tried again.", failure)
        return await workers.SEARCH.run(job, owner=owner)


async def _choose_move(table: Table, start: DraftPreview, rng: Random, attempt: int) -> tuple[Answer, ...]:
    # One person's many games take turns with other people's work.
    person = next((player.user_id for player in table.players if player.user_id), None)
    if table.level == HARD and not attempt:
        try:
            return await _searched(start, rng, person)
        except Exception:
            log.exception("The hard computer failed in game %d, so the normal one makes this move", table.id)
    level = NORMAL if table.level == HARD else table.level
    move = await workers.BRIEF.run(partial(think, at_random=attempt > 0), start, rng, level, owner=person)
    return move.answers


async def change_level(table_service: TableService, table_id: int, user_id: int, level: str) -> None:
    """Any player may, since a game with the computer in it is never rated. The log and the thread say so."""
    async with table_service.transaction(table_id) as txn:
        table, player = txn.table, txn.player(user_id)
        if not table.has_computer:
            raise Refused(f"The computer has no seat in game {table.id}.")
        check_running(table)
        txn.game.check_has_level(level)
        if level != table.level:
            await txn.note(f"{player.tag} changed the computer’s level from {table.level} to {level}.")
            table.level = level


class ComputerMover:
    def __init__(self, table_service: TableService) -> None:
        self._table_service = table_service
        worker = KeyedWorker("The computer’s play", self._move_with_retries)
        self.call, self.finishes, self.stop = worker.call, worker.finishes, worker.stop
        self._stuck: set[int] = set()

    async def sweep(self) -> None:
        """Carry on where a restart or a failure left off."""
        async with self._table_service.database.reading(at_length=True) as store:
            waiting = await store.computers_to_play()
        for table_id in waiting:
            if table_id not in self._stuck:
                self.call(table_id)

    async def _move_with_retries(self, table_id: int) -> None:
        for attempt in range(_TRIES):
            try:
                await self._move(table_id, attempt)
            except Exception:
                log.exception("The computer's move in game %d failed", table_id)
            else:
                self._stuck.discard(table_id)
                return
        if table_id not in self._stuck:
            async with self._table_service.transaction(table_id) as txn:
                await txn.note(_STUCK, pings=txn.table.players)
            self._stuck.add(table_id)

    async def _move(self, table_id: int, attempt: int) -> None:
        async with self._table_service.reading(table_id) as txn:
            player, number = txn.table.computer_to_play, txn.table.move
            if player is None or player.seat is None:
                return
            start = DraftPreview.of(txn.game, await txn.state(), player.seat)
            rng = await dice.computer_rng(txn, f"Try {attempt} of {player.seat}")
        answers = await _choose_move(txn.table, start, rng, attempt)
        async with self._table_service.transaction(table_id) as txn:
            mover = txn.table.computer_to_play
            if mover and (mover.place, txn.table.move) == (player.place, number):
                await play(txn, mover, answers)
            else:
                txn.call_computer()
