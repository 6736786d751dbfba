"""/fellowship: what a die does with the Fellowship, and the Fellowship phase."""

from bot.games.entry import Blank, Shortcut, Typed
from bot.games.wotr.blanks import die, offer, open_topic, pay, region
from bot.games.wotr.names import CHARACTERS
from bot.play.moves import Sitting
from bot.play.names import Names, resolve
from bot.play.rehearsal import Given
from bot.play.wishes import again
from bot.store.records import Wish
from rules import Refused
from rules.wotr.pieces import COMPANIONS

_PHASE = "fellowship-phase"
_BY_DIE = ("fellowship", "hide", "separate")
_IN_ORDER = ("declare", "enter-mordor", "guide", "done")
"""TURN-2."""
_DEEDS: Names = {
    "fellowship": ("Move",),
    "hide": ("Hide",),
    "separate": ("Separate Companions",),
    "done": ("Stay undeclared", "Leave it", "None"),
    "declare": ("Declare",),
    "guide": ("Change the Guide",),
    "enter-mordor": ("Enter Mordor",),
}
_COMPANIONS: Names = {id: known for id, known in CHARACTERS.items() if id in COMPANIONS}


def _wishes(sitting: Sitting, typed: Typed) -> list[Wish]:
    deed = resolve(typed["action"], _DEEDS, "action")
    if deed == "separate":
        who = [Wish(("separate",), words=typed["who"], blank="who")] if "who" in typed else []
        return [pay(sitting, typed, deed), *who, *region("companions-to", typed, "region")]
    if deed in _BY_DIE:
        return [pay(sitting, typed, deed)]
    if deed == "guide":
        guides = _guides(sitting, typed)
        asked = sitting.rehearsal and sitting.rehearsal.prompt
        if open_topic(sitting) == "guide" or (asked and asked.topic == "guide"):
            # The command that separated Companions may be waiting with where they go.
            waiting = [wish for wish in sitting.player.draft.wishes if "guide" not in wish.topics]
            return [Wish(("guide",), guides), *waiting]
        return _among_the_draft(sitting, deed, [Wish((_PHASE,), tuple(f"guide:{id}" for id in guides))])
    if deed == "done" and sitting.rehearsal and ("declare",) in sitting.rehearsal.answers:
        raise Refused(
            "The move that you have begun declares the Fellowship. Press Play, and then Start over to stay "
            "undeclared, or Confirm to declare."
        )
    place = region("fellowship-to", typed, "region") if deed == "declare" else []
    return _among_the_draft(sitting, deed, [Wish((_PHASE,), (deed,)), *place])


def _guides(sitting: Sitting, typed: Typed) -> tuple[str, ...]:
    company = sitting.view.fellowship.companions
    if "who" not in typed:
        return company or ("nobody",)
    # "Gandalf" is the Grey: the White is never in the Fellowship.
    return (resolve(typed["who"], {id: _COMPANIONS[id] for id in company} or _COMPANIONS, "Companion here"),)


def _among_the_draft(sitting: Sitting, deed: str, wishes: list[Wish]) -> list[Wish]:
    """The phase may be typed in any order: the deed is put in its place among those drafted already."""
    draft = sitting.rehearsal
    if draft is None or open_topic(sitting) != _PHASE or (draft.prompt and draft.prompt.topic == _PHASE):
        return wishes
    drafted: dict[str, list[Given]] = {name: [] for name in _IN_ORDER}
    for given in draft.given:
        if given.prompt.topic == _PHASE:
            answers = drafted[given.answer[0].partition(":")[0]]
        answers.append(given)
    earlier = _IN_ORDER[: _IN_ORDER.index(deed)]
    before = [given for name in earlier for given in drafted[name]]
    after = drafted["guide"] if deed in ("declare", "enter-mordor") else []
    return [*again(before), *wishes, *again(after)]


def _company(sitting: Sitting, typed: Typed) -> Names:
    return {CHARACTERS[id][0]: CHARACTERS[id] for id in sitting.view.fellowship.companions}


FELLOWSHIP = Shortcut(
    "fellowship",
    "Move, hide or declare the Fellowship, or change who is in it",
    [
        Blank("action", "What the Fellowship does", lambda *_: _DEEDS, required=True),
        Blank(
            "region",
            "Where it is declared, or where the Companions go",
            offer(_wishes, ["fellowship-to", "companions-to"], "action", "who"),
        ),
        Blank("who", "The new Guide, or the Companions who leave", _company),
        die(*_BY_DIE),
    ],
    _wishes,
    finishes=False,  # After one deed of the phase, the player may want another.
)
