"""What the typed moves have in common: the die that pays, a region, and their suggestions."""

from collections.abc import Callable, Sequence

from bot.games.entry import Blank, Typed
from bot.games.typed import Filled, caught_up, some
from bot.games.wotr.names import FACES, REGIONS
from bot.play.moves import Sitting
from bot.play.names import Names, resolve
from bot.play.wishes import answers_to, questions_ahead
from bot.store.records import Wish
from rules import Menu
from rules.wotr.turn import actions_of

Offer = Callable[[Sitting, Typed], Names]
Lead = Callable[[Sitting, Typed], Sequence[Wish]]

_TOKEN = "token"
_PAYMENTS: Names = {**FACES, _TOKEN: ("Action Token",)}


def open_topic(sitting: Sitting) -> str:
    """The topic of the question before any draft."""
    return sitting.start.prompt.topic if sitting.start and sitting.start.prompt else ""


def actions_on_offer(sitting: Sitting) -> list[tuple[str, str]]:
    """Each die and action: as the draft has them, if it has used an Elven Ring, and as they were before."""
    menus = [rehearsal.prompt for rehearsal in (sitting.rehearsal, sitting.start) if rehearsal]
    return [
        option.id.partition(":")[::2]
        for menu in menus
        if isinstance(menu, Menu) and menu.topic == "action"
        for option in menu.options
    ]


def ways_to_buy(sitting: Sitting, action: str) -> tuple[str, ...]:
    """The action with each die. If none is on offer the rules explain the first, so it is the likeliest."""
    side = sitting.view.seat
    held = sitting.view.players[side].dice
    usual = [
        face for a in actions_of(sitting.state, side) if a.id == action and not a.note for face in a.faces
    ]
    faces = sorted(dict.fromkeys((*usual, *FACES)), key=lambda face: (face not in usual, face not in held))
    return tuple(f"{face}:{action}" for face in faces)


def pay(sitting: Sitting, typed: Typed, action: str, token: str = "") -> Wish:
    """Buy the action with the die that was named, or with any that will do."""
    if open_topic(sitting) == "action" and "die" in typed:
        face = resolve(typed["die"], _PAYMENTS if token else FACES, "die")
        return Wish(("action",), (f"{_TOKEN}:{token}" if face == _TOKEN else f"{face}:{action}",))
    # A card may already be asking what this command answers, and then no die is spent.
    return Wish(("action",), ways_to_buy(sitting, action), optional=True)


def region(topic: str, typed: Typed, blank: str) -> list[Wish]:
    if blank not in typed:
        return []
    return [Wish((topic,), (resolve(typed[blank], REGIONS, "region"),), blank=blank)]


def offer(lead: Lead, topics: Sequence[str], *earlier: str) -> Offer:
    """The legal answers to a question, given the `earlier` blanks."""

    def answers(sitting: Sitting, typed: Typed) -> Names:
        assert sitting.start
        wishes = lead(sitting, Filled({n: typed[n] for n in ("die", "what", *earlier) if n in typed}))
        start = sitting.resumed([*wishes, Wish(tuple(topics))])
        prompts = [prompt for prompt in start.unasked if prompt.topic in topics]
        prompts += questions_ahead(start, caught_up(start, wishes), topics)
        prompts = prompts or list(questions_ahead(sitting.start, wishes, topics))
        return some({id: REGIONS.get(id, known) for p in prompts for id, known in answers_to(p).items()})

    return answers


def die(*actions: str, name: str = "die", help: str = "Which die, if more than one would do") -> Blank:
    def faces(sitting: Sitting, typed: Typed) -> Names:
        return {face: _PAYMENTS[face] for face, action in actions_on_offer(sitting) if action in actions}

    return Blank(name, help, faces)
