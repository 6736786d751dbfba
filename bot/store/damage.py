"""What the store says of a game whose saved data cannot be read."""

import zlib
from typing import NamedTuple

import msgspec

from rules import Refused

UNREADABLE = (zlib.error, msgspec.MsgspecError, TypeError, ValueError)
"""What decoding raises when it is given damaged bytes, or a value of the wrong type."""


class DamagedGame(Refused):
    """Something that cannot be done without is unreadable."""

    def __init__(self, table_id: int, part: str, advice: str = "The host can use “redarrow check”.") -> None:
        super().__init__(f"Game {table_id} is damaged: {part} cannot be read. {advice}")
        self.table_id, self.part = table_id, part


class BlankedData(NamedTuple):
    """Something unreadable that a game can do without. A blank was read in its place."""

    table_id: int
    part: str
