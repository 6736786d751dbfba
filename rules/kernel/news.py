"""Which of a game's events matter most, and which belong to a battle. Play does not depend on it."""

from collections.abc import Sequence
from typing import Any

from rules.kernel.events import Event
from rules.kernel.prompts import Prompt


class EventRanking:
    """By default every event is told alike, and there are no battles."""

    important: tuple[str, ...] = ()
    """The kinds of event that can lead a report, the most important first."""
    bookkeeping: tuple[str, ...] = ()
    """The kinds of event that go in small print."""
    battle_starts: tuple[str, ...] = ()
    """The kinds of event that begin a battle."""
    combat_card_topics: tuple[str, ...] = ()
    """The topics of the secret questions that ask for a Combat card."""
    action_topics: tuple[str, ...] = ()
    """The topics of the questions that begin an action. With these and a `win_chance`, a game is reviewed."""

    def is_in_battle(self, state: Any) -> bool:
        return False

    def is_asked_by_dm(self, state: Any, prompt: Prompt) -> bool:
        """Whether the question always goes by DM. Any secret one does for a player who has not just moved."""
        return prompt.secret and prompt.topic in self.combat_card_topics

    def lead(self, events: Sequence[Event], view: Any) -> str:
        """What mattered most in these public events, which led to this view. Empty if nothing stands out."""
        for kind in self.important:
            for event in reversed(events):
                if event.kind == kind and (words := self.as_lead(event, events, view)):
                    return words
        return ""

    def highlights(self, events: Sequence[Event], most: int) -> list[Event]:
        """The most important of these events, and of equals the latest, in the order in which they came."""
        ranks = {kind: len(self.important) - place for place, kind in enumerate(self.important)}
        news = [place for place, event in enumerate(events) if event.kind not in self.bookkeeping]
        best = sorted(news, key=lambda place: ranks.get(events[place].kind, 0))[-most:]
        return [events[place] for place in sorted(best)]

    def as_lead(self, event: Event, events: Sequence[Event], view: Any) -> str:
        """An event of an important kind in a few words, or nothing if this one is not worth it."""
        return event.text.partition(". ")[0].removesuffix(".")
