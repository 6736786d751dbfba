"""Importing and exporting on a real database, without Discord."""

import time
from contextlib import asynccontextmanager
from io import BytesIO
from zipfile import ZipFile

from typer.testing import CliRunner

from bot.cli import app
from bot.leagues import import_export
from bot.leagues.csv import archive
from bot.leagues.imports.plan import ImportMode
from bot.leagues.ladders import decode_members
from bot.leagues.service import CommandAuthor, LeagueService
from bot.play.service import TableService
from bot.store import Database


@asynccontextmanager
async def open_league_service(path, clock=time.time):
    database = Database(path)
    await database.open()
    try:
        yield LeagueService(TableService(database, clock))
    finally:
        await database.close()


async def import_files(league_service, guild_id, files, mode=ImportMode.ADD):
    read = archive.read((name, text.encode()) for name, text in files.items())
    return await import_export.run_import(
        league_service, guild_id, read, CommandAuthor(None, "The host"), "a test", mode
    )


async def exported(league_service, guild_id):
    data, _ = await import_export.export(league_service, guild_id)
    with ZipFile(BytesIO(data)) as files:
        return {name: files.read(name).decode() for name in files.namelist()}


async def rows(league_service, sql, *values):
    async with league_service.table_service.database.reading() as store:
        return [tuple(row) for row in await store._rows(sql, *values)]


async def member_called(league_txn, key):
    members = decode_members(await league_txn.league_store.all_members())
    return next(member for member in members.values() if member.key == key)


def ladder(*arguments, **options):
    return CliRunner().invoke(app, ["ladder", *map(str, arguments)], **options)
