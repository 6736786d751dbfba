"""What one seat knows: everything, but for what a skirmish hides (AR-1.4)."""

from msgspec import Struct

from rules.arnor.state import Game
from rules.kernel import Seat
from rules.skirmish import view as skirmish


class View(Struct, frozen=True):
    seat: Seat | None
    campaign: Game
    """A copy of the campaign's state, without its pending steps or its skirmish."""
    skirmish: skirmish.View | None
    waiting: tuple[Seat, ...]


def view_of(game: Game, seat: Seat | None, waiting: tuple[Seat, ...]) -> View:
    campaign = game.clone()
    campaign.stack, campaign.cause, campaign.skirmish = [], "", None
    return View(seat, campaign, skirmish.view_of(game.skirmish, seat) if game.skirmish else None, waiting)
