"""What each expansion option does. The rules reach these through `hooks`."""

from collections.abc import Mapping

from rules.wotr.hooks import Expansion
from rules.wotr.lome.expansion import COUNCIL, LOME

EXPANSIONS: Mapping[str, Expansion] = {"lome": LOME, "council": COUNCIL}
