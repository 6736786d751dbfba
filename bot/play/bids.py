"""Bidding for a seat, which is settled before the game has a state."""

from collections.abc import Sequence

from bot.play import dice
from bot.play.commit import begin
from bot.play.service import TableService, TableTransaction
from bot.play.timers import clocks
from bot.store.records import Auction, MessageKind, Player, Table, TableStatus
from rules import Refused


async def open_bidding(txn: TableTransaction, *, by_lot: bool) -> None:
    """The first bidder is drawn `by_lot`, or else is the host."""
    table, first = txn.table, 0
    assert table.auction
    places = [player.place for player in table.contenders]
    if by_lot:
        async with dice.live_chance(txn, lots=True) as chance:
            first = int(chance.pick([str(place) for place in places]))
    table.status, table.auction.bidders = TableStatus.BIDDING, places[first:] + places[:first]
    await _ask_next_bidder(txn, None, also=table.players)


async def _ask_next_bidder(txn: TableTransaction, last: Player | None, also: Sequence[Player] = ()) -> None:
    table = txn.table
    assert table.auction
    bidder = table.players[table.auction.bidders[0]]
    table.changed_at, table.closing_at = txn.now, None
    for player in table.players:
        player.prompt_number += 1
        player.waiting_for = "bid" if player is bidder else None
    await clocks.run(txn, last, passed=True)
    await txn.enqueue(MessageKind.BIDDING, about=bidder, pings=also or [bidder])


def _check_bid(table: Table, player: Player, prompt_number: int, amount: int | None, seat: str) -> Auction:
    auction = table.auction
    if auction is None or table.status is not TableStatus.BIDDING:
        raise Refused("The bidding is over.")
    if table.paused:
        raise Refused(f"Game {table.id} is paused until a moderator resumes it.")
    if player.place != auction.bidders[0]:
        raise Refused(f"It is {table.players[auction.bidders[0]].name}’s turn to bid.")
    if prompt_number != player.prompt_number:
        raise Refused("That bid is out of date. Press Play to see the bidding as it stands.")
    if amount is None and auction.high is None:
        raise Refused("The first bidder must bid, and may bid the lowest amount.")
    if seat not in (auction.seat_choices or ("", auction.seat)):
        raise Refused("That side is not being bid for. Press Play to see the bidding as it stands.")
    lowest = 0 if auction.high is None else auction.high + 1
    if amount is not None and not lowest <= amount < len(auction.amounts):
        raise Refused("A bid must be higher than the last.")
    return auction


async def check_bid(
    table_service: TableService,
    table_id: int,
    user_id: int,
    prompt_number: int,
    amount: int | None,
    seat: str = "",
) -> Table:
    """Raises Refused if `bid` would."""
    async with table_service.reading(table_id) as txn:
        _check_bid(txn.table, txn.player(user_id), prompt_number, amount, seat)
        return txn.table


async def bid(
    table_service: TableService,
    table_id: int,
    user_id: int,
    prompt_number: int,
    amount: int | None,
    seat: str = "",
) -> Table:
    """Raise to the auction's amount of this index, or with None decline to raise.

    `seat` is needed only where the first bidder names the side.
    """
    async with table_service.transaction(table_id) as txn:
        table, player = txn.table, txn.player(user_id)
        auction = _check_bid(table, player, prompt_number, amount, seat)
        auction.seat, auction.seat_choices = seat or auction.seat, ()
        auction.bidders.pop(0)
        if amount is not None:
            auction.high = amount
            auction.bidders.append(player.place)
        assert auction.high is not None
        if len(auction.bidders) > 1 and auction.high < len(auction.amounts) - 1:
            await _ask_next_bidder(txn, player)
            return table

        winner, price = table.players[auction.bidders[-1]], auction.amounts[auction.high]
        winner.seat = auction.seat
        receiver = next(seat for seat in table.seats if seat != auction.seat)
        if price:
            table.options |= {auction.amount_option: price, auction.receiver_option: receiver}
        names = txn.game.seat_names
        table.terms += (
            f"{winner.tag} won {names[auction.seat]} with a bid of {price} ({auction.currency}).",
        )
        await txn.enqueue(MessageKind.INVITATION)
        await begin(txn)
    return table
