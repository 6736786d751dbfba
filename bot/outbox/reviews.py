"""Adds the review to a game's last post, once that is out. So a slow or failed review costs nothing else."""

import discord
from msgspec import structs

from bot.messages import send
from bot.messages.compose import compose
from bot.messages.controls import UnsentMessage
from bot.messages.review import add_review
from bot.play.review import has_review, review_of
from bot.play.service import TableService, TableTransaction
from bot.store.records import MessageKind, OpenPost, OutboxMessage, Table


async def queue_review(txn: TableTransaction, last_post: OpenPost) -> None:
    if has_review(txn.table):
        await txn.enqueue_aside(MessageKind.REVIEW, f"{last_post.channel_id}/{last_post.message_id}")


async def deliver_review(
    client: discord.Client, table_service: TableService, row: OutboxMessage, table: Table
) -> None:
    if _is_wanted(row, table):
        await _add_to_last_post(client, table_service, row)
    async with table_service.database.transaction() as store:
        await store.remove_outbox_message(row)


async def _add_to_last_post(client: discord.Client, table_service: TableService, row: OutboxMessage) -> None:
    review = await review_of(table_service, row.table_id)
    async with table_service.reading(row.table_id, at_length=True) as txn:
        if not _is_wanted(row, txn.table):
            return
        composed = await compose(txn, structs.replace(row, kind=MessageKind.ENDED, user_id=None))
    [last_post] = await composed.finished(txn.table)
    await add_review(last_post, txn.table, review)
    channel_id, message_id = map(int, row.text.split("/"))
    # An edit that is refused leaves the post as it was, with its files.
    if not await send.edit(client, channel_id, message_id, **last_post.to_edit()):
        await add_review(alone := UnsentMessage(), txn.table, review)
        await send.post(client, channel_id, alone, str(row.id))


def _is_wanted(row: OutboxMessage, table: Table) -> bool:
    """A moderator may have reopened the game."""
    return has_review(table) and table.move == row.move
