"""Where the Hunt tiles are, and drawing them (HUNT-4 to HUNT-6, HUNT-13)."""

from rules.wotr import hooks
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


def drawable(state: State) -> tuple[str, ...]:
    """The tiles of the pool that could be the result of a draw."""
    if not state.ruleset:
        return state.hunt.pool
    return tuple(
        [id for id in state.hunt.pool if not (rule := hooks.tile_rule(state, id)) or rule.stands(state)]
    )


def can_draw(state: State, besides: str | None = None) -> bool:
    """Whether a tile can be drawn, refilling the pool if need be. The drawn tile `besides` is kept out."""
    held_back = besides is not None and not TILES[besides].special
    return bool(drawable(state)) or len(returning(state)) > held_back


def refill(state: State) -> None:
    if not state.hunt.pool and (tiles := returning(state)):
        shift(state, tiles, DRAWN, POOL, "The Hunt Pool is empty, so the drawn standard tiles return to it.")


def draw(state: State, destination: str) -> str:
    """Draw until a tile stands. One with a rule of its own leaves the game instead (SMEA-1, SMEA-4)."""
    while True:
        refill(state)
        tile = state.pick(state.hunt.pool)
        text, rule = f"The Hunt tile drawn is {TILES[tile].name}", hooks.tile_rule(state, tile)
        if not rule:
            shift(state, (tile,), POOL, destination, f"{text}.")
            return tile
        stands = rule.stands(state)
        fate = (
            "It does no harm, and leaves the game" if stands else "It leaves the game, and another is drawn"
        )
        shift(state, (tile,), POOL, REMOVED, f"{text}. {fate}.")
        if stands:
            rule.when_it_stands(state)
            return tile


class RefillHuntPool(Do, tag="Refill"):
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
