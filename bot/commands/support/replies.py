"""Every interaction is acknowledged before any work, and always answered."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext, suppress
from typing import Protocol, cast

import discord
from discord import app_commands

from bot.commands.support.nicknames import follow_nicknames
from bot.commands.support.rate_limit import heavy_request
from bot.commands.support.retry import send_with_retry
from bot.messages import text
from bot.messages.controls import UnsentMessage
from bot.messages.panel import illustrated_panel
from bot.messages.send import with_or_without_files
from bot.play.computer import ComputerMover
from bot.play.computer_reply import show_with_reply
from bot.play.moves import PlayerContext
from bot.play.service import TableService
from rules import Refused

log = logging.getLogger(__name__)

FAULT = (
    "Something went wrong on my side, and the fault has been logged for the host. "
    "The game is intact: press Play, or use `/game status`, to see where it stands."
)


class AlreadyAnswered(Exception):
    """Skips a command that was refused before it began. Its sender has been told."""


@asynccontextmanager
async def answering(
    interaction: discord.Interaction, *, in_place: bool = False, heavy: bool = False
) -> AsyncIterator[None]:
    """Acknowledge the interaction. `show` then fills a private reply or, `in_place`, the pressed message.

    A refusal or a fault is always told in private, and leaves the pressed message as it was.
    A `heavy` request is one that keeps a worker busy, of which each person may have only so many.
    """
    if in_place:
        await send_with_retry(interaction.response.defer)
    else:
        await send_with_retry(lambda: interaction.response.defer(ephemeral=True, thinking=True))
    has_begun = False
    try:
        with heavy_request(interaction.user.id) if heavy else nullcontext():
            await follow_nicknames(interaction)
            has_begun = True
            yield
        return
    except Refused as refusal:
        complaint = refusal_message(refusal)
    except Exception:
        log.exception("An interaction could not be answered")
        complaint = UnsentMessage(FAULT)
    await (add if in_place else show)(interaction, complaint)
    if not has_begun:
        raise AlreadyAnswered


def refusal_message(refusal: Refused) -> UnsentMessage:
    return UnsentMessage(text.clip(text.safe(refusal.reason), text.MESSAGE_LIMIT))


async def show(interaction: discord.Interaction, first: UnsentMessage | str, *rest: UnsentMessage) -> None:
    message = UnsentMessage(first) if isinstance(first, str) else first

    async def edit(version: UnsentMessage) -> None:
        await send_with_retry(lambda: interaction.edit_original_response(**version.to_edit()))

    try:
        await with_or_without_files(edit, message)
    except discord.HTTPException as error:
        # An archived thread refuses edits, and a message may have been deleted.
        log.warning("A reply could not be edited: %s", error)
        await add(interaction, message)
    for message in rest:
        await add(interaction, message)


async def apologise(interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
    """For whatever goes wrong with a command outside `answering`."""
    if isinstance(error.__cause__, AlreadyAnswered):
        return
    if isinstance(error, app_commands.TransformerError) and error.type is discord.AppCommandOptionType.user:
        complaint = text.safe(f"{error.value} is not a member of this server.")
    elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        complaint = "That command has just changed. Reload Discord, and type it again."
    else:
        log.error("A command could not be answered", exc_info=error)
        complaint = FAULT
    if interaction.type is discord.InteractionType.application_command and not interaction.response.is_done():
        with suppress(discord.HTTPException):  # The fault may be that the interaction has expired.
            await interaction.response.send_message(complaint, ephemeral=True)


class _ClientWithTables(Protocol):
    table_service: TableService
    computer: ComputerMover


async def show_panel(interaction: discord.Interaction, context: PlayerContext, *, page: int = 0) -> None:
    """After a move against the computer, with its reply."""
    client, by_dm = cast(_ClientWithTables, interaction.client), interaction.guild_id is None

    async def show_context(shown: PlayerContext) -> None:
        await show(interaction, await illustrated_panel(shown, page=page, by_dm=by_dm))

    if context.moved and context.table.computer_to_play:
        await show_with_reply(client.table_service, client.computer, context, show_context, by_dm=by_dm)
    else:
        await show_context(context)


async def add(interaction: discord.Interaction, message: UnsentMessage) -> None:
    await with_or_without_files(
        lambda version: interaction.followup.send(ephemeral=True, **version.to_send()), message
    )
