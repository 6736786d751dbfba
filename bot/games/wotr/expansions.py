"""The options of /new for the expansions, and what a game without them leaves out of /lookup and /rule."""

from functools import cache

from bot.games.entry import GameRequest, Setting
from bot.games.wotr import names
from rules import Refused
from rules.kernel.words import listed
from rules.wotr import rulebook
from rules.wotr.components.rulesets import OPTIONS, Ruleset
from rules.wotr.view import View

SETTINGS = tuple(
    Setting(
        id,
        f"Play with {one.title}" + (f". It needs “{one.needs}” too" if one.needs else ", an expansion"),
        bool,
        label=one.title,
        in_game_new=False,
    )
    for id, one in OPTIONS.items()
)
HELP_PAGES = {id: one.title for id, one in OPTIONS.items() if not one.needs}


def read(request: GameRequest) -> tuple[dict[str, bool], list[str]]:
    """The rules' options, and the same in words."""
    chosen = {id: one for id, one in OPTIONS.items() if request.settings.get(id)}
    for one in chosen.values():
        if one.needs and one.needs not in chosen:
            raise Refused(f"{one.title} is part of {OPTIONS[one.needs].title}. Set “{one.needs}” as well.")
    titles = listed([one.title.replace("The ", "the ", 1) for one in chosen.values()])
    return dict.fromkeys(chosen, True), [f"With {titles}."] * bool(chosen)


def left_out(view: View) -> frozenset[str]:
    return _left_out(view.ruleset)


@cache
def _left_out(ruleset: Ruleset) -> frozenset[str]:
    topics = names.TOPICS.keys() - names.topics(ruleset).keys()
    return frozenset(topics | rulebook.RULES.keys() - rulebook.in_force(ruleset))
