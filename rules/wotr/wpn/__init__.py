"""WPN: a whole position on one line. The notation was designed by the wotr-protocol project."""

from rules.wotr.wpn.reading import read
from rules.wotr.wpn.writing import write

__all__ = ["read", "write"]
