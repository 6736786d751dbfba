"""Ending a game before its rules do: resigning, running out of time, and calling it off."""

from bot.play import dice
from bot.play.hall import Hall, Visit, player_of
from bot.play.lobby import check_invitation
from bot.play.past import last_good_move, with_a_say
from bot.play.recording import Made, follow_orders, go_back, record_ending, record_move, unmade
from bot.store.damage import DamagedGame
from bot.store.records import OPEN, ClockWarning, Kind, Player, Status, Table
from rules import Refused, Result
from rules.kernel.words import listed

RESIGNATION, TIMEOUT = "resignation", "timeout"


def resigner(table: Table, user_id: int) -> Player:
    """This person's place, if they may resign."""
    player = player_of(table, user_id)
    if table.status is not Status.LIVE:
        raise Refused(table.ending or f"Game {table.id} has not begun. Use /game cancel to call it off.")
    if player not in table.contenders:
        raise Refused("An umpire has no side, and so cannot resign.")
    return player


async def resign(hall: Hall, table_id: int, user_id: int) -> Table:
    async with hall.visit(table_id) as visit:
        player = resigner(visit.table, user_id)
        await give_up(visit, player, f"{player.tag} resigned.", RESIGNATION)
    return visit.table


async def time_out(visit: Visit, player: Player) -> None:
    await give_up(visit, player, f"{player.tag} ran out of time.", TIMEOUT)


async def claim(hall: Hall, table_id: int, user_id: int) -> Table:
    """Put out of the game whoever has run out of time."""
    async with hall.visit(table_id) as visit:
        table, claimant = visit.table, visit.player(user_id)
        if table.status not in OPEN:
            raise Refused(f"Game {table.id} has already ended. {table.ending}")
        if claimant not in await with_a_say(visit, table.move):
            raise Refused("Only someone who is still playing can claim the game.")
        if table.paused:
            raise Refused(f"Game {table.id} is paused, so it cannot be claimed until it is resumed.")
        others = [player for player in table.contenders if player is not claimant]
        late = next((player for player in others if player.warning is ClockWarning.OUT_OF_TIME), None)
        if late is None:
            raise Refused("No opponent of yours is out of time now, so there is nothing to claim.")
        await time_out(visit, late)
    return table


async def give_up(visit: Visit, player: Player, reason: str, how: str) -> None:
    """The others win, unless the rules say how play goes on."""
    table = visit.table
    if table.move and player.seat and (made := await _position_to_leave(visit, how)):
        async with dice.live_chance(visit) as chance:
            if outcome := visit.game.resign(made.state, player.seat, chance):
                made.resigns = True
                made.add(outcome)
                follow_orders(visit, made, chance)
        if outcome:
            await visit.note(reason)
            await record_move(visit, made, player)
            return
    seat_in_order(table)
    others = [other for other in table.contenders if other is not player]
    ending = f"{reason} {listed([other.tag for other in others])} {'wins' if len(others) == 1 else 'win'}."
    result = Result(tuple(other.seat for other in others if other.seat), how)
    await record_ending(visit, ending, result, by=player if how == RESIGNATION else None)


async def _position_to_leave(visit: Visit, how: str) -> Made | None:
    """A damaged game can be resigned, but not lost on time. Any who would play on need a good position."""
    try:
        return await unmade(visit)
    except DamagedGame:
        if how != RESIGNATION:
            raise
    if len(visit.table.contenders) < 3 or (good := await last_good_move(visit)) is None:
        return None
    await go_back(visit, good, f"The game was damaged, and has gone back to move {good}.")
    return await unmade(visit)


def seat_in_order(table: Table) -> None:
    """A result names seats, so a game that is decided during the bidding needs them too."""
    for player in table.players:
        player.seat = player.seat or next(s for s in table.seats if all(p.seat != s for p in table.players))


async def withdraw(hall: Hall, table_id: int, user_id: int) -> Table:
    """Take back or turn down an invitation."""
    async with hall.visit(table_id) as visit:
        check_invitation(visit.table)
        await _withdraw(visit, user_id)
    return visit.table


async def _withdraw(visit: Visit, user_id: int) -> None:
    player = visit.table.player(user_id)
    if player is None:
        raise Refused("Only the host, or someone who was invited by name, can call this invitation off.")
    verb = "declined" if player.place else "withdrew"
    await record_ending(visit, f"{player.tag} {verb} the invitation.", None, by=player)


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
        if table.event:
            raise Refused(f"This game is part of {table.event}, so it cannot be cancelled. Ask an organiser.")
        if player.wants_to_cancel:
            raise Refused("You have already asked to cancel. To end the game by yourself, use /game resign.")
        if only_if_asked and not any(other.wants_to_cancel for other in table.players):
            raise Refused("That request lapsed when the next move was made.")
        player.wants_to_cancel = True
        others = [other for other in await with_a_say(visit, table.move) if not other.wants_to_cancel]
        if table.status is Status.BIDDING:
            await record_ending(
                visit, f"{player.tag} called the game off during the bidding.", None, by=player
            )
        elif others:
            await visit.say(Kind.CANCEL_ASKED, about=player, pings=others)
        else:
            await record_ending(visit, "The players agreed to cancel the game.", None, by=player)
    return table
