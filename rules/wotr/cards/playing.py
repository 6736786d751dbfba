"""Choosing and playing an Event (CARD-4 to CARD-6, CHAR-2)."""

from rules.kernel import Menu, Option, Seat
from rules.kernel.running import changes_nothing
from rules.kernel.words import a
from rules.wotr.armies.stacking import EnforceStacking
from rules.wotr.cards import hands, on_table
from rules.wotr.cards.hands import ChooseDeck
from rules.wotr.cards.vocabulary import event_of, nations_used, resolution
from rules.wotr.characters import abilities
from rules.wotr.components.card_catalog import CARDS, card_text
from rules.wotr.components.pieces import ARMY, CHARACTER, FACE_NAME, FREE, MUSTER, SHADOW, Side
from rules.wotr.components.seats import SEAT_NAME
from rules.wotr.questions import Ask, Question, hand_in_use
from rules.wotr.state import Do, State, Step, Steps
from rules.wotr.teams import acting_player
from rules.wotr.turn import dice, repeats
from rules.wotr.turn.action import AS_ARMY, AS_CHARACTER, AS_EVENT, AS_MUSTER
from rules.wotr.words import Remark, does, sentence

_PAID_BY = {CHARACTER: AS_CHARACTER + AS_EVENT, ARMY: AS_ARMY + AS_EVENT, MUSTER: AS_MUSTER + AS_EVENT}


def why_unplayable(state: State, card: str, seat: Seat | None = None) -> str | None:
    """Why the seat, which by default is the acting player's, cannot play the card as an Event."""
    printed, requires = CARDS[card], event_of(card).requires
    if printed.seat and (seat or acting_player(state, printed.side)) not in (printed.seat, printed.side):
        return f"Only the {SEAT_NAME[printed.seat]} seat can play {printed.title} as an Event (MULTI-8)."
    if requires and not requires(state):
        return f"{printed.title} can be played only if {printed.needs} (CARD-4)."
    for nation in nations_used(state, card) if state.last_used.nations else ():
        if reason := repeats.why_barred(state, nation):
            return reason
    return None


def _needs_messenger(card: str, face: str | None) -> bool:
    return face == MUSTER and CARDS[card].icon == ARMY and CARDS[card].side == SHADOW


def _pays(state: State, face: str, card: str) -> bool:
    return face in _PAID_BY[CARDS[card].icon] or (
        _needs_messenger(card, face) and not dice.why_no_messenger(state)
    )


def playable(state: State, side: Side, face: str) -> list[str]:
    return [
        card
        for card in state.hands[acting_player(state, side)].cards
        if _pays(state, face, card) and not why_unplayable(state, card)
    ]


def is_futile(state: State, card: str) -> bool:
    event = event_of(card)
    if event.futile_if:
        return event.futile_if(state)
    return not event.table and changes_nothing(state, resolution(state, card))


def offer(state: State, card: str, face: str | None) -> Option:
    return Option(
        card,
        CARDS[card].title,
        [PlayCard(card, face)],
        "Uses the Messenger of the Dark Tower" if _needs_messenger(card, face) else "",
        card_text(card),
        warning="As things stand, this Event would do nothing (CARD-5)." if is_futile(state, card) else "",
    )


class ChooseCard(Ask):
    side: Side
    face: str

    def question(self, state: State) -> Question:
        options = [offer(state, card, self.face) for card in playable(state, self.side, self.face)]
        # Only a hand dealt at random by `redeal` can have nothing to play here.
        options = options or [Option("none", "Play nothing")]
        return self.side, Menu(
            "card",
            "Play which Event?",
            options,
            lambda card: self.why_not(state, card),
            secret=True,
            waiting_for="play an Event",
        )

    def why_not(self, state: State, card: str) -> str | None:
        if card not in hand_in_use(state, self.side):
            return "That card is not in your hand (CARD-4)."
        icon = FACE_NAME[CARDS[card].icon]
        return why_unplayable(state, card) or f"{CARDS[card].title} needs {a(icon)} or Event result (CARD-4)."


class PlayCard(Do):
    card: str
    face: str | None
    """The face of the die that paid for the card, or None if no die did."""

    def run(self, state: State) -> Steps:
        card, draws = CARDS[self.card], self._draws(state)
        if _needs_messenger(self.card, self.face):
            dice.use_messenger(state)
        text = sentence(f"{does(acting_player(state, card.side), 'play')} {card.title}")
        hands.show(state, self.card, "card", text, stays=event_of(self.card).table is not None)
        state.cause = card.title
        on_table.review(state)
        steps = resolution(state, self.card)
        if not event_of(self.card).table and changes_nothing(state, steps):
            steps.append(Remark(f"{card.title} does nothing (CARD-5)."))
        first = [
            step
            for _, _, react in abilities.on_the_map(state, "on_event")
            for step in react(state, self.card, self.face)
        ]
        return [*first, *steps, EnforceStacking(), *draws]

    def _draws(self, state: State) -> list[Step]:
        """The extra draws earned by paying with an Event result.

        A Will of the West counts as one (DICE-8).
        """
        card = CARDS[self.card]
        if self.face not in AS_EVENT:
            return []
        if card.side == FREE:
            return [GandalfDraws(card.deck)]
        return [rule.after_event_die for _, rule in on_table.in_force(state) if rule.after_event_die]


class GandalfDraws(Do):
    """With Gandalf the Grey as Guide, an Event played with an Event result earns a draw (CHAR-2).

    The draw is optional, and comes from the same deck as the card.
    """

    deck: str

    def run(self, state: State) -> Steps:
        if not abilities.of_guide(state).draws_after_event:
            return []
        state.cause = "Gandalf the Grey guides"
        return [ChooseDeck(FREE, (self.deck,), "Gandalf is the Guide")]
