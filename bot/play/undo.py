"""Taking back a published move, which needs everyone else's consent."""

from typing import NamedTuple

from bot.play.commit import go_back
from bot.play.move_history import moves_that_stand, with_a_say
from bot.play.moves import check_running, why_no_question
from bot.play.service import TableService, TableTransaction
from bot.store.records import MessageKind, Player, Table, UndoRequest
from rules import Event, Refused
from rules.kernel.words import listed


class UndoEffects(NamedTuple):
    """What an undo would take back, and what players have learnt from it."""

    events: list[Event]
    """The public ones."""
    used_chance: bool
    learners: list[Player]
    """Those who have seen something that was hidden from them."""


async def effects_of(txn: TableTransaction, undo: UndoRequest) -> UndoEffects:
    table = txn.table
    undone = [
        move for move in moves_that_stand(await txn.store.moves(table.id)) if move.number > undo.back_to
    ]
    numbers = {move.number for move in undone}
    events = [event for move in undone for event in move.events]
    return UndoEffects(
        [event for event in events if event.is_for(None)],
        any(draw.move in numbers for draw in await txn.store.draws(table.id)),
        [player for player in table.players if any(player.seat in event.reveals_to for event in events)],
    )


async def ask(table_service: TableService, table_id: int, user_id: int) -> Table:
    """Ask to take back one's last move, and all that followed it. The computer always agrees."""
    async with table_service.transaction(table_id) as txn:
        table, player = txn.table, txn.player(user_id)
        check_running(table)
        if table.undo:
            raise Refused(f"{table.players[table.undo.agreed[0]].name} has already asked for an undo.")
        line = moves_that_stand(await txn.store.moves(table.id))
        seats = {own.seat for own in table.players_of(user_id)}
        last = max((place for place, move in enumerate(line) if move.seat in seats), default=None)
        if last is None:
            raise Refused(
                "You have no move to take back. To change a move that is not confirmed, press Back."
            )
        if others := await _agree(txn, UndoRequest(line[last - 1].number, ()), player):
            await txn.enqueue(MessageKind.UNDO_ASKED, about=player, pings=others)
    return table


async def answer(
    table_service: TableService, table_id: int, user_id: int, request: str, *, agrees: bool
) -> Table:
    """`request` is the `request_id` that the person was shown."""
    async with table_service.transaction(table_id) as txn:
        table, player = txn.table, txn.player(user_id)
        if table.undo is None or request != request_id(table):
            raise Refused("That request has been answered, or lapsed at the next move.")
        if table.paused:
            raise Refused(why_no_question(table))
        if player.place != table.undo.agreed[0] and player not in await with_a_say(txn, table.undo.back_to):
            raise Refused("Only those who are still playing have a say in an undo.")
        if not agrees:
            verb = "withdrew" if player.place == table.undo.agreed[0] else "refused"
            table.undo = None
            await txn.note(f"{player.tag} {verb} the undo. The game goes on.")
        elif player.place in table.undo.agreed:
            raise Refused("It is the others who have to agree.")
        else:
            await _agree(txn, table.undo, player)
    return table


def request_id(table: Table) -> str:
    assert table.undo
    return f"{table.move}-{table.undo.back_to}"


async def _agree(txn: TableTransaction, undo: UndoRequest, player: Player) -> list[Player]:
    """Record this player's consent, and undo once all have given it. Returns those who have not."""
    table = txn.table
    table.undo = undo = UndoRequest(undo.back_to, (*undo.agreed, player.place))
    agreed = {table.players[place].user_id for place in undo.agreed}
    others = [other for other in await with_a_say(txn, undo.back_to) if other.user_id not in agreed]
    if not others:
        asker, *rest = (table.players[place].tag for place in undo.agreed)
        consent = f", with the consent of {listed(rest)}" if rest else ""
        await go_back(txn, undo.back_to, f"{asker} took the game back to move {undo.back_to}{consent}.")
    return others
