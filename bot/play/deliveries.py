"""What it does to a game's clocks when a post gets through, or does not.

Nobody loses on time unless a warning was posted where they can see it, and its period then ran.
"""

from bot.play import clocks, endings, lobby
from bot.play.hall import Hall, Visit
from bot.store import timing
from bot.store.records import ClockWarning, Destination, Kind, Letter, Player, Status, Table

CANNOT_POST = (
    "I cannot post in this game’s channel. Your moves are saved, their posts are waiting, and no clock runs. "
    "Ask a moderator to give me View Channel and Send Messages (in threads too) there, then press Play; "
    "or use `/game here` in another channel."
)
_QUEUED = {Kind.TIME_SHORT: ClockWarning.QUEUED, Kind.TIME_UP: ClockWarning.TIME_UP_QUEUED}


def who_must_see(table: Table, letter: Letter) -> Player | None:
    """The player whose clock waits on this letter, if there still is one."""
    player = table.player(letter.about)
    if player is None or player.waiting_since is None:
        return None
    if letter.kind is Kind.ACCESS_CHECK:
        return player if player.clock_stopped else None
    return player if player.warning is _QUEUED.get(letter.kind) else None


async def seen(visit: Visit, letter: Letter) -> None:
    """The letter has gone to a channel that its player can see."""
    table, player = visit.table, who_must_see(visit.table, letter)
    if player is None or table.clock is None:
        return
    if letter.kind is Kind.TIME_SHORT:
        clocks.start_warning_period(table.clock, player, visit.now)
    elif letter.kind is Kind.TIME_UP:
        player.warning = ClockWarning.OUT_OF_TIME
        if not table.clock.claim:
            await endings.time_out(visit, player)
    elif table.stopped_at is None:
        clocks.restart(table, player, visit.now)
        await visit.note(f"{player.tag} can see this game again, so their clock runs.", pings=[player])
    await clocks.schedule(visit)


async def unseen(visit: Visit, letter: Letter) -> None:
    """The letter was kept back, because its player cannot see the channel."""
    player = who_must_see(visit.table, letter)
    if player is None or player.clock_stopped:
        return
    clocks.stop(player, visit.now, refund=True)
    await clocks.schedule(visit)
    await visit.note(
        f"{player.tag} cannot see this channel, so their clock is stopped until they can. "
        "A moderator can let them in or settle the game, and /game here moves it."
    )
    await visit.say(Kind.HIDDEN, to=player)


async def failed(visit: Visit, *, is_refused: bool) -> None:
    """Stop the clocks. A refusal may have begun at any time, so the present wait then costs nothing."""
    table = visit.table
    if table.stopped_at is None:
        table.stopped_at = visit.now
        for player in table.players if table.clock else ():
            clocks.stop(player, visit.now, refund=is_refused)
        await clocks.schedule(visit)
    if is_refused and not table.trouble:
        table.trouble = CANNOT_POST
        for player in table.players:
            if player.acceptance and player.user_id:
                await visit.say(Kind.TROUBLE, to=player)


async def succeeded(visit: Visit, *, has_posted: bool) -> None:
    """A letter for the thread has left the outbox, with or without a message to show for it."""
    table = visit.table
    if has_posted:
        table.trouble = ""
    if table.stopped_at is None:
        return
    if has_posted:
        if table.deadline_at:
            table.deadline_at += max(0, visit.now - table.stopped_at)
        table.stopped_at = None
        for player in table.players:
            clocks.restart(table, player, visit.now)
        await clocks.schedule(visit)
    elif table.status in (Status.BIDDING, Status.LIVE) and not await _has_more_to_post(visit):
        # Only a post can show that the channel works.
        await lobby.show_again(visit, "", pings=table.awaited)


async def _has_more_to_post(visit: Visit) -> bool:
    return await visit.store.next_letter(Destination(visit.table.id, None)) is not None


async def channel_deleted(hall: Hall, channel_id: int) -> None:
    """Each of its games tries a post, and so learns at once that it has nowhere to go."""
    async with hall.database.transaction() as store:
        table_ids = await timing.games_played_in(store, channel_id)
    for table_id in table_ids:
        async with hall.visit(table_id) as visit:
            if visit.table.status in (Status.BIDDING, Status.LIVE):
                await lobby.show_again(visit, "", pings=visit.table.awaited)
