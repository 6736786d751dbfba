"""Following a game as a spectator: one digest a turn by DM, until it is stopped or the game ends."""

from bot.play.service import TableService, TableTransaction
from bot.store.follows import Follow, FollowStore
from bot.store.records import MessageKind, OutboxMessage, TableStatus
from rules import Refused

MOST_FOLLOWED, MOST_FOLLOWERS = 25, 100


async def follow(table_service: TableService, table_id: int, user_id: int) -> None:
    async with table_service.transaction(table_id) as txn:
        table, follows = txn.table, FollowStore(txn.store)
        if table.status is not TableStatus.LIVE:
            raise Refused(f"Game {table.id} is not being played, so there is nothing to follow.")
        if table.player(user_id):
            raise Refused(f"You are playing in game {table.id}, so you hear of it already.")
        followed = await follows.of_user(user_id)
        if table.id in followed:
            return
        if len(followed) >= MOST_FOLLOWED:
            raise Refused(f"You follow {MOST_FOLLOWED} games, the limit. Stop following one first.")
        if len(await follows.of_table(table.id)) >= MOST_FOLLOWERS:
            raise Refused(f"Game {table.id} has {MOST_FOLLOWERS} followers, the limit. Its thread is open.")
        turn = txn.game.turn(await txn.state())
        await follows.save(Follow(table_id=table.id, user_id=user_id, move=table.move, turn=turn))


async def stop(table_service: TableService, table_id: int, user_id: int) -> None:
    async with table_service.database.transaction() as store:
        await FollowStore(store).remove(table_id, user_id)


async def after_move(txn: TableTransaction, turn: int) -> None:
    """A turn that is taken back and played again gets no second digest: the next one tells of it."""
    follows = FollowStore(txn.store)
    for each in await follows.of_table(txn.table.id):
        if turn > each.turn:
            await _queue_digest(txn, each)
            each.move, each.turn = txn.table.move, turn
            await follows.save(each)


async def after_ending(txn: TableTransaction) -> None:
    follows = FollowStore(txn.store)
    for each in await follows.of_table(txn.table.id):
        await _queue_digest(txn, each)
    await follows.remove_all(txn.table.id)


async def _queue_digest(txn: TableTransaction, follower: Follow) -> None:
    row = OutboxMessage(
        table_id=txn.table.id,
        user_id=follower.user_id,
        kind=MessageKind.DIGEST,
        first_move=follower.move + 1,
        move=txn.table.move,
        text=str(follower.turn),
    )
    await txn.store.add_outbox_message(row)
    await txn.deliver_soon(row.destination)
