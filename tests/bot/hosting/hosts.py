"""What a host does, and a database to do it to."""

import sqlite3
from contextlib import closing
from random import Random

from typer.testing import CliRunner

from bot.bench.players import RandomPlayers
from bot.cli import app
from bot.messages.controls import GREEN


def redarrow(*arguments, **environment):
    return CliRunner().invoke(app, list(map(str, arguments)), env=environment, catch_exceptions=False)


def rows(path, sql, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql, values).fetchall()


def is_done(reply):
    """Whether a panel tells its player that their move is saved."""
    return any(embed.get("color") == GREEN for embed in reply.get("embeds") or ())


async def make_moves(players, table_id, how_many):
    for seed in range(how_many):
        await players.press(await players.prepare(table_id, Random(seed)))
        await players.settle()


async def make_database(path):
    async with RandomPlayers.of(path) as players:
        for host in (100, 200):
            await make_moves(players, await players.begin(host, host + 1), 3)
