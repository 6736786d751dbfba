"""What a moderator can do to a game. Each act is announced and logged; who may do it is checked elsewhere.

`by` is the name tag of whoever acts.
"""

from collections.abc import Sequence
from contextlib import suppress

from bot.play import clocks, dice, endings, lobby
from bot.play.hall import Visit
from bot.play.recording import go_back, record_ending, score_match
from bot.store.damage import DamagedGame
from bot.store.records import HOUR, OPEN, ClockWarning, Draft, Epoch, Kind, Note, Player, Status
from rules import Refused, Result
from rules.kernel.words import counted, listed

AWARD, REOPENED, CORRECTED = "award", "reopened", "corrected"


def _check_in_play(visit: Visit) -> None:
    table = visit.table
    if table.status not in (Status.BIDDING, Status.LIVE):
        raise Refused(f"Game {table.id} is not being played. {table.ending}".strip())


async def pause(visit: Visit, by: str) -> None:
    """Nobody can move, and the clocks and reminders stop."""
    _check_in_play(visit)
    table = visit.table
    if table.paused:
        raise Refused(f"Game {table.id} is already paused.")
    table.paused, table.changed_at, table.closing_at = True, visit.now, None
    await clocks.run(visit)
    await visit.note(f"{by} paused the game. Nobody can move, and no clock runs.", pings=table.players)


async def resume(visit: Visit, by: str) -> None:
    table = visit.table
    if not table.paused:
        raise Refused(f"Game {table.id} is not paused.")
    if table.deadline_at:
        table.deadline_at += visit.now - table.changed_at
    table.paused, table.changed_at = False, visit.now
    await clocks.run(visit)
    await visit.note(f"{by} resumed the game.")
    await lobby.show_again(visit, "", pings=table.awaited)
    visit.call_computer()


async def extend(visit: Visit, by: str, player: Player, hours: int) -> None:
    _check_in_play(visit)
    if visit.table.clock is None:
        raise Refused(f"Game {visit.table.id} has no clock.")
    clocks.charge(player, visit.now)
    player.bank, player.warning = player.bank + hours * HOUR, ClockWarning.NONE
    await clocks.schedule(visit)
    await visit.note(f"{by} gave {player.tag} {counted(hours, 'more hour')}.", pings=[player])


async def rewind(visit: Visit, by: str, move: int) -> None:
    """Go back to the position after that move. A game that has ended is reopened, with a fresh key."""
    table = visit.table
    has_ended = table.status not in OPEN
    last = table.move if has_ended else table.move - 1
    if not 1 <= move <= last:
        choice = (
            f"Choose a move from 1 to {last}: /log shows them." if last > 0 else "It has no earlier move."
        )
        raise Refused(f"Game {table.id} cannot go back to move {move}. {choice}")
    if visit.game.result(await visit.state(move)):
        raise Refused(f"Move {move} ended the game. Choose an earlier one.")
    if has_ended:
        await visit.store.add_result(table.id, (), REOPENED, visit.now)
        visit.has_result = True
        table.status, table.ending = Status.LIVE, ""
        await _reseal(visit, f"{by} reopened the game, whose record has shown what each side held.")
    for player in table.players:
        clocks.allow_a_move(table, player, visit.now)
    await go_back(visit, move, f"{by} rewound the game to move {move}.")


async def substitute(visit: Visit, by: str, player: Player, person: lobby.Person) -> None:
    table = visit.table
    if table.status is not Status.LIVE:
        raise Refused(f"Game {table.id} is not being played. {table.ending}".strip())
    if table.event:
        raise Refused(f"This game is part of {table.event}, so its players cannot be replaced.")
    if table.player(person.id):
        raise Refused(f"{person.name} is already in this game.")
    if person == lobby.COMPUTER and not any(p.is_present for p in table.contenders if p is not player):
        raise Refused("That would leave nobody but the computer in the game.")
    if person == lobby.COMPUTER and player not in table.contenders:
        raise Refused("The umpire has to be a person.")
    await lobby.room_for(visit, person)
    news = (
        f"{by} put {person.tag} in the place of {player.tag}." + " The game is no longer rated." * table.rated
    )
    clocks.restart(table, player, visit.now)
    clocks.allow_a_move(table, player, visit.now)
    clocks.excuse(player, visit.now, (await visit.store.habits(person.id)).away_until if person.id else 0)
    player.user_id, player.name, player.username = person
    player.computer = person == lobby.COMPUTER
    player.orders, player.wants_to_cancel, player.seen, player.waiting_since = (), False, 0, None
    table.rated, table.undo, table.closing_at = False, None, None
    table.changed_at = table.changed_at if table.paused else visit.now
    await clocks.run(visit)
    await visit.note(news)
    await _ask_again(visit, [player])
    visit.call_computer()


async def award(visit: Visit, by: str, winners: Sequence[Player]) -> None:
    """With no winners it is a draw. For a game that has ended, this replaces the result."""
    table = visit.table
    if table.status is Status.INVITED or not (table.move or table.status is Status.BIDDING):
        raise Refused(f"Game {table.id} has not begun.")
    if any(winner not in table.contenders for winner in winners):
        raise Refused("An umpire cannot win the game.")
    endings.seat_in_order(table)
    names = listed([winner.tag for winner in winners])
    ending = f"{by} awarded the game to {names}." if winners else f"{by} declared the game drawn."
    # The last post announces it, so this is only for the log.
    await visit.store.add_note(Note(table_id=table.id, move=table.move, text=ending, made_at=visit.now))
    await record_ending(visit, ending, Result(tuple(w.seat for w in winners if w.seat), AWARD), by=None)


async def amend(visit: Visit, winners: tuple[str, ...], *, is_rescored: bool) -> None:
    """Follow a correction that was made to a finished game's result on the ladder."""
    table = visit.table
    await visit.store.add_result(table.id, winners, CORRECTED, visit.now)
    visit.has_result = True
    if is_rescored and table.match and table.move:
        await score_match(visit, table.match, Result(winners, AWARD))


async def new_epoch(visit: Visit, reason: str) -> None:
    """Give an open table a fresh key and fresh controls, because the old ones may have been seen."""
    if visit.table.status is Status.INVITED:
        await _reseal(visit, None)
        await visit.say(Kind.INVITATION)
    else:
        await _reseal(visit, reason)
        with suppress(DamagedGame):  # It has no question to ask, and mending it brings fresh controls.
            await _ask_again(visit, visit.table.players)


async def _reseal(visit: Visit, reason: str | None) -> None:
    table = visit.table
    table.epoch += 1
    acceptances = tuple(player.acceptance for player in table.players) if reason else ()
    epoch = Epoch(table_id=table.id, number=table.epoch, secret=dice.new_secret(), acceptances=acceptances)
    await visit.store.add_epoch(epoch)
    if reason:
        await visit.note(
            f"{reason} The dice have a fresh secret, whose seal is {dice.commitment(epoch.secret)}."
        )


async def _ask_again(visit: Visit, players: Sequence[Player]) -> None:
    prompts = visit.game.prompts(await visit.state()) if visit.table.move else {}
    for player in players:
        player.prompt_number += 1
        player.draft = Draft()
        if (
            player.user_id
            and player.waiting_for is not None
            and (prompt := prompts.get(player.seat or ""))
            and prompt.secret
        ):
            await visit.say(Kind.QUESTION, to=player)
    await lobby.show_again(visit, "", pings=players)
