"""What the typed moves have in common: the die that pays, a region, and their suggestions."""

from collections.abc import Callable, Sequence

from bot.games.entry import CommandOption, Typed
from bot.games.typed_moves import TypedOptions, caught_up, some
from bot.games.wotr.names import FACES, REGIONS
from bot.play.drafts.typed_choices import answers_to, questions_ahead
from bot.play.moves import PlayerContext
from bot.play.names import Names, resolve
from bot.store.records import TypedChoice
from rules import Menu
from rules.wotr.turn.phases import actions_of

Offer = Callable[[PlayerContext, Typed], Names]
Lead = Callable[[PlayerContext, Typed], Sequence[TypedChoice]]
"""Gives the choices that lead up to the question whose answers are to be suggested."""

_TOKEN = "token"
_PAYMENTS: Names = {**FACES, _TOKEN: ("Action Token",)}


def open_topic(context: PlayerContext) -> str:
    """The topic of the question before any draft."""
    return context.start.prompt.topic if context.start and context.start.prompt else ""


def actions_on_offer(context: PlayerContext) -> list[tuple[str, str]]:
    """Each die and action: as the draft has them, if it has used an Elven Ring, and as they were before."""
    menus = [preview.prompt for preview in (context.preview, context.start) if preview]
    return [
        option.id.partition(":")[::2]
        for menu in menus
        if isinstance(menu, Menu) and menu.topic == "action"
        for option in menu.options
    ]


def ways_to_buy(context: PlayerContext, action: str) -> tuple[str, ...]:
    """The action's id with each die, the likeliest first: if none is legal, the rules explain that one."""
    side = context.view.side
    held = context.view.players[side].dice
    usual = [
        face for a in actions_of(context.state, side) if a.id == action and not a.note for face in a.faces
    ]
    faces = sorted(dict.fromkeys((*usual, *FACES)), key=lambda face: (face not in usual, face not in held))
    return tuple(f"{face}:{action}" for face in faces)


def pay(context: PlayerContext, typed: Typed, action: str, token: str = "") -> TypedChoice:
    """Buy the action with the die that was named, or with any that will do."""
    if open_topic(context) == "action" and "die" in typed:
        face = resolve(typed["die"], _PAYMENTS if token else FACES, "die")
        return TypedChoice(("action",), (f"{_TOKEN}:{token}" if face == _TOKEN else f"{face}:{action}",))
    # A card may already be asking what this command answers, and then no die is spent.
    return TypedChoice(("action",), ways_to_buy(context, action), optional=True)


def region(topic: str, typed: Typed, option: str) -> list[TypedChoice]:
    if option not in typed:
        return []
    return [TypedChoice((topic,), (resolve(typed[option], REGIONS, "region"),), option=option)]


def offer(lead: Lead, topics: Sequence[str], *earlier: str) -> Offer:
    """The legal answers to a question, given the `earlier` options."""

    def answers(context: PlayerContext, typed: Typed) -> Names:
        assert context.start
        choices = lead(context, TypedOptions({n: typed[n] for n in ("die", "what", *earlier) if n in typed}))
        start = context.starting_point([*choices, TypedChoice(tuple(topics))])
        prompts = [prompt for prompt in start.unasked if prompt.topic in topics]
        prompts += questions_ahead(start, caught_up(start, choices), topics)
        prompts = prompts or list(questions_ahead(context.start, choices, topics))
        return some({id: REGIONS.get(id, known) for p in prompts for id, known in answers_to(p).items()})

    return answers


def die(
    *actions: str, name: str = "die", help: str = "Which die, if more than one would do"
) -> CommandOption:
    def faces(context: PlayerContext, typed: Typed) -> Names:
        return {face: _PAYMENTS[face] for face, action in actions_on_offer(context) if action in actions}

    return CommandOption(name, help, faces)
