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
from bot.commands.support.replies import answering, show
from bot.leagues import import_export
from bot.leagues.commands.context import LeagueContext, author, check_organiser, guild_of
from bot.leagues.csv import archive, sheets, timestamps, unpacking
from bot.leagues.imports.plan import ImportMode
from bot.leagues.messages.controls import LeagueButtonId
from bot.leagues.messages.import_preview import preview_message
from bot.leagues.store.records import PendingImport
from bot.messages.controls import UnsentMessage
from rules import Refused
from rules.kernel.words import counted

LARGEST_ATTACHMENT = 10 * 1024 * 1024

_import_locks: WeakKeyDictionary[LeagueContext, asyncio.Lock] = WeakKeyDictionary()


@asynccontextmanager
async def _one_at_a_time(context: LeagueContext) -> AsyncIterator[None]:
    """Across all servers, since the largest ladder takes most of the memory that a host is told to have."""
    async with _import_locks.setdefault(context, asyncio.Lock()):
        context.ladders.free_memory()
        await workers.FILES.run(workers.return_free_memory)
        yield


async def _check_organiser(context: LeagueContext, interaction: discord.Interaction) -> None:
    async with context.league_service.reading(guild_of(interaction)) as league_txn:
        await check_organiser(interaction, league_txn)


def add_file_commands(group: app_commands.Group, context: LeagueContext) -> None:
    @group.command(
        name="import", description="Organisers: preview the community ladder’s files, then import them"
    )
    @app_commands.describe(file="One of its six CSV files, or a zip of them", dates="How to read 01/02/2026")
    @app_commands.choices(
        dates=[Choice(name=order.value, value=order.value) for order in timestamps.DateOrder]
    )
    async def import_file(
        interaction: discord.Interaction, file: discord.Attachment, dates: str | None = None
    ) -> None:
        async with answering(interaction, heavy=True):
            await _check_organiser(context, interaction)
            unpacking.check_size(file.filename, file.size)
            async with _one_at_a_time(context):
                message = await _preview(context, guild_of(interaction), file, dates)
            await show(interaction, message)

    @group.command(description="Organisers: this server’s War of the Ring ladder, as the community’s files")
    @app_commands.describe(file="One file. All six in a zip, unless you say")
    @app_commands.choices(file=[Choice(name=kind, value=kind) for kind in sheets.COLUMNS])
    async def export(interaction: discord.Interaction, file: str | None = None) -> None:
        async with answering(interaction, heavy=True):
            await _check_organiser(context, interaction)
            async with _one_at_a_time(context):
                message = await _export(context, guild_of(interaction), file)
            await show(interaction, message)


async def _preview(
    context: LeagueContext, guild_id: int, file: discord.Attachment, dates: str | None
) -> UnsentMessage:
    try:
        data = await file.read()
    except discord.HTTPException as error:
        raise Refused("Discord would not let me fetch that file. Attach it again.") from error
    upload = PendingImport(
        guild_id=guild_id, at=context.table_service.clock(), name=file.filename, data=data, dates=dates
    )
    preview = await import_export.preview(context.league_service, guild_id, await _read(upload))
    if preview.changes or preview.other_modes:
        async with context.league_service.transaction(guild_id) as league_txn:
            await league_txn.league_store.save_upload(upload)
    return preview_message(preview, upload.id)


async def _export(context: LeagueContext, guild_id: int, file: str | None) -> UnsentMessage:
    name = "ladder.zip"
    (data, draws) = await import_export.export(context.league_service, guild_id, file)
    with ZipFile(BytesIO(data)) as files:
        if file and files.getinfo(file).file_size <= LARGEST_ATTACHMENT:
            name = file
            data = await workers.FILES.run(files.read, file)
    if len(data) > LARGEST_ATTACHMENT:
        raise Refused("The ladder is too large for Discord. The host can use “redarrow ladder export”.")
    left_out = f" The files cannot say a draw, so they lack {counted(draws, 'game')}." * bool(draws)
    return UnsentMessage(f"This server’s ladder.{left_out}", attachments=[(name, data, "")])


async def _read(upload: PendingImport) -> archive.LadderArchive:
    order = timestamps.DateOrder(upload.dates) if upload.dates else None
    return await workers.FILES.run(archive.read, [(upload.name, upload.data)], order)


async def press_import(
    context: LeagueContext, interaction: discord.Interaction, button_id: LeagueButtonId
) -> str:
    await _check_organiser(context, interaction)
    mode = next((mode for mode in ImportMode if mode == button_id.argument), ImportMode.ADD)
    async with _one_at_a_time(context):
        changes = await _run_import(context, interaction, button_id.target_id, mode)
    return f"Imported {changes or 'nothing new'}."


async def _run_import(
    context: LeagueContext, interaction: discord.Interaction, upload_id: int, mode: ImportMode
) -> str:
    league_service, guild_id = context.league_service, guild_of(interaction)
    async with league_service.reading(guild_id, at_length=True) as league_txn:
        upload = await league_txn.league_store.upload(upload_id)
    if upload is None:
        raise Refused(
            "That preview has been used, replaced or kept for over an hour. Use /results import again."
        )
    read = await _read(upload)
    changes = await import_export.run_import(
        league_service, guild_id, read, author(interaction), upload.name, mode
    )
    async with league_service.transaction(guild_id) as league_txn:
        await league_txn.league_store.remove_upload(upload_id)
    return changes
