"""What the players are told."""

from typing import Any

from msgspec import Struct


class Event(Struct, frozen=True):
    """One thing that happened. Texts are plain sentences, with no markup."""

    kind: str
    text: str
    cause: str
    """Why it happened, as a short heading that a run of events shares."""
    audience: tuple[str, ...] | None = None
    """The seats that may read it. None means everyone, spectators too."""
    reveals_to: tuple[str, ...] = ()
    """The seats that learn from it something that was hidden from them."""
    detail: str = ""
    """Small print, such as the text of the card that was played."""
    facts: dict[str, Any] = {}
    """The same news as plain data: strings, numbers and lists of them."""

    def is_for(self, seat: str | None) -> bool:
        return self.audience is None or seat in self.audience
