"""/results import and export: the community ladder's files."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from io import BytesIO
from weakref import WeakKeyDictionary
from zipfile import ZipFile

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot import workers
from bot.commands.leagues.clerk import Clerk, author, check_organiser, guild_of
from bot.commands.replies import answering, show
from bot.leagues import transfer
from bot.leagues.files import archive, moments, sheets
from bot.leagues.planning import Mode
from bot.messages.leagues.importing import preview_message
from bot.messages.leagues.parts import Link, counted
from bot.messages.parts import Message
from bot.store.leagues.records import Upload
from rules import Refused

LARGEST_ATTACHMENT = 10 * 1024 * 1024

_turns: WeakKeyDictionary[Clerk, asyncio.Lock] = WeakKeyDictionary()


@asynccontextmanager
async def _one_at_a_time(clerk: Clerk) -> AsyncIterator[None]:
    """Across all servers, since the largest ladder takes most of the memory that a host is told to have."""
    async with _turns.setdefault(clerk, asyncio.Lock()):
        clerk.ladders.free_memory()
        await workers.FILES.run(workers.return_free_memory)
        yield


async def _check_organiser(clerk: Clerk, interaction: discord.Interaction) -> None:
    async with clerk.office.reading(guild_of(interaction)) as desk:
        await check_organiser(interaction, desk)


def add_file_commands(group: app_commands.Group, clerk: Clerk) -> None:
    @group.command(
        name="import", description="Organisers: preview the community ladder’s files, then import them"
    )
    @app_commands.describe(file="One of its six CSV files, or a zip of them", dates="How to read 01/02/2026")
    @app_commands.choices(dates=[Choice(name=order.value, value=order.value) for order in moments.Order])
    async def import_file(
        interaction: discord.Interaction, file: discord.Attachment, dates: str | None = None
    ) -> None:
        async with answering(interaction, heavy=True):
            await _check_organiser(clerk, interaction)
            sheets.check_size(file.filename, file.size)
            async with _one_at_a_time(clerk):
                message = await _preview(clerk, guild_of(interaction), file, dates)
            await show(interaction, message)

    @group.command(description="Organisers: this server’s War of the Ring ladder, as the community’s files")
    @app_commands.describe(file="One file. All six in a zip, unless you say")
    @app_commands.choices(file=[Choice(name=kind, value=kind) for kind in sheets.COLUMNS])
    async def export(interaction: discord.Interaction, file: str | None = None) -> None:
        async with answering(interaction, heavy=True):
            await _check_organiser(clerk, interaction)
            async with _one_at_a_time(clerk):
                message = await _export(clerk, guild_of(interaction), file)
            await show(interaction, message)


async def _preview(clerk: Clerk, guild_id: int, file: discord.Attachment, dates: str | None) -> Message:
    try:
        data = await file.read()
    except discord.HTTPException as error:
        raise Refused("Discord would not let me fetch that file. Attach it again.") from error
    upload = Upload(guild_id=guild_id, at=clerk.hall.clock(), name=file.filename, data=data, dates=dates)
    preview = await transfer.preview(clerk.office, guild_id, await _read(upload))
    if preview.changes or preview.other_ways:
        async with clerk.office.desk(guild_id) as desk:
            await desk.books.save_upload(upload)
    return preview_message(preview, upload.id)


async def _export(clerk: Clerk, guild_id: int, file: str | None) -> Message:
    name, (data, draws) = "ladder.zip", await transfer.export(clerk.office, guild_id, file)
    with ZipFile(BytesIO(data)) as files:
        if file and files.getinfo(file).file_size <= LARGEST_ATTACHMENT:
            name, data = file, await workers.FILES.run(files.read, file)
    if len(data) > LARGEST_ATTACHMENT:
        raise Refused("The ladder is too large for Discord. The host can use “redarrow ladder export”.")
    left_out = f" The files cannot say a draw, so they lack {counted(draws, 'game')}." * bool(draws)
    return Message(f"This server’s ladder.{left_out}", attachments=[(name, data, "")])


async def _read(upload: Upload) -> archive.Archive:
    order = moments.Order(upload.dates) if upload.dates else None
    return await workers.FILES.run(archive.read, [(upload.name, upload.data)], order)


async def press_import(clerk: Clerk, interaction: discord.Interaction, link: Link) -> str:
    await _check_organiser(clerk, interaction)
    mode = next((mode for mode in Mode if mode == link.argument), Mode.ADD)
    async with _one_at_a_time(clerk):
        changes = await _carry_out(clerk, interaction, link.about, mode)
    return f"Imported {changes or 'nothing new'}."


async def _carry_out(clerk: Clerk, interaction: discord.Interaction, upload_id: int, mode: Mode) -> str:
    office, guild_id = clerk.office, guild_of(interaction)
    async with office.reading(guild_id, at_length=True) as desk:
        upload = await desk.books.upload(upload_id)
    if upload is None:
        raise Refused(
            "That preview has been used, replaced or kept for over an hour. Use /results import again."
        )
    read = await _read(upload)
    changes = await transfer.carry_out(office, guild_id, read, author(interaction), upload.name, mode)
    async with office.desk(guild_id) as desk:
        await desk.books.remove_upload(upload_id)
    return changes
