"""Games as long as real ones, and what they take in the database and in memory."""

from itertools import cycle
from pathlib import Path
from random import Random

from bot import games
from bot.bench.players import Players
from bot.bench.process import Figures, peak_mb
from bot.messages.parts import Control, Verb
from bot.play.computer import think
from bot.play.recording import play
from bot.play.rehearsal import Rehearsal
from bot.store.cloning import bytes_in_use

MOVES = 600
VETERAN, _RIVAL, _MODERATOR = 90, 91, 92
_PLAY_TABLES, PLAY_MOVES = 24, 3000
_TABLES_OF_EACH = 2


async def begin_long_game(players: Players, moves: int) -> int:
    """A live War of the Ring game of VETERAN's. Its moves are made without the panel, to save time."""
    hall, rng = players.bot.hall, Random(moves)
    table_id = await players.begin(VETERAN, _RIVAL)
    deliver, hall.on_mail = hall.on_mail, lambda _: None
    while (table := await players.table(table_id)).move < moves or not table.awaited:
        if not table.awaited:
            # Random play seldom ends so soon. When it does, the game goes on from halfway.
            await players.discord.command(_MODERATOR, "mod rewind", move=table.move // 2, table=table_id)
            continue
        async with hall.visit(table_id) as visit:
            mover = visit.table.awaited[0]
            start = Rehearsal.of(visit.game, await visit.state(), mover.seat or "")
            await play(visit, mover, think(start, rng, at_random=True).answers)
    hall.on_mail = deliver
    await players.sweep()
    return table_id


async def finished_game(database: Path, moves: int) -> Figures:
    """Leaves the database with one finished game."""
    async with Players.of(database) as players:
        empty = bytes_in_use(database)
        table_id = await begin_long_game(players, moves)
        await players.discord.press(VETERAN, Control(Verb.RESIGN, table_id, argument="yes").id)
        await players.sweep()
        made = (await players.table(table_id)).move
    return {"finished_bytes_per_move": round((bytes_in_use(database) - empty) / made)}


async def long_play(database: Path, moves: int) -> Figures:
    """Every kind of game at once, but mostly War of the Ring. A table whose game ends begins another."""
    kinds, rng, made = [*games.GAMES] * _TABLES_OF_EACH, Random(0), 0
    kinds += ["wotr"] * (_PLAY_TABLES - len(kinds))
    playing: dict[int, int] = {}
    async with Players.of(database) as players:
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
