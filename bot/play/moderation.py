"""What a moderator can do to a game. Each act is announced and logged; who may do it is checked elsewhere.

`by` is the name tag of whoever acts.
"""

from collections.abc import Sequence
from contextlib import suppress

from bot.play import coaches, dice, endings, lobby
from bot.play.commit import go_back, record_ending, score_match
from bot.play.service import TableTransaction
from bot.play.timers import clocks
from bot.store.damage import DamagedGame
from bot.store.records import (
    HOUR,
    OPEN,
    ClockWarning,
    DiceEpoch,
    Draft,
    LogNote,
    MessageKind,
    Player,
    Table,
    TableStatus,
)
from rules import Refused, Result
from rules.kernel.words import counted, listed

AWARD, REOPENED, CORRECTED = "award", "reopened", "corrected"


def _check_in_play(txn: TableTransaction) -> None:
    table = txn.table
    if table.status not in (TableStatus.BIDDING, TableStatus.LIVE):
        raise Refused(f"Game {table.id} is not being played. {table.ending}".strip())


async def pause(txn: TableTransaction, by: str) -> None:
    """Nobody can move, and the clocks and reminders stop."""
    _check_in_play(txn)
    table = txn.table
    if table.paused:
        raise Refused(f"Game {table.id} is already paused.")
    table.paused, table.changed_at, table.closing_at = True, txn.now, None
    await clocks.run(txn)
    await txn.note(f"{by} paused the game. Nobody can move, and no clock runs.", pings=table.players)


async def resume(txn: TableTransaction, by: str) -> None:
    table = txn.table
    if not table.paused:
        raise Refused(f"Game {table.id} is not paused.")
    if table.deadline_at:
        table.deadline_at += txn.now - table.changed_at
    table.paused, table.changed_at = False, txn.now
    await clocks.run(txn)
    await txn.note(f"{by} resumed the game.")
    await lobby.show_again(txn, "", pings=table.awaited)
    txn.call_computer()


async def extend(txn: TableTransaction, by: str, player: Player, hours: int) -> None:
    _check_in_play(txn)
    if txn.table.clock is None:
        raise Refused(f"Game {txn.table.id} has no clock.")
    clocks.charge(player, txn.now)
    player.bank, player.warning = player.bank + hours * HOUR, ClockWarning.NONE
    await clocks.schedule(txn)
    await txn.note(f"{by} gave {player.tag} {counted(hours, 'more hour')}.", pings=[player])


async def rewind(txn: TableTransaction, by: str, move: int) -> None:
    """Go back to the position after that move. A game that has ended is reopened, with a fresh key."""
    table = txn.table
    has_ended = table.status not in OPEN
    last = table.move if has_ended else table.move - 1
    if not 1 <= move <= last:
        choice = (
            f"Choose a move from 1 to {last}: /log shows them." if last > 0 else "It has no earlier move."
        )
        raise Refused(f"Game {table.id} cannot go back to move {move}. {choice}")
    if txn.game.result(await txn.state(move)):
        raise Refused(f"Move {move} ended the game. Choose an earlier one.")
    if has_ended:
        await txn.store.add_result(table.id, (), REOPENED, txn.now)
        txn.has_result = True
        table.status, table.ending = TableStatus.LIVE, ""
        await _renew_dice_secret(txn, f"{by} reopened the game, whose record has shown what each side held.")
    for player in table.players:
        clocks.allow_a_move(table, player, txn.now)
    await go_back(txn, move, f"{by} rewound the game to move {move}.")


async def substitute(txn: TableTransaction, by: str, player: Player, person: lobby.DiscordPerson) -> None:
    table = txn.table
    if table.status is not TableStatus.LIVE:
        raise Refused(f"Game {table.id} is not being played. {table.ending}".strip())
    if table.event:
        raise Refused(f"This game is part of {table.event}, so its players cannot be replaced.")
    if table.player(person.id):
        raise Refused(f"{person.name} is already in this game.")
    if person == lobby.COMPUTER and not any(p.is_present for p in table.contenders if p is not player):
        raise Refused("That would leave nobody but the computer in the game.")
    if person == lobby.COMPUTER and player not in table.contenders:
        raise Refused("The umpire has to be a person.")
    await lobby.check_game_limit(txn, person)
    await coaches.before_substitution(txn, player, person.id, person.name)
    news = f"{by} put {person.tag} in the place of {player.tag}."
    await _reseat(txn, player, person, news + " The game is no longer rated." * table.rated)


def can_leave_to_computer(table: Table, player: Player) -> bool:
    """A player may leave without resigning, if that would lose another person the game."""
    return table.status is TableStatus.LIVE and any(
        other.is_present and other.user_id != player.user_id for other in table.teammates(player)
    )


async def leave_to_computer(txn: TableTransaction, player: Player) -> None:
    """This takes no moderator, since nobody comes to see a hand."""
    if not can_leave_to_computer(txn.table, player):
        raise Refused(txn.table.ending or "You have no teammate to play on. To leave, use /game resign.")
    await coaches.before_substitution(txn, player, None, lobby.COMPUTER.name)
    seat = txn.game.seat_names[player.seat or ""]
    await _reseat(txn, player, lobby.COMPUTER, f"{player.tag} has left, and the computer plays {seat}.")


async def _reseat(txn: TableTransaction, player: Player, person: lobby.DiscordPerson, news: str) -> None:
    table = txn.table
    if (team := table.team_id(player)) in table.team_threads:
        await txn.enqueue_aside(MessageKind.TEAM_THREAD, team or "", about=player)
    clocks.restart(table, player, txn.now)
    clocks.allow_a_move(table, player, txn.now)
    clocks.excuse(
        player, txn.now, (await txn.store.reminder_settings(person.id)).away_until if person.id else 0
    )
    player.user_id, player.name, player.username = person
    player.computer = person == lobby.COMPUTER
    player.orders, player.wants_to_cancel, player.seen, player.waiting_since = (), False, 0, None
    table.rated, table.undo, table.closing_at = False, None, None
    table.changed_at = table.changed_at if table.paused else txn.now
    await clocks.run(txn)
    await txn.note(news)
    await _ask_again(txn, [player])
    txn.call_computer()


async def award(txn: TableTransaction, by: str, winners: Sequence[Player]) -> None:
    """Teammates win together, and with no winners it is a draw. This replaces any earlier result."""
    table = txn.table
    if table.status is TableStatus.INVITED or not (table.move or table.status is TableStatus.BIDDING):
        raise Refused(f"Game {table.id} has not begun.")
    if any(winner not in table.contenders for winner in winners):
        raise Refused("An umpire cannot win the game.")
    endings.fill_empty_seats(table)
    winners = [player for player in table.players if any(player in table.team(one) for one in winners)]
    names = listed([winner.tag for winner in winners])
    ending = f"{by} awarded the game to {names}." if winners else f"{by} declared the game drawn."
    # The last post announces it, so this is only for the log.
    await txn.store.add_note(LogNote(table_id=table.id, move=table.move, text=ending, made_at=txn.now))
    await record_ending(txn, ending, Result(tuple(w.seat for w in winners if w.seat), AWARD), by=None)


async def amend(txn: TableTransaction, winners: tuple[str, ...], *, is_rescored: bool) -> None:
    """Follow a correction that was made to a finished game's result on the ladder."""
    table = txn.table
    await txn.store.add_result(table.id, winners, CORRECTED, txn.now)
    txn.has_result = True
    if is_rescored and table.match and table.move:
        await score_match(txn, table.match, Result(winners, AWARD))


async def new_epoch(txn: TableTransaction, reason: str) -> None:
    """Give an open table a fresh key and fresh controls, because the old ones may have been seen."""
    if txn.table.status is TableStatus.INVITED:
        await _renew_dice_secret(txn, None)
        await txn.enqueue(MessageKind.INVITATION)
    else:
        await _renew_dice_secret(txn, reason)
        with suppress(DamagedGame):  # It has no question to ask, and mending it brings fresh controls.
            await _ask_again(txn, txn.table.players)


async def _renew_dice_secret(txn: TableTransaction, reason: str | None) -> None:
    table = txn.table
    table.epoch += 1
    acceptances = tuple(player.acceptance for player in table.players) if reason else ()
    epoch = DiceEpoch(
        table_id=table.id, number=table.epoch, secret=dice.new_secret(), acceptances=acceptances
    )
    await txn.store.add_epoch(epoch)
    if reason:
        await txn.note(
            f"{reason} The dice have a fresh secret, whose seal is {dice.commitment(epoch.secret)}."
        )


async def _ask_again(txn: TableTransaction, players: Sequence[Player]) -> None:
    prompts = txn.game.prompts(await txn.state()) if txn.table.move else {}
    for player in players:
        player.prompt_number += 1
        player.draft = Draft()
        if (
            player.user_id
            and player.waiting_for is not None
            and (prompt := prompts.get(player.seat or ""))
            and prompt.secret
        ):
            await txn.enqueue(MessageKind.QUESTION, to=player)
    await lobby.show_again(txn, "", pings=players)
