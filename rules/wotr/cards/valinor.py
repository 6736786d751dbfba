"""Return to Valinor: the one Event that hits several Armies at once."""

from itertools import permutations

from rules.kernel import Option
from rules.kernel.words import counted
from rules.wotr.board import NAME, STRONGHOLD, settlements
from rules.wotr.cards.vocabulary import ask, count_successes
from rules.wotr.casualties import TakeHits, ways_to_take
from rules.wotr.forces import Force, brief, only, without
from rules.wotr.pieces import FREE
from rules.wotr.position import besieged, figures_at
from rules.wotr.state import Ask, Do, Game, Question, Steps

ELVEN_STRONGHOLDS = settlements("elves", STRONGHOLD)
_REGULAR, _ELITE = "elves-regular", "elves-elite"

Hits = tuple[tuple[str, int], ...]
"""Each region whose Elves have hits still to take, and how many."""


class ThrowForTheElves(Do):
    """Shadow throws for every Stronghold before any hit is taken."""

    regions: tuple[str, ...] = tuple(ELVEN_STRONGHOLDS)

    def run(self, game: Game) -> Steps:
        thrown = [(region, _throw(game, region)) for region in self.regions]
        return [ElvesTakeHits(tuple((region, hits) for region, hits in thrown if hits))]


class ElvesTakeHits(Do):
    hits: Hits

    def run(self, game: Game) -> Steps:
        if _order_can_matter(game, self.hits):
            return [ChooseElvesToHit(self.hits)]
        return [_take_hits(game, region, hits) for region, hits in self.hits]


class ChooseElvesToHit(Ask):
    """The Free Peoples pick the order, since one region's casualty can replace another's Elite (CAS-3)."""

    hits: Hits

    def question(self, game: Game) -> Question:
        options = []
        for region, hits in self.hits:
            others = tuple(other for other in self.hits if other[0] != region)
            then: Steps = [_take_hits(game, region, hits), ElvesTakeHits(others)]
            note = f"{counted(hits, 'hit')} on {brief(_elves(game, region))}"
            options.append(Option(region, NAME[region], then, note))
        text = "whose hits do you take first? A Regular lost in one region can replace an Elite in the next."
        return ask("return-to-valinor", FREE, "casualties-first", text, options)


def _elves(game: Game, region: str) -> Force:
    return only(figures_at(game, FREE, region), (_REGULAR, _ELITE))


def _throw(game: Game, region: str) -> int:
    elves = _elves(game, region)
    if not elves or besieged(game, region):
        return 0
    game.tell("target", f"The Sea calls to the Elves of {NAME[region]}.", region=region)
    return count_successes(game, len(elves), 6)


def _take_hits(game: Game, region: str, hits: int) -> TakeHits:
    return TakeHits(FREE, region, hits, without(figures_at(game, FREE, region), _elves(game, region)))


def _order_can_matter(game: Game, all_hits: Hits) -> bool:
    """Whether the order can change where a reduced Elite's Regular comes from, or whether it gets one."""
    ways = [ways_to_take(_elves(game, region), hits) for region, hits in all_hits]
    loses_regular = [any(_REGULAR in lost for lost, _ in own) for own in ways]
    reduces = [max(len(reduced) for _, reduced in own) for own in ways]
    fallen = game.casualties.count(_REGULAR)
    if sum(reduces) <= fallen:
        return False
    too_few_to_share = 0 < fallen + game.reinforcements[_REGULAR] < sum(reduces)
    return any(
        reduces[one] and (loses_regular[other] or (reduces[other] and too_few_to_share))
        for one, other in permutations(range(len(ways)), 2)
    )
