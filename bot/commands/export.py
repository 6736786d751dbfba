"""What /game export sends: a finished game's files, and then its animation."""

import logging
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import discord

import rules
from bot import games, workers
from bot.commands.support.replies import show
from bot.games.entry import Notation
from bot.messages import text
from bot.messages.compose import last_files
from bot.messages.controls import UnsentMessage
from bot.play.move_history import positions_that_stand
from bot.play.service import TableService
from bot.render.animation import AnimatedMove, animate
from bot.store.name_tags import readable
from bot.store.records import HOUR, StoredMove, Table
from rules import Refused

log = logging.getLogger(__name__)

ANIMATIONS_AN_HOUR, ANIMATIONS_AT_ONCE = 6, 4


class AnimationLimits:
    """So many an hour for each person, and so many at once, since a reply must come within 15 minutes."""

    def __init__(self) -> None:
        self._begun = deque[tuple[float, int]]()
        self._under_way: set[int] = set()

    @contextmanager
    def admit(self, user_id: int, now: float) -> Iterator[None]:
        while self._begun and self._begun[0][0] <= now - HOUR:
            self._begun.popleft()
        if user_id in self._under_way:
            raise Refused("I am still drawing another for you.")
        if sum(user == user_id for _, user in self._begun) >= ANIMATIONS_AN_HOUR:
            raise Refused(f"You have had {ANIMATIONS_AN_HOUR} in the last hour, the limit.")
        if len(self._under_way) >= ANIMATIONS_AT_ONCE:
            raise Refused(f"I am drawing {ANIMATIONS_AT_ONCE} for others, the limit. Try again in a minute.")
        self._begun.append((now, user_id))
        self._under_way.add(user_id)
        try:
            yield
        finally:
            self._under_way.remove(user_id)


async def send_export(
    table_service: TableService, limits: AnimationLimits, interaction: discord.Interaction, table_id: int
) -> None:
    async with table_service.reading(table_id, at_length=True) as txn:
        table, notation = txn.table, games.GAMES[txn.table.game].notation
        files, moves = await last_files(txn), await positions_that_stand(txn)
        snapshots = await txn.store.snapshots(table.id) if notation else []
    about, attachments = f"Game {table.id}’s log and record.", await workers.LONG.run(files.attachments)
    if notation:
        lines = await workers.LONG.run(_positions, table, notation, snapshots)
        attachments.append((f"game-{table.id}-positions.txt", "".join(f"{n}\n" for n in lines).encode(), ""))
        about += f" Its positions are one to a line: `/new {table.game} position:` plays on from one."
    try:
        with limits.admit(interaction.user.id, table_service.clock()):
            waiting = f"{about}\nI am drawing its animation, which will appear here."
            await show(interaction, UnsentMessage(waiting, attachments=attachments))
            room = interaction.filesize_limit - sum(len(data) for _, data, _ in attachments)
            gif = await _animation(table, moves, room)
        attachments.insert(2, (f"game-{table.id}.gif", gif, f"An animation of {text.title(table)}"))
    except Refused as refusal:
        about += f"\nThere is no animation this time. {refusal.reason}"
    await show(interaction, UnsentMessage(about, attachments=attachments))


async def _animation(table: Table, moves: Sequence[StoredMove], most_bytes: int) -> bytes:
    frames = [AnimatedMove(move.snapshot, move.events) for move in moves]
    try:
        return await workers.HEAVY.run(animate, table.game, frames, readable(table.ending), most_bytes)
    except Refused:
        raise
    except Exception:
        log.exception("Game %d could not be animated", table.id)
        raise Refused("It could not be drawn, and the fault has been logged for the host.") from None


def _positions(table: Table, notation: Notation, snapshots: Sequence[bytes]) -> list[str]:
    game = rules.load(table.game)
    return list(dict.fromkeys(filter(None, (notation(game.loads(snapshot)) for snapshot in snapshots))))
