"""Estimates that several of the expansion's prices share, in Action dice unless they say otherwise."""

from rules.wotr.characters import versions
from rules.wotr.components.board import distances
from rules.wotr.components.pieces import DIE_KINDS, FREE, GANDALF_GREY, GANDALF_WHITE, WITCH_KING, Side
from rules.wotr.computer.mind import AnswerEvaluator
from rules.wotr.computer.prices import PRICES
from rules.wotr.computer.quest import TO_MORDOR
from rules.wotr.computer.ring_prices import harm
from rules.wotr.lome.names import BALROG, GOTHMOG, KEEPER, NARYA, NENYA, VILYA
from rules.wotr.lome.special_dice import OWNERS, is_black_captain_in_play
from rules.wotr.position import where
from rules.wotr.state import DieStatus, State, Step

_FIRST_DIE, _FURTHER_DIE = 0.45, 0.12
"""What a special die adds to a turn. A side keeps only one, so a further die adds just a choice."""
_TURNS_UNDER_A_STAR = 3
"""How long a die lasts once a star can cost it, since two faces in six have one."""
_POWERS = {NENYA: 0.7, VILYA: 0.5, NARYA: 0.2}


def base_price(mind: AnswerEvaluator, step: Step) -> float:
    return PRICES[type(step)](mind, step)


def turns_left(mind: AnswerEvaluator) -> float:
    """About how many turns will follow this one."""
    return max(0, min(6, mind.quest.shadow_turns, mind.quest.turns_needed))


def is_outranked(state: State, side: Side) -> bool:
    """Whether a star costs this side its die (SDIE-9)."""
    return where(state, GANDALF_WHITE if side == FREE else WITCH_KING) is not None


def special_dice(state: State, side: Side) -> list[str]:
    """The kinds that the side can expect to roll next turn."""
    lost = {die.kind for die in state.special_dice if die.status == DieStatus.REMOVED}
    if is_black_captain_in_play(state):
        lost.add(GOTHMOG)
    kinds = [kind for kind, owner in OWNERS.items() if where(state, owner) and kind not in lost]
    kinds += [NARYA] * (versions.of(state, state.fellowship.guide) == KEEPER)
    return [kind for kind in kinds if DIE_KINDS[kind].side == side]


def die_worth(mind: AnswerEvaluator, kind: str) -> float:
    """What having this special die for the rest of the game is worth to its side."""
    side, turns = DIE_KINDS[kind].side, turns_left(mind)
    if is_outranked(mind.state, side):
        turns = min(turns, _TURNS_UNDER_A_STAR)
    # The Narya die goes with Gandalf, who seldom guides for long, so it is not relied on.
    others = set(special_dice(mind.state, side)) - {kind, NARYA}
    # Two of the Balrog die's faces serve only the Balrog.
    return turns * (_FURTHER_DIE if others else _FIRST_DIE) * (0.75 if kind == BALROG else 1)


def ring_power(state: State, ring: str) -> float:
    """What a Ring's own power adds to its ordinary use, for the Free Peoples."""
    if ring == NARYA:
        is_gone = GANDALF_GREY in state.eliminated + state.replaced
        return _POWERS[ring] * (versions.of(state, GANDALF_GREY) == KEEPER and not is_gone)
    keeper = OWNERS[ring]
    return _POWERS[ring] * (1 if where(state, keeper) else 0.6 * (keeper not in state.eliminated))


def wound(mind: AnswerEvaluator) -> float:
    """What one point of Hunt damage matters, to either side."""
    return 2 * abs(harm(mind, 0.5))


def tiles_to_come(mind: AnswerEvaluator) -> float:
    """About how many more Hunt tiles will be drawn."""
    return mind.quest.to_climb + 0.6 * mind.quest.to_the_gate


def chance_of_passing(mind: AnswerEvaluator, region: str) -> float:
    """The chance that the Fellowship's next declaration or reveal touches this region."""
    start = mind.state.fellowship.region
    if mind.quest.in_mordor:
        return 0
    if region == start:
        return 1
    # The Free Peoples can often go round.
    return 0.6 * (distances(start)[region] + TO_MORDOR[region] == TO_MORDOR[start])
