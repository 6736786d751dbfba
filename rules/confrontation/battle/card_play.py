"""Picking, showing and resolving the combat cards (CF-4.4, CF-4.5, CF-4.7, CF-5)."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from rules import kernel
from rules.confrontation.battle.outcomes import STOP, DefeatUnlessWormtongueEscapes, retreat_options
from rules.confrontation.components.board import (
    BACKWARD,
    ENEMY,
    FELLOWSHIP,
    SAURON,
    SIDES,
    SIDEWAYS,
    SUBJECT,
    Side,
)
from rules.confrontation.components.cards import CLOAK, COMBAT, EYE, MAGIC, RETREAT, SACRIFICE
from rules.confrontation.position import ability, fighter, retreats, strength
from rules.confrontation.questions import Ask, LookInPalantir, offer_palantir
from rules.confrontation.state import Do, Question, State, Step, Steps
from rules.confrontation.words import card_names, matchup
from rules.kernel import Answer, Menu, Option, Prompt

FOUR = "4"


class PlayCards(Do):
    def run(self, state: State) -> Steps:
        if state.fight.no_cards:
            return []
        picking: list[Step] = [PickTogether()]
        if ability(state, FELLOWSHIP) == "gandalf":
            picking = [PickOpenly(SAURON), IgnoreSauronCard(), ReplaceMagic(SAURON), PickOpenly(FELLOWSHIP)]
        elif len(state.players[SAURON].hand) == 1:
            picking = [PickOpenly(side) for side in SIDES]
        return [
            *picking,
            OfferSarumanRefusal(),
            OfferTheFour(),
            IgnoreSauronCard(),
            ReplaceMagic(SAURON),
            EyeCancels(),
            ReplaceMagic(FELLOWSHIP),
            ResolveTextCards(),
        ]


def _in_order(side: Side, cards: Iterable[str]) -> tuple[str, ...]:
    held = set(cards)
    return tuple(card for card in COMBAT[side] if card in held)


def _count_as(state: State, side: Side, card: str | None, kind: str, text: str) -> None:
    """Make the card that a side played count as another, or as nothing, and report it."""
    state.fight.fighters[side] = replace(state.fight.fighters[side], card=card)
    state.tell(kind, text, card_of=side, counts_as=card or "")


def _take_back(state: State, side: Side) -> None:
    player, played = state.players[side], state.fight.fighters[side].played
    assert played
    player.hand = _in_order(side, (*player.hand, played))


def put_cards_away(state: State) -> None:
    """Played cards are discarded. Once the hands are empty, both sides take all nine back (CF-4.7)."""
    for side, player in state.players.items():
        if played := state.fight.fighters[side].played:
            player.discards = _in_order(side, (*player.discards, played))
    if not state.players[SAURON].hand and not state.result:
        for player in state.players.values():
            player.hand, player.discards = player.discards, ()
        state.tell("recycle", "Both hands are empty, so both sides take all nine cards back.")


def _ignorer(state: State, card: str) -> str | None:
    """The name of the fighter whose ability makes this card of Sauron's count for nothing, if any.

    The Cave Troll voids every card (CF-6.18), variant Frodo the text cards (CF-8.1), and Elrond the Eye and
    Magic (CF-8.5).
    """
    ours = ability(state, FELLOWSHIP)
    if fighter(state, SAURON).id == "cave-troll":
        return fighter(state, SAURON).phrase
    if (ours == "variant-frodo" and not COMBAT[SAURON][card].value) or (
        ours == "elrond" and card in (EYE, MAGIC)
    ):
        return fighter(state, FELLOWSHIP).phrase
    return None


def _ways_out(state: State, side: Side) -> list[str]:
    """The Retreat card takes the Fellowship's fighter backward, and Sauron's sideways (CF-5.5)."""
    region = state.fight.region
    return retreats(state, side, SIDEWAYS[region] if side == SAURON else BACKWARD[side][region])


def _card_options(
    state: State, side: Side, cards: Iterable[str], step: Callable[[Side, str], Step]
) -> list[Option]:
    options, own = [], strength(state, side)
    for id in cards:
        card = COMBAT[side][id]
        if side == SAURON and (ignorer := _ignorer(state, id)):
            note = f"No effect, because of {ignorer}"
        elif id == RETREAT and not _ways_out(state, side):
            note = "No effect: there is nowhere to go"
        elif id == MAGIC:
            note = f"Your discards: {card_names(side, state.players[side].discards)}"
        else:
            note = card.text or f"Total {own + card.value}"
        options.append(Option(id, card.name, [step(side, id)], note))
    return options


def _situation(state: State, side: Side) -> str:
    enemy = ENEMY[side]
    abilities = [
        f"{fighter(state, s).name}: {fighter(state, s).gist}." for s in (side, enemy) if ability(state, s)
    ]
    theirs = state.fight.fighters[enemy]
    if theirs.played:
        cards = f"{SUBJECT[enemy]} has played {card_names(enemy, [theirs.card or theirs.played])}."
    else:
        cards = f"{SUBJECT[enemy]} holds: {card_names(enemy, state.players[enemy].hand)}."
    return "\n".join([matchup(state), *abilities, cards])


def _pick(state: State, side: Side, cards: Iterable[str], ask: str) -> Menu:
    options = _card_options(state, side, cards, ShowCard)
    text = f"{ask}\n{_situation(state, side)}"
    return Menu(
        "card", text, options, secret=len(options) > 1, pictured=True, waiting_for="pick a combat card"
    )


class PickTogether(kernel.AskTogether[State]):
    """Both sides secretly pick a combat card, and the two are shown together (CF-4.4)."""

    def questions(self, state: State) -> dict[Side, Prompt]:
        menus = {
            side: _pick(state, side, state.players[side].hand, "Pick your combat card.") for side in SIDES
        }
        offer_palantir(state, menus[SAURON])
        return dict(menus)

    def answered(self, state: State, seat: Side, prompt: Prompt, answer: Answer) -> Steps:
        steps = prompt.steps(answer)
        if isinstance(steps[0], LookInPalantir):
            return [*steps, self]
        if ENEMY[seat] not in dict(self.sealed):
            text = f"You picked {prompt.describe(answer)}. You can change it until the other card is in."
            state.tell("picked", text, audience=(seat,))
        return super().answered(state, seat, prompt, answer)


class PickOpenly(Ask):
    """A card that is shown at once: against Gandalf, after Saruman's refusal, or the last in the hand."""

    side: Side
    barred: str | None = None

    def question(self, state: State) -> Question:
        cards = [card for card in state.players[self.side].hand if card != self.barred]
        is_first = state.fight.fighters[ENEMY[self.side]].played is None
        ask = "Pick your combat card." + " Gandalf sees it before he picks his." * is_first
        return self.side, _pick(state, self.side, cards, ask)


class ShowCard(Do):
    side: Side
    card: str

    def run(self, state: State) -> None:
        side, card, player = self.side, COMBAT[self.side][self.card], state.players[self.side]
        player.hand = tuple(held for held in player.hand if held != self.card)
        state.fight.fighters[side] = replace(state.fight.fighters[side], played=self.card, card=self.card)
        state.tell("card", f"{SUBJECT[side]} plays {card.name}.", side=side, card=self.card)


class OfferSarumanRefusal(Ask, tag="OfferRefusal"):
    """Once the cards are shown, variant Saruman may make the Fellowship play another (CF-8.15)."""

    def question(self, state: State) -> Question:
        if fighter(state, SAURON).id != "variant-saruman" or not state.players[FELLOWSHIP].hand:
            return None
        left = card_names(FELLOWSHIP, state.players[FELLOWSHIP].hand)
        return SAURON, Menu(
            "refuse-card",
            f"Saruman may refuse the Fellowship’s card.\n{_on_the_table(state)}\nIt also holds: {left}.",
            [
                Option("refuse", "Make it play another", [RefuseCard()]),
                Option("accept", "Let the card stand"),
            ],
            waiting_for="decide whether Saruman refuses the card",
        )


def _on_the_table(state: State) -> str:
    cards = {
        side: card_names(side, filter(None, [f.card or f.played])) for side, f in state.fight.fighters.items()
    }
    return f"{matchup(state)}\nThe Fellowship has played {cards[FELLOWSHIP]}, and Sauron {cards[SAURON]}."


class RefuseCard(Do):
    def run(self, state: State) -> Steps:
        first = state.fight.fighters[FELLOWSHIP]
        _take_back(state, FELLOWSHIP)
        state.fight.fighters[FELLOWSHIP] = replace(first, played=None, card=None)
        state.tell("ability", "Saruman makes the Fellowship take its card back and play another.")
        return [PickOpenly(FELLOWSHIP, barred=first.played)]


class OfferTheFour(Ask):
    """Once the cards are shown, the Mouth of Sauron may change his card for the 4 (CF-8.14)."""

    def question(self, state: State) -> Question:
        mouth = state.fight.fighters[SAURON]
        if mouth.character != "mouth-of-sauron" or mouth.card == FOUR:
            return None
        fate = "returns to your hand" if FOUR in state.players[SAURON].hand else "is discarded all the same"
        return SAURON, Menu(
            "the-four",
            f"The Mouth of Sauron may change his card for the 4.\n{_on_the_table(state)}",
            [
                Option(FOUR, "Change to the 4", [TakeTheFour()], f"Your first card {fate}"),
                Option("keep", "Keep it"),
            ],
            waiting_for="decide whether the Mouth changes his card",
        )


class TakeTheFour(Do):
    def run(self, state: State) -> Steps:
        if FOUR in state.players[SAURON].hand:
            _take_back(state, SAURON)
            state.tell("ability", "The Mouth of Sauron takes his card back.")
            return [ShowCard(SAURON, FOUR)]
        _count_as(state, SAURON, FOUR, "ability", "The Mouth of Sauron changes his card for the discarded 4.")
        return []


class IgnoreSauronCard(Do):
    def run(self, state: State) -> None:
        card = state.fight.fighters[SAURON].card
        if card and (ignorer := _ignorer(state, card)):
            _count_as(state, SAURON, None, "ability", f"Sauron’s card has no effect, because of {ignorer}.")


class ReplaceMagic(Ask):
    """Magic is replaced by a card from its owner's discards, and does nothing if there is none (CF-5.1)."""

    side: Side

    def question(self, state: State) -> Question:
        if state.fight.fighters[self.side].card != MAGIC:
            return None
        options = _card_options(state, self.side, state.players[self.side].discards, PlayDiscardAsMagic)
        return self.side, Menu(
            "magic",
            f"Magic: which of your discards does it become?\n{_situation(state, self.side)}",
            options or [Option("nothing", "Nothing", [PlayDiscardAsMagic(self.side, None)])],
            waiting_for="replace Magic",
        )


class PlayDiscardAsMagic(Do, tag="Conjure"):
    side: Side
    card: str | None

    def run(self, state: State) -> None:
        effect = f"becomes {COMBAT[self.side][self.card].name}" if self.card else "has no discard to become"
        _count_as(state, self.side, self.card, "magic", f"{SUBJECT[self.side]}’s Magic {effect}.")


class EyeCancels(Do):
    """The Eye of Sauron cancels the Fellowship's text card, but not a number (CF-5.2)."""

    def run(self, state: State) -> None:
        card = state.fight.fighters[FELLOWSHIP].card
        if state.fight.fighters[SAURON].card == EYE and card and not COMBAT[FELLOWSHIP][card].value:
            _count_as(
                state,
                FELLOWSHIP,
                None,
                "cancel",
                f"The Eye of Sauron cancels {COMBAT[FELLOWSHIP][card].name}.",
            )


class ResolveTextCards(Do, tag="ResolveText"):
    """Sauron's Retreat, then the Fellowship's text card (CF-5.3 to CF-5.6)."""

    def run(self, state: State) -> Steps:
        cards = {side: state.fight.fighters[side].card for side in SIDES}
        leaving: list[Step] = []
        for side in (SAURON, FELLOWSHIP):
            if cards[side] == RETREAT and _ways_out(state, side):
                leaving.append(ChooseRetreat(side))
            elif cards[side] == RETREAT:
                state.tell("no-retreat", f"{fighter(state, side).does('has', 'have')} nowhere to retreat to.")
        if leaving:
            return [*leaving, STOP]
        if cards[FELLOWSHIP] == SACRIFICE:
            state.tell("sacrifice", "The Noble Sacrifice takes both fighters.")
            return [DefeatUnlessWormtongueEscapes(SIDES)]
        if cards[FELLOWSHIP] == CLOAK and (card := cards[SAURON]) and COMBAT[SAURON][card].value:
            _count_as(state, SAURON, None, "cancel", f"The Elven Cloak makes Sauron’s {card} count 0.")
        return []


class ChooseRetreat(Ask):
    side: Side

    def question(self, state: State) -> Question:
        options = retreat_options(self.side, _ways_out(state, self.side))
        text = f"{fighter(state, self.side).subject} must retreat. Where to?"
        return self.side, Menu("retreat", text, options, waiting_for="choose where to retreat")
