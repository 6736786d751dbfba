"""A table's life outside its moves: the invitation, who sits where, resigning and calling it off."""

from collections.abc import Sequence
from typing import NamedTuple

import rules
from bot.play import dice
from bot.play.hall import Hall, Visit, player_of
from bot.play.recording import record_ending, record_move
from bot.store.records import OPEN, Epoch, Kind, Player, Status, Table
from rules import Refused, Result

MOST_INVITATIONS = 10
MOST_GAMES = 50
RESIGNATION = "resignation"


class Person(NamedTuple):
    id: int
    name: str


async def invite(
    hall: Hall, table: Table, host: Person, guests: Sequence[Person], *, seat: str | None, acceptance: str
) -> Table:
    """Open a table. Places for which no guest is named are open to anyone."""
    rules.load(table.game).check_options(table.options)
    people = [host, *guests]
    if len({person.id for person in people}) < len(people):
        raise Refused(
            "You cannot play against yourself. Name someone else, or nobody for an open invitation."
        )
    table.players = [Player(place=place) for place in range(len(table.seats))]
    for player, person in zip(table.players, people, strict=False):
        player.user_id, player.name = person
    table.players[0].seat, table.players[0].acceptance = seat, acceptance
    async with hall.database.transaction() as store:
        visit = Visit(store, table, hall.clock())
        hosted = [t for t in await _room_for(visit, host) if t.players[0].user_id == host.id]
        if sum(other.status is Status.INVITED for other in hosted) >= MOST_INVITATIONS:
            raise Refused(
                f"You have {MOST_INVITATIONS} invitations open, the limit. Withdraw one with /game cancel."
            )
        table.changed_at = visit.now
        await store.add_table(table)
        await store.add_epoch(Epoch(table_id=table.id, number=table.epoch, secret=dice.new_secret()))
        await visit.say(Kind.INVITATION, pings=table.players[1:])
    hall.announce(visit)
    return table


async def _room_for(visit: Visit, person: Person) -> list[Table]:
    """The open tables that the person has agreed to. Others' invitations cannot use up their room."""
    tables = await visit.store.tables_of(person.id)
    joined = [table for table in tables if (player := table.player(person.id)) and player.acceptance]
    if len(joined) >= MOST_GAMES:
        raise Refused(f"You are in {MOST_GAMES} games, the limit. Finish or cancel one first.")
    return joined


async def accept(hall: Hall, table_id: int, person: Person, acceptance: str) -> Table:
    async with hall.visit(table_id) as visit:
        table = visit.table
        _check_invitation(table)
        player = table.player(person.id) or next((p for p in table.players if p.user_id is None), None)
        if player is None:
            invited = " and ".join(p.name for p in table.players if not p.acceptance)
            raise Refused(f"This invitation is for {invited}. Start your own game with /game new.")
        if player.acceptance:
            raise Refused("You are already in this game. It is waiting for someone else to accept.")
        await _room_for(visit, person)
        player.user_id, player.name, player.acceptance = person.id, person.name, acceptance
        await visit.say(Kind.INVITATION)
        if all(player.acceptance for player in table.players):
            await (_open_bidding(visit) if table.auction else _begin(visit))
    return table


def _check_invitation(table: Table) -> None:
    if table.status is not Status.INVITED:
        raise Refused(table.ending or f"Game {table.id} has already begun.")


async def _begin(visit: Visit) -> None:
    table = visit.table
    async with dice.live_chance(visit) as chance:
        for player in table.players:
            if player.seat is None:
                free = [seat for seat in table.seats if all(other.seat != seat for other in table.players)]
                player.seat = free[0] if len(free) == 1 else chance.pick(free)
            player.waiting_for = None
        outcome = visit.game.start(table.options, chance)
    table.status = Status.LIVE
    await record_move(visit, outcome, before={})


async def _open_bidding(visit: Visit) -> None:
    table = visit.table
    assert table.auction
    places = [player.place for player in table.players]
    async with dice.live_chance(visit) as chance:
        first = int(chance.pick([str(place) for place in places]))
    table.status, table.auction.bidders = Status.BIDDING, places[first:] + places[:first]
    await _call_bidder(visit, also=table.players)


async def _call_bidder(visit: Visit, also: Sequence[Player] = ()) -> None:
    table = visit.table
    assert table.auction
    bidder = table.players[table.auction.bidders[0]]
    table.changed_at = visit.now
    for player in table.players:
        player.prompt_number += 1
        player.waiting_for = "bid" if player is bidder else None
    await visit.say(Kind.BIDDING, about=bidder, pings=also or [bidder])


async def bid(hall: Hall, table_id: int, user_id: int, prompt_number: int, amount: int | None) -> Table:
    """Raise to the auction's amount of this index, or with None decline to raise."""
    async with hall.visit(table_id) as visit:
        table, player = visit.table, visit.player(user_id)
        auction = table.auction
        if auction is None or table.status is not Status.BIDDING:
            raise Refused("The bidding is over.")
        if player.place != auction.bidders[0]:
            raise Refused(f"It is {table.players[auction.bidders[0]].name}’s turn to bid.")
        if prompt_number != player.prompt_number:
            raise Refused("That bid is out of date. Press Play, or use the newest message.")
        if amount is None and auction.high is None:
            raise Refused("The first bidder must bid, and may bid the lowest amount.")
        lowest = 0 if auction.high is None else auction.high + 1
        if amount is not None and not lowest <= amount < len(auction.amounts):
            raise Refused("A bid must be higher than the last.")

        auction.bidders.pop(0)
        if amount is not None:
            auction.high = amount
            auction.bidders.append(player.place)
        assert auction.high is not None
        if len(auction.bidders) > 1 and auction.high < len(auction.amounts) - 1:
            await _call_bidder(visit)
            return table

        winner, price = table.players[auction.bidders[-1]], auction.amounts[auction.high]
        winner.seat = auction.seat
        receiver = next(seat for seat in table.seats if seat != auction.seat)
        if price:
            table.options |= {auction.amount_option: price, auction.receiver_option: receiver}
        names = visit.game.seat_names
        table.terms += (
            f"{winner.name} won {names[auction.seat]} with a bid of {price} ({auction.currency}).",
        )
        await visit.say(Kind.INVITATION)
        await _begin(visit)
    return table


def resigner(table: Table, user_id: int) -> Player:
    """This person's place, if they may resign."""
    player = player_of(table, user_id)
    if table.status is not Status.LIVE:
        raise Refused(table.ending or f"Game {table.id} has not begun. Use /game cancel to call it off.")
    return player


async def resign(hall: Hall, table_id: int, user_id: int) -> Table:
    async with hall.visit(table_id) as visit:
        player = resigner(visit.table, user_id)
        others = [other for other in visit.table.players if other is not player]
        winners = " and ".join(other.name for other in others)
        ending = f"{player.name} resigned. {winners} {'wins' if len(others) == 1 else 'win'}."
        result = Result(tuple(other.seat for other in others if other.seat), RESIGNATION)
        await record_ending(visit, ending, result, by=player)
    return visit.table


async def withdraw(hall: Hall, table_id: int, user_id: int) -> Table:
    """Take back or turn down an invitation."""
    async with hall.visit(table_id) as visit:
        _check_invitation(visit.table)
        await _withdraw(visit, user_id)
    return visit.table


async def _withdraw(visit: Visit, user_id: int) -> None:
    player = visit.table.player(user_id)
    if player is None:
        raise Refused("Only the host, or someone who was invited by name, can call this invitation off.")
    verb = "declined" if player.place else "withdrew"
    await record_ending(visit, f"{player.name} {verb} the invitation.", None, by=player)


async def cancel(hall: Hall, table_id: int, user_id: int, *, only_if_asked: bool = False) -> Table:
    """An invitation ends at once. A game ends with no result once all have asked, with no move between."""
    async with hall.visit(table_id) as visit:
        table = visit.table
        if table.status not in OPEN:
            raise Refused(f"Game {table.id} has already ended. {table.ending}")
        if table.status is Status.INVITED:
            await _withdraw(visit, user_id)
            return table
        player = visit.player(user_id)
        if player.wants_to_cancel:
            raise Refused("You have already asked to cancel. To end the game by yourself, use /game resign.")
        if only_if_asked and not any(other.wants_to_cancel for other in table.players):
            raise Refused("That request lapsed when the next move was made.")
        player.wants_to_cancel = True
        others = [other for other in table.players if not other.wants_to_cancel]
        if table.status is Status.BIDDING:
            await record_ending(
                visit, f"{player.name} called the game off during the bidding.", None, by=player
            )
        elif others:
            await visit.say(Kind.CANCEL_ASKED, about=player, pings=others)
        else:
            await record_ending(visit, "The players agreed to cancel the game.", None, by=player)
    return table


async def relocate(
    hall: Hall, table_id: int, user_id: int, guild_id: int, channel_id: int, thread_id: int
) -> None:
    """Post the game in `thread_id` from now on. A lost thread is made again in `channel_id`."""
    async with hall.visit(table_id) as visit:
        table = visit.table
        visit.player(user_id)
        if table.status not in (Status.BIDDING, Status.LIVE):
            raise Refused(f"Game {table.id} is not being played, so there is nothing to move.")
        if guild_id != table.guild_id:
            raise Refused(f"Game {table.id} belongs to another server, and can only be moved within it.")
        if channel_id != table.channel_id:
            table.invitation_id = None
        table.channel_id, table.thread_id, table.last_post_id = channel_id, thread_id, None
        if table.status is Status.LIVE:
            await visit.say(Kind.BOARD, pings=[p for p in table.players if p.user_id != user_id])
        else:
            await visit.say(Kind.BIDDING, about=table.awaited[0], pings=table.awaited)
