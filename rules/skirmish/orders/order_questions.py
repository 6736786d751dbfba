"""The questions by which both sides write their orders at once (SK-3.2, SK-3.3)."""

import math
from collections.abc import Sequence

from rules.kernel import Field, Form, Item, Menu, Option, Prompt, Seat
from rules.kernel.words import capital
from rules.skirmish.distances import COLUMNS, SQUARE, nearest_point, points
from rules.skirmish.figures import DRAGON, ENEMY, SIDES, Side
from rules.skirmish.orders import legal_orders
from rules.skirmish.orders.sheets import OpenSheetMenu, ReopenSheet, SubmitSheet, WriteOrder
from rules.skirmish.position import contacts, gap, piece_of, stats_of, trees_in_reach, trees_of
from rules.skirmish.setup import force_questions
from rules.skirmish.state import (
    FIREBALL,
    FLAME,
    FLY,
    HERD,
    HOLD,
    MOVE,
    SHOOT,
    SUBMITTED,
    SWOOP,
    Order,
    Piece,
    Skirmish,
)
from rules.skirmish.words import VERBS, inches, make_up, name, short, spelt, title

_AT_A_POINT = {
    MOVE: "Move to a point",
    FIREBALL: "Fireball a point",
    HERD: "Send them to a point",
    FLY: "Fly toward a point",
}
_POINTS_IN_A_LIST = 24


def questions(table: Skirmish) -> dict[Seat, Prompt]:
    """The question for each side. Both sides always have one until the skirmish is over."""
    return {} if table.verdict else {table.commands[side].seat: _question(table, side) for side in SIDES}


def _question(table: Skirmish, side: Side) -> Prompt:
    sheet = table.sheets[side]
    prompt: Prompt
    if sheet.status == SUBMITTED:
        what = "orders" if table.turn else "force"
        lines = _lines(table, side) if table.turn else []
        text = "\n".join(
            [f"Sealed. You may change your {what} until the other side has sealed its own.", *lines]
        )
        prompt = Menu(
            "submitted", text, [Option("change", f"Change my {what}", [ReopenSheet(side)])], optional=True
        )
    elif not table.turn:
        prompt = force_questions.question(table, side)
    elif not sheet.open_at:
        prompt = _sheet(table, side)
    else:
        prompt = (_order, _point, _trees)[len(sheet.open_at) - 1](table, side, sheet.open_at)
    prompt.secret, prompt.pictured, prompt.opens_move = True, True, not sheet.is_touched
    prompt.sums_up = not sheet.open_at
    prompt.waiting_for = "write orders" if table.turn else "choose a force"
    return prompt


def label(table: Skirmish, id: str) -> str:
    piece = piece_of(table, id)
    assert piece
    return title(piece) if id == piece.id else short(table, id)


def _lines(table: Skirmish, side: Side) -> list[str]:
    written, ids, lines = table.sheets[side].orders, legal_orders.commanded(table, side), []
    for id in ids:
        piece = table.piece(id)
        lines.append(
            f"{capital(name(piece) if piece else short(table, id))}: {spelt(table, written.get(id, Order()))}"
        )
    for word, stuck in (
        ("Fighting on", [piece.id for piece in table.force(side) if contacts(table, piece)]),
        ("Routing", [piece.id for piece in table.force(side) if piece.routed]),
    ):
        lines += [f"{word}: {', '.join(stuck)}"] if stuck else []
    return lines


def _sheet(table: Skirmish, side: Side) -> Menu:
    written = table.sheets[side].orders
    options = [
        Option(
            id,
            label(table, id),
            [OpenSheetMenu(side, (id,))],
            spelt(table, written.get(id, Order())),
            group="Give an order to",
        )
        for id in legal_orders.commanded(table, side)
    ]
    options.append(Option("submit", "Seal these orders", [SubmitSheet(side)], finishes=True))
    text = "\n".join([f"Your orders for turn {table.turn} of {table.last_turn}", *_lines(table, side)])
    return Menu("orders", text, options, lambda id: legal_orders.why_not_commanded(table, side, id))


def option_id(order: Order) -> str:
    return f"{order.verb}:{order.target}"


def _order(table: Skirmish, side: Side, path: Sequence[str]) -> Menu:
    [id] = path
    piece, verbs = piece_of(table, id), legal_orders.verbs(table, id)
    assert piece
    is_attached = bool(piece.attached) and id != piece.id
    hold = "Stay with the unit" if is_attached else "Hold"
    options = [Option(HOLD, hold, [WriteOrder(side, id, Order())])] if HOLD in verbs else []
    options += [
        Option(verb, _AT_A_POINT[verb], [OpenSheetMenu(side, (id, verb))])
        for verb in verbs
        if verb in _AT_A_POINT
    ]
    aimed = [
        (order, target)
        for order in legal_orders.at_pieces(table, id)
        if (target := piece_of(table, order.target))
    ]
    sides = (ENEMY[side], "", side)
    aimed.sort(
        key=lambda aim: (
            legal_orders.AT_PIECES.index(aim[0].verb),
            sides.index(aim[1].side),
            gap(piece, aim[1]),
        )
    )
    for order, target in aimed:
        note = _range(piece, order, target) + " · routing" * bool(target.routed)
        then = [WriteOrder(side, id, order)]
        warning = _warning(side, order, target)
        options.append(
            Option(option_id(order), label(table, order.target), then, note, "", VERBS[order.verb], warning)
        )

    def excuse(wanted: str) -> str | None:
        verb, _, target = wanted.partition(":")
        return legal_orders.objection(table, id, Order(verb, target)) if verb in VERBS else None

    now = spelt(table, table.sheets[side].orders.get(id, Order()))
    return Menu(
        "order",
        f"{label(table, id)}, near {nearest_point(piece.at, table.size)}\n{_rates(piece, id)} Now: {now}.",
        options,
        excuse,
    )


def _rates(piece: Piece, id: str) -> str:
    if id == DRAGON:
        return "It runs 18″ and flames 9″, or flies 24″."
    if id == trees_of(piece.id):
        return "Trees move 2″ a turn."
    stats, leaves = stats_of(piece, id), id != piece.id
    return f"Move {stats.move}″, charge {stats.charge}″." + " He leaves the unit if he moves." * leaves


def _range(piece: Piece, order: Order, target: Piece) -> str:
    if order.verb in (FIREBALL, FLAME, SWOOP, FLY):
        return f"{inches(math.dist(piece.at, target.at))} away"
    return f"Gap {inches(gap(piece, target))}"


def _warning(side: Side, order: Order, target: Piece) -> str:
    if order.verb == FIREBALL and target.side == side:
        return f"The fireball is aimed at your own {make_up(target)}."
    if order.verb == SHOOT and target.stats.hit_on is None:
        return f"Arrows cannot kill {name(target)}."
    return ""


def _point(table: Skirmish, side: Side, path: Sequence[str]) -> Menu:
    id, verb = path
    piece, rows = piece_of(table, id), table.size[1] // SQUARE
    assert piece
    columns, options = _POINTS_IN_A_LIST // rows, []
    for number, (point, spot) in enumerate(points(table.size).items()):
        first = number // _POINTS_IN_A_LIST * columns
        then = (
            OpenSheetMenu(side, (id, verb, point))
            if verb == HERD
            else WriteOrder(side, id, Order(verb, point))
        )
        group = f"Columns {COLUMNS[first]} to {COLUMNS[first + columns - 1]}"
        options.append(Option(point, point, [then], inches(math.dist(piece.at, spot)), group=group))
    text = f"{capital(short(table, id))}, near {nearest_point(piece.at, table.size)}: which point?"
    return Menu("point", text, options, lambda point: legal_orders.objection(table, id, Order(verb, point)))


def _trees(table: Skirmish, side: Side, path: Sequence[str]) -> Form:
    id, _, point = path
    ent = piece_of(table, id)
    assert ent
    items = tuple(
        Item(t.id, f"{t.id}, near {nearest_point(t.at, table.size)}") for t in trees_in_reach(table, ent)
    )
    return Form(
        "trees",
        f"Which trees go toward {point}?",
        [Field("trees", "Trees", items)],
        lambda picks: [WriteOrder(side, id, Order(HERD, point, picks))],
        check=lambda picks: None if picks else "Choose at least one tree.",
        suggested=tuple(item.id for item in items),
    )
