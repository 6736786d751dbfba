"""The reasons for answers whose steps give none: declining an offer, and the choices within an Event."""

from rules.kernel import Answer, Prompt
from rules.wotr.cards.vocabulary import AskCardQuestion
from rules.wotr.components.card_catalog import CARDS
from rules.wotr.state import State

_DECLINES = (("done",), ("none",), ("keep",), ("neither",))
_FOR_DECLINING = {
    "advance": "Your Army keeps its hold on the region that it attacked from",
    "after-tile": "Another tile could be worse, and you keep the means to replace a later one",
    "companions-from": "The other Companions go on helping where they are",
    "draw": "Your hand stays as it is, so you need discard nothing",
    "extra-card": "Your cards are kept for later, or for a battle",
    "fellowship-phase": "The Fellowship is ready for the turn",
    "fly-from": "The other Nazgûl go on leading or hunting where they are",
    "move-from": "Your other Armies go on holding their regions",
}
_FOR_ACCEPTING = {
    "breaking": "Those who stay can go on absorbing damage for the Ring-bearers",
    "card-regions": "Each of these regions gains 2 Regulars",
    "stacking": "The unit goes back to your reinforcements, and can be mustered again",
    "summon": "More Nazgûl give the Witch-king's Army more re-rolls",
    "worn": "The Free Peoples lose a Character card, at no cost to you",
}


def plain_reason(state: State, prompt: Prompt, answer: Answer) -> str:
    """A clause with no full stop. It is empty if there is nothing to say."""
    step, declines = state.stack[-1], answer in _DECLINES
    if isinstance(step, AskCardQuestion) and not declines:
        return CARDS[step.card].text.removesuffix(".")
    return (_FOR_DECLINING if declines else _FOR_ACCEPTING).get(prompt.topic, "")
