"""Return to Valinor: the one Event that hits several Armies at once."""

from itertools import permutations

from rules.kernel import Option
from rules.kernel.words import counted
from rules.wotr.armies import mixed
from rules.wotr.armies.casualties import TakeHits, ways_to_take
from rules.wotr.cards.vocabulary import ask, count_successes
from rules.wotr.components.board import NAME, STRONGHOLD, settlements
from rules.wotr.components.forces import Force, brief, only, without
from rules.wotr.components.pieces import FREE
from rules.wotr.components.seats import SEAT_OF
from rules.wotr.position import besieged, figures_at
from rules.wotr.questions import Ask, MatterToDecide, Question
from rules.wotr.state import Do, State, Steps

ELVEN_STRONGHOLDS = settlements("elves", STRONGHOLD)
_REGULAR, _ELITE = "elves-regular", "elves-elite"

Hits = tuple[tuple[str, int], ...]
"""Each region whose Elves have hits still to take, and how many."""


class ThrowForTheElves(Do):
    """Shadow throws for every Stronghold before any hit is taken."""

    regions: tuple[str, ...] = tuple(ELVEN_STRONGHOLDS)

    def run(self, state: State) -> Steps:
        thrown = [(region, _throw(state, region)) for region in self.regions]
        return [ElvesTakeHits(tuple((region, hits) for region, hits in thrown if hits))]


class ElvesTakeHits(Do):
    hits: Hits

    def run(self, state: State) -> Steps:
        if _order_can_matter(state, self.hits):
            return [ChooseElvesToHit(self.hits)]
        return [_take_hits(state, region, hits) for region, hits in self.hits]


class ChooseElvesToHit(Ask):
    """The Free Peoples pick the order, since one region's casualty can replace another's Elite (CAS-3)."""

    hits: Hits

    def matter(self, state: State) -> MatterToDecide:
        return MatterToDecide(SEAT_OF["elves"])

    def question(self, state: State) -> Question:
        options = []
        for region, hits in self.hits:
            others = tuple(other for other in self.hits if other[0] != region)
            then: Steps = [_take_hits(state, region, hits), ElvesTakeHits(others)]
            note = f"{counted(hits, 'hit')} on {brief(_elves(state, region))}"
            options.append(Option(region, NAME[region], then, note))
        text = "whose hits do you take first? A Regular lost in one region can replace an Elite in the next."
        return ask("return-to-valinor", FREE, "casualties-first", text, options)


def _elves(state: State, region: str) -> Force:
    return only(figures_at(state, FREE, region), (_REGULAR, _ELITE))


def _throw(state: State, region: str) -> int:
    elves = _elves(state, region)
    if not elves or besieged(state, region):
        return 0
    state.tell("target", f"The Sea calls to the Elves of {NAME[region]}.", region=region)
    mixed.mix(state, FREE, region)
    return count_successes(state, len(elves), 6)


def _take_hits(state: State, region: str, hits: int) -> TakeHits:
    return TakeHits(FREE, region, hits, without(figures_at(state, FREE, region), _elves(state, region)))


def _order_can_matter(state: State, all_hits: Hits) -> bool:
    """Whether the order can change where a reduced Elite's Regular comes from, or whether it gets one."""
    ways = [ways_to_take(_elves(state, region), hits) for region, hits in all_hits]
    loses_regular = [any(_REGULAR in lost for lost, _ in own) for own in ways]
    reduces = [max(len(reduced) for _, reduced in own) for own in ways]
    fallen = state.casualties.count(_REGULAR)
    if sum(reduces) <= fallen:
        return False
    too_few_to_share = 0 < fallen + state.reinforcements[_REGULAR] < sum(reduces)
    return any(
        reduces[one] and (loses_regular[other] or (reduces[other] and too_few_to_share))
        for one, other in permutations(range(len(ways)), 2)
    )
