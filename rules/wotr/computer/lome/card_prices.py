"""The prices of the expansion's table cards and Combat effects. Other Events are priced by their steps."""

from collections.abc import Callable

from rules.wotr.battle.rounds import CommitCombatCard
from rules.wotr.battle.strength import fighters, is_white_rider_abroad
from rules.wotr.cards import hands, playing
from rules.wotr.cards.on_table import DiscardFromTable
from rules.wotr.characters import versions
from rules.wotr.components.card_catalog import CARDS, CHARACTER_DECK
from rules.wotr.components.forces import RINGWRAITHS, only
from rules.wotr.components.pieces import EVENT, FREE, MINIONS, SHADOW, WITCH_KING
from rules.wotr.computer import tactics
from rules.wotr.computer.card_prices import commit_worth, promise
from rules.wotr.computer.decisions import retreat_threshold
from rules.wotr.computer.lome.estimates import base_price, special_dice, turns_left, wound
from rules.wotr.computer.lome.hunt_prices import chance_of_drawing
from rules.wotr.computer.mind import AnswerEvaluator, PriceList
from rules.wotr.computer.tactics import CombatRoundEvaluator
from rules.wotr.lome import combat, free_cards
from rules.wotr.lome.names import CHIEF, KEEPER, SMEAGOL, WE_SHALL_GET_IT, WE_WONT_GO_BACK
from rules.wotr.position import fellowship_region, where

PRICES = PriceList()


def _no_going_back(mind: AnswerEvaluator) -> float:
    return 1.4 * wound(mind) * chance_of_drawing(mind) * mind.state.hunt.pool.count(SMEAGOL)


def _lore(mind: AnswerEvaluator) -> float:
    an_eye = 1 - (5 / 6) ** len(special_dice(mind.state, FREE))
    return 0.8 * an_eye * turns_left(mind)


def _despair(mind: AnswerEvaluator) -> float:
    """It lasts until the Companions are gone, and a die in the Hunt Box counts most in Mordor."""
    turns = min(turns_left(mind) + 0.5, len(mind.state.fellowship.companions) / 2)
    return turns * wound(mind) * (0.5 if mind.quest.to_the_gate <= 1 else 0.3)


_ON_THE_TABLE: dict[str, Callable[[AnswerEvaluator], float]] = {
    WE_WONT_GO_BACK: _no_going_back,
    WE_SHALL_GET_IT: lambda mind: wound(mind) * (0.9 if len(mind.state.fellowship.companions) < 3 else 0.4),
    "the-lore-of-the-elven-rings": _lore,
    # Both gates of Mordor are Shadow Strongholds, so the tile is sure to come.
    "the-gates-are-closed": lambda mind: 1.1 * wound(mind) * (not mind.quest.in_mordor),
    "captain-of-despair": _despair,
}
"""What each of Shadow's table cards matters to either side."""


def _lasting(mind: AnswerEvaluator, card: str) -> float:
    is_ready = card in _ON_THE_TABLE and not playing.why_unplayable(mind.state, card, mind.seat)
    return _ON_THE_TABLE[card](mind) if is_ready else 0


@PRICES.of(playing.PlayCard)
def _play(mind: AnswerEvaluator, step: playing.PlayCard) -> float:
    state, value = mind.state, base_price(mind, step) + _lasting(mind, step.card)
    if mind.side == FREE:
        # The base price counts the draw of Gandalf the Grey, which the Keeper does not have.
        return value - 0.3 * (step.face == EVENT and versions.of(state, state.fellowship.guide) == KEEPER)
    has_spear = CHIEF in state.versions and where(state, WITCH_KING) == fellowship_region(state)
    return value + 0.3 * (has_spear and CARDS[step.card].deck == CHARACTER_DECK)


@PRICES.of(hands.Discard)
def _discard(mind: AnswerEvaluator, step: hands.Discard) -> float:
    return base_price(mind, step) - 0.3 * sum(_lasting(mind, card) for card in step.cards)


@PRICES.of(DiscardFromTable)
def _off_the_table(mind: AnswerEvaluator, step: DiscardFromTable) -> float:
    if step.card in _ON_THE_TABLE and (mind.side == FREE or step.card == WE_WONT_GO_BACK):
        return mind.for_free * _ON_THE_TABLE[step.card](mind)
    return base_price(mind, step)


@PRICES.of(free_cards.PickFromHand)
def _look_at_hand(mind: AnswerEvaluator, step: free_cards.PickFromHand) -> float:
    """The cards have not been seen yet, so only their number counts."""
    return 0.5 + 0.08 * len(mind.state.hands[step.seat].cards)


@PRICES.of(free_cards.DiscardPickedCard)
def _blow_away(mind: AnswerEvaluator, step: free_cards.DiscardPickedCard) -> float:
    return promise(mind, step.card) + 0.6 * tactics.worth_in_hand(step.card)


def wants_to_leave(fight: CombatRoundEvaluator) -> bool:
    if fight.attacks:
        return fight.attackers_chance < 0.5
    return fight.attackers_chance >= (0.25 if fight.has_walls else retreat_threshold(fight.battle.site))


def _orderly_withdrawal(fight: CombatRoundEvaluator) -> float:
    return fight.swing(0, -(1 - 0.4 ** fight.theirs.hits())) * wants_to_leave(fight)


def _fear_of_their_masters(fight: CombatRoundEvaluator) -> float:
    theirs = fight.theirs
    sixes = theirs._replace(needed=6, has_hidden_card=False).hits()
    has_nazgul = not RINGWRAITHS.isdisjoint(fighters(fight.state, SHADOW))
    is_void = is_white_rider_abroad(fight.battle) and has_nazgul
    return (0 if is_void else fight.gain(bonus=2, leadership=-fight.ours.leadership)) + fight.swing(0, sixes)


def _serving(fight: CombatRoundEvaluator, minion: str) -> float:
    if minion == WITCH_KING and is_white_rider_abroad(fight.battle):
        return 0
    return fight.dread(versions.character(fight.state, minion).leadership)


def _servant_of_the_shadow(fight: CombatRoundEvaluator) -> float:
    return max((_serving(fight, id) for id in only(fighters(fight.state, SHADOW), MINIONS)), default=0)


_COMBAT: dict[str, Callable[[CombatRoundEvaluator], float]] = {
    "orderly-withdrawal": _orderly_withdrawal,
    "durins-bane-balrog": lambda fight: fight.extra(3, 4),
    "fear-of-their-masters": _fear_of_their_masters,
    "servant-of-the-shadow": _servant_of_the_shadow,
}


@PRICES.of(CommitCombatCard)
def _commit(mind: AnswerEvaluator, step: CommitCombatCard) -> float:
    if step.card is None or (effect := _COMBAT.get(CARDS[step.card].combat)) is None:
        return base_price(mind, step)
    return commit_worth(mind, step.card, effect(mind.tactics))


@PRICES.of(combat.ApplyServantOfTheShadow)
def _serve(mind: AnswerEvaluator, step: combat.ApplyServantOfTheShadow) -> float:
    return _serving(mind.tactics, step.minion)


@PRICES.of(combat.LeaveAfterRound)
def _promise_to_leave(mind: AnswerEvaluator, step: combat.LeaveAfterRound) -> float:
    return 0 if wants_to_leave(mind.tactics) else -1.5
