"""Where the Hunt tiles are, and drawing them (HUNT-4 to HUNT-6, HUNT-13)."""

from rules.wotr.forces import without
from rules.wotr.pieces import TILES
from rules.wotr.state import Do, Game

POOL, HELD, DRAWN, FOR_MORDOR, REMOVED = "pool", "held", "drawn", "for_mordor", "removed"


def shift(game: Game, tiles: tuple[str, ...], source: str | None, destination: str, text: str) -> None:
    """Move tiles between piles and report it. `source` is None for a special tile that enters play."""
    hunt = game.hunt
    if source:
        setattr(hunt, source, without(getattr(hunt, source), tiles))
    setattr(hunt, destination, tuple(sorted(getattr(hunt, destination) + tiles)))
    game.tell("tiles", text, tiles=list(tiles), came_from=source, went_to=destination)


def returning(game: Game) -> tuple[str, ...]:
    return tuple(tile for tile in game.hunt.drawn if not TILES[tile].special)


def can_draw(game: Game, besides: str | None = None) -> bool:
    """Whether a tile can be drawn, refilling the pool if need be. The drawn tile `besides` is kept out."""
    held_back = besides is not None and not TILES[besides].special
    return bool(game.hunt.pool) or len(returning(game)) > held_back


def refill(game: Game) -> None:
    if not game.hunt.pool and (tiles := returning(game)):
        shift(game, tiles, DRAWN, POOL, "The Hunt Pool is empty, so the drawn standard tiles return to it.")


def draw(game: Game, destination: str) -> str:
    refill(game)
    tile = game.pick(game.hunt.pool)
    shift(game, (tile,), POOL, destination, f"The Hunt tile drawn is {TILES[tile].name}.")
    return tile


class Refill(Do):
    """Refill an empty Hunt Pool (HUNT-13), unless a card is holding a tile that may yet go back into it."""

    tidies = True

    def run(self, game: Game) -> None:
        if not game.hunt.held:
            refill(game)


class ReturnHeldTiles(Do):
    tidies = True

    def run(self, game: Game) -> None:
        if game.hunt.held:
            shift(game, game.hunt.held, HELD, POOL, "The tiles that were set aside return to the Hunt Pool.")
