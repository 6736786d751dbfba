"""The questions by which a side buys and places its force (SK-12.3)."""

from msgspec.structs import replace

from rules.kernel import Field, Form, Item, Menu, Option, Prompt
from rules.kernel.words import capital
from rules.skirmish.figures import ENT, FIGURES, WEST, Side
from rules.skirmish.orders.sheets import OpenSheetMenu, SetForce, SubmitSheet
from rules.skirmish.setup import forces
from rules.skirmish.setup.forces import TREES_OF_AN_ENT, Force, is_unit, price, swapped
from rules.skirmish.state import Recruit, Skirmish
from rules.skirmish.words import called, figures, make_up

ADD, CHANGE = "add", "change"


def question(table: Skirmish, side: Side) -> Prompt:
    force = table.sheets[side].force
    match table.sheets[side].open_at:
        case (verb, point) if verb == CHANGE:
            return _change(table, side, force, next(r for r in force if r.point == point))
        case (_, id, *rest):
            wanted = forces.catalogue(table, side)[id]
            if is_unit(wanted) and not rest:
                return _size(table, side, force, id, wanted)
            if wanted.figure == ENT and rest:
                return _trees(table, side, force, replace(wanted, point=rest[0]))
            return _place(table, side, force, id, replace(wanted, count=int(rest[0])) if rest else wanted)
    return _force(table, side, force)


def _on_sale(recruit: Recruit) -> tuple[str, str]:
    stats = FIGURES[recruit.figure]
    facts = f"move {stats.move}″, melee {stats.melee}{', shoots' * stats.shoots}"
    if is_unit(recruit):
        return capital(make_up(recruit).partition(" ")[2]), f"{stats.cost} each · {facts}"
    label = capital(make_up(recruit)) + f", with {TREES_OF_AN_ENT} trees" * (recruit.figure == ENT)
    return label, f"{price(recruit) or 'Free'} · {facts}"


def _force(table: Skirmish, side: Side, force: Force) -> Menu:
    catalogue, left = forces.catalogue(table, side), forces.left_to_spend(table, side, force)
    options = [
        Option(
            id,
            _on_sale(wanted)[0],
            [OpenSheetMenu(side, (ADD, id))],
            _on_sale(wanted)[1],
            group="Add to your force",
        )
        for id, wanted in catalogue.items()
        if not forces.why_not_add(table, side, force, wanted)
    ]
    lines = [f"{recruit.point}: {make_up(recruit)}" for recruit in force]
    options += [
        Option(recruit.point, line, [OpenSheetMenu(side, (CHANGE, recruit.point))], group="Move or remove")
        for recruit, line in zip(force, lines, strict=True)
    ]
    if (full := forces.filled(table, side, force)) != force:
        options.append(Option("fill", "Fill up with a standard force", [SetForce(side, full)]))
    objection = forces.why_not_deploy(table, side, force)
    if not objection:
        warning = f"{left} of your budget is unspent." if full != force else ""
        options.append(
            Option("submit", "Deploy this force", [SubmitSheet(side)], warning=warning, finishes=True)
        )

    def excuse(id: str) -> str | None:
        return forces.why_not_add(table, side, force, catalogue[id]) if id in catalogue else objection

    edge, budget = "south" if side == WEST else "north", table.commands[side].budget
    heading = f"Choose your force, in secret, on the {edge} edge. You have {left} of {budget} left to spend."
    return Menu("force", "\n".join([heading, *lines]), options, excuse)


def _size(table: Skirmish, side: Side, force: Force, id: str, wanted: Recruit) -> Menu:
    options = [
        Option(
            str(n),
            figures(wanted.figure, n),
            [OpenSheetMenu(side, (ADD, id, str(n)))],
            f"Costs {price(replace(wanted, count=n))}",
        )
        for n in reversed(forces.sizes(table, side, force, wanted.figure))
    ]
    text = f"How many? You have {forces.left_to_spend(table, side, force)} to spend."
    return Menu("size", text, options, lambda _: "A unit has 4 to 12 figures, within your budget (SK-12.3).")


def _in_two_rows(_: str) -> str:
    return "A piece needs a free point in the two rows nearest home (SK-12.3)."


def _place(table: Skirmish, side: Side, force: Force, id: str, wanted: Recruit) -> Menu:
    options = [
        Option(
            f"with-{unit.point}",
            f"{unit.point}: {make_up(unit)}",
            [SetForce(side, swapped(force, unit, replace(unit, character=wanted.character)))],
            group="Attached to a unit",
        )
        for unit in (forces.leaderless(force) if wanted.character else ())
    ]
    for point in forces.open_points(table, side, force, wanted.figure):
        then = (
            OpenSheetMenu(side, (ADD, id, point))
            if wanted.figure == ENT
            else SetForce(side, (*force, replace(wanted, point=point)))
        )
        options.append(Option(point, point, [then], group=f"Row {point[1:]}"))
    return Menu("place", f"Where do you place the {make_up(wanted)}?", options, _in_two_rows)


def _trees(table: Skirmish, side: Side, force: Force, ent: Recruit) -> Form:
    items = tuple(Item(point, point) for point in forces.tree_points(table, side, force, ent.point))
    return Form(
        "plant",
        f"Where do the {TREES_OF_AN_ENT} trees of the Ent at {ent.point} stand?",
        [Field("trees", "Points", items)],
        lambda picks: [SetForce(side, (*force, replace(ent, trees=picks)))],
        total=TREES_OF_AN_ENT,
    )


def _change(table: Skirmish, side: Side, force: Force, recruit: Recruit) -> Menu:
    rest = swapped(force, recruit)
    options = [
        Option("remove", "Remove", [SetForce(side, rest)]),
        Option("keep", "Leave as it is", [OpenSheetMenu(side, ())]),
    ]
    if is_unit(recruit) and recruit.character:
        alone = swapped(force, recruit, replace(recruit, character=None))
        options.append(
            Option("dismiss", f"Remove only the {called(recruit.character)}", [SetForce(side, alone)])
        )
    for point in forces.open_points(table, side, rest, recruit.figure) if not recruit.trees else ():
        if point != recruit.point:
            moved = swapped(force, recruit, replace(recruit, point=point))
            options.append(Option(point, point, [SetForce(side, moved)], group=f"Move to row {point[1:]}"))
    return Menu("change", f"{recruit.point}: {make_up(recruit)}. What do you change?", options, _in_two_rows)
