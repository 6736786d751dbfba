"""Changing what pays for a drafted move, such as its die, while keeping the rest of the move."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.play.drafts.panel_shortcuts import PanelShortcuts
from bot.play.drafts.preview import DraftPreview
from rules import Menu, Refused
from rules.kernel import Option


class DraftDieChoice(NamedTuple):
    place: int
    """Of the answer that pays, among the draft's answers."""
    chosen: str
    options: Sequence[Option]


def payment_of(preview: DraftPreview, shortcuts: PanelShortcuts) -> DraftDieChoice | None:
    """The draft's latest answer that pays for something."""
    for place, given in reversed(list(enumerate(preview.given))):
        menu = given.prompt
        if not (isinstance(menu, Menu) and (chosen := menu.option(given.answer))):
            continue
        if options := shortcuts.payments(given.state, preview.seat, menu, chosen):
            return DraftDieChoice(place, chosen.id, options)
    return None


def paid_with(preview: DraftPreview, payment: DraftDieChoice, option_id: str) -> DraftPreview:
    """The same move, paid for otherwise. Raises Refused if that cannot pay for all of it."""
    if option_id == payment.chosen:
        return preview
    if all(option.id != option_id for option in payment.options):
        raise Refused("That cannot pay for this move.")
    state = preview.given[payment.place].state
    before = DraftPreview(
        preview.game, preview.seat, state, preview.given[payment.place].prompt, preview.given[: payment.place]
    )
    return before.replayed([(option_id,), *preview.answers[payment.place + 1 :]])


def ways_to_pay(preview: DraftPreview, payment: DraftDieChoice) -> Iterator[tuple[Option, DraftPreview]]:
    """Each option that can pay for the whole draft, cheapest first, with the draft as it would then be."""
    for option in payment.options:
        with suppress(Refused):
            yield option, paid_with(preview, payment, option.id)


def open_menus(preview: DraftPreview, shortcuts: PanelShortcuts) -> Iterator[tuple[DraftPreview, Menu]]:
    """The open menu. Just after paying, also that menu as it would be with each other way to pay."""
    menu = preview.prompt
    if not isinstance(menu, Menu):
        return
    yield preview, menu
    payment = payment_of(preview, shortcuts)
    if payment and payment.place == len(preview.given) - 1:
        for _, other in ways_to_pay(preview, payment):
            if other is not preview and isinstance(other.prompt, Menu) and other.prompt.topic == menu.topic:
                yield other, other.prompt
