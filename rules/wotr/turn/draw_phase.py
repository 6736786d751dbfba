"""Phase 1: drawing, discarding and, between teammates, exchanging a card (TURN-1, TEAM-3 to TEAM-6)."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules import kernel
from rules.kernel import Answer, Menu, Option, Prompt, Seat
from rules.wotr.cards import hands
from rules.wotr.components.card_catalog import CARDS, DECKS, card_text, of_deck
from rules.wotr.components.pieces import SIDES, Side
from rules.wotr.components.seats import SEAT_NAME, SIDE_OF
from rules.wotr.state import Do, State, Steps
from rules.wotr.teams import all_seats, is_shared, leading_player, teammate
from rules.wotr.words import citing, sentence

if TYPE_CHECKING:
    from random import Random

EXCHANGE, NO_CARD = "exchange", "none"


def begin(state: State) -> "DrawDiscardAndExchange":
    """A lone player draws from both decks, and so does everyone on turn 1 (MULTI-3, MULTI-12)."""
    teams = tuple(side for side in SIDES if is_shared(state, side))
    for side in teams:
        leader = leading_player(state, side)
        state.tell("lead", f"{SEAT_NAME[leader]} is the Leading Player (MULTI-2).", side=side, seat=leader)
    choosing = tuple(seat for seat in all_seats(state) if SIDE_OF[seat] in teams and state.turn > 1)
    for seat in all_seats(state):
        if seat not in choosing:
            hands.draw(state, seat, DECKS)
    return DrawDiscardAndExchange(choosing, teams)


class DrawDiscardAndExchange(kernel.Ask[State], tag="SettleHands"):
    """Each player draws, discards and names a card to exchange, without waiting for anyone else."""

    to_draw: tuple[Seat, ...] = ()
    to_exchange: tuple[Side, ...] = ()
    named: tuple[tuple[Seat, str], ...] = ()
    """Secret. Each answer to the exchange stays sealed, and may be changed, until the teammate's is in."""

    def prompts(self, state: State) -> dict[Seat, Prompt]:
        return {seat: prompt for seat in all_seats(state) if (prompt := self._question(state, seat))}

    def _question(self, state: State, seat: Seat) -> Prompt | None:
        if self._will_draw(state, seat):
            return None if self._waits_for_leader(state, seat) else _choice_of_deck(state, seat)
        if discards := hands.discards(state, seat):
            return discards
        if SIDE_OF[seat] not in self.to_exchange or not state.hands[seat].cards:
            return None
        other = teammate(state, seat)
        can_give = state.hands[other].cards or self._will_draw(state, other)
        return _choice_of_card(state, seat, dict(self.named).get(seat)) if can_give else None

    def _will_draw(self, state: State, seat: Seat) -> bool:
        return seat in self.to_draw and bool(state.teams[SIDE_OF[seat]].deck)

    def _waits_for_leader(self, state: State, seat: Seat) -> bool:
        """The Leading Player chooses first when a deck is down to its last card (TEAM-4)."""
        side = SIDE_OF[seat]
        is_scarce = any(len(of_deck(state.teams[side].deck, deck)) == 1 for deck in DECKS)
        return is_scarce and seat != (leader := leading_player(state, side)) and leader in self.to_draw

    def answered(self, state: State, seat: Seat, prompt: Prompt, answer: Answer) -> Steps:
        steps = prompt.steps(answer)
        if prompt.topic != EXCHANGE:
            return [*steps, replace(self, to_draw=tuple(other for other in self.to_draw if other != seat))]
        named, side = dict(self.named) | {seat: answer[0]}, SIDE_OF[seat]
        if teammate(state, seat) not in named:
            return [*steps, replace(self, named=tuple(sorted(named.items())))]
        exchange = ExchangeCards(side, tuple(named.pop(one) for one in state.teams[side].seats))
        others = tuple(other for other in self.to_exchange if other != side)
        return [*steps, exchange, replace(self, to_exchange=others, named=tuple(sorted(named.items())))]

    def redealt(self, state: State, viewer: Seat | None, rng: "Random") -> "DrawDiscardAndExchange":
        """With the other players' sealed answers picked afresh, from their hands in this state."""
        named = tuple(
            (seat, card if seat == viewer else rng.choice((*state.hands[seat].cards, NO_CARD)))
            for seat, card in self.named
        )
        return replace(self, named=named)


def _choice_of_deck(state: State, seat: Seat) -> Menu:
    decks = hands.deck_options(state, SIDE_OF[seat], DECKS, lambda deck: DrawForTurn(seat, deck))
    return Menu(
        "draw",
        f"Turn {state.turn} begins. Draw your card from which deck?",
        # With the number of cards left in it, the question would change whenever the teammate drew.
        [replace(deck, note="") for deck in decks],
        citing("You draw one card, from a deck that is not empty (MULTI-3, TEAM-4)."),
        opens_move=True,
        waiting_for="draw a card",
    )


class DrawForTurn(Do):
    seat: Seat
    deck: str

    def run(self, state: State) -> None:
        hands.draw(state, self.seat, (self.deck,))


def _choice_of_card(state: State, seat: Seat, named: str | None) -> Menu:
    other = teammate(state, seat)
    options = [
        Option(
            card,
            f"Give {CARDS[card].title}",
            [NameCardToExchange(seat, card)],
            f"Only {SEAT_NAME[other]} can play its Event" if CARDS[card].seat == other else "",
            card_text(card),
        )
        for card in state.hands[seat].cards
    ]
    text = f"Exchange a card with {SEAT_NAME[other]}? It happens only if you both name one."
    if named:
        given = "keep your cards" if named == NO_CARD else f"offer {CARDS[named].title}"
        text = f"{sentence(f'You {given}')} You may change that until {SEAT_NAME[other]} answers."
    return Menu(
        EXCHANGE,
        text,
        [*options, Option(NO_CARD, "Keep my cards", [NameCardToExchange(seat, None)])],
        citing("You name one card of your own hand, or none (TEAM-5)."),
        secret=True,
        opens_move=True,
        optional=named is not None,
        waiting_for="exchange a card, or not",
    )


class NameCardToExchange(Do, tag="NameCard"):
    seat: Seat
    card: str | None

    def run(self, state: State) -> None:
        text = f"You offer {CARDS[self.card].title}" if self.card else "You keep your cards"
        state.tell("named", sentence(text), audience=(self.seat,), card=self.card)


class ExchangeCards(Do, tag="Exchange"):
    """If both teammates named a card, the two change hands. Otherwise neither learns what was named."""

    side: Side
    cards: tuple[str, ...]
    """In the order of the team's seats."""

    def run(self, state: State) -> None:
        seats = state.teams[self.side].seats
        if NO_CARD in self.cards:
            text = f"{' and '.join(SEAT_NAME[seat] for seat in seats)} exchange no card."
            state.tell(EXCHANGE, text, reveals_to=all_seats(state), side=self.side, gave={})
        else:
            hands.exchange(state, dict(zip(seats, self.cards, strict=True)))
