"""Importing and exporting on a real database, without Discord or the command line."""

import time
from contextlib import asynccontextmanager
from io import BytesIO
from zipfile import ZipFile

from bot.leagues import transfer
from bot.leagues.files import archive
from bot.leagues.office import Author, Office
from bot.leagues.planning import Mode
from bot.play.hall import Hall
from bot.store import Database


@asynccontextmanager
async def open_office(path, clock=time.time):
    database = Database(path)
    await database.open()
    try:
        yield Office(Hall(database, clock))
    finally:
        await database.close()


async def import_files(office, guild_id, files, mode=Mode.ADD):
    read = archive.read((name, text.encode()) for name, text in files.items())
    return await transfer.carry_out(office, guild_id, read, Author(None, "The host"), "a test", mode)


async def exported(office, guild_id):
    data, _ = await transfer.export(office, guild_id)
    with ZipFile(BytesIO(data)) as files:
        return {name: files.read(name).decode() for name in files.namelist()}


async def rows(office, sql, *values):
    async with office.hall.database.reading() as store:
        return [tuple(row) for row in await store._rows(sql, *values)]
