"""Drawing, holding and discarding cards (CARD-2, CARD-3, INFO-2, INFO-3)."""

from collections.abc import Sequence

from rules import kernel
from rules.kernel import Field, Form, Item, Menu, Option, Prompt
from rules.kernel.words import counted, listed
from rules.wotr.components.card_catalog import CARDS, DECKS, battle_text, card_text, of_deck
from rules.wotr.components.forces import without
from rules.wotr.components.pieces import ENEMY, HAND_LIMIT, SIDES, Side
from rules.wotr.state import Ask, Do, Question, State, Steps
from rules.wotr.words import citing, does, sentence


def draw(state: State, side: Side, decks: Sequence[str]) -> None:
    """Draw a card for each deck named. An empty deck gives nothing."""
    player, drawn = state.players[side], []
    for deck in decks:
        if cards := of_deck(player.deck, deck):
            card = state.pick(cards)
            player.deck = without(player.deck, [card])
            player.hand = tuple(sorted((*player.hand, card)))
            drawn.append(card)
        else:
            state.tell("empty-deck", f"{does(side, 'find')} the {deck.title()} deck empty.")
    if drawn:
        backs = [CARDS[card].deck for card in drawn]
        state.tell("draw", f"{does(side, 'draw')} {_backs(backs)}.", side=side, decks=backs)
    for card in drawn:
        text = sentence(f"You drew {CARDS[card].title}")
        state.tell("drew", text, audience=(side,), reveals_to=(side,), detail=card_text(card), card=card)


def bury(state: State, side: Side, cards: Sequence[str], verb: str = "discard") -> None:
    """Discard from the hand, face down."""
    player = state.players[side]
    player.hand = without(player.hand, cards)
    player.buried = tuple(sorted((*player.buried, *cards)))
    backs = sorted(CARDS[card].deck for card in cards)
    state.tell("discard", f"{does(side, verb)} {_backs(backs)}, face down.", side=side, decks=backs)
    titles = listed([CARDS[card].title for card in cards])
    state.tell("discarded", sentence(f"You discarded {titles}"), audience=(side,), cards=list(cards))


def show(state: State, card: str, kind: str, text: str, *, stays: bool = False) -> None:
    """Play a card face up, from the hand or the table, to the discards or the table."""
    side = CARDS[card].side
    player = state.players[side]
    pile = "table" if card in player.table else "hand"
    setattr(player, pile, without(getattr(player, pile), [card]))
    if stays:
        player.table = tuple(sorted((*player.table, card)))
    else:
        player.played = tuple(sorted((*player.played, card)))
    state.tell(
        kind,
        text,
        reveals_to=(ENEMY[side],),
        detail=battle_text(card) if kind == "combat-card" else card_text(card),
        side=side,
        card=card,
        came_from=pile,
        went_to="table" if stays else "played",
    )


def card_field(id: str, label: str, cards: Sequence[str]) -> Field:
    return Field(id, label, tuple(Item(card, CARDS[card].title, detail=card_text(card)) for card in cards))


def _backs(decks: list[str]) -> str:
    return listed([counted(decks.count(deck), f"{deck.title()} card") for deck in DECKS if deck in decks])


class DrawCards(Do):
    side: Side
    decks: tuple[str, ...]

    def run(self, state: State) -> Steps:
        draw(state, self.side, self.decks)
        return [KeepToHandLimit()]


class ChooseDeck(Ask):
    """Draw one card, from one of these decks."""

    side: Side
    decks: tuple[str, ...] = DECKS
    offer: str = ""
    """If the draw is optional, the words that tell the player why it is offered."""
    is_action: bool = False

    def question(self, state: State) -> Question:
        options = [
            Option(deck, f"Draw a {deck.title()} card", [DrawCards(self.side, (deck,))], f"{len(left)} left")
            for deck in self.decks
            if (left := of_deck(state.players[self.side].deck, deck))
        ]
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


class DeclineDraw(Do):
    side: Side

    def run(self, state: State) -> None:
        state.tell("no-effect", f"{does(self.side, 'decline')} to draw a card.")


class Discard(Do):
    side: Side
    cards: tuple[str, ...]

    def run(self, state: State) -> None:
        bury(state, self.side, self.cards)


class KeepToHandLimit(kernel.Ask[State]):
    """Every side with too many cards is asked at once, and neither waits for the other (TURN-1)."""

    def prompts(self, state: State) -> dict[Side, Prompt]:
        hands = {side: state.players[side].hand for side in SIDES}
        return {side: _discards(side, hand) for side, hand in hands.items() if len(hand) > HAND_LIMIT}


def _discards(side: Side, hand: tuple[str, ...]) -> Form:
    excess = len(hand) - HAND_LIMIT
    return Form(
        "discard",
        f"You hold {len(hand)} cards and the limit is {HAND_LIMIT}. Discard {excess}, face down (CARD-2).",
        [card_field("cards", "Discard", hand)],
        lambda cards: [Discard(side, cards), KeepToHandLimit()],
        total=excess,
        secret=True,
        waiting_for="discard",
        excuse=citing("You discard from your own hand (CARD-2)."),
    )
