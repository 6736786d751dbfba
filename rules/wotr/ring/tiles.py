"""Where the Hunt tiles are, and drawing them (HUNT-4 to HUNT-6, HUNT-13)."""

from rules.wotr.components.forces import without
from rules.wotr.components.pieces import TILES
from rules.wotr.state import Do, State

POOL, HELD, DRAWN, FOR_MORDOR, REMOVED = "pool", "held", "drawn", "for_mordor", "removed"


def shift(state: State, tiles: tuple[str, ...], source: str | None, destination: str, text: str) -> None:
    """Move tiles between piles and report it. `source` is None for a special tile that enters play."""
    hunt = state.hunt
    if source:
        setattr(hunt, source, without(getattr(hunt, source), tiles))
    setattr(hunt, destination, tuple(sorted(getattr(hunt, destination) + tiles)))
    state.tell("tiles", text, tiles=list(tiles), came_from=source, went_to=destination)


def returning(state: State) -> tuple[str, ...]:
    return tuple(tile for tile in state.hunt.drawn if not TILES[tile].special)


def can_draw(state: State, besides: str | None = None) -> bool:
    """Whether a tile can be drawn, refilling the pool if need be. The drawn tile `besides` is kept out."""
    held_back = besides is not None and not TILES[besides].special
    return bool(state.hunt.pool) or len(returning(state)) > held_back


def refill(state: State) -> None:
    if not state.hunt.pool and (tiles := returning(state)):
        shift(state, tiles, DRAWN, POOL, "The Hunt Pool is empty, so the drawn standard tiles return to it.")


def draw(state: State, destination: str) -> str:
    refill(state)
    tile = state.pick(state.hunt.pool)
    shift(state, (tile,), POOL, destination, f"The Hunt tile drawn is {TILES[tile].name}.")
    return tile


class Refill(Do):
    """Refill an empty Hunt Pool (HUNT-13), unless a card is holding a tile that may yet go back into it."""

    tidies = True

    def run(self, state: State) -> None:
        if not state.hunt.held:
            refill(state)


class ReturnHeldTiles(Do):
    tidies = True

    def run(self, state: State) -> None:
        if state.hunt.held:
            shift(
                state, state.hunt.held, HELD, POOL, "The tiles that were set aside return to the Hunt Pool."
            )
