"""What matters most in a run of events: who was defeated."""

from collections.abc import Sequence

from rules.confrontation.state import State
from rules.kernel import Event
from rules.kernel.news import EventRanking


class ConfrontationEventRanking(EventRanking):
    important = ("defeat", "retreat")
    bookkeeping = ("ready", "recycle")
    battle_starts = ("attack",)
    combat_card_topics = ("card",)

    def is_in_battle(self, state: State) -> bool:
        return state.battle is not None

    def as_lead(self, event: Event, events: Sequence[Event], view: object) -> str:
        """Both fighters may fall."""
        alike = (each.text for each in events if (each.kind, each.cause) == (event.kind, event.cause))
        return " ".join(alike).removesuffix(".")
