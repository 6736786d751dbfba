"""Writes a position as a canonical WPN line. This is possible only between actions."""

from collections.abc import Iterable, Mapping

from rules.wotr.dice import AllocateHunt
from rules.wotr.forces import Force
from rules.wotr.journey import FellowshipPhase
from rules.wotr.pieces import FREE, SHADOW, SIDES, TILES, Side
from rules.wotr.position import besieged, controller, figures_at
from rules.wotr.state import ACTION_PHASE, FELLOWSHIP_PHASE, HUNT_PHASE, VICTORY_PHASE, Game
from rules.wotr.turn import Go
from rules.wotr.wpn import names
from rules.wotr.wpn.names import name_of


def write(game: Game) -> str | None:
    if not _is_quiet(game):
        return None
    free, shadow = game.players[FREE], game.players[SHADOW]
    flags = (("h", game.hunt.must_hunt), ("m", game.messenger_used), ("f", game.fellowship.moved_or_hid))
    values = (
        "/".join(filter(None, (_region(game, name, id) for name, id in names.REGIONS.items()))),
        "/".join(_nations(game.casualties)),
        ",".join(
            f"{game.politics[id].steps}{'a' * game.politics[id].active}" for id in names.NATIONS.values()
        ),
        _fellowship(game),
        _groups(
            {"x": _among(names.CHARACTERS, game.eliminated), "r": _among(names.CHARACTERS, game.replaced)}
        ),
        "/".join(_dice(game, side) or "-" for side in SIDES),
        _tiles(game),
        *(
            _groups(
                {letter: _among(names.CARDS, getattr(player, pile)) for letter, pile in names.PILES.items()}
            )
            for player in (free, shadow)
        ),
        "/".join(f"{player.rings}{'*' * player.ring_used}" for player in (free, shadow)),
        "".join(letter for letter, is_set in flags if is_set),
    )
    words = [*names.HEADER, f"t{game.turn}", _phase(game)]
    words += [f"{field}={value or '-'}" for field, value in zip(names.FIELDS, values, strict=True)]
    if game.result:
        words.append(f"end={name_of(names.SIDES, game.result.winners[0])}:{game.result.how}")
    return " ".join(words)


def _is_quiet(game: Game) -> bool:
    if game.result:
        return True
    # A go with only an Action Token to spend has no notation.
    step = game.stack[-1]
    return isinstance(step, FellowshipPhase | AllocateHunt) or (
        isinstance(step, Go) and bool(game.players[game.go].dice)
    )


def _phase(game: Game) -> str:
    if game.phase == FELLOWSHIP_PHASE:
        return f"F.{'d' * game.fellowship.declared}{'g' * game.fellowship.guide_changed}".rstrip(".")
    return {HUNT_PHASE: "H", VICTORY_PHASE: "V"}.get(game.phase) or f"A:{name_of(names.SIDES, game.go)}"


def _among(table: dict[str, str], ids: tuple[str, ...]) -> list[str]:
    return [name for name, id in table.items() if id in ids]


def _groups(groups: Mapping[str, list[str]]) -> str:
    return ";".join(f"{letter}:{','.join(members)}" for letter, members in groups.items() if members)


def _nations(figures: Force) -> Iterable[str]:
    for name, nation in names.NATIONS.items():
        counts = [figures.count(id) for id in names.counted_figures(nation)]
        while counts and not counts[-1]:
            counts.pop()
        if counts:
            yield name + ".".join(map(str, counts))


def _region(game: Game, name: str, region: str) -> str:
    figures = tuple(id for side in SIDES for id in figures_at(game, side, region))
    holder = controller(game, region) if region in game.captured else None
    if not (figures or holder):
        return ""
    for mark, side in (("!", holder), ("#", besieged(game, region))):
        name += mark + name_of(names.SIDES, side) if side else ""
    return f"{name}:{','.join([*_nations(figures), *_among(names.CHARACTERS, figures)])}" if figures else name


def _fellowship(game: Game) -> str:
    party = game.fellowship
    return ",".join(
        [
            name_of(names.REGIONS, party.region),
            *([] if party.mordor_step is None else [f"m{party.mordor_step}"]),
            f"p{party.progress}",
            f"c{party.corruption}",
            "h" if party.hidden else "r",
            name_of(names.CHARACTERS, party.guide),
            *_among(names.CHARACTERS, tuple(id for id in party.companions if id != party.guide)),
        ]
    )


def _dice(game: Game, side: Side) -> str:
    player = game.players[side]
    if game.phase not in (ACTION_PHASE, VICTORY_PHASE):
        return "?" * player.pool
    unused = "".join(name_of(names.FACES, face) for face in player.dice)
    return "+?" * player.hunting + unused + "_" * (player.pool - player.hunting - len(unused))


def _tiles(game: Game) -> str:
    hunt, unnamed = game.hunt, dict(names.TILES)
    special = tuple(tile for tile in hunt.pool if TILES[tile].special)
    groups = {}
    for letter, tiles in (("p", special), ("y", hunt.for_mordor), ("d", hunt.drawn), ("x", hunt.removed)):
        taken = set()
        for tile in tiles:
            taken.add(name := name_of(unnamed, tile))
            del unnamed[name]
        groups[letter] = [name for name in names.TILES if name in taken]
    return _groups(groups)
