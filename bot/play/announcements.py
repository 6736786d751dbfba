"""Who is told of a move, and how: a post in the thread, a ping in it, or a DM."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.play.service import TableTransaction
from bot.store.records import MessageKind, Player, Table
from rules import Event

ORDER_LAPSED, REWOUND = "order-lapsed", "rewound"
_MOST_MOVES_IN_A_ROW = 30
"""The computer's longest run before the thread hears of it."""


class QuestionChange(NamedTuple):
    """What a move did to one player's question."""

    player: Player
    is_their_go: bool = False
    """Play waits for them, and for something that it did not wait for before."""
    is_by_dm: bool = False
    """Play waits for their answer to a question that goes by DM, and that they have yet to be asked."""
    is_always_by_dm: bool = False
    """It does so even if their panel in the thread shows it already."""


def replied_to(table: Table, mover: Player | None) -> Player | None:
    """If the mover is the computer, the person who moved last."""
    people = [player for player in table.players if player.last_move and not player.computer]
    return max(people, key=lambda player: player.last_move) if people and mover and mover.computer else None


async def announce_move(
    txn: TableTransaction,
    mover: Player | None,
    events: Sequence[Event],
    changes: Sequence[QuestionChange],
    *,
    by_dm: bool,
    has_wait_changed: bool,
    is_in_battle: bool,
) -> None:
    table = txn.table
    at_hand = replied_to(table, mover) or mover
    # Someone who plays every side is at the panel already, which shows each side's question in turn.
    people = [change for change in changes if not (change.player.computer or table.is_solo)]
    for change in people:
        if change.player is not mover:
            await _tell_by_dm(txn, change, events, is_reply=change.player is at_hand)
        elif change.is_by_dm and change.is_always_by_dm and not by_dm:
            await txn.enqueue(MessageKind.QUESTION, to=mover)

    public = [event for event in events if event.is_for(None)]
    if not (has_wait_changed or public or (mover and mover.computer)):
        return
    called = [c for c in people if c.player is not at_hand and (c.is_their_go or c.is_by_dm)]
    # A mention also adds a player to the thread, so the first post names everyone.
    pings = table.players if table.move == 1 else [c.player for c in called if not c.is_by_dm]
    if is_in_battle or any(event.kind in txn.game.news.battle_starts for event in public):
        table.battle_from = table.battle_from or table.move
    await _post(txn, pings, is_hand_off=bool(called or pings), is_in_battle=is_in_battle)


async def _tell_by_dm(
    txn: TableTransaction, change: QuestionChange, events: Sequence[Event], *, is_reply: bool
) -> None:
    """After the computer's reply any question is queued, and withdrawn once the player's panel shows it."""
    player = change.player
    if not change.is_by_dm and any(
        event.audience and event.is_for(player.seat) and event.kind != ORDER_LAPSED for event in events
    ):
        await txn.enqueue(MessageKind.SECRETS, to=player)
    if change.is_by_dm or (is_reply and change.is_their_go):
        await txn.enqueue(MessageKind.QUESTION, to=player, pings=[player])


async def _post(
    txn: TableTransaction, pings: Sequence[Player], *, is_hand_off: bool, is_in_battle: bool
) -> None:
    """A move and the computer's replies share one outbox row, which is held until they end."""
    table = txn.table
    if row := await txn.store.held_outbox_message(table.id):
        is_hand_off = is_hand_off or row.ends_post
        await txn.deliver_soon(row.destination)
    else:
        row = await txn.enqueue(MessageKind.POST)
    present = (player.user_id for player in pings if player.user_id and player.is_present)
    row.move, row.pings = table.move, tuple(dict.fromkeys((*row.pings, *present)))
    ends_battle = table.battle_from is not None and not is_in_battle
    row.battle_from, row.ends_post = table.battle_from, ends_battle or (is_hand_off and not is_in_battle)
    has_room = row.move - row.first_move < _MOST_MOVES_IN_A_ROW
    is_computers_go = table.computer_to_play is not None and all(p.computer for p in table.awaited)
    row.held = has_room and is_computers_go and not ends_battle
    await txn.store.save_outbox_message(row)
    if ends_battle:
        table.battle_from = None
