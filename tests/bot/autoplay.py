"""Gets a game on quickly, for tests of what is done with its past."""

import asyncio
import sqlite3
import zlib
from contextlib import closing
from random import Random

import discord
import msgspec

import rules
from bot.play.commit import play
from bot.play.computer import think
from bot.play.drafts.preview import DraftPreview

WOTR = rules.load("wotr")


async def _play(table_service, table_id, moves, to_turn):
    async with table_service.transaction(table_id) as txn:
        rng = Random(txn.table.move)
        for _ in range(moves):
            state = await txn.state()
            if txn.game.result(state) or txn.game.turn(state) >= to_turn:
                return
            player = txn.table.awaited[0]
            move = think(DraftPreview.of(txn.game, state, player.seat), rng, at_random=True)
            await play(txn, player, move.answers)


async def play_on(club, moves=1000, *, table=1, to_turn=1000):
    """Make so many random moves, or stop at that turn."""
    with club.env._bot_scope():
        task = asyncio.create_task(_play(club.env.bot.table_service, table, moves, to_turn))
    await task
    await club.env.settle()


async def resign(person):
    await person.press(await person.type("game resign"), "Resign")


def moderator(club):
    rights = discord.Permissions(manage_threads=True, manage_guild=True)
    return club.person("Dan", roles=[club.guild.create_role("Wardens", permissions=rights)])


def redeal_the_past(club, seat=None):
    """Change all that the seat cannot see in each move of game 1. Returns whether any state changed."""
    [(game_id,)] = club.rows("SELECT game FROM tables WHERE id = 1")
    game, has_changed = rules.load(game_id), False
    with closing(sqlite3.connect(club.database)) as connection, connection:
        for number, snapshot, told in club.rows(
            "SELECT number, snapshot, events FROM moves WHERE table_id = 1"
        ):
            state = game.loads(zlib.decompress(snapshot))
            twin = game.redeal(state, seat, Random(number))
            has_changed |= twin != state
            events = [
                event if event.is_for(seat) else rules.Event(event.kind, "Other.", "Other", event.audience)
                for event in msgspec.json.decode(told, type=list[rules.Event])
            ]
            connection.execute(
                "UPDATE moves SET snapshot = ?, events = ? WHERE table_id = 1 AND number = ?",
                (zlib.compress(game.dumps(twin)), msgspec.json.encode(events).decode(), number),
            )
    return has_changed


def decide(state, seat, rng, player=WOTR.computer):
    """A whole move, as (question, answer) pairs."""
    move = []
    while (
        state is not None and (prompt := WOTR.prompts(state).get(seat)) and not (move and prompt.opens_move)
    ):
        move.append((prompt, player(state, seat, rng)))
        state = WOTR.preview(state, seat, move[-1][1]).state
    return move


def at_random(state, seat, rng):
    return WOTR.prompts(state)[seat].sample(rng)
