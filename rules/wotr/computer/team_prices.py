"""The prices of what only a player with a teammate is asked: his draw, the exchange, and mixing Armies."""

from rules.wotr.armies import mixed
from rules.wotr.cards.hands import Discard, fuller_deck
from rules.wotr.components.card_catalog import CARDS
from rules.wotr.computer.mind import AnswerEvaluator, PriceList
from rules.wotr.position import figures_at
from rules.wotr.teams import army_controller, teammate
from rules.wotr.turn import draw_phase, phases

PRICES = PriceList()

_FREE_OF_CHARGE = 50
"""More than any action is worth, since the action can still be taken afterwards."""
_TEAMMATES_SPARE_CARD = 0.5


@PRICES.of(draw_phase.DrawForTurn)
def _draw(mind: AnswerEvaluator, step: draw_phase.DrawForTurn) -> float:
    return step.deck == fuller_deck(mind.state, mind.side)


@PRICES.of(draw_phase.NameCardToExchange)
def _name(mind: AnswerEvaluator, step: draw_phase.NameCardToExchange) -> float:
    if step.card is None:
        return 0
    is_for_teammate = CARDS[step.card].seat == teammate(mind.state, mind.seat)
    is_for_itself = CARDS[step.card].seat == mind.seat
    kept = -mind.worth([Discard(mind.side, (step.card,))])
    return _TEAMMATES_SPARE_CARD - kept + is_for_teammate - is_for_itself


@PRICES.of(mixed.AgreeToMix)
def _mix(mind: AnswerEvaluator, step: mixed.AgreeToMix) -> float:
    """One Army fights better than two. It accepts any offer, and makes one where it would take control."""
    state, side = mind.state, mind.side
    is_offered = step.region in dict(state.teams[side].offers_to_mix)
    would_control = army_controller(state, side, figures_at(state, side, step.region)) == mind.seat
    return _FREE_OF_CHARGE if is_offered or would_control else -_FREE_OF_CHARGE


@PRICES.of(mixed.StaySeparate)
def _stay_separate(mind: AnswerEvaluator, step: mixed.StaySeparate) -> float:
    return -_FREE_OF_CHARGE


@PRICES.of(phases.ChooseAction)
def _resume(mind: AnswerEvaluator, step: phases.ChooseAction) -> float:
    return 0
