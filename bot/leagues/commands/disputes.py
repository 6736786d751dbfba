"""/dispute: a player calls a referee, who reads the record and rules."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.commands.support.replies import answering, show
from bot.commands.support.resolve import (
    RULED_TABLE_HELP,
    TABLE_HELP,
    Name,
    Number,
    find_table,
    rights_at,
    seated,
    table_suggester,
    table_to_rule_on,
)
from bot.leagues import disputes
from bot.leagues.commands.context import (
    IN_A_SERVER,
    LeagueContext,
    Reason,
    author,
    guild_of,
    is_referee,
    member_for,
    person,
)
from bot.leagues.commands.ping_targets import find_ping_targets
from bot.leagues.service import LeagueTransaction
from bot.messages import text
from bot.messages.controls import UnsentMessage
from bot.messages.pages import digest
from bot.play import moderation
from bot.play.service import TableTransaction
from rules import Refused

_REASON_HELP = "Why. It is announced and logged"
_RESULT_HELP = "A result’s number, from /results list"

ResultNumber = Range[int, 1, 10**12]


async def _check_referee(interaction: discord.Interaction, league_txn: LeagueTransaction) -> None:
    if not is_referee(interaction, await league_txn.league_store.server()):
        raise Refused("Only a referee or an organiser can do that. To call one, use /dispute call.")


@asynccontextmanager
async def _as_referee(
    context: LeagueContext,
    interaction: discord.Interaction,
    table_id: int | None,
    *,
    only_reads: bool = False,
) -> AsyncIterator[tuple[LeagueTransaction, TableTransaction]]:
    async with (
        context.league_service.reading(guild_of(interaction), at_length=True)
        if only_reads
        else context.transaction(interaction) as league_txn
    ):
        await _check_referee(interaction, league_txn)
        table = await table_to_rule_on(league_txn.store, interaction, table_id)
        if not await disputes.may_referee(league_txn, table):
            raise Refused(
                f"Game {table.id} is a friendly game, and referees see only rated and competition games. "
                "A moderator can use /mod."
                if rights_at(interaction, table).view_channel
                else f"There is no game {table.id} that you can see."
            )
        yield league_txn, await league_txn.table_transaction(table.id)


async def _record_ruling(
    league_txn: LeagueTransaction,
    txn: TableTransaction,
    interaction: discord.Interaction,
    what: str,
    reason: str,
) -> str:
    await txn.note(f"The referee’s reason: {reason}")
    await league_txn.audit(author(interaction), what, reason)
    return text.safe(what)


def dispute_commands(context: LeagueContext) -> app_commands.Group:
    group = app_commands.Group(
        name="dispute", description="Call a referee, or be one", allowed_contexts=IN_A_SERVER
    )
    for add_commands in (_add_calling, _add_reading, _add_rulings):
        add_commands(group, context)
    return group


def _add_calling(group: app_commands.Group, context: LeagueContext) -> None:
    @group.command(
        description="Call a referee to your rated or league game, which pauses it, or to its result"
    )
    @app_commands.describe(
        reason="What is wrong. Everyone can read it", table=TABLE_HELP, result=_RESULT_HELP
    )
    @app_commands.autocomplete(table=table_suggester(context.table_service))
    async def call(
        interaction: discord.Interaction,
        reason: Reason,
        table: Name | None = None,
        result: ResultNumber | None = None,
    ) -> None:
        async with answering(interaction):
            if table and result:
                raise Refused("Give either “table” or “result”.")
            found = await find_table(context.table_service, interaction, table) if table else None
            user, channel_id = interaction.user, interaction.channel_id or 0
            async with context.transaction(interaction) as league_txn:
                if found:
                    subject = await disputes.game_or_its_result(league_txn, found.id, user.id)
                elif result:
                    subject = await disputes.own_result(league_txn, result, user.id)
                else:
                    subject = await disputes.only_subject(league_txn, user.id, channel_id)
                audience = partial(find_ping_targets, interaction.client)
                reply = await disputes.call(league_txn, subject, person(user), reason, channel_id, audience)
            await show(interaction, reply)

    @group.command(description="Referees: rule on a disputed result. It stands, unless you say otherwise")
    @app_commands.describe(
        result=_RESULT_HELP, reason=_REASON_HELP, winner="Who won", void="It counts for nothing"
    )
    @app_commands.autocomplete(winner=context.suggest_player)
    async def settle(
        interaction: discord.Interaction,
        result: ResultNumber,
        reason: Reason,
        winner: Name | None = None,
        void: bool = False,
    ) -> None:
        async with answering(interaction):
            who = await context.named(interaction, winner) if winner else None
            async with context.transaction(interaction) as league_txn:
                await _check_referee(interaction, league_txn)
                member = await member_for(league_txn, who) if who else None
                what = await disputes.settle(
                    league_txn, result, author(interaction), reason, winner=member, voids=void
                )
            await show(interaction, text.safe(what))


def _add_reading(group: app_commands.Group, context: LeagueContext) -> None:
    @group.command(description="Referees: a game’s public record, move by move, as a file")
    @app_commands.describe(table=RULED_TABLE_HELP)
    async def record(interaction: discord.Interaction, table: Number | None = None) -> None:
        async with answering(interaction, heavy=True):
            async with _as_referee(context, interaction, table, only_reads=True) as (_, txn):
                file = (f"game-{txn.table.id}-moves.txt", (await disputes.record(txn)).encode(), "")
            found = txn.table
            lines = [
                f"**{text.safe(text.title(found))}** · [open]({text.link(found)})",
                text.status_line(found),
            ]
            await show(interaction, UnsentMessage("\n".join(lines), attachments=[file]))

    @group.command(description="Referees: look at a hand. Both players are told")
    @app_commands.describe(player="Whose", reason=_REASON_HELP, table=RULED_TABLE_HELP)
    async def hand(
        interaction: discord.Interaction, player: discord.User, reason: Reason, table: Number | None = None
    ) -> None:
        async with answering(interaction):
            async with _as_referee(context, interaction, table) as (league_txn, txn):
                pages = await disputes.hand(
                    league_txn, txn, seated(txn.table, player), author(interaction), reason
                )
            await show(interaction, *digest(txn.table, pages, "They hold nothing."))


def _add_rulings(group: app_commands.Group, context: LeagueContext) -> None:
    @group.command(description="Referees: give a player more time")
    @app_commands.describe(player="Who", hours="How many", reason=_REASON_HELP, table=RULED_TABLE_HELP)
    async def extend(
        interaction: discord.Interaction,
        player: discord.User,
        hours: Range[int, 1, 720],
        reason: Reason,
        table: Number | None = None,
    ) -> None:
        async with answering(interaction):
            async with _as_referee(context, interaction, table) as (league_txn, txn):
                disputes.check_impartial(txn, author(interaction))
                await moderation.extend(
                    txn, author(interaction).tag, given := seated(txn.table, player), hours
                )
                what = f"Gave {given.tag} {hours} h more in game {txn.table.id}."
                reply = await _record_ruling(league_txn, txn, interaction, what, reason)
            await show(interaction, reply)

    @group.command(description="Referees: go back to the position after a move. It reopens a finished game")
    @app_commands.describe(
        move="Its number, from /dispute record", reason=_REASON_HELP, table=RULED_TABLE_HELP
    )
    async def rewind(
        interaction: discord.Interaction, move: Number, reason: Reason, table: Number | None = None
    ) -> None:
        async with answering(interaction):
            async with _as_referee(context, interaction, table) as (league_txn, txn):
                disputes.check_impartial(txn, author(interaction))
                await moderation.rewind(txn, author(interaction).tag, move)
                reply = await _record_ruling(
                    league_txn, txn, interaction, f"Rewound game {txn.table.id} to move {move}.", reason
                )
            await show(interaction, reply + " It stays paused until `/dispute resume`." * txn.table.paused)

    @group.command(description="Referees: end a game, with a winner or as a draw")
    @app_commands.describe(reason=_REASON_HELP, winner="Who wins", draw="Nobody wins", table=RULED_TABLE_HELP)
    async def award(
        interaction: discord.Interaction,
        reason: Reason,
        winner: discord.User | None = None,
        draw: bool = False,
        table: Number | None = None,
    ) -> None:
        async with answering(interaction):
            async with _as_referee(context, interaction, table) as (league_txn, txn):
                disputes.check_impartial(txn, author(interaction))
                if draw == (winner is not None):
                    raise Refused("Give either “winner” or “draw”.")
                winners = [seated(txn.table, winner)] if winner else []
                await moderation.award(txn, author(interaction).tag, winners)
                what = f"Awarded game {txn.table.id} " + (
                    f"to {winners[0].tag}." if winners else "as a draw."
                )
                reply = await _record_ruling(league_txn, txn, interaction, what, reason)
            await show(interaction, reply)

    @group.command(description="Referees: let a paused game go on")
    @app_commands.describe(table=RULED_TABLE_HELP)
    async def resume(interaction: discord.Interaction, table: Number | None = None) -> None:
        async with answering(interaction):
            async with _as_referee(context, interaction, table) as (league_txn, txn):
                disputes.check_impartial(txn, author(interaction))
                await moderation.resume(txn, author(interaction).tag)
                await league_txn.audit(author(interaction), what := f"Resumed game {txn.table.id}.")
            await show(interaction, what)
