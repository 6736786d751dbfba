"""What the rules raise."""


class Refused(ValueError):
    """The input is not allowed. The reason is written for the player."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class UnreadableSave(Refused):
    """The bytes are not a save that this release can open."""


class RulesError(RuntimeError):
    """A fault in the rules code, never in the player's input."""
