"""The prices of the Companions' versions, of starting outside the Fellowship, and of the Council tokens."""

from rules.wotr.components.board import REGIONS
from rules.wotr.components.pieces import HOBBITS, LEGOLAS
from rules.wotr.computer import weights
from rules.wotr.computer.companions import companions_at
from rules.wotr.computer.mind import AnswerEvaluator, PriceList
from rules.wotr.lome import opening
from rules.wotr.lome.names import KEEPER, MOVE_TOKEN, POLITICS_TOKEN
from rules.wotr.turn.phases import TakeToken

PRICES = PriceList()

_VERSIONS = {KEEPER: 0.2, "strider-dunadan": -0.08, "boromir-captain": 0.08, "legolas-prince": -0.12}
"""What each adds to the base game's version. They are close, so that Shadow cannot guess the pick."""
_COUNCIL_HOBBITS = frozenset(("meriadoc-shire", "peregrin-shire"))
_TOKENS = {POLITICS_TOKEN: 0.8, MOVE_TOKEN: 0.5}
_ROUSING = 1.4
"""What it is worth that any die can activate a Nation and take it to war."""


@PRICES.of(opening.TakeVersions)
def _versions(mind: AnswerEvaluator, step: opening.TakeVersions) -> float:
    """One Council Hobbit without the other cannot cancel a tile."""
    hobbits = (0, -0.5, -0.1)[len(_COUNCIL_HOBBITS.intersection(step.picked))]
    return sum(_VERSIONS.get(id, 0) for id in step.picked) + hobbits


@PRICES.of(opening.LeaveForHome)
def _leave_for_home(mind: AnswerEvaluator, step: opening.LeaveForHome) -> float:
    """Each of them is Level 1, so he would have absorbed one Corruption."""
    homes = [(id, opening.HOMES[id]) for id in step.group]
    value = sum(companions_at(mind, home, (id,)) - weights.CORRUPTION for id, home in homes)
    # The Elves are active already, and the Hobbits are worth more together in the Fellowship.
    shares = {REGIONS[home].nation: 0.6 if id in (LEGOLAS, *HOBBITS) else 1 for id, home in homes}
    return value + _ROUSING * sum(shares.values()) - sum(sorted(_TOKENS.values())[::-1][: len(homes)])


@PRICES.of(TakeToken)
def _token(mind: AnswerEvaluator, step: TakeToken) -> float:
    return _TOKENS.get(step.token, 0)
