"""What the typed moves have in common: the die that pays, a region, and their suggestions."""

from collections.abc import Callable, Sequence

from bot.games.entry import CommandOption, Typed
from bot.games.typed_moves import TypedOptions, caught_up, some
from bot.games.wotr.names import FACES, REGIONS, faces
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
_TOKENS: Names = {_TOKEN: ("Action Token",)}
_USE_BALROG = "use-balrog"
_STAND_INS = {
    "move": ("sorcery-move", _USE_BALROG),
    "attack": ("sorcery-attack", _USE_BALROG),
    "nazgul": (_USE_BALROG,),
}
"""The expansions' actions that can also lead to a typed command's questions."""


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
    known = dict.fromkeys((*usual, *faces(context.view.ruleset)))
    ranked = sorted(known, key=lambda face: (face not in usual, face not in held))
    return tuple(f"{face}:{action}" for face in ranked)


def pay(context: PlayerContext, typed: Typed, action: str, token: str = "") -> TypedChoice:
    """Buy the action with the die that was named, or with any that will do."""
    view = context.view
    others = [one for one in actions_of(context.state, view.side) if one.id in _STAND_INS.get(action, ())]
    stand_ins = [f"{face}:{one.id}" for one in others for face in one.faces]
    if open_topic(context) == "action" and "die" in typed:
        face = resolve(typed["die"], {**faces(view.ruleset), **(_TOKENS if token else {})}, "die")
        if face == _TOKEN:
            held = [one for one in view.players[view.side].tokens if _buys(one) == token]
            return TypedChoice(
                ("action",), tuple(f"{_TOKEN}:{one}" for one in dict.fromkeys(held or [token]))
            )
        return TypedChoice(
            ("action",), (f"{face}:{action}", *(id for id in stand_ins if id.startswith(f"{face}:")))
        )
    # A card may already be asking what this command answers, and then no die is spent.
    return TypedChoice(("action",), (*ways_to_buy(context, action), *stand_ins), optional=True)


def pay_to_march(context: PlayerContext, typed: Typed, action: str) -> list[TypedChoice]:
    """Buy a move or an attack. A Use Balrog die is asked which of them it is for (BALR-3)."""
    paid = pay(context, typed, action, "move" * (action == "nazgul"))
    if not any(id.endswith(f":{_USE_BALROG}") for id in paid.ids):
        return [paid]
    return [paid, TypedChoice((_USE_BALROG,), ("alone" if action == "nazgul" else action,), optional=True)]


def _buys(token: str) -> str:
    """A Council token's id ends in that of the plain token that does the same."""
    return token.rpartition("-")[2]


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
    wanted = {*actions, *(other for action in actions for other in _STAND_INS.get(action, ()))}

    def payments(context: PlayerContext, typed: Typed) -> Names:
        return {
            face: {**FACES, **_TOKENS}[face]
            for face, action in actions_on_offer(context)
            if (_buys(action) if face == _TOKEN else action) in wanted
        }

    return CommandOption(name, help, payments)
