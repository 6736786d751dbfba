"""What players and the rulebook call the skirmish's figures."""

from bot.play.names import Names
from rules.kernel.words import capital
from rules.skirmish.figures import FIGURES, ORC, TREE, TRIBE_NAME

_RULEBOOK_NAMES = {
    "orc": ("orc, no shield", "orcs, no shields"),
    "shield-orc": ("orc, shield and hand weapon",),
    "wizard": ("wizard on foot", "wizard with magic"),
    "mounted-wizard": ("wizard, mounted", "mounted wizard with magic"),
    "ent": ("Ent, with 3 trees",),
}


def _names_of(figure: str) -> list[str]:
    """Every name that the bot or the rulebook gives it."""
    stats = FIGURES[figure]
    own = [capital(stats.name), stats.plural, *_RULEBOOK_NAMES.get(figure, ())]
    return own + [f"{tribe} {name}" for tribe in TRIBE_NAME.values() for name in own if stats.kind == ORC]


FIGURE_NAMES: Names = {id: _names_of(id) for id in FIGURES if id != TREE}
