"""Picking, showing and resolving the combat cards (CF-4.4, CF-4.5, CF-4.7, CF-5)."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from rules import kernel
from rules.confrontation.asking import Ask, LookInPalantir, offer_palantir
from rules.confrontation.board import (
    BACKWARD,
    ENEMY,
    FELLOWSHIP,
    SAURON,
    SIDES,
    SIDEWAYS,
    SUBJECT,
    Side,
)
from rules.confrontation.cards import CLOAK, COMBAT, EYE, MAGIC, RETREAT, SACRIFICE
from rules.confrontation.outcomes import STOP, Fall, retreat_options
from rules.confrontation.position import ability, fighter, retreats, strength
from rules.confrontation.state import Do, Game, Question, Step, Steps
from rules.confrontation.words import card_names, matchup
from rules.kernel import Answer, Menu, Option, Prompt

FOUR = "4"


class PlayCards(Do):
    def run(self, game: Game) -> Steps:
        if game.fight.no_cards:
            return []
        picking: list[Step] = [PickTogether()]
        if ability(game, FELLOWSHIP) == "gandalf":
            picking = [PickOpenly(SAURON), IgnoreSauronCard(), ReplaceMagic(SAURON), PickOpenly(FELLOWSHIP)]
        elif len(game.players[SAURON].hand) == 1:
            picking = [PickOpenly(side) for side in SIDES]
        return [
            *picking,
            OfferRefusal(),
            OfferTheFour(),
            IgnoreSauronCard(),
            ReplaceMagic(SAURON),
            EyeCancels(),
            ReplaceMagic(FELLOWSHIP),
            ResolveText(),
        ]


def _in_order(side: Side, cards: Iterable[str]) -> tuple[str, ...]:
    held = set(cards)
    return tuple(card for card in COMBAT[side] if card in held)


def _count_as(game: Game, side: Side, card: str | None) -> None:
    game.fight.fighters[side] = replace(game.fight.fighters[side], card=card)


def _take_back(game: Game, side: Side) -> None:
    player, played = game.players[side], game.fight.fighters[side].played
    assert played
    player.hand = _in_order(side, (*player.hand, played))


def put_cards_away(game: Game) -> None:
    """Played cards are discarded. Once the hands are empty, both sides take all nine back (CF-4.7)."""
    for side, player in game.players.items():
        if played := game.fight.fighters[side].played:
            player.discards = _in_order(side, (*player.discards, played))
    if not game.players[SAURON].hand and not game.result:
        for player in game.players.values():
            player.hand, player.discards = player.discards, ()
        game.tell("recycle", "Both hands are empty, so both sides take all nine cards back.")


def _ignorer(game: Game, card: str) -> str | None:
    """The name of the fighter whose ability makes this card of Sauron's count for nothing, if any.

    The Cave Troll voids every card (CF-6.18), variant Frodo the text cards (CF-8.1), and Elrond the Eye and
    Magic (CF-8.5).
    """
    ours = ability(game, FELLOWSHIP)
    if fighter(game, SAURON).id == "cave-troll":
        return fighter(game, SAURON).phrase
    if (ours == "variant-frodo" and not COMBAT[SAURON][card].value) or (
        ours == "elrond" and card in (EYE, MAGIC)
    ):
        return fighter(game, FELLOWSHIP).phrase
    return None


def _ways_out(game: Game, side: Side) -> list[str]:
    """The Retreat card takes the Fellowship's fighter backward, and Sauron's sideways (CF-5.5)."""
    region = game.fight.region
    return retreats(game, side, SIDEWAYS[region] if side == SAURON else BACKWARD[side][region])


def _card_options(
    game: Game, side: Side, cards: Iterable[str], step: Callable[[Side, str], Step]
) -> list[Option]:
    options, own = [], strength(game, side)
    for id in cards:
        card = COMBAT[side][id]
        if side == SAURON and (ignorer := _ignorer(game, id)):
            note = f"No effect, because of {ignorer}"
        elif id == RETREAT and not _ways_out(game, side):
            note = "No effect: there is nowhere to go"
        elif id == MAGIC:
            note = f"Your discards: {card_names(side, game.players[side].discards)}"
        else:
            note = card.text or f"Total {own + card.value}"
        options.append(Option(id, card.name, [step(side, id)], note))
    return options


def _situation(game: Game, side: Side) -> str:
    enemy = ENEMY[side]
    abilities = [
        f"{fighter(game, s).name}: {fighter(game, s).gist}." for s in (side, enemy) if ability(game, s)
    ]
    theirs = game.fight.fighters[enemy]
    if theirs.played:
        cards = f"{SUBJECT[enemy]} has played {card_names(enemy, [theirs.card or theirs.played])}."
    else:
        cards = f"{SUBJECT[enemy]} holds: {card_names(enemy, game.players[enemy].hand)}."
    return "\n".join([matchup(game), *abilities, cards])


def _pick(game: Game, side: Side, cards: Iterable[str], ask: str) -> Menu:
    options = _card_options(game, side, cards, ShowCard)
    text = f"{ask}\n{_situation(game, side)}"
    return Menu(
        "card", text, options, secret=len(options) > 1, pictured=True, waiting_for="pick a combat card"
    )


class PickTogether(kernel.AskTogether[Game]):
    """Both sides secretly pick a combat card, and the two are shown together (CF-4.4)."""

    def questions(self, game: Game) -> dict[Side, Prompt]:
        menus = {side: _pick(game, side, game.players[side].hand, "Pick your combat card.") for side in SIDES}
        offer_palantir(game, menus[SAURON])
        return dict(menus)

    def answered(self, game: Game, seat: Side, prompt: Prompt, answer: Answer) -> Steps:
        steps = prompt.steps(answer)
        if isinstance(steps[0], LookInPalantir):
            return [*steps, self]
        if ENEMY[seat] not in dict(self.sealed):
            text = f"You picked {prompt.describe(answer)}. You can change it until the other card is in."
            game.tell("picked", text, audience=(seat,))
        return super().answered(game, seat, prompt, answer)


class PickOpenly(Ask):
    """A card that is shown at once: against Gandalf, after Saruman's refusal, or the last in the hand."""

    side: Side
    barred: str | None = None

    def question(self, game: Game) -> Question:
        cards = [card for card in game.players[self.side].hand if card != self.barred]
        is_first = game.fight.fighters[ENEMY[self.side]].played is None
        ask = "Pick your combat card." + " Gandalf sees it before he picks his." * is_first
        return self.side, _pick(game, self.side, cards, ask)


class ShowCard(Do):
    side: Side
    card: str

    def run(self, game: Game) -> None:
        side, card, player = self.side, COMBAT[self.side][self.card], game.players[self.side]
        player.hand = tuple(held for held in player.hand if held != self.card)
        game.fight.fighters[side] = replace(game.fight.fighters[side], played=self.card, card=self.card)
        game.tell("card", f"{SUBJECT[side]} plays {card.name}.", side=side, card=self.card)


class OfferRefusal(Ask):
    """Once the cards are shown, variant Saruman may make the Fellowship play another (CF-8.15)."""

    def question(self, game: Game) -> Question:
        if fighter(game, SAURON).id != "variant-saruman" or not game.players[FELLOWSHIP].hand:
            return None
        left = card_names(FELLOWSHIP, game.players[FELLOWSHIP].hand)
        return SAURON, Menu(
            "refuse-card",
            f"Saruman may refuse the Fellowship’s card.\n{_on_the_table(game)}\nIt also holds: {left}.",
            [
                Option("refuse", "Make it play another", [RefuseCard()]),
                Option("accept", "Let the card stand"),
            ],
            waiting_for="decide whether Saruman refuses the card",
        )


def _on_the_table(game: Game) -> str:
    cards = {
        side: card_names(side, filter(None, [f.card or f.played])) for side, f in game.fight.fighters.items()
    }
    return f"{matchup(game)}\nThe Fellowship has played {cards[FELLOWSHIP]}, and Sauron {cards[SAURON]}."


class RefuseCard(Do):
    def run(self, game: Game) -> Steps:
        first = game.fight.fighters[FELLOWSHIP]
        _take_back(game, FELLOWSHIP)
        game.fight.fighters[FELLOWSHIP] = replace(first, played=None, card=None)
        game.tell("ability", "Saruman makes the Fellowship take its card back and play another.")
        return [PickOpenly(FELLOWSHIP, barred=first.played)]


class OfferTheFour(Ask):
    """Once the cards are shown, the Mouth of Sauron may change his card for the 4 (CF-8.14)."""

    def question(self, game: Game) -> Question:
        mouth = game.fight.fighters[SAURON]
        if mouth.character != "mouth-of-sauron" or mouth.card == FOUR:
            return None
        fate = "returns to your hand" if FOUR in game.players[SAURON].hand else "is discarded all the same"
        return SAURON, Menu(
            "the-four",
            f"The Mouth of Sauron may change his card for the 4.\n{_on_the_table(game)}",
            [
                Option(FOUR, "Change to the 4", [TakeTheFour()], f"Your first card {fate}"),
                Option("keep", "Keep it"),
            ],
            waiting_for="decide whether the Mouth changes his card",
        )


class TakeTheFour(Do):
    def run(self, game: Game) -> Steps:
        if FOUR in game.players[SAURON].hand:
            _take_back(game, SAURON)
            game.tell("ability", "The Mouth of Sauron takes his card back.")
            return [ShowCard(SAURON, FOUR)]
        _count_as(game, SAURON, FOUR)
        game.tell("ability", "The Mouth of Sauron changes his card for the discarded 4.")
        return []


class IgnoreSauronCard(Do):
    def run(self, game: Game) -> None:
        card = game.fight.fighters[SAURON].card
        if card and (ignorer := _ignorer(game, card)):
            _count_as(game, SAURON, None)
            game.tell("ability", f"Sauron’s card has no effect, because of {ignorer}.")


class ReplaceMagic(Ask):
    """Magic is replaced by a card from its owner's discards, and does nothing if there is none (CF-5.1)."""

    side: Side

    def question(self, game: Game) -> Question:
        if game.fight.fighters[self.side].card != MAGIC:
            return None
        options = _card_options(game, self.side, game.players[self.side].discards, Conjure)
        return self.side, Menu(
            "magic",
            f"Magic: which of your discards does it become?\n{_situation(game, self.side)}",
            options or [Option("nothing", "Nothing", [Conjure(self.side, None)])],
            waiting_for="replace Magic",
        )


class Conjure(Do):
    side: Side
    card: str | None

    def run(self, game: Game) -> None:
        _count_as(game, self.side, self.card)
        effect = f"becomes {COMBAT[self.side][self.card].name}" if self.card else "has no discard to become"
        game.tell("magic", f"{SUBJECT[self.side]}’s Magic {effect}.")


class EyeCancels(Do):
    """The Eye of Sauron cancels the Fellowship's text card, but not a number (CF-5.2)."""

    def run(self, game: Game) -> None:
        card = game.fight.fighters[FELLOWSHIP].card
        if game.fight.fighters[SAURON].card == EYE and card and not COMBAT[FELLOWSHIP][card].value:
            _count_as(game, FELLOWSHIP, None)
            game.tell("cancel", f"The Eye of Sauron cancels {COMBAT[FELLOWSHIP][card].name}.")


class ResolveText(Do):
    """Sauron's Retreat, then the Fellowship's text card (CF-5.3 to CF-5.6)."""

    def run(self, game: Game) -> Steps:
        cards = {side: game.fight.fighters[side].card for side in SIDES}
        leaving: list[Step] = []
        for side in (SAURON, FELLOWSHIP):
            if cards[side] == RETREAT and _ways_out(game, side):
                leaving.append(ChooseRetreat(side))
            elif cards[side] == RETREAT:
                game.tell("no-retreat", f"{fighter(game, side).does('has', 'have')} nowhere to retreat to.")
        if leaving:
            return [*leaving, STOP]
        if cards[FELLOWSHIP] == SACRIFICE:
            game.tell("sacrifice", "The Noble Sacrifice takes both fighters.")
            return [Fall(SIDES)]
        if cards[FELLOWSHIP] == CLOAK and (card := cards[SAURON]) and COMBAT[SAURON][card].value:
            _count_as(game, SAURON, None)
            game.tell("cancel", f"The Elven Cloak makes Sauron’s {card} count 0.")
        return []


class ChooseRetreat(Ask):
    side: Side

    def question(self, game: Game) -> Question:
        options = retreat_options(self.side, _ways_out(game, self.side))
        text = f"{fighter(game, self.side).subject} must retreat. Where to?"
        return self.side, Menu("retreat", text, options, waiting_for="choose where to retreat")
