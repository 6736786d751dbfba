"""What matters most in a run of events: a kingdom's fall, then its stronghold, then a battle."""

from rules.arnor.state import State
from rules.kernel.news import EventRanking
from rules.skirmish.news import SkirmishEventRanking


class ArnorEventRanking(EventRanking):
    important = ("fall", "stronghold", "slain", "victory", *SkirmishEventRanking.important, "control")
    bookkeeping = ("end-go", *SkirmishEventRanking.bookkeeping)
    battle_starts = ("assault", "stand", "victory")
    """A battle that asks nobody anything is first heard of at its end."""

    def is_in_battle(self, state: State) -> bool:
        """A battle on the skirmish table takes many turns, and each is reported as in a skirmish."""
        return bool(state.battles) and state.skirmish is None
