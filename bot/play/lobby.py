"""A table before its game: the invitation, who sits where, and where it is posted."""

from collections.abc import Sequence
from typing import NamedTuple

import rules
from bot.play import starting_position
from bot.play.bids import open_bidding
from bot.play.commit import begin, open_table
from bot.play.service import TableService, TableTransaction, player_of
from bot.play.timers import clocks
from bot.store import Transaction, name_tags
from bot.store.records import MessageKind, Player, Table, TableStatus
from rules import Refused

MOST_INVITATIONS = 10
MOST_GAMES = 50


class DiscordPerson(NamedTuple):
    id: int | None
    name: str
    username: str = ""

    @property
    def tag(self) -> str:
        """The name, for a sentence that is stored."""
        return name_tags.of_user(self.id, self.name)


COMPUTER = DiscordPerson(None, "The computer")


def place_for(person: DiscordPerson, place: int, seat: str | None = None) -> Player:
    """A new player at the table. The computer has accepted already."""
    is_computer = person == COMPUTER
    acceptance = "computer" if is_computer else ""
    return Player(
        place=place,
        user_id=person.id,
        computer=is_computer,
        name=person.name,
        username=person.username,
        seat=seat,
        acceptance=acceptance,
    )


async def invite(
    table_service: TableService,
    table: Table,
    host: DiscordPerson,
    guests: Sequence[DiscordPerson],
    *,
    seat: str | None,
    acceptance: str,
    guests_seats: Sequence[str] = (),
    umpire: tuple[str, DiscordPerson] | None = None,
) -> Table:
    """Open a table. Places with no guest named are open to anyone. An umpire comes with their seat.

    `guests_seats` are those of the first guests.
    A host who names only themselves as a guest plays every side, for practice.
    """
    starting_position.check_options(rules.load(table.game), table.options)
    if guests and all(guest.id == host.id for guest in guests):
        guests, table.practice = [host] * (len(table.seats) - 1), True
    table.players = [place_for(person, place) for place, person in enumerate([host, *guests])]
    table.players += [Player(place=place) for place in range(len(table.players), len(table.seats))]
    if umpire:
        table.players.append(place_for(umpire[1], len(table.players), umpire[0]))
    for player, chosen in zip(table.players, (seat, *guests_seats), strict=False):
        player.seat = chosen
    for player in table.players_of(host.id):
        player.acceptance = acceptance
    _check_players(table)
    async with table_service.store_transaction() as store:
        txn = TableTransaction(store, table, table_service.clock())
        hosted = [other for other in await check_game_limit(txn, host) if other.players[0].user_id == host.id]
        if sum(other.status is TableStatus.INVITED for other in hosted) >= MOST_INVITATIONS:
            raise Refused(
                f"You have {MOST_INVITATIONS} invitations open, the limit. Withdraw one with /game cancel."
            )
        await open_table(txn)
        await _begin_if_full(txn)
        await store.save_table(table)
    table_service.announce(txn)
    return table


def _check_players(table: Table) -> None:
    host_id = table.players[0].user_id
    # In a practice game the host may also umpire.
    named = [
        player.user_id
        for player in table.players
        if player.user_id and (player in table.contenders or not table.practice or player.user_id != host_id)
    ]
    if table.is_solo:
        if table.rated or table.clock or table.auction or table.match:
            raise Refused("A game against yourself is for practice: it has no rating, clock, bid or match.")
    elif len(set(named)) < len(named):
        raise Refused(
            "Nobody can take two places, unless they take them all. "
            "Name other people, me for the computer, or only yourself to play every side."
        )
    if table.rated and table.practice:
        raise Refused("A practice game cannot be rated.")
    if any(player.computer for player in table.players):
        if table.rated:
            raise Refused("A game against the computer cannot be rated.")
        if table.auction:
            raise Refused("The computer does not bid. Choose a side, and a handicap if you want one.")


async def seat(store: Transaction, table: Table, now: float) -> TableTransaction:
    """Open a table whose players are all given, and begin with no Accept. Place 0 bids first, unless by lot.

    Once the transaction is committed, pass it to `TableService.announce`.
    """
    txn = TableTransaction(store, table, now)
    await open_table(txn)
    await (open_bidding(txn, by_lot=bool(table.auction.seat_choices)) if table.auction else begin(txn))
    await store.save_table(table)
    return txn


async def check_game_limit(txn: TableTransaction, person: DiscordPerson) -> list[Table]:
    """The person's open tables, without invitations not yet accepted. Raises Refused at the limit."""
    tables = await txn.store.tables_of(person.id) if person.id else []
    joined = [table for table in tables if (player := table.player(person.id)) and player.acceptance]
    if len(joined) >= MOST_GAMES:
        raise Refused(f"{person.name} is in {MOST_GAMES} games, the limit. Finish or cancel one first.")
    return joined


def open_seats(table: Table) -> list[str]:
    """Those that nobody has chosen."""
    return [seat for seat in table.seats if all(player.seat != seat for player in table.players)]


async def accept(
    table_service: TableService, table_id: int, person: DiscordPerson, acceptance: str, seat: str = ""
) -> Table:
    """With no seat, they take the one that they were invited to, or else one by lot."""
    async with table_service.transaction(table_id) as txn:
        table = txn.table
        check_invitation(table)
        player = table.player(person.id) or next((p for p in table.players if not p.name), None)
        if player is None:
            invited = " and ".join(p.name for p in table.players if not p.acceptance)
            raise Refused(f"This invitation is for {invited}. Start your own game with /new.")
        if player.acceptance:
            raise Refused("You are already in this game. It is waiting for someone else to accept.")
        if seat and seat != player.seat:
            _choose_seat(txn, player, seat)
        await check_game_limit(txn, person)
        player.user_id, player.name, player.username = person
        player.acceptance = acceptance
        await txn.enqueue(MessageKind.INVITATION)
        await _begin_if_full(txn)
    return table


def _choose_seat(txn: TableTransaction, player: Player, seat: str) -> None:
    if player.seat:
        raise Refused(f"You are invited to play {txn.game.seat_names[player.seat]}. Press Accept for that.")
    if seat not in open_seats(txn.table):
        raise Refused("That seat has been taken. Choose another, or press Accept for one by lot.")
    player.seat = seat


async def fill_with_computer(table_service: TableService, table_id: int, user_id: int) -> Table:
    """The host gives the computer every place that is open to anyone."""
    async with table_service.transaction(table_id) as txn:
        table = txn.table
        check_invitation(table)
        if user_id != table.players[0].user_id:
            raise Refused(f"Only {table.players[0].name}, who made the invitation, can do that.")
        table.players = [
            player if player.name else place_for(COMPUTER, player.place) for player in table.players
        ]
        _check_players(table)
        await txn.enqueue(MessageKind.INVITATION)
        await _begin_if_full(txn)
    return table


async def _begin_if_full(txn: TableTransaction) -> None:
    if all(player.acceptance for player in txn.table.players):
        await clocks.set_up_clocks(txn)
        await (open_bidding(txn, by_lot=True) if txn.table.auction else begin(txn))


def check_invitation(table: Table) -> None:
    if table.status is not TableStatus.INVITED:
        raise Refused(table.ending or f"Game {table.id} has already begun.")


def check_movable(table: Table, user_id: int, guild_id: int) -> None:
    player_of(table, user_id)
    if table.status not in (TableStatus.BIDDING, TableStatus.LIVE):
        raise Refused(f"Game {table.id} is not being played, so there is nothing to move.")
    if guild_id != table.guild_id:
        raise Refused(f"Game {table.id} belongs to another server, and can only be moved within it.")


async def relocate(
    table_service: TableService, table_id: int, user_id: int, guild_id: int, channel_id: int, thread_id: int
) -> None:
    async with table_service.transaction(table_id) as txn:
        check_movable(txn.table, user_id, guild_id)
        others = [player for player in txn.table.players if player.user_id != user_id]
        await move_to(txn, channel_id, thread_id, pings=others)


async def move_to(
    txn: TableTransaction, channel_id: int, thread_id: int | None, *, pings: Sequence[Player]
) -> None:
    """Post the game in `thread_id` from now on. With none, or if it is lost, one is made in `channel_id`."""
    table = txn.table
    if channel_id != table.channel_id:
        table.invitation_id = None
    table.channel_id, table.thread_id, table.last_post_id = channel_id, thread_id, None
    for player in table.players:
        clocks.restart(table, player, txn.now)
    await clocks.schedule(txn)
    await show_again(txn, f"Game {table.id} is played here from now on.", pings=pings)


async def show_again(txn: TableTransaction, why: str, *, pings: Sequence[Player]) -> None:
    """Post the board, or the bidding, with up-to-date controls."""
    if txn.table.status is TableStatus.BIDDING:
        await txn.enqueue(MessageKind.BIDDING, about=txn.table.awaited[0], pings=txn.table.awaited)
    else:
        await txn.enqueue(MessageKind.BOARD, text=why, pings=pings)
