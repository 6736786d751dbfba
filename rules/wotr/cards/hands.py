"""Drawing, holding and discarding cards (CARD-2, CARD-3, INFO-2, INFO-3)."""

from collections.abc import Callable, Mapping, Sequence

from rules import kernel
from rules.kernel import Answer, Field, Form, Item, Menu, Option, Prompt, Seat
from rules.kernel.words import counted, listed
from rules.wotr.components.card_catalog import CARDS, DECKS, battle_text, card_text, of_deck
from rules.wotr.components.forces import without
from rules.wotr.components.pieces import Side
from rules.wotr.components.seats import SEAT_NAME, SIDE_OF
from rules.wotr.questions import Ask, MatterToDecide, Question, decider
from rules.wotr.state import Do, Hand, State, Step, Steps
from rules.wotr.teams import all_seats, hand_limit
from rules.wotr.words import citing, does, sentence


def _change(state: State, seat: Seat, *, gains: Sequence[str] = (), loses: Sequence[str] = ()) -> None:
    hand = state.hands[seat]
    state.hands[seat] = Hand(tuple(sorted((*without(hand.cards, loses), *gains))), hand.buried)


def _holder(state: State, card: str) -> Seat:
    return next(seat for seat, hand in state.hands.items() if card in hand.cards)


def draw(state: State, seat: Seat, decks: Sequence[str]) -> None:
    """Draw a card for each deck named. An empty deck gives nothing."""
    side, drawn = SIDE_OF[seat], []
    team = state.teams[side]
    for deck in decks:
        if cards := of_deck(team.deck, deck):
            card = state.pick(cards)
            team.deck = without(team.deck, [card])
            drawn.append(card)
        else:
            state.tell("empty-deck", f"{does(seat, 'find')} the {deck.title()} deck empty.")
    if drawn:
        _change(state, seat, gains=drawn)
        backs = [CARDS[card].deck for card in drawn]
        state.tell("draw", f"{does(seat, 'draw')} {_backs(backs)}.", side=side, seat=seat, decks=backs)
    for card in drawn:
        text = sentence(f"You drew {CARDS[card].title}")
        state.tell("drew", text, audience=(seat,), reveals_to=(seat,), detail=card_text(card), card=card)


def bury(state: State, cards: Sequence[str], verb: str = "discard") -> None:
    """Discard cards of one hand, face down."""
    seat = _holder(state, cards[0])
    hand = state.hands[seat]
    state.hands[seat] = Hand(without(hand.cards, cards), tuple(sorted((*hand.buried, *cards))))
    backs = sorted(CARDS[card].deck for card in cards)
    text = f"{does(seat, verb)} {_backs(backs)}, face down."
    state.tell("discard", text, side=SIDE_OF[seat], seat=seat, decks=backs)
    titles = listed([CARDS[card].title for card in cards])
    state.tell("discarded", sentence(f"You discarded {titles}"), audience=(seat,), cards=list(cards))


def show(state: State, card: str, kind: str, text: str, *, stays: bool = False) -> None:
    """Play a card face up, from the hand or the table, to the discards or the table."""
    side = CARDS[card].side
    team, seat = state.teams[side], decider(state, side)
    pile = "table" if card in team.table else "hand"
    if pile == "table":
        team.table = without(team.table, [card])
    else:
        _change(state, seat, loses=[card])
    if stays:
        team.table = tuple(sorted((*team.table, card)))
    else:
        team.played = tuple(sorted((*team.played, card)))
    state.tell(
        kind,
        text,
        reveals_to=tuple(other for other in all_seats(state) if other != seat),
        detail=battle_text(card) if kind == "combat-card" else card_text(card),
        side=side,
        seat=seat,
        card=card,
        came_from=pile,
        went_to="table" if stays else "played",
    )


def put_on_table(state: State, card: str, text: str) -> None:
    """A card that is in no deck comes into play."""
    side = CARDS[card].side
    state.teams[side].table = tuple(sorted((*state.teams[side].table, card)))
    state.tell("table-card", text, detail=card_text(card), side=side, card=card)


def exchange(state: State, given: Mapping[Seat, str]) -> None:
    """Two teammates' cards change hands. Everyone sees the backs (TEAM-5)."""
    (one, first), (other, second) = given.items()
    backs = {seat: CARDS[card].deck for seat, card in given.items()}
    text = (
        f"{SEAT_NAME[one]} and {SEAT_NAME[other]} exchange cards: a {backs[one].title()} card "
        f"goes to {SEAT_NAME[other]}, and a {backs[other].title()} card to {SEAT_NAME[one]}."
    )
    state.tell("exchange", text, reveals_to=all_seats(state), side=SIDE_OF[one], gave=backs)
    for seat, old, new in ((one, first, second), (other, second, first)):
        _change(state, seat, gains=[new], loses=[old])
        text = sentence(f"For {CARDS[old].title} you received {CARDS[new].title}")
        state.tell("received", text, audience=(seat,), reveals_to=(seat,), detail=card_text(new), card=new)


def card_field(id: str, label: str, cards: Sequence[str]) -> Field:
    return Field(id, label, tuple(Item(card, CARDS[card].title, detail=card_text(card)) for card in cards))


def _backs(decks: list[str]) -> str:
    return listed([counted(decks.count(deck), f"{deck.title()} card") for deck in DECKS if deck in decks])


class DrawCards(Do):
    """The cards go to the player who is acting, unless a seat is named (MULTI-8)."""

    side: Side
    decks: tuple[str, ...]
    seat: Seat | None = None

    def run(self, state: State) -> Steps:
        draw(state, decider(state, self.side, MatterToDecide(self.seat)), self.decks)
        return [KeepToHandLimit()]


def fuller_deck(state: State, side: Side) -> str:
    """The deck with more cards left, or the Character deck. A team that takes it draws evenly from both."""
    return max(DECKS, key=lambda deck: len(of_deck(state.teams[side].deck, deck)))


def deck_options(state: State, side: Side, decks: Sequence[str], draw: Callable[[str], Step]) -> list[Option]:
    return [
        Option(deck, f"Draw a {deck.title()} card", [draw(deck)], f"{len(left)} left")
        for deck in decks
        if (left := of_deck(state.teams[side].deck, deck))
    ]


class ChooseDeck(Ask):
    """Draw one card, from one of these decks."""

    side: Side
    decks: tuple[str, ...] = DECKS
    offer: str = ""
    """If the draw is optional, the words that tell the player why it is offered."""
    is_action: bool = False
    seat: Seat | None = None

    def matter(self, state: State) -> MatterToDecide:
        return MatterToDecide(self.seat)

    def question(self, state: State) -> Question:
        side = self.side
        options = deck_options(state, side, self.decks, lambda deck: DrawCards(side, (deck,), self.seat))
        if not options:
            return None
        if self.offer:
            options.append(Option("none", "Draw nothing", [DeclineDraw(self.side)]))
        text = f"{self.offer}: you may draw a card." if self.offer else "Draw from which deck?"
        return self.side, Menu(
            "draw",
            text,
            options,
            citing("That deck is empty, or is not the one to draw from (CARD-3)."),
            always_ask=self.is_action,
            waiting_for="draw a card",
        )


class LookAtHand(Ask):
    """A question to a player who can see this seat's hand while it stands."""

    seat: Seat


class DeclineDraw(Do):
    side: Side

    def run(self, state: State) -> None:
        state.tell("no-effect", f"{does(self.side, 'decline')} to draw a card.")


class Discard(Do):
    side: Side
    cards: tuple[str, ...]

    def run(self, state: State) -> None:
        bury(state, self.cards)


class KeepToHandLimit(kernel.Ask[State]):
    """The limit holds at all times, so whoever has too many cards discards at once (CARD-2, TEAM-6)."""

    def prompts(self, state: State) -> dict[Seat, Prompt]:
        return {seat: form for seat in all_seats(state) if (form := discards(state, seat))}

    def answered(self, state: State, seat: Seat, prompt: Prompt, answer: Answer) -> Steps:
        return [*prompt.steps(answer), self]


def discards(state: State, seat: Seat) -> Form | None:
    hand, limit = state.hands[seat].cards, hand_limit(seat)
    if (excess := len(hand) - limit) <= 0:
        return None
    return Form(
        "discard",
        f"You hold {len(hand)} cards and the limit is {limit}. Discard {excess}, face down (CARD-2).",
        [card_field("cards", "Discard", hand)],
        lambda cards: [Discard(SIDE_OF[seat], cards)],
        total=excess,
        secret=True,
        waiting_for="discard",
        excuse=citing("You discard from your own hand (CARD-2)."),
    )
