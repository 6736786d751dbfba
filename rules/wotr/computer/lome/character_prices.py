"""The prices of bringing in, moving, changing and losing the expansion's Characters."""

from rules.wotr.armies.figures import Eliminate, Move
from rules.wotr.battle.choices import ApplyWordsOfPower
from rules.wotr.cards.vocabulary import nation_of
from rules.wotr.characters import versions
from rules.wotr.characters.base_abilities import is_war_declared
from rules.wotr.characters.character_actions import EnterPlay, why_not_enter
from rules.wotr.characters.travel import Fly, RideMinion, minion_reach
from rules.wotr.components.board import OWNER, STRONGHOLDS, distances
from rules.wotr.components.forces import Force, has_units, without
from rules.wotr.components.pieces import FREE, GANDALF_GREY, MOUTH, NATIONS_OF, SHADOW, WITCH_KING
from rules.wotr.computer import nazgul
from rules.wotr.computer.army_prices import UNWANTED, trail
from rules.wotr.computer.forecast import SIEGE, forecast, power
from rules.wotr.computer.lome.estimates import (
    base_price,
    chance_of_passing,
    die_worth,
    ring_power,
    special_dice,
    turns_left,
    wound,
)
from rules.wotr.computer.mind import AnswerEvaluator, PriceList
from rules.wotr.lome import balrog, keepers, minions
from rules.wotr.lome.names import (
    BALROG,
    CHIEF,
    ELROND,
    GALADRIEL,
    GOTHMOG,
    KEEPER,
    NARYA,
    NENYA,
    NUMENOREAN,
    VILYA,
)
from rules.wotr.lome.special_dice import is_black_captain_in_play
from rules.wotr.politics import ActivateNation, GoToWar, can_advance
from rules.wotr.position import army, besieged, fellowship_region, figures_at, is_unconquered, where
from rules.wotr.turn import elven_rings

PRICES = PriceList()

RING_OF = {ELROND: VILYA, GALADRIEL: NENYA}
_RIDERS = (BALROG, GOTHMOG, MOUTH)
_MOST_FOR_A_KEEPER = 2.2
"""More than most musters, and less than a step toward Mordor, for which a Will of the West is kept."""
_BEYOND_LEVEL = {ELROND: 1.8, GALADRIEL: 1.8, BALROG: 2.0, GOTHMOG: 0.5}
"""What the loss of each costs beyond what its Level suggests."""
_SPEAR_OF_TERROR = 0.3
_SORCERER = 1.4
"""What the Black Captain's Leadership and Combat cards add to an Army that is about to fight."""


def _keeper_enters(mind: AnswerEvaluator, keeper: str, home: str) -> float:
    state, ring = mind.state, RING_OF[keeper]
    garrison = army(state, FREE, home)
    falls = forecast(power(army(state, SHADOW, home)), power((*garrison, keeper)), SIEGE).chance
    lasting = die_worth(mind, ring) + ring_power(state, ring) * (elven_rings.holder(state, ring) == FREE)
    # Elrond makes Leaders of the Elites, and Galadriel lets Lórien muster under siege.
    defence = mind.war.joining(home, (keeper,)) + 0.6 * mind.war.danger.get(home, 0) * bool(garrison)
    value = lasting * (1 - 0.8 * falls) + defence
    return min(value, _MOST_FOR_A_KEEPER + 0.05 * value)


def ambush(mind: AnswerEvaluator, region: str) -> float:
    """What the Balrog's tile is worth to Shadow, if it stands in this region."""
    return 0.9 * wound(mind) * chance_of_passing(mind, region)


def _balrog_enters(mind: AnswerEvaluator) -> float:
    state = mind.state
    if army(state, FREE, balrog.MORIA) or not is_unconquered(state, balrog.MORIA):
        return UNWANTED
    stirred = [state.politics[one].steps for one in ("elves", "dwarves") if can_advance(state, one)]
    value = die_worth(mind, BALROG) + ambush(mind, balrog.MORIA) + mind.worth([balrog.RecruitInMoria()])
    # Saruman's die, and the war that lets Shadow muster at all, come first.
    return min(2.1, value - sum(1.2 / steps for steps in stirred))


def _gothmog_enters(mind: AnswerEvaluator, region: str) -> float:
    state, die = mind.state, die_worth(mind, GOTHMOG)
    if not where(state, WITCH_KING):
        die *= 0 if is_war_declared(state) else 0.5  # The Black Captain will soon take it away.
    return min(2.0, die + 0.15 * min(3, turns_left(mind)) + nazgul.landing(mind.war, region, (GOTHMOG,), 0))


def is_near_a_siege(mind: AnswerEvaluator, region: str, reach: int) -> bool:
    """Whether an Army that is at the walls of a Stronghold stands within this many regions."""
    return any(
        one.target in STRONGHOLDS
        and distances(one.lead)[one.target] <= 1
        and distances(region)[one.lead] <= reach
        for one in mind.war.campaigns
    )


def _gothmogs_die(mind: AnswerEvaluator) -> float:
    return die_worth(mind, GOTHMOG) * (GOTHMOG in special_dice(mind.state, SHADOW))


@PRICES.of(EnterPlay)
def _enter(mind: AnswerEvaluator, step: EnterPlay) -> float:
    who, region = step.character, step.region
    if who in RING_OF:
        return _keeper_enters(mind, who, region)
    if who == BALROG:
        return _balrog_enters(mind)
    if who == GOTHMOG:
        return _gothmog_enters(mind, region)
    if who == CHIEF:
        # Either version brings the die. The Chief brings it sooner, and the Black Captain fights better.
        return 3.8 if why_not_enter(mind.state, WITCH_KING) else 2.8 + _gothmogs_die(mind)
    if who == NUMENOREAN:
        # The other Mouth's ability serves any Army, so this one is better only where he can join an assault.
        return base_price(mind, step) + (0.3 if is_near_a_siege(mind, region, 3) else -0.3)
    return base_price(mind, step)


@PRICES.of(minions.ChangeWitchKing)
def _change(mind: AnswerEvaluator, step: minions.ChangeWitchKing) -> float:
    state, region = mind.state, where(mind.state, WITCH_KING)
    if is_black_captain_in_play(state) or not (region and is_near_a_siege(mind, region, 0)):
        return UNWANTED
    passive = sum(not state.politics[nation].active for nation in NATIONS_OF[FREE])
    return _SORCERER * min(1.3, 0.4 + turns_left(mind) / 3) - 0.15 * passive - 0.6 * _gothmogs_die(mind)


@PRICES.of(minions.GothmogMusters)
def _fray(mind: AnswerEvaluator, step: minions.GothmogMusters) -> float:
    """A unit that is raised at the walls saves the march there."""
    region = where(mind.state, GOTHMOG)
    return mind.look_into(step) + 0.35 * bool(region and is_near_a_siege(mind, region, 0))


def _minion_at(mind: AnswerEvaluator, region: str, minion: str) -> float:
    others = tuple(id for id in figures_at(mind.state, SHADOW, region) if id != minion)
    hunting = trail(mind) if minion == WITCH_KING else 0
    with_him, alone = (nazgul.presence(mind.war, region, one, hunting) for one in ((*others, minion), others))
    if minion == WITCH_KING:
        return with_him - alone + _SPEAR_OF_TERROR * (region == fellowship_region(mind.state))
    away = min((distances(region)[one.lead] for one in mind.war.campaigns[:2]), default=0)
    value = with_him - alone - 0.06 * away
    return value + (ambush(mind, region) if minion == BALROG else 0.3 * is_near_a_siege(mind, region, 0))


def kindling(mind: AnswerEvaluator, region: str | None) -> float:
    """What it is worth to send the Nation of this Settlement straight to war."""
    nation = nation_of(region)
    if not (region and nation and OWNER.get(region) == FREE and is_unconquered(mind.state, region)):
        return 0
    return mind.worth([ActivateNation(nation), GoToWar(nation)])


def narya_at(mind: AnswerEvaluator, region: str, group: Force) -> float:
    """What it adds that the Keeper of Narya, if he is in this group, could use his Ring here."""
    state = mind.state
    if GANDALF_GREY not in group or versions.of(state, GANDALF_GREY) != KEEPER:
        return 0
    if elven_rings.holder(state, NARYA) != FREE or besieged(state, region):
        return 0
    return 0.7 * max(0, kindling(mind, region) + mind.worth([elven_rings.UseRingPower(NARYA)]))


@PRICES.of(keepers.NaryaSendsNationToWar)
def _kindle(mind: AnswerEvaluator, step: keepers.NaryaSendsNationToWar) -> float:
    return kindling(mind, where(mind.state, GANDALF_GREY))


@PRICES.of(Move)
def _move(mind: AnswerEvaluator, step: Move) -> float:
    source, end, group = step.source, step.destination, step.figures
    if has_units(group):
        return base_price(mind, step)
    if step.side == FREE:
        return base_price(mind, step) + narya_at(mind, end, group) - narya_at(mind, source, group)
    if without(group, [id for id in group if id in (*_RIDERS, WITCH_KING)]):
        return base_price(mind, step)
    return sum(_minion_at(mind, end, id) - _minion_at(mind, source, id) for id in group) - 0.1


@PRICES.of(RideMinion)
def _ride(mind: AnswerEvaluator, step: RideMinion) -> float:
    return mind.look_into(step)


@PRICES.of(Fly)
def _fly(mind: AnswerEvaluator, step: Fly) -> float:
    able = [id for id in _RIDERS if step.mouth_too and id not in step.ridden and minion_reach(mind.state, id)]
    return base_price(mind, step) + sum(max(0, mind.worth([RideMinion(id)])) for id in able)


@PRICES.of(balrog.ActivateBalrog)
def _wake(mind: AnswerEvaluator, step: balrog.ActivateBalrog) -> float:
    """It is woken early in the turn if Moria's Army has work, so that it can march with it."""
    return 1.3 if balrog.MORIA in mind.war.roles else 0.4


@PRICES.of(balrog.DeactivateBalrog)
def _quell(mind: AnswerEvaluator, step: balrog.DeactivateBalrog) -> float:
    state, region = mind.state, where(mind.state, BALROG)
    if not region or region == balrog.MORIA:
        return 0.2
    die = die_worth(mind, BALROG) * (BALROG in special_dice(state, SHADOW))
    threat = max((danger for at, danger in mind.war.danger.items() if distances(region)[at] <= 1), default=0)
    return 0.3 + die + ambush(mind, region) + 1.5 * threat * bool(army(state, SHADOW, region))


@PRICES.of(Eliminate)
def _eliminate(mind: AnswerEvaluator, step: Eliminate) -> float:
    more = sum(_BEYOND_LEVEL.get(id, 0) for id in step.figures)
    return base_price(mind, step) + (-more if step.side == mind.side else more)


@PRICES.of(ApplyWordsOfPower)
def _silence(mind: AnswerEvaluator, step: ApplyWordsOfPower) -> float:
    return base_price(mind, step) + 0.5 * _BEYOND_LEVEL.get(step.companion, 0)
