"""Making a move: a draft grows an answer at a time, and is applied all or nothing."""

import logging
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from msgspec import structs

import rules
from bot.old_names import formerly
from bot.play.commit import play
from bot.play.drafts.panel_shortcuts import PanelShortcuts
from bot.play.drafts.preview import DraftPreview
from bot.play.service import TableService, TableTransaction
from bot.store.records import Draft, MessageDestination, Player, Table, TableStatus, TypedChoice
from rules import Answer, Event, Form, Game, Refused
from rules.kernel import Offer, Order
from rules.kernel.orders import with_orders
from rules.kernel.words import listed

log = logging.getLogger(__name__)

_MOVES_IN_A_RECAP = 12
STALE = "That control was out of date, so nothing changed. This is how things stand now."


class PromptKey(NamedTuple):
    """What a control carries. It is good only for its seat's player, and only until the number changes."""

    table_id: int
    seat: str
    prompt_number: int


@formerly(rehearsal="preview", resumed="starting_point", ticket="key")
@dataclass(frozen=True)
class PlayerContext:
    """A game as one player sees it: their view, their open question and their draft."""

    table: Table
    player: Player
    view: Any = None
    preview: DraftPreview | None = None
    """The draft so far. None when the player has no question."""
    start: DraftPreview | None = None
    """The question before any draft."""
    news: Sequence[Event] = ()
    """What the seat has been told since the player last looked."""
    state: Any = None
    """For asking the rules, and never for showing."""
    notice: str = ""
    moved: bool = False
    """The player has just made a move."""
    has_come_back: bool = False
    """The panel is being opened, which is the one time that this news is shown."""
    shortcuts: PanelShortcuts = field(default_factory=PanelShortcuts)

    @property
    def game(self) -> Game[Any, Any]:
        return rules.load(self.table.game)

    @property
    def key(self) -> PromptKey:
        return PromptKey(self.table.id, self.player.seat or "", self.player.prompt_number)

    @property
    def asking(self) -> DraftPreview | None:
        """The draft with the question that the panel shows, which may be the first of the next move."""
        preview = self.preview
        following = preview and not self.player.draft.queued and preview.following
        return (
            preview.continued() if preview and following and self.shortcuts.joins_move(following) else preview
        )

    @property
    def picks(self) -> Answer:
        """What the open form shows."""
        form = self.preview and self.preview.prompt
        if self.player.draft.picks is None and isinstance(form, Form):
            return form.suggested
        return self.player.draft.picks or ()

    @cached_property
    def offers(self) -> list[Offer]:
        """The standing orders to suggest now: beside a complete move, or before one is begun."""
        preview = self.preview
        if not self.table.is_running or self.player.draft.queued:
            return []
        if preview and preview.given:
            # Those that would replace a standing order are included, so that Confirm can change a plan.
            complete = preview.complete
            states = complete.last_states if complete else []
            return list({o.id: o for state in states for o in self.offered(state, timely=True)}.values())
        taken = {order.slot for order in self.player.orders}
        return [o for o in self.offered(self.state, timely=True) if o.orders[0].slot not in taken]

    @property
    def stuck_orders(self) -> list[tuple[Order, str]]:
        """Each standing order that cannot do what it says, with the reason."""
        prompt = self.start.prompt if self.start and not self.player.draft.queued else None
        seat, book = self.player.seat or "", self.game.orders
        try:
            reasons = [(order, book.why_not(order, seat, self.state, prompt)) for order in self.player.orders]
        except Exception:
            log.exception("The standing orders in game %d could not be checked", self.table.id)
            return []
        return [(order, reason) for order, reason in reasons if reason]

    def offered(self, state: Any, *, timely: bool = False) -> list[Offer]:
        """Every order that could be set. Play can do without them, so a fault here stops nothing."""
        try:
            book = self.game.orders
            return (book.timely_offers if timely else book.offers)(state, self.player.seat or "")
        except Exception:
            log.exception("The orders on offer in game %d could not be listed", self.table.id)
            return []

    def starting_point(self, choices: Sequence[TypedChoice]) -> DraftPreview:
        """A typed command continues the draft if it answers the open question, and otherwise starts anew."""
        assert self.preview and self.start
        prompt = self.preview.prompt
        reached = {asked.topic for asked in (prompt, *self.preview.unasked)} if prompt else set()
        for choice in choices:
            if not reached.isdisjoint(choice.topics):
                return self.preview
            if not choice.optional:
                return self.start
        return self.start


Sitting = PlayerContext
"""Its name in release 0.1.0, which games written against that release import."""


class DraftEdit(NamedTuple):
    """What a press makes of the draft."""

    draft: Draft
    confirms: bool = False
    notice: str = ""


Press = Callable[[PlayerContext, DraftPreview], DraftEdit]


def with_offers(standing: Sequence[Order], offers: Sequence[Offer]) -> tuple[Order, ...]:
    for offer in offers:
        standing = with_orders(standing, offer.orders)
    return tuple(standing)


def replace_orders(player: Player, new: Sequence[Order]) -> str:
    """Set new standing orders. Returns a notice that names the different ones that they replace, if any."""
    before, player.orders = player.orders, tuple(with_orders(player.orders, new))
    kept = {order.label for order in player.orders}
    replaced = [f"“{order.label}”" for order in before if order.label not in kept]
    return f"That replaces {listed(replaced)}." if replaced else ""


def confirmed(preview: DraftPreview, offers: tuple[str, ...]) -> DraftEdit:
    if complete := preview.complete:
        return DraftEdit(Draft(complete.answers, offers=offers), confirms=True)
    assert preview.prompt
    raise Refused(f"This move is not complete yet. {preview.prompt.text}")


class _SeatAtState:
    """What a seat sees of a state, and is asked in it. The presses of one move share it, previews and all."""

    def __init__(self, game: Game[Any, Any], state: Any, seat: str) -> None:
        self.game, self.state, self.seat = game, state, seat

    @cached_property
    def view(self) -> Any:
        is_asked = self.seat in self.game.prompts(self.state)
        return self.start.view if is_asked else self.game.view(self.state, self.seat)

    @cached_property
    def start(self) -> DraftPreview:
        return DraftPreview.of(self.game, self.state, self.seat)

    def shared(self) -> "_SeatAtState":
        for known in _recent:
            if known.state is self.state and known.seat == self.seat:
                return known
        _recent.append(self)
        return self


_recent = deque[_SeatAtState](maxlen=8)


async def context_of(
    txn: TableTransaction, player: Player, *, since: int | None = None, for_panel: bool = False
) -> PlayerContext:
    """The context's news starts at the move `since`, or after the last that the player has seen.

    Only previews `for_panel` are kept for the next press, since autocomplete makes too many to keep.
    """
    table, game, seat = txn.table, txn.game, player.seat
    if not table.move or seat is None:
        return PlayerContext(table, player)
    state = await txn.state()
    seen = _SeatAtState(game, state, seat)
    seen = seen.shared() if for_panel else seen
    preview = start = None
    drafted_on = game.orders.foresee(state, seat) if player.draft.queued else state
    if table.is_running and drafted_on is not None and seat in game.prompts(drafted_on):
        start = seen.start if drafted_on is state else DraftPreview.of(game, drafted_on, seat)
        try:
            preview = start.replayed(player.draft.answers)
        except Exception as error:
            # Another seat's move, or a change in the rules code, has overtaken the draft.
            if not isinstance(error, Refused):
                log.exception("A draft in game %d could not be replayed", table.id)
            _set_draft(player, Draft())
            preview = start
    first = max(player.seen + 1 if since is None else since, table.move - _MOVES_IN_A_RECAP)
    news = [event for event in await txn.store.events(table.id, first, table.move) if event.is_for(seat)]
    shortcuts = txn.panel_shortcuts.get(table.game) or PanelShortcuts()
    return PlayerContext(table, player, seen.view, preview, start, news, state, shortcuts=shortcuts)


async def open_panel(table_service: TableService, table_id: int, user_id: int) -> PlayerContext:
    """What Play shows. It also retries the game's failed posts and computer moves."""
    async with table_service.transaction(table_id) as txn:
        player = txn.player(user_id)
        if txn.table.trouble:
            await txn.deliver_soon(MessageDestination(table_id, None))
        txn.call_computer()
        context = await context_of(txn, player, for_panel=True)
        player.seen = txn.table.move
        return replace(context, has_come_back=True)


def key_holder(txn: TableTransaction, key: PromptKey, user_id: int) -> Player:
    theirs = (player for player in txn.table.players_of(user_id) if player.seat == key.seat)
    player = next(theirs, None) or txn.player(user_id)
    if player.seat != key.seat:
        raise Refused("That control belongs to another player. Press Play for your own.")
    return player


async def press(
    table_service: TableService, key: PromptKey, user_id: int, action: Press, *, by_dm: bool = False
) -> PlayerContext:
    async with table_service.transaction(key.table_id) as txn:
        player = key_holder(txn, key, user_id)
        context = await context_of(txn, player, for_panel=True)
        if context.key != key or context.preview is None:
            return replace(context, notice=STALE)
        try:
            edit = action(context, context.preview)
        except Refused as refusal:
            return replace(context, notice=refusal.reason)
        return await _carry_out(txn, context, edit, by_dm)


async def command(
    table_service: TableService,
    table_id: int,
    user_id: int,
    interpret: Callable[[PlayerContext], DraftEdit],
    *,
    by_dm: bool = False,
) -> PlayerContext:
    """A typed command. If it is refused, nothing changes."""
    async with table_service.transaction(table_id) as txn:
        context = await context_of(txn, txn.player(user_id))
        if context.preview is None:
            raise Refused(why_no_question(txn.table))
        return await _carry_out(txn, context, interpret(context), by_dm)


def check_running(table: Table) -> None:
    if not table.is_running:
        raise Refused(why_no_question(table))


def why_no_question(table: Table) -> str:
    if table.paused and table.status is TableStatus.LIVE:
        return f"Game {table.id} is paused until a moderator resumes it."
    if table.status is not TableStatus.LIVE:
        return (
            f"Game {table.id} has ended. {table.ending}"
            if table.ending
            else f"Game {table.id} has not begun."
        )
    waits = " and for ".join(f"{p.name} to {p.waiting_for or 'play'}" for p in table.awaited)
    return f"It is not your go. The game is waiting for {waits}."


async def _carry_out(
    txn: TableTransaction, context: PlayerContext, edit: DraftEdit, by_dm: bool
) -> PlayerContext:
    player, draft = context.player, edit.draft
    assert player.seat
    if not edit.confirms:
        _set_draft(player, structs.replace(draft, queued=player.draft.queued))
    elif player.draft.queued:
        order = txn.game.orders.queue(context.state, player.seat, draft.answers)
        notice = replace_orders(player, [order])
        _set_draft(player, Draft())
        return replace(await context_of(txn, player), notice=notice)
    else:
        if draft.offers:
            player.orders = with_offers(player.orders, [o for o in context.offers if o.id in draft.offers])
        await play(txn, player, draft.answers, by_dm=by_dm)
        if player.waiting_for is None:
            player = txn.table.player(player.user_id) or player  # They may also hold the seat that is next.
    after = await context_of(txn, player, since=txn.table.move if edit.confirms else None, for_panel=True)
    return replace(after, notice=edit.notice, moved=edit.confirms)


def _set_draft(player: Player, draft: Draft) -> None:
    # Filling in a form leaves its controls good, so that a quick player can set one field after another.
    if (draft.answers, draft.typed_choices) != (player.draft.answers, player.draft.typed_choices):
        player.prompt_number += 1
    player.draft = draft
