"""Ending a game before its rules do: resigning, running out of time, and calling it off."""

from bot.play import dice
from bot.play.commit import PendingMove, follow_orders, go_back, record_ending, record_move, start_move
from bot.play.lobby import check_invitation
from bot.play.move_history import last_good_move, with_a_say
from bot.play.service import TableService, TableTransaction, player_of
from bot.store.damage import DamagedGame
from bot.store.records import OPEN, ClockWarning, MessageKind, Player, Table, TableStatus
from rules import Refused, Result
from rules.kernel.words import listed

RESIGNATION, TIMEOUT = "resignation", "timeout"


def resigner(table: Table, user_id: int) -> Player:
    """This person as a player. Raises Refused if they cannot resign."""
    player = player_of(table, user_id)
    if table.status is not TableStatus.LIVE:
        raise Refused(table.ending or f"Game {table.id} has not begun. Use /game cancel to call it off.")
    if player not in table.contenders:
        raise Refused("An umpire has no side, and so cannot resign.")
    return player


async def resign(table_service: TableService, table_id: int, user_id: int) -> Table:
    async with table_service.transaction(table_id) as txn:
        player = resigner(txn.table, user_id)
        await give_up(txn, player, f"{player.tag} resigned.", RESIGNATION)
    return txn.table


async def time_out(txn: TableTransaction, player: Player) -> None:
    await give_up(txn, player, f"{player.tag} ran out of time.", TIMEOUT)


async def claim(table_service: TableService, table_id: int, user_id: int) -> Table:
    """Put out of the game whoever has run out of time."""
    async with table_service.transaction(table_id) as txn:
        table, claimant = txn.table, txn.player(user_id)
        if table.status not in OPEN:
            raise Refused(f"Game {table.id} has already ended. {table.ending}")
        if claimant not in await with_a_say(txn, table.move):
            raise Refused("Only someone who is still playing can claim the game.")
        if table.paused:
            raise Refused(f"Game {table.id} is paused, so it cannot be claimed until it is resumed.")
        late = next(
            (player for player in table.opponents(claimant) if player.warning is ClockWarning.OUT_OF_TIME),
            None,
        )
        if late is None:
            raise Refused("No opponent of yours is out of time now, so there is nothing to claim.")
        await time_out(txn, late)
    return table


async def give_up(txn: TableTransaction, player: Player, reason: str, how: str) -> None:
    """The player's team loses and the others win, unless the rules say how play goes on."""
    table = txn.table
    if table.move and player.seat and (pending := await _position_to_leave(txn, how)):
        async with dice.live_chance(txn) as chance:
            if outcome := txn.game.resign(pending.state, player.seat, chance):
                pending.resigns = True
                pending.add(outcome)
                follow_orders(txn, pending, chance)
        if outcome:
            await txn.note(reason)
            await record_move(txn, pending, player)
            return
    fill_empty_seats(table)
    others = table.opponents(player)
    ending = f"{reason} {listed([other.tag for other in others])} {'wins' if len(others) == 1 else 'win'}."
    result = Result(tuple(other.seat for other in others if other.seat), how)
    await record_ending(txn, ending, result, by=player if how == RESIGNATION else None)


async def _position_to_leave(txn: TableTransaction, how: str) -> PendingMove | None:
    """A damaged game can be resigned, but not lost on time. If others would play on, it is rewound."""
    try:
        return await start_move(txn)
    except DamagedGame:
        if how != RESIGNATION:
            raise
    if len(txn.table.contenders) < 3 or (good := await last_good_move(txn)) is None:
        return None
    await go_back(txn, good, f"The game was damaged, and has gone back to move {good}.")
    return await start_move(txn)


def fill_empty_seats(table: Table) -> None:
    """A result names seats, so a game that is decided during the bidding needs them too."""
    for player in table.players:
        player.seat = player.seat or next(s for s in table.seats if all(p.seat != s for p in table.players))


async def withdraw(table_service: TableService, table_id: int, user_id: int) -> Table:
    """Take back or turn down an invitation."""
    async with table_service.transaction(table_id) as txn:
        check_invitation(txn.table)
        await _withdraw(txn, user_id)
    return txn.table


async def _withdraw(txn: TableTransaction, user_id: int) -> None:
    player = txn.table.player(user_id)
    if player is None:
        raise Refused("Only the host, or someone who was invited by name, can call this invitation off.")
    verb = "declined" if player.place else "withdrew"
    await record_ending(txn, f"{player.tag} {verb} the invitation.", None, by=player)


async def cancel(
    table_service: TableService, table_id: int, user_id: int, *, only_if_asked: bool = False
) -> Table:
    """An invitation ends at once. A game ends with no result once all have asked, with no move between."""
    async with table_service.transaction(table_id) as txn:
        table = txn.table
        if table.status not in OPEN:
            raise Refused(f"Game {table.id} has already ended. {table.ending}")
        if table.status is TableStatus.INVITED:
            await _withdraw(txn, user_id)
            return table
        player = txn.player(user_id)
        if table.event:
            raise Refused(f"This game is part of {table.event}, so it cannot be cancelled. Ask an organiser.")
        if player.wants_to_cancel:
            raise Refused("You have already asked to cancel. To end the game by yourself, use /game resign.")
        if only_if_asked and not any(other.wants_to_cancel for other in table.players):
            raise Refused("That request lapsed when the next move was made.")
        for own in table.players_of(user_id):
            own.wants_to_cancel = True
        others = [other for other in await with_a_say(txn, table.move) if not other.wants_to_cancel]
        if table.status is TableStatus.BIDDING:
            await record_ending(txn, f"{player.tag} called the game off during the bidding.", None, by=player)
        elif others:
            await txn.enqueue(MessageKind.CANCEL_ASKED, about=player, pings=others)
        else:
            await record_ending(txn, "The players agreed to cancel the game.", None, by=player)
    return table
