"""Saving a beginning, a move or an ending, together with all that must be said about it."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec import structs

from bot.play import clocks, dice
from bot.play.hall import Visit
from bot.play.past import last_good_move
from bot.store.records import DAY, Draft, Epoch, Kind, Match, Move, Player, Status, Table
from rules import Answer, Event, Outcome, Prompt, Result
from rules.kernel import DEADLINE
from rules.kernel.orders import Followed, follow

log = logging.getLogger(__name__)

ORDER_LAPSED = "order-lapsed"
_MOST_MOVES_IN_A_POST = 30


@dataclass
class Made:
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


async def unmade(visit: Visit) -> Made:
    state = await visit.state()
    return Made(state, visit.game.prompts(state))


async def play(visit: Visit, mover: Player | None, answers: Sequence[Answer], *, by_dm: bool = False) -> bool:
    """Apply a player's answers, or with no mover the deadline's, and then any standing orders.

    Returns whether anything was answered. `by_dm` means that the mover is already in their DMs.
    """
    made, seat = await unmade(visit), (mover and mover.seat) or DEADLINE
    async with dice.live_chance(visit) as chance:
        for answer in answers:
            made.answers.append((seat, answer))
            made.add(visit.game.apply(made.state, seat, answer, chance))
        follow_orders(visit, made, chance)
    if made.answers:
        await record_move(visit, made, mover, by_dm=by_dm)
    return bool(made.answers)


def follow_orders(visit: Visit, made: Made, chance: dice.LoggedChance) -> None:
    """Only its owner is told that an answer came from an order."""
    players = {player.seat: player for player in visit.table.players if player.seat and player.orders}
    standing = {seat: player.orders for seat, player in players.items()}
    drawn = len(chance.draws)
    try:
        followed = follow(visit.game, made.state, made.events, standing, chance)
    except Exception:
        # Otherwise one player's order could stop the other from ever moving.
        log.exception("The standing orders of game %d failed, and are cancelled", visit.table.id)
        chance.forget(drawn)
        lapsed = [(seat, order) for seat, orders in standing.items() for order in orders]
        followed = Followed(made.state, [], lapsed, {seat: [] for seat in standing})
    for seat, order, prompt, answer, outcome in followed.obeyed:
        cause = outcome.events[0].cause if outcome.events else ""
        told = f"Your standing order answered “{prompt.describe(answer)}”."
        made.events.append(Event("order", told, cause, (seat,), detail=order.label))
        made.answers.append((seat, answer))
        made.add(outcome)
    for seat, order in followed.lapsed:
        cause = made.events[-1].cause if made.events else ""
        made.events.append(
            Event(ORDER_LAPSED, f"Your standing order has ended: {order.label}", cause, (seat,))
        )
    for seat, player in players.items():
        player.orders = tuple(followed.standing[seat])


async def open_table(visit: Visit) -> None:
    """Store the visit's table, which is new, and post its invitation."""
    table = visit.table
    table.changed_at = visit.now
    await clocks.wind(visit)
    await visit.store.add_table(table)
    await visit.store.add_epoch(Epoch(table_id=table.id, number=table.epoch, secret=dice.new_secret()))
    await visit.say(Kind.INVITATION, pings=[player for player in table.players if not player.acceptance])


async def begin(visit: Visit) -> None:
    """Draw lots for the seats that are not settled, and set the game up."""
    table = visit.table
    async with dice.live_chance(visit, lots=True) as chance:
        for player in table.players:
            if player.seat is None:
                free = [seat for seat in table.seats if all(other.seat != seat for other in table.players)]
                player.seat = free[0] if len(free) == 1 else chance.pick(free)
            player.waiting_for = None
    made = Made(None)
    async with dice.live_chance(visit) as chance:
        made.add(visit.game.start(table.options, chance))
    table.status = Status.LIVE
    for player in table.players:
        # Left until the first secrets, this could take one move past its four requests.
        if player.user_id and await visit.store.dm_channel(player.user_id) is None:
            await visit.say(Kind.DM_CHANNEL, to=player)
    await record_move(visit, made, None)


async def record_move(visit: Visit, made: Made, mover: Player | None, *, by_dm: bool = False) -> None:
    table, game = visit.table, visit.game
    table.move += 1
    table.changed_at, table.closing_at, table.undo = visit.now, None, None
    await visit.store.add_move(
        Move(
            table_id=table.id,
            number=table.move,
            epoch=table.epoch,
            seat=mover.seat if mover else None,
            answers=tuple(made.answers),
            resigns=made.resigns,
            restores=made.restores,
            events=tuple(made.events),
            made_at=visit.now,
            snapshot=game.dumps(made.state),
        )
    )
    if mover:
        mover.last_move, mover.seen, mover.draft = table.move, table.move, Draft()
    deadline = game.prompts(made.state).get(DEADLINE)
    if deadline is None:
        table.deadline_at = None
    elif table.deadline_at is None or deadline != made.before.get(DEADLINE):
        table.deadline_at = visit.now + deadline.after_days * DAY

    awaited_before = [player.place for player in table.awaited]
    pings = [player for player in table.players if await _turn_to(visit, player, made, mover, by_dm)]
    is_handed_on = awaited_before != [player.place for player in table.awaited]
    if is_handed_on or any(event.is_for(None) for event in made.events) or (mover and mover.computer):
        # A mention also adds a player to the thread, so the first post names everyone.
        await _post(visit, mover, pings if table.move > 1 else table.players)
    if result := game.result(made.state):
        await record_ending(visit, game.ending(result), result, by=mover)
    else:
        was_answered = any(seat != (mover and mover.seat) for seat, _ in made.answers)
        held_play_up = mover is not None and mover.place in awaited_before
        await clocks.run(visit, mover, passed=held_play_up and (was_answered or mover not in table.awaited))
        visit.call_computer()


async def go_back(visit: Visit, move: int, why: str) -> None:
    """History only grows: the old position becomes a new move, and the dice go on from where they were."""
    for player in visit.table.players:
        player.orders = ()
    told = Event("rewound", f"{why} Standing orders are cancelled, and no die is used again.", "Taken back")
    await record_move(visit, Made(await visit.state(move), events=[told], restores=move), None)


async def _turn_to(visit: Visit, player: Player, made: Made, mover: Player | None, by_dm: bool) -> bool:
    """Bring a player's question up to date, and send their secrets. True if the thread is to ping them."""
    seat, awaited_for = player.seat or "", player.waiting_for
    prompt = visit.game.prompts(made.state).get(seat)
    has_answered = player is mover or made.restores is not None or seat in dict(made.answers)
    is_new = has_answered or prompt != made.before.get(seat)
    if is_new or player.draft.queued:
        player.prompt_number += 1
        is_kept = prompt and not (has_answered or player.draft.queued)
        player.draft = Draft(player.draft.answers if is_kept else ())
    player.waiting_for = prompt.waiting_for if prompt and not prompt.optional else None
    player.wants_to_cancel = False
    if player.computer:
        return False

    is_awaited = player.waiting_for is not None
    if prompt and prompt.secret and is_awaited and (is_new or awaited_for is None):
        if not (player is mover and by_dm):
            await visit.say(Kind.QUESTION, to=player, pings=[] if player is mover else [player])
        return False
    if player is mover:
        return False
    if any(event.audience and event.is_for(seat) and event.kind != ORDER_LAPSED for event in made.events):
        await visit.say(Kind.SECRETS, to=player)
    return is_awaited and (has_answered or player.waiting_for != awaited_for)


async def _post(visit: Visit, mover: Player | None, pings: Sequence[Player]) -> None:
    """A run of the computer's moves shares one letter, which is held until the run ends."""
    table, by_computer = visit.table, bool(mover and mover.computer)
    letter = await visit.store.held_letter(table.id) if by_computer else None
    if letter:
        letter.move = table.move
        letter.pings = tuple(
            dict.fromkeys((*letter.pings, *(p.user_id for p in pings if p.user_id and p.is_present)))
        )
        await visit.hurry(letter.destination)
    else:
        letter = await visit.say(Kind.POST, about=mover, pings=pings)
    if by_computer:
        has_room = letter.move - letter.first_move < _MOST_MOVES_IN_A_POST
        letter.held = has_room and table.computer_to_play is not None
        await visit.store.save_letter(letter)


async def record_ending(visit: Visit, ending: str, result: Result | None, *, by: Player | None) -> None:
    """With no result, the game is cancelled."""
    table = visit.table
    had_begun = table.status is not Status.INVITED
    table.status = Status.OVER if result else Status.CANCELLED
    table.ending, table.changed_at = ending, visit.now
    table.paused, table.undo, table.deadline_at, table.closing_at = False, None, None, None
    for player in table.players:
        player.prompt_number += 1
        player.waiting_for, player.draft, player.orders = None, Draft(), ()
    await clocks.run(visit)
    if result:
        await visit.store.add_result(table.id, result.winners, result.how, visit.now)
        visit.has_result = True
    if had_begun:
        await visit.say(Kind.ENDED, pings=[player for player in table.players if player is not by])
        # A player may follow the game in their DMs alone, or be unable to see its thread.
        for player in table.players:
            await visit.say(Kind.ENDED, to=player, about=by)
    else:
        await visit.say(Kind.INVITATION)
    if result and table.match and table.move:
        await score_match(visit, table.match, result)


async def score_match(visit: Visit, match: Match, result: Result) -> None:
    table = visit.table
    if good := await last_good_move(visit):
        scored = visit.game.points(await visit.state(good), result)
    else:
        scored = {seat: int(seat in result.winners) for seat in table.seats}
    points = tuple(scored[player.seat or ""] for player in table.contenders)
    table.match = Match(match.first, points)
    # It is read now, since its result may have been corrected.
    first = await visit.store.table(match.first) if match.first else None
    if first and first.match:
        points = tuple(map(sum, zip(first.match.points, points, strict=True)))
    score = ", ".join(f"{player.tag} {count}" for player, count in zip(table.contenders, points, strict=True))
    if match.first:
        leaders = [p.tag for p, count in zip(table.contenders, points, strict=True) if count == max(points)]
        verdict = f"{leaders[0]} wins the match" if len(leaders) == 1 else "The match is drawn"
        await visit.note(f"{verdict}: {score}.")
    elif match.points:  # A first game that ends again has its second already.
        await visit.note(f"The first game of the match now counts as {score}.")
    else:
        await visit.note(f"The match stands at {score}. The second game begins now, with the sides swapped.")
        second = visit.beside(_return_game(table, Match(table.id)))
        await open_table(second)
        await begin(second)
        await visit.store.save_table(second.table)


def _return_game(first: Table, match: Match) -> Table:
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
        status=Status.INVITED,
        match=match,
        thread_id=first.thread_id if first.thread_id == first.channel_id else None,
        invitation_id=None,
        last_post_id=None,
        trouble="",
        stopped_at=None,
        epoch=1,
        move=0,
        ending="",
        players=players,
    )
