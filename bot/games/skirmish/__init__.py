"""The Middle Earth skirmish."""

from typing import Any

from bot.games.entry import CommandOption, Entry, GameRequest, Setting, Shortcut, Terms, Typed
from bot.games.skirmish.names import FIGURE_NAMES
from bot.games.skirmish.referee import REFEREE
from bot.games.typed_moves import MissingOption, some
from bot.play.drafts.typed_choices import again
from bot.play.moves import PlayerContext
from bot.play.names import Names, resolve
from bot.store.records import TypedChoice
from rules import Menu, Refused
from rules.kernel import Page
from rules.skirmish import reference
from rules.skirmish.distances import LARGE_TABLE, points
from rules.skirmish.figures import DRAGON, FIGURES, SAURON, SIDES, WEST
from rules.skirmish.game import GAME
from rules.skirmish.orders import legal_orders
from rules.skirmish.orders.order_questions import label, option_id
from rules.skirmish.position import character_of, trees_of
from rules.skirmish.rulebook import RULES
from rules.skirmish.setup.scenarios import BUDGETS, CUSTOM, SCENARIOS, USUAL_BUDGET
from rules.skirmish.state import HERD, HOLD, Order, Skirmish
from rules.skirmish.view import View
from rules.skirmish.words import VERBS

_POINTS: Names = {point: (point,) for point in points(LARGE_TABLE)}
_VERBS: Names = {verb: (verb.capitalize(), words) for verb, words in VERBS.items()} | {
    HERD: ("Send the trees",)
}
_BUDGET = BUDGETS[0], BUDGETS[-1]

_SETTINGS = (
    Setting(
        "scenario",
        "The Raid, unless you say",
        choices={id: scenario.title for id, scenario in SCENARIOS.items()} | {CUSTOM: "Custom forces"},
        usual="The Raid, or custom forces if they have a budget or the dragon",
    ),
    Setting(
        "budget",
        f"What each side spends on custom forces. {USUAL_BUDGET}, unless you say",
        int,
        span=_BUDGET,
        usual=str(USUAL_BUDGET),
    ),
    Setting(
        "sauron_budget",
        "Sauron’s budget, if it is to differ",
        int,
        span=_BUDGET,
        label="Sauron’s budget",
        usual="The same",
    ),
    Setting("dragon", "Put the dragon into a game of custom forces", bool),
)


def _terms(request: GameRequest) -> Terms:
    options = dict(request.settings)
    table = GAME.table_for(options)
    words = f"{table.title}: {table.size[0]}″ by {table.size[1]}″, {table.last_turn} turns"
    words += ", with the dragon." if table.piece(DRAGON) else "."
    if table.commands[WEST].budget:
        words += f" Budgets: the West {table.commands[WEST].budget}, Sauron {table.commands[SAURON].budget}."
    return Terms(SIDES, options, (words,))


def _battlefield(context: PlayerContext) -> tuple[Skirmish, str]:
    """The view is a skirmish's, or a campaign's with a skirmish in it."""
    view = context.view if isinstance(context.view, View) else context.view.skirmish
    if view is None or view.side is None or not view.table.turn:
        raise Refused("You have no pieces on a skirmish table now. Press Play.")
    return view.table, view.side


def _everything(table: Skirmish) -> Names:
    ids = [
        id
        for piece in table.pieces
        for id in (
            piece.id,
            *[character_of(piece.id)] * bool(piece.attached),
            *[trees_of(piece.id)] * (piece.figure == "ent"),
        )
    ]
    return {id: (label(table, id), id) for id in ids}


def _piece(context: PlayerContext, typed: Typed) -> str:
    table, side = _battlefield(context)
    id = resolve(typed["piece"], _everything(table), "piece")
    if id not in legal_orders.commanded(table, side):
        raise Refused(legal_orders.why_not_commanded(table, side, id))
    return id


def _finished_orders(context: PlayerContext) -> list[TypedChoice]:
    """If an order is half written the command starts the draft anew, so it repeats the finished orders."""
    draft = context.preview
    if draft is None or not draft.given or (draft.prompt and draft.prompt.topic == "orders"):
        return [TypedChoice(("submitted",), ("change",), optional=True)]
    last = max(
        (place for place, given in enumerate(draft.given) if given.prompt.topic == "orders"), default=0
    )
    return again(draft.given[:last])


def _order(context: PlayerContext, typed: Typed) -> list[TypedChoice]:
    table, id, verb = (
        _battlefield(context)[0],
        _piece(context, typed),
        resolve(typed["order"], _VERBS, "order"),
    )
    target = (
        resolve(typed["target"], {**_POINTS, **_everything(table)}, "piece or point")
        if "target" in typed
        else ""
    )
    if verb == HOLD and target:
        raise Refused("Hold takes no “target”.")
    if verb != HOLD and not target:
        raise MissingOption("target", f"Say what, with “target”: {VERBS[verb]} what?")
    if reason := legal_orders.objection(table, id, Order(verb, target)):
        raise Refused(reason)
    choices = [*_finished_orders(context), TypedChoice(("orders",), (id,))]
    if target not in _POINTS:
        return [*choices, TypedChoice(("order",), (option_id(Order(verb, target)) if target else HOLD,))]
    return [*choices, TypedChoice(("order",), (verb,)), TypedChoice(("point",), (target,))]


def _pieces(context: PlayerContext, typed: Typed) -> Names:
    table, side = _battlefield(context)
    return some({id: (label(table, id),) for id in legal_orders.commanded(table, side)})


def _verbs(context: PlayerContext, typed: Typed) -> Names:
    return {
        verb: _VERBS[verb] for verb in legal_orders.verbs(_battlefield(context)[0], _piece(context, typed))
    }


def _targets(context: PlayerContext, typed: Typed) -> Names:
    table, id, verb = (
        _battlefield(context)[0],
        _piece(context, typed),
        resolve(typed["order"], _VERBS, "order"),
    )
    known = {**_everything(table), **_POINTS} if verb != HOLD else {}
    return some(
        {at: names for at, names in known.items() if not legal_orders.objection(table, id, Order(verb, at))}
    )


ORDER = Shortcut(
    "order",
    "Write one piece’s order in a skirmish. Nothing is sealed until you confirm",
    [
        CommandOption("piece", "Which piece, such as W1", _pieces, required=True),
        CommandOption("order", "Hold, move, charge, advance, shoot and so on", _verbs, required=True),
        CommandOption("target", "A point such as D4, or a piece such as S2", _targets),
    ],
    _order,
    finishes=False,
)


def _why_candidates(context: PlayerContext, menu: Menu) -> Names:
    if menu.topic not in ("orders", "order"):
        return _POINTS
    known = _everything(_battlefield(context)[0])
    if menu.topic == "orders":
        return known
    return {
        option_id(Order(verb, id)): (f"{VERBS[verb]} {id}",)
        for verb in legal_orders.AT_PIECES
        for id in known
    }


def _page(topic: str, view: Any) -> Page:
    return reference.figure_page(topic) if topic in FIGURES else reference.card()


ENTRY = Entry(
    terms=_terms,
    settings=_SETTINGS,
    shortcuts=[ORDER],
    tool_groups=[REFEREE],
    places=_POINTS,
    topics={**FIGURE_NAMES, "card": ("Figures and templates", "reference card")},
    page=_page,
    rulebook=RULES,
    why_candidates=_why_candidates,
    private_board=True,
)
