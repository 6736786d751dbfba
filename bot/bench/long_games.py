"""Games as long as real ones, and what they take in the database and in memory."""

from itertools import cycle
from pathlib import Path
from random import Random

from bot import games
from bot.bench.game_copies import bytes_in_use
from bot.bench.players import RandomPlayers
from bot.bench.process import Figures, peak_mb
from bot.messages.controls import ControlId, ControlKind
from bot.play.commit import play
from bot.play.computer import think
from bot.play.drafts.preview import DraftPreview

MOVES = 600
VETERAN, _RIVAL, _MODERATOR = 90, 91, 92
_PLAY_TABLES, PLAY_MOVES = 24, 3000
_TABLES_OF_EACH = 2


async def begin_long_game(players: RandomPlayers, moves: int) -> int:
    """A live War of the Ring game of VETERAN's. Its moves are made without the panel, to save time."""
    table_service, rng = players.bot.table_service, Random(moves)
    table_id = await players.begin(VETERAN, _RIVAL)
    deliver, table_service.on_outbox = table_service.on_outbox, lambda _: None
    while (table := await players.table(table_id)).move < moves or not table.awaited:
        if not table.awaited:
            # Random play seldom ends so soon. When it does, the game goes on from halfway.
            await players.discord.command(_MODERATOR, "mod rewind", move=table.move // 2, table=table_id)
            continue
        async with table_service.transaction(table_id) as txn:
            mover = txn.table.awaited[0]
            start = DraftPreview.of(txn.game, await txn.state(), mover.seat or "")
            await play(txn, mover, think(start, rng, at_random=True).answers)
    table_service.on_outbox = deliver
    await players.sweep()
    return table_id


async def finished_game(database: Path, moves: int) -> Figures:
    """Leaves the database with one finished game."""
    async with RandomPlayers.of(database) as players:
        empty = bytes_in_use(database)
        table_id = await begin_long_game(players, moves)
        await players.discord.press(VETERAN, ControlId(ControlKind.RESIGN, table_id, argument="yes").id)
        await players.sweep()
        made = (await players.table(table_id)).move
    return {"finished_bytes_per_move": round((bytes_in_use(database) - empty) / made)}


async def long_play(database: Path, moves: int) -> Figures:
    """Every kind of game at once, but mostly War of the Ring. A table whose game ends begins another."""
    kinds, rng, made = [*games.GAMES] * _TABLES_OF_EACH, Random(0), 0
    kinds += ["wotr"] * (_PLAY_TABLES - len(kinds))
    playing: dict[int, int] = {}
    async with RandomPlayers.of(database) as players:
        for place in cycle(range(_PLAY_TABLES)):
            if place not in playing:
                playing[place] = await players.begin(100 + 2 * place, 101 + 2 * place, game=kinds[place])
            if confirm := await players.prepare(playing[place], rng):
                await players.press(confirm)
                await players.settle()
                if (made := made + 1) == moves:
                    break
            else:
                del playing[place]
    return {"play_moves": made} | peak_mb("play_peak_mb")
