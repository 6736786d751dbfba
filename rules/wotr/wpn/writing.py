"""Writes a position as a canonical WPN line. This is possible only between actions, and for two players."""

from collections.abc import Iterable, Mapping

from rules.wotr import hooks
from rules.wotr.components.forces import Force
from rules.wotr.components.pieces import FREE, SHADOW, SIDES, Side
from rules.wotr.position import besieged, controller, figures_at
from rules.wotr.ring.journey import FellowshipPhase
from rules.wotr.state import ACTION_PHASE, FELLOWSHIP_PHASE, HUNT_PHASE, VICTORY_PHASE, State
from rules.wotr.teams import is_team_game
from rules.wotr.turn import dice
from rules.wotr.turn.dice import AllocateHunt
from rules.wotr.turn.phases import TOKENS, ChooseAction, usable_tokens
from rules.wotr.wpn import names
from rules.wotr.wpn.names import name_of


def write(state: State) -> str | None:
    if is_team_game(state) or not _is_quiet(state):
        return None
    free, shadow = state.teams[FREE], state.teams[SHADOW]
    flags = (("h", state.hunt.must_hunt), ("m", state.messenger_used), ("f", state.fellowship.moved_or_hid))
    values = (
        "/".join(filter(None, (_region(state, name, id) for name, id in names.REGIONS.items()))),
        "/".join(_nations(state.casualties)),
        ",".join(
            f"{state.politics[id].steps}{'a' * state.politics[id].active}" for id in names.NATIONS.values()
        ),
        _fellowship(state),
        groups(
            {
                "x": among(names.of(state.ruleset).characters, state.eliminated),
                "r": among(names.of(state.ruleset).characters, state.replaced),
            }
        ),
        "/".join(_dice(state, side) or "-" for side in SIDES),
        _tiles(state),
        *(_cards(state, side) for side in SIDES),
        "/".join(f"{player.rings}{'*' * player.ring_used}" for player in (free, shadow)),
        "".join(letter for letter, is_set in flags if is_set),
    )
    words = [*names.header(state.ruleset), f"t{state.turn}", _phase(state)]
    words += [f"{field}={value or '-'}" for field, value in zip(names.FIELDS, values, strict=True)]
    words += [f"{name}={field.write(state) or '-'}" for name, field in hooks.notation(state.ruleset).items()]
    if free.dwarven_rings or shadow.dwarven_rings:
        fresh = "".join(name_of(names.FACES, face) for face in free.rerollable)
        words.append(f"dr={free.dwarven_rings}{':' * bool(fresh)}{fresh}/{shadow.dwarven_rings}")
    if state.result:
        words.append(f"end={name_of(names.SIDES, state.result.winners[0])}:{state.result.how}")
    return " ".join(words)


def _cards(state: State, side: Side) -> str:
    team, hand = state.teams[side], state.hands[side]
    piles = {"hand": hand.cards, "table": team.table, "played": team.played, "buried": hand.buried}
    return groups(
        {letter: among(names.of(state.ruleset).cards, piles[pile]) for letter, pile in names.PILES.items()}
    )


def _is_quiet(state: State) -> bool:
    if state.result:
        return True
    # A go with only an Action Token to spend has no notation.
    step = state.stack[-1]
    return isinstance(step, FellowshipPhase | AllocateHunt) or (
        isinstance(step, ChooseAction)
        and bool(state.teams[state.go].dice or set(usable_tokens(state, state.go)) - set(TOKENS))
    )


def _phase(state: State) -> str:
    if state.phase == FELLOWSHIP_PHASE:
        return f"F.{'d' * state.fellowship.declared}{'g' * state.fellowship.guide_changed}".rstrip(".")
    return {HUNT_PHASE: "H", VICTORY_PHASE: "V"}.get(state.phase) or f"A:{name_of(names.SIDES, state.go)}"


def among(table: dict[str, str], ids: tuple[str, ...]) -> list[str]:
    return [name for name, id in table.items() if id in ids]


def groups(lists: Mapping[str, list[str]]) -> str:
    return ";".join(f"{letter}:{','.join(members)}" for letter, members in lists.items() if members)


def _nations(figures: Force) -> Iterable[str]:
    for name, nation in names.NATIONS.items():
        counts = [figures.count(id) for id in names.counted_figures(nation)]
        while counts and not counts[-1]:
            counts.pop()
        if counts:
            yield name + ".".join(map(str, counts))


def _region(state: State, name: str, region: str) -> str:
    figures = tuple(id for side in SIDES for id in figures_at(state, side, region))
    holder = controller(state, region) if region in state.captured else None
    if not (figures or holder):
        return ""
    for mark, side in (("!", holder), ("#", besieged(state, region))):
        name += mark + name_of(names.SIDES, side) if side else ""
    return (
        f"{name}:{','.join([*_nations(figures), *among(names.of(state.ruleset).characters, figures)])}"
        if figures
        else name
    )


def _fellowship(state: State) -> str:
    party = state.fellowship
    return ",".join(
        [
            name_of(names.REGIONS, party.region),
            *([] if party.mordor_step is None else [f"m{party.mordor_step}"]),
            f"p{party.progress}",
            f"c{party.corruption}",
            "h" if party.hidden else "r",
            name_of(names.of(state.ruleset).characters, party.guide),
            *among(
                names.of(state.ruleset).characters, tuple(id for id in party.companions if id != party.guide)
            ),
        ]
    )


def _dice(state: State, side: Side) -> str:
    player = state.teams[side]
    if state.phase not in (ACTION_PHASE, VICTORY_PHASE):
        return "?" * player.pool
    unused = "".join(name_of(names.FACES, face) for face in dice.standard(state, side))
    hunting = player.hunting - dice.special_in_box(state, side)
    return "+?" * hunting + unused + "_" * (player.pool - hunting - len(unused))


def _tiles(state: State) -> str:
    hunt, table = state.hunt, names.of(state.ruleset).tiles
    unnamed, lists = dict(table), {}
    for letter, tiles in (("y", hunt.for_mordor), ("d", hunt.drawn), ("x", hunt.removed), ("p", hunt.pool)):
        taken = set()
        for tile in tiles:
            taken.add(name := name_of(unnamed, tile))
            del unnamed[name]
        lists[letter] = [name for name in table if name in taken]
    added = [name for name in lists.pop("p") if name not in names.starting_tiles(state.ruleset)]
    return groups({"p": added} | lists)
