"""The prices of Events, and of holding, drawing and discarding cards."""

from collections.abc import Callable

from rules.wotr.battle.rounds import CommitCombatCard
from rules.wotr.cards import (
    free_character,
    hands,
    playing,
    shadow_character,
    shadow_strategy,
    vocabulary,
)
from rules.wotr.cards.events import EVENTS
from rules.wotr.characters import versions
from rules.wotr.components.board import WORTH
from rules.wotr.components.card_catalog import CARDS, CHARACTER_DECK
from rules.wotr.components.forces import NAZGUL
from rules.wotr.components.pieces import (
    EVENT,
    EYE,
    FREE,
    GANDALF_GREY,
    MUSTER,
    SARUMAN,
    SHADOW,
    TILES,
    WILL,
    WITCH_KING,
)
from rules.wotr.computer import tactics, weights
from rules.wotr.computer.forecast import power
from rules.wotr.computer.mind import AnswerEvaluator, PriceList
from rules.wotr.computer.ring_prices import harm
from rules.wotr.politics import GoToWar
from rules.wotr.position import army, besieged, fellowship_region, figures_at, where
from rules.wotr.questions import hand_in_use
from rules.wotr.ring import hunt
from rules.wotr.teams import hand_limit
from rules.wotr.turn import dice, elven_rings

PRICES = PriceList()


def _before_mordor(mind: AnswerEvaluator) -> float:
    return min(1, mind.quest.to_the_gate / 5)


def _guarding(*regions: str) -> Callable[[AnswerEvaluator], float]:
    return lambda mind: 2.5 * max(mind.war.danger.get(region, 0) for region in regions)


def _can_be_found(mind: AnswerEvaluator) -> bool:
    region = fellowship_region(mind.state)
    return bool(
        region
        and mind.state.fellowship.hidden
        and not (WORTH.get(region) == 2 and army(mind.state, FREE, region))
    )


def _crowning(mind: AnswerEvaluator) -> float:
    eyes = sum(TILES[tile].is_eye for tile in mind.state.hunt.pool) / max(1, len(mind.state.hunt.pool))
    return 3 * eyes * mind.quest.wound - 8 * eyes**3


_LASTING: dict[str, Callable[[AnswerEvaluator], float]] = {
    "mithril-coat-and-sting": lambda mind: harm(mind, 0.5) * -4,
    "axe-and-bow": lambda mind: harm(mind, 0.5) * -2,
    "horn-of-gondor": lambda mind: harm(mind, 0.5) * -2,
    "wizards-staff": lambda mind: harm(mind, 0.5) * -3,
    "challenge-of-the-king": _crowning,
    "the-last-battle": lambda mind: 0.4,
    "a-power-too-great": _guarding("lorien", "rivendell", "grey-havens"),
    "the-power-of-tom-bombadil": _guarding("the-shire"),
    "mirror-of-galadriel": lambda mind: 0.1,
    "worn-with-sorrow-and-toil": lambda mind: 0.16 * len(mind.state.fellowship.companions),
    "flocks-of-crebain": lambda mind: 0.5 * _before_mordor(mind),
    "balrog-of-moria": lambda mind: (
        0.9 * (mind.state.fellowship.region in ("rivendell", "fords-of-bruinen", "hollin", "moria"))
    ),
    "the-palantir-of-orthanc": lambda mind: 1.1,
    "wormtongue": lambda mind: 0.5,
    "threats-and-promises": lambda mind: 0.3,
    "denethors-folly": lambda mind: 0.8,
    "nazgul-search": lambda mind: mind.quest.revealing() * _can_be_found(mind),
    "the-nazgul-strike": lambda mind: 0.6 * _can_be_found(mind) * bool(mind.state.teams[SHADOW].hunting),
    "lure-of-the-ring": lambda mind: harm(mind, 0.5) * 2.5 * bool(mind.state.fellowship.companions),
    "the-day-without-dawn": lambda mind: 1.4 * mind.state.teams[FREE].dice.count(WILL),
    "return-to-valinor": lambda mind: 0.5,
    "stormcrow": lambda mind: 0.7,
    "return-of-the-witch-king": lambda mind: -0.8,
}
"""What a card is worth beyond the steps that can be priced."""


def event_worth(mind: AnswerEvaluator, card: str) -> float:
    if playing.why_unplayable(mind.state, card, mind.seat):
        return 0
    futile_if = EVENTS[card].futile_if
    if futile_if and futile_if(mind.state):
        return 0
    return mind.worth(vocabulary.resolution(mind.state, card)) + (
        _LASTING[card](mind) if card in _LASTING else 0
    )


def _crowding(mind: AnswerEvaluator) -> float:
    """From 0 to 1: how likely a card that is kept is to be discarded unused."""
    room = hand_limit(mind.seat) - len(mind.hand)
    return max(0, min(1, (3 - room) / 3)) if mind.state.teams[mind.side].deck else 0


@PRICES.of(playing.PlayCard)
def _play(mind: AnswerEvaluator, step: playing.PlayCard) -> float:
    state = mind.state
    keeping = weights.KEEPING_FOR_COMBAT * tactics.worth_in_hand(step.card) * (1 - 0.6 * _crowding(mind))
    draws = (
        state.fellowship.guide == GANDALF_GREY
        if mind.side == FREE
        else "the-palantir-of-orthanc" in state.teams[SHADOW].table
    )
    return event_worth(mind, step.card) - keeping + 0.3 * (draws and step.face == EVENT)


@PRICES.of(CommitCombatCard)
def _commit(mind: AnswerEvaluator, step: CommitCombatCard) -> float:
    return 0 if step.card is None else commit_worth(mind, step.card, mind.tactics.card(step.card))


def commit_worth(mind: AnswerEvaluator, card: str, effect: float) -> float:
    """The worth of a Combat card's effect, less that of keeping the card."""
    battle = mind.tactics.battle
    is_replaced = battle.round == 1 and where(mind.state, WITCH_KING) == battle.origin and mind.side == SHADOW
    is_replaced &= versions.of(mind.state, WITCH_KING) == WITCH_KING
    keeping = max(
        (0.6 if promise(mind, card) > 1 or mind.side == SHADOW else 0.3) * promise(mind, card),
        weights.COMBAT_THRESHOLD[mind.side] * (0.5 + tactics.worth_in_hand(card)),
    )
    return effect - keeping * (1 - 0.65 * _crowding(mind)) + 0.35 * is_replaced


_TREASURED = (
    "corsairs-of-umbar",
    "cruel-weather",
    "grond-hammer-of-the-underworld",
    "the-fighting-uruk-hai",
    "the-ringwraiths-are-abroad",
    "the-black-captain-commands",
    "dead-men-of-dunharrow",
    "bilbos-song",
    "athelas",
    "there-is-another-way",
    "mithril-coat-and-sting",
    "isildurs-bane",
    "shadows-gather",
    "the-shadow-lengthens",
)


def promise(mind: AnswerEvaluator, card: str) -> float:
    """A rough worth for a card's Event, now or later. It checks the card's requirement but not its effect."""
    if card in TILES:
        return 1.6
    if card in _TREASURED:
        return 1.2
    is_plain = EVENTS[card].requires is None or not playing.why_unplayable(mind.state, card, mind.seat)
    return 0.7 if is_plain else 0.3


@PRICES.of(hands.Discard)
def _discard(mind: AnswerEvaluator, step: hands.Discard) -> float:
    return -sum(
        0.3 * (promise(mind, card) + tactics.worth_in_hand(card) + max(0, min(2, event_worth(mind, card))))
        for card in step.cards
    )


@PRICES.of(hands.KeepToHandLimit)
def _hand_limit(mind: AnswerEvaluator, step: hands.KeepToHandLimit) -> float:
    return 0


@PRICES.of(hands.DrawCards)
def _draw(mind: AnswerEvaluator, step: hands.DrawCards) -> float:
    room = hand_limit(mind.seat) - len(mind.hand)
    is_the_ring_near = mind.quest.to_the_gate <= 2
    suits = [1.1 if (deck == CHARACTER_DECK) == is_the_ring_near else 1 for deck in step.decks]
    return sum(suits) * (0.5 if room > 2 else 0.3 if room > 0 else 0.1)


@PRICES.of(vocabulary.AddTile)
def _add_tile(mind: AnswerEvaluator, step: vocabulary.AddTile) -> float:
    return mind.quest.with_tile(step.tile) + 0.2


@PRICES.of(vocabulary.ThrowForCorruption)
def _throw(mind: AnswerEvaluator, step: vocabulary.ThrowForCorruption) -> float:
    return harm(mind, step.each * (7 - step.needed) / 2)


@PRICES.of(vocabulary.ThrowForHits)
def _volley(mind: AnswerEvaluator, step: vocabulary.ThrowForHits) -> float:
    state, target = mind.state, army(mind.state, step.side, step.region)
    hits = min(power(target).hits, min(5, step.dice) * (7 - step.needed) / 6)
    inside = besieged(state, step.region)
    value = hits * (0.9 if inside == step.side else 0.55 if inside else 0.35)
    if hits >= power(target).hits * 0.7:
        value += 2.5 * (step.smites and SARUMAN in target) + 1.0 * (inside == step.side)
    return value


@PRICES.of(vocabulary.FinishCardEffect)
def _afterwards(mind: AnswerEvaluator, step: vocabulary.FinishCardEffect) -> float:
    return mind.worth(step.run(mind.state))


@PRICES.of(hunt.Reveal)
def _reveal(mind: AnswerEvaluator, step: hunt.Reveal) -> float:
    return 0.2 * mind.state.fellowship.hidden


@PRICES.of(free_character.PlayAnotherCard)
def _another(mind: AnswerEvaluator, step: free_character.PlayAnotherCard) -> float:
    return 0.4 * (sum(CARDS[card].deck == CHARACTER_DECK for card in hand_in_use(mind.state, FREE)) > 1)


@PRICES.of(free_character.EaglesStrike)
def _eagles(mind: AnswerEvaluator, step: free_character.EaglesStrike) -> float:
    return 0.35 * figures_at(mind.state, SHADOW, step.region).count(NAZGUL)


@PRICES.of(free_character.DeadMenStrike)
def _dead_men(mind: AnswerEvaluator, step: free_character.DeadMenStrike) -> float:
    enemy = power(army(mind.state, SHADOW, step.region))
    return 0.5 * min(3.5, enemy.hits) + mind.war.prize(step.region) * bool(enemy.hits)


@PRICES.of(GoToWar)
def _go_to_war(mind: AnswerEvaluator, step: GoToWar) -> float:
    return mind.state.politics[step.nation].steps * mind.war.diplomacy(step.nation)


@PRICES.of(shadow_character.DiscardAtRandom)
def _discard_at_random(mind: AnswerEvaluator, step: shadow_character.DiscardAtRandom) -> float:
    return 0.7


_USUAL_DIE = {MUSTER: 0.45, EVENT: 0.3}
"""What Shadow's less useful dice are usually worth. Any other is worth 1."""


@PRICES.of(shadow_character.LidlessEye)
def _lidless_eye(mind: AnswerEvaluator, step: shadow_character.LidlessEye) -> float:
    costs = sorted(_USUAL_DIE.get(face, 1) for face in mind.state.teams[SHADOW].dice)
    if "the-lidless-eye" not in mind.hand or isinstance(mind.state.stack[-1], shadow_character.LidlessEye):
        return 0
    # The first die pays for the card.
    return max(
        mind.quest.more_eyes(count) - sum(costs[1 : 1 + count]) for count in range(min(4, len(costs) or 1))
    )


@PRICES.of(dice.TurnDie)
def _turn_die(mind: AnswerEvaluator, step: dice.TurnDie) -> float:
    return mind.quest.more_eyes(1) - _USUAL_DIE.get(step.old, 1) if step.new == EYE else 0


@PRICES.of(elven_rings.SpendRing)
def _spend_ring(mind: AnswerEvaluator, step: elven_rings.SpendRing) -> float:
    return -mind.quest.elven_ring() if step.side == FREE else -0.5


@PRICES.of(shadow_strategy.MoveUnitsFromDunland)
def _join_raid(mind: AnswerEvaluator, step: shadow_strategy.MoveUnitsFromDunland) -> float:
    return 0


@PRICES.of(shadow_strategy.CorsairsAttack)
def _come_ashore(mind: AnswerEvaluator, step: shadow_strategy.CorsairsAttack) -> float:
    fleet = army(mind.state, SHADOW, "umbar")
    if not army(mind.state, FREE, step.shore):
        return 0
    chance = mind.war.outlook("umbar", step.shore, fleet).chance
    return (chance - 0.8) * weights.OPPOSED_LANDING + 0.4 * mind.war.prize(step.shore)
