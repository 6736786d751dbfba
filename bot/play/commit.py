"""Saving a beginning, a move or an ending, together with all that must be said about it."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec import structs

from bot.play import dice, follows, starting_position
from bot.play.announcements import ORDER_LAPSED, REWOUND, QuestionChange, announce_move, replied_to
from bot.play.move_history import last_good_move
from bot.play.service import TableTransaction
from bot.play.timers import clocks
from bot.store.records import (
    DAY,
    DiceEpoch,
    Draft,
    MessageKind,
    Player,
    StoredMove,
    Table,
    TableStatus,
    TwoGameMatch,
)
from rules import Answer, Event, Outcome, Prompt, Result
from rules.kernel import DEADLINE
from rules.kernel.orders import Followed, follow

log = logging.getLogger(__name__)


@dataclass
class PendingMove:
    """A move, as far as it has been applied."""

    state: Any
    before: dict[str, Prompt] = field(default_factory=dict)
    """The questions that were open."""
    answers: list[tuple[str, Answer]] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    resigns: bool = False
    restores: int | None = None

    def add(self, outcome: Outcome[Any]) -> None:
        self.state = outcome.state
        self.events += outcome.events


async def start_move(txn: TableTransaction) -> PendingMove:
    state = await txn.state()
    return PendingMove(state, txn.game.prompts(state))


async def play(
    txn: TableTransaction, mover: Player | None, answers: Sequence[Answer], *, by_dm: bool = False
) -> bool:
    """Apply a player's answers, or with no mover the deadline's, and then any standing orders.

    Returns whether anything was answered. `by_dm` means that the mover is already in their DMs.
    """
    pending, seat = await start_move(txn), (mover and mover.seat) or DEADLINE
    async with dice.live_chance(txn) as chance:
        for answer in answers:
            pending.answers.append((seat, answer))
            pending.add(txn.game.apply(pending.state, seat, answer, chance))
        follow_orders(txn, pending, chance)
    if pending.answers:
        await record_move(txn, pending, mover, by_dm=by_dm)
    return bool(pending.answers)


def follow_orders(txn: TableTransaction, pending: PendingMove, chance: dice.LoggedChance) -> None:
    """Only its owner is told that an answer came from an order."""
    players = {player.seat: player for player in txn.table.players if player.seat and player.orders}
    standing = {seat: player.orders for seat, player in players.items()}
    drawn = len(chance.draws)
    try:
        followed = follow(txn.game, pending.state, pending.events, standing, chance)
    except Exception:
        # Otherwise one player's order could stop the other from ever moving.
        log.exception("The standing orders of game %d failed, and are cancelled", txn.table.id)
        chance.forget(drawn)
        lapsed = [(seat, order) for seat, orders in standing.items() for order in orders]
        followed = Followed(pending.state, [], lapsed, {seat: [] for seat in standing})
    for seat, order, prompt, answer, outcome in followed.obeyed:
        cause = outcome.events[0].cause if outcome.events else ""
        told = f"Your standing order answered “{prompt.describe(answer)}”."
        pending.events.append(Event("order", told, cause, (seat,), detail=order.label))
        pending.answers.append((seat, answer))
        pending.add(outcome)
    for seat, order in followed.lapsed:
        cause = pending.events[-1].cause if pending.events else ""
        pending.events.append(
            Event(ORDER_LAPSED, f"Your standing order has ended: {order.label}", cause, (seat,))
        )
    for seat, player in players.items():
        player.orders = tuple(followed.standing[seat])


async def open_table(txn: TableTransaction) -> None:
    """Store the transaction's table, which is new, and post its invitation."""
    table = txn.table
    table.changed_at = txn.now
    await clocks.set_up_clocks(txn)
    await txn.store.add_table(table)
    await txn.store.add_epoch(DiceEpoch(table_id=table.id, number=table.epoch, secret=dice.new_secret()))
    await txn.enqueue(
        MessageKind.INVITATION, pings=[player for player in table.players if not player.acceptance]
    )


async def begin(txn: TableTransaction) -> None:
    """Draw lots for the seats that are not settled, and set the game up."""
    table = txn.table
    async with dice.live_chance(txn, lots=True) as chance:
        for player in table.players:
            if player.seat is None:
                free = [seat for seat in table.seats if all(other.seat != seat for other in table.players)]
                player.seat = free[0] if len(free) == 1 else chance.pick(free)
            player.waiting_for = None
    pending = PendingMove(None)
    async with dice.live_chance(txn) as chance:
        pending.add(starting_position.start(txn.game, table.options, chance))
    table.status = TableStatus.LIVE
    for player in table.players:
        # Left until the first secrets, this could take one move past its four requests.
        if player.user_id and await txn.store.dm_channel(player.user_id) is None:
            await txn.enqueue(MessageKind.DM_CHANNEL, to=player)
    await record_move(txn, pending, None)


async def record_move(
    txn: TableTransaction, pending: PendingMove, mover: Player | None, *, by_dm: bool = False
) -> None:
    table, game = txn.table, txn.game
    table.move += 1
    table.changed_at, table.closing_at, table.undo = txn.now, None, None
    await txn.store.add_move(
        StoredMove(
            table_id=table.id,
            number=table.move,
            epoch=table.epoch,
            seat=mover.seat if mover else None,
            answers=tuple(pending.answers),
            resigns=pending.resigns,
            restores=pending.restores,
            events=tuple(pending.events),
            made_at=txn.now,
            snapshot=game.dumps(pending.state),
        )
    )
    if mover:
        mover.last_move, mover.seen, mover.draft = table.move, table.move, Draft()
    deadline = game.prompts(pending.state).get(DEADLINE)
    if deadline is None:
        table.deadline_at = None
    elif table.deadline_at is None or deadline != pending.before.get(DEADLINE):
        table.deadline_at = txn.now + deadline.after_days * DAY

    awaited_before = [player.place for player in table.awaited]
    changes = [_update_question(txn, player, pending, mover) for player in table.players]
    await announce_move(
        txn,
        mover,
        pending.events,
        changes,
        by_dm=by_dm,
        has_wait_changed=awaited_before != [player.place for player in table.awaited],
        is_in_battle=game.news.is_in_battle(pending.state) and not game.result(pending.state),
    )
    if result := game.result(pending.state):
        await record_ending(txn, game.ending(result), result, by=mover)
    else:
        was_answered = any(seat != (mover and mover.seat) for seat, _ in pending.answers)
        held_play_up = mover is not None and mover.place in awaited_before
        await clocks.run(txn, mover, passed=held_play_up and (was_answered or mover not in table.awaited))
        txn.call_computer()
        await follows.after_move(txn, game.turn(pending.state))


async def go_back(txn: TableTransaction, move: int, why: str) -> None:
    """History only grows: the old position becomes a new move, and the dice go on from where they were."""
    for player in txn.table.players:
        player.orders = tuple(order for order in player.orders if order.is_preset)
    txn.table.battle_from = None
    rest = "Standing orders are cancelled, apart from presets, and no die is used again."
    told = Event(REWOUND, f"{why} {rest}", "Taken back")
    await record_move(txn, PendingMove(await txn.state(move), events=[told], restores=move), None)


def _update_question(
    txn: TableTransaction, player: Player, pending: PendingMove, mover: Player | None
) -> QuestionChange:
    """Bring a player's prompt number, draft and `waiting_for` up to date with the move."""
    seat, awaited_for = player.seat or "", player.waiting_for
    prompt = txn.game.prompts(pending.state).get(seat)
    has_answered = player is mover or pending.restores is not None or seat in dict(pending.answers)
    is_new = has_answered or prompt != pending.before.get(seat)
    if is_new or player.draft.queued:
        player.prompt_number += 1
        is_kept = prompt and not (has_answered or player.draft.queued)
        player.draft = Draft(player.draft.answers if is_kept else ())
    player.waiting_for = prompt.waiting_for if prompt and not prompt.optional else None
    player.wants_to_cancel = False
    if prompt is None or player.waiting_for is None:
        return QuestionChange(player)
    is_always_by_dm = txn.game.news.is_asked_by_dm(pending.state, prompt)
    return QuestionChange(
        player,
        is_always_by_dm=is_always_by_dm,
        is_by_dm=(prompt.secret or is_always_by_dm) and (is_new or awaited_for is None),
        is_their_go=has_answered or player.waiting_for != awaited_for,
    )


async def record_ending(
    txn: TableTransaction, ending: str, result: Result | None, *, by: Player | None
) -> None:
    """With no result, the game is cancelled."""
    table = txn.table
    had_begun = table.status is not TableStatus.INVITED
    table.status = TableStatus.OVER if result else TableStatus.CANCELLED
    table.ending, table.changed_at = ending, txn.now
    table.paused, table.undo, table.deadline_at, table.closing_at = False, None, None, None
    for player in table.players:
        player.prompt_number += 1
        player.waiting_for, player.draft, player.orders = None, Draft(), ()
    await clocks.run(txn)
    if result:
        await txn.store.add_result(table.id, result.winners, result.how, txn.now)
        txn.has_result = True
    if had_begun:
        await follows.after_ending(txn)
        at_hand = replied_to(table, by) or by
        others = [p for p in table.players if at_hand is None or p.user_id != at_hand.user_id]
        await txn.enqueue(MessageKind.ENDED, pings=others)
        # A player may follow the game in their DMs alone, or be unable to see its thread.
        for player in table.players:
            if player is table.player(player.user_id) and not table.is_solo:
                await txn.enqueue(MessageKind.ENDED, to=player, about=by)
    else:
        await txn.enqueue(MessageKind.INVITATION)
    if result and table.match and table.move:
        await score_match(txn, table.match, result)


async def score_match(txn: TableTransaction, match: TwoGameMatch, result: Result) -> None:
    table = txn.table
    if good := await last_good_move(txn):
        scored = txn.game.points(await txn.state(good), result)
    else:
        scored = {seat: int(seat in result.winners) for seat in table.seats}
    points = tuple(scored[player.seat or ""] for player in table.contenders)
    table.match = TwoGameMatch(match.first, points)
    # It is read now, since its result may have been corrected.
    first = await txn.store.table(match.first) if match.first else None
    if first and first.match:
        points = tuple(map(sum, zip(first.match.points, points, strict=True)))
    score = ", ".join(f"{player.tag} {count}" for player, count in zip(table.contenders, points, strict=True))
    if match.first:
        leaders = [p.tag for p, count in zip(table.contenders, points, strict=True) if count == max(points)]
        verdict = f"{leaders[0]} wins the match" if len(leaders) == 1 else "The match is drawn"
        await txn.note(f"{verdict}: {score}.")
    elif match.points:  # A first game that ends again has its second already.
        await txn.note(f"The first game of the match now counts as {score}.")
    else:
        await txn.note(f"The match stands at {score}. The second game begins now, with the sides swapped.")
        second = txn.for_table(_return_game(table, TwoGameMatch(table.id)))
        await open_table(second)
        await begin(second)
        await txn.store.save_table(second.table)


def _return_game(first: Table, match: TwoGameMatch) -> Table:
    seats = [player.seat for player in first.contenders]
    players = [
        Player(
            place=p.place,
            user_id=p.user_id,
            computer=p.computer,
            name=p.name,
            username=p.username,
            acceptance=p.acceptance,
            seat=seat,
        )
        for p, seat in zip(first.contenders, [*seats[1:], seats[0]], strict=True)
    ]
    return structs.replace(
        first,
        status=TableStatus.INVITED,
        match=match,
        thread_id=first.thread_id if first.thread_id == first.channel_id else None,
        invitation_id=None,
        last_post_id=None,
        open_post=None,
        battle_from=None,
        trouble="",
        stopped_at=None,
        epoch=1,
        move=0,
        ending="",
        players=players,
    )
