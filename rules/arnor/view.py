"""What one seat knows: everything, but for what a skirmish hides (AR-1.4)."""

from msgspec import Struct

from rules.arnor.state import State
from rules.kernel import Seat
from rules.skirmish import view as skirmish


class View(Struct, frozen=True):
    seat: Seat | None
    campaign: State
    """A copy of the campaign's state, without its pending steps or its skirmish."""
    skirmish: skirmish.View | None
    waiting: tuple[Seat, ...]


def view_of(state: State, seat: Seat | None, waiting: tuple[Seat, ...]) -> View:
    campaign = state.clone()
    campaign.stack, campaign.cause, campaign.skirmish = [], "", None
    return View(seat, campaign, skirmish.view_of(state.skirmish, seat) if state.skirmish else None, waiting)
