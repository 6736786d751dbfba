"""The Free Peoples' six new Events."""

from rules.kernel import Menu, Option, Seat
from rules.wotr.armies.mustering import UNIT, CardRecruitment, Recruit
from rules.wotr.cards import hands
from rules.wotr.cards.on_table import DiscardFromTable
from rules.wotr.cards.vocabulary import (
    NOTHING,
    CardQuestion,
    EventCard,
    ThrowForHits,
    ask,
    count_successes,
    draw_strategy,
    recruit_in_one_of,
)
from rules.wotr.components.board import NAME, NEIGHBOURS, REGIONS
from rules.wotr.components.card_catalog import CARDS, card_text
from rules.wotr.components.forces import LEADER, REGULAR, brief
from rules.wotr.components.pieces import ELVEN_RINGS, FREE, SHADOW, TILES
from rules.wotr.components.seats import SEAT_NAME
from rules.wotr.lome.names import SMEAGOL, WE_SHALL_GET_IT, WE_WONT_GO_BACK
from rules.wotr.position import armies, army, is_free
from rules.wotr.questions import Ask, Question
from rules.wotr.ring import tiles
from rules.wotr.ring.fellowship import AddCorruption
from rules.wotr.state import Do, State, Steps
from rules.wotr.teams import acting_player
from rules.wotr.turn import elven_rings
from rules.wotr.words import citing, does, sentence

_RINGS, _RANGERS = "three-rings-for-the-elven-kings", "rangers-of-the-north"
_NORTH = frozenset(id for id, region in REGIONS.items() if region.nation == "north")


class AddSmeagolTiles(Do):
    def run(self, state: State) -> None:
        # Only a game that began from a written position can have them in play already.
        if waiting := TILES[SMEAGOL].copies - (state.hunt.pool + state.hunt.removed).count(SMEAGOL):
            text = "The Sméagol tiles that were set aside join the Hunt Pool."
            tiles.shift(state, (SMEAGOL,) * waiting, None, tiles.POOL, text)


def _safe_paths(state: State) -> Steps:
    cards = [card for card in (WE_SHALL_GET_IT, WE_WONT_GO_BACK) if card in state.teams[SHADOW].table]
    return [AddCorruption(-1), *(DiscardFromTable(card, "is discarded from the table") for card in cards)]


def _wind(state: State) -> list[Option]:
    if table := state.teams[SHADOW].table:
        why = "is discarded from the table"
        return [
            Option(
                card, f"Discard {CARDS[card].title}", [DiscardFromTable(card, why)], detail=card_text(card)
            )
            for card in table
        ]
    looks = [
        Option(f"hand:{seat}", f"Look at {SEAT_NAME[seat]}'s hand", [ShowHand(seat), PickFromHand(seat)])
        for seat in state.teams[SHADOW].seats
        if state.hands[seat].cards
    ]
    return [*looks, NOTHING] if looks else []


class ShowHand(Do):
    seat: Seat

    def run(self, state: State) -> None:
        viewer, cards = acting_player(state, FREE), state.hands[self.seat].cards
        state.tell("look", f"{does(viewer, 'look')} at {SEAT_NAME[self.seat]}'s hand.")
        text = sentence(f"You see {'; '.join(CARDS[card].title for card in cards)}")
        state.tell("saw", text, audience=(viewer,), reveals_to=(viewer,), cards=list(cards))


class PickFromHand(hands.LookAtHand):
    def question(self, state: State) -> Question:
        options = [
            Option(card, CARDS[card].title, [DiscardPickedCard(card)], detail=card_text(card))
            for card in state.hands[self.seat].cards
        ]
        return FREE, Menu(
            "their-card",
            "Wind from the West: which of these cards is discarded, face down?",
            options,
            citing("You pick a card from the hand that you have looked at (CARD-5)."),
            secret=True,
            waiting_for="pick a card to discard",
        )


class DiscardPickedCard(Do, tag="BlowAway"):
    card: str

    def run(self, state: State) -> None:
        hands.bury(state, [self.card], "lose")


class ThrowForRings(Do):
    def run(self, state: State) -> Steps:
        return [RegainRings(count_successes(state, 3, 5, "success", "successes"))]


class RegainRings(Ask):
    """Rings that are out of the game come back first, and only then those that Shadow holds."""

    count: int

    def question(self, state: State) -> Question:
        rings = elven_rings.held_by(state, None) or elven_rings.held_by(state, SHADOW)
        if self.count >= len(rings):
            rings = rings[:1]  # They all come back, so the order is no choice.
        options = [Option(id, id.title(), [RegainRing(id), RegainRings(self.count - 1)]) for id in rings]
        return ask(_RINGS, FREE, "regain-ring", "which Ring comes back?", options if self.count else [])


class RegainRing(Do):
    ring: str

    def run(self, state: State) -> None:
        elven_rings.hand_over(state, self.ring, FREE, f"{self.ring.title()} comes back.")


def _trespassers(state: State) -> list[Option]:
    return [
        Option(
            region,
            NAME[region],
            [ThrowForHits(SHADOW, region, 3, 5), RecruitRangers(region)],
            brief(army(state, SHADOW, region)),
        )
        for region in armies(state, SHADOW)
        if not _NORTH.isdisjoint((region, *NEIGHBOURS[region]))
    ]


class RecruitRangers(Ask, tag="GatherRangers"):
    target: str

    def question(self, state: State) -> Question:
        regions = [near for near in NEIGHBOURS[self.target] if near in _NORTH and is_free(state, FREE, near)]
        choice = recruit_in_one_of(lambda _: regions, "north", UNIT, LEADER)
        return ask(_RANGERS, FREE, choice.topic, choice.text, choice.options(state))


_LITTLE_GAINS = tuple(
    CardRecruitment("gondor", at, (REGULAR,)) for at in ("pelargir", "lossarnach", "lamedon")
)

DECK = {
    "you-know-the-way-there": EventCard([AddSmeagolTiles()]),
    "safe-paths-in-the-dark": EventCard(_safe_paths),
    "wind-from-the-west": EventCard(choice=CardQuestion("card-choice", "what does the wind take?", _wind)),
    _RINGS: EventCard([ThrowForRings()], futile_if=lambda state: state.teams[FREE].rings == ELVEN_RINGS),
    "every-little-is-a-gain": EventCard([Recruit(FREE, _LITTLE_GAINS), draw_strategy()]),
    _RANGERS: EventCard(choice=CardQuestion("card-region", "strike which Army?", _trespassers, "north")),
}
