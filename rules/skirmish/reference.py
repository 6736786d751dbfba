"""A view in words: the score, and the pages to look up."""

from collections.abc import Sequence

from rules.kernel import Page
from rules.kernel.words import capital
from rules.skirmish.combat.melee import fighters
from rules.skirmish.dice_tables import kill_points
from rules.skirmish.distances import nearest_point
from rules.skirmish.figures import DRAGON, FIGURES, MAGIC_COST, SIDES, TREE, WIZARD
from rules.skirmish.orders.legal_orders import commanded
from rules.skirmish.position import character_of, contacts, controlled_trees, is_in_entwood
from rules.skirmish.sequence import BREAKING_POINT, score
from rules.skirmish.state import Order, Piece, Skirmish
from rules.skirmish.view import View
from rules.skirmish.words import make_up, short, side_name, signed, spelt, title

TEMPLATES = (
    "Fireball: a burst 2.5″ across, placed on a 6″ grid. Flame: a triangle 9″ long and 2″ wide, "
    "aimed along a "
    "5″ windage bar. Bows and fireballs reach 24″."
)


def headline(table: Skirmish) -> str:
    if not table.turn:
        budgets = ", ".join(f"{side_name(table, side)} {table.commands[side].budget}" for side in SIDES)
        return f"{table.title}: choosing forces. Budgets: {budgets}."
    return f"Turn {table.turn} of {table.last_turn}. Losses: {score(table)}. {BREAKING_POINT}% ends it."


def figure_page(id: str) -> Page:
    stats = FIGURES[id]
    if id == DRAGON:
        return Page(id, "Dragon", f"Runs {stats.move}″, flies {stats.charge}″, hit on {stats.hit_on}.")
    facts = [
        f"Move {stats.move}″",
        f"charge {stats.charge}″",
        f"melee {stats.melee}",
        f"impetus {stats.impetus}",
        f"hit on {stats.hit_on}" if stats.hit_on else "immune to missiles",
        "never tests" if stats.morale is None else f"morale {signed(stats.morale)}",
        f"cost {stats.cost}" + f" ({MAGIC_COST} more with magic)" * (stats.kind == WIZARD),
    ]
    return Page(id, capital(stats.name), ", ".join(facts) + ".")


def card() -> Page:
    """The reference card, with every figure's values and the sizes of the templates (SK-13.2)."""
    lines = [f"{page.title}: {page.text}" for page in (figure_page(id) for id in FIGURES if id != TREE)]
    return Page("card", "Figures and templates", "\n".join([*lines, "", TEMPLATES]))


def throw_pages(played: Sequence[Sequence[str]]) -> list[Page]:
    """A page of throws for each turn played, the latest first."""
    pages = [
        Page(
            f"throws-{number}",
            f"Every throw of skirmish turn {number}",
            "\n".join(lines) or "Nothing was thrown.",
        )
        for number, lines in enumerate(played, 1)
    ]
    return pages[::-1]


def piece_line(table: Skirmish, piece: Piece) -> str:
    facts = [
        f"{title(piece)}, near {nearest_point(piece.at, table.size)} at ({piece.at[0]:.1f}, "
        f"{piece.at[1]:.1f})"
    ]
    facts += [f"from {piece.started}"] * (piece.count < piece.started)
    facts += ["routing"] * bool(piece.routed)
    facts += [f"engaged with {enemy.id}" for enemy in contacts(table, piece)]
    if piece.kind == TREE:
        facts += ["controlled"] * (piece in controlled_trees(table))
    else:
        facts += ["in an Entwood"] * is_in_entwood(table, piece)
    if piece.character and piece.character.has_just_cast(table.turn):
        facts.append("no fireball this turn")
    return ", ".join(facts) + "."


def look_up(table: Skirmish) -> list[Page]:
    played = throw_pages(table.throws if table.verdict else table.throws[:-1])
    groups = [(side, capital(side_name(table, side))) for side in SIDES] + [("", "The dragon and the trees")]
    pieces = [
        Page(side or "others", heading, "\n".join(piece_line(table, piece) for piece in table.force(side)))
        for side, heading in groups
        if table.force(side)
    ]
    return [*played[:1], *pieces, card(), *played[1:]]


def odds(view: View) -> list[Page]:
    """The kill points that each piece would score in a melee, for each throw of the die (SK-5.3)."""

    def line(piece: Piece) -> str:
        standing, charging = (
            " ".join(str(kill_points(fighters([piece], charged), die)) for die in range(1, 7))
            for charged in (set(), {piece.id, character_of(piece.id)})
        )
        return f"{title(piece)}: {standing}" + f"; charging {charging}" * (charging != standing)

    table = view.table
    return [
        Page(
            side, f"Kill points on 1 to 6: {side_name(table, side)}", "\n".join(map(line, table.force(side)))
        )
        for side in SIDES
        if table.force(side)
    ]


def hand_summary(view: View) -> str:
    """The side's sheet, once anything is written on it."""
    sheet = view.table.sheets[view.side] if view.side else None
    return "\n".join(page.text for page in hand(view)) if sheet and (sheet.force or sheet.orders) else ""


def hand(view: View) -> list[Page]:
    table, side = view.table, view.side
    if side is None or table.verdict:
        return []
    sheet = table.sheets[side]
    if not table.turn:
        lines = [f"{recruit.point}: {make_up(recruit)}" for recruit in sheet.force]
        return [Page("force", "Your force", "\n".join(lines) or "You have not sealed one yet.")]
    lines = [
        f"{capital(short(table, id))}: {spelt(table, sheet.orders.get(id, Order()))}"
        for id in commanded(table, side)
    ]
    return [Page("orders", "Your orders", "\n".join(lines) or "None of your pieces can take one.")]
