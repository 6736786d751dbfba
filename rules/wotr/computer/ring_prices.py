"""The prices of the steps that move, hunt and wound the Fellowship."""

from rules.wotr.cards import on_table, shadow_character
from rules.wotr.cards.on_table import DiscardFromTable
from rules.wotr.characters import abilities
from rules.wotr.characters.travel import companion_reach
from rules.wotr.components.card_catalog import CARDS
from rules.wotr.components.pieces import BOROMIR, GANDALF_GREY, HOBBITS, SHADOW, STRIDER, TILES
from rules.wotr.computer import weights
from rules.wotr.computer.companions import companions_at
from rules.wotr.computer.mind import AnswerEvaluator, PriceList
from rules.wotr.computer.quest import DEFEAT, TO_MORDOR
from rules.wotr.odds.hunt import hunt_odds
from rules.wotr.ring import fellowship, hunt, journey

PRICES = PriceList()


@PRICES.of(journey.MoveFellowship)
def _move(mind: AnswerEvaluator, step: journey.MoveFellowship) -> float:
    return mind.quest.move()


@PRICES.of(fellowship.Hide)
def _hide(mind: AnswerEvaluator, step: fellowship.Hide) -> float:
    return mind.quest.hide()


@PRICES.of(journey.MoveDeclaredFellowship)
def _declared(mind: AnswerEvaluator, step: journey.MoveDeclaredFellowship) -> float:
    return mind.quest.declared_at(step.destination, step.touched)


@PRICES.of(hunt.MoveRevealedFellowship)
def _revealed(mind: AnswerEvaluator, step: hunt.MoveRevealedFellowship) -> float:
    return mind.quest.revealed_at(step.destination, step.touched)


@PRICES.of(journey.EnterMordor)
def _enter_mordor(mind: AnswerEvaluator, step: journey.EnterMordor) -> float:
    return mind.quest.enter_mordor()


@PRICES.of(journey.FellowshipPhase)
def _rest_of_the_phase(mind: AnswerEvaluator, step: journey.FellowshipPhase) -> float:
    return 0


@PRICES.of(fellowship.SetGuide)
def _guide(mind: AnswerEvaluator, step: fellowship.SetGuide) -> float:
    """Break ties between possible Guides.

    Gandalf is preferred, since he can be lost and return as the White. Boromir is kept back for his Horn.
    """
    return {GANDALF_GREY: 0.02, STRIDER: 0.01, BOROMIR: -0.01}.get(step.guide, 0)


@PRICES.of(journey.ChangeGuide)
def _change_guide(mind: AnswerEvaluator, step: journey.ChangeGuide) -> float:
    return (
        mind.worth([fellowship.SetGuide(step.guide)])
        - mind.worth([fellowship.SetGuide(mind.state.fellowship.guide)])
        - 0.015
    )


def harm(mind: AnswerEvaluator, amount: float) -> float:
    """What this much Corruption is worth to the side."""
    value = mind.quest.corruption(amount)
    if mind.side != SHADOW:
        return value
    return -value if value == -DEFEAT else -value * mind.quest.wound_to_shadow / mind.quest.wound


@PRICES.of(fellowship.AddCorruption)
def _corrupt(mind: AnswerEvaluator, step: fellowship.AddCorruption) -> float:
    return harm(mind, step.amount)


@PRICES.of(fellowship.LeaveFellowship)
def _part(mind: AnswerEvaluator, step: fellowship.LeaveFellowship) -> float:
    state, party, quest = mind.state, mind.state.fellowship, mind.quest
    cost = sum(map(quest.companion, step.group))
    if step.dying or quest.in_mordor:
        return -cost
    distance = party.progress + step.pace.distance(step.group)
    regions = companion_reach(state, party.region, distance, enters_sieges=step.pace.enters_sieges)
    return (
        max(companions_at(mind, region, step.group) for region in regions)
        - cost
        + 0.5 * weights.STRIDER_GUIDING * (STRIDER in step.group)
    )


@PRICES.of(shadow_character.SeparateChosenCompanions)
def _break_away(mind: AnswerEvaluator, step: shadow_character.SeparateChosenCompanions) -> float:
    return -sum(map(mind.quest.companion, step.group))


@PRICES.of(hunt.TakeCorruption)
def _suffer(mind: AnswerEvaluator, step: hunt.TakeCorruption) -> float:
    quest = mind.quest
    is_last_step = quest.in_mordor and quest.to_climb == 1 and not TILES[step.damage.tile].stops
    hiding_again = 0 if is_last_step else quest.tempo * 0.7
    return quest.corruption(step.damage.amount) - hiding_again * step.damage.gollum_reveals


@PRICES.of(hunt.AnswerDamage)
def _damage(mind: AnswerEvaluator, step: hunt.AnswerDamage) -> float:
    return mind.look_into(step)


def _then_suffer(mind: AnswerEvaluator, amount: int) -> float:
    """The worth of the damage that is left after a Companion has gone.

    Among fatal amounts the smaller is better, since the next Guide may still take a point off.
    """
    value = mind.quest.corruption(max(0, amount))
    return value + 1 / (1 + amount) if value == -DEFEAT else value


@PRICES.of(hunt.GuideLeaves)
def _hobbit(mind: AnswerEvaluator, step: hunt.GuideLeaves) -> float:
    return _then_suffer(mind, step.damage.amount) - mind.quest.companion(mind.state.fellowship.guide) + 0.05


@PRICES.of(hunt.Casualty)
def _casualty(mind: AnswerEvaluator, step: hunt.Casualty) -> float:
    victims = (step.companion,) if step.companion else mind.state.fellowship.companions
    values = [
        _then_suffer(mind, step.damage.amount - abilities.level(mind.state, id))
        - mind.quest.companion(id)
        - 0.1 * (id in HOBBITS)
        for id in victims
    ]
    return sum(values) / len(values)


def _tile_damage(mind: AnswerEvaluator, tile: str, eye: int | None) -> float:
    facts = TILES[tile]
    if eye is None and (facts.is_eye or facts.special == "free"):
        return 0
    amount = (eye or 0) if facts.is_eye else 3.5 if facts.value is None else facts.value
    party = mind.state.fellowship
    return (
        amount
        + 1.0 * (party.hidden and hunt.tile_reveals(tile, party.guide))
        + 2.0 * facts.stops * (eye is not None)
    )


def _mean_tile(mind: AnswerEvaluator, draw: hunt.TileDrawTerms) -> float:
    pool = mind.state.hunt.pool
    return sum(_tile_damage(mind, tile, draw.eye) for tile in pool) / max(1, len(pool))


def _of_damage(mind: AnswerEvaluator, amount: float) -> float:
    """The worth of Hunt damage. It is never counted as fatal, since Companions can absorb it."""
    return harm(mind, 0.5) * 2 * amount


@PRICES.of(hunt.TakeTile)
def _take_tile(mind: AnswerEvaluator, step: hunt.TakeTile) -> float:
    return _of_damage(mind, _mean_tile(mind, step.draw))


@PRICES.of(hunt.DrawTile)
def _draw_tile(mind: AnswerEvaluator, step: hunt.DrawTile) -> float:
    return _of_damage(mind, _mean_tile(mind, step.draw)) * (1.25 if step.draw.irreducible else 1)


@PRICES.of(hunt.ResolveTile)
def _resolve_tile(mind: AnswerEvaluator, step: hunt.ResolveTile) -> float:
    return _of_damage(mind, _tile_damage(mind, step.tile, step.draw.eye))


@PRICES.of(hunt.ReplaceTile)
def _replace_tile(mind: AnswerEvaluator, step: hunt.ReplaceTile) -> float:
    keeping_it_for_mordor = 0.3 if mind.quest.in_mordor else 1.5
    return _of_damage(mind, _mean_tile(mind, step.draw) + keeping_it_for_mordor)


@PRICES.of(hunt.Hunt)
def _hunt(mind: AnswerEvaluator, step: hunt.Hunt) -> float:
    odds = hunt_odds(mind.state)
    return _of_damage(mind, odds.damage + odds.revealed)


@PRICES.of(hunt.HuntRoll)
def _hunt_roll(mind: AnswerEvaluator, step: hunt.HuntRoll) -> float:
    return 0.5 * step.card_bonus


@PRICES.of(DiscardFromTable)
def _discard_from_table(mind: AnswerEvaluator, step: DiscardFromTable) -> float:
    if CARDS[step.card].side == mind.side:
        return -0.05
    wanted = {one.target for one in mind.war.campaigns[:3]}
    rule = on_table.rule_of(step.card)
    if rule.closed_to_shadow:
        return 0 if wanted.isdisjoint(rule.closed_to_shadow) else 1.8
    return 1.0 if rule.after_event_die or mind.side == SHADOW else 0.7


@PRICES.of(shadow_character.MoveFellowshipByCruelWeather)
def _blow_off_course(mind: AnswerEvaluator, step: shadow_character.MoveFellowshipByCruelWeather) -> float:
    return mind.quest.setback(TO_MORDOR[step.destination] - TO_MORDOR[mind.state.fellowship.region])
