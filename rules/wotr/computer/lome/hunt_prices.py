"""The prices of Sméagol, the Balrog's tile, Nenya, and the Council's ways of meeting the Hunt."""

from rules.wotr.characters import abilities
from rules.wotr.characters.travel import companion_reach
from rules.wotr.components.pieces import CORRUPTION_TO_LOSE, FREE, GANDALF_GREY, GOLLUM, SHADOW, TILES
from rules.wotr.computer.lome.character_prices import narya_at
from rules.wotr.computer.lome.estimates import base_price, die_worth, special_dice, tiles_to_come, wound
from rules.wotr.computer.mind import AnswerEvaluator, PriceList
from rules.wotr.computer.quest import DEFEAT
from rules.wotr.lome import balrog, council, free_cards, keepers, smeagol
from rules.wotr.lome.names import BALROG, NARYA, SMEAGOL
from rules.wotr.position import is_haven
from rules.wotr.ring import fellowship, hunt, journey
from rules.wotr.state import State

PRICES = PriceList()

_AVERAGE_TILE, _EYE_IN_MORDOR = 1.8, 4.4
"""In damage, counting a reveal as one."""
_NARYA_DIE = 0.5
"""What the Keeper of Narya earns by guiding for another turn."""


def chance_of_drawing(mind: AnswerEvaluator) -> float:
    """The chance that one given tile of the pool is drawn before the game ends."""
    return min(1, tiles_to_come(mind) / (len(mind.state.hunt.pool) + 3))


def _harmless_tiles(mind: AnswerEvaluator, count: int) -> float:
    """What this many Sméagol tiles in the pool spare the Fellowship, for as long as they stand."""
    return 0.6 * count * chance_of_drawing(mind) * _AVERAGE_TILE * wound(mind)


def _losing_smeagol(mind: AnswerEvaluator) -> float:
    """What his going costs beyond his Level: his tiles no longer stand, and Shadow gets We Shall Get It."""
    tiles = _harmless_tiles(mind, mind.state.hunt.pool.count(SMEAGOL))
    # He bars the other Guides' abilities, and lets Shadow play We Won't Go Back.
    return tiles + 0.3 * wound(mind) - 0.8


@PRICES.of(free_cards.AddSmeagolTiles)
def _add_tiles(mind: AnswerEvaluator, step: free_cards.AddSmeagolTiles) -> float:
    return _harmless_tiles(mind, 2) if smeagol.TILE.stands(mind.state) else -0.1


@PRICES.of(hunt.Casualty)
def _casualty(mind: AnswerEvaluator, step: hunt.Casualty) -> float:
    victims = (step.companion,) if step.companion else mind.state.fellowship.companions
    more = (SMEAGOL in victims) * _losing_smeagol(mind)
    if GANDALF_GREY in victims and NARYA in special_dice(mind.state, FREE):
        more += _NARYA_DIE
    return base_price(mind, step) - more / len(victims)


@PRICES.of(fellowship.LeaveFellowship)
def _part(mind: AnswerEvaluator, step: fellowship.LeaveFellowship) -> float:
    party, others = mind.state.fellowship, tuple(id for id in step.group if id != SMEAGOL)
    value = base_price(mind, fellowship.LeaveFellowship(others, step.pace, step.dying)) if others else 0
    if SMEAGOL in step.group:
        value -= mind.quest.companion(SMEAGOL) + max(0, _losing_smeagol(mind))
    if others and not (step.dying or mind.quest.in_mordor):
        regions = companion_reach(mind.state, party.region, party.progress + step.pace.distance(others))
        value += max(narya_at(mind, region, others) for region in regions)
    return value


@PRICES.of(journey.MoveDeclaredFellowship)
def _declared(mind: AnswerEvaluator, step: journey.MoveDeclaredFellowship) -> float:
    sends_him_away = smeagol.guides(mind.state) and is_haven(mind.state, step.destination)
    return base_price(mind, step) + (
        mind.worth([fellowship.LeaveFellowship((SMEAGOL,))]) if sends_him_away else 0
    )


@PRICES.of(hunt.GuideLeaves)
def _guide_leaves(mind: AnswerEvaluator, step: hunt.GuideLeaves) -> float:
    if step.share:
        return base_price(mind, step)
    return mind.worth([fellowship.LeaveFellowship((mind.state.fellowship.guide,))]) - 0.1


@PRICES.of(council.HobbitsCancelTile)
def _cancel_tile(mind: AnswerEvaluator, step: council.HobbitsCancelTile) -> float:
    """The steps that follow price the damage and the Hobbits, which leaves the reveal."""
    asked = mind.state.stack[-1]
    reveals = isinstance(asked, hunt.AnswerDamage) and hunt.will_reveal(mind.state, asked.damage)
    return 0.7 * mind.quest.tempo * (reveals and mind.state.fellowship.hidden)


@PRICES.of(balrog.FallFromTheBridge)
def _fall(mind: AnswerEvaluator, step: balrog.FallFromTheBridge) -> float:
    guide = mind.state.fellowship.guide
    if guide == GOLLUM:
        return 0
    die = die_worth(mind, BALROG) * (BALROG in special_dice(mind.state, SHADOW))
    return mind.for_free * (1 + die - mind.quest.companion(guide))


def _is_fatal(state: State, draw: hunt.TileDrawTerms, tile: str) -> bool:
    damage = (draw.eye if TILES[tile].is_eye else TILES[tile].value) or 0
    party = state.fellowship
    shield = abilities.level(state, party.guide) * (not draw.irreducible)
    return not draw.instead and party.corruption + damage - shield >= CORRUPTION_TO_LOSE


@PRICES.of(hunt.ResolveTile)
def _resolve(mind: AnswerEvaluator, step: hunt.ResolveTile) -> float:
    if step.draw.on_eye and TILES[step.tile].is_eye:
        return mind.worth([step.draw.on_eye])
    if _is_fatal(mind.state, step.draw, step.tile):
        return -mind.for_free * DEFEAT / 2
    return base_price(mind, step)


@PRICES.of(hunt.KeepOrReplaceTile)
def _keep_tile(mind: AnswerEvaluator, step: hunt.KeepOrReplaceTile) -> float:
    return mind.worth([hunt.ResolveTile(step.draw, step.tile)])


def _another_tile(mind: AnswerEvaluator, draw: hunt.TileDrawTerms) -> float:
    """The average worth of the tiles in the pool. A Sméagol tile that would not stand is drawn again."""
    pool = [tile for tile in mind.state.hunt.pool if tile != SMEAGOL or smeagol.TILE.stands(mind.state)]
    return mind.worth(hunt.ResolveTile(draw, tile) for tile in pool) / max(1, len(pool))


@PRICES.of(hunt.Redraw)
def _redraw(mind: AnswerEvaluator, step: hunt.Redraw) -> float:
    return _another_tile(mind, step.draw)


@PRICES.of(hunt.ReplaceTile)
def _replace(mind: AnswerEvaluator, step: hunt.ReplaceTile) -> float:
    """Either side's card works once, and is worth keeping while there are tiles to come."""
    keeping = min(1.5, 0.25 * (tiles_to_come(mind) - 1))
    return _another_tile(mind, step.draw) - keeping * wound(mind)


@PRICES.of(keepers.CancelEyeTile)
def _cancel_eye(mind: AnswerEvaluator, step: keepers.CancelEyeTile) -> float:
    """An Eye that is drawn before Mordor would otherwise return to the pool there (MOR-2)."""
    if mind.quest.in_mordor:
        return 0
    return 0.35 * (_EYE_IN_MORDOR - _AVERAGE_TILE) * wound(mind)
