"""The order in which regions are offered, and what is said beside each."""

from bot.render.close_ups import PlaceLabel
from bot.render.wotr.theatres import THEATRE_OF, THEATRES
from rules.wotr.components.board import NAME, NEIGHBOURS, distances
from rules.wotr.components.forces import brief, has_units
from rules.wotr.components.pieces import ENEMY, SIDE_NAME, SIDES, Side
from rules.wotr.ring.journey import GATES_OF_MORDOR
from rules.wotr.view import View

_USEFUL = "Armies, sieges and the Fellowship"
_THEATRE_ORDER = {id: number for number, id in enumerate(THEATRES)}


def listing(view: View, topic: str, region: str) -> PlaceLabel:
    theatre = THEATRE_OF[region]
    if topic == "fellowship-to":
        steps = min(distances(gate)[region] for gate in GATES_OF_MORDOR)
        note = f"{steps} from Mordor" if steps else "A gate of Mordor"
        return PlaceLabel(NAME[region], (steps,), "Nearest to Mordor first", note)
    has_ring = view.fellowship.region == region and view.fellowship.mordor_step is None
    is_besieged = region in view.sieges
    is_held = view.side is not None and _has_army(view, view.side, region)
    is_at_the_front = view.side is not None and any(
        _has_army(view, ENEMY[view.side], neighbour) for neighbour in NEIGHBOURS[region] if is_held
    )
    usefulness = [has_ring, is_besieged, is_at_the_front, is_held, True].index(True)
    contents = [
        *["The Fellowship"] * has_ring,
        *["Siege"] * is_besieged,
        *(f"{SIDE_NAME[side]} {brief(force)}" for side in SIDES if (force := view.figures[side].get(region))),
    ]
    group = _USEFUL if has_ring or is_besieged or is_held else THEATRES[theatre].name
    return PlaceLabel(
        NAME[region], (usefulness, _THEATRE_ORDER[theatre]), group, contents=" · ".join(contents)
    )


def _has_army(view: View, side: Side, region: str) -> bool:
    return has_units(view.figures[side].get(region, ()))
