"""The prices of keeping and turning special dice, and of spending the named Elven Rings."""

from rules.wotr.components.pieces import CARD_DRAW, CHARACTER, EYE, FREE, SHADOW
from rules.wotr.computer.decisions import best_with
from rules.wotr.computer.lome.estimates import base_price, die_worth, is_outranked, ring_power
from rules.wotr.computer.mind import AnswerEvaluator, PriceList
from rules.wotr.lome import free_cards, shadow_cards, special_dice, vilya
from rules.wotr.lome.names import NARYA, NENYA, USE_BALROG, VILYA
from rules.wotr.turn import dice, elven_rings, phases
from rules.wotr.turn.action import AS_CHARACTER

PRICES = PriceList()

_REPEATED = 0.75
"""Each die that already shows a face leaves this much of its worth to one more."""
_MOST_FOR_A_FACE = 2.5
"""The best use of a face may be open to other dice too, so it counts for no more than this."""
_PATIENCE = {VILYA: 1.15, NENYA: 1, NARYA: 0.6}
"""A power's cost, in Rings. Vilya has a chance after every action, and Narya's ends with the Grey."""


def _face_worth(mind: AnswerEvaluator, face: str, besides: int = 0) -> float:
    """What one more die with this face is worth. `besides` is 1 for a die that the side holds already."""
    if face == EYE:
        return mind.quest.more_eyes(1) if mind.side == SHADOW else 0
    alike = mind.state.teams[mind.side].dice.count(face) - besides
    return min(_MOST_FOR_A_FACE, best_with(mind, face)) * _REPEATED**alike


def star_cost(mind: AnswerEvaluator, kind: str) -> float:
    """Gandalf the White or the Witch-king may yet come this turn, so a star always has some risk."""
    return die_worth(mind, kind) * (1 if is_outranked(mind.state, mind.side) else 0.2)


@PRICES.of(special_dice.PlaceKeptDie)
def _keep(mind: AnswerEvaluator, step: special_dice.PlaceKeptDie) -> float:
    die = dice.special(mind.state, step.kind)
    return _face_worth(mind, die.face) - die.starred * star_cost(mind, die.kind)


@PRICES.of(phases.SpendDie)
def _spend(mind: AnswerEvaluator, step: phases.SpendDie) -> float:
    """A face with few uses pays first for whatever any die could buy."""
    return 0.1 * (step.face in (CARD_DRAW, USE_BALROG) and step.action != "skip")


@PRICES.of(dice.TurnDie)
def _turn(mind: AnswerEvaluator, step: dice.TurnDie) -> float:
    if not isinstance(mind.state.stack[-1], shadow_cards.OfferLore):
        return base_price(mind, step)
    return _face_worth(mind, step.new) - _face_worth(mind, step.old, besides=1)


@PRICES.of(dice.TurnSpecialDie)
def _turn_special(mind: AnswerEvaluator, step: dice.TurnSpecialDie) -> float:
    die = dice.special(mind.state, step.kind)
    stars = step.face.endswith("*") - die.starred
    gain = _face_worth(mind, step.face.rstrip("*")) - _face_worth(mind, die.face, besides=1)
    return gain - stars * star_cost(mind, step.kind)


@PRICES.of(shadow_cards.DieJoinsTheHunt)
def _despair(mind: AnswerEvaluator, step: shadow_cards.DieJoinsTheHunt) -> float:
    return mind.quest.more_eyes(1)


@PRICES.of(elven_rings.SpendRing)
def _spend_ring(mind: AnswerEvaluator, step: elven_rings.SpendRing) -> float:
    """The Ring with the least power goes first. For Shadow too, as a spent one is the first won back."""
    rings = [step.ring] if step.ring else elven_rings.held_by(mind.state, step.side)
    power = min((ring_power(mind.state, ring) for ring in rings), default=0)
    return base_price(mind, step) - power * (1 if step.side == FREE else 0.1)


@PRICES.of(elven_rings.UseRingPower)
def _use_power(mind: AnswerEvaluator, step: elven_rings.UseRingPower) -> float:
    return -mind.quest.elven_ring() * _PATIENCE[step.ring]


@PRICES.of(vilya.OfferVilya)
def _offer_vilya(mind: AnswerEvaluator, step: vilya.OfferVilya) -> float:
    """Vilya can follow any action, so it is no reason to choose one."""
    return 0


@PRICES.of(vilya.KeepDieByVilya)
def _keep_die(mind: AnswerEvaluator, step: vilya.KeepDieByVilya) -> float:
    held = mind.state.teams[FREE].dice
    if step.face in held or (step.face == CHARACTER and any(face in AS_CHARACTER for face in held)):
        return 0  # The question comes again after the last such die, when more is known.
    if step.face != CHARACTER:
        return _face_worth(mind, step.face) - 0.7  # The war seldom repays the Ring that Shadow gets.
    return mind.quest.with_die(CHARACTER) + 0.3 * mind.quest.wound * step.from_the_box


@PRICES.of(free_cards.ThrowForRings)
def _throw_for_rings(mind: AnswerEvaluator, step: free_cards.ThrowForRings) -> float:
    missing = len(mind.state.named_rings) - mind.state.teams[FREE].rings
    at_least = (19 / 27, 7 / 27, 1 / 27)
    return 0.8 * mind.quest.elven_ring() * sum(at_least[:missing])


@PRICES.of(free_cards.RegainRing)
def _regain(mind: AnswerEvaluator, step: free_cards.RegainRing) -> float:
    return ring_power(mind.state, step.ring)


@PRICES.of(free_cards.RegainRings)
def _regain_more(mind: AnswerEvaluator, step: free_cards.RegainRings) -> float:
    return 0
