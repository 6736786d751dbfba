"""/fellowship: what a die does with the Fellowship, and the Fellowship phase."""

from bot.games.entry import CommandOption, Shortcut, Typed
from bot.games.wotr.command_options import die, offer, open_topic, pay, region
from bot.games.wotr.names import CHARACTERS
from bot.play.drafts.preview import GivenAnswer
from bot.play.drafts.typed_choices import again
from bot.play.moves import PlayerContext
from bot.play.names import Names, resolve
from bot.store.records import TypedChoice
from rules import Refused
from rules.wotr.components.pieces import FELLOWSHIP as SETTING_OUT

_PHASE = "fellowship-phase"
_BY_DIE = ("fellowship", "hide", "separate")
_IN_ORDER = ("declare", "enter-mordor", "guide", "done")
"""TURN-2."""
_ACTIONS: Names = {
    "fellowship": ("Move",),
    "hide": ("Hide",),
    "separate": ("Separate Companions",),
    "done": ("Stay undeclared", "Leave it", "None"),
    "declare": ("Declare",),
    "guide": ("Change the Guide",),
    "enter-mordor": ("Enter Mordor",),
}


def _choices(context: PlayerContext, typed: Typed) -> list[TypedChoice]:
    action = resolve(typed["action"], _ACTIONS, "action")
    if action == "separate":
        who = [TypedChoice(("separate",), words=typed["who"], option="who")] if "who" in typed else []
        return [pay(context, typed, action), *who, *region("companions-to", typed, "region")]
    if action in _BY_DIE:
        return [pay(context, typed, action)]
    if action == "guide":
        guides = _guides(context, typed)
        asked = context.preview and context.preview.prompt
        if open_topic(context) == "guide" or (asked and asked.topic == "guide"):
            # The command that separated Companions may be waiting with where they go.
            waiting = [
                choice for choice in context.player.draft.typed_choices if "guide" not in choice.topics
            ]
            return [TypedChoice(("guide",), guides), *waiting]
        return _merged_with_draft(
            context, action, [TypedChoice((_PHASE,), tuple(f"guide:{id}" for id in guides))]
        )
    if action == "done" and context.preview and ("declare",) in context.preview.answers:
        raise Refused(
            "The move that you have begun declares the Fellowship. Press Play, and then Start over to stay "
            "undeclared, or Confirm to declare."
        )
    place = region("fellowship-to", typed, "region") if action == "declare" else []
    return _merged_with_draft(context, action, [TypedChoice((_PHASE,), (action,)), *place])


def _guides(context: PlayerContext, typed: Typed) -> tuple[str, ...]:
    company = context.view.fellowship.companions
    if "who" not in typed:
        return company or ("nobody",)
    # "Gandalf" is the Grey: the White is never in the Fellowship.
    return (resolve(typed["who"], {id: CHARACTERS[id] for id in company or SETTING_OUT}, "Companion here"),)


def _merged_with_draft(context: PlayerContext, action: str, choices: list[TypedChoice]) -> list[TypedChoice]:
    """The phase may be typed in any order: the action is put in its place among those drafted already."""
    draft = context.preview
    if draft is None or open_topic(context) != _PHASE or (draft.prompt and draft.prompt.topic == _PHASE):
        return choices
    drafted: dict[str, list[GivenAnswer]] = {name: [] for name in _IN_ORDER}
    for given in draft.given:
        if given.prompt.topic == _PHASE:
            answers = drafted[given.answer[0].partition(":")[0]]
        answers.append(given)
    earlier = _IN_ORDER[: _IN_ORDER.index(action)]
    before = [given for name in earlier for given in drafted[name]]
    after = drafted["guide"] if action in ("declare", "enter-mordor") else []
    return [*again(before), *choices, *again(after)]


def _companions(context: PlayerContext, typed: Typed) -> Names:
    return {CHARACTERS[id][0]: CHARACTERS[id] for id in context.view.fellowship.companions}


FELLOWSHIP = Shortcut(
    "fellowship",
    "Move, hide or declare the Fellowship, or change who is in it",
    [
        CommandOption("action", "What the Fellowship does", lambda *_: _ACTIONS, required=True),
        CommandOption(
            "region",
            "Where it is declared, or where the Companions go",
            offer(_choices, ["fellowship-to", "companions-to"], "action", "who"),
        ),
        CommandOption("who", "The new Guide, or the Companions who leave", _companions),
        die(*_BY_DIE),
    ],
    _choices,
    finishes=False,  # After one action of the phase, the player may want another.
)
